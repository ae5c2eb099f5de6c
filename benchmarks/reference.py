"""The reference set: the files on which every benchmark runs."""

from pathlib import Path

# The format, the file below the data folder, and the layer's name where it is not the default.
FILES = (
    ("gene-info", "human/ids/Homo_sapiens.gene_info.gz", None),
    ("hgnc", "human/ids/hgnc_complete_set.txt.gz", None),
    ("obo", "human/go/go.2019-01-27.obo.gz", None),
    ("gaf", "human/go/goa_human.2019-01.gaf.gz", None),
    ("edges", "human/ppi/biogrid_human_entrez.milieu.txt.gz", "biogrid"),
    ("edges", "human/ppi/string_human_entrez.milieu.txt.gz", "string"),
    ("hprd", "human/ppi/BINARY_PROTEIN_PROTEIN_INTERACTIONS.txt.gz", None),
    ("gmt", "dr/pathways/ReactomePathways.gmt.gz", "reactome"),
    ("gmt", "dr/pathways/wikipathways-20201010-gmt-Homo_sapiens.gmt.gz", "wikipathways"),
    ("genage", "human/aging/genage_human.csv", None),
)


def load_reference(workspace, data_folder):
    """Load every file into a `Workspace`. Returns the summaries of the layers."""
    return [
        layer
        for format, file, name in FILES
        for layer in workspace.load(format, Path(data_folder) / file, name=name)
    ]
