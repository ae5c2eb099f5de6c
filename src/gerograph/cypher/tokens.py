"""Reads Cypher that a user wrote, far enough to tell what it could reach."""

import re
from typing import NamedTuple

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
_BUILT_IN_NAMESPACES = {"date", "datetime", "duration", "point", "time", "vector", "coll", "string"}


class Token(NamedTuple):
    kind: str
    text: str
    line: int


def tokens_of(query: str) -> list[Token]:
    query = re.sub(r"\\u+([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), query)
    tokens, line = [], 1
    for match in _TOKEN.finditer(query.translate(_LOOKALIKES)):
        if match.lastgroup and match.lastgroup != "skip":
            tokens.append(Token(match.lastgroup, match[match.lastgroup], line))
        line += match[0].count("\n")
    return tokens


def shape_of(tokens: list[Token]) -> str:
    """One character a token, so that shapes can be matched as text."""
    return "".join(map(_letter, tokens))


def _letter(token: Token) -> str:
    """Marks stand for themselves; `s` is a string, `0` an integer and `n` a name."""
    if token.kind == "mark":
        return "~" if token.text == ".." else token.text
    if token.kind == "text":
        return "s"
    return "0" if token.kind == "word" and token.text.isdecimal() else "n"


def reach_beyond(tokens: list[Token], shape: str, place: int) -> str | None:
    """Why the token at `place` could run code, or read a file or an address."""
    if shape[place] != "n":
        return None
    name, after = tokens[place].text, shape[place + 1 :]
    if shape[place - 1 : place] == "." and not re.match(r"(\.n)*\(", after):
        return None
    if name.upper() == "CALL" and after.startswith("n"):
        return "a procedure can read anything"
    if name.upper() == "LOAD" and after.startswith("n") and tokens[place + 1].text.upper() == "CSV":
        return "LOAD CSV can read anything; load the file into the graph instead"
    is_first = shape[place - 1 : place] != "."
    namespace, dot, _ = name.partition(".")  # a name in backticks can hold the dots itself
    is_called = re.match(r"(\.n)*\(" if dot else r"(\.n)+\(", after)
    if is_first and is_called and namespace.lower() not in _BUILT_IN_NAMESPACES:
        return f"a function from {namespace} can read anything"
    return None
