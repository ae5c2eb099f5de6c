"""Turns rows of correlations into edges: each gene's strongest partners."""

from dataclasses import dataclass

import numpy as np

from gerograph.arrays import Floats, Integers
from gerograph.errors import GerographError

DEFAULT_PARTNERS = 20
MOST_EDGES = 5_000_000
_DECIMALS = 10  # so that rounding in the arithmetic does not decide a tie


@dataclass
class StrongestPartners:
    """Only positive correlations count, unless `min_score` is lower. NaN never does."""

    partners: int | None
    min_score: float | None
    edges: int = 0

    def __post_init__(self) -> None:
        if self.min_score is not None and not -1 <= self.min_score <= 1:
            raise GerographError("--min-score is a correlation here: give it from -1 to 1.")
        if self.partners is None and self.min_score is None:
            self.partners = DEFAULT_PARTNERS

    def choose(self, scores: Floats) -> tuple[Integers, Integers, Floats]:
        """Rows, columns and scores. Of equally strong partners, the first columns are taken."""
        margin = 10.0**-_DECIMALS
        least = margin if self.min_score is None else self.min_score
        floors = np.full((len(scores), 1), least)
        if self.partners and self.partners < scores.shape[1]:
            negated = -scores  # NaN sorts last
            negated.partition(self.partners - 1, axis=1)
            floors = np.fmax(floors, -negated[:, [self.partners - 1]])
        rows, columns = np.nonzero(scores >= floors - margin)
        found = scores[rows, columns].round(_DECIMALS)
        order = np.lexsort((-found, rows))
        rows, columns, found = rows[order], columns[order], found[order]
        kept = found >= least
        if self.partners:
            kept &= np.arange(len(rows)) - np.searchsorted(rows, rows) < self.partners
        self.edges += int(kept.sum())
        if self.edges > MOST_EDGES:
            raise GerographError(
                f"That gives over {MOST_EDGES:,} edges. Raise --min-score or lower --partners."
            )
        return rows[kept], columns[kept], found[kept]
