"""The update protocol and ownership, on a real Neo4j with a 512 MB heap."""

import itertools
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from graph_checks import differences, held_by, projected, write_by_hand
from processes import start, update_until, was_killed
from random_graphs import store
from small_world import GENE_INFO_HEADER, gene_row, members, write
from store.private_server.server_checks import eventually, processes_in

from gerograph import GerographError, Workspace, cypher
from gerograph.store.engines import Engines
from gerograph.store.neo4j import relationships
from gerograph.store.neo4j.marker import Marker, SupersededError, Writer

OWN = "MATCH (g:Gene {id: 'NCBIGene:%d'}) "


@pytest.fixture
def served(world, neo4j_uri):
    """The small world, on the server."""
    with Workspace(world.path, neo4j=neo4j_uri) as workspace:
        workspace.info()
        yield workspace


def send(workspace, server, claim=False):
    """Brings the server up to date, and checks that it then holds exactly the workspace."""
    with Workspace(workspace.path, neo4j=server.uri) as client:
        client.neo4j_claim() if claim else client.info()
    assert not differences(held_by(server), projected(workspace.path))


def load_genes(workspace, ids):
    rows = (gene_row(gene, f"G{gene}") for gene in ids)
    workspace.load("gene-info", write(workspace.path.parent / "genes", GENE_INFO_HEADER, *rows))


def load_chain(workspace, step):
    pairs = (
        f"G{gene}\tG{(gene + step * k) % 280 + 1}" for gene in range(1, 281) for k in (1, 2, 3)
    )
    workspace.load("edges", write(workspace.path.parent / "net.tsv", *pairs))


def take_over(server):
    seen = Marker.read(server)
    return Writer(server, seen.workspace, seen.path, seen)


def test_only_what_changed_is_sent(served, server, tmp_path):
    marker = Marker.read(server)
    served.info()
    assert Marker.read(server) == marker
    write_by_hand(server.uri, "MATCH ()-[r]->() SET r.seen = true")
    load_chain(served, 5)
    rewritten = server.rows("MATCH ()-[r]->() WHERE r.seen IS NULL RETURN DISTINCT r.layer")
    assert rewritten == [["network/human/net"]]


def test_a_client_killed_during_any_commit_is_made_good_by_the_next(world, server, tmp_path):
    for name in ("gaf", "obo", "paths"):
        world.drop(name)
    send(world, server)
    old, new = shutil.copytree(world.path, tmp_path / "old"), tmp_path / "new"
    load_genes(world, range(1, 311))
    load_chain(world, 7)
    shutil.copytree(world.path, new)
    for step in itertools.count():
        shutil.copytree(new, world.path, dirs_exist_ok=True)
        killed = was_killed(start(update_until, step, world.path, server.uri))
        # The next client has the old graph, so nothing half written can pass for it.
        shutil.copytree(old, world.path, dirs_exist_ok=True)
        send(world, server)
        if not killed:
            break
    assert step >= 12


def test_nodes_do_not_outlive_their_layer_after_any_interruption(folder, server, monkeypatch):
    def genes(*numbers):
        return {"Gene": [{"id": str(number), "taxon": 1} for number in numbers]}

    record = Writer.record
    for step in range(6):
        store(folder, {"a": genes(1, 2), "b": genes(3, 4)})
        send(folder, server)
        store(folder, {"b": genes(3, 5), "c": genes(1)})
        calls = itertools.count()

        def interrupted(writer, changes, calls=calls, step=step):
            record(writer, changes)
            if next(calls) == step:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(Writer, "record", interrupted)
            with pytest.raises(KeyboardInterrupt):
                send(folder, server)
        store(folder, {})
        send(folder, server)


def test_of_two_clients_at_once_the_later_wins_whole(world, server, tmp_path, monkeypatch):
    monkeypatch.setattr(relationships, "_BATCH_ROWS", 100)
    other = Workspace(shutil.copytree(world.path, tmp_path / "other" / "workspace"))
    load_genes(other, range(1, 290))
    send(world, server)
    refusals = []

    def claim(workspace, delay):
        threading.Event().wait(delay)
        try:
            with Workspace(workspace.path, neo4j=server.uri) as client:
                client.neo4j_claim()
        except GerographError as error:
            refusals.append(str(error))

    for number, delay in enumerate((0, 0.03, 0.1, 0.2)):
        load_chain(world, 3 + number)
        load_chain(other, 30 + number)
        with ThreadPoolExecutor() as pool:
            list(pool.map(claim, (world, other), (0, delay)))
        marker = Marker.read(server)
        assert marker.graph
        assert not differences(held_by(server), projected(Path(marker.path)))
    assert set(refusals) == {str(SupersededError())}


