"""The species that an identifier states by its form."""

import pandas as pd

from gerograph.species import taxon_of

# As in OMA's `HUMAN00003` and UniProt's `P53_HUMAN`.
TAXON_BY_CODE = {
    code: taxon_of(species)
    for code, species in {
        "HUMAN": "human", "CAEEL": "worm", "MOUSE": "mouse", "DROME": "fly", "YEAST": "yeast",
        "SCHPO": "fission-yeast", "RAT": "rat", "RATNO": "rat", "DANRE": "zebrafish",
    }.items()
}  # fmt: skip
_TAXON_BY_PREFIX = TAXON_BY_CODE | {
    prefix: taxon_of(species)
    for prefix, species in {
        "ENSG": "human", "HGNC:": "human", "WBGENE": "worm", "ENSMUSG": "mouse", "MGI:": "mouse",
        "FBGN": "fly", "ENSRNOG": "rat", "ENSDARG": "zebrafish",
    }.items()
}  # fmt: skip


def stated_taxa(ids: pd.Series) -> set[int]:
    """The species of those `ids` that belong to a database for one species, or to OMA."""
    upper = ids.str.upper()
    numbered = upper[upper.str.fullmatch(r"[A-Z]+(:\d+|\d{5,})(\.\d+)?")]
    prefixes = numbered.str.replace(r"[\d.]+$", "", regex=True).unique()
    return {_TAXON_BY_PREFIX[prefix] for prefix in prefixes if prefix in _TAXON_BY_PREFIX}
