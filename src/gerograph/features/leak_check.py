"""Refuses a feature query that could read labels other than through `$positives`.

It reads tokens, and refuses whatever it can't show to be harmless.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from gerograph.graph_schema import NODES, RELATIONSHIPS

_TOKEN = re.compile(
    r"""(?P<skip>\s+|//[^\n\r]*|/\*.*?\*/)
    |(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")
    |`(?P<quoted>(?:[^`]|``)*)`
    |(?P<word>\w+)
    |(?P<mark>\.\.|.)""",
    re.VERBOSE | re.DOTALL,
)
# Cypher takes these for the dashes and arrowheads of a pattern.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u00ad\u2010\u2011\u2012\u2013\u2014\u2015\ufe58\ufe63\uff0d", "-")
    | dict.fromkeys("\u27e8\u3008\ufe64\uff1c", "<")
    | dict.fromkeys("\u27e9\u3009\ufe65\uff1e", ">")
)
_REVEALING = {name for name, declared in (NODES | RELATIONSHIPS).items() if declared.reveals_labels}
_LIST_PROPERTIES = {
    p.name
    for declared in (NODES | RELATIONSHIPS).values()
    for p in declared.properties
    if p.type.ladybug.endswith("[]")
}
_BEFORE_A_LIST = {"IN", "UNWIND", "RETURN", "WITH", "DISTINCT", "THEN", "ELSE", "WHEN", "WHERE"}
_BEFORE_A_LIST |= {"AND", "OR", "NOT", "CASE"}
_BUILT_IN_NAMESPACES = {"date", "datetime", "duration", "point", "time", "vector", "coll", "string"}


class Token(NamedTuple):
    kind: str
    text: str
    line: int


class Leak(NamedTuple):
    line: int
    cause: str


def tokens_of(query: str) -> list[Token]:
    query = re.sub(r"\\u+([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), query)
    tokens, line = [], 1
    for match in _TOKEN.finditer(query.translate(_LOOKALIKES)):
        if match.lastgroup and match.lastgroup != "skip":
            tokens.append(Token(match.lastgroup, match[match.lastgroup], line))
        line += match[0].count("\n")
    return tokens


def parameters_of(query: str) -> Counter[str]:
    tokens = tokens_of(query)
    return Counter(name.text for mark, name in pairwise(tokens) if mark[:2] == ("mark", "$"))


def find_leak(query: str, run_names: Iterable[str]) -> Leak | None:
    tokens = tokens_of(query)
    scores = {f"{run}_{what}" for run in run_names for what in ("score", "rank")}
    # One character a token, so that shapes can be matched as text.
    shape = "".join(_letter(token) for token in tokens)
    for place, token in enumerate(tokens):
        if cause := _named(tokens, shape, place, scores) or _unnamed(tokens, shape, place):
            return Leak(token.line, cause)
    return None


def _letter(token: Token) -> str:
    """Marks stand for themselves; `s` is a string, `0` an integer and `n` a name."""
    if token.kind == "mark":
        return "~" if token.text == ".." else token.text
    if token.kind == "text":
        return "s"
    return "0" if token.kind == "word" and token.text.isdecimal() else "n"


def _named(tokens: list[Token], shape: str, place: int, scores: set[str]) -> str | None:
    if shape[place] != "n":
        return None
    name, after = tokens[place].text, shape[place + 1 :]
    if name in _REVEALING or name in scores:
        return f"it names {name}"
    if name.lower() in ("properties", "keys", "property_exists") and after.startswith("("):
        return f"{name}() can read a gene's scores"
    if shape[place - 1 : place] == "." and not re.match(r"(\.n)*\(", after):
        return None
    if name.upper() == "CALL" and after.startswith("n"):
        return "a procedure can read anything"
    if name.upper() == "LOAD" and after.startswith("n") and tokens[place + 1].text.upper() == "CSV":
        return "LOAD CSV can read anything; load the file into the graph instead"
    is_first = shape[place - 1 : place] != "."
    if is_first and re.match(r"(\.n)+\(", after) and name.lower() not in _BUILT_IN_NAMESPACES:
        return f"a function from {name} can read anything"
    return None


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
