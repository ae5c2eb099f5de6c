"""No batch, written or deleted, is larger than a small heap can take."""

import pyarrow as pa

from gerograph.store.neo4j.batches import MOST_CELLS, batches
from gerograph.store.neo4j.relationships import _deletions


def test_batches_are_capped_by_rows_and_by_cells():
    lengths = [1] * 25 + [MOST_CELLS // 3] * 4 + [MOST_CELLS + 1]
    table = pa.table({"values": [[0.0] * length for length in lengths]})
    cut = list(batches(table, most_rows=10))
    assert [len(batch) for batch in cut] == [10, 10, 7, 2, 1]
    assert pa.concat_tables(cut) == table


def test_deletions_are_capped_by_rows_and_by_cells():
    half = MOST_CELLS // 2
    sources = [
        ("hub", 25, 0),
        ("wide", 4, 4 * half),
        ("a", 1, half),
        ("b", 1, half),
        ("c", 1, half),
    ]
    assert list(_deletions(sources, most_rows=10)) == [
        (["c", "b"], 2),
        (["a"], 1),
        *[(["wide"], 2)] * 2,
        *[(["hub"], 9)] * 3,
    ]
