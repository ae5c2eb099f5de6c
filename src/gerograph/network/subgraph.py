"""Subgraph centrality, the diagonal of exp(A), without a dense matrix.

It is the sum over k of the closed walks of length k, divided by k!. Short walks are counted, and
long ones come from the eigenvalues of largest size. Each node gets as many short walks as it needs
for the bound on the other eigenvalues' part to fall below `TOLERANCE`. Many need none.
"""

import numpy as np
from scipy import sparse
from scipy.sparse import linalg
from scipy.special import gammaln
from threadpoolctl import threadpool_limits

from gerograph.arrays import Floats, Integers
from gerograph.network.spectral import LARGEST_DENSE, linked_components
from gerograph.parallel import in_parallel
from gerograph.progress import progress

TOLERANCE = 1e-9  # relative
_EIGENPAIRS = 96
_MOST_RESTARTS = 30
_NOISE = 1e-15  # in a cell of an eigenvector
_NODES_AT_ONCE = 32


def log_subgraph(graph: sparse.csr_array) -> Floats:
    """As its natural log, since the value itself overflows on dense networks."""
    values = np.zeros(graph.shape[0])
    with threadpool_limits(1):
        for nodes in linked_components(graph):
            values[nodes] = _of_component(graph[nodes][:, nodes])
    return values


def _of_component(graph: sparse.csr_array) -> Floats:
    values, vectors, bound = _spectrum(graph)
    log_tail, shares = _tails(np.append(values, bound))
    # Nodes by the number of steps walked, in units of the largest eigenvalue's tail.
    long_walks = vectors**2 @ shares[:-1]
    error = shares[-1] + _NOISE * (2 * abs(vectors) @ abs(shares[:-1]) + _NOISE)
    at_least = np.logaddexp(0, log_tail[0] + _log(long_walks[:, 0] - error[:, 0]))
    enough = log_tail + _log(error) < np.log(TOLERANCE) + at_least[:, None]
    steps = enough.argmax(axis=1)
    rest = long_walks[np.arange(len(steps)), steps]
    short = _short_walks(graph, steps)
    # A tail can be negative, but it is then smaller than the short walks.
    log_rest = log_tail[steps] + _log(abs(rest))
    larger = np.maximum(short, log_rest)
    return np.asarray(
        larger + np.log(np.exp(short - larger) + np.sign(rest) * np.exp(log_rest - larger))
    )


def _log(values: Floats) -> Floats:
    return np.asarray(np.log(values, out=np.full(values.shape, -np.inf), where=values > 0))


def _spectrum(graph: sparse.csr_array) -> tuple[Floats, Floats, float]:
    """Eigenvalues, their vectors, and a bound on the size of those left out."""
    if graph.shape[0] <= LARGEST_DENSE:
        return *np.linalg.eigh(graph.toarray()), 0.0
    try:
        values, vectors = linalg.eigsh(graph, _EIGENPAIRS, maxiter=_MOST_RESTARTS, rng=0)
    except linalg.ArpackError:  # with none, every walk is counted
        values, vectors = np.empty(0), np.empty((graph.shape[0], 0))

    # Measured afresh, as a repeat of a large eigenvalue may have been missed.
    def others_squared_plus_one(x: Floats) -> Floats:
        twice = graph @ (graph @ x) - vectors @ (values**2 * (x @ vectors))
        return np.asarray(twice + x)  # ARPACK fails on an operator that is zero

    others = linalg.LinearOperator(graph.shape, others_squared_plus_one, dtype=float)
    return values, vectors, 1.01 * np.sqrt(linalg.eigsh(others, 1, tol=1e-3, rng=1)[0][0])


def _tails(values: Floats) -> tuple[Floats, Floats]:
    """The sum of x^k / k! over k > 2s, for each s: its log for the top x, and each x's share."""
    top = abs(values).max()
    lengths = np.arange(1, int(np.e * top) + 40)  # by then a term is under exp(-40)
    log_terms = lengths * np.log(top) - gammaln(lengths + 1)
    log_tail = np.logaddexp.accumulate(log_terms[::-1])[::-1]
    leading = np.exp(log_terms - log_tail)
    shares = (values[:, None] / top) ** lengths
    for k in reversed(range(len(lengths) - 1)):
        shares[:, k] = leading[k] * shares[:, k] + (1 - leading[k]) * shares[:, k + 1]
    return log_tail[::2], shares[:, ::2]


def _short_walks(graph: sparse.csr_array, steps: Integers) -> Floats:
    """The log of the sum up to twice each node's `steps`. No term is negative, so none cancels."""

    def count(nodes: Integers) -> Floats:
        walks = np.zeros((graph.shape[0], len(nodes)))
        walks[nodes, np.arange(len(nodes))] = 1
        term, total = np.zeros((2, len(nodes)))
        for step in range(steps[nodes].max()):
            # `walks` holds unit vectors, and `term` is the log of the term for length 2 * step.
            longer = graph @ walks
            odd = np.einsum("ij,ij->j", walks, longer) / (2 * step + 1)
            squares = np.einsum("ij,ij->j", longer, longer)
            even = squares / ((2 * step + 1) * (2 * step + 2))
            np.logaddexp(total, term + np.log(odd + even), out=total, where=step < steps[nodes])
            term += np.log(even)
            walks = np.multiply(longer, 1 / np.sqrt(squares), out=longer)
        return np.asarray(total)

    logs, waiting = np.zeros(len(steps)), np.argsort(-steps)[: np.count_nonzero(steps)]
    batches = [waiting[i : i + _NODES_AT_ONCE] for i in range(0, len(waiting), _NODES_AT_ONCE)]
    if batches:
        with progress("Subgraph centrality", len(batches)) as advance:
            for batch, found in zip(batches, in_parallel(count, batches), strict=True):
                logs[batch] = found
                advance(1)
    return logs
