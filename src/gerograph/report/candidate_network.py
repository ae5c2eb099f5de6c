"""The network of a shortlist, with the known genes that tie it together."""

from dataclasses import dataclass

import pandas as pd

from gerograph import cypher
from gerograph.explore import lookups
from gerograph.explore.runs import RunView
from gerograph.layer_kinds import Kind
from gerograph.store.engines import Graph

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
    return network_around(view.graph, view.genes, networks, candidates)


def network_around(
    graph: Graph,
    scored: pd.DataFrame,
    networks: list[str],
    candidates: list[str],
    most_known: int = MOST_KNOWN,
) -> CandidateNetwork | None:
    """`scored` has `score` and `known`, by gene."""
    if not networks or not candidates:
        return None
    links = lookups.ask(graph, cypher.INTERACTIONS, candidates, networks=networks)
    to_known = links[links["partner"].isin(scored.index[scored["known"]])]
    known = to_known.groupby("partner")["gene"].nunique().nlargest(most_known).index.tolist()
    ids = [*candidates, *known]
    # These already hold every link to draw; asking again, about known hubs too, would be slow.
    once_each = links["partner"].isin(candidates) & (links["gene"] < links["partner"])
    links = links[once_each | links["partner"].isin(known)]
    if links.empty:
        return None
    genes = scored.loc[ids, ["score", "known"]].join(lookups.details(graph, ids)["symbol"])
    genes = genes.assign(bold=~genes["known"]).rename_axis("gene").reset_index()
    return CandidateNetwork(genes, links, networks)
