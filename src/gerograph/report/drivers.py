"""What raised the scores of a run: for single genes, and for the known genes as a whole."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gerograph.arrays import Floats
from gerograph.explore.runs import RunView

_BLOCK_TITLES = {
    "go": "GO terms",
    "papers": "Number of papers",
    "pathways": "Pathways",
    "go-evidence:experimental": "Experimental GO terms",
    "go-evidence:inferred": "Inferred GO terms",
    "partner-go": "Partners' GO terms",
    "names": "Names",
    "names:groups": "HGNC groups",
}
_FEATURE_KINDS = {
    "go": "GO",
    "pathways": "pathway",
    "go-evidence:experimental": "GO, experimental",
    "go-evidence:inferred": "GO, inferred",
    "partner-go": "partners' GO",
    "names": "name",
    "names:groups": "HGNC group",
}
_ADJACENCY, _SIZE = "adjacency:", " size"


@dataclass(frozen=True)
class GeneDrivers:
    """`from_counts` and `from_features` are log-odds above the average gene's."""

    from_counts: float
    from_features: float
    largest: list[tuple[str, str, float]]  # title, kind, contribution


class Drivers:
    """Counts (of papers, partners, terms) are kept apart: they outweigh any one named feature."""

    def __init__(self, view: RunView, scores: pd.DataFrame) -> None:
        self._scores = scores
        cells = view.table("contributions")
        self._rows, self._columns = cells["row"].to_numpy(), cells["feature"].to_numpy()
        self._values = cells["contribution"].to_numpy()
        self._features = features = view.table("features")
        blocks = features["block"]
        self._is_count = ((blocks == "papers") | blocks.str.endswith(_SIZE)).to_numpy()
        self._is_intercept = (blocks == "intercept").to_numpy()
        self._is_named = ~self._is_count & ~features["feature"].str.startswith("(").to_numpy()

    def __bool__(self) -> bool:
        """False if the model does not split its score, or gave every gene the same."""
        is_whole = (self._features["block"] == "model").to_numpy() | self._is_intercept
        return bool(self._values[~is_whole[self._columns]].any())

    def of_genes(self, genes: list[str], most: int) -> dict[str, GeneDrivers]:
        counts = self._above_average(self._is_count)
        others = self._above_average(~self._is_count & ~self._is_intercept)
        raising = self._is_named[self._columns] & (self._values > 0)
        found = {}
        for gene, row in zip(genes, pd.Index(self._scores["gene"]).get_indexer(genes), strict=True):
            cells = np.arange(*np.searchsorted(self._rows, [row, row + 1]))
            cells = cells[raising[cells]]
            cells = cells[np.argsort(-self._values[cells], kind="stable")[:most]]
            features = self._features.iloc[self._columns[cells]].to_dict("records")
            largest = [
                (*feature_in_words(feature, gene), value)
                for feature, value in zip(features, self._values[cells].tolist(), strict=True)
            ]
            found[gene] = GeneDrivers(counts[row], others[row], largest)
        return found

    def top_features(self, most: int) -> pd.DataFrame:
        """`title`, `kind` and `gap` of the named features with the largest gaps above zero."""
        features = self._features.assign(gap=self._gaps())[self._is_named]
        features = features[features["gap"] > 0].nlargest(most, "gap")
        rows = [(*feature_in_words(f, None), f["gap"]) for f in features.to_dict("records")]
        return pd.DataFrame(rows, columns=["title", "kind", "gap"])

    def blocks(self) -> pd.DataFrame:
        """`title`, `is_count` and `gap`. The stored remainders make these sums exact."""
        features = self._features.assign(gap=self._gaps(), is_count=self._is_count)
        sums = features[~self._is_intercept].groupby(["block", "is_count"], as_index=False)["gap"]
        table = sums.sum().sort_values("gap", ascending=False, ignore_index=True)
        return table.assign(title=table["block"].map(block_title))

    def _gaps(self) -> Floats:
        """Each feature's mean contribution to known genes, less that to the other judged genes."""
        judged = self._scores["judged"].to_numpy()
        known = judged & self._scores["known"].to_numpy()
        other = judged & ~known
        weights = known / known.sum() - other / other.sum()
        return _sums(self._columns, self._values * weights[self._rows], len(self._features))

    def _above_average(self, chosen: np.ndarray) -> Floats:
        sums = _sums(self._rows, self._values * chosen[self._columns], len(self._scores))
        return sums - float(sums.mean())


def _sums(places: np.ndarray, values: Floats, length: int) -> Floats:
    return np.asarray(np.bincount(places, values, length), np.float64)


def feature_in_words(feature: dict[str, str], gene: str | None) -> tuple[str, str]:
    block = feature["block"]
    title = feature["title"] if isinstance(feature["title"], str) else ""
    if not block.startswith(_ADJACENCY):
        return title or feature["feature"], _FEATURE_KINDS.get(block, block)
    # A gene's own column gets its weight from the labels of the gene's partners.
    title = "known genes among its partners" if feature["feature"] == gene else f"partner {title}"
    return title, block.removeprefix(_ADJACENCY)


def block_title(block: str) -> str:
    whole = block.removesuffix(_SIZE)
    if whole.startswith(_ADJACENCY):
        title = f"Partners in {whole.removeprefix(_ADJACENCY)}"
    else:
        title = _BLOCK_TITLES.get(whole, whole)
    return title if whole == block else f"{title}: how many"
