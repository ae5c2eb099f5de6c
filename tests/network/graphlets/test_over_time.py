from collections import Counter
from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from measured_graphs import as_csr

from gerograph import GerographError
from gerograph.network.graphlets import limits
from gerograph.network.graphlets.dynamic import dynamic_orbit_counts
from gerograph.network.graphlets.event_sequences import sequences
from gerograph.network.graphlets.transitions import TRANSITIONS, orbit_transitions

# Four nodes' sorted degrees tell the graphlet, and a node's own degree its orbit there.
ORBIT_BY_DEGREES = {
    (1, 1, 2, 2): {1: 4, 2: 5},
    (1, 1, 1, 3): {1: 6, 3: 7},
    (2, 2, 2, 2): {2: 8},
    (1, 2, 2, 3): {1: 9, 2: 10, 3: 11},
    (2, 2, 3, 3): {2: 12, 3: 13},
    (3, 3, 3, 3): {3: 14},
}


def random_snapshots(nodes, density, count, seed):
    return [nx.gnp_random_graph(nodes, density, seed=100 * seed + age) for age in range(count)]


def as_counter(counts, names):
    return Counter({(v, names[k]): counts[v, k] for v, k in zip(*counts.nonzero(), strict=True)})


def orbits_among(graph, nodes):
    degrees = {v: sum(graph.has_edge(v, u) for u in nodes) for v in nodes}
    orbits = ORBIT_BY_DEGREES.get(tuple(sorted(degrees.values())))
    return orbits and {v: orbits[degrees[v]] for v in nodes}


@pytest.mark.parametrize("density", [0, 0.15, 0.4, 0.75])
def test_transitions_are_those_of_listing_every_set(density):
    snapshots, expected = random_snapshots(12, density, 4, seed=1), Counter()
    for pair in pairwise(snapshots):
        for nodes in combinations(range(12), 4):
            before, after = (orbits_among(graph, nodes) for graph in pair)
            if before and after:
                expected.update((v, (before[v], after[v])) for v in nodes)
    assert as_counter(orbit_transitions([*map(as_csr, snapshots)]), TRANSITIONS) == expected


def every_instance(snapshots, constrained):
    def extended(events, age):
        yield events
        if len(events) == 6 or age + 1 == len(snapshots):
            return
        for edge in map(frozenset, snapshots[age + 1].edges):
            was_there = edge != events[-1] and snapshots[age].has_edge(*edge)
            fits = edge & events[-1] and len(edge.union(*events)) <= 4
            if fits and not (constrained and was_there):
                yield from extended([*events, edge], age + 1)

    for age, graph in enumerate(snapshots):
        for edge in graph.edges:
            yield from extended([frozenset(edge)], age)


def by_listing(snapshots, constrained):
    counts = Counter()
    for events in every_instance(snapshots, constrained):
        later = [v for edge in events for v in edge - events[0]]
        spellings = []
        for first_two in (sorted(events[0]), sorted(events[0], reverse=True)):
            letters = dict(zip(dict.fromkeys(first_two + later), "abcd", strict=False))
            text = "-".join("".join(sorted(letters[v] for v in edge)) for edge in events)
            spellings.append({v: (text, letter) for v, letter in letters.items()})
        for v in spellings[0]:
            text, letter = min(spelling[v] for spelling in spellings)
            counts[v, f"{letter} in {text}"] += 1
    return counts


def test_there_are_as_many_dynamic_graphlets_as_published():
    names = sequences().names
    assert (len(names), len({name.split()[-1] for name in names})) == (3727, 981)


@pytest.mark.parametrize("constrained", [True, False])
@pytest.mark.parametrize(
    ("nodes", "density", "ages"),
    [(5, 0.7, 7), (7, 0.35, 8), (12, 0.1, 6), (5, 0.25, 125), (4, 1, 1)],
)
def test_dynamic_orbits_are_those_of_listing_every_instance(nodes, density, ages, constrained):
    snapshots = random_snapshots(nodes, density, ages, seed=2)
    found = dynamic_orbit_counts([*map(as_csr, snapshots)], constrained)
    assert as_counter(found, sequences().names) == by_listing(snapshots, constrained)


def test_an_unchanging_network_has_only_repeats_when_constrained():
    found = dynamic_orbit_counts([as_csr(nx.complete_graph(4))] * 7, constrained=True)
    assert found.sum(axis=1).tolist() == [3 * (7 + 6 + 5 + 4 + 3 + 2)] * 4
    assert np.count_nonzero(found[0]) == 6


def test_counts_that_would_take_days_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "MOST_STEPS", 1e5)
    snapshots = [as_csr(nx.complete_graph(40))] * 2
    with pytest.raises(GerographError, match="--counting constrained"):
        dynamic_orbit_counts(snapshots, constrained=False)
    with pytest.raises(GerographError, match="orbit transitions"):
        orbit_transitions(snapshots)
