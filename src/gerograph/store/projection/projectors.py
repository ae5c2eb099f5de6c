"""How each kind of layer becomes nodes and relationships, and what else that depends on."""

from collections.abc import Callable
from dataclasses import dataclass

from gerograph.layer_kinds import Kind
from gerograph.store.manifest import Layer
from gerograph.store.projection.age_weights import project_age_weights
from gerograph.store.projection.context import Context, naming_layers
from gerograph.store.projection.datasets import project_dataset
from gerograph.store.projection.drugs import project_drugs
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_sets import project_gene_set
from gerograph.store.projection.genes import project_gene_table
from gerograph.store.projection.identifiers import project_identifiers
from gerograph.store.projection.modules import project_modules
from gerograph.store.projection.networks import project_network, project_pathways
from gerograph.store.projection.ontology import project_annotations, project_ontology
from gerograph.store.projection.orthologs import project_orthologs
from gerograph.store.projection.proteins import project_proteins
from gerograph.store.projection.reaction_models import project_reaction_model
from gerograph.store.projection.regulation import project_regulation
from gerograph.store.projection.runs import project_run, scored_proteins
from gerograph.store.projection.target_models import project_target_model, ranked_models


@dataclass(frozen=True)
class Projector:
    project: Callable[[Context, Layer, Draft], None]
    uses_ontology: bool = False


PROJECTORS = {
    Kind.GENE_TABLE: Projector(project_gene_table),
    Kind.IDENTIFIERS: Projector(project_identifiers),
    Kind.PROTEINS: Projector(project_proteins),
    Kind.ORTHOLOGS: Projector(project_orthologs),
    Kind.ONTOLOGY: Projector(project_ontology, uses_ontology=True),
    Kind.ANNOTATIONS: Projector(project_annotations, uses_ontology=True),
    Kind.NETWORK: Projector(project_network),
    Kind.PATHWAYS: Projector(project_pathways),
    Kind.REGULATION: Projector(project_regulation),
    Kind.DATASET: Projector(project_dataset),
    Kind.REACTION_MODEL: Projector(project_reaction_model),
    Kind.DRUGS: Projector(project_drugs),
    Kind.AGE_WEIGHTS: Projector(project_age_weights),
    Kind.MODULES: Projector(project_modules, uses_ontology=True),
    Kind.TARGET_MODEL: Projector(project_target_model),
    Kind.GENE_SET: Projector(project_gene_set),
    Kind.RUN: Projector(project_run),
}


def dependencies(context: Context, layer: Layer) -> list[Layer]:
    """The layers through which `layer` is resolved."""
    found: list[Layer] = []
    if layer.kind == Kind.GENE_TABLE:
        return context.gene_tables(layer.taxon)
    for taxon in [layer.taxon] if layer.taxon else layer.details.get("taxa", ()):
        # Bare genes are checked against the tables of every other species.
        found += naming_layers(context.manifest, taxon) or [
            *context.gene_tables(None),
            *context.symbol_layers(taxon),
        ]
    if PROJECTORS[layer.kind].uses_ontology or "prefix" in layer.details:
        found += context.ontologies(layer.details.get("prefix", "GO"))
    return found + ranked_models(context, layer) + scored_proteins(context, layer)
