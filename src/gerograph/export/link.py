"""Puts a run's scores on the gene nodes of somebody else's Neo4j graph."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pandas as pd
from pydantic import Field

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.identifiers import Resolver
from gerograph.identifiers.resolver import Tier
from gerograph.identifiers.spelling import stable_form
from gerograph.settings import Conditions, Settings
from gerograph.store.manifest import slug
from gerograph.store.neo4j.server import Server

PREFIX = "gerograph_"
_NODES_PER_BATCH = 10_000
IdentifierKind = Literal["entrez", "hgnc", "ensembl", "uniprot", "wormbase", "symbol"]
_SHAPES = {
    "entrez": r"\d+",
    "hgnc": r"HGNC:\d+",
    "ensembl": r"ENS[A-Z]*\d+",
    "uniprot": r"[A-Z]\d[A-Z\d]{3}\d([A-Z\d]{3}\d)?",
    "wormbase": r"WBGENE\d+",
}


class LinkSettings(Settings):
    label: str = "Gene"
    property: str | None = None
    ids: IdentifierKind | None = None
    where: Conditions = Field(default_factory=dict)
    apply: bool = False
    remove: bool = False


@dataclass(frozen=True)
class Linked:
    """`examples` pair the other graph's values with the genes that they were taken for."""

    properties: list[str]
    changed: int  # nodes; 0 for a preview
    nodes: int = 0
    matched: int = 0
    unscored: int = 0
    unmatched: int = 0
    ambiguous: int = 0
    genes_without_node: int = 0
    linked_earlier: int = 0  # nodes of no gene of this species that have these properties
    examples: list[dict[str, Any]] = field(default_factory=list)
    unmatched_examples: list[str] = field(default_factory=list)


def link(
    server: Server, settings: LinkSettings, run: str, scores: pd.DataFrame, resolver: Resolver
) -> Linked:
    """`scores` has `symbol`, `score` and `rank`, by gene."""
    if settings.property is None or settings.ids is None:
        raise GerographError(
            "Say how the other graph names genes, as in --label Gene --property identifier "
            "--ids entrez."
        )
    nodes = _nodes(server, settings)
    genes = _genes(nodes["value"], settings.ids, resolver)
    nodes["gene"] = [min(found) if len(found) == 1 else None for found in genes]
    is_ambiguous = pd.Series([len(found) > 1 for found in genes])
    if settings.ids == "symbol":  # a graph of several species has one symbol many times
        is_ambiguous |= nodes["gene"].notna() & nodes["gene"].duplicated(keep=False)
    is_unmatched = nodes["gene"].isna() & ~is_ambiguous
    matched = nodes[~is_ambiguous].join(scores, on="gene", how="inner").sort_values("rank")
    unmatched = [str(value) for value in nodes["value"][is_unmatched].head(5)]
    if matched.empty:
        raise GerographError(
            f"No {settings.label} node matches a scored gene by its '{settings.property}' as "
            f"{settings.ids}. Its values are such as {listed(nodes['value'].head(3))}."
        )
    properties = [f"{PREFIX}{run}_{what}" for what in ("score", "rank")]
    # Other nodes keep what they have: it may be from another species' run of the same name.
    linked, own = _linked(server, settings, properties[0]), nodes[~is_unmatched]
    outdated = own[own["element"].isin(linked) & ~own["element"].isin(matched["element"])]
    if settings.apply:
        _write(server, settings, properties, pd.concat([matched, outdated]))
    return Linked(
        properties,
        changed=len(matched) * settings.apply,
        nodes=len(nodes),
        matched=len(matched),
        unscored=int((~is_unmatched & ~is_ambiguous).sum()) - len(matched),
        unmatched=int(is_unmatched.sum()),
        ambiguous=int(is_ambiguous.sum()),
        genes_without_node=len(scores) - matched["gene"].nunique(),
        linked_earlier=len(linked.difference(own["element"])),
        examples=matched[["value", "symbol", "score", "rank"]].head(5).to_dict("records"),
        unmatched_examples=unmatched,
    )


def unlink(server: Server, settings: LinkSettings, run: str | None) -> Linked:
    """With no run, the properties of every run go."""
    if settings.apply:
        raise GerographError("Give either --apply or --remove.")
    if settings.where:
        raise GerographError("--remove takes the scores off all of a label. Leave out --where.")
    name = slug(run.rpartition("/")[2]) if run else ".+"  # the run may have been dropped since
    own = re.compile(rf"{PREFIX}{name}_(score|rank)")
    keys = [key for [key] in server.rows("CALL db.propertyKeys()") if own.fullmatch(key)]
    return Linked(sorted(keys), _remove(server, _label(server, settings.label), keys))


