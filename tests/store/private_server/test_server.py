import json
import os
import shutil
import socket
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from neo4j.exceptions import AuthError
from store.private_server.server_checks import ask, eventually, processes_in

from gerograph.errors import GerographError
from gerograph.store.private_server import PrivateServer
from gerograph.store.private_server.class_archive import archive_path
from gerograph.store.private_server.launch import Launch

HOLD = "print(server.acquire().bolt_uri, flush=True); sys.stdin.read()"


def test_an_unused_server_touches_nothing_and_imports_nothing_heavy(home, python):
    child = python(
        home,
        "print(server.address(), server.has_data(), server.release(), server.stop(), "
        "{'jgo', 'pandas', 'neo4j', 'requests'} & set(sys.modules))",
    )
    assert child.communicate() == ("None False None False set()\n", "")
    assert not home.parent.exists()


def test_the_server_is_private(home, server_at, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+MeantForAnotherJava")
    address = server_at(home).acquire()
    [java] = processes_in(home, "java")

    listening = [s.laddr.ip for s in java.net_connections() if s.status == psutil.CONN_LISTEN]
    assert [ip.removeprefix("::ffff:") for ip in listening] == ["127.0.0.1"] * 2
    assert address.password not in repr(address)
    for process in processes_in(home):
        assert address.password not in f"{process.cmdline()} {process.environ()}"
    if os.name == "posix":
        assert stat.S_IMODE(address.password_file.stat().st_mode) == 0o600
    with pytest.raises(AuthError):
        ask(replace(address, password="neo4j"), "RETURN 1")
    reporting = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert ask(address, reporting) == [["false"], ["false"]]

    with requests.Session() as http:
        http.trust_env = False
        page = http.get(address.browser_url, timeout=30)
    assert "Neo4j Browser" in page.text
    bolt = urlsplit(address.bolt_uri).netloc
    assert f"connect-src 'self' ws://{bolt};" in page.headers["Content-Security-Policy"]


def test_the_last_lease_ends_it_and_data_and_ports_last(home, server_at):
    first, second = server_at(home), server_at(home)
    with ThreadPoolExecutor() as pool:
        address, same = pool.map(PrivateServer.acquire, [first, second])
    assert address == same == first.acquire() == server_at(home).address()
    first.release()
    first.release()
    ask(address, "CREATE (:Gene {symbol: 'SIRT6'})")
    second.release()
    assert processes_in(home, "java") == []
    assert first.address() is None

    assert first.acquire() == address
    assert ask(address, "MATCH (g:Gene) RETURN g.symbol") == [["SIRT6"]]
    [java] = processes_in(home, "java")
    assert f"-XX:SharedArchiveFile={archive_path()}" in java.cmdline()
    if sys.platform == "linux":
        assert str(archive_path()) in {mapped.path for mapped in java.memory_maps()}


def test_it_outlives_its_starter_but_not_all_of_its_holders(home, server_at, python):
    starter = python(home, HOLD)
    uri = starter.stdout.readline()
    other = python(home, HOLD)
    assert other.stdout.readline() == uri
    starter.kill()
    assert not eventually(lambda: not processes_in(home, "java"), seconds=1.5)
    assert ask(server_at(home).address(), "RETURN 1") == [[1]]
    other.kill()
    assert eventually(lambda: not processes_in(home))


def test_a_kill_during_the_first_start_and_a_forgotten_release(home, server_at, python):
    starter = python(home, HOLD)
    assert eventually(lambda: any(home.glob("data/databases/system/neostore*")), seconds=120)
    starter.kill()
    assert not server_at(home).has_data()

    forgetful = python(home, "server.acquire(); del server")
    assert forgetful.communicate() == ("", "")
    assert server_at(home).has_data()
    assert processes_in(home, "java") == []


def test_keep_lasts_until_stop_and_a_damaged_store_is_reported(home, server_at, python):
    server = server_at(home)
    address = server.acquire()
    assert python(home, "server.acquire(keep=True)").communicate() == ("", "")
    server.release()
    assert not eventually(lambda: server.address() is None, seconds=1)
    assert ask(address, "RETURN 1") == [[1]]
    assert server_at(home).stop() is True
    assert processes_in(home, "java") == []
    assert server.stop() is False

    (home / "data" / "databases" / "neo4j" / "neostore").write_bytes(b"junk" * 5000)
    with pytest.raises(GerographError, match=r"metadata store.*debug\.log"):
        server.acquire()
    assert server.has_data()
    assert processes_in(home, "java") == []


def test_a_copy_is_independent_and_a_move_works(home, server_at, tmp_path):
    original = server_at(home)
    address = original.acquire(keep=True)
    ask(address, "CREATE (:Gene {symbol: 'SIRT6'})")
    copy = server_at(shutil.copytree(home, tmp_path / "copy"))
    assert copy.has_data()
    assert copy.address() is None
    assert copy.stop() is False
    (tmp_path / "copy" / "password").unlink()  # As if another user had made the copy.
    ask(copy.acquire(), "CREATE (:Gene {symbol: 'KL'})")
    assert ask(copy.address(), "MATCH (g:Gene) RETURN count(g)") == [[2]]
    copy.release()
    assert ask(address, "MATCH (g:Gene) RETURN count(g)") == [[1]]

    moved = server_at(home.rename(tmp_path / "moved"))
    assert moved.address() is None
    assert ask(moved.acquire(), "MATCH (g:Gene) RETURN g.symbol") == [["SIRT6"]]
    assert len(processes_in(tmp_path, "java")) == 1
    assert not home.exists()

    shutil.rmtree(tmp_path / "moved", ignore_errors=True)
    assert eventually(lambda: not processes_in(tmp_path))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux ties a child to its parent")
def test_java_dies_with_its_watchdog(home, server_at, python):
    starter = python(home, HOLD)
    [java] = eventually(lambda: processes_in(home, "java"))
    starter.kill()
    java.parent().kill()
    assert eventually(lambda: not processes_in(home), seconds=2)


def test_a_stale_pid_is_not_signalled(home, python):
    bystander = python(home, "print(sys.stdin.read())")
    (home / "run").mkdir(parents=True)
    Launch.create(home / "run").pid_file.write_text(str(bystander.pid))
    assert PrivateServer(home).stop() is False
    assert bystander.communicate("alive") == ("alive\n", "")


def test_a_port_taken_during_the_start_is_given_up(home, server_at):
    with ThreadPoolExecutor() as pool, socket.socket() as squatter:
        starting = pool.submit(server_at(home).acquire)
        assert eventually(lambda: processes_in(home, "java"))
        [(bolt, _)] = json.loads((home / "run" / "ports.json").read_text()).values()
        squatter.bind(("127.0.0.1", bolt))
        squatter.listen()
        assert urlsplit(starting.result().bolt_uri).port != bolt


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"heap": "lots"}, "-Xmxlots"), ({"settings": {"no.such.setting": "1"}}, "no.such.setting")],
)
def test_a_failed_start_gives_the_cause_and_the_log(home, server_at, options, cause):
    server = server_at(home, **options)
    with pytest.raises(GerographError, match=cause) as raised:
        server.acquire()
    assert str(raised.value).endswith(str(home / "logs" / "console.log"))
    assert not server.has_data()
    assert processes_in(home, "java") == []
