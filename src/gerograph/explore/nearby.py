"""Known genes one or two interactions away, by paths that discount hubs."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph import cypher
from gerograph.explore import lookups
from gerograph.explore.runs import RunView
from gerograph.store.engines import Graph


def nearby_known(view: RunView, gene: str, count: int) -> pd.DataFrame:
    """`closeness` is the sum over paths of 1 / sqrt(degree of one end x degree of the other).

    A path through a third gene is divided by that gene's degree too.
    """
    graph = view.graph
    networks = lookups.network_names(graph, view.taxon)
    partners = lookups.ask(graph, cypher.INTERACTIONS, [gene], networks=networks)[
        "partner"
    ].unique()
    paths = _links(graph, view.known.difference([gene]).tolist(), [gene, *partners], networks)

    direct = paths["partner"] == gene
    degree = _degrees(view, pd.concat([paths["gene"], paths["partner"][~direct]]), networks)
    through = degree.reindex(paths["partner"], fill_value=1).to_numpy()
    ends = np.sqrt(degree[paths["gene"]].to_numpy() * len(partners))
    paths = paths.assign(weight=1 / through / ends, direct=direct)

    # Sorted, so that sums and ties come out the same on both engines.
    paths = paths.sort_values(["weight", "gene", "partner"], ascending=[False, True, True])
    found = paths.groupby("gene").agg(
        closeness=("weight", "sum"),
        paths=("weight", "size"),
        direct=("direct", "any"),
        via=("partner", "first"),
    )
    found = found.sort_values("closeness", ascending=False, kind="stable").head(count)
    symbols = lookups.details(graph, [gene, *found.index, *found["via"]])["symbol"]
    steps = (
        [gene, other] if via == gene else [gene, via, other] for other, via in found["via"].items()
    )
    best = [" - ".join(symbols[step] for step in path) for path in steps]
    found = found.assign(symbol=symbols[found.index], best_path=best).reset_index()
    return found[["gene", "symbol", "closeness", "direct", "paths", "best_path"]]


def _links(
    graph: Graph, genes: list[str], partners: list[str], networks: list[str]
) -> pd.DataFrame:
    """Each `gene` and `partner` that interact, once. Only the shorter list is looked up."""
    is_flipped = len(partners) < len(genes)
    asked, others = (partners, genes) if is_flipped else (genes, partners)
    edges = graph.engine.read(cypher.INTERACTIONS, genes=asked, networks=networks)
    edges = edges.select(["gene", "partner"])
    edges = edges.filter(pc.is_in(edges["partner"], pa.array(others, pa.string())))
    edges = edges.rename_columns(["partner", "gene"]) if is_flipped else edges
    return edges.group_by(["gene", "partner"]).aggregate([]).to_pandas()


def _degrees(view: RunView, genes: pd.Series, networks: list[str]) -> pd.Series:
    """The run has counted most of them, unless the networks have changed since."""
    wanted = pd.Index(genes.unique())
    run = view.layer
    is_stale = bool(view.graph.manifest.changed_inputs(run))
    unchanged = networks == run.details["settings"]["network"] and not is_stale
    counted = view.genes["degree"][view.genes.index.isin(wanted) & unchanged]
    asked = lookups.ask(
        view.graph, cypher.DEGREES, wanted.difference(counted.index), networks=networks
    )
    return pd.concat([counted, asked.set_index("gene")["degree"]])
