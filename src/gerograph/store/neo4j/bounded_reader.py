"""The process that runs one query of the web console. It takes JSON on stdin, and prints JSON."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from gerograph.cells import cell
from gerograph.errors import GerographError
from gerograph.store.neo4j.server import Server
from gerograph.store.neo4j.user_queries import plain

_LONGEST_CELL, _MOST_COLUMNS = 1000, 100
_FORBIDDEN = ("LoadCSV", "ProcedureCall", "Show", "Terminate")


def main() -> None:
    (uri, auth, database), text, seconds, most_rows = json.load(sys.stdin)
    try:
        with closing(Server(uri, auth and tuple(auth), database)) as server:
            answer = _read(server, text, seconds, most_rows)
    except GerographError as error:
        answer = {"error": str(error), "code": getattr(error, "code", "")}
    json.dump(answer, sys.stdout)


def _read(server: Server, text: str, seconds: float, most_rows: int) -> dict[str, Any]:
    with server.transaction(timeout=seconds, notify=True) as transaction:
        planned = transaction.run(f"EXPLAIN\n{text}").consume()
        if planned.query_type != "r":
            raise GerographError("The console only reads, and this query would change the graph.")
        for operator in _operators(planned.plan or {}):
            if operator.startswith(_FORBIDDEN):
                raise GerographError(f"The console keeps to the graph, so it can't run {operator}.")
        result = transaction.run(text)
        if len(result.keys()) > _MOST_COLUMNS:
            raise GerographError(f"The console shows at most {_MOST_COLUMNS} columns.")
        rows = [[_shown(value) for value in record] for record in result.fetch(most_rows + 1)]
        statuses = planned.gql_status_objects
        answer = {
            "columns": list(result.keys()),
            "rows": rows[:most_rows],
            "is_cut": len(rows) > most_rows,
            "notes": [status.status_description for status in statuses if status.is_notification],
        }
        result.consume()
    return answer


def _operators(plan: dict[str, Any]) -> Iterator[str]:
    yield plan.get("operatorType", "").partition("@")[0]
    for child in plan.get("children", ()):
        yield from _operators(child)


def _shown(value: Any) -> Any:
    return value if isinstance(value, int | float | None) else cell(plain(value), _LONGEST_CELL)
