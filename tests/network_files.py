"""What the tests of the network and pathway formats share."""

from graph_rows import graph_rows
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import Workspace


def with_genes(folder):
    """A workspace with the human genes G1 to G30, and the worm genes 101 to 105."""
    human = [gene_row(n, f"G{n}", "PP" if n == 30 else "-") for n in range(1, 31)]
    worm = [
        gene_row(100 + n, f"w-{n}", "-", f"WormBase:WBGene{n:08}", taxon=6239, locus=f"CELE_F1.{n}")
        for n in range(1, 6)
    ]
    workspace = Workspace(folder / "workspace")
    for rows in (human, worm):
        workspace.load("gene-info", write(folder / "gene_info", GENE_INFO_HEADER, *rows))
    return workspace


def load(workspace, format, *lines, file="file.txt", **options):
    (layer,) = workspace.load(format, write(workspace.path.parent / file, *lines), **options)
    return layer


def edges(workspace, *columns):
    return graph_rows(workspace, "INTERACTS_WITH", "start", "end", *columns)


def pathways(workspace):
    """The Entrez ids of each pathway, by its title."""
    titles = dict(graph_rows(workspace, "Pathway", "id", "name"))
    found = {}
    for gene, pathway in graph_rows(workspace, "IN_PATHWAY", "start", "end"):
        found.setdefault(titles[pathway], set()).add(gene)
    return found
