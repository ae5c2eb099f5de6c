"""GMT: a set a line, as its name, a description and its genes."""

import re

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.source import Source
from gerograph.species import find_taxon

_PUBLISHERS_IDS = (
    ("REACT:", re.compile(r"(?:^|[%/])(R-[A-Z]{3}-\d+)")),
    ("WIKIPATHWAYS:", re.compile(r"(?:^|[%/])(WP\d+)")),
    ("KEGG.PATHWAY:", re.compile(r"(?:^|[%/])((?:hsa|cel|mmu|dme|sce)\d{5})(?:$|%)")),
)


def read(source: Source) -> list[Contents]:
    separator = source.head.separators[0]
    lines = {
        number: cells
        for number, cells in cell_lists(source.file, separator)
        if len(cells) > 1 and any(cells[1:])
    }
    if separator == " " or not lines or max(map(len, lines.values())) < 3:
        raise source.wrong_format("a set a line: its name, a description and its genes")
    stated = {
        find_taxon(cells[0].rpartition("%")[2])
        for cells in lines.values()
        if cells[0].count("%") == 3
    }
    taxon = source.taxon(stated.pop() if len(stated) == 1 else None)
    first_gene = 2 if _has_descriptions(source, taxon, list(lines.values())) else 1

    members = [
        (number, gene) for number, cells in lines.items() for gene in cells[first_gene:] if gene
    ]
    source.tally.read = len(members)
    sets = [
        (number, _publishers_id(*cells[:first_gene]), _title(cells[0]))
        for number, cells in lines.items()
    ]
    tables = {
        "pathways": pd.DataFrame(sets, columns=["line", "id", "name"]),
        "members": pd.DataFrame(members, columns=["line", "gene"]),
    }
    release = re.search(r"%WikiPathways_(\d+)%", next(iter(lines.values()))[0])
    return [
        Contents(
            Kind.PATHWAYS, taxon, tables, source.tally, release=release[1] if release else None
        )
    ]


def _has_descriptions(source: Source, taxon: int, lines: list[list[str]]) -> bool:
    """Some writers leave the description out. Then the second cells are different genes."""
    seconds = [cells[1] for cells in lines]
    thirds = [cells[2] for cells in lines if len(cells) > 2]
    if all(map(str.isdecimal, seconds)) and not any(map(str.isdecimal, thirds)):
        return True  # the sizes of sets of symbols
    found = source.resolver_for(taxon).candidates(seconds)
    return 2 * sum(bool(found[text]) for text in seconds) <= len(seconds)


def _publishers_id(*texts: str) -> str:
    matches = (
        (prefix, pattern.search(text)) for prefix, pattern in _PUBLISHERS_IDS for text in texts
    )
    return next((prefix + match[1] for prefix, match in matches if match), "")


def _title(name: str) -> str:
    return name.partition("%")[0] if _publishers_id(name) else name
