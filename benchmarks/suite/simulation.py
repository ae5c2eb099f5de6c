"""Made-up files. At size 1 they are as large as the reference set's, with long-tailed degrees.

The ontology is the real one at every size, and terms are drawn as often as they are really used.
"""

import tarfile
from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd

GENES, EDGES, ANNOTATIONS, KNOWN = 20_000, 450_000, 300_000, 300
SPARSE_EDGES, SIGNALS, PATHWAYS, MAPS = 40_000, 60_000, 3_000, 300
AGES, TISSUES = np.repeat(np.arange(10, 90, 10), 3), 50
AMINO_ACIDS = np.frombuffer(b"ACDEFGHIKLMNPQRSTVWY", np.uint8)


def write_files(annotations: Path, folder: Path, size: float) -> None:
    rng = np.random.default_rng(0)
    ids = np.arange(1, round(GENES * size) + 1)
    fame = np.cumsum([20, *rng.lognormal(size=len(ids) - 1)])  # G1 is a hub at every size

    def famous(count: int) -> np.ndarray:
        return ids[np.searchsorted(fame, fame[-1] * rng.random(count))]

    def scaled(count: int) -> int:
        return max(1, round(count * size))

    def save(name: str, columns: dict[str, object]) -> None:
        pd.DataFrame(columns).to_csv(folder / name, sep="\t", index=False)

    def lines(name: str, texts: object) -> None:
        (folder / name).write_text("".join(f"{text}\n" for text in texts))

    def matrix(name: str, columns: int) -> None:
        values = rng.normal(8, 1, (columns, len(symbols[::2]))).round(3)
        save(name, {"gene": symbols[::2]} | {f"s{n}": row for n, row in enumerate(values)})

    terms = pd.read_csv(annotations, sep="\t", comment="!", header=None, usecols=[4])[4].to_numpy()
    symbols, count = [f"G{number}" for number in ids], scaled(ANNOTATIONS)
    coding = {"type_of_gene": "protein-coding"}
    save("gene_info", {"tax_id": 9606, "GeneID": ids, "Symbol": symbols} | coding)
    drawn = {"GeneID": famous(count), "GO_ID": rng.choice(terms, count)}
    save("gene2go", {"tax_id": 9606, **drawn, "Evidence": "IDA"})
    for name, edges in (("dense", EDGES), ("sparse", SPARSE_EDGES)):
        save(name, {"gene_a": famous(scaled(edges)), "gene_b": famous(scaled(edges))})
    save("genage", {"gene": famous(max(scaled(KNOWN), 60))})
    save("studied", {"gene": famous(max(scaled(4 * KNOWN), 400))})
    members = ("\t".join(f"G{g}" for g in famous(40)) for _ in range(scaled(PATHWAYS)))
    lines("pathways.gmt", (f"Pathway {n}\tna\t{genes}" for n, genes in enumerate(members)))
    matrix("brain", len(AGES))
    save("samples", {"sample": [f"s{n}" for n in range(len(AGES))], "age": AGES})
    matrix("tissues", TISSUES)
    pairs = zip(famous(scaled(SIGNALS)), famous(scaled(SIGNALS)), strict=True)
    lines("signals.sif", (f"G{a} activates G{b}" for a, b in pairs))
    sequences = (rng.choice(AMINO_ACIDS, 550).tobytes().decode() for _ in ids)
    lines("proteins.fasta", map(_protein, ids, sequences, strict=True))
    with tarfile.open(folder / "maps.tar", "w") as archive:
        for number in range(1, scaled(MAPS) + 1):
            text = _map(number, famous(80), rng.integers(80, size=(100, 2))).encode()
            member = tarfile.TarInfo(f"hsa{number:05}.xml")
            member.size = len(text)
            archive.addfile(member, BytesIO(text))


def _protein(gene: int, sequence: str) -> str:
    letter, (high, low) = "OPQ"[gene // 100_000 % 3], divmod(gene % 100_000, 10)
    accession = f"{letter}{high:04}{low}"
    return f">sp|{accession}|X{gene}_HUMAN Protein OS=Homo sapiens OX=9606 GN=G{gene}\n{sequence}"


def _map(number: int, genes: np.ndarray, arrows: np.ndarray) -> str:
    entries = (f'<entry id="{n}" name="hsa:{g}" type="gene"/>' for n, g in enumerate(genes))
    relations = (
        f'<relation entry1="{a}" entry2="{b}" type="PPrel">'
        '<subtype name="activation" value="x"/></relation>'
        for a, b in arrows
    )
    opening = f'<pathway org="hsa" number="{number:05}" title="Map {number}">'
    return "\n".join(['<?xml version="1.0"?>', opening, *entries, *relations, "</pathway>"])
