import pytest
from network_files import edges, load, with_genes
from projected import projected
from small_world import write

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


HEADER = "protein1 protein2 combined_score"
LINKS = [
    HEADER,
    *("9606.PA 9606.PB 700", "9606.PB 9606.PA 700", "9606.PA 9606.PC 699"),
    *("9606.PB 9606.PC 999", "9606.PA 9606.PX 900"),
]
INFO = [
    "#string_protein_id\tpreferred_name\tprotein_size\tannotation",
    *(f"9606.P{p}\tG{n}\t180\tA protein; of sorts, perhaps" for n, p in enumerate("ABC", 1)),
]
ALIASES = [
    "#string_protein_id\talias\tsource",
    *(
        "9606.PA\t9\tKEGG_NAME",
        "9606.PA\t8\tUniProt_DR_GeneID",
        "9606.PA\t1\tEnsembl_HGNC_entrez_id",
    ),
    *("9606.PB\t2\tUniProt_DR_GeneID", "9606.PC\tG3\tEnsembl_HGNC_symbol"),
    *("9606.PX\t4\tUniProt_DR_GeneID", "9606.PX\t5\tUniProt_DR_GeneID"),
]


@pytest.fixture
def info(tmp_path):
    return write(tmp_path / "info.txt", *INFO)


@pytest.mark.parametrize("names", [INFO, ALIASES], ids=["info", "aliases"])
def test_links_are_mapped_scaled_and_cut(genes, tmp_path, names):
    mapping = write(tmp_path / "names.txt", *names)
    layer = load(genes, "string", *LINKS, mapping=mapping, file="9606.protein.links.v12.0.txt")
    assert edges(genes, "kind", "weight") == [
        (1, 2, "functional", 0.7),
        (2, 3, "functional", 0.999),
    ]
    assert layer.dropped == {"below --min-score 0.7": 1, "repeated": 1, "unmapped": 1}
    assert layer.release == "12.0"


@pytest.mark.parametrize(("least", "kept"), [(0, 3), (0.699, 3), (699, 3), (0.9, 1), (900, 1)])
def test_min_score_on_either_scale(genes, info, least, kept):
    assert load(genes, "string", *LINKS, mapping=info, min_score=least).kept == kept


def test_physical_links(genes, info):
    load(genes, "string", *LINKS, mapping=info, file="9606.protein.physical.links.v12.0.txt")
    assert {kind for *_, kind in edges(genes, "kind")} == {"physical"}


def test_channels_are_those_of_the_best_row(genes):
    header = "protein1 protein2 cooccurence experimental textmining combined_score"
    load(genes, "string", header, "G1 G2 0 0 800 800", "G2 G1 300 900 0 927", "G1 G3 0 0 0 900")
    rows = projected(genes, "INTERACTS_WITH", "string")
    assert [(row["channels"], row["channel_scores"]) for row in rows] == [
        (["cooccurrence", "experiments"], [300, 900]),
        ([], []),
    ]


def test_the_websites_export_scores_from_0_to_1(genes):
    load(genes, "string", "#node1\tnode2\tautomated_textmining\tcombined_score", "G1\tG2\t0.8\t0.8")
    assert edges(genes, "weight", "channels") == [(1, 2, 0.8, ["textmining"])]


def test_wormbase_ids_state_the_species(genes):
    assert load(genes, "string", HEADER, "WBGene00000001 WBGene00000002 800").species == "worm"


@pytest.mark.parametrize(
    ("lines", "options", "cause"),
    [
        (LINKS, {"mapping": None}, "not genes.*--mapping"),
        (LINKS, {"species": "worm"}, "human data, not worm"),
        (LINKS, {"min_score": 1001}, "from 0 to 1"),
        (INFO, {}, "not in the format 'string'.*LINKS --mapping INFO"),
        ([HEADER, "6239.F1.1 6239.F1.2 800"], {}, "none of its proteins"),
        ([*LINKS, "9606.PA 9606.PB 1200"], {}, "line 7: '1200' is not a score from 0 to 1000"),
    ],
)
def test_refusals(genes, info, lines, options, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "string", *lines, **{"mapping": info} | options)
