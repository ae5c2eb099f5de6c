"""The nine feature types, each with the genes that its source knows."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph import cypher
from gerograph.arrays import Integers, Mask
from gerograph.errors import GerographError
from gerograph.features import adjacency, go, pathways, ppi_measures
from gerograph.features.coexpression import correlation_block
from gerograph.features.datasets import dataset_block
from gerograph.features.kegg_influence import box_members, influence_block
from gerograph.features.protein_descriptors import described_proteins
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block
from gerograph.ml.columns import cell_counts, filled, is_yes_or_no, medians
from gerograph.ml.cross_validation import Labels
from gerograph.store.manifest import Layer, as_inputs
from gerograph.store.projection.context import naming_layers
from gerograph.studies.cache import Arrays, cached
from gerograph.studies.findings import Bench

_CONTINUOUS = ("kegg-influence", "ppi-measures", "protein-descriptors")


@dataclass(frozen=True)
class FeatureSet:
    """An instance is a gene or a protein. `rows` gives its gene, as a place among the scope's.

    The columns are those of `fixed`, and then of `of_fold`, which is given a fold's training
    labels for all genes of the scope.
    """

    name: str
    rows: Integers
    fixed: list[Block]
    binary: Mask  # of the columns
    layers: list[Layer]
    of_fold: Callable[[Labels], list[Block]] = lambda labels: []
    screened: bool = False  # if so, the F test chooses among the continuous columns
    parts: list[FeatureSet] = field(default_factory=list)


def with_rows(block: Block, rows: Integers) -> Block:
    return replace(block, matrix=block.matrix[rows], own_columns=None)


def feature_set(bench: Bench, scope: Scope, kind: str, layer: Layer) -> FeatureSet:
    if layer.kind == Kind.DATASET:
        correlates = kind == "coexpression" and layer.details["kind"] == "expression"
        block = (correlation_block if correlates else dataset_block)(scope, layer)
        return _of_block(kind, block, _measured(block), [layer])
    if kind == "protein-descriptors":
        proteins = described_proteins(scope)
        rows = scope.genes.get_indexer(proteins.index.get_level_values("gene"))
        names = proteins.columns.tolist()
        block = Block(kind, sparse.csr_array(proteins.to_numpy()), names, names, False)
        return FeatureSet(kind, rows, [block], np.zeros(len(names), bool), scope.layers(layer.kind))
    if kind == "kegg-influence":
        on_a_map = scope.genes.isin(box_members(scope, layer)["gene"])
        return _of_block(kind, influence_block(scope, layer), on_a_map, [layer])
    if kind == "go":
        block, layers = _processes(scope), scope.layers(layer.kind)
        return _of_block(kind, block, block.matrix.count_nonzero(axis=1) > 0, layers)
    option = "collection" if layer.kind == Kind.PATHWAYS else "network"
    scope = replace(scope, settings=scope.settings.model_copy(update={option: (layer.name,)}))
    (block,) = (pathways if layer.kind == Kind.PATHWAYS else adjacency).blocks(scope)
    known = block.matrix.count_nonzero(axis=1) > 0
    if kind == "ppi-measures":
        return _measures(bench, scope, layer, known)
    return _of_block(kind, block, known, [layer])


def _measured(block: Block) -> Mask:
    matrix = block.matrix
    gaps = sparse.csr_array((np.isnan(matrix.data), matrix.indices, matrix.indptr), matrix.shape)
    return np.asarray(gaps.sum(axis=1) < matrix.shape[1])


def _of_block(kind: str, block: Block, known: Mask, layers: list[Layer]) -> FeatureSet:
    rows = np.flatnonzero(known)
    matrix = block.matrix[rows]
    if np.isnan(matrix.data).any():  # single gaps, in a gene that was measured
        matrix = filled(matrix, medians(matrix)).astype(np.float64)
    block = replace(block, matrix=matrix, own_columns=None).with_columns(cell_counts(matrix) > 0)
    if not block.features:
        raise GerographError(f"'{layers[0].name}' says nothing about the genes of the study.")
    binary = is_yes_or_no(block.matrix) & (kind not in _CONTINUOUS)
    return FeatureSet(kind, rows, [block], binary, layers, screened=kind == "coexpression")


def _processes(scope: Scope) -> Block:
    """Biological processes only. A term whose branch is not stated is kept."""
    (block,) = go.blocks(scope)
    terms = scope.graph.engine.read(cypher.GO_TERMS).to_pandas()
    others = terms["term"][terms["namespace"].isin(["molecular_function", "cellular_component"])]
    return block.with_columns(~pd.Index(block.features).isin(others))


def _measures(bench: Bench, scope: Scope, network: Layer, known: Mask) -> FeatureSet:
    """The share of restriction genes among a gene's partners is counted anew in each fold."""

    def measure() -> Arrays:
        (block,) = ppi_measures.blocks(scope)
        return {"values": block.matrix.toarray(), "names": np.array(block.features)}

    def of_fold(labels: Labels) -> list[Block]:
        found = ppi_measures.ratios(scope, scope.genes[labels.positive].tolist())
        return [with_rows(block, np.flatnonzero(known)) for block in found]

    inputs = [network, *naming_layers(scope.graph.manifest, scope.taxon)]
    key = ["ppi-measures", as_inputs(inputs), scope.genes.tolist()]
    kept = cached(bench, key, measure)
    names = kept["names"].tolist()
    block = Block("ppi-measures", sparse.csr_array(kept["values"]), names, names, False)
    found = _of_block("ppi-measures", block, known, [network])
    return replace(found, binary=np.append(found.binary, False), of_fold=of_fold)
