"""A table of samples and their ages, matched to a matrix by name."""

import re

from gerograph.errors import listed
from gerograph.loaders.datasets.ages import Ages, Trait, read_ages
from gerograph.loaders.datasets.header import headed_layout
from gerograph.loaders.source import Source

MOST_SAMPLES = 200_000
_EXPECTED = "a header, a column of sample names and a column 'age'"


def _loosely(name: str) -> str:
    """R rewrites the names in a header: `Old-1` becomes `Old.1`, and `6d` becomes `X6d`."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"\W", ".", name.casefold()))


def ages_of_samples(source: Source, samples: list[str]) -> Ages:
    """The table must have each of `samples`, and may have others."""
    layout = headed_layout(source, _EXPECTED)
    batches = []
    for batch in source.rows(layout, {str(place): place for place in range(layout.width)}):
        batches.append(batch)
        if source.tally.read > MOST_SAMPLES:
            raise source.file.error(f"a table of samples may have at most {MOST_SAMPLES:,} rows.")
    rows = source.gathered(batches)

    loose = {_loosely(name): name for name in samples}
    key = _loosely if len(loose) == len(samples) else str
    by_key = {key(name): name for name in samples}
    matches = [column.map(lambda cell: by_key.get(key(cell))) for _, column in rows.items()]
    names = max(matches, key=lambda found: found.nunique())
    if absent := sorted(set(samples) - set(names.dropna())):
        raise source.file.error(
            f"it has no row for {len(absent):,} of the matrix's {len(samples):,} samples: "
            f"{listed(absent)}. Samples are matched by name; give NA for an age that is not known."
        )
    rivals = [m for m in matches if m.nunique() == len(samples) and not m.equals(names)]
    if rivals:
        titles = (layout.header[int(found.name)] for found in (names, *rivals))
        raise source.file.error(f"the samples could be named by {listed(map(repr, titles))}.")

    traits = (
        Trait(name, title, text, line)
        for line, name in names.dropna().items()
        for title, text in zip(layout.header, rows.loc[line], strict=False)
    )
    ages = read_ages(source.file, traits)
    if ages is None:
        raise source.file.error(
            f"none of its columns ({listed(map(repr, layout.header))}) is named as ages are, "
            "such as 'age' or 'age_days'.",
            layout.first_line - 1,
        )
    return ages
