"""Interactions' weights by age, for the commands that look at a few genes."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.defaults import NOTABLE_FDR
from gerograph.derived.age_limits import LEAST_AGES_FOR_A_TREND
from gerograph.errors import GerographError
from gerograph.explore import lookups
from gerograph.explore.settings import NeighbourhoodSettings
from gerograph.layer_kinds import Kind
from gerograph.species import species_name
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer, Manifest

log = logging.getLogger(__name__)
NOT_MEASURED = "not measured"
REPLICATION_P = 0.05
_REACH = 0.1  # how far --age may lie outside the sampled ages, as a share of their range


@dataclass(frozen=True)
class Weights:
    """One layer of age weights. Hold the folder's lock while using it."""

    folder: Folder
    graph: Graph
    layer: Layer

    @property
    def ages(self) -> list[float]:
        return list(self.layer.details["ages"])

    @cached_property
    def gene_trends(self) -> pd.Series:
        """The trend of each measured gene's own expression."""
        return self.folder.table(self.layer, "genes").to_pandas().set_index("gene")["trend"]

    def edges(self, genes: Iterable[str]) -> pd.DataFrame:
        found = lookups.ask(self.graph, cypher.AGE_TRENDS, genes, name=self.layer.name)
        return found.assign(weights=found["weights"].map(np.ndarray.tolist).astype(object))

    @property
    def span(self) -> str:
        unit = self.layer.details["age_unit"]
        return f"{self.ages[0]:.4g} to {self.ages[-1]:.4g}" + (f" {unit}" if unit else "")

    @property
    def doubts(self) -> list[str]:
        name, found = self.layer.name, []
        if self.graph.manifest.changed_inputs(self.layer):
            found.append(f"The weights '{name}' are stale. Run `weigh` again.")
        if len(self.ages) < LEAST_AGES_FOR_A_TREND:
            found.append(f"'{name}' has too few ages for any trend to be significant.")
        return found

    def unmeasured(self, symbol: str) -> str:
        return (
            f"{symbol} was {NOT_MEASURED} in '{self.layer.details['expression']}', so nothing is "
            "known of how its interactions' weights change with age."
        )

    def place_of(self, age: float) -> int:
        ages = np.array(self.ages)
        margin = _REACH * np.ptp(ages)
        if not ages[0] - margin <= age <= ages[-1] + margin:
            raise GerographError(f"'{self.layer.name}' covers the ages {self.span}, not {age:g}.")
        place = int(np.abs(ages - age).argmin())
        if ages[place] != age:
            log.info("The nearest age in '%s' is %.4g.", self.layer.name, ages[place])
        return place


def find_weights(manifest: Manifest, taxon: int, name: str | None, among: list[Layer]) -> Layer:
    """By their name, or by that of their expression data. Of several, the latest."""
    if name is not None:
        by_data = [layer for layer in among if layer.details["expression"] == name]
        is_own_name = any(x.name == name for x in manifest.of_kind(Kind.AGE_WEIGHTS, taxon))
        if is_own_name or not by_data:
            return manifest.find(name, Kind.AGE_WEIGHTS, taxon)
        among = by_data
    if not among:
        raise GerographError(
            f"There are no {species_name(taxon)} age weights for this. Make them with "
            "`gerograph weigh --network N --expression E`."
        )
    return max(among, key=manifest.layers.index)


