"""Loads an all-species BioGRID and gene2go, beside pyarrow merely reading the same files.

    python benchmarks/large_files.py --rows 10000000

The files are made up, in a temporary folder, and packed as their publishers pack them. Each
measurement is a process of its own, so its time includes starting Python.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import IO

GENES = 20_000
HUMAN = 9606
BATCH_ROWS = 100_000
# About the shares of human rows in the real files.
HUMAN_IN_BIOGRID, HUMAN_IN_GENE2GO = 0.45, 0.04

# Every column, a batch at a time: keeping them all would take pyarrow longer, and gigabytes.
PYARROW_READ = """
import sys, zipfile
from pyarrow import csv
file = sys.argv[1]
if file.endswith(".zip"):
    archive = zipfile.ZipFile(file)
    file = archive.open(archive.namelist()[0])
print(sum(map(len, csv.open_csv(file, parse_options=csv.ParseOptions(delimiter="\\t")))))
"""


class Batch:
    """Random columns for `size` rows."""

    def __init__(self, seed: int, size: int) -> None:
        import numpy as np

        self.rng, self.size = np.random.default_rng(seed), size

    def numbers(self, most: int):
        return self.rng.integers(1, most + 1, self.size)

    def choice(self, *texts: str):
        import pyarrow as pa

        return pa.array(texts).take(self.numbers(len(texts)) - 1)

    def taxa(self, human_share: float):
        taxa = 20_000 + self.numbers(80)
        taxa[self.rng.random(self.size) < human_share] = HUMAN
        return taxa

    def genes(self, taxa):
        return self.numbers(GENES) + (taxa - HUMAN) * GENES


def text(*parts):
    import pyarrow as pa
    import pyarrow.compute as pc

    texts = (part if isinstance(part, str) else pa.array(part).cast("string") for part in parts)
    return pc.binary_join_element_wise(*texts, "")


def biogrid_columns(batch: Batch) -> dict:
    taxa = batch.taxa(HUMAN_IN_BIOGRID)
    genes = {"A": batch.genes(taxa), "B": batch.genes(taxa)}

    def both(name: str, make: Callable) -> dict:
        return {f"{name} Interactor {end}": make(ids) for end, ids in genes.items()}

    papers = batch.numbers(1000)
    proteins = {
        f"{database} Accessions Interactor {end}": text(prefix, ids)
        for end, ids in genes.items()
        for database, prefix in (("SWISS-PROT", "P"), ("TREMBL", "A0A"), ("REFSEQ", "NP_"))
    }
    terms = ("IDs", "Names", "Categories", "Qualifier IDs", "Qualifier Names", "Types")
    return {
        "#BioGRID Interaction ID": batch.numbers(10**8),
        **both("Entrez Gene", lambda ids: ids),
        **both("BioGRID ID", lambda ids: ids + 100_000),
        **both("Systematic Name", lambda ids: "-"),
        **both("Official Symbol", lambda ids: text("G", ids)),
        **both("Synonyms", lambda ids: text("ALIAS", ids, "|OLD", ids)),
        "Experimental System": batch.choice("Two-hybrid", "Affinity Capture-MS"),
        "Experimental System Type": batch.choice("physical", "physical", "genetic"),
        "Author": text("Author ", papers, " (2020)"),
        "Publication Source": text("PUBMED:", papers + 30_000_000),
        **both("Organism ID", lambda ids: taxa),
        "Throughput": batch.choice("High Throughput", "Low Throughput"),
        **dict.fromkeys(("Score", "Modification"), "-"),
        "Qualifications": batch.choice("-", "a hit in a screen, with a score above the cut-off"),
        "Tags": "-",
        "Source Database": "BIOGRID",
        **proteins,
        **{f"Ontology Term {name}": "-" for name in terms},
        **both("Organism Name", lambda ids: text("Species ", taxa)),
    }


def gene2go_columns(batch: Batch) -> dict:
    taxa = batch.taxa(HUMAN_IN_GENE2GO)
    terms = batch.numbers(10_000) + 1_000_000
    return {
        "#tax_id": taxa,
        "GeneID": batch.genes(taxa),
        "GO_ID": text("GO:", terms),
        "Evidence": batch.choice("IEA", "IEA", "IDA", "IBA"),
        "Qualifier": batch.choice("enables", "involved_in", "located_in"),
        "GO_term": text("regulation of process ", terms),
        "PubMed": text(batch.numbers(10**5) + 30_000_000),
        "Category": batch.choice("Function", "Process", "Component"),
    }


def write_rows(stream: IO[bytes], columns_of: Callable[[Batch], dict], rows: int) -> None:
    import pyarrow as pa
    from pyarrow import csv

    options = csv.WriteOptions(include_header=False, delimiter="\t", quoting_style="none")
    for start in range(0, rows, BATCH_ROWS):
        batch = Batch(start, min(BATCH_ROWS, rows - start))
        columns = {
            name: pa.repeat(values, batch.size) if isinstance(values, str) else values
            for name, values in columns_of(batch).items()
        }
        sink = pa.BufferOutputStream()
        csv.write_csv(pa.table(columns), sink, options)
        stream.write(b"" if start else "\t".join(columns).encode() + b"\n")
        stream.write(sink.getvalue().to_pybytes())


def write_files(folder: Path, rows: int) -> dict[str, Path]:
    from xopen import xopen

    names = {"gene-info": "gene_info", "obo": "go.obo", "biogrid": "BIOGRID-ALL.tab3.zip"}
    files = {format: folder / name for format, name in (names | {"gene2go": "gene2go.gz"}).items()}
    files["gene-info"].write_text(
        "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tdescription\ttype_of_gene\n"
        + "".join(f"{HUMAN}\t{n}\tG{n}\t-\t-\t-\t-\tprotein-coding\n" for n in range(1, GENES + 1))
    )
    files["obo"].write_text(
        "format-version: 1.2\n"
        + "".join(f"\n[Term]\nid: GO:{n}\nname: term {n}\n" for n in range(1_000_001, 1_010_001))
    )
    with (
        zipfile.ZipFile(files["biogrid"], "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("BIOGRID-ALL-1.0.0.tab3.txt", "w", force_zip64=True) as member,
    ):
        write_rows(member, biogrid_columns, rows)
    with xopen(files["gene2go"], "wb", threads=0) as stream:
        write_rows(stream, gene2go_columns, rows)
    return files


def measured(*arguments: object) -> tuple[str, dict[str, float]]:
    """What a Python process printed, and what it took."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE) as child:
        output = child.stdout.read().decode()
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {arguments}")
    return output, {
        "seconds": time.perf_counter() - started,
        "cpu": usage.ru_utime + usage.ru_stime,
        "megabytes": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
    }


