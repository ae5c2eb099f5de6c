"""Whole graphs and query results, in forms that can be compared."""

import re
from collections import Counter
from contextlib import closing

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.store.folder import Folder
from gerograph.store.neo4j.relationships import holds_scores
from gerograph.store.neo4j.server import Server
from gerograph.store.projection import Projection

TYPES = NODES | RELATIONSHIPS


def _entry(kind, properties):
    # By repr, NaN equals NaN and 1 differs from 1.0.
    return kind, repr(sorted((k, v) for k, v in properties.items() if v is not None))


def projected(path):
    """The graph that a workspace's layers stand for, with each run's scores on its genes."""
    folder = Folder(path)
    with folder.locked():
        parts = Projection(folder, folder.manifest()).parts
        rows = [(p.type, row | {"layer": p.layer}) for p in parts for row in p.table().to_pylist()]
    nodes = {row["id"]: row for kind, row in rows if kind in NODES}
    for kind, row in rows:
        if holds_scores(kind):
            run = row["layer"].rpartition("/")[2]
            nodes[row["end"]] |= {f"{run}_score": row["score"], f"{run}_rank": row["rank"]}
    return Counter(_entry(TYPES[kind].name, row) for kind, row in rows)


def held_by(server):
    """Everything in a Neo4j database but the marker."""
    rows = server.rows("MATCH (n:!GerographMarker) RETURN labels(n), properties(n)")
    rows += server.rows("MATCH (a)-[r]->(b) RETURN [type(r)], r {.*, start: a.id, end: b.id}")
    return Counter(_entry(":".join(sorted(kinds)), properties) for kinds, properties in rows)


def differences(found, expected):
    """What is extra and what is missing, cut short enough to read. Empty if they are equal."""
    sides = {"extra": found - expected, "missing": expected - found}
    return {side: [str(x)[:400] for x in list(rows)[:4]] for side, rows in sides.items() if rows}


def write_by_hand(uri, *statements):
    with closing(Server.from_environment(uri)) as server, server.transaction(write=True) as open_:
        for statement in statements:
            open_.run(statement).consume()


def answer(engine, query, parameters):
    """The rows, in no order. A stored list keeps its order; a collected one has none."""
    table = engine.read(query, **parameters)
    assert table.schema == query.schema
    collected = re.findall(r"collect\(.*?\) AS (\w+)", query.text)
    columns = [
        [sorted(items, key=repr) for items in column] if name in collected else column
        for name, column in table.to_pydict().items()
    ]
    return Counter(map(repr, zip(*columns, strict=True)))
