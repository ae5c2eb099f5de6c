"""The genes of STRING's proteins, from its info or aliases file or from a table of the two."""

import pandas as pd

from gerograph.loaders.gene_columns import GENE_HEADERS
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

# As in `9606.ENSP00000000233` and `6239.2L52.1a`, but not in the Entrez id `7157.0`.
TAXON_PREFIX = r"^(\d+)\.(\d*[A-Za-z])"
_PROTEIN = [
    *("string_protein_id", "protein_external_id", "string id"),
    *("ensembl_protein_id", "protein stable id", "ensembl_peptide_id", "protein"),
]
_ALIASES = {"protein": _PROTEIN, "name": ["alias"], "source": ["source"]}
_INFO = {"protein": _PROTEIN, "name": ["preferred_name", *GENE_HEADERS]}
# Sources of aliases, the surest first. Before version 11.5 a row lists several.
_ID_SOURCES = (r"HGNC_entrez_id\b", r"_GeneID\b", r"\bEnsembl_gene\b")
_SYMBOL_SOURCES = (r"\bEnsembl_HGNC(?:_symbol)?\b", r"UniProt_GN(?:_Name)?\b")


def without_taxon(proteins: pd.Series) -> pd.Series:
    return proteins.str.replace(TAXON_PREFIX, r"\2", regex=True)


def genes_of_proteins(mapping: Source) -> pd.DataFrame:
    """`gene` and `symbol`, by protein id without its taxon. Either may be missing."""
    if mapping.head.with_header(_ALIASES):
        wanted = "|".join((*_ID_SOURCES, *_SYMBOL_SOURCES))
        aliases = mapping.gathered(
            rows[rows["source"].str.contains(wanted, case=False)]
            for rows in mapping.named_rows(_ALIASES)
        )
        return pd.DataFrame(
            {"gene": _surest(aliases, _ID_SOURCES), "symbol": _surest(aliases, _SYMBOL_SOURCES)}
        )
    return pd.DataFrame({"gene": _only_names(mapping.gathered(mapping.named_rows(_INFO)))})


def _surest(aliases: pd.DataFrame, sources: tuple[str, ...]) -> pd.Series:
    names = pd.concat(
        _only_names(aliases[aliases["source"].str.contains(source, case=False)])
        for source in sources
    )
    return names[~names.index.duplicated()]


def _only_names(rows: pd.DataFrame) -> pd.Series:
    """A protein with several names has none: choosing would be a guess."""
    pairs = pd.DataFrame(
        {"protein": without_taxon(rows["protein"]), "name": cells.present(rows["name"])}
    )
    pairs = pairs[pairs["name"] != ""].drop_duplicates().drop_duplicates("protein", keep=False)
    return pairs.set_index("protein")["name"]
