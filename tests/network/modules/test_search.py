import networkx as nx
import numpy as np
import pytest
from scipy import stats

from benchmarks.modules_reference import Reference
from gerograph import parallel
from gerograph.network.graphs import undirected
from gerograph.network.modules.growth import FITNESS, RATIO, REGULAR
from gerograph.network.modules.redundancy import representatives
from gerograph.network.modules.search import Landscape, Rule, centred_ranks, search
from gerograph.network.modules.significance import Design, Permutations, Trial

RULES = [Rule(RATIO, (0.5, 5, 250)), Rule(FITNESS, (1, 250)), Rule(REGULAR, (0, 0.02, 0.1))]


def adjacency_of(graph):
    return undirected(len(graph), *np.array(graph.edges).T)


def spearman(first, second):
    if np.ptp(first) == 0 or np.ptp(second) == 0:
        return 0.0
    return abs(np.corrcoef(stats.rankdata([first, second], axis=1))[0, 1])


def plain_search(graph, z, ages, seed, form, setting):
    """Straight from the definitions, with nothing carried from one step to the next."""

    def measures(genes):
        edges = list(graph.edges(genes, "weight"))
        inner = sum(weight for a, b, weight in edges if a in genes and b in genes)
        total = round(sum(weight for *_, weight in edges), 12) or np.inf
        modularity = {REGULAR: 0, RATIO: (inner / total) ** 2, FITNESS: inner / total**2}[form]
        return np.array([spearman(z[genes].sum(axis=0), ages), modularity]).round(11)

    beta, least_gain = (0, setting) if form == REGULAR else (setting, 0)
    allowed = nx.ego_graph(graph, seed, 2) if form == REGULAR else graph
    members = [seed]
    while True:
        now, gains = measures(members), {}
        for gene in sorted(nx.node_boundary(graph, members, allowed)):
            change = measures([*members, gene]) - now
            if min(change) >= 0 and (gain := round(change @ (1, beta), 9)) > least_gain:
                gains[gene] = gain
        if not gains:
            return members, now @ (1, beta)
        members.append(max(gains, key=gains.get))


def case(kind, samples):
    rng = np.random.default_rng(samples)
    graph = nx.powerlaw_cluster_graph(18, 2, 0.6, seed=samples)
    ages, z = rng.integers(4, size=samples) * 1.5, rng.normal(size=(len(graph), samples))
    if kind == "tied":  # few values, a constant gene, and twins that only their number tells apart
        z = z.round()
        z[5] = 0
        for twin in (18, 19):
            graph.add_edges_from((twin, partner) for partner in list(graph[7]))
            z = np.vstack([z, z[7]])
    elif kind == "close":  # equal in 16 bits, but not equal
        z = z.round() + rng.integers(64, size=z.shape) * 2.0**-26
    for a, b in graph.edges:
        graph.edges[a, b]["weight"] = spearman(z[a], z[b])
    return graph, z, ages


@pytest.mark.parametrize("rule", RULES, ids=("ratio", "fitness", "regular"))
@pytest.mark.parametrize(
    ("kind", "samples"), [("smooth", 11), ("smooth", 104), ("tied", 7), ("tied", 32), ("close", 33)]
)
def test_search_equals_the_definition(kind, samples, rule):
    graph, z, ages = case(kind, samples)
    seeds = np.arange(1, len(graph), 2)
    found = search(Landscape.of(adjacency_of(graph), z), ages, rule, seeds)
    for row, seed in enumerate(seeds.tolist()):
        for place, setting in enumerate(rule.settings):
            members, score = plain_search(graph, z, ages, seed, rule.form, setting)
            assert found.members[row][place].tolist() == members
            assert found.scores[row, place] == pytest.approx(score, abs=1e-6)


def test_a_gain_that_equals_the_cutoff_does_not_pass():
    z = np.array([[1, 0, 2, 4, 3], [0, 2, 0.5, 0, 0]])  # from 0.8 to 0.9
    landscape = Landscape.of(undirected(2, [0], [1]), z)
    found = search(landscape, np.arange(5.0), Rule(REGULAR, (0.099, 0.1)), np.arange(1))
    assert [members.tolist() for members in found.members[0]] == [[0, 1], [0]]


@pytest.mark.parametrize("rule", RULES, ids=("ratio", "fitness", "regular"))
@pytest.mark.parametrize("kind", ["smooth", "tied", "close"])
def test_walkers_in_a_group_end_as_they_would_alone(kind, rule):
    graph, z, ages = case(kind, 20)
    landscape, seeds = Landscape.of(adjacency_of(graph), z), np.arange(len(graph))
    rows = centred_ranks(Design(ages, np.arange(20)).shuffled(30, 0))
    together = np.array(landscape.grow(rule, rows, seeds))
    for row in range(len(rows)):
        for place, setting in enumerate(rule.settings):
            alone = landscape.grow(Rule(rule.form, (setting,)), rows[row : row + 1], seeds)
            np.testing.assert_array_equal(together[:, :, row, place], np.array(alone)[:, :, 0, 0])


def planted(genes, strength, seed=0):
    """Genes 0 to 7 are a clique that rises with age, and 8 to 15 one that falls."""
    rng = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(genes, 3 * genes, seed=seed)
    for clique in (range(8), range(8, 16)):
        graph.add_edges_from(nx.complete_graph(clique).edges)
    ages, z = np.repeat(np.arange(8.0), 5), rng.normal(size=(genes, 40))
    z[:16] += strength * np.repeat([1, -1], 8)[:, None] * stats.zscore(ages)
    return adjacency_of(graph), stats.zscore(z, axis=1), Design(ages, np.arange(40))


