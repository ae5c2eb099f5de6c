"""BioGRID's TAB 2 and TAB 3, for one species or for all."""

import re
import zipfile

import pandas as pd

from gerograph.loaders.contents import Contents
from gerograph.loaders.networks import network
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

# `Score` is left out: each paper has its own scale.
_COLUMNS = {
    "gene_a": ["Entrez Gene Interactor A"],
    "gene_b": ["Entrez Gene Interactor B"],
    "symbol_a": ["Official Symbol Interactor A"],
    "symbol_b": ["Official Symbol Interactor B"],
    "kind": ["Experimental System Type"],
    "taxon_a": ["Organism ID Interactor A", "Organism Interactor A"],
    "taxon_b": ["Organism ID Interactor B", "Organism Interactor B"],
}


def read(source: Source) -> list[Contents]:
    taxon, rows = source.of_one_species(source.named_rows(_COLUMNS), "taxon_a", "taxon_b")
    rows["kind"] = _kinds(source, rows["kind"])
    return [network(source, taxon, rows, "unspecified", _release(source))]


def _kinds(source: Source, texts: pd.Series) -> pd.Series:
    kinds = texts.str.lower()
    cells.require(source.file, texts, kinds.isin(("physical", "genetic")), "physical or genetic")
    return kinds


def _release(source: Source) -> str | None:
    """The zip called LATEST has its version only in its member's name."""
    names = [source.file.path.name]
    if zipfile.is_zipfile(source.file.path):
        with source.file.errors_explained(), zipfile.ZipFile(source.file.path) as zipped:
            names += zipped.namelist()
    found = re.search(r"-(\d+\.\d+\.\d+)\.tab", " ".join(names))
    return found[1] if found else None
