"""The study's findings and doubts, in sentences."""

from collections.abc import Iterator

import pandas as pd

from gerograph.errors import listed
from gerograph.studies.modules.comparison import BETTER, WORSE
from gerograph.studies.modules.functions import FDR
from gerograph.studies.modules.inputs import too_few_samples
from gerograph.studies.modules.outcome import Outcome
from gerograph.studies.modules.pools import (
    CLOSEST,
    KINDS,
    POOL_SIZE,
    SIGNIFICANT,
    main_pool,
    may_be_chance,
)
from gerograph.studies.modules.prediction import FOLDS, Assessment
from gerograph.studies.modules.samples import Samples
from gerograph.studies.modules.settings import GENES, MODULAR, REGULAR

FEATURES = {MODULAR: "modular subnetworks", REGULAR: "regular subnetworks", GENES: "single genes"}
POOLS = {
    SIGNIFICANT: "the significant features",
    CLOSEST: f"the {POOL_SIZE} features closest to age",
}
_WIDEST_IMBALANCE, _FEW_AGES = 10, 4


def _same_samples(train: Samples, test: Samples) -> list[str]:
    known = set(zip(train.values, train.ages, strict=True))
    return [name for name, age in zip(test.values, test.ages, strict=True) if (name, age) in known]


def doubts(outcome: Outcome) -> Iterator[str]:
    inputs, settings, main = outcome.inputs, outcome.settings, outcome.main
    if len(main.significant) and may_be_chance(main, settings):
        yield (
            f"These modules may be chance: {len(main.significant):,} of the seeds passed. Chance "
            f"passes up to {settings.age_p * len(inputs.genes):.1f} on average, and often several "
            "times that, as neighbouring seeds pass together."
        )
    if inputs.test and (shared := _same_samples(inputs.train, inputs.test)):
        yield (
            f"Both data sets have samples named {listed(shared)}, of the same ages. If they are "
            "the same samples, the accuracy across studies is flattering."
        )
    if inputs.test and (cause := too_few_samples(inputs.test, settings)):
        yield f"Overlap across studies is not measured: {cause}."
    if inputs.test and (ages := len(set(inputs.test.ages))) <= _FEW_AGES:
        yield (
            f"'{inputs.test.layer.name}' has only {ages} ages, so a high correlation there is "
            "easy, and its intervals say nothing of other ages."
        )
    for assessment in (a for a in outcome.assessments if a.protocol == FOLDS):
        if assessment.clock.median("mse") >= assessment.samples.ages.var():
            yield "Don't trust the clock's ages: in cross-validation, guessing the mean did better."
    if not outcome.functions.has_go:
        yield "No functions are inferred, as GO is not loaded (`load obo`, then `load gaf`)."
    if not inputs.longevity:
        yield "No longevity genes are tested: load `genage` or `genage-models`, or use --longevity."


def conclusions(outcome: Outcome) -> Iterator[str]:
    yield from _of_search(outcome)
    for assessment in outcome.assessments:
        for chosen in POOLS:
            yield _of_prediction(outcome, assessment, chosen)
    yield from _of_biology(outcome)
    clock = outcome.clock
    yield (
        f"The clock has {clock.features}. {' '.join(clock.accuracy)} Apply it with "
        f"`gerograph clock {outcome.settings.name} --expression NAME`."
    )


