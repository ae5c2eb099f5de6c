"""Loading the reference graph into a running Neo4j, against offline `neo4j-admin import`.

    python benchmarks/neo4j_loading.py DATA_FOLDER [--heap 2g] [--runs 1]

Both start from the resolved tables and an empty store. The importer's time is that of its own
process: it leaves out writing the CSV files, and the indexes that the server builds afterwards.
The server is timed just after its start, and again, emptied, once Java has compiled its code.
CPU time is of this process and Java together.
"""

import argparse
import os
import shutil
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import neo4j
import psutil
from reference import load_reference

from gerograph import Workspace
from gerograph.store.folder import Folder
from gerograph.store.neo4j.import_files import write_import_files
from gerograph.store.neo4j.server import Server
from gerograph.store.neo4j.update import update
from gerograph.store.private_server import PrivateServer
from gerograph.store.projection import Projection

COUNT = "RETURN COUNT { (:!GerographMarker) } + COUNT { ()-->() }"


def cpu_seconds():
    """Of this process and its descendants, running or ended."""
    me = psutil.Process()
    return sum(sum(p.cpu_times()[:4]) for p in (me, *me.children(recursive=True)))


@contextmanager
def timed(results):
    wall, cpu = time.perf_counter(), cpu_seconds()
    yield
    results.append((time.perf_counter() - wall, cpu_seconds() - cpu))


@contextmanager
def connected(private):
    address = private.acquire()
    try:
        with closing(Server(address.bolt_uri, (address.username, address.password))) as server:
            yield server
    finally:
        private.stop()


def empty(private):
    address = private.address()
    login = (address.username, address.password)
    with (
        neo4j.GraphDatabase.driver(address.bolt_uri, auth=login) as driver,
        driver.session() as session,
    ):
        for match in ("()-[x]->()", "(x)"):
            session.run(
                f"MATCH {match} CALL (x) {{ DELETE x }} IN TRANSACTIONS OF 8000 ROWS"
            ).consume()


def measure(projection, scratch, heap, online, warm, offline):
    size = sum(part.size for part in projection.parts)
    private = PrivateServer(scratch / "online", heap=heap)
    with connected(private) as server:
        with timed(online):
            update(server, projection)
        assert server.rows(COUNT) == [[size]]
        empty(private)
        with timed(warm):
            update(server, projection)
        assert server.rows(COUNT) == [[size]]
    files = write_import_files(projection, scratch)
    private = PrivateServer(scratch / "offline", heap=heap)
    with timed(offline):
        private.bulk_import(*files)
    with connected(private) as server:
        assert server.rows(COUNT) == [[size]]
    return size


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--heap", default="2g")
    parser.add_argument("--runs", type=int, default=1)
    arguments = parser.parse_args()
    online, warm, offline = [], [], []
    with tempfile.TemporaryDirectory() as temporary:
        folder, scratch = Folder(Path(temporary) / "workspace"), Path(temporary) / "scratch"
        load_reference(Workspace(folder.path), arguments.data)
        projection = Projection(folder, folder.manifest())
        for _ in range(arguments.runs):
            scratch.mkdir()
            size = measure(projection, scratch, arguments.heap, online, warm, offline)
            shutil.rmtree(scratch)
    print(f"{size:,} nodes and relationships; heap {arguments.heap}; {os.cpu_count()} cores")
    print(f"{f'median of {arguments.runs}':24}{'wall':>8}{'CPU':>8}{'ratio':>8}")
    rows = {"Neo4j, just started": online, "Neo4j, warm": warm, "neo4j-admin import": offline}
    medians = {name: [median(x) for x in zip(*runs, strict=True)] for name, runs in rows.items()}
    for name, (wall, cpu) in medians.items():
        print(f"{name:24}{wall:8.1f}{cpu:8.1f}{wall / medians['neo4j-admin import'][0]:8.2f}")


if __name__ == "__main__":
    main()
