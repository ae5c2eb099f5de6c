"""What a user can say about features."""

from typing import ClassVar, Literal

from pydantic import Field

from gerograph.settings import Settings, Texts, Words

DEFAULT_FAMILIES = ("go", "pathways", "adjacency", "go-evidence", "partner-go", "names")
AGING_WORDS = (
    *("aging", "ageing", "age-related", "senescence"),
    *("lifespan", "life span", "longevity", "progeria"),
)
RESTRICTION_WORDS = ("dietary restriction", "caloric restriction", "calorie restriction")
EVIDENCE_CODES = (
    *("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"),
    *("IBA", "IBD", "IKR", "IRD", "ISS", "ISO", "ISA", "ISM", "IGC", "RCA"),
    *("TAS", "NAS", "IC", "ND", "IEA"),
)


class FeatureSettings(Settings):
    """The defaults that depend on the label set are None."""

    FILES: ClassVar[tuple[str, ...]] = ("cypher",)

    features: Words | None = None
    cypher: Texts = ()
    labels: str | None = None
    species: str | int | None = None
    network: Texts = ()
    universe: str | None = None
    exclude: Texts = ()
    exclude_words: Words | None = None
    exclude_evidence: Words = ()
    exclude_channels: Words = ()
    dataset: Texts = ()
    collection: Texts = ()
    orbits: Literal[15, 73] = 15
    hubs: int = Field(default=30, ge=1)
    path_sources: int | None = Field(default=None, ge=100)
    weights: Texts = ()
    age_network: str | None = None
    calls: str | None = None
    active_quantile: float = Field(default=0.5, ge=0, lt=1)
    edge_share: float = Field(default=0.27, gt=0, le=1)
    distribution: Words = ()
    decimals: int | None = Field(default=None, ge=0, le=15)
    counting: Literal["constrained", "full"] = "constrained"
