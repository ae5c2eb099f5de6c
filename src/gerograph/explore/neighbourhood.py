"""The genes around a gene, and the interactions among them."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import pandas as pd

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.explore import lookups
from gerograph.explore.runs import RunView
from gerograph.explore.settings import NeighbourhoodSettings
from gerograph.species import species_name
from gerograph.store.engines import Graph

if TYPE_CHECKING:
    import networkx
    import py2neo

log = logging.getLogger(__name__)
MOST_GENES = 20_000


@dataclass(frozen=True)
class Neighbourhood:
    """`genes` has a row per gene, the centre first. `interactions` has one per pair and network."""

    genes: pd.DataFrame
    interactions: pd.DataFrame
    run: str | None
    left_out: int  # partners that the cap removed

    def to_networkx(self) -> "networkx.MultiGraph":
        """Nodes are gene ids; an edge's key is its network."""
        import networkx

        graph = networkx.MultiGraph()
        for gene in _records(self.genes):
            graph.add_node(gene.pop("gene"), **gene)
        for edge in _records(self.interactions):
            graph.add_edge(edge.pop("gene"), edge.pop("partner"), edge["network"], **edge)
        return graph

    def to_py2neo(self) -> "py2neo.Subgraph":
        try:
            from py2neo import Node, Relationship, Subgraph
        except ImportError:
            raise GerographError("This needs the py2neo extra: pip install '.[py2neo]'.") from None

        nodes = {g["gene"]: Node("Gene", id=g.pop("gene"), **g) for g in _records(self.genes)}
        # py2neo holds one relationship per pair and type, so a pair's networks become a list.
        pairs = self.interactions.groupby(["gene", "partner"])["network"].agg(list)
        edges = [
            Relationship(nodes[a], "INTERACTS_WITH", nodes[b], networks=networks)
            for (a, b), networks in pairs.items()
        ]
        return Subgraph(nodes.values(), edges)


def _records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Without missing values."""
    rows = frame.to_dict("records")
    return [{k: v for k, v in row.items() if isinstance(v, list) or pd.notna(v)} for row in rows]


def interactions_among(graph: Graph, genes: Iterable[str], networks: list[str]) -> pd.DataFrame:
    genes = list(genes)
    edges = lookups.ask(graph, cypher.INTERACTIONS, genes, networks=networks)
    edges = edges[edges["partner"].isin(genes) & (edges["gene"] < edges["partner"])]
    return edges.sort_values(["gene", "partner", "network"], ignore_index=True)


def neighbourhood(
    graph: Graph,
    gene: str,
    taxon: int,
    view: RunView | None,
    settings: NeighbourhoodSettings,
) -> Neighbourhood:
    """Each gene brings in at most `max_partners` new ones (0: all), the best scored first."""
    min_score, min_weight, max_partners = (
        settings.min_score,
        settings.min_weight,
        settings.max_partners,
    )
    networks = lookups.network_names(graph, taxon, settings.network)
    if not networks:
        raise GerographError(f"No {species_name(taxon)} network is loaded.")
    if min_score is not None and view is None:
        raise GerographError("--min-score needs a run. For an edge's weight, use --min-weight.")
    scores = view.genes["score"] if view else pd.Series(dtype="float64")

    def strong(edges: pd.DataFrame) -> pd.DataFrame:
        if min_weight is None:
            return edges
        if len(edges) and edges["weight"].isna().all():
            log.warning("These interactions have no weights, so --min-weight leaves them all out.")
        return edges[edges["weight"] >= min_weight]

    found = pd.DataFrame({"gene": [gene], "hops": 0, "via": pd.Series([None], dtype="str")})
    passed_over: set[str] = set()
    for hop in range(1, settings.hops + 1):
        frontier = found["gene"][found["hops"] == hop - 1]
        edges = strong(lookups.ask(graph, cypher.INTERACTIONS, frontier, networks=networks))
        edges = edges.assign(score=scores.reindex(edges["partner"]).to_numpy())
        edges = edges[~edges["partner"].isin(found["gene"])]
        if min_score is not None:
            edges = edges[edges["score"] >= min_score]
        pairs = _best_first(edges)
        passed_over.update(pairs["partner"].tolist())
        kept = pairs.groupby("gene").head(max_partners) if max_partners else pairs
        kept = kept.drop_duplicates("partner")
        reached = pd.DataFrame({"gene": kept["partner"], "hops": hop, "via": kept["gene"]})
        found = pd.concat([found, reached], ignore_index=True)
        if len(found) > MOST_GENES:
            raise GerographError(
                f"That is over {MOST_GENES:,} genes. Lower --hops or --max-partners."
            )
    if left_out := len(passed_over.difference(found["gene"].tolist())):
        log.warning(
            "%s more partners are left out by the cap of %d a gene (--max-partners 0 lists all).",
            *(f"{left_out:,}", max_partners),
        )
    edges = strong(interactions_among(graph, found["gene"], networks)).reset_index(drop=True)
    return Neighbourhood(
        _described(graph, found, view), edges, view.layer.name if view else None, left_out
    )


def _best_first(edges: pd.DataFrame) -> pd.DataFrame:
    """By the run's score, then by how many networks have the pair, then by its weight."""
    pairs = edges.groupby(["partner", "gene"], as_index=False).agg(
        score=("score", "max"), networks=("network", "size"), weight=("weight", "max")
    )
    return pairs.sort_values(["score", "networks", "weight"], ascending=False, kind="stable")


def _described(graph: Graph, found: pd.DataFrame, view: RunView | None) -> pd.DataFrame:
    about = lookups.details(graph, found["gene"])
    sets = lookups.sets_of(graph, found["gene"])
    table = found.join(about[["symbol", "name"]], on="gene")[
        ["gene", "symbol", "name", "hops", "via"]
    ]
    table["via"] = about["symbol"].reindex(table["via"]).to_numpy()
    if view:
        table = table.join(view.genes[["score", "rank"]].astype({"rank": "Int64"}), on="gene")
        table["known"] = table["gene"].isin(view.known)
    table["sets"] = pd.Series([sets.get(gene, []) for gene in table["gene"]], dtype=object)
    return table