def compare(folder: Path, files: dict[str, Path], rows: int) -> None:
    load = ("-m", "gerograph", "-w", folder / "workspace", "load", "--json")
    for format in ("gene-info", "obo"):
        measured(*load, format, files[format])
    print("| format | rows | kept | program | seconds | CPU seconds | peak MB | time ratio |")
    print("|---" * 8 + "|")
    for format in ("gene2go", "biogrid"):
        counted, reading = measured("-c", PYARROW_READ, files[format])
        report, loading = measured(*load, format, files[format])
        (layer,) = json.loads(report)["layers"]
        if not int(counted) == layer["read"] == rows:
            sys.exit(f"{format}: pyarrow read {counted} rows, gerograph {layer['read']}.")
        for program, cost in (("pyarrow", reading), ("gerograph", loading)):
            print(
                f"| {format} | {rows:,} | {layer['kept']:,} | {program} | {cost['seconds']:.1f} "
                f"| {cost['cpu']:.1f} | {cost['megabytes']:.0f} "
                f"| {cost['seconds'] / reading['seconds']:.1f} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=1_000_000, help="of each file")
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as name:
        # A child's peak memory starts from its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            files = pool.submit(write_files, Path(name), rows).result()
        compare(Path(name), files, rows)


if __name__ == "__main__":
    main()
