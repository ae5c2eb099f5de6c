"""What a user can say about the study."""

from typing import Literal

from pydantic import Field

from gerograph import settings
from gerograph.derived.age_limits import LEAST_AGES
from gerograph.settings import Seed, Words


class Settings(settings.Settings):
    """The layers that are None are found among those loaded."""

    network: str | None = None
    expression: str | None = None
    bins: int | None = Field(default=None, ge=LEAST_AGES)
    weights: str | None = None
    labels: str = "genage"
    second_labels: str | None = None
    other_lists: Words | None = None
    cancer: Words | None = None
    species: str | int | None = None
    grid: Literal["quick", "full"] = "quick"
    name: str | None = None
    folds: int = Field(default=5, ge=2, le=20)
    seed: Seed = 0
    # These are checked, and given their defaults, as settings of the feature families.
    calls: str | None = None
    active_quantile: float | None = None
    edge_share: float | None = None
    decimals: int | None = None
    counting: str | None = None
