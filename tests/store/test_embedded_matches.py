"""LadybugDB against brute force. Several of its releases lost matches without an error."""

import random
from itertools import permutations, product

import ladybug
import pyarrow as pa
import pytest

from gerograph.store.embedded.engine import open_database

ARROWS = {"out": "-{}->", "in": "<-{}-", "both": "-{}-"}


def step(edges, node, way, network):
    own = [(a, b) for a, b, name in edges if network in (None, name)]
    forward = [b for a, b in own if a == node and way != "in"]
    return forward + [a for a, b in own if b == node and way != "out"]


def fill(connection, size, edges):
    connection.execute("CREATE NODE TABLE G(id STRING, PRIMARY KEY (id))")
    connection.execute("CREATE REL TABLE R(FROM G TO G, network STRING)")
    connection.execute("COPY G FROM $rows", {"rows": pa.table({"id": [*map(str, range(size))]})})
    columns = [[*map(str, column)] for column in zip(*edges, strict=True)]
    connection.execute("COPY R FROM $rows", {"rows": pa.table(columns, ["a", "b", "network"])})


@pytest.mark.parametrize("seed", range(6))
def test_matches_of_up_to_three_hops(tmp_path, seed):
    rng, size = random.Random(seed), 6 + seed % 6 * 5
    pairs = rng.sample([*permutations(range(size), 2)], 2 * size)
    edges = [(a, b, rng.choice("xy")) for a, b in pairs]
    with (
        open_database(tmp_path / "graph", read_only=False) as database,
        ladybug.Connection(database) as connection,
    ):
        fill(connection, size, edges)
        for hops, network in product((1, 2, 3), ("x", "y", None)):
            for _ in range(8):
                starts, ways = (
                    rng.sample(range(size), rng.choice([1, 3])),
                    rng.choices([*ARROWS], k=hops),
                )
                expected = starts
                for way in ways:
                    expected = [end for node in expected for end in step(edges, node, way, network)]
                edge = f"[:R {{network: '{network}'}}]" if network else "[:R]"
                path = "".join(f"{ARROWS[w].format(edge)}(n{i + 1}:G)" for i, w in enumerate(ways))
                where = "= $ids[1]" if len(starts) == 1 else "IN $ids"
                query = f"MATCH (n0:G){path} WHERE n0.id {where} RETURN n{hops}.id"
                found = connection.execute(query, {"ids": [*map(str, starts)]}).get_all()
                assert sorted(int(end) for (end,) in found) == sorted(expected), query
