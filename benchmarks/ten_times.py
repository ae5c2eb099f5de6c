"""Loading and training on a made-up graph of the reference set's size, and of ten times that.

    python benchmarks/ten_times.py DATA_FOLDER

The ontology is the real one at both sizes. Degrees and term sizes have long tails.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from timing import GEROGRAPH, timed

GENES, EDGES, ANNOTATIONS, KNOWN = 20_000, 450_000, 300_000, 300


def write_files(data: Path, folder: Path, times: int) -> None:
    rng = np.random.default_rng(0)
    ids = np.arange(1, GENES * times + 1)
    fame = rng.lognormal(size=len(ids))

    def famous(count: int) -> np.ndarray:
        return rng.choice(ids, count * times, p=fame / fame.sum())

    def save(name: str, **columns: object) -> None:
        pd.DataFrame(columns).to_csv(folder / name, sep="\t", index=False)

    gaf = data / "human/go/goa_human.2019-01.gaf.gz"
    terms = pd.read_csv(gaf, sep="\t", comment="!", header=None, usecols=[4])[4].to_numpy()
    symbols = [f"G{number}" for number in ids]
    save("gene-info", tax_id=9606, GeneID=ids, Symbol=symbols, type_of_gene="protein-coding")
    save("edges", gene_a=famous(EDGES), gene_b=famous(EDGES))
    drawn = rng.choice(terms, ANNOTATIONS * times)
    save("gene2go", tax_id=9606, GeneID=famous(ANNOTATIONS), GO_ID=drawn, Evidence="IDA")
    save("genes", gene=famous(KNOWN))


def measure(data: Path, times: int) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files(data, folder, times)
        command = [*GEROGRAPH, "-w", folder / "workspace"]
        timed([*command, "load", "obo", data / "human/go/go.2019-01-27.obo.gz"])
        formats = ("gene-info", "gene2go", "edges", "genes")
        loads = [timed([*command, "load", name, folder / name]) for name in formats]
        found = {"load": (sum(x.seconds for x in loads), max(x.megabytes for x in loads))}
        for words in ("train --labels genes --repeats 1", "top", "explain G1"):
            result = timed([*command, *words.split()])
            found[words] = (result.seconds, result.megabytes)
        return found


if __name__ == "__main__":
    usual, large = (measure(Path(sys.argv[1]), times) for times in (1, 10))
    for title in usual:
        figures = ("{:7.1f} s {:6.0f} MB".format(*found[title]) for found in (usual, large))
        print(f"{title:<36}", *figures)
