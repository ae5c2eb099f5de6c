"""Node and relationship types, declared once. DDL, import files and the docs derive from them."""

from gerograph.graph_schema import ages, core, maps, modules, signalling
from gerograph.graph_schema.model import NodeType, Property, RelationshipType

_TYPES = (*core.TYPES, *maps.TYPES, *ages.TYPES, *modules.TYPES, *signalling.TYPES)
NODES = {node.name: node for node in _TYPES if isinstance(node, NodeType)}
RELATIONSHIPS = {joins.table: joins for joins in _TYPES if isinstance(joins, RelationshipType)}

__all__ = ["NODES", "RELATIONSHIPS", "NodeType", "Property", "RelationshipType"]
