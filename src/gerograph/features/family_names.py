"""Every feature family, by name. `--help` reads this, so it imports no numerics."""

from dataclasses import dataclass

from gerograph.layer_kinds import Kind


@dataclass(frozen=True)
class Entry:
    """Its functions are in modules of this package. `label_function` takes the positives too."""

    name: str
    needs: Kind
    function: str | None
    label_function: str | None = None
    may_see_own_label: bool = False  # if so, it is cross-fitted
    also_needs: Kind | None = None


ENTRIES = (
    Entry("go", Kind.ANNOTATIONS, "go.blocks"),
    Entry("pathways", Kind.PATHWAYS, "pathways.blocks"),
    Entry("adjacency", Kind.NETWORK, "adjacency.blocks"),
    Entry("go-evidence", Kind.ANNOTATIONS, "go.evidence_blocks"),
    Entry("partner-go", Kind.NETWORK, "partner_go.blocks", also_needs=Kind.ANNOTATIONS),
    Entry("names", Kind.GENE_TABLE, "names.blocks"),
    Entry("neighbour-labels", Kind.NETWORK, None, "neighbour_labels.blocks"),
    Entry("walk", Kind.NETWORK, None, "walk.blocks", may_see_own_label=True),
    Entry("table", Kind.DATASET, "datasets.table_blocks"),
    Entry("expression", Kind.DATASET, "datasets.expression_blocks"),
    Entry("coexpression", Kind.DATASET, "coexpression.blocks"),
    Entry("kegg-influence", Kind.REGULATION, "kegg_influence.blocks"),
    Entry("protein-descriptors", Kind.PROTEINS, "protein_descriptors.blocks"),
    Entry("centrality", Kind.NETWORK, "centrality.blocks"),
    Entry("ppi-measures", Kind.NETWORK, "ppi_measures.blocks", "ppi_measures.ratios"),
    Entry("graphlets", Kind.NETWORK, "graphlets.blocks"),
    Entry("hub-neighbours", Kind.NETWORK, "hub_neighbours.blocks"),
    Entry("weighted-centrality", Kind.AGE_WEIGHTS, "weighted_centrality.blocks"),
    Entry("gdc", Kind.AGE_WEIGHTS, "snapshot_centrality.gdc_blocks"),
    Entry("ecc", Kind.AGE_WEIGHTS, "snapshot_centrality.ecc_blocks"),
    Entry("kc", Kind.AGE_WEIGHTS, "snapshot_centrality.kc_blocks"),
    Entry("degc", Kind.AGE_WEIGHTS, "snapshot_centrality.degc_blocks"),
    Entry("centramv", Kind.AGE_WEIGHTS, "snapshot_centrality.centramv_blocks"),
    Entry("got", Kind.AGE_WEIGHTS, "dynamic_graphlets.got_blocks"),
    Entry("dgdv", Kind.AGE_WEIGHTS, "dynamic_graphlets.dgdv_blocks"),
    Entry("weight-distribution", Kind.AGE_WEIGHTS, "weight_distribution.blocks"),
)
