"""Streams chosen columns of a table as text, indexed by line number."""

import csv
import io
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from gerograph.loaders.reading.layout import Layout, is_blank, is_comment
from gerograph.loaders.reading.text import Chunk, TextFile


def read_rows(
    file: TextFile, layout: Layout, columns: Mapping[str, int], least_width: int
) -> Iterator[pd.DataFrame]:
    """Rows in batches, without blank lines and comments. A row needs `least_width` cells."""
    places = sorted({0, *columns.values()})
    for chunk in _read_ahead(_from_line(file, layout.first_line)):
        cells = _even_rows(chunk, layout, places)
        if cells is None:
            cells = _uneven_rows(file, chunk, layout, places, least_width)
        yield pd.DataFrame({name: cells[place] for name, place in columns.items()})


def cell_lists(file: TextFile, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and cells, for files whose rows differ in length."""
    for chunk in _from_line(file, 1):
        yield from _split(file, chunk, separator)


def _read_ahead(chunks: Generator[Chunk]) -> Iterator[Chunk]:
    """Unpacks the next chunk while this one is parsed: neither holds Python's lock for long."""
    with closing(chunks), ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, chunks, None)
        while chunk := coming.result():
            coming = reader.submit(next, chunks, None)
            yield chunk


def _from_line(file: TextFile, first_line: int) -> Generator[Chunk]:
    for chunk in file.chunks():
        skipped = max(0, first_line - chunk.first_line)
        parts = chunk.text.split("\n", skipped)
        if len(parts) > skipped and parts[-1]:
            yield Chunk(chunk.first_line + skipped, parts[-1])


def _even_rows(chunk: Chunk, layout: Layout, places: list[int]) -> pd.DataFrame | None:
    """The quick way, for a chunk in which each line is one row of the table's width."""
    table = _parsed(chunk, layout, places, quote='"')
    if table is None and layout.separator == "\t":
        # Publishers don't quote tab-separated cells, so free text may open with a quotation mark.
        table = _parsed(chunk, layout, places, quote=False)
        if table and any(pc.any(pc.starts_with(column, '"')).as_py() for column in table.columns):
            return None
    if table is None:
        return None
    trimmed = [pc.utf8_trim_whitespace(column) for column in table.columns]
    cells = pa.table(trimmed, table.column_names)
    frame = cells.to_pandas().set_axis(places, axis="columns")
    frame.index = pd.RangeIndex(chunk.first_line, chunk.first_line + len(frame))
    doubtful = np.flatnonzero(pc.less(cells["0"], "$").to_numpy())  # empty, or starts with ! or #
    if not len(doubtful):
        return frame
    lines = chunk.text.split("\n")
    return frame.drop(
        frame.index[[i for i in doubtful if is_blank(lines[i]) or is_comment(lines[i])]]
    )


def _parsed(chunk: Chunk, layout: Layout, places: list[int], quote: str | bool) -> pa.Table | None:
    names = [str(place) for place in places]
    content = chunk.text.encode()
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(content),
            arrow_csv.ReadOptions(column_names=[str(place) for place in range(layout.width)]),
            arrow_csv.ParseOptions(
                delimiter=layout.separator, quote_char=quote, ignore_empty_lines=False
            ),
            arrow_csv.ConvertOptions(
                include_columns=names,
                column_types=dict.fromkeys(names, pa.large_string()),
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid, pa.ArrowKeyError:
        return None
    line_breaks = np.count_nonzero(np.frombuffer(content, np.uint8) == ord("\n"))
    return table if table.num_rows == line_breaks + (not content.endswith(b"\n")) else None


def _uneven_rows(
    file: TextFile, chunk: Chunk, layout: Layout, places: list[int], least_width: int
) -> pd.DataFrame:
    unfinished = 0 if chunk.text.endswith("\n") else chunk.first_line + chunk.text.count("\n")
    rows = {}
    previous_width = 0
    for line, cells in _split(file, chunk, layout.separator):
        if line == unfinished and len(cells) < layout.width == previous_width:
            raise file.error("the file ends in the middle of a row. Is it cut off?", line)
        if len(cells) < least_width:
            raise file.error(f"the row has {len(cells)} of the {layout.width} columns.", line)
        if layout.header and any(cells[layout.width :]):
            raise file.error(f"the row has {len(cells)} cells, the header {layout.width}.", line)
        rows[line] = [cells[place] if place < len(cells) else "" for place in places]
        previous_width = len(cells)
    return pd.DataFrame(list(rows.values()), pd.Index(rows, dtype="int64"), places, dtype="str")


def _split(file: TextFile, chunk: Chunk, separator: str) -> Iterator[tuple[int, list[str]]]:
    texts = io.StringIO(chunk.text.removesuffix("\n") + "\n")
    lines = ["\n" if is_comment(text) or is_blank(text) else text for text in texts]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for cells in reader:
        # A row may span lines inside quotes, but a stray quote would swallow the rows after it.
        runs_on = reader.line_num - start > 1 or (cells and cells[-1].endswith("\n"))
        if runs_on and not _well_quoted(lines[start : reader.line_num], separator):
            raise file.error("a quotation mark opens and is not closed.", chunk.first_line + start)
        if cells:
            yield chunk.first_line + start, [cell.strip() for cell in cells]
        start = reader.line_num


def _well_quoted(lines: list[str], separator: str) -> bool:
    try:
        [cells] = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error:
        return False
    # Two stray marks pair up. What lies between them is rows, if it has tabs.
    return not any("\t" in cell and "\n" in cell for cell in cells)
