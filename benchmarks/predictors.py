"""The default model beside other predictors, on the same folds: accuracy, time and memory.

python benchmarks/predictors.py DATA [--repeats R] [--keep FOLDER]

The first run also embeds the network, which takes minutes. Later runs use the cached embedding.
"""

import argparse
import logging
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from node2vec import embedding, gene_plexus
from rankers import as_trained, plain_logistic, task_in
from reference import load_reference
from timing import GEROGRAPH, timed

from gerograph import Workspace

KEREPESI = {"features": ("go", "neighbour-labels"), "model": "staged-xgboost"}
METHODS = {
    "default": as_trained,
    "plain logistic": plain_logistic,
    "GenePlexus": gene_plexus,
    "walk": partial(as_trained, model="walk"),
    "Kerepesi": partial(as_trained, **KEREPESI),
    "balanced forest, GO": partial(as_trained, features=("go",), model="balanced-forest"),
}
ON_PATHDIP = {
    "balanced forest, PathDIP": partial(as_trained, features=("table",), model="balanced-forest")
}
TASKS = {
    "GenAge": {"labels": "genage", "collection": ["reactome", "wikipathways"]},
    "DR": {"labels": "dr-pathdip", "universe": "aging-pathdip"},
}


def load_dr(workspace, data):
    """The genes of the DR paper's PathDIP table, with its columns as pathways and as a table."""
    workspace.load("genage-models", data / "hagr/genage_models.csv.gz")
    workspace.load("gendr", data / "hagr/gendr_manipulations.csv")
    for file in sorted(data.glob("orthologs/ezOMA_*")):
        workspace.load("orthologs", file)
    table = pd.read_csv(data / "paper2022/PathDip.csv.gz", index_col=0).drop(columns="Class")
    with tempfile.TemporaryDirectory() as scratch:
        pathways, genes = Path(scratch, "pathdip.gmt"), Path(scratch, "pathdip-genes.txt")
        lines = ("\t".join([name, "na", *table.index[table[name] == 1]]) for name in table)
        pathways.write_text("\n".join(lines))
        genes.write_text("\n".join(table.index))
        workspace.load("gmt", pathways, restricted=True)
        workspace.load("genes", genes)
    workspace.load("table", data / "paper2022/PathDip.csv.gz", name="pathdip-table")
    workspace.sets("orthologs", "genage-models", name="aging")
    workspace.sets("orthologs", "gendr", name="dr")
    workspace.sets("intersection", "aging", "pathdip-genes", name="aging-pathdip")
    workspace.sets("intersection", "dr", "aging-pathdip", name="dr-pathdip")


def compare(folder, data, repeats):
    for title, options in TASKS.items():
        timings, margins = {}, {}
        with task_in(folder, repeats=repeats, **options) as task:
            embedding_seconds = embedding(task.scope)[1]
        for name in METHODS | (ON_PATHDIP if title == "DR" else {}):
            arguments = [data, "--keep", folder, "--repeats", str(repeats), "--only", title, name]
            timings[name] = timed([sys.executable, __file__, *arguments])
            margins[name] = np.load(folder / "margins.npy")
        with task_in(folder, repeats=repeats, **options) as task:
            estimates = task.estimates(margins)
        print(f"\n{title}, {repeats} x 5 folds. The process also starts Python and makes features.")
        print(f"{'':25} AUROC    AP matched  default's gain in AP   folds  process    peak")
        for name, estimate in estimates.items():
            auroc, precision, _, matched = estimate.values
            low, high = (estimates["default"] - estimate).intervals()["average_precision"]
            timing = timings[name]
            print(
                f"{name:25} {auroc:.3f} {precision:.3f}   {matched:.3f}      {low:+.3f} to "
                f"{high:+.3f} {float(timing.output):5.1f} s {timing.seconds:6.1f} s "
                f"{timing.megabytes:4.0f} MB"
            )
        ours, theirs = timings["default"], timings["Kerepesi"]
        print(
            f"Kerepesi's time over the default's: {float(theirs.output) / float(ours.output):.1f} "
            f"for the folds, {theirs.seconds / ours.seconds:.1f} for the process."
        )
    print(f"\nGenePlexus's embedding took {embedding_seconds:.0f} s more, once.")


def compare_commands(folder):
    train = [*GEROGRAPH, "-w", folder, "train", "--labels", "genage", "--repeats", "1"]
    ours = timed([*train, "--collection", "reactome", "--collection", "wikipathways"])
    theirs = timed(
        [*train, "--features", ",".join(KEREPESI["features"]), "--model", KEREPESI["model"]]
    )
    print(
        f"`train --repeats 1`, which also evaluates and stores: {ours.seconds:.1f} s by default, "
        f"{theirs.seconds:.1f} s by Kerepesi's method, ratio {theirs.seconds / ours.seconds:.1f}."
    )


def run_one(folder, title, name, repeats):
    with task_in(folder, repeats=repeats, **TASKS[title]) as task:
        margins, seconds = (METHODS | ON_PATHDIP)[name](task)
    np.save(folder / "margins.npy", margins)
    print(seconds)


def main(given, folder):
    if given.only:
        return run_one(folder, *given.only, given.repeats)
    if not folder.exists():
        with Workspace(folder) as workspace:
            load_reference(workspace, given.data)
            load_dr(workspace, given.data / "dr")
    compare(folder, given.data, given.repeats)
    return compare_commands(folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="Keep the workspace here, for the next run.")
    parser.add_argument("--only", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments, arguments.keep or Path(scratch, "workspace"))
