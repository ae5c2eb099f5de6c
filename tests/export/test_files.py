import json
import subprocess
from functools import partial

import networkx as nx
import openpyxl
import pandas as pd
import pytest
from export_world import HOSTILE

from gerograph import GerographError
from gerograph.export.formats import FORMATS
from gerograph.store.private_server.importer import MAIN_CLASS
from gerograph.store.private_server.java import java_command, java_environment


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
    monkeypatch.setattr("gerograph.export.tables.MOST_ROWS", 100)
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
    assert sorted(graph.edges(data="network")) == sorted(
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


def test_a_run_does_not_reveal_restricted_labels(rich, tmp_path):
    rich.train("derived", repeats=1)
    rich.export("tsv", tmp_path / "run.tsv", run="derived")
    assert "known" not in pd.read_csv(tmp_path / "run.tsv", sep="\t")
    rich.export("kgx", tmp_path / "kgx", run="derived")
    assert "member_of" not in (tmp_path / "kgx" / "edges.tsv").read_text()


def test_neo4j_admin_imports_the_csv_with_its_default_options(rich, tmp_path, neo4j_jars):
    done = rich.export("neo4j-csv", tmp_path / "csv")
    (tmp_path / "conf").mkdir()
    (tmp_path / "conf" / "neo4j.conf").touch()
    command = java_command(
        MAIN_CLASS, "database", "import", "full", "neo4j", "@import.args", heap="512m"
    )
    home = {"NEO4J_HOME": str(tmp_path), "NEO4J_CONF": str(tmp_path / "conf")}
    said = subprocess.run(
        command,
        cwd=tmp_path / "csv",
        env=java_environment() | home,
        capture_output=True,
        text=True,
        check=False,
    )
    assert said.returncode == 0, said.stderr
    assert f"{done.nodes} nodes\n  {done.relationships} relationships" in said.stdout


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
