"""The default model on the kinds of label set that it was chosen on, never GenAge's human genes.

python benchmarks/development_sets.py DATA [--ablate] [--keep FOLDER]
"""

import argparse
import logging
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from rankers import as_trained, plain_logistic, task_in
from reference import FILES

from gerograph import Workspace
from gerograph.features.settings import DEFAULT_FAMILIES
from gerograph.ml import logistic

CANCER_WORDS = (
    "cancer,tumor,carcinoma,oncogene,oncogenic,leukemia,lymphoma,melanoma,sarcoma,glioblastoma"
)
DRUG_WORDS = "drug,drugs,inhibitors,therapeutics,pharmacodynamics"
MSIGDB = ("LU_AGING_BRAIN_UP", "RODWELL_AGING_KIDNEY_NO_BLOOD_UP", "LEE_AGING_NEOCORTEX_UP")
HUMAN = (
    *((format, file, {"name": name}) for format, file, name in FILES if format != "genage"),
    ("cancer", "human/cancer/cancer_gene_census.csv", {"name": "census"}),
    (
        "genes",
        "signalling/drugs/drugcentral_targets_entrez.tsv.gz",
        {"name": "drug-targets", "column": ["GeneID"]},
    ),
    *(
        (
            "gmt",
            "human/aging/msigdb_c2cgp_v2023.1_aging_sets.gmt",
            {"name": name.lower(), "as_": "sets", "only": [name]},
        )
        for name in MSIGDB
    ),
)
WORM = (
    ("gene-info", "worm/ids/Caenorhabditis_elegans.gene_info.gz", {}),
    ("wormbase-ids", "worm/ids/c_elegans.PRJNA13758.WS255.geneIDs.txt.gz", {}),
    ("obo", "human/go/go-basic.2021-12-15.obo.gz", {}),
    ("gaf", "worm/annotation/wb.gaf.gz", {}),
    ("string", "worm/network/Celegans-STRING-db-mapped-highconfidence.txt.gz", {"species": "worm"}),
    ("phenotypes", "worm/longevity/phenotype_association.WS276.wb.gz", {}),
)
TASKS = {
    "cancer census": ("human", {"labels": "census", "exclude_words": CANCER_WORDS}),
    "drug targets": ("human", {"labels": "drug-targets", "exclude_words": DRUG_WORDS}),
    **{name: ("human", {"labels": name.lower()}) for name in MSIGDB},
    "worm, longer life": ("worm", {"labels": "phenotypes-anti"}),
    "worm, shorter life": ("worm", {"labels": "phenotypes-pro"}),
    "worm, longer or shorter": (
        "worm",
        {"labels": "phenotypes-anti", "negatives": "phenotypes-pro"},
    ),
}
METHODS = {"default": as_trained, "plain": plain_logistic}
ABLATIONS = {"C = 3": partial(as_trained, fit=logistic.fit)} | {
    f"without {left_out}": lambda task, left_out=left_out: _without(task, left_out)
    for left_out in ("go-evidence", "partner-go", "names")
}
SHOWN = [0, 1, 3]  # AUROC, average precision, matched AUROC


def _without(task, left_out):
    has_pathways = task.scope.exclusions.pathway_names.size > 0
    kept = [f for f in DEFAULT_FAMILIES if f != left_out and (has_pathways or f != "pathways")]
    return as_trained(task, tuple(kept))


def build(folder, data):
    for species, files in (("human", HUMAN), ("worm", WORM)):
        if not (folder / species).exists():
            with Workspace(folder / species) as workspace:
                for format, file, options in files:
                    workspace.load(format, data / file, **options)


def compare(folder, methods):
    print("AUROC, average precision and matched AUROC, in one 5-fold split")
    table = []
    for title, (species, options) in TASKS.items():
        with task_in(folder / species, repeats=1, **options) as task:
            found = task.estimates({name: method(task)[0] for name, method in methods.items()})
        print(f"{title} ({task.labels.positive.sum()} genes)")
        table.append([estimate.values[SHOWN] for estimate in found.values()])
        _print_rows(methods, table[-1])
    print("The mean")
    _print_rows(methods, np.mean(table, axis=0))


def _print_rows(names, rows):
    for name, row in zip(names, rows, strict=True):
        print(f"  {name:22}", *(f"{value:.3f}" for value in row), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ablate", action="store_true", help="Also leave out each part in turn.")
    parser.add_argument("--keep", type=Path, help="Keep the workspaces here, for the next run.")
    given = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        build(given.keep or Path(scratch), given.data)
        compare(given.keep or Path(scratch), METHODS | (ABLATIONS if given.ablate else {}))
