"""Genes that are not in a table: one a line, or running along the lines."""

import logging
import re
from collections.abc import Callable, Iterable
from itertools import accumulate

import pandas as pd

from gerograph.identifiers import Resolver
from gerograph.loaders.gene_columns import is_heading, is_number
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.source import Source

log = logging.getLogger(__name__)
MOST_ENTRIES = 1_000_000
_BETWEEN_GENES = re.compile(r"[,;|]|(?:^|\s)(?:and|&)\s")
_DECORATION = re.compile(
    r"^(?:[^:]*[^\W\d][^:]*:\s+(?=\D)|(?i:genes?|hits|ids):\s*"  # a label
    r"|\d+[.)]\s+|[-*\u2022\u2013\u00b7]\s+|(?:\w+\s*(?:=|<-)\s*)?(?:c\(|[\[{(]))"  # or a marker
    r"|(?<=\w)\s+\([^()]*\)\.?$"  # a remark: `TP53 (p53)`
    r"|[\]})]?[.*]*$"
)
_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+")
_LEAST_MIXED_WORDS = 4

IsGene = Callable[[str], bool]


def refuse_too_many(source: Source, texts: Iterable[str], separators: str) -> None:
    """By counting characters, before anything is split or looked up."""
    counts = (sum(map(text.count, separators)) for text in texts)
    if any(total > MOST_ENTRIES for total in accumulate(counts)):
        raise source.file.error(f"a gene list may have at most {MOST_ENTRIES:,} entries.")


def refuse_grouped_digits(source: Source) -> None:
    lines = {n: text.strip() for n, text in source.head.lines.items()}
    several = {n: text for n, text in lines.items() if re.search(r"\d[, ]\d", text)}
    if several and all(map(_GROUPED_DIGITS.fullmatch, several.values())):
        number, text = next(iter(several.items()))
        raise source.file.error(
            f"{text!r} could be one Entrez id or several. Write ids with no thousands "
            "separator, one a line.",
            number,
        )


def pasted_genes(source: Source, resolver: Resolver, first_line: int = 1) -> pd.DataFrame:
    """`gene`, indexed by line. Titles and headings are counted and left out."""
    lines = _lines(source, first_line)
    found = resolver.candidates(cell for cells in lines.values() for cell in cells)
    doubtful = [cell for cell, genes in found.items() if not genes or " " in cell]
    parts = [part for cell in doubtful for part in _parts(cell)]
    found = resolver.candidates([*parts, *(w for part in parts for w in part.split())]) | found

    def is_gene(text: str) -> bool:
        return bool(found.get(text)) and not (" " in text and all(map(is_number, text.split())))

    by_line = {
        number: [gene for cell in cells for gene in _genes_of(cell, is_gene)]
        for number, cells in lines.items()
    }
    is_one_a_line = 2 * sum(len(genes) == 1 for genes in by_line.values()) > len(by_line) > 3
    entries: list[tuple[int, str]] = []
    for number, genes in by_line.items():
        if _is_title(genes, is_gene, at_top=not entries):
            log.info("Line %d is taken as a title: %s", number, lines[number][0][:60])
            source.tally.dropped["title"] += 1
            continue
        symbols = [gene for gene in genes if not is_number(gene)]
        has_count = is_one_a_line and 0 < len(symbols) < len(genes)
        if has_count:
            source.tally.dropped["number beside a gene"] += len(genes) - len(symbols)
        entries += [(number, gene) for gene in (symbols if has_count else genes)]
    source.tally.read = len(entries) + source.tally.dropped.total()
    _mention_lone_number(source, entries)
    return source.gathered([pd.DataFrame(entries, columns=["line", "gene"]).set_index("line")])


def _lines(source: Source, first_line: int) -> dict[int, list[str]]:
    refuse_too_many(source, (chunk.text for chunk in source.file.chunks()), "\n\t,;| ")
    head = source.head.lines.values()
    has_decimal_commas = any(re.fullmatch(r"\d+,0+", line) for line in head)
    separator = "\t" if has_decimal_commas or any("\t" in line for line in head) else ","
    return {
        number: [cell for cell in cells if cell]
        for number, cells in cell_lists(source.file, separator)
        if number >= first_line and any(cells)
    }


def _parts(cell: str) -> list[str]:
    parts = (part.strip() for part in _BETWEEN_GENES.split(cell))
    return [*filter(None, (_DECORATION.sub("", p) if len(p) < 200 else p for p in parts))]


def _genes_of(cell: str, is_gene: IsGene) -> list[str]:
    if is_gene(cell):
        return [cell]
    genes = []
    for part in _parts(cell):
        words = part.split()
        genes += words if not is_gene(part) and _are_genes(words, is_gene) else [part]
    return genes


def _are_genes(words: list[str], is_gene: IsGene) -> bool:
    """Not so a phrase, nor a gene with its rank or count."""
    if 0 < sum(map(is_number, words)) < len(words) < _LEAST_MIXED_WORDS:
        return False
    return 2 * sum(is_gene(word) and not is_heading(word) for word in words) > len(words)


def _is_title(entries: list[str], is_gene: IsGene, *, at_top: bool) -> bool:
    """A title's numbers are not Entrez ids. Further down, a lone word is taken as a gene."""
    words = [entry for entry in entries if not is_number(entry)]
    if not at_top and len(words) == len(entries):
        return False
    if any(is_gene(word) and not is_heading(word) for word in words):
        return False
    if 2 * len(words) < len(entries) - 1:
        return False
    return any(
        is_heading(word)
        or (" " in word and not any(map(is_gene, word.split()[:1])))
        or any(map(is_heading, word.split()))
        for word in words
    )


def _mention_lone_number(source: Source, entries: list[tuple[int, str]]) -> None:
    """It may be a count or a year. Lists may mix symbols and ids, so it stays."""
    numbers = [entry for entry in entries if entry[1].isdecimal()]
    if len(numbers) == 1 < len(entries) and numbers[0] in (entries[0], entries[-1]):
        line, text = numbers[0]
        log.warning(
            "%s, line %d: %s, the only number, is read as an Entrez id",
            source.file.path,
            line,
            text,
        )
