"""Turns columns of text, indexed by line number, into values."""

from typing import TYPE_CHECKING

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.species import find_taxon

if TYPE_CHECKING:  # look-ups import this module, and read no files
    from gerograph.loaders.reading.text import TextFile

MISSING = (
    "",
    "-",
    "NA",
    "N/A",
    "n/a",
    "#N/A",
    "NULL",
    "null",
    "NaN",
    "None",
)  # `nan` is a fly gene
NUMBER = r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,3})?"


def is_count(text: str) -> bool:
    """Digits, and few enough for `int`."""
    return text.isdecimal() and len(text) <= 15


def present(texts: pd.Series) -> pd.Series:
    """`texts`, with the marks for a missing value made empty."""
    return texts.where(~texts.isin(MISSING), "")


def pieces(texts: pd.Series, separator: str = "|") -> pd.Series:
    """The parts of cells that hold lists, a row each, under their cell's index."""
    lists = pc.split_pattern(pa.table({"text": texts})["text"], separator)
    parts = pc.utf8_trim_whitespace(pc.list_flatten(lists)).to_pandas()
    parts.index = texts.index[pc.list_parent_indices(lists).to_numpy()]
    return parts[~parts.isin(("", "-"))]


def require(file: TextFile, texts: pd.Series, valid: pd.Series, what: str) -> None:
    """Refuse the file at the first row that is not `valid`."""
    if not valid.all():
        bad = texts[~valid]
        raise file.error(f"{bad.iloc[0][:60]!r} is not {what}.", int(bad.index[0]))


def integers(file: TextFile, texts: pd.Series, what: str) -> pd.Series:
    require(file, texts, texts.str.fullmatch(r"[0-9]{1,15}(\.0{1,2})?"), what)
    return texts.str.replace(r"\.0+$", "", regex=True).astype("int64[pyarrow]").astype("int64")


def numbers(file: TextFile, texts: pd.Series, what: str = "a number") -> pd.Series:
    """Floats, NaN where missing. A comma is a decimal mark where the column shows that it is."""
    missing = texts.isin((*MISSING, "nan"))
    texts = texts.where(~missing, "0").str.replace("\u2212", "-", regex=False)
    commas = texts[texts.str.contains(",", regex=False)]
    if len(commas):
        require(file, commas, commas.str.fullmatch(r"[-+\d,.eE]+"), what)
        might_group = commas.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
        if might_group.all() or texts.str.contains(".", regex=False).any():
            raise file.error(
                f"the comma in {commas.iloc[0]!r} could mark decimals or thousands. Save the "
                "numbers with a decimal point and no thousands separator.",
                int(commas.index[0]),
            )
        texts = texts.str.replace(",", ".", regex=False)
    require(file, texts, texts.str.fullmatch(NUMBER), what)
    values = texts.str.removeprefix("+").astype("float64[pyarrow]").astype("float64")
    require(file, texts, values.abs() < float("inf"), what)
    return values.where(~missing)


def taxa(texts: pd.Series) -> pd.Series:
    """Taxon ids from names or ids, bare or as `taxon:9606`; 0 where there is none."""
    codes, distinct = pd.factorize(texts)
    bare = distinct.str.replace(r"(?i)^(?:taxon|taxid|ncbitaxon):(\d+).*", r"\1", regex=True)
    found = pd.Series([find_taxon(text) or 0 for text in bare], dtype="int64")
    return found.take(codes).set_axis(texts.index)
