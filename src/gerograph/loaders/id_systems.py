"""Other databases number their entries too, and a bare number would pass for an Entrez id."""

import re

import pandas as pd

from gerograph.loaders.reading.layout import header_key

_PREFIXES = {
    **{name.lower(): name for name in ("HGNC", "MGI", "RGD", "VGNC", "OMIM", "PubChem", "ChEBI")},
    **{"mim": "OMIM", "pubmed": "PMID", "pmid": "PMID", "taxon": "taxon", "tax": "taxon"},
}
_TITLE = re.compile(
    rf"(?:human|mouse|rat|gene|target|source)*[ab12]?({'|'.join(_PREFIXES)})"
    r"(?:gene|marker|accession)*(?:c?ids?|number)?[ab12]?"
)
_BARE = r"^(\d+)(?:\.0)?$"


def id_prefix(title: str) -> str | None:
    """Of the database that a column's header names, if that is not NCBI Gene."""
    match = _TITLE.fullmatch(header_key(title))
    return _PREFIXES[match[1]] if match else None


def with_id_prefix(title: str, texts: pd.Series) -> pd.Series:
    """`5286` under `HGNC id` is `HGNC:5286`. Among symbols, a number may be a mangled date."""
    prefix = id_prefix(title)
    if prefix is None or 2 * texts.str.fullmatch(_BARE).sum() < (texts.str.len() > 1).sum():
        return texts
    return texts.str.replace(_BARE, rf"{prefix}:\1", regex=True)
