"""Groups of genes that would tell a lab much the same thing: families, pathways and complexes."""

from collections import Counter
from collections.abc import Callable, Iterable

import pandas as pd

from gerograph import cypher
from gerograph.explore.lookups import ask, details, grouped
from gerograph.explore.runs import RunView
from gerograph.layer_kinds import Kind

LARGEST_GROUP = 200  # a larger pathway, such as "Metabolism", does not make two genes alike
PROTEIN_COMPLEX = "GO:0032991"


def families(view: RunView, genes: Iterable[str]) -> pd.DataFrame:
    """`gene` and `group`: an HGNC gene group, or an ortholog that genes share."""
    genes = list(genes)
    named = details(view.graph, genes)["groups"].explode().dropna().rename("group").reset_index()
    shared = ask(view.graph, cypher.ORTHOLOGS, genes).rename(columns={"ortholog": "group"})
    return pd.concat([named, shared[["gene", "group"]]]).drop_duplicates()


def _pathways(view: RunView, genes: Iterable[str]) -> pd.DataFrame:
    lists = [
        ask(view.graph, cypher.PATHWAYS, view.genes.index, collection=layer.name)
        for layer in view.graph.manifest.of_kind(Kind.PATHWAYS, view.taxon)
    ]
    rows = pd.concat(lists or [cypher.PATHWAYS.schema.empty_table().to_pandas()])
    return _small(rows.explode("feature").rename(columns={"feature": "group"}))


def _complexes(view: RunView, genes: Iterable[str]) -> pd.DataFrame:
    engine = view.graph.engine
    terms = engine.read(cypher.GO_DESCENDANTS, terms=[PROTEIN_COMPLEX])["term"].to_pylist()
    specific = [term for term in terms if term != PROTEIN_COMPLEX]
    rows = engine.read(cypher.TERM_GENES, terms=specific, taxon=view.taxon).to_pandas()
    return _small(rows.rename(columns={"term": "group"}))


def _small(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.drop_duplicates()
    return rows[rows.groupby("group")["gene"].transform("size") <= LARGEST_GROUP]


GROUPINGS: dict[str, Callable[[RunView, Iterable[str]], pd.DataFrame]] = {
    "pathway": _pathways,
    "family": families,
    "complex": _complexes,
}


def diverse(
    view: RunView, ranked: pd.Index, most: int, kinds: Iterable[str], count: int
) -> list[str]:
    """Goes down the ranking, passing over a gene if any of its groups has `most` already."""
    rows = pd.concat([GROUPINGS[kind](view, ranked) for kind in kinds])
    groups = grouped(rows, "gene", "group")
    taken: Counter[str] = Counter()
    chosen: list[str] = []
    for gene in ranked.tolist():
        if len(chosen) == count:
            break
        if all(taken[group] < most for group in groups.get(gene, ())):
            taken.update(groups.get(gene, ()))
            chosen.append(gene)
    return chosen
