"""The kinds of layer that a workspace holds."""

from enum import StrEnum


class Kind(StrEnum):
    """Each has its own tables, which docs/architecture.md lists."""

    GENE_TABLE = "gene-table"
    IDENTIFIERS = "identifiers"
    PROTEINS = "proteins"
    ORTHOLOGS = "orthologs"
    ONTOLOGY = "ontology"
    ANNOTATIONS = "annotations"
    NETWORK = "network"
    PATHWAYS = "pathways"
    REGULATION = "regulation"
    DATASET = "dataset"
    REACTION_MODEL = "reaction-model"
    DRUGS = "drugs"
    AGE_WEIGHTS = "age-weights"
    MODULES = "modules"
    TARGET_MODEL = "target-model"
    GENE_SET = "gene-set"
    RUN = "run"
