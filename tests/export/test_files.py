import json
from functools import partial

import networkx as nx
import openpyxl
import pandas as pd
import pytest
from dataset_world import load
from export_world import HOSTILE

from gerograph import GerographError
from gerograph.explore.saving import save_table
from gerograph.export import writing
from gerograph.export.formats import FORMATS


def destination(folder, name):
    return folder / f"out{''.join(FORMATS[name].suffixes[:1])}"


def everything_in(path):
    if path.suffix == ".xlsx":
        sheets = pd.read_excel(path, None, engine="openpyxl")
        return "".join(s.to_csv() for name, s in sheets.items() if name != "provenance")
    if path.is_dir():
        return "".join(everything_in(p) for p in path.iterdir() if p.name != "provenance.json")
    if path.suffix == ".parquet":
        return pd.read_parquet(path).to_csv()
    lines = path.read_text("utf-8").splitlines()
    return "\n".join(line for line in lines if "left_out_as_restricted" not in line)


@pytest.mark.parametrize("name", FORMATS)
def test_restricted_data_needs_asking_for_and_nothing_is_overwritten(rich, tmp_path, name):
    out = destination(tmp_path, name)
    whole = rich.export(name, out, include_restricted=True)
    assert "census" in (before := everything_in(out))
    with pytest.raises(GerographError, match="--force"):
        rich.export(name, out)
    assert everything_in(out) == before
    done = rich.export(name, out, force=True)
    assert done.left_out_as_restricted == [
        "network/human/secret", "gene-set/human/census", "gene-set/human/derived",
    ]  # fmt: skip
    assert done.relationships < whole.relationships
    assert not any(
        word in everything_in(out) for word in ("/secret", ":secret", "census", "/derived")
    )


def test_a_failure_leaves_nothing_and_force_removes_only_an_earlier_export(
    rich, tmp_path, monkeypatch
):
    rich.export("tsv", tmp_path / "out")
    (tmp_path / "out" / "notes.txt").write_text("mine")
    rich.export("kgx", tmp_path / "out", force=True)
    names = {path.name for path in (tmp_path / "out").glob("[!.]*")}
    assert names == {"nodes.tsv", "edges.tsv", "provenance.json", "notes.txt"}
    monkeypatch.setattr("gerograph.explore.workbook.MOST_ROWS", 100)
    with pytest.raises(GerographError, match="a sheet holds 100"):
        rich.export("xlsx", tmp_path / "big.xlsx")
    assert {path.name for path in tmp_path.iterdir()} == {"out", "workspace"}


def test_graphml_of_a_neighbourhood_reads_back_in_networkx(rich, cli, tmp_path):
    out = tmp_path / "g1.graphml"
    cli(rich, "export", "graphml", "--out", out, "--neighbourhood", "G1", "--run", "known")
    graph = nx.read_graphml(out, force_multigraph=True)
    expected = rich.neighbourhood(
        "G1", run="known", network=["net", "physical", "genetic", "functional"]
    )
    assert (
        dict(graph.nodes(data="known_score")) == expected.genes.set_index("gene")["score"].to_dict()
    )
    assert not graph.is_directed()
    assert sorted((*sorted(ends), name) for *ends, name in graph.edges(data="network")) == sorted(
        expected.interactions[["gene", "partner", "network"]].itertuples(index=False, name=None)
    )
    gene = graph.nodes["NCBIGene:2"]
    assert (gene["name"], gene["full_name"], gene["sets"]) == ("G2", HOSTILE, "known")
    assert "Predictions of" in graph.graph["provenance"]


