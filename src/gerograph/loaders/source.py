"""One file being loaded: its rows, the user's options and the count of what was dropped."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import pandas as pd

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.identifiers import Resolver
from gerograph.loaders.contents import Tally
from gerograph.loaders.id_systems import with_id_prefix
from gerograph.loaders.options import LoadOptions
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Head, Layout, header_key, split_line
from gerograph.loaders.reading.rows import read_rows
from gerograph.loaders.reading.text import TextFile
from gerograph.species import HUMAN, asked_taxon, species_name
from gerograph.user_paths import user_path

log = logging.getLogger(__name__)
Columns = Mapping[str, Sequence[str]]  # our name for a column, and the names that files give it
Batches = Iterator[pd.DataFrame]
OWN_SPECIES_SHARE = 0.9
_EXTENSIONS = re.compile(r"(?i)(\.[a-z][a-z\d]{1,4})??(\.(gz|bz2|xz|zst|zip))?$")


class Source:
    def __init__(
        self,
        format_name: str,
        file: TextFile,
        options: LoadOptions,
        resolver_for: Callable[[int], Resolver],
    ) -> None:
        self.format_name = format_name
        self.file = file
        self.options = options
        self.resolver_for = resolver_for
        self.stem = options.name or _EXTENSIONS.sub("", file.path.name, 1)  # of its layers' names
        self.tally = Tally()
        self.filtered = False  # whether --where has been applied
        self.computed_columns: set[str] = set()  # to which the loader applies `where` itself
        self._unmatched: dict[str, set[str]] = {}  # values of --where that no row has had
        self.asked_taxon = asked_taxon(options.species)

    @cached_property
    def head(self) -> Head:
        return Head(self.file)

    def companion(self, path: str, what: str) -> Source:
        """A second file that an option names, such as a table of samples."""
        options = LoadOptions(species=self.options.species)
        return Source(what, TextFile(user_path(path)), options, self.resolver_for)

    def taxon(self, own: int | None = None) -> int:
        """The file's own species, else the one asked for, else human."""
        if own and self.asked_taxon and own != self.asked_taxon:
            raise self.file.error(
                f"it holds {species_name(own)} data, not {species_name(self.asked_taxon)}."
            )
        return own or self.asked_taxon or HUMAN

    def wrong_format(self, expected: str) -> GerographError:
        lines = self.head.lines or self.head.comments
        if not lines:
            return self.file.error("the file is empty.")
        number, line = next(iter(lines.items()))
        return self.file.error(
            f"this is not in the format '{self.format_name}': expected {expected}, "
            f"but it starts with {line[:60]!r}.",
            number,
        )

    def named_rows(self, required: Columns, optional: Columns | None = None) -> Batches:
        """The rows of a table with a header. An optional column that is absent is left empty."""
        layout = self.head.with_header(required)
        if layout is None:
            names = listed((f"'{names[0]}'" for names in required.values()), most=8)
            raise self.wrong_format(f"a header with the columns {names}")
        wanted = {**required, **(optional or {})}
        places = {name: layout.position(names) for name, names in wanted.items()}
        found = {name: place for name, place in places.items() if place is not None}
        absent = dict.fromkeys(places.keys() - found.keys(), "")
        least_width = 1 + max(found[name] for name in required)
        return (rows.assign(**absent) for rows in self.rows(layout, found, least_width))

    def placed_rows(
        self, columns: Mapping[str, int], is_data: Callable[[list[str]], bool], expected: str
    ) -> Batches:
        """The rows of a format whose columns are known by their places."""
        width = 1 + max(columns.values())
        layout = self.head.without_header(lambda row: len(row) >= width and is_data(row))
        if layout is None:
            raise self.wrong_format(expected)
        for number, line in self.head.lines.items():
            # It may be a header, or a damaged first row.
            if number < layout.first_line and any(split_line(line, layout.separator)[width - 1 :]):
                log.warning("%s", self.file.error(f"left out as a header: {line[:60]!r}.", number))
        return self.rows(layout, columns, width)

    def rows(self, layout: Layout, columns: Mapping[str, int], least_width: int = 1) -> Batches:
        """Counted, and filtered by --where."""
        names = [name for name in self.options.where if name.lower() not in self.computed_columns]
        places = {f"where {name}": self.place(layout, name) for name in names}
        self.filtered = True
        for rows in read_rows(self.file, layout, {**columns, **places}, least_width):
            self.tally.read += len(rows)
            for name in names:
                rows = self._allowed(rows, rows[f"where {name}"], name)
            for name, place in columns.items():
                if name.startswith("gene") and place < len(layout.header):
                    rows = rows.assign(**{name: with_id_prefix(layout.header[place], rows[name])})
            yield rows[list(columns)]

    def where(self, rows: pd.DataFrame, column: str) -> pd.DataFrame:
        """Filtered by --where on one of the `computed_columns`."""
        for name in self.options.where:
            if name.lower() == column:
                rows = self._allowed(rows, rows[column], name)
        return rows

    def _allowed(self, rows: pd.DataFrame, texts: pd.Series, condition: str) -> pd.DataFrame:
        """Ignoring case, and the `.0` that a whole number gains in a column of floats."""
        allowed = [value.lower() for value in self.options.where[condition]]
        values = {f"{v}.0": v for v in allowed if v.isdecimal()} | {v: v for v in allowed}
        texts = texts.str.lower()
        matches = texts.isin(values)
        unmatched = self._unmatched.setdefault(condition, set(allowed))
        unmatched.difference_update(map(values.get, texts[matches].unique()))
        return self.tally.drop(rows, ~matches, "--where")

    def place(self, layout: Layout, column: str) -> int:
        """The column that a user named, by its header or by its number from 1."""
        if column in layout.header:
            return layout.header.index(column)
        place = layout.position([column])
        if place is not None:
            return place
        if cells.is_count(column) and 1 <= int(column) <= layout.width:
            return int(column) - 1
        names = filter(header_key, layout.header) if layout.header else range(1, layout.width + 1)
        raise self.file.error(str(unknown_name("column", column, map(str, names))))

    def gathered(self, batches: Iterable[pd.DataFrame]) -> pd.DataFrame:
        kept = [rows for rows in batches if len(rows)]
        for column, values in self._unmatched.items():
            while values:
                log.warning(
                    "%s: no row matches --where %s=%s", self.file.path, column, values.pop()
                )
        if not kept:
            reasons = listed(f"{n:,} {reason}" for reason, n in self.tally.dropped.items())
            raise self.file.error(
                f"no rows are left ({reasons})." if reasons else "it has no rows."
            )
        return pd.concat(kept).rename_axis("line")

    def of_one_species(
        self, batches: Iterable[pd.DataFrame], *columns: str
    ) -> tuple[int, pd.DataFrame]:
        """The file's species and its rows, by `columns` of taxon ids, which are then removed.

        At most two species are held in memory, however many the file has.
        """
        preferred = self.asked_taxon or HUMAN
        counts: Counter[int] = Counter()
        held: defaultdict[int, list[pd.DataFrame]] = defaultdict(list)
        first_seen = None
        for rows in batches:
            taxa = cells.taxa(rows[columns[0]])
            for column in columns[1:]:
                taxa = taxa.where(taxa == cells.taxa(rows[column]), 0)
            counts.update(taxa.value_counts().to_dict())
            first_seen = first_seen or max(
                counts.keys() - {0}, key=counts.__getitem__, default=None
            )
            for taxon in {preferred, first_seen or preferred}:
                held[taxon].append(rows[taxa == taxon].drop(columns=list(columns)))
        own = first_seen and counts[first_seen] >= OWN_SPECIES_SHARE * (counts.total() - counts[0])
        asked_is_present = self.asked_taxon and counts[preferred]
        taxon = self.taxon(first_seen) if own and not asked_is_present else preferred
        if counts.total() and not counts[taxon]:
            present = listed(species_name(t) for t, _ in counts.most_common() if t)
            raise self.file.error(
                f"it has no {species_name(taxon)} rows. Choose with --species from: {present}."
            )
        if others := counts.total() - counts[taxon]:
            self.tally.dropped["other species"] += others
        return taxon, self.gathered(held[taxon])
