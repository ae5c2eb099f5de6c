"""What a node type, a relationship type and a property are."""

from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True)
class ValueType:
    """One type of value, in the words of each system that stores it."""

    name: str
    arrow: pa.DataType
    ladybug: str
    neo4j_import: str


TEXT = ValueType("text", pa.string(), "STRING", "string")
INTEGER = ValueType("integer", pa.int64(), "INT64", "long")
FLOAT = ValueType("float", pa.float64(), "DOUBLE", "double")
TEXTS = ValueType("list of text", pa.list_(pa.string()), "STRING[]", "string[]")
INTEGERS = ValueType("list of integers", pa.list_(pa.int64()), "INT64[]", "long[]")
FLOATS = ValueType("list of floats", pa.list_(pa.float64()), "DOUBLE[]", "double[]")


@dataclass(frozen=True)
class Property:
    name: str
    type: ValueType
    meaning: str


TAXON = Property("taxon", INTEGER, "NCBI taxon id, such as 9606")


@dataclass(frozen=True)
class NodeType:
    """A node label. Its first property is the unique `id`."""

    name: str
    meaning: str
    properties: tuple[Property, ...]
    reveals_labels: bool = False

    @property
    def arrow_schema(self) -> pa.Schema:
        return pa.schema([(p.name, p.type.arrow) for p in self.properties])


@dataclass(frozen=True)
class RelationshipType:
    name: str
    start: str
    end: str
    meaning: str
    properties: tuple[Property, ...] = ()
    reveals_labels: bool = False
    has_other_ends: bool = False  # a further end of a type; no built-in query may read it

    @property
    def table(self) -> str:
        """Its key in `RELATIONSHIPS`, in a projector's tables and in the embedded engine."""
        return f"{self.name}_{self.end.upper()}" if self.has_other_ends else self.name

    @property
    def arrow_schema(self) -> pa.Schema:
        ends = [("start", pa.string()), ("end", pa.string())]
        return pa.schema([*ends, *((p.name, p.type.arrow) for p in self.properties)])
