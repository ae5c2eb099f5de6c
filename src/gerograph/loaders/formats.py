"""The formats that `load` reads."""

from collections.abc import Callable
from dataclasses import dataclass

from gerograph.loaders import edges, gaf, genage, gene2go, gene_info, genes, gmt, hgnc, hprd, obo
from gerograph.loaders.contents import Contents
from gerograph.loaders.source import Source


@dataclass(frozen=True)
class Format:
    """A format with a `publisher` is a single source: its layer is named after the format."""

    name: str
    read: Callable[[Source], list[Contents]]
    publisher: str | None = None
    licence: str | None = None
    restricted: bool = False
    options: tuple[str, ...] = ()
    usual_member: str = "*"


_FORMATS = (
    Format("gene-info", gene_info.read, "NCBI Gene", "public domain"),
    Format("hgnc", hgnc.read, "HGNC", "CC0"),
    Format("obo", obo.read, "Gene Ontology Consortium", "CC BY 4.0"),
    Format("gaf", gaf.read, "Gene Ontology Consortium", "CC BY 4.0"),
    Format("gene2go", gene2go.read, "NCBI Gene", "public domain"),
    Format("edges", edges.read, options=("column", "weight", "edge_kind")),
    Format("hprd", hprd.read, "HPRD", "academic use only", True, usual_member="BINARY_PROTEIN*"),
    Format("gmt", gmt.read),
    Format("genage", genage.read, "Human Ageing Genomic Resources", "CC BY 3.0"),
    Format("genes", genes.read, options=("column",)),
)
FORMATS = {entry.name: entry for entry in _FORMATS}
