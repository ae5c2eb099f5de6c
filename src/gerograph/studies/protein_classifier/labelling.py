"""The genes that GO ties to aging: to compare with, and to widen the labels."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.arrays import Mask
from gerograph.features.go import direct_annotations
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.ml.cross_validation import Labels
from gerograph.store.change import NewLayer
from gerograph.store.manifest import Origin

AGING = "GO:0007568"


def go_aging(scope: Scope) -> tuple[Mask, str]:
    """Which genes have such a term, and which terms those are. No feature ever holds them."""
    terms, meaning = scope.exclusions.terms, "a GO term that is left out for restating the label"
    if AGING in terms:  # newer releases have made it obsolete
        terms = scope.graph.engine.read(cypher.GO_DESCENDANTS, terms=[AGING])["term"].to_pylist()
        meaning = f"the GO term {AGING} (aging) or one below it"
    direct, columns = direct_annotations(scope, scope.without_evidence)
    return np.asarray(direct @ columns.isin(terms) > 0), meaning


def widened(labels: Labels, more: Mask) -> Labels:
    return replace(labels, positive=labels.positive | more)


def union_name(labels: str) -> str:
    return f"{labels}_or_go_aging"


def union_set(scope: Scope, name: str, positive: Mask, inputs: dict[str, str]) -> NewLayer:
    """So that the graph holds the labels that the run was trained on."""
    genes = scope.genes[positive]
    members = pd.DataFrame({"line": np.arange(len(genes)) + 1, "gene": genes})
    contents = Contents(Kind.GENE_SET, scope.taxon, {"members": members}, Tally(len(genes)))
    return NewLayer(name, contents, inputs, Origin("study protein-classifier"))
