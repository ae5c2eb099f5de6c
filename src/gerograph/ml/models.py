"""The models that `train` can use."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from scipy import sparse

from gerograph.arrays import Floats, Mask
from gerograph.errors import unknown_name
from gerograph.ml import logistic
from gerograph.ml.blocks import Block


class Fit(Protocol):
    def margins(self, matrix: sparse.csr_array) -> Floats:
        """A log-odds for each row."""


@dataclass(frozen=True)
class Model:
    """`prepare` sees every row but no label. `fit` sees only a fold's training rows."""

    name: str
    prepare: Callable[[list[Block]], list[Block]]
    fit: Callable[[sparse.csr_array, Mask], Fit]


MODELS = {model.name: model for model in (Model("logistic", logistic.scaled, logistic.fit),)}


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise unknown_name("model", name, MODELS)
    return MODELS[name]
