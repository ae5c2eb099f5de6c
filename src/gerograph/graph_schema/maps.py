"""The types of pathway maps as they are drawn: boxes of genes, and the arrows between them."""

from gerograph.graph_schema.model import TAXON, TEXT, NodeType, Property, RelationshipType

_NETWORK = Property("network", TEXT, "The name under which the relations were loaded")

TYPES = (
    NodeType(
        "MapEntry",
        "A box of genes on a KEGG map. Boxes of one map that hold the same genes are one entry.",
        (
            Property("id", TEXT, "`gerograph.entry:`, the taxon, the layer, the map and a number"),
            Property("pathway", TEXT, "The id of the map's `Pathway`"),
            TAXON,
        ),
    ),
    RelationshipType("IN_ENTRY", "Gene", "MapEntry", "To a box that holds the gene.", (_NETWORK,)),
    RelationshipType(
        "LEADS_TO",
        "MapEntry",
        "MapEntry",
        "A relation of any type between two boxes of one map, from its first entry to its second.",
        (_NETWORK,),
    ),
)
