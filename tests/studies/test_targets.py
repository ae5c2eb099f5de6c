import random
import shutil
import sys
from itertools import pairwise

import numpy as np
import pytest
from projected import projected
from sbml_files import reaction, sbml, species
from small_world import small_world, write

from gerograph import GerographError, Workspace
from gerograph.layer_kinds import Kind
from gerograph.studies.targets.sensitivity import sensitivities

QUICK = {"features": "in_degree,out_degree,closeness", "repeats": 1, "inner_folds": 3}
QUICK |= {"folds": 3, "cost_step": 0.5}
HUBS = "S0,S1,S2,S3,S4,S5"


def made_up_model(path, seed):
    """A chain that ends in `out`. S0 to S5 also catalyse other steps; `sink` reaches nothing."""
    rng, names = random.Random(seed), [*(f"S{n}" for n in range(24)), "out", "sink"]
    steps = [reaction(f"r{n}", names[n], names[n + 1]) for n in range(25)]
    steps += [
        reaction(f"c{n}", names[at], names[at + 1], f"S{n % 6}")
        for n in range(36)
        for at in [rng.randrange(6, 24)]
    ]
    return sbml(path, [species(s, name="twin" if s in ("S7", "S8") else "") for s in names], steps)


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    """In the network of genes, G1 to G30, which are known, regulate many others."""
    folder, rng = tmp_path_factory.mktemp("targets"), random.Random(0)
    pairs = [(a, rng.randint(1, 150)) for a in range(1, 151) for _ in range(9 if a <= 30 else 3)]
    lines = [f"G{a} activates G{b}" for a, b in [*pairs, (100, 200), (201, 100)]]
    with small_world(folder) as workspace:
        workspace.load("signalling", write(folder / "signals.sif", *lines, "G202 pp G100"))
        for seed, name in enumerate(("one", "two")):
            workspace.load("sbml", made_up_model(folder / f"{name}.xml", seed))
        result = workspace.study(
            "targets", network="signals", output="G100", targets="known", **QUICK
        )
    return workspace.path, result


@pytest.fixture
def space(studied, tmp_path):
    with Workspace(shutil.copytree(studied[0], tmp_path / "copy")) as copy:
        yield copy


def test_a_network_of_genes_gives_an_ordinary_run(studied, space):
    result = studied[1]
    summary, ranking = result.summary(), result.tables["ranking"].set_index("node")
    assert {"G201", "G202"} <= set(ranking.index)
    assert "G200" not in ranking.index
    assert summary["metrics"]["auroc"] > 0.95 > summary["baselines"]["Borda fuse"]["auroc"]
    assert summary["baselines"]["random"]["auroc"] == 0.5
    assert "it beats random" in " ".join(result.conclusions)
    assert "out_degree" in summary["model"]["features"]
    assert space.get_run().metrics["auroc"] == pytest.approx(summary["metrics"]["auroc"])
    explained = space.explain("G1")
    assert explained.rank == ranking["rank"]["G1"]
    assert explained.contributions["contribution"].sum() == pytest.approx(explained.log_odds)
    assert not space.top()["symbol"].isin(["G1", "G200"]).any()
    assert space.report().exists()
    described = projected(space, "DESCRIBES", "signals_g100", Kind.TARGET_MODEL)
    assert {row["end"]: row["out_degree"] for row in described}["NCBIGene:201"] == 1


def test_a_model_from_genes_ranks_species_and_leaves_the_latest_run_alone(studied, space):
    options = {"network": "one", "output": "out", "trained_on": "signals_g100", "name": "moved"}
    result = space.study("targets", **options, **QUICK)
    assert set(result.tables["ranking"]["node"][:6]) == set(HUBS.split(","))
    assert result.summary()["metrics"] is None
    assert (
        result.summary()["model"]["coefficients"] == studied[1].summary()["model"]["coefficients"]
    )
    said = " ".join(result.conclusions)
    assert "untested here" in said
    assert "r0 has no rate law" in said
    assert len(projected(space, "SCORED_SPECIES", "moved")) == 25
    assert space.get_run().name == "signals_g100"
    with pytest.raises(GerographError, match=r"ranking\.tsv"):
        space.top("moved")
    space.drop("one")
    assert projected(space, "SCORED_SPECIES", "moved") == []
    assert space.info().set_index("name")["stale"]["moved"]


