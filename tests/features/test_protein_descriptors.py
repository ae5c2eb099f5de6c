from itertools import pairwise

import numpy as np
import pytest
from network_files import load, with_genes

from gerograph import GerographError
from gerograph.features.sequence_descriptors import AMINO_ACIDS, NAMES, descriptors

UBIQUITIN = "MQIFVKTLTGKTITLEVEPSDTIENVKAKIQDKEGIPPDQQRLIFAGKQLEDGRTLSDYNIQKESTLHLVLRLRGG"


def described(sequence):
    return dict(zip(NAMES, descriptors(sequence), strict=True))


def test_ubiquitin():
    found = described(UBIQUITIN)
    assert (len(found), found["length"], found["share_of_K"]) == (174, 76, 7 / 76)
    assert found["molecular_weight"] == pytest.approx(8564.8, abs=0.1)
    assert described("AAW")["z1"] == pytest.approx((0.24 + 0.24 - 4.36) / 3)


@pytest.mark.parametrize("letters", [AMINO_ACIDS, "KA", "D", "AAAAAAAAAAAKE"])
def test_composition_transition_and_distribution_by_counting(letters):
    sequence = "".join(np.random.default_rng(0).choice(list(letters), 41))
    classes = [1 if residue in "KR" else 3 if residue in "DE" else 2 for residue in sequence]
    found = described(sequence)
    for a, b in ((1, 2), (1, 3), (2, 3)):
        steps = sum({*pair} == {a, b} for pair in pairwise(classes))
        assert found[f"charge_transition_{a}{b}"] == steps / 40
    for own in (1, 2, 3):
        places = [place for place, c in enumerate(classes, 1) if c == own]
        assert found[f"charge_composition_{own}"] == len(places) / 41
        for percent in (0, 25, 50, 75, 100):
            place = places[max(len(places) * percent // 100, 1) - 1] if places else 0
            assert found[f"charge_distribution_{own}_at_{percent}"] == 100 * place / 41


def fasta(*proteins):
    return [
        f">sp|P{number:05}|X{number}_HUMAN Protein OS=Homo sapiens OX=9606 GN=G{gene}\n{sequence}"
        for number, (gene, sequence) in enumerate(proteins, 1)
    ]


def test_a_gene_has_the_mean_of_its_usable_proteins(tmp_path):
    workspace = with_genes(tmp_path)
    load(workspace, "uniprot", *fasta((2, "A" * 30), (3, "A" * 40 + "U")))
    with pytest.raises(GerographError, match="31 or more standard"):
        workspace.features("protein-descriptors")
    load(workspace, "uniprot", *fasta((1, "A" * 31), (1, "K" * 41), (1, "KK"), (2, "A" * 30)))
    lengths = workspace.features("protein-descriptors").to_frame()["protein-descriptors:length"]
    assert lengths.dropna().to_dict() == {"NCBIGene:1": 36}
