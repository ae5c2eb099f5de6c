"""What the words for a relation between two genes say of its sign and direction."""

import logging
import re

import pandas as pd

from gerograph.errors import listed
from gerograph.loaders.reading.cells import NUMBER
from gerograph.loaders.source import Source

log = logging.getLogger(__name__)
UNDIRECTED = 2  # beside the signs 1, -1 and 0
# Not any object: what promotes degradation does not activate.
_OF = r"\w*( (activity|quantity|expression|transcription|regulation|regulates)\b.*)?"
_WORDS = {
    1: rf"\+?1(\.0)?|\+|pos|up|expression|(positiv|up ?regulat|activat|stimulat|induc|promot){_OF}",
    -1: r"-1(\.0)?|-|neg|down"
    rf"|(negativ|down ?regulat|inhibit|(in|de)activat|repress|suppress){_OF}",
    UNDIRECTED: r"pp|phy|physical.*|bind\w*( to)?|binding/association|association|interacts( with)?"
    r"|in complex with|form complex|complex|neighbor of|reacts with",
    0: r"|0(\.0)?|\?|na|pd|unknown|regulat\w*|control(led|s .*)|catalysis precedes"
    r"|(de)?(phosphorylat|ubiquitinat|methylat|acetylat)\w*",
}
_ARROW = re.compile(r"([<|]?)-+([>|]?)")
_HEADS = {"": None, "<": 1, ">": 1, "|": -1}
_PASSIVE = re.compile(r"(?:is )?(.+ed) by")

Meaning = tuple[int | None, int | None]  # of the first gene on the second, and the other way


def _meaning(text: str) -> Meaning | None:
    words = re.sub(r"(?<=[a-z])[-_ ]+(?=[a-z])", " ", text.lower().replace("\u2212", "-"))
    if (arrow := _ARROW.fullmatch(words)) and any(arrow.groups()):
        return _HEADS[arrow[2]], _HEADS[arrow[1]]
    if passive := _PASSIVE.fullmatch(words):
        return None, _sign(passive[1]) or 0
    return None if (sign := _sign(words)) is None else (sign, None)


def _sign(words: str) -> int | None:
    return next((sign for sign, pattern in _WORDS.items() if re.fullmatch(pattern, words)), None)


def is_known_effect(text: str) -> bool:
    return bool(text) and _meaning(text) is not None


def signed(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    """`sign` in place of `effect`: 1, -1, 0 or UNDIRECTED, of `gene_a` acting on `gene_b`."""
    meanings = _meanings(source, rows["effect"].unique().tolist())
    forward, backward = (
        rows.assign(sign=rows["effect"].map({t: m[way] for t, m in meanings.items()}))
        .dropna(subset="sign")
        .astype({"sign": "int64"})
        for way in (0, 1)
    )
    ends = {"gene_a": "gene_b", "gene_b": "gene_a", "symbol_a": "symbol_b", "symbol_b": "symbol_a"}
    both = pd.concat([forward, backward.rename(columns=ends)]).sort_index(kind="stable")
    source.tally.read += len(both) - len(rows)  # an arrow with two heads is two relations
    return both.drop(columns="effect")


def _meanings(source: Source, texts: list[str]) -> dict[str, Meaning]:
    known = {text: meaning for text in texts if (meaning := _meaning(text))}
    for text in set(texts) - known.keys():
        if re.fullmatch(NUMBER, text):
            known[text] = (float(text) > 0) - (float(text) < 0), None
    # Among arrows, as in Reactome's functional interactions, a dash is a line and not a minus.
    if "+" not in texts and any(_ARROW.fullmatch(text) and text.strip("-") for text in texts):
        known["-"] = UNDIRECTED, None
    if unknown := [text for text in texts if text not in known]:
        log.warning(
            "%s: these relations are taken as directed, with no sign: %s",
            *(source.file.path, listed(map(repr, unknown))),
        )
    return {text: known.get(text, (0, None)) for text in texts}
