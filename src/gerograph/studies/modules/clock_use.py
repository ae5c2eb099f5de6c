"""Applies a clock to new samples, or saves it as a file."""

from typing import Literal

import numpy as np
import pandas as pd

from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.safe_files import output_path
from gerograph.settings import Settings
from gerograph.species import asked_taxon, species_name
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.studies.modules.clock import Clock
from gerograph.studies.modules.samples import Scaling, log_expression
from gerograph.user_paths import user_path

LEAST_COVERAGE = 0.8
FURTHEST = 2.0  # standard deviations; a training sample's median gene is about 0.7 from its mean
LEAST_TO_STANDARDISE = 4


class ClockSettings(Settings):
    clock: str
    expression: str | None = None
    scaling: Literal["auto", "training", "own"] = "auto"
    save: str | None = None
    species: str | int | None = None


def use_clock(folder: Folder, graph: Graph, settings: ClockSettings) -> pd.DataFrame:
    """A row per sample, or with no samples a row per gene. `attrs` says what the figures mean."""
    path = output_path(settings.save, (".json",)) if settings.save else None
    if settings.clock.lower().endswith(".json"):
        clock = Clock.read(user_path(settings.clock))
    else:
        taxon = asked_taxon(settings.species)
        clock = Clock.of_layer(folder, graph.manifest.find(settings.clock, Kind.MODULES, taxon))
    notes = [
        f"A {species_name(clock.taxon)} clock of {clock.features} with {len(clock.genes):,} genes, "
        f"trained on '{clock.trained_on}' at ages {clock.age_range[0]:g} to "
        f"{clock.age_range[1]:g} {clock.age_unit or '(unit not recorded)'}.",
        *clock.accuracy,
    ]
    if settings.expression:
        table = _predicted(graph, clock, settings.expression, settings.scaling, notes)
    else:
        table = clock.table.sort_values("weight", key=abs, ascending=False, ignore_index=True)
    if path:
        clock.save(path)
    table.attrs = {"clock": clock.about, "notes": notes}
    return table


def _predicted(
    graph: Graph, clock: Clock, name: str, scaling: str, notes: list[str]
) -> pd.DataFrame:
    dataset, genes = graph.manifest.find(name, Kind.DATASET, clock.taxon), clock.table
    values, weights = log_expression(graph, dataset).reindex(genes["gene"]), genes["weight"]
    importance = np.abs(weights.to_numpy()) + np.finfo(float).tiny
    coverage = importance @ values.notna().to_numpy() / importance.sum()
    if not (covered := coverage >= LEAST_COVERAGE).any():
        raise GerographError(
            f"'{dataset.name}' has values for at most {coverage.max():.0%} of the clock's genes, "
            f"by weight, and {LEAST_COVERAGE:.0%} are needed. Run the study with this data set as "
            "--test, so that it uses only the genes of both."
        )
    values = values.loc[:, covered]
    z = Scaling(genes["mean"].to_numpy(), genes["sd"].to_numpy()).z(values)
    distance = pd.DataFrame(np.abs(z)).where(values.notna().to_numpy()).median().to_numpy()
    is_far = distance > FURTHEST
    far = f"a median of {np.median(distance):.1f} standard deviations from the training samples"

    if scaling == "own" or (scaling == "auto" and np.median(distance) > FURTHEST):
        if covered.sum() < LEAST_TO_STANDARDISE:
            raise GerographError(
                f"The values of '{dataset.name}' lie {far}. To be ranked among themselves, its "
                f"samples must be at least {LEAST_TO_STANDARDISE}. For ages, process them like the "
                "training samples."
            )
        column, ages = "relative_age", weights.to_numpy() @ Scaling.of(values).z(values)
        ages /= clock.age_sd
        notes.append(
            f"These samples lie {far}, and were standardised among themselves. `relative_age` "
            "orders them, from 0 at their own mean. It is not an age, and can't be compared with "
            "that of another data set."
        )
    else:
        column, ages = "predicted_age", weights.to_numpy() @ z + clock.intercept
        if is_far.any():
            ages = ages if scaling == "training" else np.where(is_far, np.nan, ages)
            notes.append(
                f"{is_far.sum():,} sample(s) lie over {FURTHEST:g} standard deviations from the "
                "training samples, where the clock can't be trusted"
                + ("." if scaling == "training" else ", and have no age.")
            )
    if not covered.all():
        notes.append(f"{(~covered).sum():,} sample(s) lack too many of the genes to have an age.")
    if dataset.name == clock.trained_on:
        notes.append("The clock was trained on a data set of this name, so this is no test of it.")

    table = pd.DataFrame({"sample": dataset.details["columns"]})
    if dataset.details.get("ages"):
        table["age"] = np.array(dataset.details["ages"], np.float64)
    table.loc[covered, column], table.loc[covered, "distance"] = ages, distance
    return table.assign(coverage=coverage)
