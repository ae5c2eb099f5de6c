"""The types of interactions weighted by age."""

from gerograph.graph_schema.model import (
    FLOAT,
    FLOATS,
    TAXON,
    TEXT,
    NodeType,
    Property,
    RelationshipType,
)

TYPES = (
    NodeType(
        "AgeNetwork",
        "The weights that `weigh` derived from one network and one expression matrix.",
        (
            Property("id", TEXT, "`gerograph.weights:`, the taxon and the name"),
            Property("name", TEXT, "As on its `AGE_WEIGHTED` relationships"),
            TAXON,
            Property("network", TEXT, "The network that was weighted"),
            Property("expression", TEXT, "The data set that weighted it"),
            Property("ages", FLOATS, "The ages that `weights` follows, youngest first"),
            Property("age_unit", TEXT, "Such as `years`, if the source says"),
        ),
    ),
    RelationshipType(
        "AGE_WEIGHTED",
        "Gene",
        "Gene",
        "An interaction of two measured genes. The direction means nothing.",
        (
            Property("name", TEXT, "Its `AgeNetwork`"),
            Property("weights", FLOATS, "Per age: log2 of the flux, over that at even expression"),
            Property("trend", FLOAT, "Spearman's correlation of the weight with age"),
            Property("trend_fdr", FLOAT, "The trend's false discovery rate, among all edges"),
        ),
    ),
)
