"""The options of the study. The defaults are the paper's."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from gerograph.errors import GerographError
from gerograph.network.modules import growth
from gerograph.network.modules.search import Rule
from gerograph.network.modules.significance import Permutations
from gerograph.settings import Seed, Settings, Texts

MODULAR, REGULAR, GENES = "modular", "regular", "genes"


def _listed(value: Any) -> Any:
    items = value if isinstance(value, list | tuple) else [value]
    return [part for item in items for part in str(item).split(",")]


_Series = (
    Field(min_length=1, max_length=20),
    BeforeValidator(_listed),
    AfterValidator(lambda values: tuple(sorted(set(values)))),
)
_Beta = Annotated[float, Field(gt=0, le=1e6)]
_Cutoff = Annotated[float, Field(ge=0, lt=1)]
_Size = Annotated[int, Field(ge=1, le=1000)]


class ModuleSettings(Settings):
    expression: str | None = None
    test: str | None = None
    network: str | None = None
    species: str | int | None = None
    name: str = Field("modules", pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,59}$")
    longevity: Texts = ()
    beta: Annotated[tuple[_Beta, ...], *_Series] = (50, 100, 250, 500, 1000)
    cutoff: Annotated[tuple[_Cutoff, ...], *_Series] = (0.01, 0.02, 0.05, 0.1, 0.2)
    modularity: Literal["ratio", "fitness"] = "ratio"
    age_permutations: int = Field(1000, ge=1, le=100_000)
    gene_permutations: int = Field(100, ge=1, le=10_000)
    age_p: float = Field(0.001, gt=0, le=0.5)
    gene_p: float = Field(0.05, gt=0, le=1)
    same_age: Literal["auto", "independent", "together"] = "auto"
    sizes: Annotated[tuple[_Size, ...], *_Series] = (5, 10, 25, 50)
    draws: int = Field(1000, ge=1, le=10_000)
    folds: int = Field(5, ge=0, le=100)
    clock_from: Literal["modular", "regular", "genes"] = "modular"
    seed: Seed = 0

    @classmethod
    def checked(cls, /, **given: Any) -> Self:
        settings = super().checked(**given)
        if settings.folds == 1:
            raise GerographError("--folds must be at least 2, or 0 for no cross-validation.")
        if (least := 1 / (settings.age_permutations + 1)) >= settings.age_p:
            raise GerographError(
                f"{settings.age_permutations:,} permutations of the ages give no P under "
                f"{least:.3g}, so none could pass {settings.age_p:g}. "
                "Raise --age-permutations or --age-p."
            )
        return settings

    def series(self, kind: str) -> dict[str, float]:
        """The paper's names for the settings of a kind of subnetwork: m1, m2, ... or r1, ..."""
        values = self.beta if kind == MODULAR else self.cutoff
        return {f"{kind[0]}{number}": float(value) for number, value in enumerate(values, 1)}

    def main(self, kind: str) -> str:
        """The middle setting. It is fixed beforehand, so no result can have chosen it."""
        if kind == GENES:
            return "g2"
        names = list(self.series(kind))
        return names[(len(names) - 1) // 2]

    def rule(self, kind: str, values: tuple[float, ...]) -> Rule:
        form = growth.RATIO if self.modularity == "ratio" else growth.FITNESS
        return Rule(form if kind == MODULAR else growth.REGULAR, values)

    @property
    def permutations(self) -> Permutations:
        counts = (self.age_permutations, self.gene_permutations)
        return Permutations(*counts, self.age_p, self.gene_p, self.seed)
