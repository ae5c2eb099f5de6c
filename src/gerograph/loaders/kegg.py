"""KEGG's links between genes and pathways, with titles from its list of pathways."""

import logging
import re

import pandas as pd

from gerograph.errors import listed
from gerograph.loaders.contents import Contents
from gerograph.loaders.pathway_members import pathway_members
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout, split_line
from gerograph.loaders.source import Source
from gerograph.species import find_taxon

log = logging.getLogger(__name__)
ID_PREFIX = "KEGG.PATHWAY:"
_PATHWAY = r"(?i)(?:path:)?[a-z]{2,4}\d{5}"
_GENE = r"(?i)[a-z]{3,4}:\S+"
_NO_SPECIES = ("map", "ko", "ec", "rn")
_HEADER = {
    "gene": ["GeneID", "gene", "entrez id", "entrez gene id"],
    "pathway": ["PathwayID", "pathway"],
}
# KEGG's numbers are permanent. Without titles, these maps would hand the labels to a model.
AGING_TITLES = {
    "04211": "Longevity regulating pathway",
    "04212": "Longevity regulating pathway - worm",
    "04213": "Longevity regulating pathway - multiple species",
    "04218": "Cellular senescence",
}


def read(source: Source) -> list[Contents]:
    layout, places = _link_layout(source)
    rows = source.gathered(source.rows(layout, places, 1 + max(places.values())))
    pathways = _pathway_ids(source, rows["pathway"])
    codes = pathways.str[:-5]
    taxa = {code: str(taxon_of_code(source, code)) for code in codes.unique()}
    rows = rows.assign(pathway=pathways, taxon=codes.map(taxa))
    taxon, rows = source.of_one_species([rows], "taxon")

    titles = AGING_TITLES | _titles(source, rows["pathway"].iloc[0][:-5])
    names = rows["pathway"].str[-5:].map(titles).astype("str")
    if len(untitled := rows["pathway"][names.isna()].unique()):
        log.warning(
            "%s: %d pathways have no title (%s). KEGG's aging maps are known by number and are "
            "still left out of features, but other --exclude-words need titles: give KEGG's "
            "current list/pathway file with --mapping.",
            *(source.file.path, len(untitled), listed(untitled, most=3)),
        )
    members = pd.DataFrame(
        {
            "gene": without_code(rows["gene"]),
            # Under KEGG's id, a pathway without a title could hide another layer's title for it.
            "id": (ID_PREFIX + rows["pathway"]).where(names.notna(), ""),
            "name": names.fillna(rows["pathway"]),
        }
    )
    return [pathway_members(taxon, members, source.tally)]


def taxon_of_code(source: Source, code: str) -> int:
    if code in _NO_SPECIES:
        raise source.file.error(
            f"'{code}' pathways are of no species. Take a species' own, such as hsa or cel."
        )
    taxon = find_taxon(code) or source.asked_taxon
    if taxon is None:
        raise source.file.error(f"give the taxon id of KEGG's organism '{code}' with --species.")
    return taxon


def without_code(genes: pd.Series) -> pd.Series:
    return genes.str.replace(r"(?i)^[a-z]{3,4}:", "", regex=True)


def _is_pathway(cell: str) -> bool:
    return re.fullmatch(_PATHWAY, cell) is not None


def _is_link(row: list[str]) -> bool:
    others = [cell for cell in row[:2] if not _is_pathway(cell)]
    return len(row) > 1 and len(others) == 1 and re.fullmatch(_GENE, others[0]) is not None


def _is_title(row: list[str]) -> bool:
    return len(row) > 1 and _is_pathway(row[0]) and bool(row[1]) and not _is_link(row)


def _link_layout(source: Source) -> tuple[Layout, dict[str, int]]:
    if layout := source.head.with_header(_HEADER):
        return layout, {key: layout.position(names) or 0 for key, names in _HEADER.items()}
    if layout := source.head.without_header(_is_link):
        first = split_line(source.head.lines[layout.first_line], layout.separator)[0]
        return layout, {"gene": int(_is_pathway(first)), "pathway": int(not _is_pathway(first))}
    if source.head.without_header(_is_title):
        raise source.file.error(
            "this is KEGG's list of pathways, which has titles but no genes. Load KEGG's link "
            f"file, and give this one with it: load kegg LINKS --mapping {source.file.path.name}"
        )
    raise source.wrong_format("a gene and a pathway a line, such as hsa:10327 and path:hsa00010")


def _pathway_ids(source: Source, texts: pd.Series) -> pd.Series:
    cells.require(source.file, texts, texts.str.fullmatch(_PATHWAY), "a KEGG pathway id")
    return texts.str.lower().str.removeprefix("path:")


def _titles(source: Source, code: str) -> dict[str, str]:
    """By the pathway's number, which all species share."""
    if not source.options.mapping:
        return {}
    mapping = source.companion(source.options.mapping, "KEGG list")
    rows = mapping.gathered(
        mapping.placed_rows({"pathway": 0, "title": 1}, _is_title, "a pathway and its title a line")
    )
    pathways = _pathway_ids(mapping, rows["pathway"])
    if not pathways.str[:-5].isin((code, *_NO_SPECIES)).any():
        raise mapping.file.error(f"it lists no '{code}' pathways. Is it for another species?")
    titles = rows["title"].str.replace(r"^(.*) - [A-Z][a-z]+ [a-z]+.*\)$", r"\1", regex=True)
    return {number: title for number, title in zip(pathways.str[-5:], titles, strict=True) if title}
