"""Networks and pathways."""

from urllib.parse import quote

import numpy as np
import pandas as pd
import pyarrow as pa

from gerograph.loaders.string_scores import FULL_MARKS
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft, node_id
from gerograph.store.projection.gene_mapping import with_genes

# A pair reported in several ways takes the first of these.
_KINDS = ("physical", "genetic", "functional", "coexpression", "unspecified")


def gene_pairs(context: Context, layer: Layer, draft: Draft) -> pd.DataFrame:
    """The rows of the table `edges` that join two different genes."""
    taxon = layer.species_taxon
    rows = with_genes(context, draft, taxon, context.table(layer, "edges"), "gene_a", "gene_b")
    rows = rows.drop(columns=["line", "symbol_a", "symbol_b"], errors="ignore")
    loops = rows["gene_a"] == rows["gene_b"]
    if len(rows) > 1 and loops.all():
        draft.problem = draft.problem or "every row names one gene twice. Is it a table of genes?"
    return draft.tally.drop(rows, loops, "self-loop")


def project_network(context: Context, layer: Layer, draft: Draft) -> None:
    rows = gene_pairs(context, layer, draft).reset_index(drop=True)
    # Numbers in the order of the ids: millions of them sort and compare far faster than text.
    codes, genes = pd.factorize(pd.concat([rows.pop("gene_a"), rows.pop("gene_b")]), sort=True)
    starts, ends = np.sort(codes.astype(np.int32).reshape(2, -1), axis=0)
    edges = pd.DataFrame(
        {
            "start": starts,
            "end": ends,
            "kind": pd.Categorical(rows.pop("kind"), _KINDS),
            "weight": rows.get("weight", float("nan")),
        }
    )
    edges = edges.sort_values(["kind", "weight"], ascending=[True, False], kind="stable")
    edges = draft.tally.drop(edges, edges.duplicated(["start", "end"]), "repeated")
    edges = edges.sort_values(["start", "end"])
    edges = edges.assign(
        start=pd.Categorical.from_codes(edges["start"], genes),
        end=pd.Categorical.from_codes(edges["end"], genes),
        network=layer.name,
    )
    if channels := layer.details.get("channels"):
        scores = rows.loc[edges.index, channels]
        edges = edges.assign(**_channel_lists(channels, scores))
    draft.tables["INTERACTS_WITH"] = edges


def _channel_lists(channels: list[str], scores: pd.DataFrame) -> dict[str, pd.Series]:
    """For each row, the channels that score above 0, and their scores."""
    from scipy import sparse  # slow to import, and few networks need it

    # Whole numbers: the embedded engine takes minutes to copy uneven lists of floats.
    matrix = sparse.csr_array((scores * FULL_MARKS).round().to_numpy(np.int64))
    values = {"channels": pa.array(channels).take(matrix.indices), "channel_scores": matrix.data}
    lists = {name: pa.ListArray.from_arrays(matrix.indptr, flat) for name, flat in values.items()}
    return {
        name: pd.Series(column, scores.index, pd.ArrowDtype(column.type))
        for name, column in lists.items()
    }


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
