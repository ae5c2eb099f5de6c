import shutil

import pytest
from module_world import QUICK, module_world

from gerograph import Workspace


@pytest.fixture(scope="package")
def studied(tmp_path_factory):
    """The study's result, and the workspace that it ran in. Don't change either."""
    with module_world(tmp_path_factory.mktemp("modules")) as workspace:
        yield workspace.study("modules", **QUICK | {"test": "second", "folds": 3}), workspace


@pytest.fixture
def own(studied, tmp_path):
    with Workspace(shutil.copytree(studied[1].path, tmp_path / "workspace")) as copy:
        yield copy
