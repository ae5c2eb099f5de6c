"""The types of genes, their annotations and interactions, labels and runs."""

from dataclasses import replace

from gerograph.graph_schema.model import (
    FLOAT,
    FLOATS,
    INTEGER,
    INTEGERS,
    TAXON,
    TEXT,
    TEXTS,
    NodeType,
    Property,
    RelationshipType,
)

_NODES = (
    NodeType(
        "Gene",
        "A gene. Each run also sets `<run>_score` and `<run>_rank` on the genes that it scored.",
        (
            Property("id", TEXT, "`NCBIGene:` and the Entrez id"),
            Property("symbol", TEXT, "Absent where the species has no gene table"),
            Property("name", TEXT, "Full name"),
            TAXON,
            Property("type", TEXT, "NCBI's gene type, such as `protein-coding`"),
            Property("groups", TEXTS, "HGNC gene groups"),
        ),
    ),
    NodeType(
        "Protein",
        "A UniProt entry. A run on proteins sets `<run>_score` and `<run>_rank` on it.",
        (
            Property("id", TEXT, "`UniProtKB:` and the accession"),
            Property("entry_name", TEXT, "Such as `P53_HUMAN`"),
            Property("name", TEXT, "Full name"),
            TAXON,
            Property("sequence", TEXT, "Amino acids, where the file has them"),
        ),
    ),
    NodeType(
        "GOTerm",
        "A Gene Ontology term that is not obsolete.",
        (
            Property("id", TEXT, "Such as `GO:0006281`"),
            Property("name", TEXT, "Such as `DNA repair`"),
            Property("namespace", TEXT, "Such as `biological_process`"),
        ),
    ),
    NodeType(
        "Pathway",
        "A pathway.",
        (
            Property("id", TEXT, "The publisher's id where it has one, else `gerograph.pathway:`"),
            Property("name", TEXT, "Title"),
        ),
    ),
    NodeType(
        "Dataset",
        "An expression matrix, or a table of gene features.",
        (
            Property("id", TEXT, "`gerograph.dataset:`, the taxon and the name"),
            Property("name", TEXT, "The name under which it was loaded"),
            TAXON,
            Property("kind", TEXT, "expression or table"),
            Property("columns", TEXTS, "The samples or features that `values` follows"),
            Property("ages", FLOATS, "An age per column, if known; NaN where one is missing"),
            Property("age_unit", TEXT, "Such as `years`, if the source says"),
            Property("scale", TEXT, "Of expression: log2 or linear"),
        ),
    ),
    NodeType(
        "GeneSet",
        "A set of genes that can serve as labels.",
        (
            Property("id", TEXT, "`gerograph.set:`, the taxon and the name"),
            Property("name", TEXT, "Such as `genage`"),
            TAXON,
        ),
        reveals_labels=True,
    ),
    NodeType(
        "Run",
        "One training run.",
        (
            Property("id", TEXT, "`gerograph.run:`, the taxon and the name"),
            Property("name", TEXT, "A lower-case slug"),
            TAXON,
            Property("labels", TEXT, "The gene set that it learned"),
            Property("seed", INTEGER, "Random seed"),
            Property("auroc", FLOAT, "Cross-validated"),
            Property("average_precision", FLOAT, "Cross-validated"),
            Property("precision_at_100", FLOAT, "Cross-validated"),
            Property("matched_auroc", FLOAT, "AUROC among genes of like study depth"),
            Property("settings", TEXT, "Every setting, as JSON"),
        ),
        reveals_labels=True,
    ),
)

_RELATIONSHIPS = (
    RelationshipType(
        "INTERACTS_WITH",
        "Gene",
        "Gene",
        "Once per pair and network. The direction means nothing: match it without an arrow.",
        (
            Property("network", TEXT, "The name under which the network was loaded"),
            Property("kind", TEXT, "physical, genetic, functional, coexpression or unspecified"),
            Property("weight", FLOAT, "The source's score, if any; the largest, if repeated"),
            Property("channels", TEXTS, "STRING's evidence channels that support the pair"),
            Property("channel_scores", INTEGERS, "STRING's score, 0 to 1000, for each channel"),
        ),
    ),
    RelationshipType(
        "REGULATES",
        "Gene",
        "Gene",
        "A directed relation, once per pair, network and sign.",
        (
            Property("network", TEXT, "The name under which the relations were loaded"),
            Property("sign", INTEGER, "1 activates, -1 inhibits, 0 is not known"),
            Property("pathways", TEXTS, "The ids of the pathways that have it"),
        ),
    ),
    RelationshipType("ENCODES", "Gene", "Protein", "To a protein that the gene encodes."),
    RelationshipType(
        "ORTHOLOG_OF",
        "Gene",
        "Gene",
        "Once per pair and source. The direction means nothing: match it without an arrow.",
        (Property("source", TEXT, "The name under which the orthologs were loaded"),),
    ),
    RelationshipType(
        "MEASURED_IN",
        "Gene",
        "Dataset",
        "A gene's row of a data set.",
        (Property("values", FLOATS, "One for each of the data set's `columns`; NaN if missing"),),
    ),
    RelationshipType(
        "ANNOTATED_WITH",
        "Gene",
        "GOTerm",
        "A direct annotation, once per evidence code. NOT annotations are left out.",
        (
            Property("evidence", TEXT, "GO evidence code, such as `IDA`"),
            Property("pubmed", INTEGERS, "PubMed ids, if any"),
        ),
    ),
    RelationshipType("IS_A", "GOTerm", "GOTerm", "To a parent term."),
    RelationshipType("PART_OF", "GOTerm", "GOTerm", "To the term that it is a part of."),
    RelationshipType(
        "WITHIN", "GOTerm", "GOTerm", "To itself and to every ancestor by `IS_A` and `PART_OF`."
    ),
    RelationshipType(
        "IN_PATHWAY",
        "Gene",
        "Pathway",
        "Membership of a pathway.",
        (Property("collection", TEXT, "The name under which the pathways were loaded"),),
    ),
    RelationshipType(
        "MEMBER_OF",
        "Gene",
        "GeneSet",
        "Membership of a set.",
        (Property("sources", TEXTS, "In a set derived through orthologs, the genes it came from"),),
        reveals_labels=True,
    ),
)

SCORED = RelationshipType(
    "SCORED",
    "Run",
    "Gene",
    "A prediction, from models that did not train on its label.",
    (
        Property("score", FLOAT, "From 0 to 1. It ranks genes; it is not a probability"),
        Property("rank", INTEGER, "From 1, known genes included; equal scores share a rank"),
    ),
    reveals_labels=True,
)

TYPES = (*_NODES, *_RELATIONSHIPS, SCORED, replace(SCORED, end="Protein", has_other_ends=True))
