"""Drugs and the genes of their targets: DrugCentral, or any table with a column of each."""

import pandas as pd

from gerograph.identifiers.species_codes import TAXON_BY_CODE
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_columns import GENE_HEADERS
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

SET_SUFFIX = "genes"
_DRUGS = (
    *("drug name", "drugbank name", "drug", "drugs", "compound name", "compound", "ligand"),
    *("pert_iname", "chemical name", "chemical", "drug id", "drugbank id"),
)
_GENES = (*GENE_HEADERS, "target gene symbol", "target gene", "target", "targets")
_OPTIONAL = {
    "drug_id": ("drugbank id", "struct id", "drug id", "ligand id", "chembl id"),
    "action": ("action type", "action", "actions", "interaction type", "interaction types"),
    "mechanism": ("MOA",),
    "organism": ("organism", "target species", "species"),
    "entry": ("SWISSPROT",),
}


def read(source: Source) -> list[Contents]:
    """The links, and their genes as a set that can serve as labels."""
    named = source.options.column
    if len(named) not in (0, 2):
        raise source.file.error("give --column twice: for the drug, then for the gene.")
    if source.head.stated("(GtoPdb Version)") and not source.head.with_header({"drug": _DRUGS}):
        raise source.file.error(
            "Guide to Pharmacology's list of targets names no drugs. Load it as a gene set: "
            "`load genes FILE`."
        )
    required = {"drug": named[:1] or _DRUGS, "gene": named[1:] or _GENES}
    rows = source.gathered(source.named_rows(required, _OPTIONAL)).apply(cells.present)
    taxon = source.taxon()
    rows = source.tally.drop(rows, _of_other_species(rows, taxon), "other species")
    rows = source.tally.drop(rows, rows["drug"] == "", "no drug")
    genes = cells.pieces(rows["gene"].str.replace(r"[;,]", "|", regex=True))
    rows = source.tally.drop(rows, ~rows.index.isin(genes.index), "no gene")
    # A complex gives a row for each of its genes.
    source.tally.read += len(genes) - len(rows)
    rows = source.gathered([rows.loc[genes.index].assign(gene=genes.to_numpy())])
    rows["drug_id"] = rows["drug_id"].str.removesuffix(".0")
    rows = rows.assign(action=rows["action"].str.lower(), mechanism=_mechanism(rows["mechanism"]))

    links = rows[["drug", "gene", "drug_id", "action", "mechanism"]].reset_index()
    tally = source.tally.copy()
    members = tally.drop(rows, rows["mechanism"] == 0, "not a mechanism of action")
    return [
        Contents(Kind.DRUGS, taxon, {"targets": links}, source.tally),
        gene_set(taxon, members, tally, SET_SUFFIX, meaning="the gene resembles drug targets"),
    ]


def _of_other_species(rows: pd.DataFrame, taxon: int) -> pd.Series:
    """A microbe's `folA` or a rat's `Drd2` must not pass for a human gene."""
    organism = (rows["organism"] != "") & (cells.taxa(rows["organism"]) != taxon)
    code = rows["entry"].str.extract(r"_(\w+)$")[0].where(rows["organism"] == "")
    return organism | (code.notna() & (code.map(TAXON_BY_CODE) != taxon))


def _mechanism(marks: pd.Series) -> pd.Series:
    """DrugCentral marks with 1 the few targets through which a drug works. Others hold words."""
    marked = marks.str.fullmatch(r"1(\.0)?")
    is_flag = marked.any() and (marked | marks.str.fullmatch(r"(0(\.0)?)?")).all()
    return marked.astype("Int64") if is_flag else pd.Series(None, marks.index, "Int64")
