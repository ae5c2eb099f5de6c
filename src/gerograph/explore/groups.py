"""Groups of genes that would tell a lab much the same thing: families, pathways, complexes."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator

import pandas as pd

from gerograph import cypher
from gerograph.explore.lookups import ask, details, grouped, network_names
from gerograph.explore.runs import RunView
from gerograph.layer_kinds import Kind

LARGEST_GROUP = 200  # a larger pathway, such as "Metabolism", does not make two genes alike
PROTEIN_COMPLEX = "GO:0032991"
RIBOSOME = "GO:0005840"  # GO files it as an organelle
LEAST_SHARED, LEAST_OVERLAP = 3, 0.25  # partners in common: how many, and what share of all theirs
_PAGE = 200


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
    terms = engine.read(cypher.GO_DESCENDANTS, terms=[PROTEIN_COMPLEX, RIBOSOME])[
        "term"
    ].to_pylist()
    direct = engine.read(cypher.TERM_GENES, terms=terms, taxon=view.taxon).to_pandas()
    within = engine.read(cypher.GO_ANCESTORS, terms=direct["term"].unique().tolist()).to_pandas()
    within = within.explode("ancestors").rename(columns={"ancestors": "group"})
    within = within[within["group"].isin(set(terms) - {PROTEIN_COMPLEX})]
    return _small(direct.merge(within, on="term")[["gene", "group"]])


def _small(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.drop_duplicates()
    return rows[rows.groupby("group")["gene"].transform("size") <= LARGEST_GROUP]


_GROUPS_BY_KIND: dict[str, Callable[[RunView, Iterable[str]], pd.DataFrame]] = {
    "pathway": _pathways,
    "family": families,
    "complex": _complexes,
}
GROUPINGS = (*_GROUPS_BY_KIND, "partners")


def diverse(
    view: RunView, ranked: pd.Index, most: int, kinds: Collection[str], count: int
) -> list[str]:
    """Goes down the ranking, passing over a gene if any of its groups has `most` already."""
    groups: dict[str, list[str]] = {}
    if tables := [find(view, ranked) for kind, find in _GROUPS_BY_KIND.items() if kind in kinds]:
        groups = grouped(pd.concat(tables), "gene", "group")
    taken: Counter[str] = Counter()
    chosen: dict[str, set[str]] = {}
    networks = network_names(view.graph, view.taxon) if "partners" in kinds else []
    for gene, partners in _with_partners(view, ranked, networks):
        alike = sum(_are_alike(partners, others) for others in chosen.values()) if partners else 0
        if alike < most and all(taken[group] < most for group in groups.get(gene, ())):
            taken.update(groups.get(gene, ()))
            chosen[gene] = partners
        if len(chosen) == count:
            break
    return list(chosen)


def _with_partners(
    view: RunView, genes: pd.Index, networks: list[str]
) -> Iterator[tuple[str, set[str]]]:
    """A page at a time: a shortlist seldom reaches far down the ranking."""
    for start in range(0, len(genes), _PAGE):
        page = genes[start : start + _PAGE].tolist()
        edges = ask(view.graph, cypher.INTERACTIONS, page if networks else [], networks=networks)
        partners = grouped(edges, "gene", "partner")
        yield from ((gene, set(partners.get(gene, ()))) for gene in page)


def _are_alike(partners: set[str], others: set[str]) -> bool:
    """Finds the members of one machine even where nobody has annotated them as such."""
    shared = len(partners & others)
    return shared >= LEAST_SHARED and shared >= LEAST_OVERLAP * (
        len(partners) + len(others) - shared
    )
