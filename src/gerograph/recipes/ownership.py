"""Which layers are a recipe's own: it may replace them, and removes those that lose their step."""

import os
from dataclasses import replace

from gerograph.errors import GerographError, listed
from gerograph.layer_kinds import Kind
from gerograph.recipes.recipe import Recipe
from gerograph.store.change import Change
from gerograph.store.manifest import Key, Layer, digest_of


def owners(layer: Layer) -> list[str]:
    """The recipes that have a step for it. None has, if a user made it."""
    return [layer.origin.recipe, *layer.origin.shared_with] if layer.origin.recipe else []


class Ownership:
    def __init__(self, change: Change, recipe: Recipe) -> None:
        self.change = change
        self.recipe = recipe
        self.mark = recipe.name
        self.keys: list[Key] = []
        if recipe.path:
            # Relative, so that a project's folder can be moved with its workspace in it.
            path, workspace = recipe.path.resolve(), change.folder.path
            place = os.path.relpath(path, workspace) if path.drive == workspace.drive else path
            self.mark += f"#{digest_of(str(place))[:8]}"

    def claim(self, key: Key, *, is_new: bool) -> None:
        """Record that a step gave this layer, whether it made it or found it there."""
        if key in self.keys:
            raise GerographError(f"The recipe makes {key} twice. Give each a name.")
        self.keys.append(key)
        layer, old = self.change.manifest.get(key), self.change.before.get(key)
        assert layer
        if is_new and old and not self._may_replace(old):
            made = "loaded by hand" if not owners(old) else f"from the recipe {_names(old)}"
            raise GerographError(
                f"The recipe '{self.recipe.name}' would replace {key}, {made}. "
                "Drop that layer, or run the recipe in another workspace, with -w."
            )
        if is_new or owners(layer):  # what a user loaded stays theirs
            self._set_owners(layer, [*self._others(old), self.mark])

    def release_the_rest(self, *, runs: bool = False) -> None:
        """Remove the layers, or else the runs, that no step has claimed and no other recipe has."""
        taxa = {key.taxon for key in self.keys}
        for layer in self.change.manifest.layers:
            if layer.key in self.keys or (layer.kind == Kind.RUN) != runs:
                continue
            ours = {self.mark, *(self.recipe.supersedes if layer.taxon in taxa else ())}
            if remaining := [owner for owner in owners(layer) if owner not in ours]:
                self._set_owners(layer, remaining)
            elif owners(layer):
                self.change.remove(layer.key)

    def _may_replace(self, old: Layer) -> bool:
        # A run can be trained again, and `train` replaces one just as freely.
        if old.kind == Kind.RUN or self.recipe.may_replace == "anything":
            return True
        if self.recipe.may_replace == "recipes":
            return bool(owners(old))
        return bool(owners(old)) and not self._others(old)

    def _others(self, layer: Layer | None) -> list[str]:
        ours = {self.mark, *self.recipe.supersedes}
        return [owner for owner in owners(layer) if owner not in ours] if layer else []

    def _set_owners(self, layer: Layer, marks: list[str]) -> None:
        first, *others = sorted(marks)
        owned = replace(layer, origin=replace(layer.origin, recipe=first, shared_with=others))
        manifest = self.change.manifest
        layers = tuple(owned if x is layer else x for x in manifest.layers)
        self.change.manifest = replace(manifest, layers=layers)


def _names(layer: Layer) -> str:
    return listed(f"'{owner.rpartition('#')[0] or owner}'" for owner in owners(layer))
