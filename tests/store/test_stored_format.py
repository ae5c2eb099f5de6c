"""A stored workspace opens in every later release.

`format_1` was written by the first one. Never write it again: a new format gets a new folder.
"""

import shutil
from collections import Counter
from pathlib import Path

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
