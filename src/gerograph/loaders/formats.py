"""The formats that `load` reads. Each is a module here, with a function `read`."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gerograph.loaders.contents import Contents
    from gerograph.loaders.source import Source

_HAGR = "Human Ageing Genomic Resources"
_KEGG_TERMS = "academic use only; no redistribution"


@dataclass(frozen=True)
class Format:
    """A format with a `publisher` is a single source: its layer is named after the format."""

    name: str
    publisher: str | None = None
    licence: str | None = None
    restricted: bool = False
    options: tuple[str, ...] = ()  # beyond those that every format takes
    usual_member: str = "*"  # of an archive

    def read(self, source: Source) -> list[Contents]:
        module = import_module(f"{__package__}.{self.name.replace('-', '_')}")
        return list(module.read(source))


_FORMATS = (
    Format("gene-info", "NCBI Gene", "public domain"),
    Format("hgnc", "HGNC", "CC0"),
    Format("wormbase-ids", "WormBase", "cite WormBase"),
    Format("uniprot", "UniProt", "CC BY 4.0"),
    Format("obo", "Gene Ontology Consortium", "CC BY 4.0"),
    Format("gaf", "Gene Ontology Consortium", "CC BY 4.0"),
    Format("gene2go", "NCBI Gene", "public domain"),
    Format("edges", options=("column", "weight", "edge_kind", "min_score")),
    Format("hprd", "HPRD", "academic use only", True, usual_member="BINARY_PROTEIN*"),
    Format("biogrid", "BioGRID", "MIT"),
    Format("string", "STRING", "CC BY 4.0", options=("mapping", "min_score", "edge_kind")),
    Format("mitab", options=("edge_kind", "min_score")),
    Format("wormnet", "WormNet", "not stated", options=("min_score",)),
    Format("gmt", options=("as_", "only")),
    Format("kegg", "KEGG", _KEGG_TERMS, True, options=("mapping",)),
    Format("kgml", "KEGG", _KEGG_TERMS, True),
    Format("pathdip", "PathDIP", "no redistribution", True),
    Format("genage", _HAGR, "CC BY 3.0"),
    Format("genage-models", _HAGR, "CC BY 3.0"),
    Format("gendr", _HAGR, "CC BY 3.0"),
    Format("cancer", restricted=True),
    Format("phenotypes", "WormBase", "cite WormBase", options=("term",)),
    Format("genes", options=("column", "background")),
    Format("table", options=("column",)),
    Format("orthologs", options=("to", "mapping")),
    Format("expression", options=("samples", "scale", "mapping", "column")),
    Format("coexpression", options=("min_score", "partners", "gene")),
    Format("sbml", usual_member="*ml"),
    Format("signalling", options=("column",)),
    Format("drug-targets", options=("column",)),
    Format("drugage", _HAGR, "CC BY 3.0"),
)
FORMATS = {entry.name: entry for entry in _FORMATS}
