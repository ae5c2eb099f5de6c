import pandas as pd
import pytest
from kgml_files import document, entry, relation
from network_files import load, with_genes
from small_world import write

from gerograph import GerographError
from gerograph.features import kegg_influence


def arrows(*pairs):
    return [relation(*pair, "compound", type="ECrel") for pair in pairs]


def cells(workspace, **options):
    found = workspace.features("kegg-influence", **options)
    matrix = found.matrix.tocoo()
    return {
        (found.genes[row].split(":")[-1], found.columns[column].split(":")[-1]): value
        for row, column, value in zip(matrix.row, matrix.col, matrix.data, strict=True)
    }


@pytest.fixture(scope="module")
def mapped(tmp_path_factory):
    """Only metabolic relations, so no `REGULATES`. Gene 999 is unknown."""
    folder = tmp_path_factory.mktemp("kegg")
    (maps := folder / "maps").mkdir()
    first = (entry("a", 1), entry("b", 2, 3), entry("c", 4), entry("d", 1, 5), entry("x", 999))
    write(maps / "1.xml", document(*first, *arrows("ab", "cb", "db", "dx", "xc")))
    write(maps / "2.xml", document(entry("a", 1), entry("b", 3, 2), *arrows("ab"), number="00002"))
    with with_genes(folder) as workspace:
        workspace.load("kgml", maps)
        yield workspace


def test_the_strongest_box_of_each_map_is_summed_over_maps(mapped):
    assert cells(mapped) == {
        ("1", "2+3"): 1 / 2 + 1,
        ("1", "4"): 1,
        ("4", "2+3"): 1 / 3,
        ("5", "2+3"): 1 / 2,
        ("5", "4"): 1,
    }


def test_a_map_named_with_an_excluded_word_is_left_out(mapped):
    assert cells(mapped, exclude_words="00001") == {("1", "2+3"): 1}
    with pytest.raises(GerographError, match="acts on another box"):
        cells(mapped, exclude_words="map")


def test_a_huge_map_is_refused(mapped, monkeypatch):
    monkeypatch.setattr(kegg_influence, "MOST_ENTRIES", 4)
    with pytest.raises(GerographError, match="joins 5 boxes"):
        cells(mapped)


def test_collections_are_chosen_by_name(mapped):
    load(mapped, "gmt", "Own\tna\tG1\tG9", name="own")
    counts = [mapped.features("pathways", collection=c).shape[1] for c in ("own", "kgml", None)]
    assert counts == [1, 2, 3]
    with pytest.raises(GerographError, match="Did you mean 'kgml'"):
        mapped.features("pathways", collection="kgm")


def test_it_agrees_with_the_authors_table_from_later_maps(workspace, shared_data):
    workspace.load("kgml", shared_data / "dr/pathways/kgml_hsa_2018.tar.gz")
    genes = {"MTOR": "2475", "TSC2": "7249", "CS": "1431", "PC": "5091", "DLD": "1738"}
    genes |= {"ACLY": "47", "RHEB": "6009", "ULK1": "8408", "FH": "2271", "EIF4EBP1": "1978"}
    load(workspace, "genes", *genes.values(), name="some")
    theirs = pd.read_csv(shared_data / "dr/paper2022/KeggGenes.csv.gz", index_col=0)
    theirs = theirs.filter(genes, axis=0).filter(genes).rename(index=genes, columns=genes).stack()
    ours = pd.Series(cells(workspace, universe="some")).reindex(theirs.index, fill_value=0)
    assert (theirs > 0).sum() > 10
    assert ours.corr(theirs) > 0.95
