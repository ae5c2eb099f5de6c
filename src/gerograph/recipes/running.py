"""Carries out a recipe's loads as one change, redoing only what differs."""

from gerograph.errors import GerographError, listed
from gerograph.recipes.recipe import LoadStep, Recipe
from gerograph.store.change import Change
from gerograph.store.loading import fingerprint, load_file
from gerograph.store.manifest import Key


def load_recipe(change: Change, recipe: Recipe) -> tuple[list[Key], list[Key]]:
    """The recipe's layers, and those of them that had to be loaded."""
    keys: list[Key] = []
    loaded: list[Key] = []
    for step in recipe.loads:
        found = _already_loaded(change, step)
        if not found:
            found = load_file(change, step.format, step.file, step.options, recipe.name)
            loaded += found
        if twice := set(found) & set(keys):
            raise GerographError(
                f"The recipe loads {min(map(str, twice))} twice. Give each a name."
            )
        keys += found

    before = change.before.layers
    others = [str(x.key) for x in before if x.key in loaded and x.origin.recipe != recipe.name]
    if others and not recipe.replace_other_layers:
        raise GerographError(
            f"The recipe '{recipe.name}' would replace {listed(others)}. "
            "Run it in another workspace, with -w."
        )
    taxa = {key.taxon for key in keys}
    for layer in before:
        superseded = layer.origin.recipe in recipe.supersedes and layer.taxon in taxa
        if (superseded or layer.origin.recipe == recipe.name) and layer.key not in keys:
            change.remove(layer.key)
    return keys, loaded


def _already_loaded(change: Change, step: LoadStep) -> list[Key]:
    wanted = fingerprint(step.format, step.file, step.options)
    same = [layer for layer in change.manifest.layers if layer.origin.fingerprint == wanted]
    whole = all(change.folder.layers.has(h) for layer in same for h in layer.tables.values())
    return [x.key for x in same] if same and whole and len(same) == same[0].origin.layers else []
