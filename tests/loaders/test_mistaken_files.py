"""Files that a format could read, but only into nonsense."""

import pytest
from network_files import load, with_genes

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


@pytest.mark.parametrize("format_name", ["genes", "table", "expression"])
@pytest.mark.parametrize(("title", "stem"), [("gene_id", "ENSMUSG0000000000"), ("entrez", "2205")])
def test_shared_symbols_do_not_hide_another_species(genes, format_name, title, stem):
    lines = [f"{title},symbol,a,b", *(f"{stem}{n},g{n},0.{n},1.{n}" for n in (1, 2, 3))]
    with pytest.raises(GerographError, match=f"line 2: column '{title}' holds ids that are not"):
        load(genes, format_name, *lines)
    assert load(genes, format_name, *lines, column="symbol").kept == 3


def test_symbols_stand_in_for_ids_of_the_species_that_are_not_loaded(genes):
    lines = ["gene_id,entrez,symbol", "ENSG00000000991,NA,G1", "ENSG00000000992,,G2"]
    assert load(genes, "genes", *lines).kept == 2


@pytest.mark.parametrize(
    ("format_name", "lines", "cause"),
    [
        ("gmt", ["gene,a,b,c", "G1,1,2,3", "G2,4,5,6", "G3,1,2,4"], "a gene a line"),
        ("gmt", ["G1\tpp\tG2", "G2\tpp\tG3", "G3\tpp\tG4"], "a gene a line"),
        ("expression", ["GenAge ID,symbol", "1,G1", "2,G2"], "numbers for each sample"),
        ("edges", ["ENSP00000000001 ENSP00000000002"], "Ensembl proteins"),
    ],
)
def test_another_format_is_refused(genes, format_name, lines, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, format_name, *lines)


@pytest.mark.parametrize("joint", ["\n", ", "])
def test_a_remark_in_brackets_is_not_a_gene(genes, joint):
    layer = load(genes, "genes", joint.join(["G1 (G4)", "G2 (a kinase)", "G3", "G5", "G6"]))
    assert (layer.read, layer.kept) == (5, 5)
