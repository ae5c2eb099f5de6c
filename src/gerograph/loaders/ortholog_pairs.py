"""Ortholog pairs with a column for each of two species, as OMA exports them."""

import re

import pandas as pd

from gerograph.errors import listed
from gerograph.identifiers.species_codes import stated_taxa
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout, split_line
from gerograph.loaders.source import Source
from gerograph.species import SPECIES, find_taxon, species_name

_SIDES = ("a", "b")
_OMA_ID = r"(?i)[A-Z][A-Z\d]{2}(?:[A-Z]{2}\d{5,6}|[A-Z\d]{2}\d{5})"
# A spreadsheet makes `1:1` a time, or that time's share of a day.
_RELATION = re.compile(r"(?i)(0?1|n|m|many):(0?1|n|m|many)(:00)?( AM)?|0[.,]042\d+")
_GENE_ID = r"\d+|WBGene\d+|FBgn\d+|ENS[A-Z]*G\d+(\.\d+)?"
_SAMPLE = 500


def pairs_of_two_species(source: Source, asked: list[int]) -> tuple[pd.DataFrame, bool]:
    """`gene_a`, `taxon_a`, `gene_b` and `taxon_b`, and whether the file is OMA's."""
    layout, places = _layout(source, asked)
    rows = source.gathered(source.rows(layout, places, 1 + max(places.values())))
    rows = rows.apply(cells.present)
    titles = [layout.header[places[f"gene_{side}"]] if layout.header else "" for side in _SIDES]
    stated = [_taxon_of_side(source, rows, *side) for side in zip(_SIDES, titles, strict=True)]
    taxa = _completed(source, stated, asked)
    genes = _without_oma_ids(source, rows)
    is_oma = "oma_a" in rows or any(map(_RELATION.fullmatch, _third_cells(source, layout)))
    return genes.assign(taxon_a=taxa[0], taxon_b=taxa[1]), is_oma


def _layout(source: Source, asked: list[int]) -> tuple[Layout, dict[str, int]]:
    oma_columns = {"a": ["OMAid_1"], "b": ["OMAid_2"]}
    if layout := source.head.with_header(oma_columns):
        places = {}
        for side, names in oma_columns.items():
            places[f"oma_{side}"] = own = layout.position(names) or 0
            # The export names the other ids after their database, as in `EntrezGene_1`.
            others = [
                i for i, t in enumerate(layout.header) if t.endswith(names[0][-1]) and i != own
            ]
            places[f"gene_{side}"] = [*others, own][0]
        return layout, places
    layout = (
        _under_species_names(source)
        or source.head.without_header(lambda row: any(map(_RELATION.fullmatch, row[2:3])))
        or (source.head.without_header(_is_pair) if len(asked) == 2 else None)
    )
    if layout is None:
        raise source.wrong_format(
            "a table from OMA, HomoloGene, the Alliance, NCBI or HAGR, or two columns of genes "
            "whose species a header or --species and --to name"
        )
    return layout, {"gene_a": 0, "gene_b": 1}


def _is_pair(row: list[str]) -> bool:
    return len(row) == 2 and all(row) and " " not in "".join(row)


def _named_taxon(title: str) -> int | None:
    return find_taxon(title) if title[:1].isalpha() else None


def _under_species_names(source: Source) -> Layout | None:
    found = source.head.without_header(lambda row: len(row) > 1 and all(map(_named_taxon, row[:2])))
    if found is None:
        return None
    header = split_line(source.head.lines[found.first_line], found.separator)
    return Layout(found.separator, found.first_line + 1, found.width, tuple(header))


def _third_cells(source: Source, layout: Layout) -> list[str]:
    rows = (split_line(line, layout.separator) for line in source.head.lines.values())
    return [row[2] for row in rows if len(row) > 2]


def _taxon_of_side(source: Source, rows: pd.DataFrame, side: str, title: str) -> int | None:
    """By the column's title and the form of its ids, else by the gene table that has them."""
    ids = pd.concat(rows[column] for column in rows if column.endswith(f"_{side}"))
    taxa = stated_taxa(ids) | set(filter(None, [_named_taxon(title)]))
    if not taxa:
        # Entrez ids only: species share symbols.
        sample = ids[ids.str.fullmatch(r"\d+(\.0)?")].drop_duplicates().head(_SAMPLE)
        resolvers = (source.resolver_for(species.taxon) for species in SPECIES)
        taxa = {
            resolver.taxon
            for resolver in resolvers
            if resolver.has_gene_table
            and 2 * resolver.resolve(sample)["gene"].count() > len(sample)
        }
    if len(taxa) > 1:
        names = listed(map(species_name, sorted(taxa)))
        raise source.file.error(f"a column of genes must be of one species, but one has: {names}.")
    return min(taxa, default=None)


def _completed(source: Source, stated: list[int | None], asked: list[int]) -> list[int]:
    """The options name what the file leaves open, and must agree with the rest."""
    spare = [taxon for taxon in asked if taxon not in stated]
    if len(spare) > stated.count(None):
        held = " and ".join(species_name(taxon) for taxon in stated if taxon)
        raise source.file.error(
            f"it holds {held} genes, so not {' and '.join(map(species_name, asked))}."
        )
    if len(spare) < stated.count(None):
        raise source.file.error(
            "it does not say which species it pairs. Give the first column's with --species "
            "and the second's with --to."
        )
    taxa = [taxon or spare.pop(0) for taxon in stated]
    if taxa[0] == taxa[1]:
        raise source.file.error(f"both columns hold {species_name(taxa[0])} genes.")
    return taxa


def _without_oma_ids(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    """OMA's own ids number the proteins of one release. Only its own table ties them to genes."""
    mapping = _oma_mapping(source)
    genes = pd.DataFrame(index=rows.index)
    for side in _SIDES:
        texts = rows[f"gene_{side}"]
        texts = texts.where(texts != "", rows.get(f"oma_{side}", ""))
        is_oma = texts.str.fullmatch(_OMA_ID) & ~texts.str.fullmatch(_GENE_ID, case=False)
        genes[f"gene_{side}"] = texts.mask(is_oma, mapping.reindex(texts).fillna("").to_numpy())
        if is_oma.any() and (genes[f"gene_{side}"] == "").all():
            raise source.file.error(
                f"one column has only OMA's own ids, such as {texts[is_oma].iloc[0]!r}, which "
                "name no gene. Export the pairs with Entrez ids, or give the table of ids of the "
                "same OMA release (oma-entrez.txt) with --mapping.",
                int(texts[is_oma].index[0]),
            )
    return source.gathered([source.tally.drop(genes, (genes == "").any(axis=1), "no gene id")])


def _oma_mapping(source: Source) -> pd.Series:
    """Gene ids by OMA id, where there is exactly one."""
    if not source.options.mapping:
        return pd.Series([], pd.Index([], dtype="str"), dtype="str")
    table = source.companion(source.options.mapping, "OMA's table of ids")
    batches = table.placed_rows(
        {"oma": 0, "gene": 1},
        lambda row: bool(re.fullmatch(_OMA_ID, row[0])),
        "an OMA id and a gene",
    )
    # The table covers every genome in OMA.
    codes = set(re.findall(r"\b([A-Z][A-Z\d]{4})\d{5}", "\n".join(source.head.lines.values())))
    rows = table.gathered(
        rows[rows["oma"].str[:5].isin(codes) & rows["gene"].str.fullmatch(_GENE_ID)]
        for rows in batches
    )
    return rows.drop_duplicates().drop_duplicates("oma", keep=False).set_index("oma")["gene"]
