"""Small questions about a few genes."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from gerograph import cypher
from gerograph.features.choices import chosen_networks
from gerograph.layer_kinds import Kind
from gerograph.store.engines import Graph

NONE_FOUND = "none in the loaded sources"


def ask(graph: Graph, query: cypher.Query, genes: Iterable[str], **more: object) -> pd.DataFrame:
    return graph.engine.read(query, genes=sorted(set(genes)), **more).to_pandas()


def details(graph: Graph, genes: Iterable[str]) -> pd.DataFrame:
    """`symbol`, `name` and `groups`, by gene. A gene with no symbol goes by its id."""
    found = ask(graph, cypher.GENE_DETAILS, genes)
    return found.assign(symbol=found["symbol"].fillna(found["gene"])).set_index("gene")


def about(graph: Graph, gene: str) -> dict[str, Any]:
    """One gene's `gene`, `symbol` and `name`, which may be None."""
    [row] = details(graph, [gene]).reindex([gene]).fillna({"symbol": gene}).to_dict("records")
    return {
        "gene": gene,
        "symbol": row["symbol"],
        "name": None if pd.isna(row["name"]) else row["name"],
    }


def sets_of(graph: Graph, genes: Iterable[str]) -> dict[str, list[str]]:
    """Without assays' backgrounds, or derived sets that are only steps towards others."""
    sets = graph.manifest.of_kind(Kind.GENE_SET)
    used = {key for layer in sets for key in layer.inputs}
    hidden = {layer.details.get("background") for layer in sets}
    hidden |= {layer.name for layer in sets if layer.inputs and str(layer.key) in used}
    found = ask(graph, cypher.SETS_OF_GENES, genes)
    return grouped(found[~found["name"].isin(hidden)], "gene", "name")


def orthologs(graph: Graph, genes: Iterable[str]) -> pd.DataFrame:
    """A row per gene and ortholog, with the `sources` that give the pair."""
    found = ask(graph, cypher.ORTHOLOGS, genes)
    found["symbol"] = found["symbol"].fillna(found["ortholog"])
    found["pair"] = found["gene"] + " " + found["ortholog"]
    sources = grouped(found, "pair", "source")
    pairs = found.drop_duplicates("pair").sort_values(["gene", "taxon", "symbol"])
    lists = pd.Series([sources[pair] for pair in pairs["pair"]], pairs.index, dtype=object)
    return pairs.drop(columns=["pair", "source"]).assign(sources=lists)


def network_names(graph: Graph, taxon: int, named: Iterable[str] = ()) -> list[str]:
    return [layer.name for layer in chosen_networks(graph.manifest, taxon, named)]


def grouped(rows: pd.DataFrame, key: str, value: str) -> dict[str, list[str]]:
    """Each key's distinct values, sorted."""
    found: dict[str, set[str]] = {}
    for name, item in zip(rows[key].tolist(), rows[value].tolist(), strict=True):
        found.setdefault(name, set()).add(item)
    return {name: sorted(items) for name, items in found.items()}
