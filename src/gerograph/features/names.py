"""`names`: the words of a gene's name, the stem of its symbol, and its HGNC groups.

Names say which family a gene belongs to, often before any annotation does.
"""

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.arrays import Mask
from gerograph.features.exclusions import has_word
from gerograph.features.matrices import cell_matrix
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block

WEIGHT, GROUP_WEIGHT = 0.7, 0.4


def blocks(scope: Scope) -> list[Block]:
    genes = scope.read(cypher.GENE_DETAILS).to_pandas().set_index("gene")
    # A name that restates the label goes as a whole, and so does the symbol that abbreviates it.
    texts = genes[["name", "symbol"]].fillna("").astype("str")
    texts = texts[~_restates(scope, texts["name"]) & ~_restates(scope, texts["symbol"])]
    words = texts["name"].str.lower().str.findall("[a-z]{3,}").explode()
    stems = texts["symbol"].str.extract("^([A-Za-z]{2,})", expand=False)
    groups = genes["groups"].explode().dropna().astype("str")
    groups = groups[~_restates(scope, groups)]
    phrases = [_phrase("word '{}' in its name", words), _phrase("symbol starts with {}", stems)]
    return [
        _block(scope, "names", pd.concat(phrases), WEIGHT),
        _block(scope, "names:groups", groups, GROUP_WEIGHT),
    ]


def _restates(scope: Scope, texts: pd.Series) -> Mask:
    return np.asarray(has_word(texts, scope.exclusions.words), bool)


def _phrase(pattern: str, parts: pd.Series) -> pd.Series:
    return parts.dropna().map(pattern.format).astype("str")


def _block(scope: Scope, name: str, features: pd.Series, weight: float) -> Block:
    places = scope.genes.get_indexer(features.index)
    matrix, columns = cell_matrix(len(scope.genes), places, features, 1)
    names = columns.tolist()
    return Block(name, matrix.sign(), names, names, True, weight, size_matters=False)