def test_inferred_targets_are_called_so_wherever_they_are_used(space, tmp_path):
    rows = [f"made_up\t{name}\tinferred" for name in (*HUBS.split(","), "S10|S11")]
    path = write(tmp_path / "t.tsv", "model\tspecies\tconfidence", *rows, "other\tS20\tstated")
    first = space.study("targets", network="one", output="out", targets=path, **QUICK)
    roles = first.tables["ranking"].set_index("node")["role"]
    assert roles[["S0", "S10", "S20"]].tolist() == [
        *("model-inferred target", "possible model-inferred target", "")
    ]
    teachers = ["one_out", "signals_g100"]
    second = space.study(
        "targets", network="two", output="out", targets=HUBS, trained_on=teachers, **QUICK
    )
    assert second.summary()["metrics"]["auroc"] > 0.9
    assert "it beats" not in " ".join(second.conclusions)  # six targets can't show that
    for result in (first, second):
        found = result.findings
        [model] = projected(space, "TargetModel", found.name)
        captions = [part.caption for part in (*found.tables, *found.pictures)]
        assert all("model-inferred" in x for x in (*captions, found.doubts[0], model["labels"]))
    with pytest.raises(GerographError, match="this very model"):
        space.study("targets", network="one", output="out", trained_on="one_out")


def test_a_kgml_map_serves_as_the_network(space, tmp_path):
    entries = [f'<entry id="{n}" name="hsa:{n}" type="gene"/>' for n in range(24, 40)]
    for number, first in (("00001", 24), ("00002", 34)):
        steps = [
            f'<relation entry1="{n}" entry2="{n + 1}" type="PPrel"/>' for n in range(first, 39)
        ]
        (tmp_path / "maps").mkdir(exist_ok=True)
        opening = f'<pathway org="hsa" number="{number}" title="Map">'
        write(tmp_path / f"maps/{number}.xml", opening, *entries, *steps, "</pathway>")
    space.load("kgml", tmp_path / "maps")
    options = {"network": "kgml", "output": "G38", "targets": "known", **QUICK}
    assert space.study("targets", pathway="hsa00001", **options).summary()["candidates"] == 15
    with pytest.raises(GerographError, match="Too few targets: 0 of the 30"):
        space.study("targets", pathway="hsa00002", **options)


def test_the_genes_of_one_box_share_a_fold(space, tmp_path):
    """Else each known gene would be tested on a model that had trained on its two copies."""
    boxes = [range(first, first + 3) for first in range(16, 49, 3)]
    lines = [f"G{a} pd G{b}" for one, after in pairwise(boxes) for a in one for b in after]
    space.load("signalling", write(tmp_path / "boxes.sif", *lines, "G46 pd G99"))
    options = {"network": "boxes", "output": "G99", "targets": "known", **QUICK}
    scores = space.study("targets", **options).findings.layers[0].contents.tables["candidates"]
    groups = scores.groupby("group")["node"].agg(lambda ids: sorted(int(x[9:]) for x in ids))
    assert sorted(groups) == [*map(list, boxes[:-1]), [46], [99]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"output": "outt"}, "no species in 'one' called 'outt'. Did you mean 'out'"),
        ({"output": "twin"}, "'twin' could be the species S7, S8"),
        ({"output": "S0"}, "No path leads to the output"),
        ({"targets": "S1,S2,S3,sink"}, "Too few targets: 3 of the 4"),
        ({"targets": "S1,S2,S3,S99"}, "called 'S99'"),
        ({"targets": "absent.txt"}, "no such file"),
        ({"targets": None}, "Give the known targets"),
        ({"network": None}, "Choose with --network: signals, one, two"),
        ({"network": "net"}, "no SBML model or signalling network 'net'"),
        ({"features": "closness"}, "Did you mean 'closeness'"),
        ({"network": "signals", "output": "G299"}, "'G299' is not in 'signals'"),
        (
            {"network": "signals", "output": "G100", "targets": None, "trained_on": "signals_g100"},
            "also candidates here",
        ),
    ],
)
def test_a_mistake_is_named(studied, options, message):
    usual = {"network": "one", "output": "out", "targets": HUBS}
    with Workspace(studied[0]) as workspace, pytest.raises(GerographError, match=message):
        workspace.study("targets", **usual | options)


def test_sensitivity_matches_the_analytic_solution(tmp_path, monkeypatch):
    names = [species("A"), species("B", amount=0), species("C", amount=0), species("D")]
    steps = [reaction("r", "A", "B", rate=0.5), reaction("s", "B", "C", rate=2)]
    text = sbml(tmp_path / "m.xml", names, [*steps, reaction("t", "D", "", rate=1)]).read_text()
    times = np.linspace(0, 4, 201)

    def course(k, m):
        return k / (m - k) * (np.exp(-k * times) - np.exp(-m * times))

    first, second = (
        np.abs(course(*changed) - course(0.5, 2)).sum() / course(0.5, 2).sum() / 1e-6
        for changed in ((0.5 * (1 + 1e-6), 2), (0.5, 2 * (1 + 1e-6)))
    )
    expected = {"A": first, "B": max(first, second), "C": second, "D": 0}
    assert sensitivities(text, "B", 4) == pytest.approx(expected, abs=1e-3)
    monkeypatch.setitem(sys.modules, "roadrunner", None)
    with pytest.raises(GerographError, match=r"gerograph\[simulation\]"):
        sensitivities(text, "B", 4)
