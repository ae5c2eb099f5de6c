"""Networks and pathways."""

from urllib.parse import quote

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes

# A pair reported in several ways takes the first of these.
_KINDS = ("physical", "genetic", "functional", "coexpression", "unspecified")


def project_network(context: Context, layer: Layer, draft: Draft) -> None:
    rows = context.table(layer, "edges")
    rows = with_genes(context, draft, layer.species_taxon, rows, "gene_a", "gene_b")
    rows = draft.tally.drop(rows, rows["gene_a"] == rows["gene_b"], "self-loop")
    in_order = rows["gene_a"] < rows["gene_b"]
    edges = pd.DataFrame(
        {
            "start": rows["gene_a"].where(in_order, rows["gene_b"]),
            "end": rows["gene_b"].where(in_order, rows["gene_a"]),
            "kind": pd.Categorical(rows["kind"], _KINDS),
            "weight": rows.get("weight", float("nan")),
        }
    )
    edges = edges.sort_values(["kind", "weight"], ascending=[True, False], kind="stable")
    edges = draft.tally.drop(edges, edges.duplicated(["start", "end"]), "repeated")
    draft.tables["INTERACTS_WITH"] = edges.assign(network=layer.name)


def project_pathways(context: Context, layer: Layer, draft: Draft) -> None:
    pathways = context.table(layer, "pathways").set_index("line")
    own_ids = [f"{node_id('pathway', layer)}/{quote(name, safe='')}" for name in pathways["name"]]
    pathways["id"] = pathways["id"].where(pathways["id"] != "", own_ids)
    members = context.table(layer, "members")
    members["end"] = members.get("pathway", members["line"]).map(pathways["id"]).astype("str")
    members = with_genes(context, draft, layer.species_taxon, members, "gene")
    members = draft.tally.drop(members, members.duplicated(["gene", "end"]), "repeated")
    draft.tables["Pathway"] = pathways.drop_duplicates("id")
    draft.tables["IN_PATHWAY"] = pd.DataFrame(
        {"start": members["gene"], "end": members["end"], "collection": layer.name}
    )
