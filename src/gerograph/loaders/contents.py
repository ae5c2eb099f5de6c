"""What a loader returns: the tables of one layer, in the source's own identifiers."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from gerograph.layer_kinds import Kind


@dataclass
class Tally:
    """Accounts for every row: read = kept + dropped."""

    read: int = 0
    dropped: Counter[str] = field(default_factory=Counter)

    def drop(self, rows: pd.DataFrame, unwanted: Any, reason: str) -> pd.DataFrame:
        """`rows` without those that the mask `unwanted` marks, which are counted."""
        count = int(unwanted.sum())
        if not count:
            return rows
        self.dropped[reason] += count
        return rows[~unwanted]

    def copy(self) -> Tally:
        return Tally(self.read, self.dropped.copy())


@dataclass
class Contents:
    kind: Kind
    taxon: int | None
    tables: dict[str, pd.DataFrame]
    tally: Tally
    suffix: str = ""  # tells apart the layers that one file gives
    name: str | None = None  # where the file itself names the layer
    release: str | None = None
    source: str | None = None  # these three, where the file says more than its format does
    licence: str | None = None
    restricted: bool = False
    details: dict[str, Any] = field(default_factory=dict)
