"""Carries out a recipe as one change, redoing only what differs."""

import logging
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress

from gerograph.derived.gene_sets import derive_set
from gerograph.errors import GerographError
from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.recipes.fetching import Fetched, FetchSettings, obtain
from gerograph.recipes.ownership import Ownership
from gerograph.recipes.recipe import LoadStep, Recipe
from gerograph.store.change import Change, changing
from gerograph.store.engines import Engines, Graph
from gerograph.store.loading import fingerprint, load_file
from gerograph.store.manifest import Key, Layer
from gerograph.store.summaries import LayerSummary, announce, summarise
from gerograph.training.settings import TrainSettings
from gerograph.training.train import finished_run, train

log = logging.getLogger(__name__)
GraphFor = Callable[[TrainSettings], AbstractContextManager[Graph]]


def run_recipe(
    recipe: Recipe, engines: Engines, graph_for: GraphFor, resolver_for: Callable[[int], Resolver]
) -> tuple[list[LayerSummary], list[Layer]]:
    """The recipe's layers and its runs. Downloads come first: nobody waits on the lock for them."""
    engines.check_server()
    fetched = {found.name: found for found in obtain(recipe.downloads, FetchSettings.checked())}
    engines.folder.create()
    with engines.folder.locked():
        try:
            with changing(engines.folder) as change:
                own = Ownership(change, recipe)
                made = _load_and_derive(own, fetched)
                made += _train(own, graph_for, resolver_for)
        except GerographError:
            with suppress(GerographError):  # training may have sent a server the layers on trial
                engines.publish()
            raise
        announce(change, made, briefly=True)
        for gone in (x.key for x in change.before.layers if not change.manifest.get(x.key)):
            log.warning("Removed %s, for which the recipe has no step", gone)
        layers = list(filter(None, map(change.manifest.get, own.keys)))
        summaries = [summarise(change.projection, x) for x in layers if x.kind != Kind.RUN]
    engines.publish()
    if recipe.trains:
        with engines.graph():  # so that the next look-up finds the graph built
            pass
    return summaries, [layer for layer in layers if layer.kind == Kind.RUN]


def _load_and_derive(own: Ownership, fetched: Mapping[str, Fetched]) -> list[Key]:
    """Returns the layers that are new."""
    change, made = own.change, []
    for step in own.recipe.loads:
        keys, is_new = _load(change, step, fetched)
        for key in keys:
            own.claim(key, is_new=is_new)
        made += keys if is_new else []
    # Its old sets go too, so that none can be built on a set whose step was dropped.
    own.release_the_rest()
    for settings in own.recipe.sets:
        key = derive_set(change, settings)
        new, old = change.manifest.get(key), change.before.get(key)
        if new and old and (new.digest, new.inputs) == (old.digest, old.inputs):
            change.manifest = change.manifest.with_layer(old)
        else:
            made.append(key)
        own.claim(key, is_new=key in made)
    if set(map(repr, change.manifest.layers)) == set(map(repr, change.before.layers)):
        change.manifest = change.before  # only their order differs
    return made


def _load(change: Change, step: LoadStep, fetched: Mapping[str, Fetched]) -> tuple[list[Key], bool]:
    path, options = step.located(fetched)
    wanted = fingerprint(step.format, path, options)
    same = [layer for layer in change.manifest.layers if layer.origin.fingerprint == wanted]
    if same and len(same) == same[0].origin.layers and all(_is_whole(change, x) for x in same):
        return [layer.key for layer in same], False
    return load_file(change, step.format, path, options), True


def _is_whole(change: Change, layer: Layer) -> bool:
    return all(map(change.folder.layers.has, layer.tables.values()))


def _train(
    own: Ownership, graph_for: GraphFor, resolver_for: Callable[[int], Resolver]
) -> list[Key]:
    """Returns the runs that are new."""
    change, made = own.change, []
    with change.on_trial():
        for settings in own.recipe.trains:
            with graph_for(settings) as graph:
                finished = finished_run(graph, settings)
                if finished and _is_whole(change, finished):
                    own.claim(finished.key, is_new=False)
                    continue
                run = train(graph, settings, resolver_for)
            made.append(change.add(run))
            own.claim(made[-1], is_new=True)
        own.release_the_rest(runs=True)
    return made