@dataclass(frozen=True)
class AgeColumns:
    """What --age, --trend and --replicate add to interactions."""

    weights: Weights
    place: int | None
    with_trend: bool
    replication: Weights | None

    @classmethod
    def asked_for(
        cls, folder: Folder, graph: Graph, taxon: int, settings: NeighbourhoodSettings
    ) -> AgeColumns | None:
        with_trend = settings.trend or settings.replicate is not None
        if settings.age is None and not with_trend and settings.weights is None:
            return None
        manifest = graph.manifest
        networks = lookups.network_names(graph, taxon, settings.network) if settings.network else []
        layers = manifest.of_kind(Kind.AGE_WEIGHTS, taxon)
        layers = [x for x in layers if not networks or x.details["network"] in networks]
        others = [x for x in layers if settings.replicate not in (x.name, x.details["expression"])]
        first = find_weights(
            manifest, taxon, settings.weights, layers if settings.weights else others
        )
        if set(networks) - {first.details["network"]}:
            raise GerographError(
                f"The weights '{first.name}' are of '{first.details['network']}' alone. "
                "Leave out the other networks."
            )
        second = None
        if settings.replicate is not None:
            alike = [x for x in layers if x.details["network"] == first.details["network"]]
            second = Weights(
                folder, graph, find_weights(manifest, taxon, settings.replicate, alike)
            )
            _check_replication(first, second.layer)
        weights = Weights(folder, graph, first)
        for used in filter(None, (weights, second)):
            log.info("Using the weights '%s', for the ages %s.", used.layer.name, used.span)
            for doubt in used.doubts:
                log.warning("%s", doubt)
        place = None if settings.age is None else weights.place_of(settings.age)
        return cls(weights, place, with_trend or place is None, second)

    @property
    def names(self) -> list[str]:
        return [
            *(["age_weight"] if self.place is not None else []),
            *(["trend", "trend_fdr"] if self.with_trend else []),
            *(["second_trend", "replication"] if self.replication else []),
        ]

    def added_to(self, edges: pd.DataFrame) -> pd.DataFrame:
        """Also `weights`, at every age. An interaction with an unmeasured gene has none."""
        found = self.weights.edges(edges["gene"])
        if self.place is not None:
            found["age_weight"] = np.array([row[self.place] for row in found["weights"]], float)
        if self.replication:
            second = self.replication.edges(edges["gene"]).set_index(["gene", "partner"])
            found = found.join(second.add_prefix("second_"), on=["gene", "partner"])
            found["replication"] = _verdicts(
                found, len(self.weights.ages), len(self.replication.ages)
            )
        edges = edges.merge(found[["gene", "partner", *self.names, "weights"]], how="left")
        return edges.fillna({"replication": NOT_MEASURED})

    def strength(self, edges: pd.DataFrame) -> pd.Series:
        """What makes a partner worth showing first."""
        return edges["trend"].abs() if self.with_trend else edges["age_weight"]


def _check_replication(first: Layer, second: Layer) -> None:
    is_same = first.tables["weights"] == second.tables["weights"]  # one file under two names
    if is_same or first.details["expression"] == second.details["expression"]:
        cause = "come from the same expression data"
    elif first.details["network"] != second.details["network"]:
        cause = "are of different networks"
    else:
        return
    raise GerographError(f"'{second.name}' can't replicate '{first.name}': they {cause}.")


def _verdicts(edges: pd.DataFrame, first_ages: int, second_ages: int) -> pd.Series:
    """Whether a trend that is nominally significant is found again, by a one-sided test."""
    from gerograph.ml.trends import trend_p_values

    is_clear = trend_p_values(edges["second_trend"], second_ages) / 2 < REPLICATION_P
    product = edges["trend"] * edges["second_trend"]
    cases = {
        NOT_MEASURED: edges["second_weights"].isna(),
        "nothing to replicate": ~(trend_p_values(edges["trend"], first_ages) < REPLICATION_P),
        "replicated": is_clear & (product > 0),
        "opposite": is_clear & (product < 0),
    }
    verdicts = np.select(list(cases.values()), list(cases), "not confirmed")
    return pd.Series(verdicts, edges.index, dtype="str")


def age_summary(weights: Weights, gene: str, symbol: str, count: int) -> tuple[str, pd.DataFrame]:
    """A sentence, and the gene's interactions with the strongest trends."""
    edges, details = weights.edges([gene]), weights.layer.details
    if gene not in weights.gene_trends.index:
        note = weights.unmeasured(symbol)
    elif edges.empty:
        note = f"{symbol} has no measured partner in '{details['network']}'."
    else:
        own = weights.gene_trends[gene]
        note = (
            f"{(edges['trend_fdr'] < NOTABLE_FDR).sum()} of its {len(edges):,} weighted "
            f"interactions have a trend at FDR < {NOTABLE_FDR}, from age {weights.span}. "
        ) + (
            "Its own expression is constant."
            if np.isnan(own)
            else f"Its own expression's trend is {own:.2f}."
        )
    note = " ".join([note, *weights.doubts])
    edges = edges.sort_values("partner").sort_values(
        "trend", key=abs, ascending=False, kind="stable"
    )
    edges = edges.head(count)
    symbols = lookups.details(weights.graph, edges["partner"])["symbol"]
    edges = edges.assign(name=weights.layer.name, symbol=edges["partner"].map(symbols))
    return note, edges[["name", "partner", "symbol", "trend", "trend_fdr", "weights"]]
