"""What a user can say about a file, on the command line, in Python or in a recipe."""

from typing import Literal

from pydantic import Field

from gerograph.settings import Conditions, Settings, Texts


class LoadOptions(Settings):
    FILES = ("background", "mapping", "samples")

    name: str | None = None
    species: str | int | None = None
    where: Conditions = Field(default_factory=dict)
    part: str | None = None
    source: str | None = None
    release: str | None = None
    licence: str | None = None
    restricted: bool = False

    # Only the formats that name these take them.
    column: Texts = ()
    as_: Literal["pathways", "sets"] = "pathways"
    only: Texts = ()
    background: str | None = None
    term: Texts = ()
    to: str | int | None = None
    mapping: str | None = None
    samples: str | None = None
    scale: Literal["log2", "linear"] | None = None
    gene: str | None = None
    partners: int | None = Field(default=None, ge=1)
    min_score: float | None = Field(default=None, allow_inf_nan=False)
    weight: str | None = None
    edge_kind: (
        Literal["physical", "genetic", "functional", "coexpression", "unspecified"] | None
    ) = None


FOR_EVERY_FORMAT = frozenset(
    {"name", "species", "where", "part", "source", "release", "licence", "restricted"}
)