def test_a_stale_writer_commits_nothing(served, server):
    before, stale = held_by(server), take_over(server)

    def overtaken_midway():
        with stale.batch() as transaction:
            transaction.run(OWN % 1 + "CREATE (g)-[:INTERACTS_WITH {layer: 'x'}]->(g)").consume()
            take_over(server)

    for attempt in (overtaken_midway, stale.renew, lambda: stale.finish("digest")):
        with pytest.raises(SupersededError):
            attempt()
    assert held_by(server) == before
    assert Marker.read(server).graph is None


def test_an_update_that_loses_a_deadlock_starts_again(served, world, server, monkeypatch):
    """The rival holds a gene, as a stale batch would, and then wants what the update holds."""
    load_genes(world, range(1, 302))
    renewals, renew = [], Writer.renew
    monkeypatch.setattr(Writer, "renew", lambda writer: renewals.append(renew(writer)))
    blocked = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked' RETURN status"
    with ThreadPoolExecutor() as pool:
        with server.transaction(write=True) as rival:
            # Neo4j fails the side that holds fewer locks.
            rival.run("MATCH (g:Gene {id: 'NCBIGene:99'}) SET g.symbol = g.symbol").consume()
            rival.run("UNWIND range(1, 3000) AS n CREATE (t:GOTerm {id: n}) DELETE t").consume()
            updating = pool.submit(send, world, server)
            while not server.rows(blocked):
                assert not updating.done()
            rival.run(OWN % 1 + "SET g.symbol = g.symbol").consume()
            rival.rollback()
        updating.result()
    assert renewals


def test_a_read_that_an_update_overlaps_does_not_count(served, server):
    with closing(Engines(served._folder, server.uri)) as engines, engines.graph() as graph:
        take_over(server)
        with pytest.raises(GerographError, match="changed while it was being read"):
            graph.engine.read(cypher.GENES, taxon=9606)


def test_users_additions_survive_and_their_nodes_retire_and_return(served, server, caplog):
    write_by_hand(
        server.uri,
        OWN % 1 + "SET g.note = 'mine', g:Favourite CREATE (g)-[:TESTED_IN]->(:Assay {id: 'a'})",
        OWN % 2
        + "MATCH (h:Gene {symbol: 'G3'}) CREATE (g)-[:INTERACTS_WITH {network: 'net'}]->(h)",
        OWN % 297 + "SET g.note = 'also mine'",
        OWN % 298 + "SET g:Favourite",
        OWN % 299 + "CREATE (g)<-[:MENTIONS]-(:Paper {id: 'p'})",
        "CREATE (:Gene {id: 'own'}), (:Gene {id: 'cortical', layer: 'V'})",
    )
    before = held_by(server)
    load_genes(served, range(1, 297))
    labels = dict(server.rows("MATCH (g:Gene|RetiredGene) RETURN g.id, g:RetiredGene"))
    assert [labels.get(f"NCBIGene:{n}") for n in range(296, 301)] == [False, *[True] * 3, None]
    assert "3 Gene nodes left the workspace" in caplog.text
    assert len(served.features("adjacency").genes) == 296
    load_genes(served, range(1, 301))
    assert not differences(held_by(server), before)

    for name in ("known", "paths", "net", "gaf", "obo", "gene-info"):
        served.drop(name)
    left = server.rows("MATCH ()-[r]->() RETURN type(r) AS type ORDER BY type")
    assert left == [["INTERACTS_WITH"], ["MENTIONS"], ["TESTED_IN"]]
    assert server.rows("MATCH (g:RetiredGene) RETURN count(g)") == [[6]]


def test_scores_come_and_go_with_their_run(served, server, tmp_path, monkeypatch):
    monkeypatch.setattr(relationships, "_SCORES_PER_BATCH", 70)
    scored = "MATCH (g) RETURN count(g.known_score), count(g.known_rank), count(g.other_score)"
    served.train("known", repeats=1)
    served.train("known", repeats=1, name="other")
    assert server.rows(scored) == [[300, 300, 300]]
    served.load("genes", write(tmp_path / "fewer.txt", *(f"G{g}" for g in range(1, 201))))
    served.train("known", repeats=1, universe="fewer")
    assert server.rows(scored) == [[200, 200, 300]]
    send(served, server)
    Workspace(served.path).drop("other")
    write_by_hand(server.uri, "MATCH (r:Run {name: 'other'}) DETACH DELETE r")
    send(served, server)


def test_dropping_a_run_keeps_the_scores_of_its_namesake_in_another_species(folder, server):
    def run(gene):
        edge = {"start": f"run {gene}", "end": gene, "score": 0.5, "rank": 1}
        return {"Gene": [{"id": gene}], "Run": [{"id": f"run {gene}"}], "SCORED": [edge]}

    store(folder, {"human/x": run("1"), "worm/x": run("2")})
    send(folder, server)
    store(folder, {"human/x": run("1"), "worm genes": {"Gene": [{"id": "2"}]}})
    send(folder, server)


