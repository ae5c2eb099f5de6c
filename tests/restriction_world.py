"""The small world, with all that the dietary-restriction study reads.

G1 to G120 are orthologs of aging genes of the worm, and G1 to G30 of restriction genes too. They
come in families of three, which the table `pathdip` gives away. It says nothing else.
"""

import numpy as np
from dataset_world import load, matrix_lines
from kgml_files import document, entry, relation
from small_world import small_world, write

from gerograph.features.sequence_descriptors import AMINO_ACIDS

GENES, KNOWN = 120, 30


def _worm(gene):
    return 1000 + (gene - 1) // 3


def restriction_world(folder):
    workspace, rng = small_world(folder, genes=130), np.random.default_rng(0)
    genes = range(1, GENES + 1)
    for name, count in (("genage-models", GENES), ("gendr", KNOWN)):
        load(workspace, "genes", *{_worm(g) for g in genes[:count]}, name=name, species="worm")
    load(workspace, "orthologs", "human,worm", *(f"{g},{_worm(g)}" for g in genes))
    families = np.repeat(np.eye(GENES // 3, dtype=int), 3, axis=0)
    load(workspace, "table", *matrix_lines(np.tile(families, 2)), name="pathdip")
    load(workspace, "table", *matrix_lines(rng.random((110, 4)).round(3)), name="gtex")
    levels = rng.normal(8, 1, (100, 8)).round(3)
    load(workspace, "expression", *matrix_lines(levels), name="brain", scale="log2")
    boxes = [entry(g, g, g + 1) for g in genes[::2]]
    arrows = [relation(*rng.choice(genes[::2], 2), "activation") for _ in range(70)]
    workspace.load("kgml", write(folder / "map.xml", document(*boxes, *arrows)))
    proteins = (
        f">sp|P{n:05}|X{n}_HUMAN Protein OS=Homo sapiens OX=9606 GN=G{1 + n % GENES}\n"
        + "".join(rng.choice(list(AMINO_ACIDS), 50))
        for n in range(GENES + 20)
    )
    load(workspace, "uniprot", *proteins)
    return workspace
