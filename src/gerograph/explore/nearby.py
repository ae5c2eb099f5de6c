"""Known genes one or two interactions away, by paths that discount hubs."""

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.explore import lookups
from gerograph.explore.runs import RunView


def nearby_known(view: RunView, gene: str, count: int) -> pd.DataFrame:
    """`closeness` is the sum over paths of 1 / sqrt(degree of one end x degree of the other).

    A path through a third gene is divided by that gene's degree too.
    """
    graph = view.graph
    networks = lookups.network_names(graph, view.taxon)
    known = view.known.difference([gene])
    edges = graph.engine.read(cypher.INTERACTIONS, genes=[gene, *known.tolist()], networks=networks)
    edges = (
        edges.select(["gene", "partner"]).group_by(["gene", "partner"]).aggregate([]).to_pandas()
    )
    degree = edges["gene"].value_counts()
    partners = edges["partner"][edges["gene"] == gene]
    paths = edges[
        (edges["gene"] != gene) & (edges["partner"].isin(partners) | (edges["partner"] == gene))
    ]

    direct = paths["partner"] == gene
    between = _degrees(view, paths["partner"][~direct], networks)
    through = between.reindex(paths["partner"], fill_value=1).to_numpy()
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


def _degrees(view: RunView, genes: pd.Series, networks: list[str]) -> pd.Series:
    """The run has counted most of them, unless the networks have changed since."""
    wanted = pd.Index(genes.unique())
    run = view.layer
    unchanged = networks == run.details["settings"][
        "network"
    ] and not view.graph.manifest.changed_inputs(run)
    counted = view.genes["degree"][view.genes.index.isin(wanted) & unchanged]
    asked = lookups.ask(
        view.graph, cypher.DEGREES, wanted.difference(counted.index), networks=networks
    )
    return pd.concat([counted, asked.set_index("gene")["degree"]])
