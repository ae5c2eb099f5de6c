"""GMT: a set a line, as its name, a description and its genes."""

import logging
import re
from collections import Counter
from dataclasses import replace

import pandas as pd

from gerograph.errors import listed, unknown_name
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.gene_columns import is_number
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.reading.cells import MISSING
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.source import Source
from gerograph.species import find_taxon

log = logging.getLogger(__name__)
MOST_LABEL_SETS = 200
_PUBLISHERS_IDS = (
    ("REACT:", re.compile(r"(?:^|[%/])(R-[A-Z]{3}-\d+)")),
    ("WIKIPATHWAYS:", re.compile(r"(?:^|[%/])(WP\d+)")),
    ("KEGG.PATHWAY:", re.compile(r"(?:^|[%/])((?:hsa|cel|mmu|dme|sce)\d{5})(?:$|%)")),
)
_NO_DESCRIPTION = frozenset({*MISSING, "na", "nan"})  # NA and NaN are also aliases of genes

Lines = dict[int, list[str]]


def read(source: Source) -> list[Contents]:
    lines = _lines(source)
    stated = {
        find_taxon(cells[0].rpartition("%")[2])
        for cells in lines.values()
        if cells[0].count("%") == 3
    }
    taxon = source.taxon(stated.pop() if len(stated) == 1 else None)
    _refuse_table_of_genes(source, taxon, list(lines.values()))
    first_gene = 2 if _has_descriptions(source, taxon, list(lines.values())) else 1
    release = re.search(r"%WikiPathways_(\d+)%", next(iter(lines.values()))[0])

    members = pd.DataFrame(
        [(number, gene) for number, cells in lines.items() for gene in cells[first_gene:] if gene],
        columns=["line", "gene"],
    )
    sets = pd.DataFrame(
        [(n, _publishers_id(*cells[:first_gene]), _title(cells[0])) for n, cells in lines.items()],
        columns=["line", "id", "name"],
    )
    if source.options.only:
        sets = _chosen(source, sets, lines)
    source.tally.read = len(members)
    members = source.tally.drop(members, ~members["line"].isin(sets["line"]), "--only")
    source.gathered([members])
    if source.options.as_ == "sets":
        layers = _label_sets(source, taxon, sets, members.set_index("line"))
    else:
        unnumbered = sets["id"] == ""  # the others are known by their publisher's id
        sets.loc[unnumbered, "name"] = _told_apart(sets["name"][unnumbered])
        tables = {"pathways": sets, "members": members}
        layers = [Contents(Kind.PATHWAYS, taxon, tables, source.tally)]
    return [replace(layer, release=release[1] if release else None) for layer in layers]


def _lines(source: Source) -> Lines:
    """GMT has tabs; a spreadsheet may have saved it with commas or semicolons."""
    has_tabs = any("\t" in line for line in source.head.lines.values())
    separator = "\t" if has_tabs else source.head.separators[0]
    lines = {n: cells for n, cells in cell_lists(source.file, separator) if any(cells[1:])}
    if separator == " " or not lines or max(map(len, lines.values())) < 3:
        raise source.wrong_format("a set a line: its name, a description and its genes")
    return lines


def _refuse_table_of_genes(source: Source, taxon: int, lines: list[list[str]]) -> None:
    """Sets may be named after genes, as a factor's targets are, but then their sizes differ."""
    sizes = {sum(map(bool, cells)) for cells in lines}
    if len(sizes) > 1 or len(lines) < 3 or ".gmt" in source.file.path.suffixes:
        return
    found = source.resolver_for(taxon).candidates(cells[0] for cells in lines)
    if 2 * sum(map(bool, found.values())) > len(found):
        raise source.wrong_format("a set a line, and not a table with a gene a line")


def _has_descriptions(source: Source, taxon: int, lines: list[list[str]]) -> bool:
    """Some writers leave the description out. Then the second cells are different genes."""
    seconds = [cells[1] for cells in lines if cells[1] not in _NO_DESCRIPTION | {cells[0]}]
    thirds = [cells[2] for cells in lines if len(cells) > 2]
    if all(map(is_number, seconds)) and not any(map(is_number, thirds)):
        return True  # sizes or scores, before symbols
    if all(cells[1] == str(sum(map(bool, cells[2:]))) for cells in lines):
        return True  # sizes, before Entrez ids
    found = source.resolver_for(taxon).candidates(seconds)
    return 2 * sum(bool(found[text]) for text in seconds) <= len(lines)


def _chosen(source: Source, sets: pd.DataFrame, lines: Lines) -> pd.DataFrame:
    """Those that --only names: by title, by the whole first cell, or by the publisher's id."""
    whole = sets["line"].map(lambda line: lines[line][0])
    names = [sets["name"], whole, sets["id"], sets["id"].str.replace(".*:", "", regex=True)]
    chosen = []
    for wanted in source.options.only:
        matches = pd.concat([column.str.lower() == wanted.lower() for column in names], axis=1)
        if not wanted or not matches.any(axis=None):
            raise source.file.error(str(unknown_name("set", wanted, sets["name"])))
        chosen.append(matches.any(axis=1))
    return sets[pd.concat(chosen, axis=1).any(axis=1)]


def _label_sets(
    source: Source, taxon: int, sets: pd.DataFrame, members: pd.DataFrame
) -> list[Contents]:
    """A layer each, under the set's own name. --name renames one set, and prefixes several."""
    if len(sets) > MOST_LABEL_SETS:
        raise source.file.error(
            f"it has {len(sets):,} sets, and at most {MOST_LABEL_SETS} load as labels at once. "
            "Choose with --only."
        )
    mapped = source.resolver_for(taxon).resolve(members["gene"])["gene"].count()
    file_maps_well = bool(2 * mapped >= len(members))
    layers = []
    for line, title in zip(sets["line"], _told_apart(sets["name"]), strict=True):
        rows = members[members.index == line]
        if rows.empty:
            log.warning("Line %d: the set %s has no genes, and is left out", line, title)
            continue
        name = title
        if source.options.name:
            name = source.options.name if len(sets) == 1 else f"{source.options.name}-{name}"
        contents = gene_set(taxon, rows, Tally(len(rows)), may_map_badly=file_maps_well)
        layers.append(replace(contents, name=name))
    return layers


def _told_apart(titles: pd.Series) -> list[str]:
    """A repeated title gains a number."""
    taken, seen, names = set(titles), Counter[str](), []
    for title in titles:
        name = title
        if seen[title]:
            while name in taken:
                seen[title] += 1
                name = f"{title}-{seen[title]}"
            taken.add(name)
        seen[title] = seen[title] or 1
        names.append(name)
    if renamed := [new for new, old in zip(names, titles, strict=True) if new != old]:
        log.warning("Sets whose names are repeated load as: %s", listed(renamed))
    return names


def _publishers_id(*texts: str) -> str:
    matches = (
        (prefix, pattern.search(text)) for prefix, pattern in _PUBLISHERS_IDS for text in texts
    )
    return next((prefix + match[1] for prefix, match in matches if match), "")


def _title(name: str) -> str:
    return name.partition("%")[0] if _publishers_id(name) else name
