"""`go`: each gene's GO terms, with their ancestors. `go-evidence`: its own terms, by evidence."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph import cypher
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope
from gerograph.features.settings import EVIDENCE_CODES
from gerograph.ml.blocks import Block

WEIGHT, EVIDENCE_WEIGHT = 0.8, 0.5
EXPERIMENTAL = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP")


def direct_annotations(
    scope: Scope, without_evidence: list[str]
) -> tuple[sparse.csr_array, pd.Index]:
    found = scope.read(cypher.GO_ANNOTATIONS, without_evidence=without_evidence)
    return membership_matrix(scope.genes, found["gene"], found["feature"])


def blocks(scope: Scope) -> list[Block]:
    return [scope.kept("go", lambda: _propagated(scope, *_allowed(scope, scope.without_evidence)))]


def of_other_genes(scope: Scope, genes: pd.Index) -> Block:
    """As `go`, for genes outside the scope."""
    found = scope.graph.engine.read(
        cypher.GO_ANNOTATIONS, genes=genes.tolist(), without_evidence=scope.without_evidence
    )
    direct = membership_matrix(genes, found["gene"], found["feature"])
    return _propagated(scope, *_without_excluded(scope, *direct))


def evidence_blocks(scope: Scope) -> list[Block]:
    """Ancestors blur what was annotated, and an experiment says more than an inference."""
    inferred = [code for code in EVIDENCE_CODES if code not in EXPERIMENTAL]
    return [
        replace(
            _block(scope, *_allowed(scope, [*scope.without_evidence, *left_out])),
            name=f"go-evidence:{kind}",
            weight=EVIDENCE_WEIGHT,
        )
        for kind, left_out in (("experimental", inferred), ("inferred", EXPERIMENTAL))
    ]


def _allowed(scope: Scope, without_evidence: list[str]) -> tuple[sparse.csr_array, pd.Index]:
    return _without_excluded(scope, *direct_annotations(scope, without_evidence))


def _without_excluded(
    scope: Scope, direct: sparse.csr_array, terms: pd.Index
) -> tuple[sparse.csr_array, pd.Index]:
    # Left out before propagation: otherwise their ancestors would still give them away.
    allowed = np.flatnonzero(~terms.isin(scope.exclusions.terms))
    return direct[:, allowed], terms[allowed]


def _propagated(scope: Scope, direct: sparse.csr_array, terms: pd.Index) -> Block:
    found = scope.graph.engine.read(cypher.GO_ANCESTORS, terms=terms.tolist())
    within, ancestors = membership_matrix(terms, found["term"], found["ancestors"])
    support = direct @ within
    support.sort_indices()
    return replace(_block(scope, support.sign(), ancestors), support=support)


def _block(scope: Scope, matrix: sparse.csr_array, terms: pd.Index) -> Block:
    titles = scope.exclusions.term_names[terms].fillna("").tolist()
    return Block("go", matrix, terms.tolist(), titles, is_membership=True, weight=WEIGHT)
