"""Finds a stored run, and warns of whatever should make a user doubt it."""

from dataclasses import dataclass

import pandas as pd

from gerograph.errors import GerographError, listed
from gerograph.layer_kinds import Kind
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest


def find_run(manifest: Manifest, name: str | None, taxon: int | None) -> Layer:
    """The latest, if no name is given."""
    if name is not None:
        return manifest.find(name, Kind.RUN, taxon)
    runs = [x for x in manifest.layers if x.kind == Kind.RUN and taxon in (None, x.taxon)]
    if not runs:
        raise GerographError("There is no run yet. Make one with `gerograph train --labels SET`.")
    return runs[-1]


def doubts(manifest: Manifest, run: Layer) -> list[str]:
    found = [] if run.details["beats_baselines"] else [run.details["verdict"]]
    if changed := manifest.changed_inputs(run):
        found.append(f"The run '{run.name}' is stale: {listed(changed)} changed. Train it again.")
    return found


@dataclass(frozen=True)
class RunView:
    """A run in one state of the graph. Hold the folder's lock while reading its tables."""

    folder: Folder
    graph: Graph
    layer: Layer

    def table(self, name: str) -> pd.DataFrame:
        return self.folder.table(self.layer, name).to_pandas()
