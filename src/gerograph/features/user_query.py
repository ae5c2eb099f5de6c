"""A user's own feature query: `gene, feature` and optionally `value`. It runs on real Neo4j."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from gerograph.cypher.tokens import tokens_of
from gerograph.errors import GerographError, listed
from gerograph.features.leak_check import find_leak, parameters_of
from gerograph.features.matrices import cell_matrix
from gerograph.features.scope import Scope
from gerograph.identifiers import GENE_PREFIX
from gerograph.layer_kinds import Kind
from gerograph.loaders.reading.text import TextFile
from gerograph.ml.blocks import Block
from gerograph.store.manifest import Manifest, slug

LONGEST = 50_000  # the time of the check for leaks grows with the square of the length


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
        if len(text) > LONGEST:
            raise file.error(f"a feature query may have {LONGEST:,} characters, not {len(text):,}.")
        # A label set's name is the default name of its run, so it is refused from the start.
        names = [
            x.name
            for x in manifest.layers
            if x.kind in (Kind.RUN, Kind.TARGET_MODEL, Kind.GENE_SET)
        ]
        if leak := find_leak(text, [*names, *map(slug, names)]):
            raise file.error(
                f"this query could read labels: {leak.cause}. Use $positives for known genes.",
                leak.line,
            )
        if unknown := parameters_of(text).keys() - {"genes", "positives"}:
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
        if self._first_call and not (places >= 0).any():
            raise self.file.error("the query returned no rows for the genes being scored.")
        self._first_call = False
        values = cells.get("value", 1)
        matrix, features = cell_matrix(len(scope.genes), places, cells["feature"], values)
        matrix.eliminate_zeros()
        names = features.tolist()
        return [Block(self.name, matrix, names, names, is_membership="value" not in cells)]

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
        from gerograph.store.neo4j.feature_queries import Hidden, run_feature_query

        neo4j = scope.graph.neo4j
        assert neo4j is not None
        available = {"genes": scope.genes.tolist(), "positives": positives}
        uses = parameters_of(self.text)
        parameters = {name: available[name] for name in uses}
        # Named twice, it may pick both ends of a pair, and pages would lose most pairs.
        batches = pages(parameters) if uses["genes"] == 1 else iter([parameters])
        named = {token.text for token in tokens_of(self.text)}
        hidden = Hidden(
            scope.taxon,
            scope.exclusions.terms if "ANNOTATED_WITH" in named else [],
            scope.without_evidence if "ANNOTATED_WITH" in named else [],
            scope.exclusions.pathways if named & {"IN_PATHWAY", "IN_ENTRY"} else [],
        )
        with neo4j.unchanged():
            try:
                return run_feature_query(
                    neo4j.server, self.text, batches, hidden, notify=self._first_call
                )
            except GerographError as error:
                raise self.file.error(str(error)) from None

    def _require(self, values: pd.Series, is_valid: Callable[[Any], bool], expected: str) -> None:
        for value in values.tolist():
            if not is_valid(value):
                found = str(value)[:60] if isinstance(value, str | float) else type(value).__name__
                raise self.file.error(
                    f"the column {values.name} must hold {expected}, not {found}."
                )


def _is_finite(value: Any) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)
