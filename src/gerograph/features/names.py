"""`names`: the words of a gene's name, the stem of its symbol, and its HGNC groups.

Names say which family a gene belongs to, often before any annotation does.
"""

import pandas as pd

from gerograph import cypher
from gerograph.features.exclusions import has_word
from gerograph.features.matrices import cell_matrix
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block

WEIGHT, GROUP_WEIGHT = 0.7, 0.4


def blocks(scope: Scope) -> list[Block]:
    genes = scope.read(cypher.GENE_DETAILS).to_pandas().set_index("gene")
    words = _allowed(scope, genes["name"]).str.lower().str.findall("[a-z]{3,}").explode()
    stems = _allowed(scope, genes["symbol"]).str.extract("^([A-Za-z]{2,})", expand=False)
    groups = _allowed(scope, genes["groups"].explode())
    phrases = [_phrase("word '{}' in its name", words), _phrase("symbol starts with {}", stems)]
    return [
        _block(scope, "names", pd.concat(phrases), WEIGHT),
        _block(scope, "names:groups", groups, GROUP_WEIGHT),
    ]


def _allowed(scope: Scope, texts: pd.Series) -> pd.Series:
    """A text that restates the label goes as a whole, as its other words may give it away."""
    texts = texts.dropna().astype("str")
    return texts[~has_word(texts, scope.exclusions.words).to_numpy(bool)]


def _phrase(pattern: str, parts: pd.Series) -> pd.Series:
    return parts.dropna().map(pattern.format).astype("str")


def _block(scope: Scope, name: str, features: pd.Series, weight: float) -> Block:
    places = scope.genes.get_indexer(features.index)
    matrix, columns = cell_matrix(len(scope.genes), places, features, 1)
    names = columns.tolist()
    return Block(name, matrix.sign(), names, names, True, weight, size_matters=False)
