"""STRING's evidence channels, and how it combines their scores."""

import numpy as np
import pandas as pd

FULL_MARKS = 1000  # of a score in the downloads, and of a channel's score in the graph
PRIOR = 0.041  # the chance that two proteins taken at random are linked
HOMOLOGY = "homology"  # no evidence: before version 12, it discounts two of the channels
TRANSFERRED = "_transferred"  # evidence from other species, which the full files keep apart

# Our name for a channel, and the others that the downloads and the website's export give it.
_SPELLINGS = {
    "neighborhood": ("neighborhood_on_chromosome", "neighbourhood"),
    "fusion": ("gene_fusion",),
    "cooccurrence": ("cooccurence", "phylogenetic_cooccurrence"),
    HOMOLOGY: (),
    "coexpression": (),
    "experiments": ("experimental", "experimentally_determined_interaction"),
    "database": ("database_annotated", "databases"),
    "textmining": ("automated_textmining",),
}
CHANNELS = {
    name + suffix: [spelling + suffix for spelling in (name, *others)]
    for name, others in _SPELLINGS.items()
    for suffix in ("", TRANSFERRED)
}


def combined_score(scores: pd.DataFrame, *, discount_homology: bool) -> pd.Series:
    """From a column of scores, 0 to 1, per channel: the chance that at least one is right."""
    own = (scores.drop(columns=HOMOLOGY, errors="ignore") - PRIOR).clip(lower=0) / (1 - PRIOR)
    all_wrong = pd.Series(1.0, scores.index)
    for channel in _SPELLINGS:
        columns = own.columns.intersection([channel, channel + TRANSFERRED])
        right = 1 - np.prod(1 - own[columns].to_numpy(np.float64), axis=1)
        if discount_homology and channel in ("cooccurrence", "textmining"):
            right *= 1 - scores[HOMOLOGY].to_numpy()
        all_wrong *= 1 - right
    return (1 - all_wrong) * (1 - PRIOR) + PRIOR


def discounts_homology(scores: pd.DataFrame, stated: pd.Series) -> bool:
    """Whether the discount is needed to arrive at the file's own combined scores."""

    def error(discount: bool) -> float:
        return float((combined_score(scores, discount_homology=discount) - stated).abs().sum())

    return HOMOLOGY in scores and error(True) < error(False)
