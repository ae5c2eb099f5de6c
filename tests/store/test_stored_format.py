"""A stored workspace opens in every later release.

`format_1_every_kind` is from 0.2.0, and the other folders from 0.1.0. Never write them again: a new
format gets new ones.
"""

import shutil
from collections import Counter
from pathlib import Path

import pytest
from graph_checks import projected
from small_world import members, write

from gerograph import Workspace


def test_a_workspace_of_format_1_opens_and_takes_changes(tmp_path):
    workspace = Workspace(shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "old"))
    assert {layer.name: (layer.read, layer.kept) for layer in workspace.layers()} == {
        "gene-info": (45, 45),
        "obo": (29, 29),
        "gaf": (247, 234),
        "net": (195, 170),
        "paths": (230, 230),
        "known": (30, 30),
    }
    assert Counter(kind for kind, _ in projected(workspace.path).elements()) == {
        **{"Gene": 45, "GOTerm": 29, "Pathway": 9, "GeneSet": 1, "IS_A": 28, "WITHIN": 112},
        **{"ANNOTATED_WITH": 234, "IN_PATHWAY": 230, "INTERACTS_WITH": 170, "MEMBER_OF": 30},
    }
    assert members(workspace, "known") == set(range(1, 31))
    workspace.load("genes", write(tmp_path / "new.txt", "G44", "G45"))
    assert members(workspace, "new") == {44, 45}


def test_a_run_of_format_1_is_still_listed_explained_and_reported(tmp_path):
    stored = Path(__file__).with_name("format_1_with_run")
    workspace = Workspace(shutil.copytree(stored, tmp_path / "old"))
    assert not workspace.info()["stale"].any()
    assert workspace.top("known", 3)["symbol"].tolist() == ["G31", "G40", "G36"]
    found = workspace.explain("G35")
    assert found.contributions["contribution"].sum() == pytest.approx(0.008181, abs=1e-5)
    assert (found.sets, found.orthologs["symbol"].tolist()) == (["conserved"], ["daf-2"])
    assert workspace.features("table").matrix.sum() == 1.5 * sum(range(61))
    assert "0.621" in workspace.report().read_text(encoding="utf-8")


def test_the_studies_layers_of_format_1_still_serve(tmp_path):
    stored = Path(__file__).with_name("format_1_every_kind")
    workspace = Workspace(shutil.copytree(stored, tmp_path / "old"))
    found = Counter(kind for kind, _ in projected(workspace.path).elements())
    assert (len(found), found.total()) == (40, 2190)
    assert not workspace.info()["stale"].any()
    ages = workspace.clock("modules", expression="first")["predicted_age"]
    assert ages[:2].tolist() == pytest.approx([2.252639, 3.111928])
    partner = workspace.neighbourhood("G1", trend=True).genes.iloc[1]
    assert (partner["symbol"], partner["trend"], partner["rank"]) == ("G5", 1, 4)
    assert workspace.top("signals_g40", 2)["symbol"].tolist() == ["G13", "G17"]
