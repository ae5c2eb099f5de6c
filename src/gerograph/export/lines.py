"""Builds many lines of text at once, from columns."""

from collections.abc import Callable
from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

type Column = pa.Array | pa.ChunkedArray
type Piece = str | Column


def joined(*pieces: Piece) -> pa.ChunkedArray:
    """Missing where any piece is."""
    return pc.binary_join_element_wise(*pieces, "")


def replaced(texts: pa.ChunkedArray, replacements: dict[str, str]) -> pa.ChunkedArray:
    for old, new in replacements.items():
        texts = pc.replace_substring(texts, old, new)
    return texts


def mended(texts: Column, is_faulty: Column, mend: Callable[[str], str]) -> pa.Array:
    """Only the few faulty texts go through Python."""
    texts, is_faulty = (pa.chunked_array([x]).combine_chunks() for x in (texts, is_faulty))
    others = [mend(text) for text in texts.filter(is_faulty).to_pylist()]
    return pc.replace_with_mask(texts, is_faulty.fill_null(False), pa.array(others, pa.string()))


def on_one_line(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """Tabs, line ends and the other characters that XML and TSV can't hold become spaces."""
    return pc.replace_substring_regex(texts, r"[\x00-\x1f\x{fffe}\x{ffff}]", " ")


def write_lines(stream: BinaryIO, *pieces: Piece) -> None:
    """A missing piece is left out of its line."""
    # Arrow's own "skip" drops a row whose pieces are all missing.
    lines = pc.binary_join_element_wise(*pieces, "\n", "", null_handling="replace")
    stream.write("".join(lines.to_pylist()).encode())


def quoted(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    """As a string of JSON or of Turtle."""
    return joined('"', replaced(on_one_line(texts), {"\\": "\\\\", '"': '\\"'}), '"')
