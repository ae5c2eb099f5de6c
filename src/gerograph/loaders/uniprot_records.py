"""UniProt's FASTA and flat files, as batches with the columns that its tables have."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

import pandas as pd

from gerograph.loaders.source import Batches, Source

Entry = dict[str, str]
_BATCH_ENTRIES = 5000
_LONGEST_RECORD_LINES = 100_000
_FASTA_HEADER = re.compile(
    r">(?:sp|tr)\|(?P<accession>[^|\s]+)\|(?P<entry_name>\S+) *(?P<name>.*?)"
    r"(?: ?OS=(?P<organism>.*?))?(?: OX=(?P<taxon>\d+))?(?: GN=(?P<symbols>.*?))?"
    r"(?: PE=\d)?(?: SV=\d+)?"
)
_FLAT_START = re.compile(r"ID {3}(\S+) +(Reviewed|Unreviewed);")
_INTERACTION = re.compile(
    r"^CC {7}(?:[^;\n]+; )??([^;\n]+?)(; Xeno| \(xeno\))?; NbExp=", re.MULTILINE
)


def record_batches(source: Source) -> Batches | None:
    """None if the file is in neither format."""
    first = next(iter(source.head.lines.values()), "")
    if first.startswith(">"):
        return _batches(source, ">", _fasta_entry)
    return _batches(source, "ID   ", _flat_entry) if _FLAT_START.match(first) else None


def _batches(source: Source, start: str, parse: Callable[[list[str]], Entry]) -> Batches:
    records = _records(source, start)
    while batch := dict(islice(records, _BATCH_ENTRIES)):
        entries = []
        for line, record in batch.items():
            try:
                entries.append(parse(record))
            except ValueError as error:
                raise source.file.error(str(error), line) from None
        source.tally.read += len(batch)
        yield pd.DataFrame(entries, list(batch), dtype="str")


def _records(source: Source, start: str) -> Iterator[tuple[int, list[str]]]:
    """The lines of each record, and the number of its first."""
    first_line = 0
    record: list[str] = []
    for chunk in source.file.chunks():
        for number, line in enumerate(chunk.text.removesuffix("\n").split("\n"), chunk.first_line):
            if line.startswith(start):
                if first_line:
                    yield first_line, record
                first_line, record = number, []
            record.append(line.rstrip())
        if len(record) > _LONGEST_RECORD_LINES:
            raise source.file.error(
                f"an entry is over {_LONGEST_RECORD_LINES:,} lines long.", first_line
            )
    yield first_line, record


def _fasta_entry(record: list[str]) -> Entry:
    header = _FASTA_HEADER.fullmatch(record[0])
    if header is None:
        raise ValueError(
            f"{record[0][:60]!r} is not a UniProt header, such as '>sp|P04637|P53_HUMAN'."
        )
    if not (sequence := "".join(record[1:])):
        raise ValueError("the entry has no sequence. Is the file cut off?")
    return header.groupdict("") | {"sequence": sequence}


def _flat_entry(record: list[str]) -> Entry:
    text = "\n".join(record).rstrip()
    start = _FLAT_START.match(text)
    if start is None or not text.endswith("\n//"):
        raise ValueError("the entry is not whole. Is the file cut off?")

    def values(code: str, pattern: str) -> list[str]:
        lines = " ".join(line[5:] for line in record if line.startswith(code))
        return [value.strip() for value in re.findall(pattern, lines)]

    accession, *secondary = values("AC", r"\w+") or [""]
    return {
        "accession": accession,
        "secondary": ";".join(secondary),
        "entry_name": start[1],
        "name": next(iter(values("DE", r"Full=([^;{]+)")), ""),
        "taxon": next(iter(values("OX", r"NCBI_TaxID=(\d+)")), ""),
        "symbols": ";".join(values("GN", r"\bName=([^;{]+)") or values("GN", r"Names=([^;,{]+)")),
        "entrez": ";".join(values("DR   GeneID", r"GeneID; (\d+)")),
        "partners": ";".join(
            partner + " (xeno)" * bool(xeno) for partner, xeno in _INTERACTION.findall(text)
        ),
        "sequence": text.partition("\nSQ   ")[2].partition("\n")[2].removesuffix("//"),
    }
