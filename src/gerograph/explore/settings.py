"""What a user can say about a shortlist and about a neighbourhood."""

from pydantic import Field

from gerograph.settings import Settings, Texts


class ShortlistSettings(Settings):
    count: int | None = Field(default=None, ge=1)
    known: bool = False
    among: str | None = None
    exclude: Texts = ()
    flag: Texts = ()
    max_per_group: int | None = Field(default=None, ge=1)
    group_by: Texts = ()
    orthologs: str | int | None = None
    drugs: bool = False
    order: str = "score"


class NeighbourhoodSettings(Settings):
    hops: int = Field(default=1, ge=1, le=3)
    network: Texts = ()
    min_score: float | None = Field(default=None, ge=0, le=1)
    min_weight: float | None = None
    max_partners: int = Field(default=25, ge=0)
    age: float | None = Field(default=None, allow_inf_nan=False)
    trend: bool = False
    weights: str | None = None
    replicate: str | None = None
    drugs: bool = False
