"""What comes before the values of an expression matrix: plain, GCT or a GEO series matrix."""

import math
import re
from dataclasses import dataclass, field, replace

from gerograph.errors import listed
from gerograph.loaders.datasets.ages import Trait, age_rank
from gerograph.loaders.datasets.gene_rows import check_header
from gerograph.loaders.datasets.header import first_rows, headed_layout
from gerograph.loaders.reading.cells import is_count
from gerograph.loaders.reading.layout import Layout, is_blank, split_line
from gerograph.loaders.source import Source
from gerograph.species import find_taxon, species_name

_EXPECTED = "a header of sample names, then a row of numbers for each gene"
_TABLE_BEGINS = "!series_matrix_table_begin"
_GCT_MISSING = -666
_MOST_GEO_LINES = 20_000
# Older series put several characteristics in one cell: `age: 45 years; sex: male`.
_NEXT_CHARACTERISTIC = re.compile(r"[;,]\s*(?=[A-Za-z][^:;,=]*[:=])")
_COMMA_BEFORE_UNIT = re.compile(r"(?i)(?<=\bage),(?= ?(?:in )?(?:hour|day|week|month|year|yr))")


@dataclass(frozen=True)
class Matrix:
    layout: Layout
    traits: list[Trait] = field(default_factory=list)
    name_places: list[int] | None = None  # where the format fixes them
    first_sample: int = 0
    stated_rows: int | None = None
    missing: float = math.nan  # a number that the format writes for no value
    taxon: int | None = None
    platform: str | None = None
    accession: str | None = None


def find_matrix(source: Source) -> Matrix:
    if source.head.stated(r'^"?!(Series_|Sample_)'):
        return _series_matrix(source)
    first_line = next(iter(source.head.lines.values()), "")
    if re.match(r'"?#1[.,][23]\b', first_line):
        return _gct(source)
    return _plain(source)


def _traits(layout: Layout, title: str, texts: list[str], line: int) -> list[Trait]:
    pairs = zip(layout.header[1:], texts[1:], strict=False)
    return [Trait(sample, title, text, line) for sample, text in pairs]


def _plain(source: Source) -> Matrix:
    """The line under the header holds ages if it is labelled so, or labelled as the header is."""
    layout = headed_layout(source, _EXPECTED)
    check_header(source, layout)
    rows = first_rows(source, layout.separator, layout.first_line)
    line, cells = next(iter(rows.items()), (0, [""]))
    labelled = age_rank(cells[0]) in (0, 1)
    if labelled or (cells[0] and cells[0] == layout.header[0]):
        traits = _traits(layout, cells[0] if labelled else "age", cells, line)
        return Matrix(replace(layout, first_line=line + 1), traits)
    return Matrix(layout)


def _gct(source: Source) -> Matrix:
    """Version 1.3 also says how many columns describe the genes, and how many rows the samples."""
    separator = source.head.separators[0]
    lines = [(n, split_line(line, separator)) for n, line in source.head.lines.items()]
    sizes = [cell for cell in lines[1][1] if cell] if len(lines) > 2 else []
    if len(sizes) not in (2, 4) or not all(map(is_count, sizes)):
        raise source.wrong_format("GCT's numbers of rows and columns on line 2, then a header")
    rows, samples, described, traits = [*map(int, sizes), 1, 0][:4]
    number, header = lines[2]
    if sum(map(bool, header[1 + described :])) != samples or len(lines) < 3 + traits:
        raise source.file.error(f"the header lacks the {samples:,} samples of line 2.", number)
    layout = Layout(separator, lines[2 + traits][0] + 1, len(header), tuple(header))
    check_header(source, layout)
    said = (t for n, cells in lines[3 : 3 + traits] for t in _traits(layout, cells[0], cells, n))
    return Matrix(
        layout,
        [trait for trait in said if trait.text.removesuffix(".0") != str(_GCT_MISSING)],
        name_places=[0, 1] if len(sizes) == 2 else [0],
        first_sample=1 + described,
        stated_rows=rows,
        missing=_GCT_MISSING,
    )


def _series_matrix(source: Source) -> Matrix:
    separator = source.head.stated(r'^"?!Sample_\w+"?([\t,;])') or "\t"
    described, number, header_text = _series_lines(source)
    header = split_line(header_text, separator)
    layout = Layout(separator, number + 1, len(header), tuple(header))
    check_header(source, layout)
    lines = {n: split_line(text, separator) for n, text in described.items()}

    def stated(key: str) -> list[str]:
        return sorted({c for cells in lines.values() if cells[0] == key for c in cells[1:] if c})

    taxa = sorted(filter(None, map(find_taxon, stated("!Sample_taxid_ch1"))))
    if len(taxa) > 1:
        raise source.file.error(f"it mixes samples of {listed(map(species_name, taxa))}.")
    counts = [int(count) for count in stated("!Sample_data_row_count") if is_count(count)]
    if counts and not any(counts):
        raise source.file.error(
            "this series matrix has no values, as is usual for sequencing. Load the series' "
            "supplementary table of counts instead."
        )
    return Matrix(
        layout,
        _of_telling_channels([_characteristics(source, lines, header[1:], n) for n in (1, 2)]),
        name_places=[0],
        stated_rows=max(counts, default=None),
        taxon=min(taxa, default=None),
        platform=listed(stated("!Sample_platform_id")) or "its platform",
        accession=min(stated("!Series_geo_accession"), default=None),
    )


def _series_lines(source: Source) -> tuple[dict[int, str], int, str]:
    """The `!` lines, each made whole if it was split, and the number and text of the header."""
    described: dict[int, str] = {}
    last = ""
    for chunk in source.file.chunks():
        for number, line in enumerate(chunk.text.split("\n"), chunk.first_line):
            if number > _MOST_GEO_LINES:
                raise source.wrong_format(f"the line {_TABLE_BEGINS}")
            if is_blank(line):
                continue
            if last.lstrip('"').startswith(_TABLE_BEGINS):
                return described, number, line
            if line.lstrip('"').startswith("!") or not described:
                described[number] = last = line
            else:
                described[next(reversed(described))] += line
    raise source.file.error(f"it has no table after a line {_TABLE_BEGINS}. Is it cut off?")


def _of_telling_channels(channels: list[list[Trait]]) -> list[Trait]:
    """On a two-colour array, either channel may be a reference with one age, or none."""
    ages = [{t.text for t in traits if age_rank(t.title) is not None} for traits in channels]
    varying = (traits for traits, texts in zip(channels, ages, strict=True) if len(texts) > 1)
    return [trait for traits in varying for trait in traits] or channels[0]


def _characteristics(
    source: Source, lines: dict[int, list[str]], header: list[str], channel: int
) -> list[Trait]:
    """Read by key, since a sample that lacks one has the rest moved up a line."""
    accessions = (cells[1:] for cells in lines.values() if cells[0] == "!Sample_geo_accession")
    samples = next(accessions, header)
    traits = []
    for number, (key, *texts) in lines.items():
        if key != f"!Sample_characteristics_ch{channel}":
            continue
        if len(texts) != len(samples):
            raise source.file.error(
                f"it has {len(texts):,} characteristics for {len(samples):,} samples.", number
            )
        for sample, text in zip(samples, texts, strict=True):
            for part in _NEXT_CHARACTERISTIC.split(_COMMA_BEFORE_UNIT.sub(" ", text)):
                title, *value = re.split(r"\s*[:=]\s*", part, maxsplit=1)
                traits += [Trait(sample, title, said, number) for said in value]
    return traits
