"""A user's own feature query: `gene, feature` and optionally `value`. It runs on real Neo4j."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from gerograph.errors import GerographError, listed
from gerograph.features.exclusions import has_word
from gerograph.features.leak_check import find_leak, parameters_of
from gerograph.features.matrices import cell_matrix
from gerograph.features.scope import Scope
from gerograph.identifiers import GENE_PREFIX
from gerograph.layer_kinds import Kind
from gerograph.loaders.reading.text import TextFile
from gerograph.ml.blocks import Block
from gerograph.store.manifest import Manifest, slug


@dataclass
class UserQuery:
    file: TextFile
    text: str
    name: str
    _first_call: bool = True

    @classmethod
    def checked(cls, path: Path, manifest: Manifest) -> Self:
        file = TextFile(path)
        text = "".join(chunk.text for chunk in file.chunks())
        # A label set's name is the default name of its run, so it is refused from the start.
        names = [x.name for x in manifest.layers if x.kind in (Kind.RUN, Kind.GENE_SET)]
        if leak := find_leak(text, [*names, *map(slug, names)]):
            raise file.error(
                f"this query could read labels: {leak.cause}. Use $positives for known genes.",
                leak.line,
            )
        if unknown := parameters_of(text) - {"genes", "positives"}:
            raise file.error(f"a feature query gets $genes and $positives, not ${min(unknown)}.")
        return cls(file, text, f"cypher:{path.stem}")

    @classmethod
    def all_of(cls, scope: Scope) -> list[Self]:
        queries = [cls.checked(Path(path), scope.graph.manifest) for path in scope.settings.cypher]
        if len({query.name for query in queries}) < len(queries):
            raise GerographError("Two feature queries have the same file name. Rename one.")
        return queries

    @property
    def uses_positives(self) -> bool:
        return "positives" in parameters_of(self.text)

    def blocks(self, scope: Scope, positives: list[str] | None = None) -> list[Block]:
        cells = self._cells(scope, positives)
        places = scope.genes.get_indexer(cells["gene"])
        if not self.uses_positives and not (places >= 0).any():
            raise self.file.error("the query returned no rows for the genes being scored.")
        is_membership = "value" not in cells
        matrix, features = cell_matrix(
            len(scope.genes), places, cells["feature"], cells.get("value", 1)
        )
        matrix.eliminate_zeros()
        block = Block(self.name, matrix, features.tolist(), features.tolist(), is_membership)
        excluded = scope.exclusions
        names = [
            name for group in excluded.named().values() for pair in group.items() for name in pair
        ]
        restating = features.isin(names) | has_word(features.to_series(), excluded.words).to_numpy()
        return [block.with_columns(~restating)]

    def _cells(self, scope: Scope, positives: list[str] | None) -> pd.DataFrame:
        columns, rows = self._rows(scope, positives)
        if set(columns) not in ({"gene", "feature"}, {"gene", "feature", "value"}):
            raise self.file.error(
                f"it must return gene, feature and optionally value, not {listed(columns)}."
            )
        cells = pd.DataFrame(rows, columns=columns, dtype=object)
        if any(isinstance(feature, list) for feature in cells["feature"]):
            has_lists = "value" in cells and any(isinstance(v, list) for v in cells["value"])
            try:
                cells = cells.explode(["feature", "value"] if has_lists else "feature")
            except ValueError:
                raise self.file.error("the lists in feature and value differ in length.") from None
        cells = cells.dropna(subset=["gene", "feature"]).reset_index(drop=True)
        self._require(
            cells["gene"], lambda v: isinstance(v, str) and v.startswith(GENE_PREFIX), "g.id"
        )
        self._require(cells["feature"], lambda v: isinstance(v, str | int), "text")
        cells = cells.astype({"gene": "str", "feature": "str"})
        if "value" in cells:
            self._require(cells["value"].dropna(), _is_finite, "a finite number")
            cells = cells.astype({"value": "float64"})
        cells = cells.drop_duplicates()
        if len(twice := cells[cells.duplicated(["gene", "feature"])]):
            gene, feature = twice.iloc[0][["gene", "feature"]]
            raise self.file.error(
                f"{gene} has several values for '{feature}'. Aggregate them, with sum() or max()."
            )
        return cells

    def _rows(self, scope: Scope, positives: list[str] | None) -> tuple[list[str], list[list[Any]]]:
        from gerograph.store.neo4j.engine import pages
        from gerograph.store.neo4j.user_queries import run_user_query

        neo4j = scope.graph.neo4j
        assert neo4j is not None
        available = {"genes": scope.genes.tolist(), "positives": positives}
        parameters = {name: available[name] for name in parameters_of(self.text)}
        columns: list[str] = []
        rows = []
        with neo4j.unchanged():
            for page in pages(parameters):
                try:
                    columns, found = run_user_query(
                        neo4j.server, self.text, page, notify=self._first_call
                    )
                except GerographError as error:
                    raise self.file.error(str(error)) from None
                self._first_call = False
                rows += found
        return columns, rows

    def _require(self, values: pd.Series, is_valid: Callable[[Any], bool], expected: str) -> None:
        for value in values.tolist():
            if not is_valid(value):
                found = str(value)[:60] if isinstance(value, str | float) else type(value).__name__
                raise self.file.error(
                    f"the column {values.name} must hold {expected}, not {found}."
                )


def _is_finite(value: Any) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)
