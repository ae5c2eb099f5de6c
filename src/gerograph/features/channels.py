"""--exclude-channels: the pairs of a STRING network that stand without some of its evidence."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph import cypher
from gerograph.errors import GerographError, unknown_name
from gerograph.features.scope import Scope
from gerograph.loaders.reading.layout import header_key
from gerograph.loaders.string_scores import (
    CHANNELS,
    FULL_MARKS,
    HOMOLOGY,
    TRANSFERRED,
    combined_score,
)
from gerograph.store.manifest import Layer

_BY_SPELLING = {header_key(text): name for name, texts in CHANNELS.items() for text in texts}


def excluded_channels(scope: Scope) -> set[str]:
    """A channel takes its transferred part with it."""
    if not scope.settings.exclude_channels:
        return set()
    known = {name for layer in scope.networks for name in layer.details.get("channels", ())}
    if not known:
        raise GerographError(
            "--exclude-channels needs a network with evidence channels, and none of those in use "
            "has any. Load STRING's detailed or full links."
        )
    excluded = set()
    for text in scope.settings.exclude_channels:
        name = _BY_SPELLING.get(header_key(text), text)
        if name == HOMOLOGY or not (found := known & {name, name + TRANSFERRED}):
            raise unknown_name("evidence channel", text, known - {HOMOLOGY})
        excluded |= found
    return excluded


def loses_channels(scope: Scope, network: Layer) -> bool:
    return not excluded_channels(scope).isdisjoint(network.details.get("channels", ()))


def remaining_pairs(scope: Scope, network: Layer, partners: list[str] | None = None) -> pa.Table:
    """`gene` and `partner`, where the other channels reach the network's own --min-score."""
    pairs = scope.read(cypher.CHANNELS, network=network.name)
    if partners is not None:
        pairs = pairs.filter(pc.field("partner").isin(pa.array(partners, pa.string())))
    scores = _score_table(pairs, network.details["channels"])
    excluded = scores.columns.intersection(list(excluded_channels(scope)))
    rest = combined_score(
        scores.drop(columns=excluded), discount_homology=network.details["discount_homology"]
    )
    # Channel scores are rounded, so a pair that loses nothing could still fall just short.
    is_untouched = ~scores[excluded].any(axis="columns")
    has_evidence = scores.drop(columns=[*excluded, HOMOLOGY], errors="ignore").any(axis="columns")
    passes = has_evidence & (rest.round(9) >= network.details["min_score"])
    return pairs.select(["gene", "partner"]).filter(pa.array(is_untouched | passes))


def _score_table(pairs: pa.Table, channels: list[str]) -> pd.DataFrame:
    rows = pc.list_parent_indices(pairs["channels"]).to_numpy()
    columns = pc.index_in(pc.list_flatten(pairs["channels"]), pa.array(channels)).to_numpy()
    scores = np.zeros((len(pairs), len(channels)))
    scores[rows, columns] = pc.list_flatten(pairs["channel_scores"]).to_numpy()
    return pd.DataFrame(scores / FULL_MARKS, columns=channels)
