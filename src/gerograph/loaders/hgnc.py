"""HGNC's complete set: approved and previous symbols, other databases' ids, and gene groups."""

import pandas as pd

from gerograph.identifiers import Tier
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_tables import gene_table
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source
from gerograph.species import HUMAN

_REQUIRED = {
    "hgnc": ["hgnc_id"],
    "symbol": ["symbol", "Approved symbol"],
    "gene": ["entrez_id", "NCBI Gene ID"],
}
_OPTIONAL = {
    "name": ["name", "Approved name"],
    "locus_group": ["locus_group"],
    "aliases": ["alias_symbol", "Alias symbols"],
    "previous": ["prev_symbol", "Previous symbols"],
    "groups": ["gene_group", "Gene group name"],
    "ensembl": ["ensembl_gene_id"],
    "uniprot": ["uniprot_ids"],
    "modified": ["date_modified"],
}
_NCBI_TYPES = {
    "protein-coding gene": "protein-coding",
    "non-coding rna": "ncRNA",
    "pseudogene": "pseudo",
    "other": "other",
}


def read(source: Source) -> list[Contents]:
    taxon = source.taxon(HUMAN)
    rows = source.gathered(
        source.tally.drop(batch, cells.present(batch["gene"]) == "", "no Entrez id")
        for batch in source.named_rows(_REQUIRED, _OPTIONAL)
    )
    genes = pd.DataFrame(
        {
            "gene": cells.integers(source.file, rows["gene"], "an Entrez id"),
            "symbol": rows["symbol"],
            "name": rows["name"],
            "type": rows["locus_group"].str.lower().map(_NCBI_TYPES).fillna("").astype("str"),
            "groups": rows["groups"],
        }
    )

    def listed_in(column: str) -> pd.Series:
        # The complete set separates with pipes, a custom download with commas.
        return cells.pieces(rows[column].str.replace(", ", "|", regex=False))

    names = [
        *((Tier.STABLE_ID, listed_in(column)) for column in ("hgnc", "ensembl", "uniprot")),
        (Tier.APPROVED, rows["symbol"]),
        *((Tier.ALIAS, listed_in(column)) for column in ("previous", "aliases")),
    ]
    release = rows["modified"].max() or None
    return [gene_table(source, taxon, genes, names, precedence=1, release=release)]
