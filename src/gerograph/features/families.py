"""The feature families that `features` and `train` offer."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from gerograph.errors import GerographError, unknown_name
from gerograph.features.channels import excluded_channels
from gerograph.features.family_names import ENTRIES, Entry
from gerograph.features.scope import Scope
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.features.user_query import UserQuery
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block
from gerograph.species import species_name


@dataclass(frozen=True)
class Family:
    """It has `blocks`, or `blocks_given_positives` if it depends on labels, or both."""

    name: str
    needs: Kind
    blocks: Callable[[Scope], list[Block]] | None = None
    blocks_given_positives: Callable[[Scope, list[str]], list[Block]] | None = None
    may_see_own_label: bool = False  # if so, it is cross-fitted
    also_needs: Kind | None = None


def _on_first_use(path: str | None) -> Callable[..., list[Block]] | None:
    """Some families import a compiler, which the others should not wait for."""
    if path is None:
        return None
    module, _, function = path.partition(".")

    def blocks(*arguments: Any) -> list[Block]:
        return list(getattr(import_module(f"{__package__}.{module}"), function)(*arguments))

    return blocks


def _family(entry: Entry) -> Family:
    functions = _on_first_use(entry.function), _on_first_use(entry.label_function)
    return Family(entry.name, entry.needs, *functions, entry.may_see_own_label, entry.also_needs)


FAMILIES = {entry.name: _family(entry) for entry in ENTRIES}


def _missing(scope: Scope, family: Family) -> Kind | None:
    for kind in filter(None, (family.needs, family.also_needs)):
        if not (scope.networks if kind == Kind.NETWORK else scope.layers(kind)):
            return kind
    return None


def chosen_families(scope: Scope, by_default: tuple[str, ...] = DEFAULT_FAMILIES) -> list[Family]:
    """A default family without data is passed over. One that was asked for is an error."""
    excluded_channels(scope)  # checked even if no family reads a network
    named = scope.settings.features
    families = []
    for name in by_default if named is None else (n for n in named if n != "none"):
        if name not in FAMILIES:
            raise unknown_name("feature family", name, FAMILIES)
        family = FAMILIES[name]
        if not (missing := _missing(scope, family)):
            families.append(family)
        elif named is not None:
            raise GerographError(
                f"The family '{name}' needs a {species_name(scope.taxon)} layer of the kind "
                f"'{missing}', and none is loaded or chosen."
            )
    if scope.settings.dataset and not any(family.needs == Kind.DATASET for family in families):
        raise GerographError("--dataset needs the family `table` or `expression`.")
    for query in UserQuery.all_of(scope):
        if query.uses_positives:
            families.append(
                Family(query.name, Kind.GENE_TABLE, None, query.blocks, may_see_own_label=True)
            )
        else:
            families.append(Family(query.name, Kind.GENE_TABLE, query.blocks))
    # Names alone are no reason to train.
    if not families or (named is None and [family.name for family in families] == ["names"]):
        raise GerographError(
            f"There is nothing to make features of. Load {species_name(scope.taxon)} annotations, "
            "pathways or a network, or name a family."
        )
    return families
