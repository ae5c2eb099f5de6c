"""The matrix that `features` gives."""

import logging
from collections import Counter

from gerograph.errors import GerographError
from gerograph.features.families import Family, chosen_families
from gerograph.features.matrix_file import FeatureMatrix
from gerograph.features.scope import Scope
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block, side_by_side

log = logging.getLogger(__name__)
_MEASURES = ("centrality", "ppi-measures", "graphlets", "hub-neighbours", "weighted-centrality")


def feature_matrix(scope: Scope) -> FeatureMatrix:
    families = chosen_families(scope, () if scope.settings.cypher else DEFAULT_FAMILIES)
    derived = {Kind.NETWORK: scope.networks, Kind.AGE_WEIGHTS: scope.age_weights}
    scope.warn_of_stale(x for kind in {f.needs for f in families} for x in derived.get(kind, ()))
    made = [(family, _blocks(scope, family)) for family in families]
    uses = Counter(
        feature
        for family, blocks in made
        if family.name in _MEASURES
        for block in blocks
        for feature in block.features
    )
    columns = []
    for family, blocks in made:
        plain = _names_suffice(scope, family, blocks, uses)
        for block in blocks:
            columns += [name if plain else f"{block.name}:{name}" for name in block.features]
    matrix = side_by_side([block for _, blocks in made for block in blocks])
    return FeatureMatrix(matrix, scope.genes.tolist(), columns)


def _blocks(scope: Scope, family: Family) -> list[Block]:
    blocks = family.blocks(scope) if family.blocks else []
    if family.blocks_given_positives and scope.label_set:
        log.warning(
            "'%s' is computed from every label here, so cross-validating on this matrix "
            "would leak. `train` computes it inside each fold.",
            family.name,
        )
        positives = scope.graph.members(scope.label_set).intersection(scope.genes)
        return blocks + family.blocks_given_positives(scope, sorted(positives))
    if not family.blocks:
        raise GerographError(f"'{family.name}' depends on known genes: name them with --labels.")
    if family.blocks_given_positives:
        log.warning("'%s' has one more column if --labels names the known genes.", family.name)
    return blocks


def _names_suffice(scope: Scope, family: Family, blocks: list[Block], uses: Counter[str]) -> bool:
    """GO terms and pathways have ids that say what they are, and so have one network's measures."""
    if family.name not in _MEASURES:
        return all(block.name in ("go", "pathways") for block in blocks)
    sources = scope.networks if family.needs == Kind.NETWORK else scope.age_weights
    return len(sources) == 1 and all(uses[name] == 1 for b in blocks for name in b.features)
