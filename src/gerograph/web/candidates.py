"""The table of a run's genes: sorted, filtered, paged and downloaded."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import pandas as pd
from flask import Blueprint, Response, render_template, request, url_for
from pydantic import Field

from gerograph.errors import GerographError
from gerograph.explore.saving import save_table
from gerograph.layer_kinds import Kind
from gerograph.run import Run
from gerograph.settings import Settings
from gerograph.web.state import state

pages = Blueprint("candidates", __name__)
ROWS_PER_PAGE = 50
_TYPES = {
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Choices(Settings):
    run: str | None = None
    text: str = ""
    known: bool = False
    among: str | None = None
    exclude: str | None = None
    max_depth: int | None = Field(default=None, ge=0)
    sort: Literal["rank", "symbol", "study_depth", "depth_percentile"] = "rank"
    descending: bool = False
    page: int = Field(default=1, ge=1)


def _asked() -> Choices:
    return Choices.checked(
        **{name: request.args.get(name) or None for name in Choices.model_fields}
    )


def _best_baseline(run: Run, metric: str) -> float:
    """Where labels favour obscure genes, a baseline's AUROC is that of its reversed order."""
    values = [float(baseline[metric]) for baseline in run.baselines.values()]
    return max(max(value, 1 - value) if "auroc" in metric else value for value in values)


def _filtered(run: Run, choices: Choices) -> pd.DataFrame:
    genes = state().ranking(run, choices.among)
    if not (choices.known or choices.among):
        genes = genes[~genes["known"]]
    if choices.exclude:
        excluded = state().workspace.gene_set(choices.exclude, run.layer.taxon)["gene"]
        genes = genes[~genes["gene"].isin(excluded)]
    if choices.max_depth is not None:
        genes = genes[genes["study_depth"] <= choices.max_depth]
    if text := choices.text.strip():
        names = genes["symbol"] + " " + genes["name"].fillna("")
        genes = genes[names.str.contains(text, case=False, regex=False)]
    return genes.sort_values(choices.sort, ascending=not choices.descending, kind="stable")


@pages.get("/")
def table() -> str:
    choices, run = _asked(), state().chosen_run()
    if run is None:
        return render_template("candidates.html", run=None)
    genes = _filtered(run, choices)
    last_page = max(1, -(-len(genes) // ROWS_PER_PAGE))
    page = min(choices.page, last_page)
    kept = choices.given() | {"run": str(run.layer.key), "page": None}
    return render_template(
        "candidates.html",
        run=run,
        runs=state().layers(Kind.RUN),
        sets=state().layers(Kind.GENE_SET, run.layer.taxon),
        best_baseline=lambda metric: _best_baseline(run, metric),
        choices=choices,
        count=len(genes),
        rows=genes.iloc[(page - 1) * ROWS_PER_PAGE :].head(ROWS_PER_PAGE).to_dict("records"),
        set_test=genes.attrs.get("set_test"),
        page=page,
        last_page=last_page,
        changed=lambda endpoint=".table", **changes: url_for(endpoint, **(kept | changes)),
    )


@pages.get("/candidates.<any(tsv, xlsx):suffix>")
def download(suffix: str) -> Response:
    if (run := state().chosen_run()) is None:
        raise GerographError("There is no run yet.")
    with TemporaryDirectory() as folder:
        save_table(_filtered(run, _asked()), path := Path(folder) / f"{run.name}.{suffix}")
        saving = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), headers=saving, mimetype=_TYPES[suffix])