def test_a_run_is_one_table_and_text_stays_text(rich, tmp_path):
    expected = rich.get_run("known").scores().set_index("gene")["score"]
    for name, read in (
        ("parquet", pd.read_parquet),
        ("xlsx", partial(pd.read_excel, engine="openpyxl")),
    ):
        rich.export(name, tmp_path / f"run.{name}", run="known")
        found = read(tmp_path / f"run.{name}").set_index("gene")
        assert found["score"].to_dict() == pytest.approx(expected.to_dict())
        assert set(found["knowledge_level"]) == {"prediction"}
    rich.export("xlsx", tmp_path / "all.xlsx")
    cells = [c for row in openpyxl.load_workbook(tmp_path / "all.xlsx")["Gene"] for c in row]
    assert [cell.data_type for cell in cells if cell.value == HOSTILE] == ["s"]
    rich.export("tsv", tmp_path / "all")
    assert f"'{HOSTILE}" in set(pd.read_csv(tmp_path / "all" / "Gene.tsv", sep="\t")["name"])
    sources = json.loads((tmp_path / "all" / "provenance.json").read_text())["layers"]
    assert {"Human Ageing Genomic Resources", None} <= {layer.get("source") for layer in sources}


def test_a_workbook_keeps_each_kind_of_value(tmp_path):
    texts = ["=1+1", "{=1+1}", "<r><b></r>", "http://a.example", "1e3", None]
    numbers = [1.5, float("nan"), float("inf"), -2.0, 0.0, 1e-300]
    counts = pd.array([1, None, 3, 4, 0, 6], "Int64")
    table = pd.DataFrame({"=t": texts, "x": numbers, "n": counts, "b": [True, False] * 3})
    save_table(table, tmp_path / "x.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "x.xlsx").active
    assert [[cell.value for cell in column] for column in sheet.columns] == [
        ["=t", *texts],
        ["x", 1.5, None, "inf", -2, 0, 1e-300],
        ["n", 1, None, 3, 4, 0, 6],
        ["b", *[True, False] * 3],
    ]
    assert {cell.data_type for cell in sheet["A"][:6]} == {"s"}
    assert sheet["D2"].data_type == "b"
    with pytest.raises(GerographError, match="over 32,767 characters"):
        save_table(pd.DataFrame({"t": ["x" * 40_000]}), tmp_path / "long.xlsx")
    assert not (tmp_path / "long.xlsx").exists()


def test_a_run_does_not_reveal_restricted_labels(rich, tmp_path):
    rich.train("derived", repeats=1)
    rich.export("tsv", tmp_path / "run.tsv", run="derived")
    assert "known" not in pd.read_csv(tmp_path / "run.tsv", sep="\t")
    rich.export("kgx", tmp_path / "kgx", run="derived")
    assert "member_of" not in (tmp_path / "kgx" / "edges.tsv").read_text()


def test_a_run_on_a_restricted_universe_stays_so_when_that_is_dropped(world, tmp_path):
    load(world, "genes", *(f"G{g}" for g in range(1, 70)), name="secret", restricted=True)
    world.train("known", universe="secret", repeats=1)
    world.drop("secret")
    with pytest.raises(GerographError, match="--include-restricted"):
        world.export("tsv", tmp_path / "run.tsv", run="known")


def test_an_earlier_export_outlives_a_full_disk(world, tmp_path, monkeypatch):
    def full(path):
        raise OSError(28, "No space left on device")

    world.export("kgx", out := tmp_path / "kgx")
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    monkeypatch.setattr(writing, "flush_to_disk", full)
    with pytest.raises(OSError, match="No space"):
        world.export("kgx", out, force=True)
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


@pytest.mark.parametrize(
    ("name", "out", "options", "cause"),
    [
        ("kgz", "x", {}, "Did you mean 'kgx'"),
        ("tsv", "x.tsv", {}, "several files.*With --run"),
        ("turtle", "x.txt", {}, r"must end in \.ttl"),
        ("kgx", "x", {"hops": 2}, "--hops needs --neighbourhood"),
        ("kgx", "x", {"neighbourhood": "G1", "network": "secret"}, "--include-restricted"),
    ],
)
def test_mistakes_name_their_cause(rich, tmp_path, name, out, options, cause):
    with pytest.raises(GerographError, match=cause):
        rich.export(name, tmp_path / out, **options)
