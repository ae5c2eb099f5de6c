"""UniProt entries, from a table, FASTA or the flat file, and the interactions that they list."""

from dataclasses import replace

import pandas as pd

from gerograph.identifiers import Tier
from gerograph.identifiers.species_codes import TAXON_BY_CODE
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.entries import Anchor, entry_tables
from gerograph.loaders.networks import network
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source
from gerograph.loaders.uniprot_records import record_batches

_REQUIRED = {"accession": ["Entry"]}
_OPTIONAL = {
    "entry_name": ["Entry Name"],
    "name": ["Protein names"],
    "symbols": ["Gene Names (primary)"],
    "gene_names": ["Gene Names"],
    "entrez": ["GeneID", "Cross-reference (GeneID)"],
    "taxon": ["Organism (ID)"],
    "organism": ["Organism"],
    "sequence": ["Sequence"],
    "partners": ["Interacts with"],
}
_ACCESSION = r"[A-Z]\d[A-Z\d]{3}\d([A-Z\d]{3}\d)?"


def read(source: Source) -> list[Contents]:
    batches = record_batches(source) or map(_from_table, source.named_rows(_REQUIRED, _OPTIONAL))
    taxon, rows = source.of_one_species((_checked(source, rows) for rows in batches), "taxon")
    rows = source.tally.drop(rows, rows["accession"].str.contains("-"), "isoform")
    rows = source.gathered([source.tally.drop(rows, rows["accession"].duplicated(), "repeated")])
    symbols = cells.pieces(rows["symbols"], ";")
    tables = entry_tables(
        rows[["accession", "entry_name", "name", "sequence"]],
        [
            # First, so that an accession keeps the genes that HGNC gives it.
            Anchor(rows["accession"], may_be_shared=True),
            Anchor(cells.pieces(rows["entrez"], ";")),
            Anchor(symbols),
        ],
        [
            (Tier.STABLE_ID, texts)
            for texts in (
                rows["accession"],
                rows["entry_name"],
                cells.pieces(rows["secondary"], ";"),
            )
        ],
    )
    return [Contents(Kind.PROTEINS, taxon, tables, source.tally), *_network(source, taxon, rows)]


def _from_table(rows: pd.DataFrame) -> pd.DataFrame:
    """Tables list synonyms after a gene's name, and put a protein's other names in brackets."""
    rows = rows.apply(cells.present)
    first_names = rows["gene_names"].str.replace(r"([^;\s]+)[^;]*", r"\1", regex=True)
    return rows.assign(
        symbols=rows["symbols"].where(rows["symbols"] != "", first_names),
        name=rows["name"].str.replace(r" (\(.*\)|\[(Cleaved into|Includes):.*)$", "", regex=True),
    )


def _checked(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    absent = {"secondary", *_OPTIONAL} - set(rows.columns)
    rows = rows.assign(**dict.fromkeys(absent, ""))
    accessions = rows["accession"].str.upper()
    valid = accessions.str.fullmatch(rf"{_ACCESSION}(-\d+)?")
    cells.require(source.file, rows["accession"], valid, "a UniProt accession")
    sequences = rows["sequence"].str.replace(r"\s+", "", regex=True).str.upper().str.rstrip("*")
    cells.require(source.file, sequences, sequences.str.fullmatch("[A-Z]*"), "a protein sequence")
    return rows.assign(accession=accessions, sequence=sequences, taxon=_taxa(source, rows))


def _taxa(source: Source, rows: pd.DataFrame) -> pd.Series:
    """By the organism's id, else its name, else the end of the entry's name; as text."""
    codes = rows["entry_name"].str.upper().str.replace(r"^[^_]*_?", "", regex=True)
    latin = rows["organism"].str.replace(r" \(.*", "", regex=True)
    taxa = cells.taxa(rows["taxon"])
    taxa = taxa.where(taxa != 0, cells.taxa(latin))
    taxa = taxa.where(taxa != 0, codes.map(TAXON_BY_CODE).fillna(0).astype("int64"))
    # A name that is not known here can only be of a species that is not known here.
    could_be_asked = ((codes == "") & (latin == "")) | (
        source.taxon() not in TAXON_BY_CODE.values()
    )
    taxa = taxa.mask((taxa == 0) & could_be_asked, source.taxon())
    if len(taxa) and not taxa.any():
        raise source.file.error(
            f"the species '{latin.iloc[0] or codes.iloc[0]}' is not known by name. "
            "Give its NCBI taxon id with --species.",
            int(taxa.index[0]),
        )
    return taxa.astype("str")


def _network(source: Source, taxon: int, entries: pd.DataFrame) -> list[Contents]:
    """A partner reads `P04637-2`, `PRO_0000000001 [P04637]` or `Itself`, then perhaps `: TP53`."""
    partners = cells.pieces(entries["partners"], ";")
    if partners.empty:
        return []
    own = entries["accession"].reindex(partners.index)
    other = partners.str.replace(r"^PRO_\d+ \[([^\]]+)\].*|:.*", r"\1", regex=True)
    rows = pd.DataFrame(
        {
            "gene_a": own,
            "gene_b": other.mask(other.str.lower().isin(("itself", "self")), own),
            "symbol_a": "",
            "symbol_b": partners.str.replace(r"^[^:]*:? *", "", regex=True),
        }
    )
    tally = Tally(len(rows))
    rows = tally.drop(rows, partners.str.endswith("(xeno)"), "other species")
    edges = network(source, taxon, rows.rename_axis("line"), "physical")
    return [replace(edges, tally=tally, suffix="interactions")]
