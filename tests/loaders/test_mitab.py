import pytest
from network_files import edges, load, with_genes

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


PHYSICAL = 'psi-mi:"MI:0915"(physical association)'


def row(
    a, b, type=PHYSICAL, *, width=42, taxon=9606, other="-", alias="-", score="-", negative="false"
):
    taxid = f"taxid:{taxon}(x)|taxid:{taxon}(Some species)"
    cells = [a, b, other, "-", alias, *"----", taxid, taxid, type, "-", "-", score, *"-" * 27]
    cells[35] = negative
    return "\t".join(cells[:width])


def gene(number):
    return f"entrez gene/locuslink:{number}"


@pytest.mark.parametrize("width", [15, 36, 42])
@pytest.mark.parametrize("mark", [None, "", "#"])
def test_every_version_with_and_without_a_header(genes, width, mark):
    header = [] if mark is None else [f"{mark}ID(s) interactor A" + "\tname" * (width - 1)]
    layer = load(genes, "mitab", *header, row(gene(1), gene(2), width=width))
    assert (layer.read, edges(genes, "kind")) == (1, [(1, 2, "physical")])


def test_kinds_and_negative_rows(genes):
    layer = load(
        genes,
        "mitab",
        row(gene(1), gene(2), negative="true"),
        row(gene(1), gene(3), 'psi-mi:"MI:0796"(suppressive genetic interaction)'),
        row(gene(1), gene(4), 'psi-mi:"MI:2286"(functional association)'),
        row(gene(1), gene(5), 'psi-mi:"MI:0217"(phosphorylation reaction)'),
        row(gene(1), gene(6), "-"),
        row(gene(1), 'chebi:"CHEBI:15422"', taxon=-2),
    )
    assert [kind for *_, kind in edges(genes, "kind")] == [
        "genetic",
        "functional",
        "physical",
        "unspecified",
    ]
    assert layer.dropped == {"negative": 1, "other species": 1}


def test_interactors_without_an_entrez_id(genes):
    layer = load(
        genes,
        "mitab",
        row("intact:EBI-7", gene(1), other=f"biogrid:9|{gene(2)}"),
        row("biogrid:9", gene(1), other=f"biogrid:9|{gene('G3')}"),
        row(
            "uniprotkb:P99999",
            gene(1),
            alias="uniprotkb:G8(gene name synonym)|uniprotkb:G4(gene name)",
        ),
        row("biogrid:5", gene(1)),
        row("intact:EBI-8", gene(1), other=f"{gene(6)}|{gene(7)}"),
    )
    assert (edges(genes), layer.dropped) == ([(1, 2), (1, 3), (1, 4)], {"unmapped": 2})


def test_min_score_is_on_the_miscore(genes):
    rows = (row(gene(1), gene(n), score=f"author score:99|intact-miscore:0.{n}") for n in (3, 6))
    load(genes, "mitab", *rows, min_score=0.45)
    assert edges(genes, "weight") == [(1, 6, 0.6)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("G1\tG2", "not in the format"), (row(gene(1), gene(2), negative="true"), "1 negative")],
)
def test_refusals(genes, line, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "mitab", line)
