"""The types of reaction models, of drugs, and of the models that characterise targets."""

from dataclasses import replace

from gerograph.graph_schema import core
from gerograph.graph_schema.model import (
    FLOAT,
    FLOATS,
    INTEGER,
    TEXT,
    TEXTS,
    NodeType,
    Property,
    RelationshipType,
)

TOPOLOGY = {
    "in_degree": "Edges that arrive",
    "out_degree": "Edges that leave",
    "total_degree": "In-degree plus out-degree",
    "eigenvector": "Eigenvector centrality, without direction",
    "closeness": "1 over the sum of distances, without direction",
    "eccentricity": "1 over the largest distance, without direction",
    "betweenness": "Directed shortest paths through it",
    "bridging_coefficient": "How far its neighbours' other edges lead onward",
    "bridging_centrality": "The rank of betweenness times that of the bridging coefficient",
    "undirected_clustering": "The share of pairs of neighbours that are linked",
    "in_clustering": "The share of links among those that act on it",
    "out_clustering": "The share of links among those that it acts on",
    "cycle_clustering": "The share of paths through it that close into a cycle",
    "middleman_clustering": "The share of paths through it that have a short cut",
    "proximity_prestige": "The share of nodes that reach it, over their mean distance",
    "downstream_effect": "The summed degree of the nodes that it reaches",
}
_OF_A_MODEL = (
    Property("network", TEXT, "The name under which the model was loaded"),
    Property("sbml_id", TEXT, "Its id in the file"),
    Property("name", TEXT, "Its name, if the file gives one"),
)
_QUALIFIER = Property("qualifier", TEXT, "The annotation's, such as `is` or `hasPart`")

_REACTION_MODELS = (
    NodeType(
        "Species",
        "A molecular species of an SBML model. `study targets` sets `<run>_score` and "
        "`<run>_rank` on it.",
        (
            Property("id", TEXT, "`gerograph.species:`, the model's name and its own id"),
            *_OF_A_MODEL,
            Property("compartment", TEXT, "The id of its compartment"),
        ),
    ),
    NodeType(
        "Reaction",
        "A reaction of an SBML model.",
        (
            Property("id", TEXT, "`gerograph.reaction:`, the model's name and its own id"),
            *_OF_A_MODEL,
            Property("reversible", INTEGER, "1 if it also runs from its products, else 0"),
        ),
    ),
    RelationshipType(
        "INPUT_TO",
        "Species",
        "Reaction",
        "To a reaction that uses the species, once per role.",
        (Property("role", TEXT, "reactant or modifier"),),
    ),
    RelationshipType("PRODUCES", "Reaction", "Species", "To a product."),
    RelationshipType(
        "HAS_PROTEIN", "Species", "Protein", "To a protein that annotates it.", (_QUALIFIER,)
    ),
    RelationshipType(
        "HAS_GENE",
        "Species",
        "Gene",
        "To a gene that annotates it, or that encodes a protein that does.",
        (_QUALIFIER,),
    ),
)

# A table's targets are also a label set, and an effect on lifespan restates aging labels.
_DRUGS = (
    NodeType(
        "Drug",
        "A compound. Sources share it where they give it the same name.",
        (
            Property("id", TEXT, "`gerograph.drug:` and its name, in lower case and with no salt"),
            Property("name", TEXT, "As the first source spells it"),
        ),
        reveals_labels=True,
    ),
    NodeType(
        "LifespanAssay",
        "One experiment in DrugAge.",
        (
            Property("id", TEXT, "`gerograph.assay:`, the source's name and the line"),
            Property("source", TEXT, "The name under which it was loaded"),
            Property("compound", TEXT, "As the source spells it"),
            Property("organism", TEXT, "Such as `Mus musculus`"),
            Property("strain", TEXT, "If stated"),
            Property("sex", TEXT, "If stated"),
            Property("dosage", TEXT, "If stated"),
            Property("average_change", FLOAT, "Of mean or median lifespan, in per cent"),
            Property("maximum_change", FLOAT, "Of maximum lifespan, in per cent"),
            Property("significant", INTEGER, "1 or 0, for the average; absent if not stated"),
            Property("pubmed", TEXT, "The PubMed id"),
        ),
        reveals_labels=True,
    ),
    RelationshipType(
        "TARGETS",
        "Drug",
        "Gene",
        "To the gene of a protein that the drug acts on, once per source and action.",
        (
            Property("source", TEXT, "The name under which the table was loaded"),
            Property("action", TEXT, "Such as `inhibitor`, if stated"),
            Property("mechanism", INTEGER, "1 if it is how the drug works, 0 if not, else absent"),
            Property("drug_id", TEXT, "The source's own id for the drug"),
            Property("drug_name", TEXT, "The drug as this source spells it"),
        ),
        reveals_labels=True,
    ),
    RelationshipType(
        "TESTED_IN", "Drug", "LifespanAssay", "To an experiment on it.", reveals_labels=True
    ),
)

_DESCRIBES = RelationshipType(
    "DESCRIBES",
    "TargetModel",
    "Gene",
    "To a candidate: a node from which the output can be reached.",
    (
        *core.SCORED.properties,
        *(Property(name, FLOAT, meaning) for name, meaning in TOPOLOGY.items()),
    ),
    reveals_labels=True,
)
_TARGET_MODELS = (
    NodeType(
        "TargetModel",
        "The model that `study targets` chose and fitted, with all the known targets.",
        (
            Property("id", TEXT, "`gerograph.target-model:` and the name"),
            Property("name", TEXT, "The study's, which is also that of its `Run`"),
            Property("network", TEXT, "The network whose nodes it ranks"),
            Property("output", TEXT, "The output node"),
            Property("labels", TEXT, "The targets that it learned, and whether they are inferred"),
            Property("selection", TEXT, "naive, bse, wre or wre-bse"),
            Property("target_cost", FLOAT, "The targets' share of the misclassification cost"),
            Property("penalty", FLOAT, "The support vector machine's C"),
            Property("features", TEXTS, "The predictive features"),
            Property("coefficients", FLOATS, "Log-odds for each of `features`, scaled to 0 to 1"),
            Property("intercept", FLOAT, "Log-odds where every scaled feature is 0"),
        ),
        reveals_labels=True,
    ),
    _DESCRIBES,
    replace(_DESCRIBES, end="Species", has_other_ends=True),
    replace(core.SCORED, end="Species", has_other_ends=True),
)

TYPES = (*_REACTION_MODELS, *_DRUGS, *_TARGET_MODELS)
