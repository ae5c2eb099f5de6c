"""STRING's links: plain, detailed, full or physical, and the website's export."""

import re

import pandas as pd

from gerograph.loaders.contents import Contents
from gerograph.loaders.networks import first_cells, network, scoring_at_least
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout
from gerograph.loaders.source import Source
from gerograph.loaders.string_names import TAXON_PREFIX, genes_of_proteins, without_taxon
from gerograph.loaders.string_scores import CHANNELS, FULL_MARKS, discounts_homology
from gerograph.species import WORM, taxon_of

HIGH_CONFIDENCE = 0.7
_COLUMNS = {
    "gene_a": ["protein1", "node1"],
    "gene_b": ["protein2", "node2"],
    "weight": ["combined_score"],
}
_ENDS = ["gene_a", "gene_b"]


def read(source: Source) -> list[Contents]:
    layout = source.head.with_header(_COLUMNS)
    if layout is None:
        raise source.wrong_format(
            "links, headed protein1, protein2 and combined_score (an info or aliases file goes "
            "with them: load string LINKS --mapping INFO)"
        )
    channels = [name for name, spellings in CHANNELS.items() if layout.position(spellings)]
    least, scale = _least_score(source), _scale(source, layout)
    names = None
    if source.options.mapping:
        names = genes_of_proteins(source.companion(source.options.mapping, "STRING names"))

    def strong(rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.assign(weight=_scores(source, rows["weight"], scale))
        rows = scoring_at_least(source, rows, least)
        return rows.assign(**{name: _scores(source, rows[name], scale) for name in channels})

    batches = map(strong, source.named_rows(_COLUMNS | {n: CHANNELS[n] for n in channels}))
    first_ids = _first_cells(source, layout, "gene_b")
    if len(proteins := first_ids[first_ids.str.match(TAXON_PREFIX)]):
        if names is None:
            _require_genes(source, proteins)
        taxon, rows = source.of_one_species(map(_with_taxa, batches), "taxon_a", "taxon_b")
    else:
        taxon = source.taxon(WORM if first_ids.str.startswith("WBGene").any() else None)
        rows = source.gathered(batches)
    if names is not None:
        rows = _named(source, rows, names)

    rows = rows.fillna(dict.fromkeys(channels, 0))
    version = re.search(r"\.v(\d+(?:\.\d)?)\b", source.file.path.name)
    contents = network(source, taxon, rows, _kind(source, channels), version and version[1])
    contents.details |= {
        "channels": channels,  # each is a column of the table
        "min_score": least,
        "discount_homology": discounts_homology(rows[channels], rows["weight"]),
    }
    return [contents]


def _least_score(source: Source) -> float:
    least = HIGH_CONFIDENCE if source.options.min_score is None else source.options.min_score
    if not 0 <= least <= FULL_MARKS:
        raise source.file.error("give --min-score from 0 to 1, or in thousandths, such as 700.")
    return least / FULL_MARKS if least > 1 else least


def _first_cells(source: Source, layout: Layout, column: str) -> pd.Series:
    return first_cells(source, layout, layout.position(_COLUMNS[column]) or 0)


def _scale(source: Source, layout: Layout) -> int:
    """The website's export scores from 0 to 1."""
    scores = cells.numbers(source.file, _first_cells(source, layout, "weight"), "a score")
    return FULL_MARKS if (scores > 1).any() else 1


def _scores(source: Source, texts: pd.Series, scale: int) -> pd.Series:
    scores = cells.numbers(source.file, texts, "a score") / scale
    cells.require(source.file, texts, ~((scores < 0) | (scores > 1)), f"a score from 0 to {scale}")
    return scores


def _with_taxa(rows: pd.DataFrame) -> pd.DataFrame:
    """The prefix of each id, moved to a column."""
    for end in "ab":
        proteins = rows[f"gene_{end}"]
        taxa = proteins.str.replace(r"\..*", "", regex=True)
        rows = rows.assign(**{f"gene_{end}": without_taxon(proteins), f"taxon_{end}": taxa})
    return rows


def _require_genes(source: Source, proteins: pd.Series) -> None:
    resolver = source.resolver_for(taxon_of(proteins.iloc[0].partition(".")[0]))
    if 2 * resolver.resolve(without_taxon(proteins))["gene"].count() < len(proteins):
        raise source.file.error(
            f"it names proteins, such as {proteins.iloc[0]}, not genes. Give STRING's "
            "protein.info or protein.aliases file for this species with --mapping."
        )


def _named(source: Source, rows: pd.DataFrame, names: pd.DataFrame) -> pd.DataFrame:
    """A protein without a gene keeps its id, and so is reported as unmapped."""
    if not rows[_ENDS].isin(names.index.tolist()).any(axis=None):
        raise source.file.error(
            f"{source.options.mapping} has none of its proteins, such as "
            f"{rows['gene_a'].iloc[0]}. Is that for another species or version?"
        )
    for end in "ab":
        found = names.reindex(rows[f"gene_{end}"]).set_axis(rows.index)
        rows[f"gene_{end}"] = found["gene"].fillna(rows[f"gene_{end}"])
        if "symbol" in found:
            rows[f"symbol_{end}"] = found["symbol"].fillna("")
    return rows


def _kind(source: Source, channels: list[str]) -> str:
    """Plain physical links differ from functional ones only in the file's name."""
    evidence = {channel.partition("_")[0] for channel in channels} - {"homology"}
    is_physical = evidence == {"experiments", "database", "textmining"}
    return "physical" if is_physical or "physical" in source.file.path.name else "functional"
