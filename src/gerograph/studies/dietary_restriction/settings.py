"""What a user can say about the study."""

from typing import Literal

from pydantic import Field, field_validator

from gerograph.errors import GerographError, unknown_name
from gerograph.settings import Seed, Texts, Words
from gerograph.settings import Settings as BaseSettings

# The paper's most telling first. The consensus goes by this order, never by the results.
SINGLE_TYPES = (
    *("go", "pathdip", "kegg", "kegg-influence", "ppi-adjacency", "ppi-measures"),
    *("protein-descriptors", "coexpression", "tissue-expression"),
)
MERGED_TYPES = ("merged-imputed", "merged-intersection")
TYPES = (*SINGLE_TYPES, *MERGED_TYPES)
MODELS = ("balanced-forest", "easy-ensemble", "xgboost", "catboost")


def _known(what: str, name: str, names: tuple[str, ...]) -> str:
    if name not in names:
        raise unknown_name(what, name, names)
    return name


class Settings(BaseSettings):
    """`types` and `models` are None for all that can be run."""

    FILES = ("groups",)

    name: str = "dietary-restriction"
    labels: str | None = None
    universe: str | None = None
    groups: str | None = None
    types: Words | None = Field(default=None, min_length=1)
    models: Words | None = Field(default=None, min_length=1)
    source: Texts = ()
    grid: Literal["quick", "full"] = "quick"
    least_genes: int | None = Field(default=None, ge=1)
    consensus: Words = Field(default=(), max_length=2)
    signature: str | None = None
    exclude_words: Words | None = None
    folds: int = Field(default=10, ge=2, le=100)
    inner_folds: int = Field(default=5, ge=2, le=100)
    seed: Seed = 0

    @field_validator("types")
    @classmethod
    def _types_exist(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_known("feature type", name, TYPES) for name in names)

    @field_validator("models")
    @classmethod
    def _models_exist(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(_known("model of this study", name, MODELS) for name in names)

    def named_sources(self) -> dict[str, str]:
        """A layer's name, by feature type."""
        named = {}
        for text in self.source:
            kind, _, layer = text.partition("=")
            if not layer:
                raise GerographError(f"Give --source as TYPE=LAYER, not '{text[:60]}'.")
            if _known("single feature type", kind, SINGLE_TYPES) in named:
                raise GerographError(f"--source names two layers for {kind}.")
            named[kind] = layer
        return named

    def named_consensus(self) -> list[tuple[str, str]]:
        pairs = []
        for text in self.consensus:
            kind, _, model = text.partition(":")
            if kind not in (self.types or TYPES) or model not in (self.models or MODELS):
                raise GerographError(
                    f"Give --consensus as TYPE:MODEL, of the types and models that are run, such "
                    f"as go:balanced-forest. '{text[:60]}' is not."
                )
            pairs.append((kind, model))
        return pairs

    def asks_for(self, kind: str) -> bool:
        """Such a type is an error, rather than skipped, if it can't be run."""
        in_consensus = kind in dict(self.named_consensus())
        return kind in (self.types or ()) or kind in self.named_sources() or in_consensus
