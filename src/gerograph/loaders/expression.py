"""An expression matrix: plain, GCT or a GEO series matrix, with its samples' ages."""

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.errors import listed
from gerograph.loaders.contents import Contents
from gerograph.loaders.datasets import gene_rows
from gerograph.loaders.datasets.ages import Ages, read_ages
from gerograph.loaders.datasets.header import first_rows
from gerograph.loaders.datasets.matrix_layouts import Matrix, find_matrix
from gerograph.loaders.datasets.probes import genes_of_probes
from gerograph.loaders.datasets.samples import ages_of_samples
from gerograph.loaders.datasets.scale import scale_of
from gerograph.loaders.gene_columns import is_number
from gerograph.loaders.reading.cells import MISSING
from gerograph.loaders.reading.layout import header_key
from gerograph.loaders.source import Source

# What counting programs write beside the samples.
_ABOUT_GENES = ("chr", "chromosome", "start", "end", "strand", "length", "genelength", "width")
_PROBE = r"(?i).+_[as]t|ILMN_\d+|A_\d\d_P\d+|AFFX.+"


def read(source: Source) -> list[Contents]:
    matrix = find_matrix(source)
    taxon = source.taxon(matrix.taxon)
    names = _name_places(source, matrix, taxon)
    places = _sample_places(source, matrix, names)
    samples = gene_rows.column_names(source, matrix.layout, places)
    ages = _ages(source, matrix, samples)
    rows, values = _rows(source, matrix, names, places)
    scale = scale_of(source, values)
    if source.options.mapping:
        genes = genes_of_probes(source, source.options.mapping, rows[str(names[0])])
    else:
        genes = gene_rows.named_genes(source, matrix.layout, rows, taxon)
        _refuse_probes(source, matrix, genes["gene"], taxon)
    contents = gene_rows.dataset(
        source,
        taxon,
        genes,
        values[rows.index.get_indexer(genes.index)],
        kind="expression",
        columns=samples,
        ages=[ages.values.get(sample) for sample in samples] if ages.values else None,
        age_unit=ages.unit,
        scale=scale,
        notes=_notes(matrix, {*names, *places}, samples, ages, scale),
    )
    if matrix.accession:
        contents.source, contents.release = "GEO", matrix.accession
    return [contents]


def _name_places(source: Source, matrix: Matrix, taxon: int) -> list[int]:
    if not source.options.column and (matrix.name_places or source.options.mapping):
        return matrix.name_places or [0]
    if places := gene_rows.gene_places(source, matrix.layout, taxon):
        return places
    rows = first_rows(source, matrix.layout.separator, matrix.layout.first_line)
    if all(is_number(cells[0]) for cells in rows.values()):
        raise source.file.error(
            "its first column holds numbers that may be probes, row numbers or Entrez ids. Give "
            "--mapping for probes, or name the column of genes with --column.",
            min(rows),
        )
    return [0]


def _sample_places(source: Source, matrix: Matrix, names: list[int]) -> list[int]:
    layout = matrix.layout
    rows = first_rows(source, layout.separator, layout.first_line).values()

    def is_text(place: int) -> bool:
        texts = [c for row in rows for c in row[place : place + 1] if c not in (*MISSING, "nan")]
        return 2 * sum(any(map(str.isalpha, c)) and not is_number(c) for c in texts) > len(texts)

    places = [
        place
        for place, title in enumerate(layout.header)
        if place >= matrix.first_sample
        and not (place in names or gene_rows.names_rows(title) or is_text(place))
        and header_key(title) not in _ABOUT_GENES
        and not title.lower().endswith((" id", "_id", ".id"))
    ]
    if not places:
        raise source.wrong_format("a column of numbers for each sample")
    return places


def _ages(source: Source, matrix: Matrix, samples: list[str]) -> Ages:
    if source.options.samples:
        return ages_of_samples(source.companion(source.options.samples, "samples"), samples)
    wanted = set(samples)
    return read_ages(source.file, (t for t in matrix.traits if t.sample in wanted)) or Ages({})


def _rows(
    source: Source, matrix: Matrix, names: list[int], places: list[int]
) -> tuple[pd.DataFrame, Floats]:
    texts, values = [], []
    for rows in gene_rows.text_batches(source, matrix.layout, [*names, *places]):
        texts.append(rows.iloc[:, : len(names)])
        values.append(gene_rows.numbers_of(source, rows.iloc[:, len(names) :]))
    if matrix.stated_rows and source.tally.read < matrix.stated_rows:
        raise source.file.error(
            f"it has {source.tally.read:,} of the {matrix.stated_rows:,} rows that it declares. "
            "Is it cut off?"
        )
    rows, numbers = source.gathered(texts), np.concatenate(values)
    numbers[numbers == matrix.missing] = np.nan
    return rows, numbers


def _refuse_probes(source: Source, matrix: Matrix, names: pd.Series, taxon: int) -> None:
    """A platform's probes may be plain numbers, which would pass for Entrez ids."""
    are_probes = names.str.fullmatch(_PROBE).mean() > 0.5
    titled = header_key(matrix.layout.header[0]).startswith(("probe", "idref"))
    if (matrix.platform or titled) and not are_probes:
        numbered = names.str.isdecimal().mean() > 0.5 and not source.options.column
        are_probes = numbered or source.resolver_for(taxon).resolve(names)["gene"].count() == 0
    if are_probes:
        raise source.file.error(
            f"its rows are probes ({listed(names.head(3))}), not genes. Give --mapping with the "
            f"table of {matrix.platform or 'the platform'}: GEO's .annot or platform table, "
            "WormBase's probe map, or your own with the columns 'probe' and 'gene'.",
            int(names.index[0]),
        )


def _notes(
    matrix: Matrix, used: set[int], samples: list[str], ages: Ages, scale: str | None
) -> list[str]:
    notes = []
    if unused := [t for place, t in enumerate(matrix.layout.header) if t and place not in used]:
        notes.append(f"these columns are not samples, and are left out: {listed(unused)}.")
    if not ages.values:
        notes.append("no sample has an age. --samples gives ages.")
    elif unknown := [sample for sample in samples if sample not in ages.values]:
        notes.append(f"these samples have no age: {listed(unknown)}.")
    if scale is None:
        notes.append("the values do not prove a scale, so none is recorded. --scale gives it.")
    return notes
