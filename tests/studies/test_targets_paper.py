"""The paper's four models, against its Table 2 and the authors' own ranks of the features."""

import pandas as pd
import pytest
from scipy import stats

from gerograph import Workspace
from gerograph.network.directed import reaching
from gerograph.network.target_features import dense_ranks, target_features
from gerograph.studies.targets.networks import read_network
from gerograph.studies.targets.settings import Settings

MODELS = {
    "146": ("hatakeyama2003_MAPK", 36, 34),
    "239": ("jiang2007_Insulin", 59, 45),
    "235": ("kuhn2009_Endomesoderm", 622, 778),
    "244": ("kotte2010_GlucoseMetabolism", 47, 109),
}
EVERYWHERE = ["in_degree", "out_degree", "total_degree", "downstream_effect"]
IN_THE_FIRST_TWO = ["betweenness", "bridging_coefficient", "closeness", "eccentricity"]
SORTED_AS_TEXT = [*EVERYWHERE, "betweenness", "bridging_centrality"]


@pytest.fixture(scope="module")
def networks(shared_data, tmp_path_factory):
    with Workspace(tmp_path_factory.mktemp("paper")) as workspace:
        for number in MODELS:
            [path] = (shared_data / "signalling/sbml").glob(f"*{number}_url.xml*")
            workspace.load("sbml", path, name=number)
        with workspace._engines.graph() as graph:
            return {n: read_network(graph, Settings(network=n, output="")) for n in MODELS}


def agreement(name, values, their_ranks):
    """The authors' program sorted some columns as text, and ranked most from the largest."""
    keys = (
        [repr(round(v, 9)) for v in values.tolist()]
        if name in SORTED_AS_TEXT
        else dense_ranks(values)
    )
    correlation = stats.spearmanr(pd.factorize(pd.Series(keys), sort=True)[0], their_ranks)[0]
    return correlation if name == "downstream_effect" else -correlation


@pytest.mark.parametrize("number", MODELS)
def test_counts_and_feature_ranks(networks, shared_data, number):
    network, (stem, *counts) = networks[number], MODELS[number]
    assert [network.layer.details[part] for part in ("species", "reactions")] == counts
    theirs = pd.read_csv(shared_data / f"signalling/tenet/{stem}_features.tsv", sep="\t")
    theirs = theirs.set_index("sbml_node_id").loc[network.nodes["label"]]
    names = theirs.columns.str.removeprefix("target_").str.removesuffix("_rank")
    theirs.columns = names.str.replace("clustering_coefficient", "clustering")
    ours = target_features(network.flow)
    least = dict.fromkeys(EVERYWHERE, 0.9999)
    if number in ("146", "239"):
        least |= dict.fromkeys(IN_THE_FIRST_TWO, 0.995)
        least |= {"proximity_prestige": 0.985, "undirected_clustering": 0.8}
        # Theirs multiplies their own ranks, of which betweenness was sorted as text.
        as_text = pd.factorize(pd.Series(ours["betweenness"].round(9)).map(repr), sort=True)[0]
        ours["bridging_centrality"] = (as_text + 1) * dense_ranks(ours["bridging_coefficient"])
        least["bridging_centrality"] = 0.995
    found = {name: agreement(name, ours[name], theirs[name]) for name in least}
    assert {name: value for name, value in found.items() if not value >= least[name]} == {}


@pytest.mark.parametrize(("output", "pruned"), [("ERKPP", 0), ("RasGTP", 17)])
def test_pruning_is_as_the_paper_says(networks, output, pruned):
    network = networks["146"]
    kept = reaching(network.flow.whole, network.nodes["label"].tolist().index(output))
    assert 36 - (kept < 36).sum() == pruned
