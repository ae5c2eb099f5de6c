import pytest
from store.private_server.server_checks import ask, eventually, processes_in

from gerograph.errors import GerographError

NODES = 'id:ID,:LABEL,names:string[],note\na,Gene\x1fKnown,図\x1fb;c,"two\nlines"\nb,Gene,,\n'


@pytest.fixture
def files(home):
    home.parent.mkdir()
    nodes, relationships = home.parent / "genes (a+b).csv", home.parent / "edges.csv"
    nodes.write_text(NODES, encoding="utf-8", newline="")
    relationships.write_text(":START_ID,:END_ID,:TYPE,weight:double\na,b,BINDS,0.5\n")
    return nodes, relationships


def test_an_import_survives_a_kill_and_never_overwrites(home, server_at, files, python):
    nodes, relationships = files
    child = python(home, f"server.bulk_import([pathlib.Path({str(nodes)!r})], [])")
    assert eventually(lambda: any(home.glob("run/*/data/databases/*/neostore*")), seconds=120)
    child.kill()
    assert eventually(lambda: not processes_in(home))
    server = server_at(home, settings={"initial.dbms.default_database": "aging"})
    assert not server.has_data()

    server.bulk_import([nodes], [relationships])
    assert server.has_data()
    server.bulk_import([nodes], [])
    address = server.acquire()
    rows = ask(address, "MATCH (a:Known)-[r:BINDS]->(b) RETURN a.names, a.note, r.weight, b.id")
    assert rows == [[["図", "b;c"], "two\nlines", 0.5, "b"]]
    assert ask(address, "CALL db.info() YIELD name") == [["aging"]]


@pytest.mark.parametrize(
    ("row", "cause"), [("a,nobody,BINDS,1", "nobody"), ("a,b,BINDS,heavy", "heavy")]
)
def test_a_bad_row_is_an_error(home, server_at, files, row, cause):
    nodes, relationships = files
    relationships.write_text(relationships.read_text() + row + "\n")
    server = server_at(home)
    with pytest.raises(GerographError, match=f"{cause}.*import.log"):
        server.bulk_import([nodes], [relationships])
    assert not server.has_data()


def test_a_missing_file_is_named(home, server_at):
    with pytest.raises(GerographError, match=r"no file .*absent\.csv"):
        server_at(home).bulk_import([home / "absent.csv"], [])
