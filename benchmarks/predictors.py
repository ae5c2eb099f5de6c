"""The default model beside other predictors, on the same folds: accuracy, time and memory.

python benchmarks/predictors.py DATA [--task T]... [--method M]... [--repeats R] [--keep FOLDER]

`--task genage --method kerepesi` times only the default model against Kerepesi's method.
`geneplexus` first embeds the network, which takes minutes. Later runs use the cached embedding.
"""

import argparse
import logging
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from node2vec import embedding, gene_plexus
from rankers import as_trained, by_families, plain_logistic, task_in
from reference import load_reference
from timing import timed

from gerograph import Workspace

KEREPESI = {"features": ("go", "neighbour-labels"), "model": "staged-xgboost"}
METHODS = {
    "default": as_trained,
    "plain": plain_logistic,
    "plain-families": partial(plain_logistic, fit=by_families),
    "geneplexus": gene_plexus,
    "walk": partial(as_trained, model="walk"),
    "kerepesi": partial(as_trained, **KEREPESI),
    "forest-go": partial(as_trained, features=("go",), model="balanced-forest"),
    "forest-pathdip": partial(as_trained, features=("table",), model="balanced-forest"),
}
ONLY_DR = ("forest-pathdip", "plain-families")
DR = {"labels": "dr-pathdip", "universe": "aging-pathdip", "folds": 10}
TASKS = {
    "genage": {"labels": "genage", "collection": ["reactome", "wikipathways"], "folds": 5},
    "dr": DR,
    "dr-random": DR | {"keeps_families": False},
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


def compare(given, folder, title, names):
    options, timings, margins = TASKS[title], {}, {}
    for name in names:
        arguments = [given.data, "--keep", folder, "--repeats", str(given.repeats)]
        timings[name] = timed([sys.executable, __file__, *arguments, "--only", title, name])
        margins[name] = np.load(folder / "margins.npy")
    with task_in(folder, repeats=given.repeats, **options) as task:
        estimates = task.estimates(margins)
    seconds = {name: np.array(timing.output.split(), float) for name, timing in timings.items()}
    print(
        f"\n{title}: {task.labels.positive.sum()} of {len(task.labels.positive):,} genes, "
        f"{given.repeats} x {options['folds']} folds. Times are CPU seconds.\n"
        f"{'':15} AUROC    AP matched by family  default's gain in AUROC, AP  folds    all    peak"
    )
    for name, estimate in estimates.items():
        auroc, precision, _, matched = estimate.values
        gains = (estimates["default"] - estimate).intervals()
        print(
            f"{name:15} {auroc:.3f} {precision:.3f}   {matched:.3f}",
            f"{task.family_auroc(margins[name]):9.3f}",
            *("{:+.3f} to {:+.3f}".format(*gains[x]) for x in ("auroc", "average_precision")),
            "{:6.1f} {:6.1f}".format(*seconds[name]),
            f"{timings[name].megabytes:4.0f} MB",
            flush=True,
        )
    if "kerepesi" in names:
        print(
            "Kerepesi's CPU time over the default's: {:.1f} for the folds, {:.1f} for the process, "
            "which also starts Python and makes features.".format(
                *seconds["kerepesi"] / seconds["default"]
            ),
            f"By the clock: {timings['kerepesi'].seconds / timings['default'].seconds:.1f}.",
        )


def run_one(folder, title, name, repeats):
    with task_in(folder, repeats=repeats, **TASKS[title]) as task:
        margins, seconds = METHODS[name](task)
    np.save(folder / "margins.npy", margins)
    print(seconds, time.process_time())


def main(given, folder):
    if not folder.exists():
        with Workspace(folder) as workspace:
            load_reference(workspace, given.data)
            load_dr(workspace, given.data / "dr")
    names = list(dict.fromkeys(["default", *(given.method or METHODS)]))
    # The graph and the embedding are made here, so that no method's time includes them.
    with task_in(folder, **TASKS["genage"]) as task:
        if "geneplexus" in names:
            print(f"GenePlexus's embedding took {embedding(task.scope)[1]:.0f} CPU seconds, once.")
    for title in given.task or TASKS:
        usable = [name for name in names if title != "genage" or name not in ONLY_DR]
        compare(given, folder, title, usable)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--task", action="append", choices=TASKS)
    parser.add_argument("--method", action="append", choices=METHODS, help="Beside the default.")
    parser.add_argument("--repeats", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="Keep the workspace here, for the next run.")
    parser.add_argument("--only", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    if arguments.only:
        run_one(arguments.keep, *arguments.only, arguments.repeats)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(arguments, arguments.keep or Path(scratch, "workspace"))
