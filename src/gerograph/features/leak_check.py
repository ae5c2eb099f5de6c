"""Refuses a feature query that could read labels other than through `$positives`.

It reads tokens, and refuses whatever it can't show to be harmless.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from gerograph.cypher.tokens import Token, reach_beyond, shape_of, tokens_of
from gerograph.graph_schema import NODES, RELATIONSHIPS

_REVEALING = {name for name, declared in (NODES | RELATIONSHIPS).items() if declared.reveals_labels}
_LIST_PROPERTIES = {
    p.name
    for declared in (NODES | RELATIONSHIPS).values()
    for p in declared.properties
    if p.type.ladybug.endswith("[]")
}
_BEFORE_A_LIST = {"IN", "UNWIND", "RETURN", "WITH", "DISTINCT", "THEN", "ELSE", "WHEN", "WHERE"}
_BEFORE_A_LIST |= {"AND", "OR", "NOT", "CASE"}


class Leak(NamedTuple):
    line: int
    cause: str


def parameters_of(query: str) -> Counter[str]:
    tokens = tokens_of(query)
    return Counter(name.text for mark, name in pairwise(tokens) if mark[:2] == ("mark", "$"))


def find_leak(query: str, run_names: Iterable[str]) -> Leak | None:
    tokens = tokens_of(query)
    scores = {f"{run}_{what}" for run in run_names for what in ("score", "rank")}
    shape = shape_of(tokens)
    for place, token in enumerate(tokens):
        if cause := _named(tokens, shape, place, scores) or _unnamed(tokens, shape, place):
            return Leak(token.line, cause)
    return None


def _named(tokens: list[Token], shape: str, place: int, scores: set[str]) -> str | None:
    if shape[place] != "n":
        return None
    name, after = tokens[place].text, shape[place + 1 :]
    if name in _REVEALING or name in scores:
        return f"it names {name}"
    if name.lower() in ("properties", "keys", "property_exists") and after.startswith("("):
        return f"{name}() can read a gene's scores"
    return reach_beyond(tokens, shape, place)


def _unnamed(tokens: list[Token], shape: str, place: int) -> str | None:
    before, rest = shape[:place], shape[place:]
    if rest.startswith("$(") or re.match(r"\$n\(", rest):
        return "a computed label or type could be any"
    if rest.startswith(".*"):
        return "`.*` includes a gene's scores"
    if re.match(r"--(>|[({+*])", rest) or (before.endswith("<") and rest.startswith("--")):
        return "a relationship without a type could lead to a label set or a run"
    if re.match(r"-\[", rest) and not re.match(r"-\[n?:n(\|:?n)*[\]{*n$]", rest):
        return "a relationship must name its types, as in [:INTERACTS_WITH]"
    if rest.startswith("[") and before[-1:] in ("n", ")", "]", "}"):
        last = tokens[place - 1]
        opens_list = last.kind == "word" and last.text.upper() in _BEFORE_A_LIST
        is_variable = place > 1 and (before[-2] in ".$" or _is_alias(tokens, last.text))
        is_list = _is_stored_list(tokens, last.text) or _is_position(tokens, place, rest)
        if (is_variable or not opens_list) and not is_list:
            return (
                "a computed property could be a score (only a number or a slice may follow in [])"
            )
    return None


def _is_position(tokens: list[Token], place: int, rest: str) -> bool:
    """A slice, or arithmetic on integers and sizes. Neither can be a property's name."""
    if re.match(r"\[[^\[\]]*~", rest):
        return True
    found = re.match(r"\[(?:[-+*/%0]|n\(n(?:\.n)?\))+\]", rest)
    calls = re.finditer(r"n\(", found[0]) if found else ()
    return bool(found) and all(tokens[place + c.start()].text.lower() == "size" for c in calls)


def _is_stored_list(tokens: list[Token], word: str) -> bool:
    """A list property, such as `m.values`, unless the query also gives that name to something."""
    uses = (before.text for before, token in pairwise(tokens) if token.text == word)
    return word in _LIST_PROPERTIES and all(before == "." for before in uses)


def _is_alias(tokens: list[Token], word: str) -> bool:
    """Cypher lets a keyword name a variable: `WITH g AS in`, `MATCH (in)`, `[in IN genes]`."""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        declared = before.text.upper() == "AS" or (
            before.text in ("(", "[", ",")
            and after.text.upper() in (")", ":", "{", "IN", "=", "WHERE")
        )
        if token.text == word and declared:
            return True
    return False
