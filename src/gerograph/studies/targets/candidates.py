"""Prunes a network to what can act on the output, and gives each candidate its features."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.errors import GerographError, listed, unknown_name
from gerograph.explore.named_gene import named_gene
from gerograph.network.directed import reaching
from gerograph.network.target_features import dense_ranks, target_features
from gerograph.studies.findings import Bench
from gerograph.studies.targets.networks import Network


@dataclass(frozen=True)
class Candidates:
    network: Network
    output: str  # its id
    features: pd.DataFrame  # by id, as measured in the whole network

    @property
    def ids(self) -> pd.Index:
        return self.features.index

    @property
    def output_label(self) -> str:
        return str(self.network.nodes.loc[self.output, "label"])


def candidates_of(bench: Bench, network: Network, output: str) -> Candidates:
    ids = network.nodes.index
    if network.is_model:
        node = species_named(network, output)
    else:
        node = named_gene(bench.folder, bench.graph.manifest, output, network.layer.species_taxon)
        if node not in ids:
            raise GerographError(f"The output '{output}' is not in '{network.layer.name}'.")
    kept = reaching(network.flow.whole, ids.get_loc(node))
    kept = kept[kept < len(ids)]
    if len(kept) == 1:
        raise GerographError(
            f"No path leads to the output '{output}' in '{network.layer.name}', so nothing can be "
            "ranked. Choose an output that some reaction or relation acts on."
        )
    return Candidates(network, node, pd.DataFrame(target_features(network.flow), ids).iloc[kept])


def species_named(network: Network, text: str) -> str:
    """By its id, else by its name, else by either in any case, else by its gene."""
    nodes, genes, folded = network.nodes, network.genes, text.casefold()
    for found in (
        nodes.index[nodes["label"] == text],
        nodes.index[nodes["name"] == text],
        nodes.index[(nodes["label"].str.lower() == folded) | (nodes["name"].str.lower() == folded)],
        pd.Index(genes["node"][genes["symbol"].str.lower() == folded]).unique(),
    ):
        if len(found) > 1:
            choices = listed(nodes.loc[found, "label"], most=12)
            raise GerographError(f"'{text}' could be the species {choices}. Give one of these ids.")
        if len(found):
            return str(found[0])
    raise unknown_name(f"species in '{network.layer.name}' called", text, nodes["label"])


def scaled(features: pd.DataFrame, scaling: str) -> Floats:
    """From 0 to 1, over one network's candidates. No label takes part."""
    ranks = features.apply(lambda column: dense_ranks(column.to_numpy()))
    if scaling == "rank":
        return np.asarray(ranks / ranks.max(), np.float64)
    spread = (features.max() - features.min()).where(ranks.max() > 1)
    return np.asarray(((features - features.min()) / spread).fillna(0), np.float64)
