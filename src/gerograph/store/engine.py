"""What both engines offer: built-in queries, on one unchanging state of the graph."""

from abc import ABC, abstractmethod
from typing import Any

import pyarrow as pa

from gerograph.cypher import Query

_SUBJECTS = ("genes", "terms", "positives")  # a query about none of them has no rows


class Engine(ABC):
    def read(self, query: Query, **parameters: Any) -> pa.Table:
        """The rows, in no particular order. So are the items of a list."""
        # On the embedded engine, a missing parameter can silently drop its filter.
        if parameters.keys() != query.parameters:
            raise TypeError(f"{query.name} takes {sorted(query.parameters)}")
        if any(parameters.get(name) == [] for name in _SUBJECTS):
            return query.schema.empty_table()
        return self._read(query, parameters)

    @abstractmethod
    def _read(self, query: Query, parameters: dict[str, Any]) -> pa.Table: ...

    @abstractmethod
    def close(self) -> None: ...
