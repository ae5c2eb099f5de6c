"""The models that `train` can use. Each is a module here, with a `MODEL`."""

from importlib import import_module
from typing import TYPE_CHECKING, cast

from gerograph.errors import unknown_name

if TYPE_CHECKING:
    from gerograph.ml.fitting import Model

MODELS = (
    "logistic",
    "xgboost",
    "staged-xgboost",
    "svm",
    "naive-bayes",
    "balanced-forest",
    "easy-ensemble",
    "catboost",
    "positive-unlabelled",
    "walk",
)


def model_named(name: str) -> Model:
    if name not in MODELS:
        raise unknown_name("model", name, MODELS)
    return cast("Model", import_module(f"{__package__}.{name.replace('-', '_')}").MODEL)
