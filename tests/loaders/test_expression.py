import numpy as np
import pytest
from dataset_world import NAN, assert_values, dataset, ensembl, load, matrix_lines, with_genes

from gerograph import GerographError
from gerograph.loaders.datasets import gene_rows

MATRIX = ("gene,a,b,c", "G1,1.5,2,3", "G2,4,NA,0")
VALUES = {1: [1.5, 2, 3], 2: [4, NAN, 0]}


@pytest.fixture
def genes(workspace):
    return with_genes(workspace)


def tabbed(*lines):
    return [line.replace(",", "\t") for line in lines]


def series(*characteristics, rows=("p1,1,2,3", "p2,4,null,6"), count=2, taxon=9606):
    def line(key, *cells):
        return "\t".join([key, *(f'"{cell}"' for cell in cells)])

    return [
        '!Series_geo_accession\t"GSE1"',
        '!Series_summary\t"A line that\nwas split"',
        line("!Sample_geo_accession", "GSM1", "GSM2", "GSM3"),
        *(line("!Sample_characteristics_ch1", *cells) for cells in characteristics),
        line("!Sample_taxid_ch1", *[taxon] * 3),
        line("!Sample_platform_id", *["GPL9"] * 3),
        line("!Sample_data_row_count", *[count] * 3),
        "!series_matrix_table_begin",
        line('"ID_REF"', "GSM1", "GSM2", "GSM3"),
        *tabbed(*rows),
        "!series_matrix_table_end",
    ]


PROBES = ["probe,gene", "p1,G1", "p2,G2"]


def test_matrices_as_people_save_them(genes):
    for lines in (
        MATRIX,
        ("a,b,c", *MATRIX[1:]),
        ("a,b,c,", *MATRIX[1:]),
        ("My results,,,", ",,,", *MATRIX),
        ("Exported, today", *MATRIX),
        ("#gene,a,b,c", *MATRIX[1:]),
        ("gene;a;b;c", "G1;1,5;2,0;3", "G2;4,0;;0"),
        ('"","gene","a","b","c"', '"1","G1",1.5,2,3', '"2","G2",4,NA,0'),
        ("Geneid,Chr,Length,a,b,c,note", "G1,1,900,1.5,2,3,low", "G2,2,800,4,NA,0,high"),
        ("#1.2", *tabbed("2,3", "Name,Description,a,b,c", "G1,na,1.5,2,3", "ENSG1,G2,4,,0")),
    ):
        load(genes, "expression", *lines)
        assert dataset(genes)["columns"] == ["a", "b", "c"], lines
        assert_values(genes, VALUES)


def test_samples_are_matched_by_name(genes):
    samples = ["age,id,sex", "70,c,f", "1,other,m", "NA,b,m", "20.5,A,f"]
    load(genes, "expression", *MATRIX, samples=samples)
    np.testing.assert_equal(dataset(genes)["ages"], [20.5, NAN, 70])


def test_ages_and_their_units(genes):
    for title, texts, ages, unit in (
        ("age_days", ("3", "6", "9"), [3, 6, 9], "days"),
        ("Bio_Age", ("3", "6", "9"), [3, 6, 9], None),
        ("age", ("6 months", "2 yrs", "45-year-old"), [0.5, 2, 45], "years"),
        ("Age (years)", ("6 mo", "2", "3"), [0.5, 2, 3], "years"),
        ("age,unit", ("12,hours", "2,days", "1,week"), [1 / 14, 2 / 7, 1], "weeks"),
        ("age", ("L4", "day 6 adult", "adult day 15"), [0, 6, 15], "days of adulthood"),
        ("age of onset,day", ("9,1", "9,2", "9,3"), [1, 2, 3], "days"),
    ):
        rows = map(",".join, zip("abc", texts, strict=True))
        load(genes, "expression", *MATRIX, samples=[f"sample,{title}", *rows])
        assert (dataset(genes)["ages"], dataset(genes)["age_unit"]) == (pytest.approx(ages), unit)


def test_unclear_samples_are_refused(genes):
    for rows, cause in (
        (["a,1", "b,2", "x,3"], "no row for 1 of the matrix's 3 samples: c"),
        (["a,1", "b,2", "c,3", "a,4"], "line 5: a has two ages"),
        (["a,6 months", "b,45", "c,50"], "same unit"),
        (["a,L4", "b,day 6", "c,day 9"], "from the same day"),
        *(
            (["a,1", "b,2", f"c,{age}"], "line 4: .* is not one age")
            for age in ("60-69", "90+", ">89", "L1", "12 pcw", "old", "-1", "2 years 3 months")
        ),
    ):
        with pytest.raises(GerographError, match=cause):
            load(genes, "expression", *MATRIX, samples=["sample,age", *rows])
    with pytest.raises(GerographError, match="is named as ages are"):
        load(genes, "expression", *MATRIX, samples=["sample,stage", "a,1", "b,2", "c,3"])


