"""Every type that the loaders make arrives whole on both engines."""

from contextlib import closing

from graph_checks import answer, differences, held_by, projected
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import cypher
from gerograph.graph_schema import core, maps
from gerograph.store.engines import Engines
from gerograph.store.folder import Folder

KGML = (
    '<?xml version="1.0"?><pathway org="hsa" number="00001" title="Map">',
    *(f'<entry id="{n}" name="hsa:{n}" type="gene"/>' for n in (1, 2)),
    '<relation entry1="1" entry2="2" type="PPrel"><subtype name="activation" value="x"/>',
    "</relation></pathway>",
)
FILES = (
    (
        "gene-info",
        "worm",
        [GENE_INFO_HEADER, *(gene_row(n, f"w{n}", taxon=6239) for n in (901, 902))],
    ),
    (
        "uniprot",
        "proteins.tsv",
        ["Entry\tEntry Name\tGeneID\tOrganism (ID)", "P00001\tA_HUMAN\t1;\t9606"],
    ),
    (
        "orthologs",
        "groups",
        [
            f"{g}\t{taxon}\t{n}\tX{n}\t9\tNP_{n}.1"
            for g, taxon, n in ((1, 9606, 1), (1, 6239, 901), (2, 9606, 2), (2, 6239, 902))
        ],
    ),
    ("table", "traits.csv", ["gene,a,b", "G1,0.5,", "G2,,3", "G3,1,2"]),
    (
        "string",
        "links.txt",
        [
            "protein1 protein2 experimental textmining combined_score",
            "9606.PA 9606.PB 800 0 800",
            "9606.PA 9606.PC 300 700 900",
        ],
    ),
    ("kgml", "hsa00001.xml", KGML),
)
PROTEINS = [
    "#string_protein_id\tpreferred_name\tprotein_size\tannotation",
    *(f"9606.P{letter}\tG{n}\t180\tA protein" for n, letter in enumerate("ABC", 1)),
]


def test_loaded_types_are_equal_on_both_engines(world, server, tmp_path):
    mapping = {"mapping": write(tmp_path / "info.txt", *PROTEINS)}
    for format, name, lines in FILES:
        world.load(
            format, write(tmp_path / name, *lines), **(mapping if format == "string" else {})
        )
    world.load("genes", write(tmp_path / "worms.txt", "w901", "w902"), species="worm")
    world.sets("orthologs", "worms", name="derived")
    world.train("known", repeats=1)
    whole = projected(world.path)
    declared = {one.name for one in (*core.TYPES, *maps.TYPES)}
    assert {kind for kind, _ in whole} == declared - {"PART_OF"}

    genes = [f"NCBIGene:{n}" for n in (1, 2, 3, 901)]
    cases = {
        "CHANNELS": {"genes": genes, "network": "string"},
        "MEASUREMENTS": {"genes": genes, "dataset": "traits"},
        "ORTHOLOGS": {"genes": genes},
        "SET_MEMBERS": {"name": "derived", "taxon": 9606},
        "SCORES": {"run": "known", "taxon": 9606},
    }
    with (
        closing(Engines(Folder(world.path), server.uri)) as engines,
        engines.graph() as neo4j,
        Engines(Folder(world.path), None).graph() as embedded,
    ):
        assert not differences(held_by(server), whole)
        for name, parameters in cases.items():
            query = getattr(cypher, name)
            found, expected = (answer(g.engine, query, parameters) for g in (embedded, neo4j))
            assert found, name
            assert not differences(found, expected), name