def test_rows_deleted_by_hand_come_back(served, server):
    for edit in (
        OWN % 1 + "DETACH DELETE g",
        "MATCH ()-[r:WITHIN]->() WITH r LIMIT 3 DELETE r",
        "MATCH (a)-[r:IN_PATHWAY]->(b) WITH * LIMIT 1 "
        "CREATE (a)-[c:IN_PATHWAY]->(b) SET c = properties(r)",
        "MATCH (n) DETACH DELETE n",
    ):
        write_by_hand(server.uri, edit)
        send(served, server)
    # The user's own relationships more than make up the total.
    write_by_hand(
        server.uri,
        "MATCH (g)-[r:MEMBER_OF]->(s) WITH * LIMIT 1 "
        "DELETE r CREATE (g)-[:MEMBER_OF]->(s), (g)-[:MEMBER_OF]->(s)",
    )
    assert members(served, "known") == set(range(1, 31))


def test_a_foreign_database_is_refused_even_to_a_claim(world, server):
    write_by_hand(server.uri, "CREATE (:Gene {id: 'theirs', layer: 'V'})")
    before = held_by(server), world.info()["name"].tolist()
    with Workspace(world.path, neo4j=server.uri) as client:
        for command in (client.info, client.neo4j_claim, lambda: client.drop("net")):
            with pytest.raises(GerographError, match="Gene nodes that gerograph did not write"):
                command()
    assert (held_by(server), world.info()["name"].tolist()) == before


def test_a_database_belongs_to_one_folder_until_it_is_claimed(served, server, cli, tmp_path):
    copy = Workspace(shutil.copytree(served.path, tmp_path / "copy"))
    stranger = Workspace(tmp_path / "stranger")
    stranger.load("genes", write(tmp_path / "few.txt", 1, 2, 999))
    for other in (copy, stranger):
        with pytest.raises(GerographError, match=r"holds another workspace.*neo4j claim"):
            send(other, server)
    moved = Workspace(served.path.rename(tmp_path / "moved"))
    send(moved, server)
    cli(stranger, "--neo4j", server.uri, "neo4j", "claim")
    assert not differences(held_by(server), projected(stranger.path))
    with pytest.raises(GerographError, match="holds another workspace"):
        send(moved, server)


def test_a_database_whose_marker_was_deleted_can_be_claimed(served, world, server):
    write_by_hand(server.uri, "MATCH (m:GerographMarker) DELETE m")
    world.drop("paths")
    with pytest.raises(GerographError, match=r"was deleted.*neo4j claim"):
        send(world, server)
    send(world, server, claim=True)


@pytest.mark.parametrize(
    ("variable", "message"),
    [
        ("NEO4J_PASSWORD", "refused the login"),
        ("NEO4J_DATABASE", "has no database 'wrong'"),
        (None, "can't be reached"),
    ],
)
def test_a_server_that_will_not_do_gets_one_message(
    world, server, cli, monkeypatch, variable, message
):
    before = (world.path / "manifest.json").read_bytes()
    with socket.socket() as deaf:  # a port of this test's own, on which nothing listens
        deaf.bind(("127.0.0.1", 0))
        uri = server.uri if variable else f"bolt://127.0.0.1:{deaf.getsockname()[1]}"
        if variable:
            monkeypatch.setenv(variable, "wrong")
        done = cli(world, "--neo4j", uri, "drop", "net", status=2)
    assert message in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert (world.path / "manifest.json").read_bytes() == before
    assert not held_by(server)


def test_a_command_starts_the_private_server_and_leaves_no_orphan(neo4j_jars, world, cli):
    count = "MATCH (:Gene)-[:MEMBER_OF]->(:GeneSet {name: 'known'}) RETURN count(*) AS genes"
    assert cli(world, "query", count, "--json") == [{"genes": 30}]
    assert eventually(lambda: not processes_in(world.path), seconds=5)


def test_a_query_changes_the_graph_only_with_write(served, server, cli):
    note = OWN % 1 + "SET g.note = $note RETURN g.note AS note"
    command = ("--neo4j", server.uri, "query", note, "-p", "note=[1, 2]")
    assert "query --write" in cli(served, *command, status=2).stderr
    send(served, server)
    assert cli(served, *command, "--write", "--json") == [{"note": [1, 2]}]
    assert served.query(OWN % 1 + "RETURN g")["g"][0]["note"] == [1, 2]
    with pytest.raises(GerographError, match="Invalid input"):
        served.query("MATCH (g RETURN g")
