"""A list of an SBML model's species, or a table of them for several models."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from gerograph.errors import listed
from gerograph.identifiers import Resolver
from gerograph.loaders.options import LoadOptions
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.source import Source

_SPECIES = {"species": ("species", "species id", "sbml id", "target", "targets", "node", "id")}
_OPTIONAL = {"model": ("model",), "confidence": ("confidence",), "evidence": ("evidence",)}


def read_species(
    path: Path, model_names: list[str], resolver_for: Callable[[int], Resolver]
) -> pd.DataFrame:
    """`species`, and whether it is marked as `inferred`; by line."""
    source = Source("species", TextFile(path), LoadOptions(), resolver_for)
    if not source.head.with_header(_SPECIES):
        lines = cell_lists(source.file, "\t")
        cells = [(n, x.strip()) for n, row in lines for c in row for x in re.split("[,;]", c)]
        rows = pd.DataFrame(cells, columns=["line", "species"]).set_index("line")
        return source.gathered([rows[rows["species"] != ""].assign(inferred=False)])
    rows = source.gathered(source.named_rows(_SPECIES, _OPTIONAL))
    own = rows["model"].str.lower().isin(["", *map(str.lower, model_names)])
    if not own.any():
        raise source.file.error(
            f"it has no rows for this model ({listed(model_names)}), "
            f"only for {listed(rows['model'].unique())}."
        )
    rows = source.gathered([rows[own & (rows["species"] != "")]])
    inferred = (rows["confidence"] + rows["evidence"]).str.contains("inferred", case=False)
    return rows[["species"]].assign(inferred=inferred)
