"""What a user can say about a training run."""

from typing import Literal

from pydantic import Field

from gerograph.features.settings import FeatureSettings
from gerograph.settings import Seed


class TrainSettings(FeatureSettings):
    FILES = ("cypher", "groups")

    labels: str
    name: str | None = None
    model: str = "logistic"
    folds: int = Field(default=5, ge=2, le=100)
    repeats: int = Field(default=5, ge=1, le=100)
    seed: Seed = 0
    negatives: str | None = None
    groups: str | None = None
    test_on: Literal["folds", "least-studied"] = "folds"
