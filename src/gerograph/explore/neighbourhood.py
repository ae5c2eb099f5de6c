"""The genes around a gene, and the interactions among them."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.explore import lookups
from gerograph.explore.ages import NOT_MEASURED, AgeColumns
from gerograph.explore.drugs import drug_column
from gerograph.explore.runs import RunView
from gerograph.explore.settings import NeighbourhoodSettings
from gerograph.species import species_name
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder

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
    ages: list[float] | None = None  # those that the interactions' `weights` follow
    age_doubts: list[str] = field(default_factory=list)

    def to_networkx(self) -> networkx.MultiGraph:
        """Nodes are gene ids; an edge's key is its network."""
        import networkx

        graph = networkx.MultiGraph()
        for gene in _records(self.genes):
            graph.add_node(gene.pop("gene"), **gene)
        for edge in _records(self.interactions):
            graph.add_edge(edge.pop("gene"), edge.pop("partner"), edge["network"], **edge)
        return graph

    def to_py2neo(self) -> py2neo.Subgraph:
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
    folder: Folder,
    graph: Graph,
    gene: str,
    taxon: int,
    view: RunView | None,
    settings: NeighbourhoodSettings,
) -> Neighbourhood:
    """Each gene brings in at most `max_partners` new ones (0: all), the best first."""
    by_age = AgeColumns.asked_for(folder, graph, taxon, settings)
    named = [by_age.weights.layer.details["network"]] if by_age else settings.network
    networks = lookups.network_names(graph, taxon, named)
    if not networks:
        raise GerographError(f"No {species_name(taxon)} network is loaded.")
    if settings.min_score is not None and view is None:
        raise GerographError("--min-score needs a run. For an edge's weight, use --min-weight.")
    scores = view.genes["score"] if view else pd.Series(dtype="float64")

    def weighed(edges: pd.DataFrame) -> pd.DataFrame:
        return _heavy(by_age.added_to(edges) if by_age else edges, settings.min_weight)

    def partners_of(genes: pd.Series) -> pd.DataFrame:
        edges = weighed(lookups.ask(graph, cypher.INTERACTIONS, genes, networks=networks))
        edges = edges.assign(
            score=scores.reindex(edges["partner"]).to_numpy(),
            by_age=by_age.strength(edges) if by_age else 0,
        )
        return edges if settings.min_score is None else edges[edges["score"] >= settings.min_score]

    found, left_out = _reached(gene, partners_of, settings)
    edges = weighed(interactions_among(graph, found["gene"], networks)).reset_index(drop=True)
    genes = _described(graph, found, view)
    if by_age:
        genes = _with_ages(genes, found["via"], edges, by_age)
    if settings.drugs:
        genes["drugs"] = genes["gene"].map(drug_column(graph, taxon, pd.Index(genes["gene"])))
    run = view.layer.name if view else None
    if by_age is None:
        return Neighbourhood(genes, edges, run, left_out)
    return Neighbourhood(genes, edges, run, left_out, by_age.weights.ages, by_age.weights.doubts)


def _heavy(edges: pd.DataFrame, least: float | None) -> pd.DataFrame:
    if least is None:
        return edges
    weights = edges.get("age_weight", edges["weight"])
    if len(edges) and weights.isna().all():
        log.warning("These interactions have no weights, so --min-weight leaves them all out.")
    return edges[weights >= least]


def _reached(
    gene: str, partners_of: Callable[[pd.Series], pd.DataFrame], settings: NeighbourhoodSettings
) -> tuple[pd.DataFrame, int]:
    """The genes, with their `hops` and the gene `via` which they came, and how many were cut."""
    most = settings.max_partners
    found = pd.DataFrame({"gene": [gene], "hops": 0, "via": pd.Series([None], dtype="str")})
    passed_over: set[str] = set()
    for hop in range(1, settings.hops + 1):
        edges = partners_of(found["gene"][found["hops"] == hop - 1])
        pairs = _best_first(edges[~edges["partner"].isin(found["gene"])])
        passed_over.update(pairs["partner"].tolist())
        kept = (pairs.groupby("gene").head(most) if most else pairs).drop_duplicates("partner")
        reached = pd.DataFrame({"gene": kept["partner"], "hops": hop, "via": kept["gene"]})
        found = pd.concat([found, reached], ignore_index=True)
        if len(found) > MOST_GENES:
            raise GerographError(
                f"That is over {MOST_GENES:,} genes. Lower --hops or --max-partners."
            )
    if left_out := len(passed_over.difference(found["gene"].tolist())):
        log.warning(
            "%s more partners are left out by the cap of %d a gene (--max-partners 0 lists all).",
            *(f"{left_out:,}", most),
        )
    return found, left_out


def _best_first(edges: pd.DataFrame) -> pd.DataFrame:
    """By age if asked, then by the run's score, by how many networks have the pair, by weight."""
    pairs = edges.groupby(["partner", "gene"], as_index=False).agg(
        by_age=("by_age", "max"),
        score=("score", "max"),
        networks=("network", "size"),
        weight=("weight", "max"),
    )
    order = ["by_age", "score", "networks", "weight"]
    return pairs.sort_values(order, ascending=False, kind="stable")


def _with_ages(
    genes: pd.DataFrame, via: pd.Series, edges: pd.DataFrame, by_age: AgeColumns
) -> pd.DataFrame:
    """Each gene shows the interaction by which it was reached."""
    pairs = edges.drop_duplicates(["gene", "partner"]).set_index(["gene", "partner"])[by_age.names]
    links = pd.concat([pairs, pairs.swaplevel()])
    links = links.reindex(pd.MultiIndex.from_arrays([via, genes["gene"]])).reset_index(drop=True)
    is_measured = genes["gene"].isin(by_age.weights.gene_trends.index)
    if not is_measured[0]:
        log.warning("%s", by_age.weights.unmeasured(genes["symbol"][0]))
    return genes.join(links).assign(
        expression=is_measured.map({True: "measured", False: NOT_MEASURED})
    )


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
