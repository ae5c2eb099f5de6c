"""The paper's last step on a table of final features, such as the authors' own."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from gerograph.arrays import Mask
from gerograph.errors import GerographError, listed
from gerograph.loaders.datasets.gene_rows import numbers_of, text_batches
from gerograph.loaders.datasets.header import headed_layout
from gerograph.loaders.options import LoadOptions
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.source import Source
from gerograph.ml.blocks import Block
from gerograph.ml.cross_validation import Labels, repeated_folds
from gerograph.ml.fitting import Examples
from gerograph.ml.staged_xgboost import fit_stumps
from gerograph.studies.findings import Bench, Findings, Table
from gerograph.studies.protein_classifier import figures, tables
from gerograph.studies.protein_classifier.additive import additive_table
from gerograph.studies.protein_classifier.measures import by_threshold
from gerograph.studies.protein_classifier.protocols import PAPER, validate
from gerograph.studies.protein_classifier.selection import Selection
from gerograph.studies.protein_classifier.settings import Settings
from gerograph.training.labels import LEAST_PER_FOLD

REPEATS = 20
_OWN_OPTIONS = {"table", "table_labels", "name", "folds", "repeats", "seed"}


def run_on_table(bench: Bench, settings: Settings) -> Findings:
    block, names, positive = _read(bench, settings)
    repeats, rows = settings.repeats or REPEATS, np.arange(len(positive))
    labels = Labels(positive, np.ones(len(rows), bool), rows)
    folds = list(repeated_folds(labels, settings.folds, repeats, settings.seed))
    every = Selection({}, np.arange(len(block.features)), {})
    outcome = validate("Training", [block], lambda _: [], lambda _: every, (), folds)

    measures = tables.of_methods(outcome, positive, PAPER)
    methods = pd.DataFrame([{"method": name, **found} for name, found in measures.items()])
    scores = outcome.mean_probabilities.mean(axis=0)
    ranked = pd.DataFrame({"protein": names, "score": scores, "known": positive})
    stumps = fit_stumps(Examples(block.matrix, positive, rows))
    additive = additive_table(stumps, block.matrix.toarray(), positive)
    additive.insert(0, "feature", np.append(block.features, "")[additive.pop("column")])
    thresholds = by_threshold(scores, positive).reset_index()
    best = tables.at_paper_threshold(outcome, positive)
    return Findings(
        settings.name or "table",
        "The protein classifier on a given table",
        [
            f"XGBoost has AUROC {measures['xgboost']['auroc']:.4f} on {len(rows):,} rows, "
            f"{positive.sum():,} of them positive, and {len(block.features):,} features "
            f"({settings.folds} folds, {repeats} repeats)."
        ],
        {"proteins": len(rows), "positives": int(positive.sum()), "paper": measures},
        [],
        [
            Table("methods", "Held-out measures of each method.", methods, len(methods)),
            Table("calls", "At the threshold with the best F1 on these predictions.", best, 1),
            Table("additive", "The stumps, summed by feature. Scores are log-odds.", additive),
            Table("thresholds", "The final prediction at each threshold.", thresholds),
            Table("predictions", "Every row, best first.", ranked.sort_values("score")[::-1]),
        ],
        [
            figures.roc({PAPER: outcome.mean_probabilities}, positive),
            figures.thresholds(thresholds),
        ],
        doubts=[
            "The table is taken as it is. If its features were chosen or counted with all the "
            "labels, as the authors' were, these figures are too high. Nothing goes to the graph."
        ],
    )


def _read(bench: Bench, settings: Settings) -> tuple[Block, list[str], Mask]:
    if settings.table is None or settings.table_labels is None:
        raise GerographError("--table and --table-labels go together.")
    if others := sorted(settings.given().keys() - _OWN_OPTIONS):
        options = listed(f"--{name.replace('_', '-')}" for name in others)
        raise GerographError(f"--table takes the place of the graph, so leave out {options}.")
    source, header, texts = _rows(bench, settings.table, "a header and columns of numbers")
    block = Block("table", sparse.csr_array(numbers_of(source, texts)), header, header, False)

    expected = "a header and two columns: a name, and a label of 0 or 1"
    source, header, texts = _rows(bench, settings.table_labels, expected)
    if len(header) != 2:
        raise source.wrong_format(expected)
    cells.require(source.file, texts["1"], texts["1"].str.fullmatch(r"[01](\.0)?"), "0 or 1")
    if len(texts) != block.matrix.shape[0]:
        raise source.file.error(
            f"it has {len(texts):,} rows, and the table has {block.matrix.shape[0]:,}. "
            "They are paired by their order."
        )
    positive = texts["1"].str.startswith("1").to_numpy(bool)
    if min(positive.sum(), (~positive).sum()) < (least := LEAST_PER_FOLD * settings.folds):
        raise source.file.error(f"{settings.folds} folds need {least} rows of each label.")
    return block, texts["0"].tolist(), positive


def _rows(bench: Bench, path: str, expected: str) -> tuple[Source, list[str], pd.DataFrame]:
    source = Source("table", TextFile(Path(path)), LoadOptions(), bench.resolver_for)
    layout = headed_layout(source, expected)
    batches = text_batches(source, layout, range(len(layout.header)))
    return source, list(layout.header), source.gathered(batches)
