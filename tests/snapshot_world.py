"""The small world with expression at five ages. Genes above G280 are not measured."""

import numpy as np
import pandas as pd
from small_world import write

AGES = [20, 35, 50, 65, 80]
LEVELS = pd.DataFrame(
    np.random.default_rng(0).normal(8, 1, (280, len(AGES))).round(4),
    pd.Index([f"G{gene}" for gene in range(1, 281)], name="gene"),
    [f"s{age}" for age in AGES],
)


def load_matrix(workspace, name, values, scale="log2", ages=AGES):
    folder = workspace.path.parent
    values.to_csv(folder / f"{name}.tsv", sep="\t")
    rows = (f"{sample}\t{age}" for sample, age in zip(values, ages, strict=True))
    samples = write(folder / "samples.tsv", "sample\tage", *rows)
    workspace.load("expression", folder / f"{name}.tsv", samples=samples, scale=scale)
