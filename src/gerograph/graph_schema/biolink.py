"""What the graph's types are called in the Biolink model. A type that is not here has no match."""

from dataclasses import dataclass, replace

AGING = "EFO:0022597"
CATEGORIES = {
    "Gene": "Gene",
    "Protein": "Protein",
    "GOTerm": "NamedThing",
    "Pathway": "Pathway",
    "GeneSet": "NamedThing",
    "Run": "Study",
    "Module": "NamedThing",
    "Drug": "ChemicalEntity",
}
GO_CATEGORIES = {
    "biological_process": "BiologicalProcess",
    "molecular_function": "MolecularActivity",
    "cellular_component": "CellularComponent",
}
# The registered `infores` ids, by format or by the slug of the publisher.
SOURCES = {
    **{name: name for name in ("genage", "gendr", "biogrid", "string", "hgnc", "uniprot", "kegg")},
    **{
        name: name
        for name in ("intact", "reactome", "msigdb", "wikipathways", "wormbase", "cosmic")
    },
    **{"genage-models": "genage", "obo": "go", "gaf": "goa", "ncbi_gene": "ncbi-gene"},
}


@dataclass(frozen=True)
class Association:
    predicate: str
    category: str = "Association"
    level: str = "knowledge_assertion"
    agent: str = "not_provided"
    is_reversed: bool = False


_PAIRWISE = "PairwiseGeneToGeneInteraction"
_STATISTICAL = Association(
    "associated_with", "Association", "statistical_association", "data_analysis_pipeline"
)
_PREDICTED = Association("related_to", "Association", "prediction", "computational_model")
PREDICTED_TRAIT = replace(
    _PREDICTED, predicate="associated_with", category="GeneToPhenotypicFeatureAssociation"
)

# By table, then by an interaction's kind or a term's namespace. "" is for any other.
ASSOCIATIONS = {
    "INTERACTS_WITH": {
        "physical": Association("physically_interacts_with", _PAIRWISE),
        "genetic": Association("genetically_interacts_with", _PAIRWISE),
        "functional": _STATISTICAL,
        "coexpression": replace(_STATISTICAL, predicate="coexpressed_with"),
        "": Association("related_to", level="not_provided"),
    },
    "ANNOTATED_WITH": {
        "biological_process": Association(
            "actively_involved_in", "MacromolecularMachineToBiologicalProcessAssociation"
        ),
        "molecular_function": Association(
            "enables", "MacromolecularMachineToMolecularActivityAssociation"
        ),
        "cellular_component": Association(
            "located_in", "MacromolecularMachineToCellularComponentAssociation"
        ),
        "": Association("related_to"),
    },
    "REGULATES": {"": Association("regulates")},
    "ENCODES": {"": Association("gene_product_of", is_reversed=True)},
    "ORTHOLOG_OF": {"": Association("orthologous_to", "GeneToGeneHomologyAssociation")},
    "IS_A": {"": Association("subclass_of")},
    "PART_OF": {"": Association("part_of")},
    "IN_PATHWAY": {"": Association("participates_in", "GeneToPathwayAssociation")},
    "MEMBER_OF": {"": Association("member_of")},
    "TARGETS": {"": Association("affects")},
    "IN_MODULE": {"": replace(_PREDICTED, predicate="member_of")},
    "INFERRED_FUNCTION": {"": replace(_PREDICTED, predicate="actively_involved_in")},
    "SCORED": {"": _PREDICTED},
    "SCORED_PROTEIN": {"": _PREDICTED},
}
