"""Orthologs, as pairs of genes (OMA, Alliance, NCBI, HAGR) or as groups (HomoloGene)."""

from dataclasses import dataclass

import pandas as pd

from gerograph.errors import listed
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.ortholog_pairs import pairs_of_two_species
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Batches, Columns, Source
from gerograph.species import SPECIES, species_name, taxon_of


@dataclass(frozen=True)
class _Table:
    """A layout in which every row states its species."""

    publisher: str
    licence: str
    columns: Columns
    has_entrez_ids: bool = True


_HOMOLOGENE = _Table(
    "NCBI HomoloGene",
    "public domain",
    {"group": ["HID"], "taxon": ["Taxonomy", "Taxonomy ID"], "gene": ["Gene ID"],
     "symbol": ["Gene Symbol"]},
)  # fmt: skip
_TABLES = (
    _Table(
        "Alliance of Genome Resources",
        "CC BY 4.0",
        {"taxon_a": ["Gene1SpeciesTaxonID"], "gene_a": ["Gene1ID"], "symbol_a": ["Gene1Symbol"],
         "taxon_b": ["Gene2SpeciesTaxonID"], "gene_b": ["Gene2ID"], "symbol_b": ["Gene2Symbol"]},
        has_entrez_ids=False,
    ),
    _Table(
        "NCBI Gene",
        "public domain",
        {"taxon_a": ["tax_id"], "gene_a": ["GeneID"], "relationship": ["relationship"],
         "taxon_b": ["Other_tax_id"], "gene_b": ["Other_GeneID"]},
    ),
    _Table(
        "Human Ageing Genomic Resources",
        "CC BY 3.0",
        {"taxon_a": ["Species"], "gene_a": ["Entrez ID"], "symbol_a": ["Symbol"],
         "taxon_b": ["Model Organism"], "gene_b": ["Model Organism Entrez ID"],
         "symbol_b": ["Model Organism Symbol"]},
    ),
    _HOMOLOGENE,
)  # fmt: skip


def read(source: Source) -> list[Contents]:
    to = None if source.options.to is None else taxon_of(source.options.to)
    asked = [taxon for taxon in (source.asked_taxon, to) if taxon]
    if len(set(asked)) < len(asked):
        raise source.file.error("--species and --to must name different species.")
    if found := _with_stated_species(source):
        table, batches = found
        if source.options.mapping:
            raise source.file.error("--mapping is for OMA's ids, and this file has none.")
        rows = _of_wanted_species(source, batches, asked)
        contents = _contents(source, rows, asked, has_entrez_ids=table.has_entrez_ids)
        contents.source, contents.licence = table.publisher, table.licence
        contents.release = source.head.stated(r"Alliance Database Version:\s*([\d.]+)")
    else:
        rows, is_oma = pairs_of_two_species(source, asked)
        contents = _contents(source, rows, asked, has_entrez_ids=True)
        if is_oma:
            contents.source, contents.licence = "OMA", "CC BY-SA 2.5"
    return [contents]


def _with_stated_species(source: Source) -> tuple[_Table, Batches] | None:
    for table in _TABLES:
        if source.head.with_header(table.columns):
            return table, source.named_rows(table.columns)
    if layout := source.head.without_header(_is_homologene):
        places = {name: place for place, name in enumerate(_HOMOLOGENE.columns)}
        return _HOMOLOGENE, source.rows(layout, places, len(places))
    return None


def _is_homologene(row: list[str]) -> bool:
    """Group, taxon, Entrez id, symbol, and a protein's number and accession.

    One cell may be wrong, so that a damaged first row is not skipped as a title.
    """
    if len(row) < 6:
        return False
    numbers = sum(cell.removesuffix(".0").isdecimal() for cell in (*row[:3], row[4]))
    return numbers + (row[5][1:3].upper() == "P_") >= 4 and not row[3].isdecimal()


def _taxon_columns(rows: pd.DataFrame) -> list[str]:
    return [column for column in rows if column.startswith("taxon")]


def _of_wanted_species(source: Source, batches: Batches, asked: list[int]) -> pd.DataFrame:
    """Files can hold hundreds of species. Unless two are asked for, those with names are kept."""
    wanted = asked if len(asked) == 2 else [*asked, *(species.taxon for species in SPECIES)]
    kept, present = [], set()
    for rows in batches:
        if "relationship" in rows:
            others = rows.pop("relationship").str.lower() != "ortholog"
            rows = source.tally.drop(rows, others, "not orthologs")
        taxa = pd.DataFrame({column: cells.taxa(rows[column]) for column in _taxon_columns(rows)})
        present.update(pd.unique(taxa.to_numpy().ravel()).tolist())
        unwanted = ~taxa.isin(wanted).all(axis="columns")
        if asked and "group" not in rows:
            unwanted |= ~taxa.isin(asked).any(axis="columns")
        kept.append(source.tally.drop(rows.assign(**taxa), unwanted, "other species"))
    if present and (absent := [taxon for taxon in asked if taxon not in present]):
        names = listed(map(species_name, sorted(present - {0})))
        raise source.file.error(f"it has no {species_name(absent[0])} genes, only: {names}.")
    return source.gathered(kept)


def _contents(
    source: Source, rows: pd.DataFrame, asked: list[int], *, has_entrez_ids: bool
) -> Contents:
    for column in rows:
        if column.startswith(("gene", "symbol")):
            rows[column] = cells.present(rows[column])
    if "group" in rows:
        rows["group"] = cells.integers(source.file, rows["group"], "a HomoloGene group")
    else:
        rows = source.tally.drop(rows, rows["taxon_a"] == rows["taxon_b"], "same species")
    taxa = sorted(pd.unique(rows[_taxon_columns(rows)].to_numpy().ravel()).tolist())
    if len(taxa) < 2:
        raise source.file.error("no genes of two different species are left.")
    details = {"taxa": taxa, "has_entrez_ids": has_entrez_ids}
    if "group" in rows and len(asked) == 1:
        details["paired_with"] = asked
    tables = {"groups" if "group" in rows else "pairs": rows.reset_index()}
    if has_entrez_ids and any(column.startswith("symbol") for column in rows):
        tables["symbols"] = _symbols(rows)
    return Contents(Kind.ORTHOLOGS, None, tables, source.tally, details=details)


def _symbols(rows: pd.DataFrame) -> pd.DataFrame:
    """For the genes of species that have no gene table."""
    names = ["taxon", "gene", "symbol"]
    sides = (column.removeprefix("taxon") for column in _taxon_columns(rows))
    symbols = pd.concat(rows[[n + side for n in names]].set_axis(names, axis=1) for side in sides)
    return symbols[symbols["symbol"] != ""].drop_duplicates("gene")
