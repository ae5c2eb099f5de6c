"""GO enrichment of GenAge, beside goatools: python benchmarks/enrichment.py DATA"""

import gzip
import json
import sys
import tempfile
import time
from pathlib import Path

from go_matrix import FILES
from timing import GEROGRAPH, timed

NAMESPACES = ("BP", "MF", "CC")


def with_goatools(folder: Path) -> dict:
    from goatools.anno.gaf_reader import GafReader
    from goatools.go_enrichment import GOEnrichmentStudy
    from goatools.obo_parser import GODag

    ontology = GODag(str(folder / "obo"), optional_attrs={"relationship"}, prt=None)
    annotations = GafReader(str(folder / "gaf"), prt=None).associations
    genes, background = (set((folder / name).read_text().split()) for name in ("set", "genome"))
    start, p_values = time.perf_counter(), {}
    for namespace in NAMESPACES:
        terms_of = {}
        for row in annotations:
            if namespace == row.NS and row.DB_Symbol in background and "NOT" not in row.Qualifier:
                terms_of.setdefault(row.DB_Symbol, set()).add(row.GO_ID)
        study = GOEnrichmentStudy(
            set(terms_of), terms_of, ontology, relationships={"part_of"}, methods=["fdr_bh"]
        )
        results = study.run_study(genes & set(terms_of), prt=None)
        p_values |= {r.GO: r.p_fdr_bh for r in results if r.enrichment == "e"}
    found = [term for term, rate in p_values.items() if rate < 0.05]
    return {"terms": found, "loaded": time.perf_counter() - start}


def from_workspace(folder: Path) -> dict:
    from gerograph import Workspace
    from gerograph.explore import enrichment  # noqa: F401  (imports are not part of `loaded`)

    start = time.perf_counter()
    found = Workspace(folder / "workspace").enrich("genage", source="go")["term"].tolist()
    return {"terms": found, "loaded": time.perf_counter() - start}


def main(data: Path) -> None:
    from gerograph import Workspace
    from gerograph.explore.lookups import details

    def run(job: str) -> tuple[float, dict]:
        found = timed([sys.executable, __file__, job, folder])
        return found.seconds, json.loads(found.output.splitlines()[-1])

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workspace = Workspace(folder / "workspace")
        for format, path in FILES.items():  # goatools reads only plain files
            (folder / format).write_bytes(gzip.decompress((data / path).read_bytes()))
            workspace.load(format, folder / format)
        workspace.load("genage", data / "human/aging/genage_human.csv")
        (folder / "set").write_text(" ".join(workspace.gene_set("genage")["symbol"]))
        genome = workspace.features("go").genes
        with workspace._engines.graph() as graph:
            (folder / "genome").write_text(" ".join(details(graph, genome)["symbol"]))
        (peer_seconds, peer), (_, ours) = run("with_goatools"), run("from_workspace")
        command = [*GEROGRAPH, "-w", workspace.path, "enrich", "genage", "--source", "go"]
        seconds, elim = (timed(c, 3).seconds for c in (command, [*command, "--method", "elim"]))
    shared = len(set(peer["terms"]) & set(ours["terms"]))
    print(
        f"terms: goatools {len(peer['terms']):,}, gerograph {len(ours['terms']):,}, both {shared:,}"
    )
    for title, theirs, own in (
        ("a new process", peer_seconds, seconds),
        ("the tests alone, both loaded", peer["loaded"], ours["loaded"]),
    ):
        print(f"{title}: goatools {theirs:.2f} s, gerograph {own:.2f} s, {theirs / own:.1f}x")
    print(f"with elim: {elim:.2f} s")


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(globals()[sys.argv[1]](Path(sys.argv[2]))))
    else:
        main(Path(sys.argv[1]))
