"""A table of genes and the groups, such as families, that must not be split between folds."""

import logging
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from gerograph.errors import listed
from gerograph.identifiers import Resolver
from gerograph.loaders.gene_columns import GENE_HEADERS, Grid
from gerograph.loaders.options import LoadOptions
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.source import Source

log = logging.getLogger(__name__)
_COLUMNS = {"gene": GENE_HEADERS, "group": ("group", "family", "cluster", "complex")}


def read_groups(path: Path, taxon: int, resolver_for: Callable[[int], Resolver]) -> pd.DataFrame:
    """`gene`, as a CURIE, and `group`."""
    source = Source("groups", TextFile(path), LoadOptions(), resolver_for)
    if source.head.with_header(_COLUMNS):
        batches = source.named_rows(_COLUMNS)
    elif (layout := Grid.of_head(source, taxon).layout()).width == 2:
        batches = source.rows(layout, {"gene": 0, "group": 1})
    else:
        raise source.wrong_format("two columns, gene and group")
    rows = source.gathered(batches)
    genes = resolver_for(taxon).resolve(rows["gene"])["gene"]
    if len(unmapped := rows["gene"][genes.isna()]):
        problem = f"{len(unmapped):,} of {len(rows):,} rows name no single gene: {listed(unmapped)}"
        if 2 * len(unmapped) > len(rows):
            raise source.file.error(f"{problem}.", int(unmapped.index[0]))
        log.warning("%s: %s", path, problem)
    return rows.assign(gene=genes)[genes.notna() & (cells.present(rows["group"]) != "")]
