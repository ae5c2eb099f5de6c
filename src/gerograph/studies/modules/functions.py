"""What the modules do, and what that suggests of their longevity genes."""

from dataclasses import dataclass

import pandas as pd

from gerograph.explore.terms import Terms
from gerograph.layer_kinds import Kind
from gerograph.progress import progress
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer
from gerograph.studies.modules.catalogue import Catalogue, longevity_genes
from gerograph.studies.modules.inputs import Inputs

FDR, LEAST_SHARE = 0.05, 0.25
_PROCESS = ("biological_process",)
_OF_MODULE = {"module": "str", "term": "str", "name": "str", "share": float, "fdr": float}
_OF_UNION = ["source", "term", "name", "hits", "size", "p", "fdr"]


@dataclass(frozen=True)
class Functions:
    of_union: pd.DataFrame
    of_modules: pd.DataFrame
    of_genes: pd.DataFrame
    has_go: bool
    layers: list[Layer]


def infer_functions(graph: Graph, inputs: Inputs, found: Catalogue) -> Functions:
    manifest, taxon = graph.manifest, inputs.taxon
    ontologies = [x for x in manifest.of_kind(Kind.ONTOLOGY) if x.details["prefix"] == "GO"]
    annotations = manifest.of_kind(Kind.ANNOTATIONS, taxon) if ontologies else []
    collections = manifest.of_kind(Kind.PATHWAYS, taxon)
    layers = [*(ontologies if annotations else []), *annotations, *collections]
    go = Terms.of_go(graph, taxon, inputs.genes, _PROCESS) if annotations else []
    pathways = [Terms.of_pathways(graph, taxon, inputs.genes, x.name) for x in collections]

    known = longevity_genes(inputs)
    genes = {name: inputs.genes[members] for name, members in found.members.items()}
    union = inputs.genes[:0].append(list(genes.values())).unique()
    parts = [_of_union(terms, union, known) for terms in (*go, *pathways)]
    of_union = pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=_OF_UNION)

    enriched = []
    with progress("Testing the modules' functions", len(genes)) as advance:
        for name, members in genes.items():
            enriched += [_of_module(terms, members, known).assign(module=name) for terms in go]
            advance(1)
    columns = [*_OF_MODULE, "gene"]
    rows = pd.concat(enriched, ignore_index=True) if enriched else pd.DataFrame(columns=columns)
    rows = rows[columns].astype(_OF_MODULE)

    # A gene's best-supported module speaks for each term.
    new = rows.explode("gene").dropna(subset="gene").astype({"gene": "str"})
    new = new.sort_values("fdr", kind="stable").drop_duplicates(["gene", "term"])
    curated = Terms.of_go(graph, taxon, known, _PROCESS, ("IEA",))[0].genes if len(new) else []
    new.insert(0, "symbol", inputs.symbols[inputs.genes.get_indexer(new["gene"])])
    new["poorly_characterised"] = ~new["gene"].isin(curated)
    return Functions(
        of_union, rows.drop(columns="gene"), new.reset_index(drop=True), bool(go), layers
    )


def _of_union(terms: Terms, union: pd.Index, known: pd.Index) -> pd.DataFrame:
    """With whether each term is also rich in longevity genes."""
    table, of_known = terms.test(union, "elim")[_OF_UNION], terms.test(known)
    if len(known):
        table = table.assign(longevity_genes=of_known["hits"], longevity_p=of_known["p"])
    return table[table["fdr"] < FDR].sort_values("p", kind="stable")


def _of_module(terms: Terms, members: pd.Index, known: pd.Index) -> pd.DataFrame:
    """`gene` lists the module's longevity genes that do not have the term yet."""
    table = terms.test(members, "elim")
    table["share"] = table["hits"] / len(members)
    table = table[(table["fdr"] < FDR) & (table["share"] >= LEAST_SHARE)]
    own = set(members.intersection(known))
    lacking = [sorted(own.difference(having)) for having in table["genes"]]
    return table.assign(gene=pd.Series(lacking, table.index, object)).sort_values(
        "fdr", kind="stable"
    )
