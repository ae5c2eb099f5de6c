"""The types of modules."""

from gerograph.graph_schema.model import NodeType, RelationshipType

TYPES: tuple[NodeType | RelationshipType, ...] = ()
