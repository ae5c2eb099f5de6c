"""The study's steps, in order."""

from itertools import product

from gerograph.errors import GerographError, listed
from gerograph.features.scope import Scope
from gerograph.features.settings import AGING_WORDS, RESTRICTION_WORDS
from gerograph.ml import catboost
from gerograph.ml.cross_validation import Labels
from gerograph.progress import progress
from gerograph.store.change import Change, NewLayer
from gerograph.store.manifest import Key, Origin
from gerograph.studies.dietary_restriction.consensus import Consensus, usual_pairs
from gerograph.studies.dietary_restriction.drivers import driver_table
from gerograph.studies.dietary_restriction.feature_sets import FeatureSet, feature_set
from gerograph.studies.dietary_restriction.gene_sets import derive_sets, set_names, study_taxon
from gerograph.studies.dietary_restriction.merging import merged_set
from gerograph.studies.dietary_restriction.outcome import Outcome
from gerograph.studies.dietary_restriction.presenting import findings_of
from gerograph.studies.dietary_restriction.settings import MERGED_TYPES, MODELS, TYPES, Settings
from gerograph.studies.dietary_restriction.sources import chosen_sources
from gerograph.studies.dietary_restriction.trials import SPLITS, check_size, run_trial
from gerograph.studies.findings import Bench, Findings
from gerograph.training.labels import labels_of
from gerograph.training.run_layer import run_layer, run_name
from gerograph.training.settings import TrainSettings

_ALSO_EXPLAINED = [("kegg", "xgboost"), ("kegg-influence", "balanced-forest")]


def derive(change: Change, settings: Settings) -> list[Key]:
    """The sets of genes that the study makes for itself, once the settings are seen to be good."""
    run_name(settings.name, settings.name)
    settings.named_consensus()
    _models(settings)
    keys = derive_sets(change, settings)
    chosen_sources(change.manifest, study_taxon(change.manifest, settings), settings)
    return keys


def run(bench: Bench, settings: Settings) -> Findings:
    training = _as_training(bench, settings)
    scope = Scope(bench.graph, training)
    labels = labels_of(scope, training, bench.resolver_for, [set_names(settings)[1]])
    sets, skipped = _feature_sets(bench, settings, scope, labels)
    models, lacking = _models(settings)
    pairs = settings.named_consensus() or usual_pairs([found.name for found in sets], models)
    _check_shared_genes([found for found in sets if found.name in dict(pairs)], labels)

    trials = {}
    with progress("Cross-validating", len(sets) * len(models) * len(SPLITS)) as advance:
        for found, model, split in product(sets, models, SPLITS):
            trial = run_trial(bench, settings, found, labels, model, split)
            trials[trial.key] = trial
            advance(1)
    random, family = (Consensus([trials[*pair, split] for pair in pairs]) for split in SPLITS)
    with progress("Weighing features"):
        drivers = {
            pair: driver_table(bench, trials[*pair, "family"], labels, settings.seed)
            for pair in dict.fromkeys([*pairs, *_ALSO_EXPLAINED])
            if (*pair, "family") in trials
        }
    layer = _as_run(settings, training, scope, labels, family)
    results = sets, skipped | lacking, list(trials.values()), family, random, drivers, layer
    return findings_of(Outcome(settings, scope, labels, *results))


def _as_training(bench: Bench, settings: Settings) -> TrainSettings:
    labels, universe = set_names(settings)
    words = settings.exclude_words
    return TrainSettings(
        labels=labels,
        universe=universe,
        species=study_taxon(bench.graph.manifest, settings),
        exclude_words=(*AGING_WORDS, *RESTRICTION_WORDS) if words is None else words,
        repeats=1,
        **settings.model_dump(include={"name", "groups", "folds", "seed"}),
    )


def _models(settings: Settings) -> tuple[list[str], dict[str, str]]:
    """Those to run, and why another is skipped."""
    models = [model for model in MODELS if model in (settings.models or MODELS)]
    try:
        if "catboost" in models:
            catboost.library()
    except GerographError as error:
        if settings.models or any(model == "catboost" for _, model in settings.named_consensus()):
            raise
        return [model for model in models if model != "catboost"], {"catboost": str(error)}
    return models, {}


def _feature_sets(
    bench: Bench, settings: Settings, scope: Scope, labels: Labels
) -> tuple[list[FeatureSet], dict[str, str]]:
    sources, skipped = chosen_sources(bench.graph.manifest, scope.taxon, settings)
    wanted, singles = settings.types or TYPES, list[FeatureSet]()
    merged: list[FeatureSet] = []
    kinds = [*sources, *(kind for kind in MERGED_TYPES if kind in wanted)]
    with progress("Making features", len(kinds)) as advance:
        for kind in kinds:
            try:
                if kind in sources:
                    found = feature_set(bench, scope, kind, sources[kind])
                else:
                    found = merged_set(kind, singles)
                check_size(found, labels, settings.folds)
                (singles if kind in sources else merged).append(found)
            except GerographError as error:
                if settings.asks_for(kind):
                    raise GerographError(
                        f"The feature type '{kind}' can't be run. {error}"
                    ) from None
                skipped[kind] = str(error)
            advance(1)
    if not (sets := [found for found in (*singles, *merged) if found.name in wanted]):
        first = next(iter(sources))
        raise GerographError(f"No feature type can be run. Of {first}: {skipped[first]}")
    return sets, skipped


def _check_shared_genes(sets: list[FeatureSet], labels: Labels) -> None:
    shared = labels.positive[sorted(set.intersection(*(set(found.rows) for found in sets)))]
    if shared.all() or not shared.any():
        raise GerographError(
            f"{listed(found.name for found in sets)} share too few genes for a consensus. "
            "Name others with --consensus."
        )


def _as_run(
    settings: Settings, training: TrainSettings, scope: Scope, labels: Labels, family: Consensus
) -> NewLayer:
    rows = family.scores.index.to_numpy()
    models = " and ".join(f"{model} on {kind}" for kind, model, _ in (t.key for t in family.trials))
    sets = [trial.features for trial in family.trials]
    layers = [layer for found in sets for layer in found.layers]
    return run_layer(
        scope.restricted_to(scope.genes[rows]),
        training.model_copy(update={"model": f"the consensus of {models}", "features": ("none",)}),
        Labels(labels.positive[rows], labels.judged[rows], labels.groups[rows]),
        family.margins[None],
        features=list(dict.fromkeys(f"the feature type {found.name}" for found in sets)),
        contributions=[],
        origin=Origin("study dietary-restriction", options={"grid": settings.grid}),
        more_inputs=tuple(layers),
    )
