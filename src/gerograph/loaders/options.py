"""What a user can say about a file, on the command line, in Python or in a recipe."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from gerograph.settings import Settings, Texts


def _conditions(value: Any) -> Any:
    """`COLUMN=VALUE` texts or a mapping, as a mapping to the values allowed."""
    if isinstance(value, dict):
        return {
            column: [*map(str, v)] if isinstance(v, list | tuple) else [str(v)]
            for column, v in value.items()
        }
    conditions: dict[str, list[str]] = {}
    for text in [value] if isinstance(value, str) else value:
        column, equals, allowed = text.partition("=")
        if not equals:
            raise ValueError(f"write '{text}' as COLUMN=VALUE")
        # Columns are found ignoring punctuation, so `a!=b` would keep the very rows that it bars.
        if column.rstrip().endswith(tuple("!<>~^")) or allowed.startswith("="):
            raise ValueError(f"'{text}' is not COLUMN=VALUE; only equality can be tested")
        conditions.setdefault(column.strip(), []).append(allowed.strip())
    return conditions


class LoadOptions(Settings):
    FILES = ("background", "mapping", "samples")

    name: str | None = None
    species: str | int | None = None
    where: Annotated[dict[str, list[str]], BeforeValidator(_conditions)] = Field(
        default_factory=dict
    )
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
