"""The study's tables, with their captions."""

from collections.abc import Iterator

from gerograph.studies.findings import Table
from gerograph.studies.modules import catalogue, comparison
from gerograph.studies.modules.outcome import Outcome


def tables(outcome: Outcome) -> Iterator[Table]:
    yield Table(
        "searches",
        "Significant seeds for each beta (m) and cut-off (r), with their modules' medians.",
        catalogue.search_table(outcome.searches),
        printed=20,
    )
    yield Table(
        "modules",
        f"The significant modules at beta = {outcome.main.setting:g}, the non-redundant first. "
        "The search chose them for their `trend`, so only `trend_in_test` is a fair measure.",
        outcome.catalogue.modules,
    )
    if outcome.overlap is not None:
        yield Table(
            "overlap",
            "Seeds that are significant in each study. Neighbouring seeds grow much the same "
            "module, so the hypergeometric P is too small.",
            outcome.overlap,
            printed=10,
        )
    if outcome.assessments:
        yield from _of_prediction(outcome)
    yield Table(
        "longevity",
        "Longevity genes among the significant seeds and members, against the searched network. "
        "P takes genes as independent, though whole modules pass together, so it is too small.",
        outcome.longevity,
        printed=8 if len(outcome.catalogue.modules) else 0,
    )
    functions = outcome.functions
    yield Table(
        "enrichment",
        "GO processes (by elim) and pathways enriched among all the modules' genes, against the "
        "annotated genes of the searched network; and whether they are rich in longevity genes.",
        functions.of_union,
    )
    yield Table(
        "module-functions",
        "Each module's GO processes at FDR < 0.05 that at least a quarter of its genes have.",
        functions.of_modules,
    )
    yield Table(
        "best-new-functions",
        "Each longevity gene's best-supported new function. These are inferred, not observed.",
        functions.of_genes.drop_duplicates("gene").drop(columns="gene"),
        printed=10,
    )
    yield Table("new-functions", "Every inferred function.", functions.of_genes)
    yield Table("clock", "The clock's genes and weights.", outcome.clock.table)


def _of_prediction(outcome: Outcome) -> Iterator[Table]:
    yield Table(
        "comparison",
        "Modular features against the others, at the middle beta and cut-off: the median squared "
        "correlation (scc) or squared error (mse), with 95% intervals of the difference over "
        "resampled samples. They are not corrected for the number of rows.",
        outcome.comparison,
    )
    yield Table(
        "accuracy",
        "Medians over the draws of features. `low` and `high` are over samples. `draws_low` and "
        "`draws_high` are the paper's, over draws. A pool with too few features is used whole.",
        outcome.accuracy,
    )
    yield Table(
        "rank-sums",
        "The paper's comparison, which flatters: its draws share their samples, so P is far too "
        "small, and the best of each kind is chosen on the test samples.",
        comparison.rank_sum_table(outcome.assessments),
    )
    yield Table(
        "predictions",
        "The clock's method on samples that it had not seen. Across studies, only their order and "
        "spacing mean anything.",
        comparison.predictions_table(outcome.assessments),
    )
