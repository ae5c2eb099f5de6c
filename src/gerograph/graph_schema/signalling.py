"""The types of signalling."""

from gerograph.graph_schema.model import NodeType, RelationshipType

TYPES: tuple[NodeType | RelationshipType, ...] = ()