def judged(adjacency, z, design, rule, plan, seeds=None):
    landscape = Landscape.of(adjacency, z)
    found = search(landscape, design.ages, rule, np.arange(len(z)) if seeds is None else seeds)
    return found, Trial(landscape, design, rule, found, plan).verdicts()


def test_planted_modules_are_recovered():
    found, verdicts = judged(*planted(400, 0.7), Rule(RATIO, (5,)), Permutations(of_genes=20))
    modules = [set(found.members[s][0].tolist()) for s in np.flatnonzero(verdicts.significant)]
    for clique in (set(range(8)), set(range(8, 16))):
        assert max(len(clique & module) / len(clique | module) for module in modules) >= 0.7
    assert np.mean([min(module) < 16 for module in modules]) > 0.9


def test_early_stopping_gives_the_verdicts_of_the_reference():
    adjacency, z, design = planted(60, 0.4)
    plan, seeds = Permutations(40, 4, age_p=0.06, gene_p=0.6), np.arange(0, 60, 4)
    _, verdicts = judged(adjacency, z, design, Rule(RATIO, (2,)), plan, seeds)
    p_genes, passed = Reference(adjacency, z).significant(seeds, design, 2, plan)
    np.testing.assert_array_equal(verdicts.p_genes[:, 0], p_genes)
    np.testing.assert_array_equal(verdicts.significant[:, 0], passed)
    assert 0 < passed.sum() < (p_genes < plan.gene_p).sum() < len(seeds)


@pytest.mark.parametrize("rule", [Rule(RATIO, (250,)), Rule(REGULAR, (0.05,))])
def test_shuffled_ages_pass_no_more_often_than_the_threshold(rule):
    adjacency, z, design = planted(96, 1.0)
    shares = []
    for number, ages in enumerate(design.shuffled(12, 99)):
        plan = Permutations(99, 1, age_p=0.051, gene_p=1.1, seed=number)  # the age test alone
        shares.append(judged(adjacency, z, Design(ages, design.groups), rule, plan)[1].significant)
    assert 0.02 < np.mean(shares) < 0.05 + 3 * stats.sem(np.mean(shares, axis=(1, 2)))


def test_results_do_not_depend_on_the_threads(monkeypatch):
    results = []
    for threads in (1, 5):
        monkeypatch.setattr(parallel, "thread_count", lambda count=threads: count)
        found, verdicts = judged(*planted(150, 1.0), RULES[0], Permutations(99, 5, 0.05, 0.5))
        results.append([found.scores, verdicts.p_genes, verdicts.p_ages])
    np.testing.assert_array_equal(*results)


@pytest.mark.parametrize(
    ("sizes", "least_p"), [((3, 3, 3), 2 / 1680), ((2, 3, 4), 1 / 1260), ((1,) * 7, 2 / 5040)]
)
def test_the_least_p_of_a_design(sizes, least_p):
    ages = np.repeat(np.arange(len(sizes), dtype=float), sizes)
    assert Design(ages, np.arange(len(ages))).least_p == pytest.approx(least_p)


def test_samples_of_one_group_are_shuffled_as_one():
    design = Design(np.array([30.0, 20, 30, 50, 20]), np.array([7, 2, 7, 9, 2]))
    rows = design.shuffled(100, 0)
    assert (rows[:, [0, 1]] == rows[:, [2, 4]]).all()
    assert (design.orders, len(rows)) == (6, 2)  # less the true one, and the reverse of each


@pytest.mark.parametrize("sizes", [(7, 7), (1,) * 7, (2, 3, 4)])
def test_a_design_that_can_just_reach_the_threshold_does(sizes):
    ages = np.repeat(np.arange(len(sizes), dtype=float), sizes)
    design, z = Design(ages, np.arange(len(ages))), np.array([ages, ages])
    for seed in range(8):  # drawn with replacement, a third or more would hold the true order
        plan = Permutations(of_genes=1, gene_p=1.1, seed=seed)
        verdicts = judged(undirected(2, [0], [1]), z, design, Rule(RATIO, (1,)), plan)[1]
        assert verdicts.p_ages.tolist() == [[1 / 1001]] * 2
        assert len(np.unique(design.shuffled(1000, seed), axis=0)) == 1000


def test_with_every_order_the_p_value_is_exact():
    ages, values = np.arange(5.0), np.array([1.0, 0, 2, 4, 3])
    plan, design = Permutations(of_genes=1, age_p=0.5, gene_p=1.1), Design(ages, np.arange(5))
    z = np.array([values, values])
    verdicts = judged(undirected(2, [0], [1]), z, design, Rule(REGULAR, (0.1,)), plan)[1]
    exact = stats.permutation_test(
        [ages], lambda x: spearman(x, values), permutation_type="pairings", alternative="greater"
    )
    assert verdicts.p_ages[0, 0] == pytest.approx(exact.pvalue)


def test_a_module_is_redundant_only_with_one_that_was_kept():
    modules = [[1, 2, 3, 4], [3, 4, 5, 6], [5, 6, 7, 8], [1], [1, 2, 5, 6]]
    assert list(representatives(map(np.array, modules))) == [0, 0, 2, 3, 0]  # 1/4 is not over 25%
