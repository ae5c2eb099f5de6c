import subprocess
import sys

import pytest
from small_world import write


def test_help_imports_no_numerical_library():
    command = [sys.executable, "-X", "importtime", "-m", "gerograph", "load", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "scipy", "neo4j"}


def test_from_a_gene_list_to_candidates(world, cli, tmp_path):
    hits = write(tmp_path / "My hits.txt", *(f"g{n}" for n in range(1, 26)), "nonsense")
    [layer] = cli(world, "load", "genes", hits, "--json")["layers"]
    assert (layer["name"], layer["read"], layer["kept"]) == ("My hits", 26, 25)
    assert layer["dropped"] == {"unmapped": 1}

    run = cli(world, "train", "--labels", "My hits", "--repeats", 2, "--seed", 0, "--json")
    metrics = {"auroc", "average_precision", "precision_at_100", "matched_auroc"}
    assert (run["run"], set(run["metrics"])) == ("my_hits", metrics)
    assert set(run["baselines"]) == {"degree", "annotations", "publications"}
    assert all(metrics <= set(baseline) for baseline in run["baselines"].values())

    best = cli(world, "top", "my_hits", "-n", 5, "--json")
    assert [row["gene"] for row in best] == world.top("my_hits", 5)["gene"].tolist()
    assert "could be gene-set/human/My hits" not in cli(world, "drop", "my_hits").stderr
    assert "run" not in set(world.info()["kind"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["load", "gene", "x.txt"], "Did you mean 'genes'?"),
        (["load", "genes", "absent.txt"], "absent.txt: No such file"),
        (["top"], "There is no run yet"),
        (["features", "go", "--out", "absent/m.npz"], "there is no folder"),
    ],
)
def test_a_mistake_exits_2_with_one_line(world, cli, arguments, message):
    done = cli(world, *arguments, status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert message in done.stderr


def test_reading_a_workspace_that_is_not_there_makes_no_folder(workspace, cli):
    assert "There is no workspace" in cli(workspace, "info", status=2).stderr
    assert not workspace.path.exists()
