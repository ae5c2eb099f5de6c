"""`kegg-influence`: how far a gene controls each box of KEGG's maps, summed over the maps."""

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.features.matrices import cell_matrix
from gerograph.features.scope import Scope
from gerograph.identifiers import GENE_PREFIX
from gerograph.layer_kinds import Kind
from gerograph.ml.blocks import Block
from gerograph.network.influence import influences
from gerograph.species import species_name
from gerograph.store.manifest import Layer

MOST_ENTRIES = 2_000  # of one map; KEGG's largest with relations has a tenth of this
_GENES_IN_TITLE = 6


def map_layers(scope: Scope) -> list[Layer]:
    """Signalling networks are of the same kind, but have no boxes."""
    return [layer for layer in scope.layers(Kind.REGULATION) if "entries" in layer.tables]


def blocks(scope: Scope) -> list[Block]:
    if not (layers := map_layers(scope)):
        raise GerographError(
            f"The family 'kegg-influence' needs {species_name(scope.taxon)} KEGG maps. "
            "Load them, or load them again, with `gerograph load kgml FILE`."
        )
    return [influence_block(scope, layer) for layer in layers]


def box_members(scope: Scope, layer: Layer) -> pd.DataFrame:
    """A row per `entry` and `gene`. `box` names the entry's genes, and so is shared by maps."""

    def read() -> pd.DataFrame:
        found = scope.graph.engine.read(cypher.MAP_ENTRIES, network=layer.name, taxon=scope.taxon)
        entries = found.sort_by("entry").to_pandas()
        entries["box"] = ["+".join(sorted(genes)) for genes in entries["genes"]]
        return entries.explode("genes", ignore_index=True).rename(columns={"genes": "gene"})

    return scope.kept(("boxes", layer.name), read)


def influence_block(scope: Scope, layer: Layer) -> Block:
    members = box_members(scope, layer)
    links = scope.graph.engine.read(cypher.MAP_LINKS, network=layer.name, taxon=scope.taxon)
    cells = _cells(scope, members, links.to_pandas())
    # Of a gene that is in several boxes of one map, the strongest counts.
    cells = cells.groupby(["pathway", "row", "target"], as_index=False)["value"].max()
    cells = cells.merge(
        members.drop_duplicates("entry")[["entry", "box"]], left_on="target", right_on="entry"
    )
    matrix, boxes = cell_matrix(len(scope.genes), cells["row"], cells["box"], cells["value"])
    genes = pd.Index(members["gene"].unique(), dtype="str")
    symbols = dict(zip(genes, scope.symbols(genes), strict=True))
    titles = [_title(sorted(symbols[gene] for gene in box.split("+"))) for box in boxes]
    features = [box.replace(f"+{GENE_PREFIX}", "+") for box in boxes]
    return Block(f"kegg-influence:{layer.name}", matrix, features, titles, is_membership=False)


def _cells(scope: Scope, members: pd.DataFrame, links: pd.DataFrame) -> pd.DataFrame:
    """The influence of each entry of each gene of the scope, on the entries that it reaches."""
    own = members.assign(row=scope.genes.get_indexer(members["gene"])).query("row >= 0")
    links = links[links["pathway"].isin(set(own["pathway"]) - set(scope.exclusions.pathways))]
    acting = set(own["entry"])
    found = []
    for pathway, arrows in links.groupby("pathway"):
        codes, entries = pd.factorize(pd.concat([arrows["entry"], arrows["target"]]))
        if len(entries) > MOST_ENTRIES:
            raise GerographError(
                f"The map {pathway} joins {len(entries):,} boxes. The limit is {MOST_ENTRIES:,}."
            )
        starts, ends = np.split(codes, 2)
        sources = np.flatnonzero([entry in acting for entry in entries])
        values = sparse.coo_array(influences(len(entries), starts, ends, sources))
        ends_of_cells = {"entry": entries[sources[values.row]], "target": entries[values.col]}
        found.append(pd.DataFrame(ends_of_cells | {"value": values.data}))
    if not sum(map(len, found)):
        raise GerographError("None of the genes to work on acts on another box of a KEGG map.")
    return pd.concat(found).merge(own[["entry", "pathway", "row"]])


def _title(symbols: list[str]) -> str:
    more = len(symbols) - _GENES_IN_TITLE
    return "/".join(symbols[:_GENES_IN_TITLE]) + (f" and {more} more" if more > 0 else "")
