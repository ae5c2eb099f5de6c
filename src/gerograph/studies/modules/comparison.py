"""Tables of the predictors' accuracy, and of which kind of feature is better."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from gerograph.ml.age_accuracy import interval
from gerograph.studies.modules.pools import CLOSEST, SIGNIFICANT, main_pool
from gerograph.studies.modules.prediction import Assessment, Result
from gerograph.studies.modules.settings import GENES, MODULAR, REGULAR, ModuleSettings

BETTER, WORSE, UNCLEAR = "better", "worse", "unclear"


def accuracy_table(assessments: list[Assessment], seed: int) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    columns = ["protocol", "pool", "kind", "chosen", "features", "available", "metric", "median"]
    rows = [
        (
            *(assessment.protocol, r.pool.name, r.pool.kind, r.pool.chosen, r.size, r.available),
            *(metric, r.accuracy.median(metric), *interval(r.accuracy.resampled[metric])),
            *r.accuracy.interval_over_draws(metric, rng),
        )
        for assessment in assessments
        for r, metric in product(assessment.results.values(), assessment.metrics)
    ]
    return pd.DataFrame(rows, columns=[*columns, "low", "high", "draws_low", "draws_high"])


def comparison_table(assessments: list[Assessment], settings: ModuleSettings) -> pd.DataFrame:
    """Modular features against each other kind, at the settings that were fixed beforehand."""
    rows = [row for assessment in assessments for row in _compared(assessment, settings)]
    columns = ["protocol", "chosen", "against", "metric", "features", MODULAR, "other"]
    return pd.DataFrame(rows, columns=[*columns, "difference", "low", "high", "modular_is"])


def _compared(assessment: Assessment, settings: ModuleSettings) -> Iterator[tuple[Any, ...]]:
    for chosen, kind, metric, size in product(
        (SIGNIFICANT, CLOSEST), (REGULAR, GENES), assessment.metrics, settings.sizes
    ):
        keys = [(main_pool(settings, each, chosen), size) for each in (MODULAR, kind)]
        if all(key in assessment.results for key in keys):
            ours, theirs = (assessment.results[key].accuracy for key in keys)
            low, high = interval(ours.resampled[metric] - theirs.resampled[metric])
            higher, lower = (BETTER, WORSE) if metric == "scc" else (WORSE, BETTER)
            verdict = higher if low > 0 else lower if high < 0 else UNCLEAR
            first, second = ours.median(metric), theirs.median(metric)
            case = (assessment.protocol, chosen, kind, metric, size)
            yield (*case, first, second, first - second, low, high, verdict)


def rank_sum_table(assessments: list[Assessment]) -> pd.DataFrame:
    """The paper's test, for each two of its pools. Its best are chosen on the test samples."""
    rows = []
    for assessment in assessments:
        results = [r for r in assessment.results.values() if r.pool.chosen == SIGNIFICANT]
        best = {(r.pool.kind, r.size): r for r in sorted(results, key=_median_scc)}
        for (one, other), metric in product(combinations(results, 2), assessment.metrics):
            if one.size == other.size and one.pool.kind != other.pool.kind:
                draws = [r.accuracy.of_draws[metric] for r in (one, other)]
                p = stats.ranksums(*draws).pvalue if min(map(len, draws)) > 1 else np.nan
                are_best = all(best[r.pool.kind, r.size] is r for r in (one, other))
                case = (assessment.protocol, metric, one.size, one.pool.name, other.pool.name)
                rows.append((*case, *map(np.median, draws), p, are_best))
    columns = ["protocol", "metric", "features", "first", "second", "first_median", "second_median"]
    table = pd.DataFrame(rows, columns=[*columns, "p", "best_of_their_kinds"])
    order = ["best_of_their_kinds", "protocol", "metric", "features"]
    return table.sort_values(order, ascending=[False, True, False, True], ignore_index=True)


def _median_scc(result: Result) -> float:
    return result.accuracy.median("scc")


def predictions_table(assessments: list[Assessment]) -> pd.DataFrame:
    """What the clock's method made of each sample that it had not seen."""
    rows = [
        (a.protocol, a.samples.layer.name, *sample)
        for a in assessments
        for sample in zip(a.samples.values.columns, a.samples.ages, a.clock.typical, strict=True)
    ]
    return pd.DataFrame(rows, columns=["protocol", "dataset", "sample", "age", "predicted"])
