"""GenAge's genes of model organisms: all of them, and the pro- and anti-longevity ones."""

from collections.abc import Iterator

import pandas as pd

from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_sets import MEANINGS, gene_set
from gerograph.loaders.model_organisms import COLUMNS, species_sets
from gerograph.loaders.source import Source

# `lifespan effect` gives no direction: an increase may come from loss or from overexpression.
_COLUMNS = {**COLUMNS, "influence": ["longevity influence"]}
_CONFLICTING = "unclear"


def read(source: Source) -> list[Contents]:
    rows = source.gathered(source.named_rows(_COLUMNS))
    layers = []
    for whole, own in species_sets(source, rows):
        layers += [whole, *_directed_sets(whole, own)]
    return layers


def _directed_sets(whole: Contents, rows: pd.DataFrame) -> Iterator[Contents]:
    influence = rows["influence"].str.lower().str.replace(r"\W*longevity$", "", regex=True)
    for direction, opposite in (("pro", "anti"), ("anti", "pro")):
        if whole.taxon is None or not (influence == direction).any():
            continue
        tally = whole.tally.copy()
        own = influence.isin([direction, _CONFLICTING])
        tally.drop(rows, influence == opposite, f"{opposite}-longevity")
        tally.drop(rows, ~own & (influence != opposite), "no direction")
        yield gene_set(
            whole.taxon,
            rows[own],
            tally,
            direction,
            opposed=rows[influence.isin([opposite, _CONFLICTING])],
            meaning=MEANINGS[direction],
            may_map_badly=True,  # the species' whole set is the test of the file
        )
