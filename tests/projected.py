"""What a layer adds to the graph, read without the second that building an engine takes."""

from gerograph.layer_kinds import Kind
from gerograph.species import taxon_of
from gerograph.store.folder import Folder
from gerograph.store.projection import Projection


def projected(workspace, type_name, name, kind=None, species=None):
    """The layer's nodes or relationships of one type, as dicts."""
    folder = Folder(workspace.path)
    with folder.locked():
        manifest = folder.manifest()
        layer = manifest.find(name, kind, species and taxon_of(species))
        return Projection(folder, manifest).table(layer, type_name).to_pylist()


def members(workspace, name, species=None):
    """The Entrez ids of a gene set."""
    rows = projected(workspace, "MEMBER_OF", name, Kind.GENE_SET, species)
    return {int(row["start"].removeprefix("NCBIGene:")) for row in rows}
