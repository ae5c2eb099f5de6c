"""`go`: each gene's GO terms, with their ancestors."""

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph import cypher
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.ml.blocks import Block


def direct_annotations(
    scope: Scope, without_evidence: list[str]
) -> tuple[sparse.csr_array, pd.Index]:
    found = scope.read(cypher.GO_ANNOTATIONS, without_evidence=without_evidence)
    return membership_matrix(scope.genes, found["gene"], found["feature"])


def blocks(scope: Scope) -> list[Block]:
    direct, terms = direct_annotations(scope, scope.without_evidence)
    # Left out before propagation: otherwise their ancestors would still give them away.
    allowed = np.flatnonzero(~terms.isin(scope.exclusions.terms))
    direct, terms = direct[:, allowed], terms[allowed]
    found = scope.graph.engine.read(cypher.GO_ANCESTORS, terms=terms.tolist())
    within, ancestors = membership_matrix(terms, found["term"], found["ancestors"])
    matrix = direct @ within
    matrix.data[:] = 1
    matrix.sort_indices()
    titles = scope.exclusions.term_names[ancestors].fillna("").tolist()
    return [Block("go", matrix, ancestors.tolist(), titles, is_membership=True, weight=1.0)]
