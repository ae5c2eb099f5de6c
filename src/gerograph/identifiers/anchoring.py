"""Ties the entries of other databases to the genes of a gene table, and so their names too."""

import pandas as pd
import pyarrow as pa

from gerograph.identifiers.resolver import Resolver


def genes_of_entries(resolver: Resolver, anchors: pd.DataFrame) -> pd.DataFrame:
    """`line` and `gene`, an Entrez id: a row per entry and gene.

    `anchors` has an entry's `line` and the `text`s that may name its genes. Those of the lowest
    `order` that name any gene decide. A text that fits several counts only if it `may_be_shared`,
    as a protein's accession is by the genes that encode it.
    """
    links: dict[int, set[int]] = {}
    for _, step in anchors.groupby("order"):
        step = step[~step["line"].isin(links)]
        columns = [step[name].tolist() for name in ("line", "text", "may_be_shared")]
        found = resolver.candidates(columns[1])
        for line, text, may_be_shared in zip(*columns, strict=True):
            if found[text] and (may_be_shared or len(found[text]) == 1):
                links.setdefault(line, set()).update(found[text])
    pairs = [(line, gene) for line, genes in links.items() for gene in sorted(genes)]
    return pd.DataFrame(pairs, columns=["line", "gene"], dtype="int64")


def names_of_genes(resolver: Resolver, anchors: pd.DataFrame, names: pd.DataFrame) -> pa.Table:
    """The entries' `names` (`line`, `text`, `tier`), in the form that a resolver takes."""
    named = names.merge(genes_of_entries(resolver, anchors), on="line")
    return pa.Table.from_pandas(named[["text", "tier", "gene"]], preserve_index=False)
