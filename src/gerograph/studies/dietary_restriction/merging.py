"""The two sets that merge the feature types: of all genes, imputed, and of the shared genes."""

from dataclasses import replace
from functools import cache, reduce

import numpy as np

from gerograph.arrays import Floats, Integers, Mask
from gerograph.errors import GerographError
from gerograph.memory import require_memory
from gerograph.ml.blocks import Block, side_by_side
from gerograph.ml.columns import is_yes_or_no
from gerograph.ml.cross_validation import Labels
from gerograph.ml.imputation import imputed, mean_squared_distances
from gerograph.studies.dietary_restriction.feature_sets import FeatureSet, with_rows


def merged_set(kind: str, singles: list[FeatureSet]) -> FeatureSet:
    """Descriptors are of proteins, and so stay out."""
    parts = [part for part in singles if part.name != "protein-descriptors"]
    if len(parts) < 2:
        raise GerographError("It needs two feature types besides protein descriptors.")
    return (_imputed if kind == "merged-imputed" else _intersection)(kind, parts)


def _binary(part: FeatureSet) -> tuple[Mask, Mask]:
    """Of its fixed columns, and of a fold's. Influences that are all 0 or 1 are binary here."""
    fixed = is_yes_or_no(side_by_side(part.fixed))
    return fixed, part.binary[len(fixed) :]


def _merged(kind: str, rows: Integers, parts: list[FeatureSet], binary: list[Mask]) -> FeatureSet:
    layers = [layer for part in parts for layer in part.layers]
    return FeatureSet(kind, rows, [], np.concatenate(binary), layers, screened=True, parts=parts)


def _intersection(kind: str, parts: list[FeatureSet]) -> FeatureSet:
    rows = reduce(np.intersect1d, (part.rows for part in parts))

    def shared(part: FeatureSet, blocks: list[Block]) -> list[Block]:
        places = np.searchsorted(part.rows, rows)
        return [replace(with_rows(block, places), name=part.name) for block in blocks]

    fixed, own = zip(*map(_binary, parts), strict=True)
    return replace(
        _merged(kind, rows, parts, [*fixed, *own]),
        fixed=[block for part in parts for block in shared(part, part.fixed)],
        of_fold=lambda labels: [b for part in parts for b in shared(part, part.of_fold(labels))],
    )


def _imputed(kind: str, parts: list[FeatureSet]) -> FeatureSet:
    rows = reduce(np.union1d, (part.rows for part in parts))
    places = [np.searchsorted(rows, part.rows) for part in parts]
    binaries = [np.concatenate(_binary(part)) for part in parts]
    require_memory(48 * len(rows) ** 2, "Imputing", "Choose fewer genes with --universe.")

    @cache
    def distances() -> Floats:
        matrices = (side_by_side(part.fixed) for part in parts)
        return mean_squared_distances(zip(places, matrices, strict=True), len(rows))

    def of_fold(labels: Labels) -> list[Block]:
        whole = []
        for part, at, binary in zip(parts, places, binaries, strict=True):
            blocks = [*part.fixed, *part.of_fold(labels)]
            matrix = imputed(at, side_by_side(blocks), binary, distances(), labels.judged[rows])
            features = [feature for block in blocks for feature in block.features]
            titles = [title for block in blocks for title in block.titles]
            whole.append(Block(part.name, matrix, features, titles, is_membership=False))
        return whole

    return replace(_merged(kind, rows, parts, binaries), of_fold=of_fold)
