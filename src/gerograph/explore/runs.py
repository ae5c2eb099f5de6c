"""Finds a stored run, and says what should make a user doubt it."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from gerograph import cypher
from gerograph.errors import GerographError, listed
from gerograph.explore.study_depth import depth_bins, depth_corrected, percentile_within
from gerograph.layer_kinds import Kind
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest, slug


def find_run(manifest: Manifest, name: str | Layer | None, taxon: int | None) -> Layer:
    """The latest, if no name is given. A run that was found before must still be the same."""
    if isinstance(name, Layer):
        if (now := manifest.get(name.key)) is None or now.digest != name.digest:
            raise GerographError(f"The run '{name.name}' has since been replaced or dropped.")
        return now
    if name is not None:
        kinds = {layer.kind for layer in manifest.layers if layer.name == name}
        if Kind.TARGET_MODEL in kinds and Kind.RUN not in kinds:
            raise GerographError(
                f"'{name}' is a ranking by `study targets`, not a run over genes. "
                f"It is in reports/targets/{slug(name)}/ranking.tsv, and in the graph."
            )
        return manifest.find(str(name), Kind.RUN, taxon)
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
    """A run in one state of the graph. Hold the folder's lock while using it."""

    folder: Folder
    graph: Graph
    layer: Layer

    @property
    def taxon(self) -> int:
        return self.layer.species_taxon

    def table(self, name: str) -> pd.DataFrame:
        return self.folder.table(self.layer, name).to_pandas()

    def members(self, gene_set: str) -> pd.Index:
        return self.graph.members(self.graph.manifest.find(gene_set, Kind.GENE_SET, self.taxon))

    @cached_property
    def genes(self) -> pd.DataFrame:
        """The scored genes that the graph still has, by id, best first.

        `row` is a gene's place in the run's tables.
        """
        stored = self.table("scores").drop(columns=["score", "rank"])
        ranks = self.table("repeats").rank(method="min", ascending=False).to_numpy("int64")
        depth, margin = stored["publications"].to_numpy(), stored["margin"].to_numpy()
        bins = depth_bins(depth, stored["known"].to_numpy())
        stored = stored.assign(
            row=stored.index,
            best_rank=ranks.min(axis=1),
            worst_rank=ranks.max(axis=1),
            study_depth=depth.astype("int64"),
            depth_bin=bins,
            depth_percentile=percentile_within(margin, bins),
            corrected_score=depth_corrected(margin, depth, bins),
        )
        scored = self.graph.engine.read(cypher.SCORES, run=self.layer.name, taxon=self.taxon)
        scored = scored.sort_by([("rank", "ascending"), ("gene", "ascending")]).to_pandas()
        return scored.merge(stored, on="gene").set_index("gene")

    @cached_property
    def known(self) -> pd.Index:
        return self.genes.index[self.genes["known"]]
