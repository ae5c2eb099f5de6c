"""Counts what a database really holds, which edits by hand can set apart from its marker."""

from collections import Counter

from gerograph.graph_schema import NODES, RELATIONSHIPS, RelationshipType
from gerograph.layer_kinds import Kind
from gerograph.store.neo4j.server import Server
from gerograph.store.projection import Part


def altered_parts(server: Server, written: list[Part]) -> set[str]:
    """The names of the parts of which somebody deleted or copied rows.

    Neo4j keeps each type's total ready, so only a type whose total is off has to be scanned.
    """
    expected: Counter[str] = Counter()
    for part in written:
        expected[part.type] += part.size
    counts = ", ".join(f"COUNT {{ {_pattern(type_name)} }}" for type_name in expected)
    totals = server.rows(f"RETURN [{counts}]")[0][0]
    scanned = {
        type_name: _sizes_by_layer(server, type_name)
        for type_name, total in zip(expected, totals, strict=True)
        if total != expected[type_name]
    }
    return {
        part.name
        for part in written
        if part.type in scanned and scanned[part.type].get(part.layer) != part.size
    }


def tagged_parts(server: Server) -> list[str]:
    """The names of the parts in a database that has lost its marker."""
    prefixes = tuple(f"{kind.value}/" for kind in Kind)
    return [
        Part.name_of(type_name, layer)
        for type_name in (*NODES, *RELATIONSHIPS)
        for layer in _sizes_by_layer(server, type_name)
        if layer.startswith(prefixes)
    ]


def end_pattern(joins: RelationshipType) -> str:
    """The label is checked only where it tells apart the tables of one type."""
    tables = [other for other in RELATIONSHIPS.values() if other.name == joins.name]
    return f"(:{joins.end})" if len(tables) > 1 else "()"


def _pattern(type_name: str) -> str:
    joins = RELATIONSHIPS.get(type_name)
    return f"()-[x:{joins.name}]->{end_pattern(joins)}" if joins else f"(x:{type_name})"


def _sizes_by_layer(server: Server, type_name: str) -> dict[str, int]:
    rows = server.rows(f"MATCH {_pattern(type_name)} RETURN x.layer, count(*)")
    return {layer: size for layer, size in rows if isinstance(layer, str)}
