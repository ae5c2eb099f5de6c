"""Finds where a table starts, what separates its cells and which column is which."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from gerograph.loaders.reading.text import LONGEST_LINE, TextFile

SEPARATORS = ("\t", ",", ";", "|", " ")
HEAD_LINES = 200
MOST_TITLE_LINES = 30
# `#1` and a spreadsheet's errors are values. A pasted table may keep its Markdown fence.
_COMMENT = re.compile(r'"?(?:!|```|#(?!\d|N/A|NAME\?|(?:REF|VALUE|DIV/0|NUM|NULL)!))')
_OLD_NCBI_HEADER = re.compile(r"#Format: (.*?) \(tab is used")
_SEPARATING_COMMA = re.compile(r"(?<!\d),|,(?!\d)")

csv.field_size_limit(2 * LONGEST_LINE)


def is_comment(line: str) -> bool:
    return _COMMENT.match(line) is not None


def is_blank(line: str) -> bool:
    return not line.strip(' \t,;|"\n\u00a0\x1a')


def header_key(cell: str) -> str:
    """`Entrez Gene ID`, `entrez_gene_id` and `#entrez.gene.id` are one name."""
    return "".join(filter(str.isalnum, cell.casefold()))


def split_line(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


@dataclass(frozen=True)
class Layout:
    separator: str
    first_line: int  # of the data
    width: int
    header: tuple[str, ...] = ()

    def position(self, names: Sequence[str]) -> int | None:
        """The place of the first of `names` that the header has."""
        keys = [header_key(cell) for cell in self.header]
        return next((keys.index(k) for k in map(header_key, names) if k and k in keys), None)


class Head:
    """The first lines of a file, by line number."""

    def __init__(self, file: TextFile) -> None:
        self.comments: dict[int, str] = {}
        self.lines: dict[int, str] = {}
        last_comment: dict[int, str] = {}  # it may be the header
        for number, line in _numbered_lines(file):
            if match := _OLD_NCBI_HEADER.match(line):
                line = "#" + match[1].replace(" ", "\t")
            if is_comment(line):
                if not self.lines:
                    last_comment = {number: line}
                if len(self.comments) < HEAD_LINES:
                    self.comments[number] = line
            elif not is_blank(line):
                self.lines[number] = line
                if len(self.lines) == HEAD_LINES:
                    break
        self.comments |= last_comment

    def stated(self, pattern: str) -> str | None:
        """What a comment says, such as the release: the first group of `pattern`."""
        found = (re.search(pattern, line, re.IGNORECASE) for line in self.comments.values())
        return next((match[1] for match in found if match), None)

    def with_header(self, required: Mapping[str, Sequence[str]]) -> Layout | None:
        """The layout under the first line that has one of the names of each required column."""
        wanted = [set(map(header_key, names)) for names in required.values()]
        for number, line, letters in self._possible_headers:
            if not all(any(key in letters for key in keys) for keys in wanted):
                continue
            for separator in self.separators:
                header = tuple(split_line(line, separator))
                if not all(keys.intersection(map(header_key, header)) for keys in wanted):
                    continue
                below = (text for n, text in self.lines.items() if n > number)
                rows = [split_line(text, separator) for text in below]
                header = ("", *header) if _have_row_numbers(rows, len(header)) else header
                layout = Layout(separator, number + 1, len(header), header)
                if self._mostly_as_wide(layout, rows):
                    return layout
        return None

    @cached_property
    def _possible_headers(self) -> list[tuple[int, str, str]]:
        lines = sorted((self.comments | dict(islice(self.lines.items(), MOST_TITLE_LINES))).items())
        return [(number, line, header_key(line)) for number, line in lines]

    def without_header(self, is_data: Callable[[list[str]], bool]) -> Layout | None:
        """The layout from the first line whose cells look like the format's data."""
        for number, line in islice(self.lines.items(), MOST_TITLE_LINES):
            for separator in self.separators:
                if is_data(cells := split_line(line, separator)):
                    return Layout(separator, number, len(cells))
        return None

    @cached_property
    def separators(self) -> list[str]:
        """Those that split most lines come first: a title may hold any of them."""

        def splits_few(separator: str) -> bool:
            widths = Counter(len(split_line(line, separator)) for line in self.lines.values())
            return widths.pop(1, 0) >= widths.total()

        # Beside semicolons, commas between digits are decimal marks.
        lines = self.lines.values()
        semicolons = sum(len(split_line(line, ";")) > 1 for line in lines)
        commas = sum(_SEPARATING_COMMA.search(line) is not None for line in lines)
        return sorted(SEPARATORS, key=lambda s: (splits_few(s), s == "," and semicolons > commas))

    def _mostly_as_wide(self, layout: Layout, rows: list[list[str]]) -> bool:
        """Tells a header from a title that happens to hold a column's name."""
        if layout.separator == " " and layout.width > 1:
            return 2 * sum(len(row) == layout.width for row in rows) > len(rows)
        if sum(map(bool, layout.header)) == 1:
            end = 1 + max(place for place, cell in enumerate(layout.header) if cell)
            too_wide = sum(any(row[end:]) for row in rows)  # a spreadsheet pads a title
            return layout.separator == self.separators[0] and 2 * too_wide <= len(rows)
        return 2 * sum(len(row) > 1 for row in rows) >= len(rows)


def _have_row_numbers(rows: list[list[str]], header_width: int) -> bool:
    """R's `write.table` numbers the rows, and leaves that column out of the header."""
    return len(rows) > 1 and all(
        len(row) == header_width + 1 and row[0] == str(number) and row[-1]
        for number, row in enumerate(rows, 1)
    )


def _numbered_lines(file: TextFile) -> Iterator[tuple[int, str]]:
    for chunk in file.chunks(size=100_000):
        yield from enumerate(chunk.text.removesuffix("\n").split("\n"), chunk.first_line)
