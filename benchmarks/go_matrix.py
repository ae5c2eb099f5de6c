"""From files to a propagated GO matrix, beside goatools: python benchmarks/go_matrix.py DATA"""

import gzip
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from timing import timed

FILES = {
    "gene-info": "human/ids/Homo_sapiens.gene_info.gz",
    "obo": "human/go/go.2019-01-27.obo.gz",
    "gaf": "human/go/goa_human.2019-01.gaf.gz",
}


def with_goatools(folder: Path) -> dict[str, float]:
    import numpy as np
    from goatools.anno.gaf_reader import GafReader
    from goatools.anno.update_association import update_association
    from goatools.obo_parser import GODag
    from scipy import sparse

    ontology = GODag(str(folder / "obo"), optional_attrs={"relationship"}, prt=None)
    annotations = GafReader(str(folder / "gaf"), prt=None)
    start = time.perf_counter()
    terms_of = annotations.get_id2gos(namespace="all", prt=None)
    update_association(terms_of, ontology, relationships={"part_of"}, prt=None)
    columns = {}
    places = [columns.setdefault(t, len(columns)) for terms in terms_of.values() for t in terms]
    starts = np.cumsum([0, *map(len, terms_of.values())])
    matrix = sparse.csr_array((np.ones(len(places)), places, starts))
    return {"cells": matrix.nnz, "loaded": time.perf_counter() - start}


def with_gerograph(folder: Path) -> dict[str, float]:
    from gerograph import Workspace

    workspace = Workspace(tempfile.mkdtemp(dir=folder))
    for name in FILES:
        workspace.load(name, folder / name)
    matrix = workspace.features("go").matrix
    return {"cells": matrix.nnz, "workspace": str(workspace.path)}


def from_workspace(folder: Path) -> dict[str, float]:
    from gerograph import Workspace
    from gerograph.features import export  # noqa: F401  (imports are not part of `loaded`)

    start = time.perf_counter()
    matrix = Workspace(folder).features("go").matrix
    return {"cells": matrix.nnz, "loaded": time.perf_counter() - start}


def main(data: Path) -> None:
    def run(job: str, folder: Path | str) -> tuple[float, dict]:
        found = timed([sys.executable, __file__, job, folder], repeats=3)
        return found.seconds, json.loads(found.output.splitlines()[-1])

    with tempfile.TemporaryDirectory() as folder:
        for name, path in FILES.items():  # goatools reads only plain files
            with gzip.open(data / path) as packed, Path(folder, name).open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        peer_seconds, peer = run("with_goatools", folder)
        seconds, ours = run("with_gerograph", folder)
        again_seconds, again = run("from_workspace", ours["workspace"])
    print(f"cells: goatools {peer['cells']:,} (by protein), gerograph {ours['cells']:,} (by gene)")
    for title, theirs, own in (
        ("a new process, from the files", peer_seconds, seconds),
        ("a new process, once loaded", peer_seconds, again_seconds),
        ("the matrix alone, both loaded", peer["loaded"], again["loaded"]),
    ):
        print(f"{title}: goatools {theirs:.2f} s, gerograph {own:.2f} s, {theirs / own:.1f}x")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
    else:
        main(Path(sys.argv[1]))
