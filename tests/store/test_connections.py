"""Routing, causal order and broken connections, as far as one real server can show them."""

import socket
import time
from contextlib import closing
from datetime import date

import pytest
from fault_trials import Trial, load_network
from graph_checks import differences, held_by, projected
from processes import BOLT_COMMIT

from gerograph import GerographError, Workspace
from gerograph.store.neo4j import server as connection
from gerograph.store.neo4j.marker import Marker
from gerograph.store.neo4j.server import Server
from gerograph.store.neo4j.user_queries import plain, run_user_query

READ_MODE = b"\x84mode\x81r"  # in a BEGIN or a RUN, it lets a follower answer


@pytest.fixture
def sent(monkeypatch):
    """Each socket that sends something, with what it sent."""
    messages, send = [], socket.socket.sendall

    def recorded(sender, data):
        messages.append((sender, bytes(data)))
        send(sender, data)

    monkeypatch.setattr(socket.socket, "sendall", recorded)
    return messages


def test_a_routing_address_serves_every_kind_of_command(world, server, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "neo4j")
    with Workspace(world.path, neo4j=server.uri.replace("bolt", "neo4j")) as routed:
        load_network(routed, 0)
        assert not differences(held_by(server), projected(world.path))
        routed.query("CREATE (:Note)", write=True)
        assert routed.guarded_query("MATCH (n:Note) RETURN count(n)").rows == [[1]]
    monkeypatch.setenv("NEO4J_DATABASE", "wrong")
    with pytest.raises(GerographError, match="has no database 'wrong'"):
        Server.from_environment(server.uri.replace("bolt", "neo4j"))


def test_a_follower_is_told_to_catch_up_with_other_clients_writes(server, sent):
    def write_elsewhere():
        run_user_query(server, "CREATE (:Note)", {}, write=True)
        [bookmark] = server._bookmarks.get_bookmarks()
        sent.clear()
        return bookmark.encode()

    def assert_reads_wait_for(bookmark):
        reader.rows("MATCH (n:Note) RETURN n")
        reads = [data for _, data in sent if READ_MODE in data]
        assert reads
        assert all(bookmark in data for data in reads)

    first = write_elsewhere()
    with closing(Server.from_environment(server.uri.replace("bolt", "neo4j"))) as reader:
        assert_reads_wait_for(first)
        second = write_elsewhere()
        assert second != first
        Marker.read(reader)  # as every command does first
        assert_reads_wait_for(second)


def test_a_connection_cut_while_idle_is_replaced(server, sent):
    server.rows("RETURN 1")
    sent[-1][0].shutdown(socket.SHUT_RDWR)
    time.sleep(connection._TRUSTED_IDLE_SECONDS)
    assert server.rows("RETURN 1") == [[1]]


def test_a_connection_cut_in_a_commit_says_what_is_saved(world, server, monkeypatch):
    trial, send, writing = Trial(world.path, load_network, server.uri), socket.socket.sendall, []

    def cut(sender, data):
        send(sender, data)
        if b"CREATE (a)" in data:
            writing.append(sender)
        if sender in writing and BOLT_COMMIT in data:
            sender.shutdown(socket.SHUT_RDWR)

    with monkeypatch.context() as patch, Workspace(world.path, neo4j=server.uri) as client:
        patch.setattr(socket.socket, "sendall", cut)
        with pytest.raises(GerographError, match=r"during a commit.*change is saved"):
            load_network(client, 0)
    assert trial.outcome()
    trial.recover()


def test_an_encrypted_address_of_a_plain_server_is_explained(server):
    with pytest.raises(GerographError, match="set up for TLS with a trusted certificate"):
        Server.from_environment(server.uri.replace("bolt", "bolt+s"))


@pytest.mark.parametrize("value", [2**63, {1, 2}, {1: 2}])
def test_a_parameter_that_bolt_can_not_carry_gets_a_message(server, value):
    with pytest.raises(GerographError, match="can't take a parameter"):
        run_user_query(server, "RETURN $x", {"x": value})
    _, rows = run_user_query(server, "RETURN $x", {"x": [b"\x01", date(2020, 1, 2)]})
    assert plain(rows) == [[[[1], "2020-01-02"]]]
