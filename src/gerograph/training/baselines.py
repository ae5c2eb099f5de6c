"""Rankings that need no model. They measure fame, which predicts known genes all too well."""

import numpy as np
import pyarrow as pa

from gerograph import cypher
from gerograph.arrays import Floats
from gerograph.features.adjacency import partner_lists
from gerograph.features.choices import chosen_networks
from gerograph.features.go import direct_annotations
from gerograph.features.matrices import membership_matrix
from gerograph.features.scope import Scope


def paper_counts(scope: Scope, without_terms: list[str], without_evidence: list[str]) -> Floats:
    found = scope.read(
        cypher.PUBLICATIONS, without_terms=without_terms, without_evidence=without_evidence
    )
    counts = found.to_pandas().set_index("gene")["value"].reindex(scope.genes, fill_value=0)
    return np.asarray(counts, np.float64)


def baselines(scope: Scope) -> tuple[dict[str, Floats], str]:
    """Scores by name, and what `publications`, which is also the study depth, counts."""
    scores, counted = scope.kept("baselines", lambda: _baselines(scope))
    return dict(scores), counted


def _baselines(scope: Scope) -> tuple[dict[str, Floats], str]:
    networks = chosen_networks(scope.graph.manifest, scope.taxon) or scope.networks
    lists = [partner_lists(scope, network.name) for network in networks]
    found = pa.concat_tables([cypher.PARTNERS.schema.empty_table(), *lists])
    degree = membership_matrix(scope.genes, found["gene"], found["feature"])[0].sum(axis=1)
    annotations = direct_annotations(scope, [])[0].sum(axis=1)
    papers = paper_counts(scope, [], [])
    scores = {
        "degree": degree,
        "annotations": annotations,
        "publications": papers if papers.any() else annotations,
    }
    return scores, "papers" if papers.any() else "annotations"
