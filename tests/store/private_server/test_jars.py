import hashlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gerograph.errors import GerographError
from gerograph.store.private_server import ensure_jars
from gerograph.store.private_server.jars import (
    BROWSER_VERSION,
    NEO4J_VERSION,
    Jar,
    fetch,
    pinned_jars,
)

CONTENT = b"the classes"
JAR = Jar(hashlib.sha256(CONTENT).hexdigest(), len(CONTENT), "org.example:lib:1.0:linux")


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/org/example/lib/1.0/lib-1.0-linux.jar" or self.server.body is None:
            self.send_error(404)
            return
        self.server.downloads += 1
        self.send_response(200)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def repository():
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.body, server.downloads = CONTENT, 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_the_pins_are_for_the_stated_versions():
    coordinates = {jar.coordinate for jar in pinned_jars()}
    assert f"org.neo4j:neo4j:{NEO4J_VERSION}" in coordinates
    assert f"org.neo4j.client:neo4j-browser:{BROWSER_VERSION}" in coordinates


def test_concurrent_fetches_download_once(repository, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: fetch([JAR], tmp_path / "j", repository.url), range(4)))
    assert [path.read_bytes() for [path] in results] == [CONTENT] * 4
    assert repository.downloads == 1


def test_a_truncated_jar_in_the_cache_is_replaced(repository, tmp_path):
    [path] = fetch([JAR], tmp_path / "jars", repository.url)
    path.write_bytes(CONTENT[:3])
    fetch([JAR], tmp_path / "jars", repository.url)
    assert path.read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("body", "message"),
    [(CONTENT.upper(), "wrong checksum"), (CONTENT[:3], "broke off"), (None, "did not supply")],
)
def test_a_bad_download_is_an_error_and_is_not_kept(repository, tmp_path, body, message):
    repository.body = body
    with pytest.raises(GerographError, match=message):
        fetch([JAR], tmp_path / "jars", repository.url)
    assert list(tmp_path.rglob("*.jar")) == []


def test_offline_is_said_plainly(tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(GerographError, match="Are you offline"):
            fetch([JAR], tmp_path / "jars", url)


def test_an_unusable_cache_is_named(tmp_path, monkeypatch):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("GEROGRAPH_CACHE", str(tmp_path / "a-file"))
    with pytest.raises(GerographError, match=r"a-file.*GEROGRAPH_CACHE"):
        ensure_jars()
