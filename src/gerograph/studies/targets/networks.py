"""Reads a network from the graph: an SBML model's species, or the genes of a signalling network."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.derived.networks import whole_network
from gerograph.errors import GerographError, listed, unknown_name
from gerograph.explore import lookups
from gerograph.layer_kinds import Kind
from gerograph.loaders.signalling import PHYSICAL
from gerograph.network.target_features import SignalFlow
from gerograph.species import asked_taxon
from gerograph.store.engines import Graph
from gerograph.store.manifest import Key, Layer, Manifest
from gerograph.store.projection.reaction_models import HOMOLOG
from gerograph.studies.targets.settings import Settings

_KINDS = (Kind.REACTION_MODEL, Kind.REGULATION)


@dataclass(frozen=True)
class Network:
    """`nodes` has `label` and `name`, by id and in order. `genes` has `node`, `gene`, `symbol`."""

    layers: list[Layer]
    nodes: pd.DataFrame
    genes: pd.DataFrame
    flow: SignalFlow

    @property
    def layer(self) -> Layer:
        return self.layers[0]

    @property
    def is_model(self) -> bool:
        return self.layer.kind == Kind.REACTION_MODEL

    @property
    def unit(self) -> str:
        return "species" if self.is_model else "genes"


def read_network(graph: Graph, settings: Settings) -> Network:
    layer = _layer(graph.manifest, settings)
    if layer.kind == Kind.REGULATION:
        return _signalling(graph, layer, settings)
    if settings.pathway or settings.directed_only or settings.groups:
        raise GerographError(
            f"'{layer.name}' is an SBML model. --pathway, --directed-only and --groups are for "
            "networks of genes."
        )
    return _model(graph, layer)


def _layer(manifest: Manifest, settings: Settings) -> Layer:
    taxon = asked_taxon(settings.species)
    layers = [x for x in manifest.layers if x.kind in _KINDS and taxon in (None, x.taxon or taxon)]
    if not layers:
        raise GerographError(
            "No directed network is loaded. Load one with `gerograph load sbml FILE`, "
            "`load signalling FILE` or `load kgml FILE`."
        )
    if settings.network is None:
        if len(layers) > 1:
            raise GerographError(f"Choose with --network: {listed((x.name for x in layers), 30)}.")
        return layers[0]
    # KGML's relations are a layer beside its pathways.
    beside = f"{settings.network}-relations"
    name = beside if any(layer.name == beside for layer in layers) else settings.network
    try:
        return Manifest(layers=tuple(layers)).find(name)
    except GerographError:
        if sum(layer.name == name for layer in layers) > 1:
            raise
        known = (layer.name for layer in layers)
        raise unknown_name("SBML model or signalling network", name, known) from None


def _model(graph: Graph, layer: Layer) -> Network:
    species, inputs, products, genes = (
        graph.engine.read(query, network=layer.name).to_pandas()
        for query in (
            *(cypher.MODEL_SPECIES, cypher.REACTION_INPUTS),
            *(cypher.REACTION_PRODUCTS, cypher.SPECIES_GENES),
        )
    )
    nodes = species.rename(columns={"sbml_id": "label"}).set_index("node").sort_index()
    reactions = pd.Index(pd.concat([inputs["reaction"], products["reaction"]])).unique()
    places = nodes.index.append(reactions.sort_values())
    # Run backwards, a reaction takes its products and makes its reactants.
    taken = pd.concat([inputs, products[products["reversible"] == 1]])
    made = pd.concat(
        [products, inputs[(inputs["reversible"] == 1) & (inputs["role"] == "reactant")]]
    )
    starts = places.get_indexer(pd.concat([taken["node"], made["reaction"]]))
    ends = places.get_indexer(pd.concat([taken["reaction"], made["node"]]))
    genes = genes[genes["qualifier"] != HOMOLOG].drop(columns="qualifier").drop_duplicates()
    genes = genes.assign(symbol=genes["symbol"].fillna(genes["gene"]))
    flow = SignalFlow.of_reactions(len(nodes), len(reactions), starts, ends)
    return Network([layer], nodes, genes.sort_values(["node", "symbol"]), flow)


def _signalling(graph: Graph, layer: Layer, settings: Settings) -> Network:
    edges = graph.engine.read(cypher.SIGNALLING_EDGES, network=layer.name, taxon=layer.taxon)
    rows = edges.to_pandas()
    if settings.pathway:
        rows = _of_pathway(rows, settings.pathway)
    starts, ends, layers = pd.Index(rows["gene"]), pd.Index(rows["partner"]), [layer]
    physical = graph.manifest.get(Key(Kind.NETWORK, layer.taxon, f"{layer.name}-{PHYSICAL}"))
    if physical and physical.origin.sha256 == layer.origin.sha256 and not settings.directed_only:
        both_ways = whole_network(graph, physical)
        first, second = both_ways.adjacency.nonzero()
        starts, ends = starts.append(both_ways.genes[first]), ends.append(both_ways.genes[second])
        layers.append(physical)
    codes, ids = pd.factorize(starts.append(ends), sort=True)
    about = lookups.details(graph, ids.tolist()).reindex(ids)
    nodes = pd.DataFrame({"label": about["symbol"].fillna(ids.to_series()), "name": about["name"]})
    genes = pd.DataFrame({"node": ids, "gene": ids, "symbol": nodes["label"].to_numpy()})
    return Network(layers, nodes, genes, SignalFlow.of_relations(len(ids), *np.split(codes, 2)))


def _of_pathway(edges: pd.DataFrame, pathway: str) -> pd.DataFrame:
    pathways = (
        edges["pathways"].explode().dropna().astype("str").str.replace(r".*:", "", regex=True)
    )
    wanted = pathways.index[pathways == pathway.rpartition(":")[2].lower()]
    if wanted.empty:
        raise unknown_name("pathway in this network called", pathway, pathways.unique())
    return edges.loc[wanted.unique()]
