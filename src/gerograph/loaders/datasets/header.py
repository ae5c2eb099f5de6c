"""Finds the header of a table whose column names are not known beforehand."""

from collections import Counter
from itertools import islice

from gerograph.loaders.gene_columns import is_number
from gerograph.loaders.reading.cells import MISSING
from gerograph.loaders.reading.layout import MOST_TITLE_LINES, Layout, split_line
from gerograph.loaders.source import Source


def first_rows(source: Source, separator: str, first_line: int = 1) -> dict[int, list[str]]:
    lines = ((n, line) for n, line in source.head.lines.items() if n >= first_line)
    return {n: split_line(line, separator) for n, line in islice(lines, 2 * MOST_TITLE_LINES)}


def headed_layout(source: Source, expected: str) -> Layout:
    """Under the first line that names nearly every column.

    A header that is one field short, as R writes it, lacks the name of the first column.
    """
    separator = source.head.separators[0]
    rows = first_rows(source, separator)
    widths = Counter(map(len, rows.values()))
    width = max(widths, key=lambda width: (widths[width], width), default=0)
    if width < 2:
        raise source.wrong_format(expected)
    rows = _commented_header(source, separator, rows, width) | rows
    usual = [cells for cells in rows.values() if len(cells) == width]
    fullest = sorted(map(_filled, usual))[len(usual) // 2]
    lines = list(rows.items())
    for (number, cells), (_, below) in zip(lines, [*lines[1:], (0, [])], strict=True):
        if _filled(cells) < fullest - 1 or _is_title(cells, below, usual, fullest):
            continue
        if len(cells) < width or (all(below[-1:]) and _lacks_first_name(cells, usual)):
            cells = ["", *cells[: width - 1]]
        return Layout(separator, number + 1, max(width, len(cells)), tuple(cells))
    raise source.wrong_format(expected)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _has_value(cells: list[str]) -> bool:
    return any(is_number(cell) or (cell and cell in MISSING) for cell in cells[1:])


def _is_title(cells: list[str], below: list[str], usual: list[list[str]], fullest: int) -> bool:
    """A line that leaves columns unnamed, and has no values right below it."""
    if _filled(cells[1:]) >= fullest - 1 or _has_value(below):
        return False
    return _filled(cells) == 1 or 2 * sum(map(_has_value, usual)) > len(usual)


def _lacks_first_name(cells: list[str], usual: list[list[str]]) -> bool:
    """A spreadsheet pads a short header at its end, above a column that is full."""
    full = sum(bool(row[-1]) for row in usual) >= len(usual) - 1
    return full and len(cells) == len(usual[-1]) and all(cells[:-1]) and not cells[-1]


def _commented_header(
    source: Source, separator: str, rows: dict[int, list[str]], width: int
) -> dict[int, list[str]]:
    first = min(rows)
    cells = split_line(source.head.comments.get(first - 1, "").lstrip("# "), separator)
    fits = separator != " " and _filled(cells) == width and _has_value(rows[first])
    return {first - 1: cells} if fits else {}