def _of_search(outcome: Outcome) -> Iterator[str]:
    inputs, main, modules = outcome.inputs, outcome.main, outcome.catalogue.modules
    train, test = inputs.train, inputs.test
    tested = f", and tested on '{test.layer.name}' ({len(test.ages)})" if test else ""
    grouped = "Samples of one age may share a donor, so they are shuffled and held out together."
    yield " ".join(
        [
            f"Searched {len(inputs.genes):,} genes and {inputs.adjacency.nnz // 2:,} interactions "
            f"of '{inputs.network.name}' with '{train.layer.name}' ({len(train.ages)} "
            f"samples){tested}.",
            *inputs.left_out,
            *([grouped] if train.are_grouped else []),
        ]
    )
    found = f"At beta = {main.setting:g}, no module is significant."
    if len(modules):
        found = (
            f"At beta = {main.setting:g}, {len(main.significant):,} of the seeds gave significant "
            f"modules: {len(modules):,} distinct, {modules['redundant_with'].isna().sum():,} of "
            f"them non-redundant, with {len(main.significant_genes):,} genes in all."
        )
    if len(modules) and test:
        kept = modules[modules["redundant_with"].isna()]
        alike = (kept["trend"] * kept["trend_in_test"] > 0).sum()
        found += f" {alike:,} of the {len(kept):,} change in the same direction in the test study."
    if main.setting > _WIDEST_IMBALANCE * outcome.balancing_beta:
        found += (
            f" On these data, age and modularity weigh equally at beta = "
            f"{outcome.balancing_beta:.2g}, so the network shapes these modules more than age does."
        )
    yield found
    if outcome.overlap is not None:
        rows = outcome.overlap.set_index("variant")
        parts = [
            "{} {in_both:,} of {:,} (P = {p:.2g})".format(
                kind, row["in_training"] + row["in_test"] - row["in_both"], **row
            )
            for kind in (MODULAR, REGULAR)
            for row in [rows.loc[outcome.settings.main(kind)]]
        ]
        yield f"Of the seeds significant in either study, those in both: {'; '.join(parts)}."


def _of_prediction(outcome: Outcome, assessment: Assessment, chosen: str) -> str:
    settings, table = outcome.settings, outcome.comparison
    size = settings.sizes[len(settings.sizes) // 2]
    figures, in_fold = [], " in some fold" if assessment.protocol == FOLDS else ""
    for kind in KINDS:
        result = assessment.results.get((main_pool(settings, kind, chosen), size))
        if result is None:
            figures.append(f"{kind} none (none found{in_fold})")
        else:
            few = f" (only {result.available} found)" if result.available < size else ""
            figures.append(f"{kind} {result.accuracy.median('scc'):.2f}{few}")
    table = table[(table["protocol"] == assessment.protocol) & (table["chosen"] == chosen)]
    verdicts = [
        f"Against {FEATURES[kind]}, modular ones are {_verdict(rows)}."
        for kind, rows in table[table["metric"] == "scc"].groupby("against", sort=False)
    ]
    return " ".join(
        [
            f"{assessment.protocol.capitalize()}, drawing {size} from {POOLS[chosen]}, the median "
            f"squared correlation with age is: {', '.join(figures)}.",
            *verdicts,
        ]
    )


def _verdict(rows: pd.DataFrame) -> str:
    sizes = {word: rows["features"][rows["modular_is"] == word] for word in (BETTER, WORSE)}
    clear = [f"{word} at {', '.join(map(str, at))}" for word, at in sizes.items() if len(at)]
    return f"{' and '.join(clear)} features" if clear else "not clearly different at any size"


def _of_biology(outcome: Outcome) -> Iterator[str]:
    if outcome.catalogue.modules.empty:
        return
    table, functions = outcome.longevity, outcome.functions
    rows = table[
        (table["dataset"] == outcome.inputs.train.layer.name) & (table["among"] != "seeds")
    ]
    if len(rows):
        parts = [
            "{hits} of '{set}' ({expected:.1f} expected, P = {p:.2g})".format(**row)
            for row in rows.to_dict("records")
        ]
        yield f"Among the modules' genes are {'; '.join(parts)}."
    if functions.layers:
        new = functions.of_genes.drop_duplicates("gene")
        rich = (functions.of_union.reindex(columns=["longevity_p"]) < FDR).sum().item()
        yield (
            f"{len(functions.of_union):,} processes and pathways are enriched among the modules' "
            f"genes, and {rich:,} of those in longevity genes too (P < {FDR:g}). "
            f"{len(new):,} longevity genes get a new, inferred function; "
            f"{new['poorly_characterised'].sum():,} of them had no curated process. A network "
            "that was built from GO or KEGG makes these partly circular."
        )
