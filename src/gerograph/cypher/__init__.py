"""Every built-in query. Each is a .cypher file that also runs in Neo4j Browser.

They must give the same rows on both engines, so they stay plain: match, filter, one aggregate.
They read only what has a `layer`, which leaves out users' own additions.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files

import pyarrow as pa

from gerograph.graph_schema.model import FLOAT, FLOATS, INTEGER, INTEGERS, TEXT, TEXTS, ValueType


@dataclass(frozen=True)
class Query:
    name: str
    schema: pa.Schema

    @cached_property
    def text(self) -> str:
        return (files(__package__) / f"{self.name}.cypher").read_text(encoding="utf-8")

    @cached_property
    def parameters(self) -> set[str]:
        return set(re.findall(r"\$(\w+)", re.sub(r"//.*", "", self.text)))


BUILT_IN: list[Query] = []


def _query(name: str, /, **columns: ValueType) -> Query:
    BUILT_IN.append(Query(name, pa.schema({column: t.arrow for column, t in columns.items()})))
    return BUILT_IN[-1]


GENES = _query("genes", gene=TEXT, symbol=TEXT, type=TEXT, groups=TEXTS)
SET_MEMBERS = _query("set_members", gene=TEXT, symbol=TEXT, sources=TEXTS)
GO_TERMS = _query("go_terms", term=TEXT, name=TEXT, namespace=TEXT)
GO_ANNOTATIONS = _query("go_annotations", gene=TEXT, feature=TEXTS)
GO_ANCESTORS = _query("go_ancestors", term=TEXT, ancestors=TEXTS)
GO_DESCENDANTS = _query("go_descendants", term=TEXT)
PUBLICATIONS = _query("publications", gene=TEXT, value=INTEGER)
PATHWAY_NAMES = _query("pathway_names", pathway=TEXT, name=TEXT)
PATHWAYS = _query("pathways", gene=TEXT, feature=TEXTS)
PARTNERS = _query("partners", gene=TEXT, feature=TEXTS)
POSITIVE_PARTNERS = _query("positive_partners", gene=TEXT, feature=TEXT, value=INTEGER)
CHANNELS = _query("channels", gene=TEXT, partner=TEXT, channels=TEXTS, channel_scores=INTEGERS)
MEASUREMENTS = _query("measurements", gene=TEXT, value=FLOATS)
ORTHOLOGS = _query("orthologs", gene=TEXT, ortholog=TEXT, symbol=TEXT, taxon=INTEGER, source=TEXT)
GENE_DETAILS = _query("gene_details", gene=TEXT, symbol=TEXT, name=TEXT, groups=TEXTS)
SETS_OF_GENES = _query("sets_of_genes", gene=TEXT, name=TEXT)
DEGREES = _query("degrees", gene=TEXT, degree=INTEGER)
INTERACTIONS = _query(
    "interactions", gene=TEXT, partner=TEXT, network=TEXT, kind=TEXT, weight=FLOAT
)
TERM_GENES = _query("term_genes", term=TEXT, gene=TEXT)
SCORES = _query("scores", gene=TEXT, score=FLOAT, rank=INTEGER)
AGE_WEIGHTS = _query("age_weights", gene=TEXT, partner=TEXT, weights=FLOATS)
AGE_TRENDS = _query(
    "age_trends", gene=TEXT, partner=TEXT, weights=FLOATS, trend=FLOAT, trend_fdr=FLOAT
)
MAP_ENTRIES = _query("map_entries", entry=TEXT, pathway=TEXT, genes=TEXTS)
MAP_LINKS = _query("map_links", pathway=TEXT, entry=TEXT, target=TEXT)
PROTEIN_SEQUENCES = _query("protein_sequences", gene=TEXT, protein=TEXT, sequence=TEXT)
MODEL_SPECIES = _query("model_species", node=TEXT, sbml_id=TEXT, name=TEXT)
REACTION_INPUTS = _query("reaction_inputs", node=TEXT, reaction=TEXT, reversible=INTEGER, role=TEXT)
REACTION_PRODUCTS = _query("reaction_products", node=TEXT, reaction=TEXT, reversible=INTEGER)
SPECIES_GENES = _query("species_genes", node=TEXT, gene=TEXT, symbol=TEXT, qualifier=TEXT)
SIGNALLING_EDGES = _query("signalling_edges", gene=TEXT, partner=TEXT, pathways=TEXTS)
DRUGS_OF_GENES = _query(
    "drugs_of_genes", gene=TEXT, id=TEXT, drug=TEXT, action=TEXT, mechanism=INTEGER, source=TEXT
)
LIFESPAN_ASSAYS = _query(
    "lifespan_assays", id=TEXT, source=TEXT, organism=TEXT, change=FLOAT, significant=INTEGER
)
