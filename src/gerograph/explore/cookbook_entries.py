"""The cookbook's queries, read from their files. Listing them needs no workspace and no pandas.

A file opens with comments: a one-line summary, any notes, and a line for each parameter, as
`// $name (type, required): meaning` or `// $name (type, default VALUE): meaning`.
"""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from gerograph.errors import unknown_name

_DECLARATION = re.compile(r"^// \$(\w+) \(([\w ]+), (?:required|default ([^)]+))\): (.+)$", re.M)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    default: str | None  # in words, where it depends on the workspace
    meaning: str

    @property
    def required(self) -> bool:
        return self.default is None


@dataclass(frozen=True)
class Entry:
    name: str
    summary: str
    parameters: dict[str, Parameter]
    text: str


@cache
def entries() -> dict[str, Entry]:
    found = {}
    for file in (files("gerograph") / "cypher" / "cookbook").iterdir():
        if file.name.endswith(".cypher"):
            name, text = file.name.removesuffix(".cypher"), file.read_text(encoding="utf-8")
            summary = text.partition("\n")[0].removeprefix("// ")
            parameters = {
                line[1]: Parameter(*line.groups()) for line in _DECLARATION.finditer(text)
            }
            found[name] = Entry(name, summary, parameters, text)
    return dict(sorted(found.items()))


def entry_named(text: str) -> Entry | None:
    """None if the text is Cypher. No Cypher is a single word, so that is a mistyped name."""
    name = "-".join(text.lower().replace("_", " ").split())
    if name in entries():
        return entries()[name]
    if re.fullmatch(r"[\w.-]*", text.strip()):
        raise unknown_name("cookbook query", text, entries())
    return None


def listing() -> list[dict[str, Any]]:
    """Each query's `name`, `summary` and `parameters`."""
    return [
        {
            "name": entry.name,
            "summary": entry.summary,
            "parameters": [vars(p) | {"required": p.required} for p in entry.parameters.values()],
        }
        for entry in entries().values()
    ]