def test_ages_on_the_second_line(genes):
    summary = load(genes, "expression", "Gene,a,b", "Gene,21.0,75.0", "7,1,2", "3,3,4")
    assert (summary.read, dataset(genes)["ages"]) == (2, [21, 75])
    assert_values(genes, {7: [1, 2], 3: [3, 4]})


def test_the_gene_age_1_is_not_a_line_of_ages(genes):
    load(genes, "expression", "gene,a,b", "age-1,1,2", "daf-2,3,4", species="worm")
    assert_values(genes, {901: [1, 2], 902: [3, 4]})


def test_gct_with_traits(genes):
    lines = tabbed("2,2,1,1", "id,length2,a,b", "age,na,30,60", "G1,5,1,2", "G2,6,3,4")
    load(genes, "expression", "#1.3", *lines)
    assert dataset(genes)["ages"] == [30, 60]
    assert_values(genes, {1: [1, 2], 2: [3, 4]})
    with pytest.raises(GerographError, match="1 of the 2 rows"):
        load(genes, "expression", "#1.3", *lines[:-1])


def test_versions_and_par_y_copies(genes):
    rows = (f"{ensembl(1)}.12_PAR_Y,G1,9,9", f"{ensembl(1)}.12,G1,1,2", f"{ensembl(2)}.3,G2,3,4")
    summary = load(genes, "expression", "#1.2", *tabbed("3,2", "Name,Description,a,b", *rows))
    assert summary.dropped == {"_PAR_Y copy": 1}
    assert_values(genes, {1: [1, 2], 2: [3, 4]})


def test_a_gene_keeps_its_fullest_then_strongest_row(genes):
    rows = ("G1,1,2", "OLD1,5,1", "G1,50,NA", "G2,NA,NA", "G3,1,2", "G3,2,1")
    summary = load(genes, "expression", "gene,a,b", *rows)
    assert summary.dropped == {"no values": 1, "another row of the same gene": 3}
    assert_values(genes, {1: [5, 1], 3: [1, 2]})


def test_series_characteristics_are_read_by_key(genes):
    lines = series(
        ("sex: f", "age (yrs): 80", "sex: m; age (yrs): NA"),
        ("age (yrs): 30", "passage: 4", "stage: 2"),
    )
    load(genes, "expression", *lines, mapping=PROBES)
    np.testing.assert_equal(dataset(genes)["ages"], [30, 80, NAN])
    assert_values(genes, {1: [1, 2, 3], 2: [4, NAN, 6]})


def test_samples_replace_ages_that_a_series_states_badly(genes):
    lines = series(("age: young", "age: old", "age: old"))
    with pytest.raises(GerographError, match="--samples"):
        load(genes, "expression", *lines, mapping=PROBES)
    load(
        genes, "expression", *lines, mapping=PROBES, samples=["s,age", "GSM3,3", "GSM2,2", "GSM1,1"]
    )
    assert dataset(genes)["ages"] == [1, 2, 3]


@pytest.mark.parametrize(
    ("taxon", "mapping", "kept"),
    [
        (
            9606,
            [
                *("^Annotation", "#ID = probe", "#Gene ID = Entrez", "!platform_table_begin"),
                *tabbed("ID,Gene symbol,Gene ID", "p1,G9,1", "p2,G2///G3,2///3", "p3,,", "p4,G4,"),
                "!platform_table_end",
            ],
            {1: [1, 1, 1], 4: [4, 4, 4]},
        ),
        (
            6239,
            tabbed(
                "Oligo_set,WBGeneID,Gene_sequence_name,Gene_type,Remark",
                *("p1,WBGene00000001,A,CDS", "p2,WBGene00000001,A,CDS", "p2,WBGene00000002,B,CDS"),
                *("p3,no overlapping gene,,,", "p4,WBGene00000002,B,CDS"),
            ),
            {901: [1, 1, 1], 902: [4, 4, 4]},
        ),
    ],
)
def test_probe_maps(genes, taxon, mapping, kept):
    lines = series(rows=[f"p{n},{n},{n},{n}" for n in range(1, 6)], count=5, taxon=taxon)
    summary = load(genes, "expression", *lines, mapping=mapping)
    reasons = ("probe not in --mapping", "probe of no gene", "probe of several genes")
    assert summary.dropped == dict.fromkeys(reasons, 1)
    assert_values(genes, kept)


