import pandas as pd
import pytest
from projected import members
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, write

from gerograph import GerographError

ROOT, DEVELOPMENT, LETHAL, EMBRYONIC, STERILE = 886, 518, 62, 50, 688
LIFE_SPAN, EXTENDED, SHORTENED = 39, 61, 1171
TERMS = {
    ROOT: ("nematode phenotype", None),
    DEVELOPMENT: ("development", ROOT),
    LETHAL: ("lethal", DEVELOPMENT),
    EMBRYONIC: ("embryonic lethal", LETHAL),
    STERILE: ("sterile", ROOT),
    LIFE_SPAN: ("life span", ROOT),
    EXTENDED: ("extended", LIFE_SPAN),
    SHORTENED: ("shortened", LIFE_SPAN),
}


def phenotype(number):
    return f"WBPhenotype:{number:07}"


def row(gene, term, qualifier="", reagent="WB:WBRNAi1"):
    cells = gaf_row(
        f"w-{gene}", phenotype(term), qualifier=qualifier, taxon=6239, id=f"WB{gene}"
    ).split("\t")
    return "\t".join([*cells[:7], reagent, *cells[8:]])


@pytest.fixture
def load(workspace, tmp_path):
    worms = [gene_row(n, f"w-{n}", f"w-old{n}", taxon=6239) for n in range(1, 10)]
    workspace.load("gene-info", write(tmp_path / "worm", GENE_INFO_HEADER, *worms))
    return lambda *rows, **options: workspace.load(
        "phenotypes", write(tmp_path / "phenotypes.wb", "!gaf-version: 2.0", *rows), **options
    )


def load_ontology(workspace, terms=TERMS):
    stanzas = [
        f"[Term]\nid: {phenotype(n)}\nname: {name}" + (f"\nis_a: {phenotype(up)}" if up else "")
        for n, (name, up) in terms.items()
    ]
    return workspace.load("obo", write(workspace.path.parent / "phenotypes.obo", *stanzas))


@pytest.mark.parametrize("with_ontology", [False, True])
def test_life_span_sets(workspace, load, with_ontology):
    if with_ontology:
        load_ontology(workspace)
    anti, *_ = load(
        *(row(1, EXTENDED), row(1, EXTENDED, "NOT"), row(2, SHORTENED, reagent="WB:WBVar1")),
        *(row(3, EXTENDED), row("old3", SHORTENED)),
        *(row(4, EXTENDED, "NOT"), row(5, LIFE_SPAN, "NOT"), row(6, ROOT, "NOT")),
        *(row(7, SHORTENED, "NOT"), row(7, LIFE_SPAN)),
        row(8, EXTENDED, reagent="WB:WBTransgene1"),
    )
    assert members(workspace, "phenotypes-anti") == {1}
    assert members(workspace, "phenotypes-pro") == {2}
    assert members(workspace, "phenotypes-no-effect") == {4, 5}
    assert (anti.read, anti.kept, anti.dropped["both effects"]) == (11, 1, 1)


def test_alleles_can_be_left_out(workspace, load):
    load(row(1, EXTENDED), row(2, EXTENDED, reagent="WB:WBVar1"), where="experiment=RNAi")
    assert members(workspace, "phenotypes-anti") == {1}


@pytest.mark.parametrize("term", ["Lethal", phenotype(LETHAL)])
def test_a_phenotype_goes_up_the_ontology_and_not_goes_down(workspace, load, term):
    load_ontology(workspace)
    load(
        *(row(1, LETHAL), row(2, EMBRYONIC), row(2, LETHAL, "NOT"), row(3, DEVELOPMENT)),
        *(row(4, LETHAL, "NOT"), row(5, DEVELOPMENT, "NOT")),
        *(row(6, EMBRYONIC, "NOT"), row(7, ROOT, "NOT")),
        term=term,
        name="essential",
    )
    assert members(workspace, "essential") == {1, 2}
    assert members(workspace, "essential-no-effect") == {4, 5}


def test_with_several_terms_no_effect_needs_each_to_be_tested(workspace, load):
    load_ontology(workspace)
    rows = [row(1, STERILE), row(2, STERILE, "NOT"), row(3, STERILE, "NOT"), row(3, LETHAL, "NOT")]
    load(*rows, term=["lethal", "sterile"])
    assert members(workspace, "lethal-sterile") == {1}
    assert members(workspace, "lethal-sterile-no-effect") == {3}


def test_the_set_follows_the_ontology_and_needs_it(workspace, load, caplog):
    rows = (row(1, LETHAL), row(2, EMBRYONIC))
    with pytest.raises(GerographError, match="not known without the phenotype ontology"):
        load(*rows, term="lethal")
    (ontology,) = load_ontology(workspace, {n: t for n, t in TERMS.items() if n != EMBRYONIC})
    with pytest.raises(GerographError, match="Did you mean 'lethal'"):
        load(*rows, term="lethl")
    load(*rows, term="lethal")
    assert "may be incomplete" in caplog.text
    load_ontology(workspace)
    assert members(workspace, "lethal") == {1, 2}
    with pytest.raises(GerographError, match="would spoil"):
        workspace.drop(ontology.name)


def test_wormbases_file(workspace, shared_data):
    worm = shared_data / "worm"
    workspace.load("gene-info", worm / "ids/Caenorhabditis_elegans.gene_info.gz")
    layers = workspace.load("phenotypes", worm / "longevity/phenotype_association.WS276.wb.gz")
    anti, pro, neither = (members(workspace, layer.name) for layer in layers)
    assert {layer.read for layer in layers} == {439_405}
    # Of 729 extended and 583 shortened, 84 are both; a few are newer than the gene table.
    assert 625 < len(anti) <= 729 - 84
    assert 485 < len(pro) <= 583 - 84
    assert not pd.Series([*anti, *pro, *neither]).duplicated().any()
