"""What a user can say about the study."""

from pydantic import Field

from gerograph.settings import Seed, Texts, Words
from gerograph.settings import Settings as BaseSettings


class Settings(BaseSettings):
    FILES = ("groups", "table", "table_labels")

    labels: str = "genage"
    name: str | None = None
    union: bool = False
    network: Texts = ()
    coexpression: Texts = ()
    folds: int = Field(default=5, ge=2, le=100)
    repeats: int | None = Field(default=None, ge=1, le=100)  # the default depends on `table`
    seed: Seed = 0
    quick: bool = False
    groups: str | None = None
    universe: str | None = None
    exclude: Texts = ()
    exclude_words: Words | None = None
    exclude_evidence: Words = ()
    species: str | int | None = None
    table: str | None = None
    table_labels: str | None = None

    @property
    def needs_no_graph(self) -> bool:
        return self.table is not None or self.table_labels is not None
