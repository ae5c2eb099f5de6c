"""Age-related modules, their members and their inferred functions."""

import pandas as pd

from gerograph.graph_schema import NODES
from gerograph.graph_schema.modules import INFERRED
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes
from gerograph.store.projection.ontology import Ontology


def project_modules(context: Context, layer: Layer, draft: Draft) -> None:
    prefix = f"{node_id('module', layer)}/"
    ontology = next((Ontology(context, found) for found in context.ontologies("GO")), None)

    def current(table: str) -> pd.DataFrame:
        """A gene or a term that a newer release lacks is left out, but the study stands."""
        rows = context.table(layer, table)
        if "gene" in rows and len(rows):
            mapping = Draft()
            rows = with_genes(context, mapping, layer.species_taxon, rows.assign(line=0), "gene")
            if "Gene" in mapping.tables:  # bare genes, of a species with no gene table
                draft.tables.setdefault("Gene", mapping.tables["Gene"])
        if "term" in rows:
            rows["term"] = ontology.current(rows["term"]) if ontology else None
            rows = rows.dropna(subset="term")
        return rows.assign(evidence=INFERRED, study=layer.name)

    modules = current("modules")
    modules = modules.assign(id=prefix + modules["name"], taxon=layer.taxon)
    draft.tables["Module"] = modules[NODES["Module"].arrow_schema.names]
    members, processes, functions = map(current, ("members", "processes", "functions"))
    support = ["fdr", "share", "evidence"]
    for kind, rows, start, end in (
        ("IN_MODULE", members[["evidence"]], members["gene"], prefix + members["module"]),
        ("ENRICHED_FOR", processes[support], prefix + processes["module"], processes["term"]),
        (
            "INFERRED_FUNCTION",
            functions[["study", "module", *support]],
            functions["gene"],
            functions["term"],
        ),
    ):
        draft.tables[kind] = rows.assign(start=start, end=end).drop_duplicates(["start", "end"])
