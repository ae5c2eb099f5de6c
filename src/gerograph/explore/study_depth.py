"""Compares a gene with genes that are about as well studied, since fame alone raises a score."""

import math

import numpy as np
import pandas as pd

from gerograph.arrays import Floats, Integers, Mask

LEAST_PER_BIN = 30


def depth_bins(depth: Floats, known: Mask) -> Integers:
    """Cut at the deciles of all genes and of the known ones, which are far better studied."""
    deciles = np.arange(1, 10) / 10
    ordered = np.sort(depth)
    cuts, below = [], 0
    for cut in np.unique([np.quantile(depth, deciles), np.quantile(depth[known], deciles)]):
        reached = int(np.searchsorted(ordered, cut, side="right"))
        if min(reached - below, len(depth) - reached) >= LEAST_PER_BIN:
            cuts.append(cut)
            below = reached
    return np.searchsorted(cuts, depth).astype(np.int64)


def percentile_within(margin: Floats, bins: Integers) -> Floats:
    """From 0 to 100, with a mean of 50 in each bin."""
    groups = pd.Series(margin).groupby(bins)
    return np.asarray(100 * (groups.rank() - 0.5) / groups.transform("size"))


def depth_corrected(margin: Floats, depth: Floats, bins: Integers) -> Floats:
    """Log-odds above what is usual at a gene's depth.

    The usual value runs through the bins' means, and straight on beyond the last two. It never
    falls below the median gene's, or genes about which nothing is known would lead the list.
    """
    sizes, log_depth = np.bincount(bins), np.log1p(depth)
    centres, means = np.bincount(bins, log_depth) / sizes, np.bincount(bins, margin) / sizes
    usual = np.interp(log_depth, centres, means)
    if len(sizes) > 1:
        slope = (means[-1] - means[-2]) / (centres[-1] - centres[-2])
        usual += slope * np.maximum(0, log_depth - centres[-1])
    return np.asarray(margin - np.maximum(usual, np.median(usual)))


def set_test(percentile: Floats, bins: Integers, inside: Mask) -> dict[str, float] | None:
    """Does a set score higher than random sets with the same study depths? One-sided.

    The mean percentile is taken as normal, with its exact variance under draws within each bin.
    """
    if not inside.any():
        return None
    sizes = np.bincount(bins)
    drawn = np.bincount(bins[inside], minlength=len(sizes))
    safe = np.maximum(sizes, 1)
    means = np.bincount(bins, percentile) / safe
    variances = np.bincount(bins, (percentile - means[bins]) ** 2) / safe
    variance = (drawn * variances * (sizes - drawn) / np.maximum(sizes - 1, 1)).sum()
    excess = percentile[inside].sum() - drawn @ means
    return {
        "genes": int(inside.sum()),
        "mean_percentile": float(percentile[inside].mean()),
        "p_value": math.erfc(excess / math.sqrt(2 * variance)) / 2 if variance > 0 else 1.0,
    }
