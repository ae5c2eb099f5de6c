"""What the formats' specifications allow, though the usual downloads seldom have it."""

import pytest
from dataset_world import NAN, assert_values, dataset
from format_samples import load_base
from kgml_files import document, entry
from projected import projected
from small_world import gaf_row, go, term, write

from gerograph import GerographError, Workspace


@pytest.fixture(scope="module")
def genes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specifications")
    workspace = Workspace(folder / "workspace")
    load_base(workspace, folder)
    return workspace


def load(workspace, format, *lines, name="data", **options):
    path = write(workspace.path.parent / "file.txt", *(line.replace("~", "\t") for line in lines))
    return workspace.load(format, path, name=name, **options)[0]


def starts(workspace, type_name, name):
    return [int(row["start"][9:]) for row in projected(workspace, type_name, name)]


def test_obo_comments_modifiers_escapes_and_split_terms(workspace):
    load(
        workspace,
        "obo",
        "default-namespace: usual",
        term(1, r'root\Wof\\n 4-\{a\} \! {source="x"} !a remark', "namespace: own"),
        f"[Term] ! a remark\nid: {go(2)}\nis_a: {go(1)}!root",
        term(3, "c", f"relationship:  part_of\t{go(1)}{{source=x}}"),
        term(4, "d", f"relationship: BFO:0000050 {go(1)}"),
        term(5, "e", f'relationship: part_of {go(1)} {{gci_relation="a", gci_filler="b"}}'),
        *(term(6, "f"), term(2, "named later"), f"[Term]\nid: {go(6)}\nis_obsolete: true"),
    )
    terms = [(x["name"], x["namespace"]) for x in projected(workspace, "GOTerm", "data")]
    names = ["named later", "c", "d", "e"]
    assert terms == [(r"root of\n 4-{a} !", "own"), *((name, "usual") for name in names)]
    for relation, numbers in (("IS_A", [2]), ("PART_OF", [3, 4])):
        found = [(x["start"], x["end"]) for x in projected(workspace, relation, "data")]
        assert found == [(go(number), go(1)) for number in numbers]


def test_a_gaf_s_own_numbers_are_not_entrez_ids_and_its_complexes_are_not_genes(genes):
    layer = load(
        genes,
        "gaf",
        gaf_row("G1", go(2), id="7").replace("DB", "RGD", 1),
        gaf_row("X", go(2), id="2").replace("DB", "NCBIGene", 1),
        gaf_row("G3", go(2), id="CPX-1").replace("protein", "protein_complex"),
        name="gaf",
    )
    assert (starts(genes, "ANNOTATED_WITH", "gaf"), layer.dropped) == ([1, 2], {"complex": 1})


def test_a_damaged_first_row_is_not_skipped_in_silence(genes, caplog):
    load(genes, "gaf", "A title", gaf_row("G1", "G0:1"), gaf_row("G2", go(2)), name="gaf")
    [warning] = (x for x in caplog.messages if "left out" in x)
    assert "line 2" in warning


def test_ncbi_s_old_header(genes):
    names = "tax_id GeneID GO_ID Evidence Qualifier GO_term PubMed Category"
    header = f"#Format: {names} (tab is used as a separator, pound sign - start of a comment)"
    load(genes, "gene2go", header, f"9606~4~{go(2)}~IDA~-~a term~5~Function", name="old")
    assert starts(genes, "ANNOTATED_WITH", "old") == [4]


def test_mitab_2_8_with_hgnc_numbers_and_a_quoted_score(genes):
    cells = ["hgnc:103", "hgnc:7", "-", "-", "-", "hgnc:G4(gene name)", *"---", *["taxid:9606"] * 2]
    cells += ['psi-mi:"MI:2377"(dosage lethality)', *"--", 'intact-miscore:"0.5"', *"-" * 31]
    load(genes, "mitab", "~".join(cells), name="mitab")
    [edge] = projected(genes, "INTERACTS_WITH", "mitab")
    found = [edge[key] for key in ("start", "end", "kind", "weight")]
    assert found == ["NCBIGene:3", "NCBIGene:4", "genetic", 0.5]


@pytest.mark.parametrize(
    ("number", "title"), [("00001", "hsa00001"), ("04211", "Longevity regulating pathway")]
)
def test_kgml_without_a_title(genes, number, title):
    text = document(entry(1, 1), number=number).replace(f'title="Map &amp; {number}"', "")
    load(genes, "kgml", text, name="kgml")
    assert [x["name"] for x in projected(genes, "Pathway", "kgml")] == [title]


def test_gct_s_number_for_no_value(genes):
    load(genes, "expression", "#1.3", "1~2~0~1", "id~a~b", "age~-666~3", "G1~2~-666.0")
    assert_values(genes, {1: [2, NAN]})
    assert str(dataset(genes)["ages"]) == "[nan, 3.0]"


def series(first, second=("-", "-"), counts=(1, 1)):
    return (
        "!Sample_geo_accession~a~b",
        *(f"!Sample_characteristics_ch{n}~{a}~{b}" for n, (a, b) in enumerate((first, second), 1)),
        "!Sample_data_row_count~{}~{}".format(*counts),
        *("!series_matrix_table_begin", "ID_REF~a~b", "G1~1~2"),
    )


AGES = ("age, years: 20", "sex: f, age, years: 30")


@pytest.mark.parametrize("channels", [[AGES], [AGES, ["age: 1"] * 2], [["age: 1"] * 2, AGES]])
def test_a_series_has_the_ages_of_the_channel_that_is_not_the_reference(genes, channels):
    load(genes, "expression", *series(*channels))
    assert (dataset(genes)["ages"], dataset(genes)["age_unit"]) == ([20, 30], "years")


def test_a_series_with_swapped_dyes_or_too_few_rows_is_refused(genes):
    with pytest.raises(GerographError, match="two ages"):
        load(genes, "expression", *series(AGES, AGES[::-1]))
    with pytest.raises(GerographError, match="1 of the 2 rows"):
        load(genes, "expression", *series(AGES, counts=(1, 2)))
