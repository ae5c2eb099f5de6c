"""Times each view of the explorer: python benchmarks/explorer.py WORKSPACE [GENE]

The workspace needs a run, and is not changed. With age weights, their view is timed too.
"""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import requests
from timing import GEROGRAPH, timed

REPEATS = 3
PARTNERS = "MATCH (:Gene {{symbol: '{}'}})-[:INTERACTS_WITH]-(p) RETURN DISTINCT p.symbol"


@contextmanager
def _served(workspace_path: str | Path, neo4j: str | None) -> Iterator[str]:
    options = ["-w", workspace_path, *(["--neo4j", neo4j] if neo4j else [])]
    command = [*GEROGRAPH, *options, "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            if not (address := re.search(r"http://\S+", server.stdout.readline())):
                sys.exit(f"Failed: {command}")
            yield address[0]
        finally:
            server.terminate()


def view_times(workspace_path: str | Path, gene: str, neo4j: str | None = None) -> dict[str, float]:
    """Seconds until each view's whole answer has arrived: the median of a few requests.

    `gene` is a symbol. The console is timed only with `neo4j`, so no private server is started.
    """
    start = time.perf_counter()
    with _served(workspace_path, neo4j) as address, requests.Session() as session:
        session.trust_env = False  # no proxy

        def ask(path: str, form: dict[str, str] | None = None, **query: str | int) -> str:
            answer = session.request("POST" if form else "GET", address + path, query, form)
            answer.raise_for_status()
            return answer.text

        def seconds(path: str, form: dict[str, str] | None = None, **query: str | int) -> float:
            taken = []
            for _ in range(REPEATS):
                start = time.perf_counter()
                ask(path, form, **query)
                taken.append(time.perf_counter() - start)
            return statistics.median(taken)

        ask("")
        times = {
            "start to first page": time.perf_counter() - start,
            "candidates": seconds(""),
            "candidates, filtered and sorted": seconds("", text="kinase", sort="symbol"),
            "search suggestions": seconds("suggestions", text=gene[:2]),
            "gene": seconds("gene", name=gene),
            "neighbourhood": seconds("neighbourhood", name=gene),
            "neighbourhood, 100 partners": seconds("neighbourhood", name=gene, partners=100),
        }
        if weights := re.search(r'value="(weights:[\w-]+)"', ask("gene", name=gene)):
            times["neighbourhood by age"] = seconds("neighbourhood", name=gene, links=weights[1])
        times["download, TSV"] = seconds("candidates.tsv")
        times["download, Excel"] = seconds("candidates.xlsx")
        if neo4j:
            times["console"] = seconds("query", {"text": PARTNERS.format(gene)})
        return times


if __name__ == "__main__":
    unit = timed([sys.executable, "-c", "import pandas"], 3).seconds
    print("Time, and time as a multiple of `python -c 'import pandas'`")
    for view, taken in view_times(sys.argv[1], (*sys.argv[2:], "TP53")[0]).items():
        print(f"{view:<36}{taken:6.2f} s {taken / unit:6.2f}x")