def _label(server: Server, label: str) -> str:
    """As Cypher text. Cypher reads the escape of a backtick as one, even inside a name."""
    if label not in (labels := [name for [name] in server.rows("CALL db.labels()")]):
        raise unknown_name(f"label at {server.uri} named", label, labels)
    return "`" + label.replace("\\u0060", "`").replace("`", "``") + "`"


def _nodes(server: Server, settings: LinkSettings) -> pd.DataFrame:
    label = _label(server, settings.label)
    rows = server.rows(
        f"MATCH (n:{label}) WHERE n[$property] IS NOT NULL "
        "AND all(key IN keys($where) WHERE toStringOrNull(n[key]) IN $where[key]) "
        "RETURN elementId(n), n[$property]",
        property=settings.property,
        where=settings.where,
    )
    if not rows:
        keys = server.rows(
            f"MATCH (n:{label}) WITH n LIMIT 1000 UNWIND keys(n) AS k RETURN DISTINCT k"
        )
        if [settings.property] in keys:
            raise GerographError(f"No {settings.label} node passes --where.")
        raise unknown_name(
            f"{settings.label} property", str(settings.property), (k for [k] in keys)
        )
    return pd.DataFrame(rows, columns=["element", "value"], dtype=object)


def _linked(server: Server, settings: LinkSettings, key: str) -> set[str]:
    label = _label(server, settings.label)
    rows = server.rows(f"MATCH (n:{label}) WHERE n[$key] IS NOT NULL RETURN elementId(n)", key=key)
    return {element for [element] in rows}


def _genes(values: Iterable[Any], kind: str, resolver: Resolver) -> list[set[str]]:
    """Only exact names count: an alias or another letter case may be another species' gene."""
    names = [
        [_spelled(str(item), kind) for item in (value if isinstance(value, list) else [value])]
        for value in values
    ]
    tiers = (Tier.APPROVED, Tier.SYMBOL) if kind == "symbol" else (Tier.STABLE_ID,)
    found = resolver.exactly({name for row in names for name in row if name}, tiers)
    return [{gene for name in row for gene in found.get(name, ())} for row in names]


def _spelled(text: str, kind: str) -> str:
    """Empty if it is not an identifier of this kind."""
    if kind == "symbol":
        return text
    name = stable_form(text.strip())
    name = f"HGNC:{name}" if kind == "hgnc" and text.strip().isdecimal() else name
    return name if re.fullmatch(_SHAPES[kind], name) else ""


def _write(
    server: Server, settings: LinkSettings, properties: Sequence[str], nodes: pd.DataFrame
) -> None:
    """A node with no score loses the properties."""
    label = _label(server, settings.label)
    cells = nodes[["element", "value", "score", "rank"]].astype({"rank": "Int64"}).astype(object)
    rows = [
        {"element": element, "value": value, "own": dict(zip(properties, own, strict=True))}
        for element, value, *own in cells.where(cells.notna(), None).to_numpy().tolist()
    ]
    for start in range(0, len(rows), _NODES_PER_BATCH):
        batch = rows[start : start + _NODES_PER_BATCH]
        with server.transaction(write=True) as transaction:
            # A deleted node's element id can pass to a new node, so the value is checked again.
            [count] = transaction.run(
                f"UNWIND $rows AS row MATCH (n:{label}) WHERE elementId(n) = row.element "
                "AND n[$property] = row.value SET n += row.own RETURN count(n)",
                rows=batch,
                property=settings.property,
            ).value()
            if count != len(batch):
                raise GerographError("The other graph changed meanwhile. Run the command again.")


def _remove(server: Server, label: str, keys: Sequence[str]) -> int:
    total, count = 0, _NODES_PER_BATCH
    while count == _NODES_PER_BATCH:
        with server.transaction(write=True) as transaction:
            [count] = transaction.run(
                f"MATCH (n:{label}) WHERE any(key IN keys($gone) WHERE n[key] IS NOT NULL) "
                "WITH n LIMIT $most SET n += $gone RETURN count(n)",
                gone=dict.fromkeys(keys),
                most=_NODES_PER_BATCH,
            ).value()
        total += count
    return total
