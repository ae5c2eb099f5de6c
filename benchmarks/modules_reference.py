"""The search for modules as one would write it in NumPy: every candidate of a step at once."""

import numpy as np
from scipy import sparse, stats

DIGITS = 12  # correlations that are equal must tie, whatever the rounding


def unit_ranks(rows):
    ranks = stats.rankdata(rows, axis=-1) - (rows.shape[-1] + 1) / 2
    lengths = np.linalg.norm(ranks, axis=-1, keepdims=True)
    return ranks / np.where(lengths > 0, lengths, 1)


class Reference:
    def __init__(self, adjacency, z):
        self.adjacency, self.z = adjacency, z
        ranks = unit_ranks(z)
        starts = np.repeat(np.arange(len(z)), np.diff(adjacency.indptr))
        weights = np.abs(np.einsum("ij,ij->i", ranks[starts], ranks[adjacency.indices]))
        self.weights = sparse.csr_array((weights, adjacency.indices, adjacency.indptr))
        self.strength = self.weights.sum(axis=1)

    def grow(self, seed, ages, beta):
        """The members of a modular subnetwork, and its score."""
        ages, graph = unit_ranks(ages), self.weights
        links, touched = np.zeros(len(self.z)), np.zeros(len(self.z), bool)
        members, activity, inner, total, modularity = [], 0, 0, 0, 0
        gene, relevance = seed, np.abs(unit_ranks(self.z[seed]) @ ages).round(DIGITS)
        while True:
            members.append(gene)
            activity = activity + self.z[gene]
            inner, total = inner + links[gene], total + self.strength[gene] - links[gene]
            edges = slice(graph.indptr[gene], graph.indptr[gene + 1])
            links[graph.indices[edges]] += graph.data[edges]
            touched[graph.indices[edges]] = True
            touched[members] = False

            near = np.flatnonzero(touched)
            totals = np.maximum(total + self.strength[near] - links[near], 1e-300)
            modularities = (((inner + links[near]) / totals) ** 2).round(DIGITS)
            near, modularities = (x[modularities >= modularity] for x in (near, modularities))
            relevances = np.abs(unit_ranks(activity + self.z[near]) @ ages).round(DIGITS)
            scores = np.where(relevances >= relevance, relevances + beta * modularities, -1)
            if scores.max(initial=-1) <= (score := relevance + beta * modularity):
                return members, score
            best = scores.argmax()
            gene, relevance, modularity = near[best], relevances[best], modularities[best]

    def significant(self, seeds, design, beta, plan):
        """The verdicts of both tests, with the shuffled networks searched from `seeds`."""
        scores = np.array([self.grow(seed, design.ages, beta)[1] for seed in seeds])
        null = []
        for number in range(plan.of_genes):
            shuffled = Reference(self.adjacency, self.z[plan.gene_order(number, len(self.z))])
            null += [shuffled.grow(seed, design.ages, beta)[1] for seed in seeds]
        p_genes = ((np.array(null) >= scores[:, None]).sum(axis=1) + 1) / (len(null) + 1)
        passed = p_genes < plan.gene_p
        for place in np.flatnonzero(passed):
            count = 1
            for ages in design.shuffled(plan.of_ages, plan.seed):
                count += self.grow(seeds[place], ages, beta)[1] >= scores[place]
                if count / (plan.of_ages + 1) >= plan.age_p:
                    passed[place] = False
                    break
        return p_genes, passed