def test_bad_matrices_are_refused(genes, monkeypatch):
    for lines, options, cause in (
        (series(), {}, "rows are probes .*GPL9"),
        (series(rows=("5,1,2,3", "9,4,5,6")), {}, "rows are probes"),
        (series(), {"mapping": ["probe,gene", "x,G1"]}, "another platform"),
        (series(count=3), {"mapping": PROBES}, "cut off"),
        (series(count=0, rows=()), {}, "no values"),
        (series(), {"species": "worm"}, "holds human data"),
        (series()[:4], {}, "no table"),
        (("id,a,b", "1007_s_at,1,2"), {}, "rows are probes"),
        ((",a,b", "1,1,2", "2,3,4", "3,5,6"), {}, "row numbers"),
        (MATRIX[1:], {}, "header"),
        (("gene,a,a", "G1,1,2"), {}, "more than one column is named 'a'"),
        ((*MATRIX, "G3,1,x,2"), {}, "line 4: 'x' is not a number"),
        ((*MATRIX, "G3,1,2"), {}, "line 4: the row has 3 of the 4"),
        (("gene,a,b", "age-1,1,2", "daf-2,3,4"), {}, "--species worm"),
        (("G1", "G2"), {}, "not in the format"),
        (("<html><body>Not found",), {}, "web page"),
    ):
        with pytest.raises(GerographError, match=cause):
            load(genes, "expression", *lines, **options)
    monkeypatch.setattr(gene_rows, "MOST_VALUES", 5)
    with pytest.raises(GerographError, match="at most 5 values"):
        load(genes, "expression", *MATRIX)


def test_scale(genes):
    logs = np.random.default_rng(0).uniform(2, 15, (40, 30))
    for values, shown, contradicted in (
        (logs, "log2", "linear"),
        (2**logs, "linear", "log2"),
        (logs * np.log(2), None, "linear"),
        (logs[:2, :3] - 12, None, "linear"),
    ):
        load(genes, "expression", *matrix_lines(values))
        assert dataset(genes)["scale"] == shown
        with pytest.raises(GerographError, match=f"not on --scale {contradicted}"):
            load(genes, "expression", *matrix_lines(values), scale=contradicted)
    for scale in ("log2", "linear"):
        load(genes, "expression", *MATRIX, scale=scale)
        assert dataset(genes)["scale"] == scale


def test_real_human_files(workspace, shared_data):
    workspace.load("gene-info", shared_data / "human/ids/Homo_sapiens.gene_info.gz")
    folder = shared_data / "human/expression"
    for file, samples, rows, shape in (
        ("kang2011_DFC.expr.tsv.gz", "kang2011_DFC.samples.tsv", 11_137, (26, 13, 21, 82)),
        ("somel2011_PFC.expr.tsv.gz", "somel2011_PFC.samples.tsv", 11_137, (11, 11, 22.92, 98)),
        ("GDS287.Muscle.RegressionInput.txt.gz", None, 13_054, (15, 13, 21, 75)),
    ):
        (summary,) = workspace.load(
            "expression", folder / file, samples=samples and folder / samples, name="data"
        )
        ages = dataset(workspace)["ages"]
        assert summary.read == rows > summary.kept > 0.99 * rows
        assert (len(ages), len(set(ages)), min(ages), max(ages)) == shape
    with pytest.raises(GerographError, match="rows are probes"):
        workspace.load("expression", folder / "lu2004_403probes.expr.tsv")


def test_real_worm_files(workspace, shared_data):
    workspace.load("gene-info", shared_data / "worm/ids/Caenorhabditis_elegans.gene_info.gz")
    folder = shared_data / "worm/expression"
    (summary,) = workspace.load(
        "expression",
        folder / "GSE21784_series_matrix.txt.gz",
        mapping=folder / "c_elegans.PRJNA13758.WS252.affy_oligo_mapping.txt.gz",
        name="data",
    )
    assert (summary.species, summary.read) == ("worm", 22_625)
    assert summary.dropped["probe of several genes"] == 707
    assert dataset(workspace)["ages"] == [0, 0, 0, 6, 6, 6, 15, 15, 15]
    assert dataset(workspace)["scale"] == "log2"

    workspace.load(
        "wormbase-ids", shared_data / "worm/ids/c_elegans.PRJNA13758.WS255.geneIDs.txt.gz"
    )
    for file, samples, rows, columns, scale in (
        ("GSE93826_log_tpm.tsv.gz", "GSE93826_samples.tsv", 30_949, 18, None),
        ("GSE65765_CPM.csv.gz", "GSE65765_bio_age.csv", 46_755, 4, "linear"),
    ):
        (summary,) = workspace.load(
            "expression", folder / file, samples=folder / samples, species="worm", name="data"
        )
        node = dataset(workspace)
        assert (summary.read, len(node["ages"]), node["scale"]) == (rows, columns, scale)
    age_of = dict(zip(node["columns"], node["ages"], strict=True))
    assert age_of["SRR1793991"] == age_of["SRR1793992"] != age_of["SRR1793993"]
