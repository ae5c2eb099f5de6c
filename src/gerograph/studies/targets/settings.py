"""What a user can say about the study."""

from typing import Literal

from pydantic import Field

from gerograph import settings
from gerograph.errors import GerographError, unknown_name
from gerograph.graph_schema.signalling import TOPOLOGY
from gerograph.ml.characterisation import SELECTIONS, Plan
from gerograph.settings import Seed, Words


class Settings(settings.Settings):
    FILES = ("groups",)

    output: str | int
    network: str | None = None
    targets: Words = ()
    trained_on: Words = ()
    name: str | None = None
    species: str | int | None = None
    pathway: str | None = None
    directed_only: bool = False
    features: Words = tuple(TOPOLOGY)
    scaling: Literal["rank", "linear"] = "rank"
    selection: Words = SELECTIONS
    cost_step: float = Field(default=0.1, ge=0.01, le=0.5)
    unbalanced: bool = False
    folds: int = Field(default=5, ge=2, le=100)
    inner_folds: int = Field(default=10, ge=2, le=100)
    repeats: int | None = Field(default=None, ge=1, le=100)
    seed: Seed = 0
    groups: str | None = None
    duration: float = Field(default=1000, gt=0, allow_inf_nan=False)
    no_simulation: bool = False

    @property
    def columns(self) -> list[str]:
        return _chosen("feature", self.features, tuple(TOPOLOGY))

    @property
    def plan(self) -> Plan:
        return Plan(
            tuple(_chosen("selection", self.selection, SELECTIONS)),
            self.cost_step,
            inner_folds=self.inner_folds,
            balanced=not self.unbalanced,
        )


def _chosen(what: str, given: tuple[str, ...], known: tuple[str, ...]) -> list[str]:
    """In the order of `known`, so that the order in which they were given breaks no tie."""
    names = [name.lower() for name in given]
    if unknown := [name for name in names if name not in known]:
        raise unknown_name(what, unknown[0], known)
    if not names:
        raise GerographError(f"Give at least one {what}.")
    return [name for name in known if name in names]
