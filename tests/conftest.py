import json
import shutil
import subprocess
import sys

import pytest
from prerequisites import SHARED_DATA, unavailable
from small_world import small_world

from gerograph import GerographError, Workspace
from gerograph.store.private_server import PrivateServer, ensure_jars, java

# No test's server lives long enough to repay Java's optimising compiler.
java.OPTIONS += ("-XX:TieredStopAtLevel=1",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # One worker gets all the tests of the shared server, so that it starts once.
    for item in items:
        if "small_heap_server" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("neo4j"))


@pytest.fixture(autouse=True)
def _no_user_settings(monkeypatch):
    for name in ("GEROGRAPH_WORKSPACE", "GEROGRAPH_NEO4J", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        unavailable("the reference data is not beside the checkout, in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def neo4j_jars():
    try:
        return ensure_jars()
    except GerographError as error:
        unavailable(f"Neo4j can't be had: {error}")


@pytest.fixture(scope="session")
def small_heap_server(neo4j_jars, tmp_path_factory):
    server = PrivateServer(tmp_path_factory.mktemp("neo4j"), heap="512m")
    yield server.acquire()
    server.stop()


@pytest.fixture
def neo4j_uri(small_heap_server, monkeypatch):
    """An empty database on a real Neo4j with a 512 MB heap. The login is in the environment."""
    from neo4j import GraphDatabase

    address = small_heap_server
    monkeypatch.setenv("NEO4J_USERNAME", address.username)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    login = (address.username, address.password)
    with GraphDatabase.driver(address.bolt_uri, auth=login) as driver, driver.session() as session:
        for match in ("()-[x]->()", "(x)"):
            session.run(f"MATCH {match} CALL (x) {{ DELETE x }} IN TRANSACTIONS").consume()
    return address.bolt_uri


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        unavailable("Chromium is not installed")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program)
        yield launched
        launched.close()


@pytest.fixture
def workspace(tmp_path):
    """Nothing is loaded."""
    with Workspace(tmp_path / "workspace") as empty:
        yield empty


@pytest.fixture(scope="session")
def _world_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    small_world(folder).gene_set("known")
    return folder


@pytest.fixture
def world(_world_folder, tmp_path):
    """A test's own copy of the small world. Its source files are in `world.path.parent`."""
    with Workspace(shutil.copytree(_world_folder, tmp_path / "world") / "workspace") as copy:
        yield copy


@pytest.fixture
def cli():
    """Runs the real command in a process of its own."""

    def run(workspace, *arguments, status=0):
        command = [sys.executable, "-m", "gerograph", "-w", workspace.path, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return json.loads(done.stdout) if "--json" in arguments and not status else done

    return run
