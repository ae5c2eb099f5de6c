"""Runs a user's feature query on the graph as it would be without what restates the label."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from gerograph.errors import GerographError
from gerograph.store.neo4j.server import Server
from gerograph.store.neo4j.user_queries import log_notifications


@dataclass(frozen=True)
class Hidden:
    """Annotations of one species, by term or by evidence code, and memberships of pathways."""

    taxon: int
    terms: list[str]
    evidence: list[str]
    pathways: list[str]

    def deletions(self) -> list[str]:
        gene = "(:Gene {taxon: $taxon})"
        matches = (
            (self.terms, f"{gene}-[r:ANNOTATED_WITH]->(t:GOTerm) WHERE t.id IN $terms"),
            (self.evidence, f"{gene}-[r:ANNOTATED_WITH]->() WHERE r.evidence IN $evidence"),
            (self.pathways, f"{gene}-[r:IN_PATHWAY]->(p:Pathway) WHERE p.id IN $pathways"),
            (self.pathways, f"{gene}-[r:IN_ENTRY]->(e:MapEntry) WHERE e.pathway IN $pathways"),
        )
        return [f"MATCH {match} DELETE r" for wanted, match in matches if wanted]


def run_feature_query(
    server: Server, text: str, pages: Iterable[dict[str, Any]], hidden: Hidden, *, notify: bool
) -> tuple[list[str], list[list[Any]]]:
    """What is hidden is deleted inside a transaction that is never committed.

    No other client sees that, and it holds for any query, however it reaches those relationships.
    """
    deletions = hidden.deletions()
    columns: list[str] = []
    rows: list[list[Any]] = []
    with server.transaction(write=bool(deletions), notify=notify) as transaction:
        for number, page in enumerate(pages):
            if number == 0:
                plan = transaction.run(f"EXPLAIN {text}", page).consume()
                if plan.query_type != "r":
                    raise GerographError(
                        "a feature query only reads, and this would change the graph."
                    )
                log_notifications(plan)
                for deletion in deletions:
                    transaction.run(deletion, vars(hidden)).consume()
            result = transaction.run(text, page)
            columns = list(result.keys())
            rows += result.values()
        transaction.rollback()
    return columns, rows
