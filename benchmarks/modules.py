"""The search for modules with both of its tests, against the same in NumPy.

    python benchmarks/modules.py DATA_FOLDER [--only simulated|worm]

Ours runs in full. The reference would take days, so it is timed on a sample of seeds and scaled
up. On another sample, both must give the same modules, p-values and verdicts.
"""

import argparse
import resource
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from modules_reference import Reference
from scipy import stats

from gerograph import Workspace
from gerograph.network.graphs import undirected
from gerograph.network.modules.growth import RATIO
from gerograph.network.modules.search import Landscape, Rule, search
from gerograph.network.modules.significance import Design, Permutations, Trial
from gerograph.studies.modules.inputs import read_inputs
from gerograph.studies.modules.settings import ModuleSettings

BETA, PLAN = 250, Permutations()
GENES, EDGES, SAMPLES, AGES = 12_808, 275_525, 104, 7  # the paper's
PLANTED, PLANTED_SIZE = 20, 15
TIMED_SEEDS, CHECKED_SEEDS = 100, 5


def simulated(data_folder):
    """Log-normal degrees and noise, with cliques whose genes rise or fall with age."""
    rng = np.random.default_rng(0)
    cliques = np.arange(PLANTED * PLANTED_SIZE).reshape(PLANTED, -1)
    planted = [cliques[:, end].ravel() for end in np.triu_indices(PLANTED_SIZE, 1)]
    pull = rng.lognormal(0, 1, GENES)
    drawn = np.sort(rng.choice(GENES, (2, 2 * EDGES), p=pull / pull.sum()), axis=0)
    pairs = np.hstack([planted, drawn[:, drawn[0] != drawn[1]]])
    first = np.sort(np.unique(pairs[0] * GENES + pairs[1], return_index=True)[1])
    ages = np.arange(SAMPLES) % AGES * 3.0 + 4
    values = rng.normal(size=(GENES, SAMPLES))
    values[cliques] += rng.choice([-0.5, 0.5], (PLANTED, 1, 1)) * stats.zscore(ages)
    design = Design(ages, np.arange(SAMPLES))
    return undirected(GENES, *pairs[:, first[:EDGES]]), stats.zscore(values, axis=1), design


def worm(data_folder):
    data = data_folder / "worm"
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        workspace.load("gene-info", data / "ids/Caenorhabditis_elegans.gene_info.gz")
        workspace.load("wormnet", data / "network/WormNet.v3.benchmark.txt.gz")
        matrix, samples = (
            data / f"expression/GSE93826_{name}" for name in ("log_tpm.tsv.gz", "samples.tsv")
        )
        workspace.load("expression", matrix, samples=samples, species="worm")
        with workspace._engines.graph() as graph:
            inputs = read_inputs(graph, ModuleSettings())
    return inputs.adjacency, inputs.train.z, inputs.train.design


def ours(adjacency, z, design, seeds, plan=PLAN):
    landscape, rule = Landscape.of(adjacency, z), Rule(RATIO, (BETA,))
    found = search(landscape, design.ages, rule, seeds)
    return found, Trial(landscape, design, rule, found, plan).verdicts()


def reference_seconds(adjacency, z, design, rng):
    """Each timed seed makes a hundredth of its searches, so together they make those of one."""
    true = Reference(adjacency, z)
    shuffled = Reference(adjacency, z[PLAN.gene_order(0, len(z))])
    rows = design.shuffled(PLAN.of_ages, PLAN.seed).reshape(TIMED_SEEDS, -1, len(design.ages))
    start = time.process_time()
    for seed, orders in zip(rng.choice(len(z), TIMED_SEEDS, replace=False), rows, strict=True):
        shuffled.grow(seed, design.ages, BETA)
        for ages in orders:
            true.grow(seed, ages, BETA)
    return (time.process_time() - start) * len(z)


def check(adjacency, z, design, seeds):
    found, verdicts = ours(adjacency, z, design, seeds)
    reference = Reference(adjacency, z)
    p_genes, passed = reference.significant(seeds, design, BETA, PLAN)
    members = [reference.grow(seed, design.ages, BETA)[0] for seed in seeds]
    if not (
        members == [module.tolist() for [module] in found.members]
        and np.array_equal(p_genes, verdicts.p_genes[:, 0])
        and np.array_equal(passed, verdicts.significant[:, 0])
    ):
        sys.exit("The reference disagrees.")
    print(f"  same modules and verdicts on {len(seeds)} seeds, {passed.sum()} of them significant")


def measure(name, adjacency, z, design):
    print(f"{name}: {len(z):,} genes, {adjacency.nnz // 2:,} edges, {z.shape[1]} samples")
    ours(adjacency, z, design, np.arange(1), Permutations(1, 1))  # compiles
    wall, cpu = time.perf_counter(), time.process_time()
    found, verdicts = ours(adjacency, z, design, np.arange(len(z)))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    significant = np.flatnonzero(verdicts.significant)
    print(f"  ours: {wall:.0f} s, {cpu:.0f} s of CPU, peak so far {peak:,.0f} MB")
    print(f"  {len(significant):,} significant seeds")
    if name == "simulated":
        cliques = np.unique(significant[significant < PLANTED * PLANTED_SIZE] // PLANTED_SIZE)
        print(f"  {len(cliques)} of the {PLANTED} planted cliques have one")

    rng = np.random.default_rng(0)
    theirs = reference_seconds(adjacency, z, design, rng)
    print(f"  NumPy: {theirs / 3600:,.1f} h of CPU, scaled up: {theirs / cpu:,.0f}x ours")
    best = significant[found.scores[significant, 0].argsort()[-1:]]
    check(adjacency, z, design, np.union1d(best, rng.choice(len(z), CHECKED_SEEDS - 1)))


if __name__ == "__main__":
    cases = {"simulated": simulated, "worm": worm}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_folder", type=Path)
    parser.add_argument("--only", choices=cases)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else cases:
        measure(name, *cases[name](arguments.data_folder))
