"""Grows subnetworks from seed genes.

A *walker* is one search: an order of the ages, with one beta or one cut-off. A seed's walkers
move as a group until they choose different genes. The ranks of a candidate's activity, which are
most of the work, don't depend on the ages, so a group computes them once.
"""

import numpy as np
from numpy.typing import NDArray

from gerograph.arrays import Floats, Integers, Mask
from gerograph.network.kernels import kernel
from gerograph.network.modules.vector_ranks import LARGEST_KEY, rough_ranks

Nodes = NDArray[np.int32]
Ranks = NDArray[np.int16]
Place = int | np.int64  # a literal 0 would make numba compile a helper once more
REGULAR, RATIO, FITNESS = 0, 1, 2
GRID = 2.0**32  # sums of multiples of its inverse are exact, so ties don't depend on their order
MEMBER = 2**40  # added to a gene's count of partners in the module, to mark it as a member
TOLERANCE = 1e-9  # a gain that equals the cut-off, but for rounding, does not pass it


@kernel
def edge_weights(starts: Nodes, partners: Nodes, ranks: Ranks) -> tuple[Floats, Floats]:
    """Each edge's absolute Spearman correlation, from centred ranks, and each gene's sum."""
    squares, weights, strength = np.zeros(len(ranks)), np.zeros(len(partners)), np.zeros(len(ranks))
    for gene in range(len(ranks)):
        squares[gene] = _dot(ranks, gene, ranks, gene)
    for gene in range(len(ranks)):
        for edge in range(starts[gene], starts[gene + 1]):
            other = np.int64(partners[edge])
            weight = _correlation(_dot(ranks, gene, ranks, other), squares[gene] * squares[other])
            weights[edge] = np.rint(weight * GRID) / GRID
            strength[gene] += weights[edge]
    return weights, strength


@kernel
def _dot(first: Ranks, row: Place, second: Ranks, other_row: Place) -> float:
    total = np.int32(0)
    for sample in range(first.shape[1]):
        total = np.int32(total + first[row, sample] * second[other_row, sample])
    return float(total)


@kernel
def _correlation(dot: float, squares: float) -> float:
    # One division of whole numbers, so that equal correlations are equal to the last bit.
    return float(np.sqrt(dot * dot / squares)) if squares else 0.0


@kernel
def _modularity(inner: float, total: float, form: int) -> float:
    if form == REGULAR or total == 0:
        return 0.0
    return (inner / total) * (inner / total) if form == RATIO else inner / (total * total)


