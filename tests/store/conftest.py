from contextlib import closing

import pytest
from random_graphs import use_graph_layers

from gerograph.store.folder import Folder
from gerograph.store.neo4j.server import Server


@pytest.fixture
def server(neo4j_uri):
    with closing(Server.from_environment(neo4j_uri)) as connected:
        yield connected


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """For the layers of a `RandomGraph`."""
    use_graph_layers(monkeypatch)
    return Folder(tmp_path / "random")
