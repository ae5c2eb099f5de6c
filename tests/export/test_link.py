from contextlib import closing

import pytest
from graph_checks import held_by, write_by_hand

from gerograph import GerographError
from gerograph.store.neo4j.server import Server

ODD = "odd` ) DETACH DELETE n //"


@pytest.fixture
def foreign(neo4j_uri):
    """Integer ids, HGNC CURIEs, two species' symbols, and nodes that only look like genes."""
    write_by_hand(
        neo4j_uri,
        "UNWIND range(1, 40) AS n CREATE (g:Gene {identifier: n, known_score: -1}) "
        "-[:GpBP {unbiased: true}]->(:Process {identifier: n})",
        "CREATE (:Gene {identifier: 99999}), (:Gene {name: 'no id'})",
        "UNWIND range(1, 20) AS n CREATE (:`biolink:Gene` {id: 'HGNC:' + (9000 + n), "
        "xref: ['OMIM:' + (n + 50), 'ENSEMBL:ENSG0000000' + (9000 + n)]})",
        "CREATE (:`biolink:Gene` {id: 'MGI:5'}), (:`biolink:Gene` {id: 'NCBIGene:7'})",
        "UNWIND [['G1', 9606], ['G1', 9913], ['g2', 10090], ['OLD3', 1], ['G4', 9606]] AS row "
        f"CREATE (:`{ODD.replace('`', '``')}` {{symbol: row[0], taxon: row[1]}})",
    )
    with closing(Server.from_environment(neo4j_uri)) as server:
        yield server


def test_it_shows_then_sets_only_its_own_properties_and_removes_them(rich, foreign, cli):
    before = held_by(foreign)
    command = ("link", foreign.uri, "--run", "known", "--property", "identifier", "--ids", "entrez")
    preview = cli(rich, *command, "--json")
    assert (preview["nodes"], preview["matched"], preview["unmatched"]) == (41, 40, 1)
    assert held_by(foreign) == before

    assert "on 40 nodes" in cli(rich, *command, "--apply").stdout
    found = foreign.rows(
        "MATCH (n) WHERE n.gerograph_known_score IS NOT NULL "
        "RETURN 'NCBIGene:' + n.identifier, n.gerograph_known_score, n.gerograph_known_rank"
    )
    scores = rich.get_run("known").scores()[["gene", "score", "rank"]].to_dict("split")["data"]
    assert sorted(found) == sorted(row for row in scores if int(row[0][9:]) <= 40)

    rich.link(foreign.uri, "genage", property="identifier", ids="entrez", apply=True)
    assert rich.link(foreign.uri, "run/human/Known", remove=True).changed == 40
    assert foreign.rows("MATCH (n) RETURN count(n.gerograph_genage_rank)") == [[40]]
    cli(rich, "link", foreign.uri, "--remove")
    assert held_by(foreign) == before


def test_only_identifiers_of_the_named_kind_match(rich, foreign):
    def link(**options):
        return rich.link(foreign.uri, "known", **options)

    by_hgnc = link(label="biolink:Gene", property="id", ids="hgnc")
    assert (by_hgnc.matched, sorted(by_hgnc.unmatched_examples)) == (20, ["MGI:5", "NCBIGene:7"])
    assert all(row["value"] == f"HGNC:{9000 + int(row['symbol'][1:])}" for row in by_hgnc.examples)
    assert link(label="biolink:Gene", property="xref", ids="ensembl").matched == 20

    by_symbol = link(label=ODD, property="symbol", ids="symbol", apply=True)
    assert (by_symbol.matched, by_symbol.ambiguous, by_symbol.unmatched) == (1, 2, 2)
    narrowed = link(label=ODD, property="symbol", ids="symbol", where="taxon=9913", apply=True)
    assert (narrowed.changed, narrowed.linked_earlier) == (1, 1)
    linked = foreign.rows("MATCH (n) WHERE n.gerograph_known_rank > 0 RETURN n.symbol, n.taxon")
    assert sorted(linked) == [["G1", 9913], ["G4", 9606]]

    for options, cause in (
        ({"label": "Gen", "property": "identifier", "ids": "entrez"}, "Did you mean 'Gene'"),
        ({"property": "identifer", "ids": "entrez"}, "Did you mean 'identifier'"),
        ({"property": "identifier", "ids": "hgnc"}, "No Gene node matches"),
        ({}, "Say how the other graph names genes"),
    ):
        with pytest.raises(GerographError, match=cause):
            link(**options)
