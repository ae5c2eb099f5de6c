"""An ontology in OBO: its terms, their is_a and part_of parents, and ids that have moved."""

import re

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

_WANTED = (
    r"\[|(id|name|(default-)?namespace|alt_id|is_a|is_obsolete|replaced_by|relationship"
    r"|data-version):"
)
_PART_OF = r"^(part_of|BFO:0000050)\s+"
_BEFORE_COMMENT = r"^((?:[^\\!]|\\.)*)!.*"
_MODIFIERS = r"(^|[^\\])\{\s*[\w:./#-]+\s*=.*\}$"


def read(source: Source) -> list[Contents]:
    tags = _tags(source)
    in_term = tags["stanza"].isin(tags["stanza"][tags["tag"] == "[Term]"])
    if not in_term.any():
        raise source.wrong_format("[Term] stanzas")
    release = tags["value"][tags["tag"] == "data-version"].str.removeprefix("releases/")
    usual_namespace = tags["value"][tags["tag"] == "default-namespace"].head(1).tolist()
    tags = tags[in_term]

    def values(tag: str) -> pd.DataFrame:
        return tags[tags["tag"] == tag]

    def one_per_term(tag: str) -> pd.Series:
        return values(tag).drop_duplicates("stanza").set_index("stanza")["value"]

    starts = values("[Term]")
    ids = _first_word(one_per_term("id"))
    cells.require(source.file, starts["tag"], starts["stanza"].isin(ids.index), "followed by an id")
    terms = pd.DataFrame(
        {"id": ids, "name": one_per_term("name"), "namespace": one_per_term("namespace")}
    )
    terms["obsolete"] = _first_word(one_per_term("is_obsolete")).reindex(terms.index) == "true"

    terms = _merged(terms)
    if usual_namespace:
        terms = terms.fillna({"namespace": usual_namespace[0]})

    def links(rows: pd.DataFrame, relation: str) -> pd.DataFrame:
        other = _first_word(rows["value"].str.replace(_PART_OF, "", regex=True))
        return pd.DataFrame(
            {"term": rows["stanza"].map(ids).astype("str"), "relation": relation, "other": other}
        )

    relationships = values("relationship")
    parts = relationships[relationships["value"].str.match(_PART_OF)]
    parents = pd.concat([links(values("is_a"), "is_a"), links(parts, "part_of")])
    moves = pd.concat([links(values(tag), tag) for tag in ("alt_id", "replaced_by")])

    prefix = ids.str.replace(":.*", "", regex=True).mode()[0]
    parents = parents[parents["other"].str.startswith(f"{prefix}:")].sort_index()
    cells.require(
        source.file,
        parents["other"],
        parents["other"].isin(ids),
        "defined, though it is a parent here. The file may be cut off",
    )
    source.tally.read = len(terms)
    terms = source.tally.drop(terms, ~terms["id"].str.startswith(f"{prefix}:"), "other ontology")
    terms = source.tally.drop(terms, terms["id"].duplicated(), "repeated")
    tables = {"terms": terms, "links": pd.concat([parents, moves])}
    return [
        Contents(
            Kind.ONTOLOGY,
            None,
            {name: table.reset_index(drop=True) for name, table in tables.items()},
            source.tally,
            suffix="" if prefix == "GO" else prefix.lower(),
            release=next(iter(release), None),
            source=None if prefix == "GO" else f"the {prefix} ontology",
            licence=None if prefix == "GO" else _stated_licence(source),
            details={"prefix": prefix},
        )
    ]


def _merged(stanzas: pd.DataFrame) -> pd.DataFrame:
    """Several stanzas may describe one term. Each gets what any of them says."""
    shared = stanzas[stanzas["id"].duplicated(keep=False)].groupby("id")
    stanzas.update(shared[["name", "namespace"]].transform("first"))
    return stanzas.assign(obsolete=stanzas["id"].isin(stanzas["id"][stanzas["obsolete"]]))


def _stated_licence(source: Source) -> str:
    found = (re.search(r"[/:]license \"?([^\s\"]+)", line) for line in source.head.lines.values())
    return next((match[1] for match in found if match), "not stated")


def _tags(source: Source) -> pd.DataFrame:
    """`tag`, `value` and the number of the `stanza`, for the lines that matter."""
    batches = []
    for chunk in source.file.chunks():
        lines = pd.Series(chunk.text.split("\n"), dtype="str").str.strip()
        lines.index += chunk.first_line
        batches.append(lines[lines.str.match(_WANTED)])
    lines = pd.concat(batches).str.replace(_BEFORE_COMMENT, r"\1", regex=True).str.strip()
    lines = lines[~lines.str.contains("gci_relation=", regex=False)]  # holds only in some cases
    lines = lines.str.replace(_MODIFIERS, r"\1", regex=True).str.strip()
    values = lines.str.replace(r"^[^:]*:\s*", "", regex=True)
    # An escaped backslash goes first, so that the letter after it stays a letter.
    for escape, meaning in ((r"\\\\", "\0"), (r"\\[ntW]", " "), (r"\\(.)", r"\1")):
        values = values.str.replace(escape, meaning, regex=True)
    return pd.DataFrame(
        {
            "stanza": lines.str.startswith("[").cumsum(),
            "tag": lines.str.replace(":.*", "", regex=True),
            "value": values.str.replace("\0", "\\", regex=False),
        }
    )


def _first_word(values: pd.Series) -> pd.Series:
    return values.str.replace(r"\s.*", "", regex=True)