@kernel
def _mend_ties(sums: Floats, z: Floats, gene: int, count: int, ranks: Ranks, tally: Ranks) -> float:
    """Makes rough ranks exact, and returns their sum of squares."""
    squares = 0
    for i in range(count):
        tally[i] = 0
    for i in range(count):
        tally[(ranks[0, i] + count) // 2] += 1
    for i in range(count):
        if tally[(ranks[0, i] + count) // 2] > 1:
            activity, rank = sums[i] + z[gene, i], 0
            for j in range(count):
                rank += (sums[j] + z[gene, j] < activity) - (sums[j] + z[gene, j] > activity)
            ranks[0, i] = rank
        squares += ranks[0, i] * ranks[0, i]
    return float(squares)


@kernel
def _part(order: Integers, start: int, end: int, choice: Integers, spare: Integers) -> int:
    """Moves those who chose like the first to the front, in order. Returns where they end."""
    chosen, alike, others = choice[order[start]], start, 0
    for place in range(start, end):
        walker = order[place]
        if choice[walker] == chosen:
            order[alike], alike = walker, alike + 1
        else:
            spare[others], others = walker, others + 1
    for place in range(others):
        order[alike + place] = spare[place]
    return alike


@kernel
def grow(
    starts: Nodes,
    partners: Nodes,
    weights: Floats,
    strength: Floats,
    z: Floats,
    ages: Ranks,
    count: int,
    largest_z: float,
    form: int,
    settings: Floats,
    seeds: Integers,
    wanted: Mask,
    paths: Nodes,
) -> tuple[Floats, Floats]:
    """Relevance and modularity, by seed and walker: each row of `ages` with each setting.

    Only `wanted[seed, setting]` are grown. `paths`, unless empty, gets their genes in order.
    """
    kinds, walkers, width = len(settings), len(ages) * len(settings), z.shape[1]
    relevance, modularity = np.zeros((len(seeds), walkers)), np.zeros((len(seeds), walkers))
    row, age_squares = np.zeros(walkers, np.int64), np.zeros(walkers)
    beta, least_gain = np.zeros(walkers), np.zeros(walkers)
    for w in range(walkers):
        row[w] = w // kinds
        age_squares[w] = _dot(ages, row[w], ages, row[w])
        beta[w] = 0.0 if form == REGULAR else settings[w % kinds]
        least_gain[w] = settings[w % kinds] + TOLERANCE if form == REGULAR else 0.0
    order, spare = np.zeros(walkers, np.int64), np.zeros(walkers, np.int64)
    choice, best, best_relevance = np.zeros(walkers, np.int64), np.zeros(walkers), np.zeros(walkers)
    waiting = np.zeros((walkers, 4), np.int64)  # each group's span in `order`, size and next gene

    # The module is `path`. Its partners are in `frontier`, and their weight to it in `links`.
    path, frontier = np.zeros(len(z), np.int64), np.zeros(len(z), np.int64)
    listed_before, near = np.zeros(len(z), np.int64), np.zeros(len(z), np.int64)
    touching, links = np.zeros(len(z), np.int64), np.zeros(len(z))
    candidates, promises = np.zeros(len(z), np.int64), np.zeros(len(z))
    sums, keys, ranks = np.zeros(width), np.zeros(width, np.int16), np.zeros((1, width), np.int16)
    for i in range(count, width):
        sums[i] = np.inf
    untied_squares = (count * count * count - count) / 3
    size, listed, inner, total = np.int64(0), np.int64(0), 0.0, 0.0

    for place in range(len(seeds)):
        seed, end = seeds[place], np.int64(0)
        for w in range(walkers):
            order[end], end = w, end + wanted[place, w % kinds]
        if form == REGULAR:
            for edge in range(starts[seed], starts[seed + 1]):
                near[partners[edge]] = place + 1
                for onward in range(starts[partners[edge]], starts[partners[edge] + 1]):
                    near[partners[onward]] = place + 1
        waiting[0, 0], waiting[0, 1], waiting[0, 2], waiting[0, 3] = 0, end, 0, seed
        groups = 1
        while groups:
            groups -= 1
            start, end, gene = waiting[groups, 0], waiting[groups, 1], waiting[groups, 3]
            while size > waiting[groups, 2]:  # back to where this group parted from the last
                size -= 1
                last, listed = path[size], listed_before[size]
                inner, total = inner - links[last], total - (strength[last] - links[last])
                touching[last] -= MEMBER
                for i in range(count):
                    sums[i] -= z[last, i]
                for edge in range(np.uint32(starts[last]), np.uint32(starts[last + 1])):
                    links[np.uint32(partners[edge])] -= weights[edge]
                    touching[np.uint32(partners[edge])] -= 1
            if not size:
                rough_ranks(sums, z, gene, LARGEST_KEY / (largest_z + 1), count, keys, ranks)
                squares = _mend_ties(sums, z, gene, count, ranks, keys)
                for k in range(start, end):
                    dot = _dot(ranks, np.int64(0), ages, row[order[k]])
                    relevance[place, order[k]] = _correlation(dot, squares * age_squares[order[k]])

            # Add the gene that this group chose.
            path[size], listed_before[size], size = gene, listed, size + 1
            inner, total = inner + links[gene], total + (strength[gene] - links[gene])
            touching[gene] += MEMBER
            reach = 0.0
            for i in range(count):
                sums[i] += z[gene, i]
                reach = max(reach, abs(sums[i]))
            scale = LARGEST_KEY / (reach + largest_z + 1)
            for edge in range(np.uint32(starts[gene]), np.uint32(starts[gene + 1])):
                other = np.uint32(partners[edge])
                frontier[listed] = other
                listed += (touching[other] == 0) & ((form != REGULAR) | (near[other] == place + 1))
                links[other] += weights[edge]
                touching[other] += 1

            # The candidates are the partners that would not lower the modularity.
            now, found = _modularity(inner, total, form), 0
            for k in range(listed):
                other = np.uint32(frontier[k])
                link = links[other]
                promise = _modularity(inner + link, total + (strength[other] - link), form)
                candidates[found], promises[found] = other, promise
                found += (promise >= now) & (touching[other] < MEMBER)
            for k in range(start, end):
                w = order[k]
                modularity[place, w], choice[w] = now, -1
                best[w] = relevance[place, w] + beta[w] * now + least_gain[w]
            for c in range(found):  # each walker keeps its best, and of equals the lowest node
                candidate, promise, ties, dotted, r = candidates[c], promises[c], -1, -1, 0.0
                for k in range(start, end):
                    w = order[k]
                    if 1 + beta[w] * promise < best[w]:  # not even a perfect correlation would do
                        continue
                    if ties < 0:
                        ties = rough_ranks(sums, z, candidate, scale, count, keys, ranks)
                        squares = untied_squares
                    if dotted != row[w]:
                        dotted, dot = row[w], _dot(ranks, np.int64(0), ages, row[w])
                        # A tied pair moves the product by under 2n, and the squares by under n.
                        least_squares = max(0.0, squares - ties * count) * age_squares[w]
                        r = _correlation(abs(dot) + 2 * ties * count, least_squares)
                        r = 1.0 if ties and not least_squares else r
                    if (r < relevance[place, w]) | (r + beta[w] * promise < best[w]):
                        continue
                    if ties:  # so `r` was only an upper bound
                        ties, squares = 0, _mend_ties(sums, z, candidate, count, ranks, keys)
                        dot = _dot(ranks, np.int64(0), ages, row[w])
                        r = _correlation(dot, squares * age_squares[w])
                    score = r + beta[w] * promise
                    better = (score > best[w]) | ((score == best[w]) & (candidate < choice[w]))
                    if better & (r >= relevance[place, w]):
                        choice[w], best[w], best_relevance[w] = candidate, score, r

            while start < end:  # those who chose a gene wait in groups, and the others are done
                chosen, middle = choice[order[start]], _part(order, start, end, choice, spare)
                for k in range(start, middle):
                    if chosen >= 0:
                        relevance[place, order[k]] = best_relevance[order[k]]
                    elif len(paths):
                        for step in range(size):
                            paths[place, order[k], step] = path[step]
                if chosen >= 0:
                    waiting[groups, 0], waiting[groups, 1] = start, middle
                    waiting[groups, 2], waiting[groups, 3] = size, chosen
                    groups += 1
                start = middle
    return relevance, modularity
