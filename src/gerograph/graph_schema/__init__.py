"""Node and relationship types, declared once. DDL, validation and the docs derive from them."""

from gerograph.graph_schema.declarations import NODES, RELATIONSHIPS
from gerograph.graph_schema.model import NodeType, Property, RelationshipType

__all__ = ["NODES", "RELATIONSHIPS", "NodeType", "Property", "RelationshipType"]
