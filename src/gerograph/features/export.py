"""The matrix that `features` gives."""

import logging

from gerograph.errors import GerographError
from gerograph.features.families import chosen_families
from gerograph.features.matrix_file import FeatureMatrix
from gerograph.features.scope import Scope
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.ml.blocks import Block, side_by_side

log = logging.getLogger(__name__)


def feature_matrix(scope: Scope) -> FeatureMatrix:
    blocks: list[Block] = []
    for family in chosen_families(scope, () if scope.settings.cypher else DEFAULT_FAMILIES):
        if family.blocks:
            blocks += family.blocks(scope)
        if family.blocks_given_positives and scope.label_set:
            log.warning(
                "'%s' is computed from every label here, so cross-validating on this matrix "
                "would leak. `train` computes it inside each fold.",
                family.name,
            )
            positives = scope.graph.members(scope.label_set).intersection(scope.genes)
            blocks += family.blocks_given_positives(scope, sorted(positives))
        elif not family.blocks:
            raise GerographError(
                f"'{family.name}' depends on known genes: name them with --labels."
            )
    columns = [_column(block, feature) for block in blocks for feature in block.features]
    return FeatureMatrix(side_by_side(blocks), scope.genes.tolist(), columns)


def _column(block: Block, feature: str) -> str:
    """GO terms and pathways have ids that say what they are."""
    return feature if block.name in ("go", "pathways") else f"{block.name}:{feature}"
