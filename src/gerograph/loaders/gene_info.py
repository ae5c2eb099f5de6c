"""NCBI's gene_info, for one species or for all."""

import pandas as pd

from gerograph.identifiers import Tier
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_tables import gene_table
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

_REQUIRED = {
    "taxon": ["tax_id"],
    "gene": ["GeneID"],
    "symbol": ["Symbol"],
    "type": ["type_of_gene"],
}
_OPTIONAL = {
    "locus": ["LocusTag"],
    "synonyms": ["Synonyms"],
    "xrefs": ["dbXrefs"],
    "name": ["description"],
    "approved": ["Symbol_from_nomenclature_authority"],
    "modified": ["Modification_date"],
}
# A bare number would pass for an Entrez id, so it keeps its database's prefix.
_GENE_XREF = (
    r"(?i)^(?:(?:HGNC|MGI|Ensembl|WormBase|FLYBASE|SGD|UniProtKB|ZFIN|PomBase):(\D.*)"
    r"|((?:RGD|HGNC|MGI):\d+))$"
)


def read(source: Source) -> list[Contents]:
    taxon, rows = source.of_one_species(source.named_rows(_REQUIRED, _OPTIONAL), "taxon")
    rows = source.tally.drop(rows, rows["symbol"] == "NEWENTRY", "placeholder")
    genes = pd.DataFrame(
        {
            "gene": cells.integers(source.file, rows["gene"], "an Entrez id"),
            "symbol": rows["symbol"],
            "name": cells.present(rows["name"]),
            "type": cells.present(rows["type"]).str.replace(
                r"(?i)^protein[-_ ]coding$", "protein-coding", regex=True
            ),
        }
    )
    xrefs = cells.pieces(rows["xrefs"])
    xrefs = xrefs[xrefs.str.match(_GENE_XREF)].str.replace(_GENE_XREF, r"\1\2", regex=True)
    names = [
        (Tier.STABLE_ID, xrefs),
        (Tier.STABLE_ID, rows["locus"].str.replace(r"^(CELE|Dmel)_", "", regex=True)),
        (Tier.APPROVED, rows["approved"]),
        (Tier.SYMBOL, rows["symbol"]),
        (Tier.ALIAS, cells.pieces(rows["synonyms"])),
    ]
    release = cells.present(rows["modified"]).max() or None
    return [gene_table(source, taxon, genes, names, precedence=0, release=release)]
