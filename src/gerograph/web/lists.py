"""A pasted list of genes: ranked by a run, or used to train a model."""

import threading
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, render_template, request, url_for

from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.species import species_name
from gerograph.store.manifest import slug
from gerograph.store.summaries import LayerSummary
from gerograph.web.notices import NOTICES, taken_notices
from gerograph.web.state import Job, state
from gerograph.workspace import Workspace

pages = Blueprint("lists", __name__)
PASTED = "pasted in the explorer"
_starting = threading.Lock()


@pages.get("/list")
def form(error: GerographError | None = None) -> str:
    taken = {layer.name for layer in state().workspace.manifest().layers}
    return render_template(
        "list.html",
        free_name=next(name for n in count(1) if (name := f"list_{n}") not in taken),
        run=state().chosen_run(),
        runs=state().layers(Kind.RUN),
        species=[species_name(taxon) for taxon in state().taxa()],
        error=error,
    )


@pages.post("/list")
def submit() -> str | tuple[str, int]:
    try:
        return _train() if request.form.get("action") == "train" else _rank()
    except GerographError as error:
        return form(error), 400


def _rank() -> str:
    if (run := state().chosen_run()) is None:
        raise GerographError("There is no run to rank them with. Train on a list first.")
    stored = _store(run.species)
    address = url_for("candidates.table", run=str(run.layer.key), among=stored.name)
    return render_template("stored.html", run=run, stored=stored, address=address)


def _train() -> str:
    with _starting:
        if (running := state().job) and running.is_running:
            raise GerographError(f"The model '{running.name}' is still being trained.")
        stored = _store(request.form.get("species"))
        state().job = job = Job(stored.name, taken_notices())
    threading.Thread(target=_work, args=(state().live, job, stored), daemon=True).start()
    return training()


def _work(workspace: Workspace, job: Job, labels: LayerSummary) -> None:
    NOTICES.set(job.notices)
    try:
        job.run = str(workspace.train(labels.name, species=labels.species).layer.key)
    except (GerographError, OSError) as error:
        job.error = str(error)
    finally:
        if job.is_running:
            job.error = "Training failed. The terminal that runs the explorer has the details."


@pages.get("/training")
def training() -> str:
    if (job := state().job) is None:
        return form()
    NOTICES.set(list(job.notices))
    return render_template("training.html", job=job)


def _free_name() -> str:
    """Only a pasted list, and the run on it, can be replaced, and only if the user says so."""
    if not (name := slug(request.form.get("name", ""))):
        raise GerographError("Give the list a name, in letters and digits.")
    manifest = state().live.manifest()
    sets = [x for x in manifest.of_kind(Kind.GENE_SET) if slug(x.name) == name]
    runs = [x for x in manifest.of_kind(Kind.RUN) if slug(x.name) == name]
    pasted = {(x.taxon, x.name) for x in sets if x.origin.source == PASTED}
    learned = {(run.taxon, run.details["settings"]["labels"]) for run in runs}
    if len(pasted) < len(sets) or learned - pasted:
        raise GerographError(f"The name '{name}' is taken by loaded data or a run. Choose another.")
    if sets and not request.form.get("replace"):
        raise GerographError(f"There is a list '{name}' already. Rename yours, or replace it.")
    return name


def _store(species: str | None) -> LayerSummary:
    name = _free_name()
    with TemporaryDirectory() as folder:
        file = Path(folder) / "your list"
        file.write_text(request.form.get("genes", ""), encoding="utf-8", newline="")
        try:
            [stored] = state().live.load("genes", file, name=name, species=species, source=PASTED)
        except GerographError as error:
            raise GerographError(str(error).replace(str(file), "Your list")) from None
    return stored
