"""The page for read-only Cypher."""

import re

from flask import Blueprint, render_template, request

from gerograph.errors import GerographError
from gerograph.explore.console import MOST_ROWS, MOST_SECONDS, Answer
from gerograph.explore.cookbook_entries import entries
from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.web.state import state

pages = Blueprint("console", __name__)
_PARAMETER_NOTE = r"(?m)^// \$.*\n"  # its value is written in
_EXAMPLE = """MATCH (r:Run)-[s:SCORED]->(g:Gene)
WHERE s.rank <= 10
RETURN r.name AS run, s.rank AS rank, g.symbol AS gene, s.score AS score
ORDER BY run, rank"""


@pages.get("/query")
def form() -> str | tuple[str, int]:
    """With `recipe`, a cookbook query is filled in, about `gene` if it takes one."""
    if not (name := request.args.get("recipe")):
        return _page(_EXAMPLE)
    given = {key: request.args.get(key) for key in ("gene", "run", "weights")}
    try:
        return _page(re.sub(_PARAMETER_NOTE, "", state().workspace.query_text(name, given)))
    except GerographError as error:
        return _page(_EXAMPLE, error=error), 400


@pages.post("/query")
def run() -> str | tuple[str, int]:
    text = request.form.get("text", "")
    try:
        return _page(text, state().live.guarded_query(text))
    except GerographError as error:
        return _page(text, error=error), 400


def _page(text: str, answer: Answer | None = None, error: GerographError | None = None) -> str:
    ready = [e for e in entries().values() if not any(p.required for p in e.parameters.values())]
    return render_template(
        "console.html",
        text=text,
        answer=answer,
        error=error,
        recipes=ready,
        limits={"rows": MOST_ROWS, "seconds": MOST_SECONDS},
        nodes=NODES.values(),
        relationships=RELATIONSHIPS.values(),
    )
