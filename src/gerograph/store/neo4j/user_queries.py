"""Runs Cypher that a user wrote, and turns its results into plain Python values."""

import logging
from collections.abc import Mapping
from typing import Any

from neo4j import ResultSummary, graph, spatial, time, vector

from gerograph.errors import GerographError
from gerograph.store.neo4j.server import Neo4jRefusedError, Server

log = logging.getLogger(__name__)


def run_user_query(
    server: Server,
    text: str,
    parameters: Mapping[str, Any],
    *,
    write: bool = False,
    notify: bool = True,
) -> tuple[list[str], list[list[Any]]]:
    """The names of the columns, and the rows."""
    try:
        with server.transaction(write=write, notify=notify) as transaction:
            try:
                result = transaction.run(text, dict(parameters))
            except (OverflowError, TypeError, ValueError) as error:
                raise GerographError(f"Neo4j can't take a parameter: {error}.") from None
            columns, rows = list(result.keys()), result.values()
            summary = result.consume()
    except Neo4jRefusedError as error:
        if error.code.endswith("AccessMode"):
            raise GerographError(
                "This query would change the graph, which only `query --write` may do."
            ) from None
        raise
    log_notifications(summary)
    return columns, rows


def log_notifications(summary: ResultSummary) -> None:
    for status in summary.gql_status_objects:
        if status.is_notification:
            log.warning("Neo4j %s", status.status_description)


def plain(value: Any) -> Any:
    """Nodes and relationships become their properties, paths lists, and times ISO text."""
    if isinstance(value, graph.Node):
        return {"labels": sorted(value.labels), **plain(dict(value))}
    if isinstance(value, graph.Relationship):
        ends = {"start": value.start_node, "end": value.end_node}
        known = {side: node["id"] for side, node in ends.items() if node and "id" in node}
        return {"type": value.type, **known, **plain(dict(value))}
    if isinstance(value, graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return plain([value.start_node, *(item for step in steps for item in step)])
    if isinstance(value, time.Date | time.Time | time.DateTime | time.Duration):
        return value.iso_format()
    if isinstance(value, vector.Vector):
        return value.to_native()
    if isinstance(value, bytes):
        return list(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | spatial.Point):
        return [plain(item) for item in value]
    return value
