import math
import random
from itertools import combinations

import pytest
from network_files import load, with_genes
from snapshot_world import LEVELS, load_matrix

from gerograph import GerographError


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


COLUMNS = ("cooccurence", "homology", "experiments", "textmining", "textmining_transferred")
KNOWN = range(1, 11)


def combined(scores, discount):
    """STRING's formula, a pair at a time."""
    own = {name: max(0, score / 1000 - 0.041) / 0.959 for name, score in scores.items()}
    keep = 1 - scores["homology"] / 1000 if discount else 1
    text = 1 - (1 - own["textmining"]) * (1 - own["textmining_transferred"])
    parts = (own["cooccurence"] * keep, own["experiments"], text * keep)
    return 1000 * (1 - 0.959 * math.prod(1 - part for part in parts))


def load_links(workspace, discount):
    rng = random.Random(0)
    links = {
        pair: {name: rng.choice([0, rng.randrange(50, 950)]) for name in COLUMNS}
        for pair in combinations(range(1, 31), 2)
    }
    lines = [
        " ".join(map(str, (*pair, *scores.values(), int(combined(scores, discount)))))
        for pair, scores in links.items()
    ]
    header = f"protein1 protein2 {' '.join(COLUMNS)} combined_score"
    load(workspace, "string", header, *lines, min_score=0.5505)
    return {p: scores for p, scores in links.items() if int(combined(scores, discount)) > 550}


@pytest.mark.parametrize(
    ("discount", "named", "zeroed"),
    [
        (True, "textmining", ["textmining", "textmining_transferred"]),
        (False, "Experimental,textmining_transferred", ["experiments", "textmining_transferred"]),
    ],
)
def test_the_remaining_channels_are_combined_again(genes, discount, named, zeroed):
    links = load_links(genes, discount)
    load(genes, "edges", "G1 G30", name="plain")
    load(genes, "genes", *(f"G{n}" for n in KNOWN), name="known")
    kept = {
        p for p, s in links.items() if combined(s | dict.fromkeys(zeroed, 0), discount) >= 550.5
    }
    assert 20 < len(kept) < len(links)
    kept |= {(b, a) for a, b in kept}

    found = genes.features("adjacency", "neighbour-labels", labels="known", exclude_channels=named)
    frame = found.to_frame().sparse.to_dense().rename(index=lambda id: int(id.split(":")[1]))
    cells = frame.filter(like="adjacency:string").stack()
    assert {(a, int(b.split(":")[-1])) for a, b in cells.index[cells > 0]} == kept
    counts = {a: sum((a, b) in kept for b in KNOWN) for a in range(1, 31)}
    assert frame["neighbour-labels:string"].to_dict() == counts
    assert frame.loc[30, "neighbour-labels:plain"] == 1


def test_a_pair_that_loses_nothing_stays_whatever_the_rounding(genes):
    header = "protein1 protein2 experimental textmining combined_score"
    load(genes, "string", header, "G1 G2 699 0 700", "G3 G4 699 500 843")
    assert genes.features("adjacency", exclude_channels="textmining").matrix.nnz == 2
    assert genes.features("adjacency", exclude_channels="textmining,experiments").matrix.nnz == 0


def test_the_degree_baseline_keeps_the_whole_network(world):
    header = "protein1 protein2 experimental textmining combined_score"
    links = (f"G{a} G{a + 100} {900 * (a % 2)} 900 900" for a in range(1, 60))
    load(world, "string", header, *links)
    whole = world.train("known", repeats=1)
    cut = world.train("known", repeats=1, name="cut", exclude_channels="textmining")
    assert cut.baselines["degree"]["auroc"] == whole.baselines["degree"]["auroc"]
    assert cut.metrics != whole.metrics


def test_weights_keep_their_channels_and_say_when_they_are_stale(genes, caplog):
    load_links(genes, discount=False)
    load_matrix(genes, "brain", LEVELS.head(30))
    genes.weigh("string", "brain")
    for family in ("weighted-centrality", "degc"):
        with pytest.raises(GerographError, match="can't take interactions out of the weights"):
            genes.features(family, exclude_channels="textmining")
    load_matrix(genes, "brain", LEVELS.head(29))
    genes.features("weighted-centrality")
    assert "is stale, as dataset/human/brain changed" in caplog.text


def test_channels_that_do_not_exist(genes):
    load(genes, "edges", "G1 G2", name="plain")
    with pytest.raises(GerographError, match="needs a network with evidence channels"):
        genes.features("adjacency", exclude_channels="textmining")
    load_links(genes, False)
    with pytest.raises(GerographError, match="Did you mean 'textmining'"):
        genes.features("adjacency", exclude_channels="textminig")


def test_coexpression_is_used_only_when_named(genes):
    load(genes, "edges", "G1 G2", name="plain")
    before = genes.features("adjacency").columns
    load(genes, "edges", "G3 G4", name="alike", edge_kind="coexpression")
    assert genes.features("adjacency").columns == before
    assert genes.features("adjacency", network="alike").matrix.nnz == 2
