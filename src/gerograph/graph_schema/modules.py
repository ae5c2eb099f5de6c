"""The types of age-related modules. All are inferred, and no built-in feature reads them."""

from gerograph.graph_schema.model import (
    FLOAT,
    INTEGER,
    TAXON,
    TEXT,
    NodeType,
    Property,
    RelationshipType,
)

INFERRED = "inferred"
_EVIDENCE = Property("evidence", TEXT, f"Always `{INFERRED}`")
_ENRICHMENT = (
    Property("fdr", FLOAT, "Of the term in the module, by `elim`"),
    Property("share", FLOAT, "The part of the module that has the term"),
    _EVIDENCE,
)

TYPES = (
    NodeType(
        "Module",
        "A connected group of genes whose activity follows age, from `study modules`.",
        (
            Property("id", TEXT, "`gerograph.module:`, the taxon, the study and the name"),
            Property("name", TEXT, "Such as `M1`; unique in its study"),
            Property("study", TEXT, "The name under which the study was run"),
            TAXON,
            Property("seed", TEXT, "The id of a gene from which it grew"),
            Property("size", INTEGER, "How many genes it has"),
            Property("score", FLOAT, "The absolute `trend`, plus beta times `modularity`"),
            Property("trend", FLOAT, "Spearman's correlation of its activity with age"),
            Property("modularity", FLOAT, "How much of its edges' weight stays inside it"),
            Property("p_ages", FLOAT, "Against searches with shuffled ages"),
            Property("p_genes", FLOAT, "Against searches with shuffled genes"),
            Property("redundant_with", TEXT, "The name of a better module much like it, if any"),
            _EVIDENCE,
        ),
    ),
    RelationshipType("IN_MODULE", "Gene", "Module", "Membership of a module.", (_EVIDENCE,)),
    RelationshipType(
        "ENRICHED_FOR", "Module", "GOTerm", "A biological process of the module.", _ENRICHMENT
    ),
    RelationshipType(
        "INFERRED_FUNCTION",
        "Gene",
        "GOTerm",
        "A process of a longevity gene's module that the gene is not annotated with.",
        (
            Property("study", TEXT, "The study that inferred it"),
            Property("module", TEXT, "The name of the module that supports it best"),
            *_ENRICHMENT,
        ),
        reveals_labels=True,  # only known longevity genes have one
    ),
)
