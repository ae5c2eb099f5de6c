"""`protein-descriptors`: the size, composition and layout of each gene's proteins."""

import pandas as pd

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.features.networks import measure_block
from gerograph.features.scope import Scope
from gerograph.features.sequence_descriptors import AMINO_ACIDS, NAMES, descriptors
from gerograph.ml.blocks import Block

LEAST_RESIDUES = 31


def blocks(scope: Scope) -> list[Block]:
    """The mean over a gene's proteins. A gene with no usable sequence has NaN."""
    means = described_proteins(scope).groupby(level="gene").mean()
    return [measure_block(scope, "protein-descriptors", means)]


def described_proteins(scope: Scope) -> pd.DataFrame:
    """A row per `gene` and `protein`, if it is long enough and has only standard residues."""
    found = scope.read(cypher.PROTEIN_SEQUENCES).to_pandas().drop_duplicates(["gene", "protein"])
    sequences = found.set_index(["gene", "protein"])["sequence"].dropna().sort_index().str.upper()
    usable = sequences[sequences.str.fullmatch(f"[{AMINO_ACIDS}]{{{LEAST_RESIDUES},}}")]
    if usable.empty:
        raise GerographError(
            f"None of the genes to work on has a sequence of {LEAST_RESIDUES} or more standard "
            "residues. Load UniProt's FASTA file with `gerograph load uniprot FILE`."
        )
    return pd.DataFrame(map(descriptors, usable), usable.index, NAMES)
