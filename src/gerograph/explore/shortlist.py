"""From a run's ranking to a list that a lab can order from."""

import logging
from typing import Any

import pandas as pd

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.explore import lookups
from gerograph.explore.drugs import drug_column
from gerograph.explore.groups import GROUPINGS, diverse, families
from gerograph.explore.runs import RunView
from gerograph.explore.settings import ShortlistSettings
from gerograph.explore.study_depth import percentile_within, set_test
from gerograph.species import species_name, taxon_of

log = logging.getLogger(__name__)
DEFAULT_COUNT = 20
_ORDERS = {"score": "margin", "corrected": "corrected_score"}


def top(view: RunView, settings: ShortlistSettings) -> pd.DataFrame:
    """With `among`, the frame's `attrs["set_test"]` has the test of the set as a whole."""
    _check(settings)
    among, known, order = settings.among, settings.known, settings.order
    genes = _chosen(view, settings)
    columns = ["score", "rank", "best_rank", "worst_rank", "study_depth", "depth_percentile"]
    columns += ["corrected_score"] * (order == "corrected") + ["known"] * bool(known or among)
    table = lookups.details(view.graph, genes.index).loc[genes.index, ["symbol", "name"]]
    table = table.join(genes[columns])
    table["other_sets"] = _other_sets(view, genes.index, [among])
    table["known_relatives"] = _known_relatives(view, genes.index)
    for name in settings.flag:
        column = f"in_{name}" if name in (*table, "gene") else name
        table[column] = genes.index.isin(view.members(name))
    if settings.orthologs is not None:
        taxon = taxon_of(settings.orthologs)
        table[f"{species_name(taxon)}_orthologs"] = _ortholog_texts(view, genes.index, taxon)
    if settings.drugs:
        table["drugs"] = drug_column(view.graph, view.taxon, genes.index)
    table = table.rename_axis("gene").reset_index()
    if among:
        table.attrs["set_test"] = _tested(view, among)
    return table


def _check(settings: ShortlistSettings) -> None:
    if settings.order not in _ORDERS:
        raise unknown_name("order", settings.order, _ORDERS)
    if unknown := [kind for kind in settings.group_by if kind not in GROUPINGS]:
        raise unknown_name("kind of group", unknown[0], GROUPINGS)
    if settings.group_by and not settings.max_per_group:
        raise GerographError("--group-by needs --max-per-group.")


def _chosen(view: RunView, settings: ShortlistSettings) -> pd.DataFrame:
    genes = view.genes
    if settings.among:
        genes = genes[genes.index.isin(_scored_members(view, settings.among))]
    elif not settings.known:
        genes = genes[~genes["known"]]
    for name in settings.exclude:
        genes = genes[~genes.index.isin(view.members(name))]
    genes = genes.sort_values(_ORDERS[settings.order], ascending=False, kind="stable")
    count = settings.count or (len(genes) if settings.among else DEFAULT_COUNT)
    if most := settings.max_per_group:
        return genes.loc[diverse(view, genes.index, most, settings.group_by or GROUPINGS, count)]
    return genes.head(count)


def _scored_members(view: RunView, name: str) -> pd.Index:
    members = view.members(name)
    if len(unscored := members.difference(view.genes.index)):
        symbols = sorted(lookups.details(view.graph, unscored)["symbol"])
        log.warning(
            "The run did not score %d of '%s': %s", len(unscored), name, listed(symbols, 20)
        )
    return members


def _tested(view: RunView, name: str) -> dict[str, Any]:
    """Known genes score high by design, so the set is also tested among the others alone."""

    def among(genes: pd.DataFrame) -> dict[str, float] | None:
        bins = genes["depth_bin"].to_numpy()
        percentile = percentile_within(genes["margin"].to_numpy(), bins)
        return set_test(percentile, bins, genes.index.isin(members))

    members = view.members(name)
    return {"set": name, "all": among(view.genes), "new": among(view.genes[~view.genes["known"]])}


def _lists(genes: pd.Index, found: dict[str, list[str]]) -> pd.Series:
    return pd.Series([found.get(gene, []) for gene in genes.tolist()], genes, dtype=object)


def _other_sets(view: RunView, genes: pd.Index, plain_to_see: list[str | None]) -> pd.Series:
    settings = view.layer.details["settings"]
    skipped = {settings["labels"], settings["universe"], *plain_to_see}
    found = lookups.sets_of(view.graph, genes)
    return _lists(genes, {g: [s for s in sets if s not in skipped] for g, sets in found.items()})


def _known_relatives(view: RunView, genes: pd.Index) -> pd.Series:
    """A relative of a known gene is an easy prediction, and less of a discovery."""
    members = families(view, genes.union(view.known))
    known = members[members["gene"].isin(view.known)].rename(columns={"gene": "relative"})
    pairs = members[members["gene"].isin(genes)].merge(known, on="group")
    pairs = pairs[pairs["gene"] != pairs["relative"]]
    pairs["symbol"] = pairs["relative"].map(
        lookups.details(view.graph, pairs["relative"])["symbol"]
    )
    return _lists(genes, lookups.grouped(pairs, "gene", "symbol"))


def _ortholog_texts(view: RunView, genes: pd.Index, taxon: int) -> list[str]:
    found = lookups.orthologs(view.graph, genes)
    found = found[found["taxon"] == taxon]
    pairs = zip(found["symbol"], found["sources"], strict=True)
    found = found.assign(text=[f"{symbol} ({', '.join(sources)})" for symbol, sources in pairs])
    texts = lookups.grouped(found, "gene", "text")
    return ["; ".join(texts.get(gene, [lookups.NONE_FOUND])) for gene in genes.tolist()]
