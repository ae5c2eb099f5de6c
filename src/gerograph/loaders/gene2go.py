"""NCBI's gene2go, for one species or for all."""

from gerograph.loaders.annotations import annotations, without_negated
from gerograph.loaders.contents import Contents
from gerograph.loaders.source import Source

_REQUIRED = {"taxon": ["tax_id"], "gene": ["GeneID"], "term": ["GO_ID"], "evidence": ["Evidence"]}
_OPTIONAL = {"qualifier": ["Qualifier"], "pubmed": ["PubMed"]}


def read(source: Source) -> list[Contents]:
    taxon, rows = source.of_one_species(source.named_rows(_REQUIRED, _OPTIONAL), "taxon")
    return [annotations(source, taxon, without_negated(source, rows).assign(symbol=""), None)]
