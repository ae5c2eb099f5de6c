import zipfile

import pytest
from network_files import edges, load, with_genes
from small_world import write

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


def header(organism="Organism ID"):
    ends = (
        f"{name} Interactor {e}"
        for name in ("Entrez Gene", "Official Symbol", organism)
        for e in "AB"
    )
    return "\t".join(
        [
            "#BioGRID Interaction ID",
            *ends,
            "Experimental System Type",
            "Throughput",
            "Qualifications",
            "Tags",
        ]
    )


def row(a, b, kind="physical", taxa=(9606, 9606), symbols=("-", "-"), note="-"):
    cells = (7, a, b, *symbols, *taxa, kind, "High Throughput|Low Throughput", note, "-")
    return "\t".join(map(str, cells))


ROWS = [
    row(1, 2, "genetic"),
    row(2, 1),
    row(2, 3, "genetic", note='"a quotation that never ends'),
    row("-", 4, symbols=("G5", "G4")),
    row(1, 101, taxa=(9606, 6239)),
    row(101, 102, taxa=(6239, 6239)),
]


@pytest.mark.parametrize("organism", ["Organism", "Organism ID"], ids=["tab2", "tab3"])
def test_kinds_species_and_missing_ids(genes, organism):
    layer = load(genes, "biogrid", header(organism), *ROWS)
    assert edges(genes, "kind") == [(1, 2, "physical"), (2, 3, "genetic"), (4, 5, "physical")]
    assert layer.dropped == {"other species": 2, "repeated": 1}


def test_the_zip_gives_its_release_and_the_species_asked_for(genes, tmp_path):
    path = tmp_path / "BIOGRID-ALL-LATEST.tab3.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.write(write(tmp_path / "x", header(), *ROWS), "BIOGRID-ALL-4.4.200.tab3.txt")
    (layer,) = genes.load("biogrid", path, species="worm")
    assert (layer.release, edges(genes)) == ("4.4.200", [(101, 102)])


def test_where_chooses_a_kind(genes):
    load(genes, "biogrid", header(), *ROWS, where="Experimental System Type=genetic")
    assert edges(genes, "kind") == [(1, 2, "genetic"), (2, 3, "genetic")]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["G1\tG2"], "not in the format 'biogrid'"),
        ([header(), row(1, 2, "odd")], "line 2: 'odd' is not physical or genetic"),
        ([header(), row(1, 2), "7\t1\t3"], "line 3: the row has 3 of"),
    ],
)
def test_refusals(genes, lines, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "biogrid", *lines)
