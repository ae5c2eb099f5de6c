"""The network of a shortlist, with the known genes that tie it together."""

from dataclasses import dataclass

import pandas as pd

from gerograph import cypher
from gerograph.explore import lookups
from gerograph.explore.runs import RunView
from gerograph.layer_kinds import Kind

MOST_KNOWN = 8


@dataclass(frozen=True)
class CandidateNetwork:
    genes: pd.DataFrame
    interactions: pd.DataFrame
    networks: list[str]


def candidate_network(view: RunView, candidates: list[str]) -> CandidateNetwork | None:
    """In those of the run's networks that are still loaded. None if there is no link to draw."""
    loaded = {layer.name for layer in view.graph.manifest.of_kind(Kind.NETWORK, view.taxon)}
    networks = [name for name in view.layer.details["settings"]["network"] if name in loaded]
    if not networks or not candidates:
        return None
    links = lookups.ask(view.graph, cypher.INTERACTIONS, candidates, networks=networks)
    to_known = links[links["partner"].isin(view.known)]
    known = to_known.groupby("partner")["gene"].nunique().nlargest(MOST_KNOWN).index.tolist()
    ids = [*candidates, *known]
    # These already hold every link to draw; asking again, about known hubs too, would be slow.
    once_each = links["partner"].isin(candidates) & (links["gene"] < links["partner"])
    links = links[once_each | links["partner"].isin(known)]
    if links.empty:
        return None
    genes = view.genes.loc[ids, ["score", "known"]].join(lookups.details(view.graph, ids)["symbol"])
    genes = genes.assign(bold=~genes["known"]).rename_axis("gene").reset_index()
    return CandidateNetwork(genes, links, networks)
