"""What the words for a relation between two genes say of its sign and direction."""

import logging
import re

import pandas as pd

from gerograph.errors import listed
from gerograph.loaders.source import Source

log = logging.getLogger(__name__)
UNDIRECTED = 2  # beside the signs 1, -1 and 0
_WORDS = {
    1: r"\+?1(\.0)?|\+|-+>|pos(itive\w*)?( .*)?|up|(up ?regulat|activat|stimulat|induc|promot).*"
    r"|expression",
    -1: r"-1(\.0)?|-|-+\||neg(ative\w*)?( .*)?|down"
    r"|(down ?regulat|inhibit|inactivat|repress|suppress).*",
    UNDIRECTED: r"pp|phy|physical.*|bind\w*|binding/association|association|interacts( with)?"
    r"|in complex with|form complex|complex|neighbor of|reacts with",
    0: r"|0(\.0)?|\?|na|pd|unknown|regulat\w*|controls .*|catalysis precedes"
    r"|(de)?(phosphorylat|ubiquitinat|methylat|acetylat)\w*",
}


def _meaning(text: str) -> int | None:
    words = re.sub(r"(?<=[a-z])[-_ ]+(?=[a-z])", " ", text.lower().replace("\u2212", "-"))
    return next((sign for sign, pattern in _WORDS.items() if re.fullmatch(pattern, words)), None)


def is_known_effect(text: str) -> bool:
    return bool(text) and _meaning(text) is not None


def effects(source: Source, texts: pd.Series) -> pd.Series:
    """1, -1, 0 or UNDIRECTED for each row."""
    meanings = {text: _meaning(text) for text in texts.unique()}
    if unknown := [text for text, meaning in meanings.items() if meaning is None]:
        log.warning(
            "%s: these relations are taken as directed, with no sign: %s",
            *(source.file.path, listed(map(repr, unknown))),
        )
    return texts.map({text: meaning or 0 for text, meaning in meanings.items()}).astype("int64")
