import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gerograph.recipes import sources


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        """A path's replies are given in turn, and the last for good: a body, status or function."""
        self.server.asked.append(self.path[1:])
        replies = self.server.replies.get(self.path[1:], [404])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if isinstance(reply, int):
            self.send_error(reply)
        elif isinstance(reply, bytes):
            self.reply(reply, {"Content-Length": len(reply)})
        else:
            reply(self)

    def reply(self, body, headers):
        self.send_response(200)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Publisher(ThreadingHTTPServer):
    """On loopback. Every source in the table points here, so that no test can go further."""

    def __init__(self, table):
        super().__init__(("127.0.0.1", 0), Handler)
        self.table, self.replies, self.asked = table, {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.entries = dict.fromkeys(BUILT_IN_SOURCES, f'url = "{self.url}/absent"')
        self.write_table()

    def offer(self, name, file, *replies, fields=""):
        self.replies[file] = list(replies)
        self.entries[name] = f'url = "{self.url}/{file}"\n{fields}'
        self.write_table()

    def write_table(self):
        self.table.write_text("".join(f"[{n}]\n{text}\n" for n, text in self.entries.items()))


BUILT_IN_SOURCES = sources._overlaid({}, sources.BUILT_IN_TABLE)


@pytest.fixture
def built_in_sources():
    return BUILT_IN_SOURCES


@pytest.fixture(autouse=True)
def publisher(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GEROGRAPH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("GEROGRAPH_SOURCES", str(tmp_path / "sources.toml"))
    with Publisher(tmp_path / "sources.toml") as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
