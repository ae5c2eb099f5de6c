"""Maps an array's probes to genes: by a GEO .annot or platform table, or WormBase's probe map."""

import pandas as pd

from gerograph.errors import listed
from gerograph.loaders.gene_columns import GENE_HEADERS
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

_PROBE_HEADERS = ("ID", "Oligo_set", "probe", "probe id", "probe set", "probe set id", "ID_REF")
_SYMBOL_HEADERS = ("gene symbol", "symbol", "Gene_sequence_name", "ORF")
_NO_GENE = ("---", "no overlapping gene")


def genes_of_probes(source: Source, mapping_path: str, probes: pd.Series) -> pd.DataFrame:
    """`gene` and `symbol`, by line, for the probes that measure exactly one gene."""
    mapping = source.companion(mapping_path, "table of probes")
    required = {"probe": _PROBE_HEADERS, "gene": ("WBGeneID", "Entrez Gene", *GENE_HEADERS)}
    table = mapping.gathered(mapping.named_rows(required, {"symbol": _SYMBOL_HEADERS}))
    listed_probes = probes.isin(table["probe"])
    if 2 * listed_probes.sum() < len(probes):
        raise mapping.file.error(
            f"it has only {listed_probes.sum():,} of the matrix's {len(probes):,} probes (not "
            f"{listed(probes[~listed_probes].head(3))}). Is it the table of another platform?"
        )
    pairs = _pairs(table)
    several = pairs.index[pairs.index.duplicated()]
    rows = source.tally.drop(probes.to_frame("probe"), ~listed_probes, "probe not in --mapping")
    rows = source.tally.drop(rows, ~rows["probe"].isin(pairs.index), "probe of no gene")
    rows = source.tally.drop(rows, rows["probe"].isin(several), "probe of several genes")
    return pairs.drop(several).loc[rows["probe"]].set_axis(rows.index)


def _pairs(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each probe and gene. GEO joins a probe's genes by `///`; WormBase repeats rows."""
    table = table.set_index("probe")
    ids, symbols = (cells.present(table[c].replace(_NO_GENE, "")) for c in ("gene", "symbol"))
    table = table.assign(gene=ids.where(ids != "", symbols), symbol=symbols).reset_index()
    genes = cells.pieces(table["gene"], "///")
    pairs = table.loc[genes.index].assign(gene=genes.array)
    return pairs.drop_duplicates(["probe", "gene"]).set_index("probe")[["gene", "symbol"]]
