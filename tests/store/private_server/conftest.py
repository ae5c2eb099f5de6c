import sys
from subprocess import PIPE, Popen

import pytest
from prerequisites import unavailable

from gerograph.errors import GerographError
from gerograph.store.private_server import PrivateServer, ensure_jars


@pytest.fixture(scope="session")
def jars():
    try:
        return ensure_jars()
    except GerographError as error:
        unavailable(str(error))


@pytest.fixture
def home(tmp_path):
    return tmp_path / "Zoë's géne 図, (1)" / "neo4j"


@pytest.fixture
def server_at(jars):
    """Makes servers, and stops them after the test."""
    servers = []

    def make(home, **options):
        servers.append(PrivateServer(home, **{"heap": "512m", **options}))
        return servers[-1]

    yield make
    for server in servers:
        server.stop()


@pytest.fixture
def python():
    """Starts a script, with `server` for the given home, and kills it after the test."""
    children = []

    def start(home, script):
        preamble = (
            "import os, sys, pathlib; from gerograph.store.private_server import PrivateServer; "
            "server = PrivateServer(pathlib.Path(sys.argv[1]), heap='512m'); "
        )
        command = [sys.executable, "-W", "error", "-c", preamble + script, home]
        children.append(Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True))
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()
