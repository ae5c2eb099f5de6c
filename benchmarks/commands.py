"""Time and peak memory of each command on the reference set: python benchmarks/commands.py DATA"""

import json
import os
import sys
import tempfile
from pathlib import Path

from timing import GEROGRAPH, timed

LOAD = (
    "import sys; from pathlib import Path; sys.path.insert(0, sys.argv[1]); "
    "from gerograph import Workspace; from reference import load_reference; "
    "load_reference(Workspace(sys.argv[2]), Path(sys.argv[3]))"
)
LOOK_UPS = ("top", "explain SRC", "neighbourhood TP53")
COOKBOOK_QUERY = "known-partners -p gene=SRC"


def main(data: Path, folder: Path) -> None:
    workspace = folder / "reference"

    def show(title: str, command: list, repeats: int = 1) -> None:
        found = timed(command, repeats)
        ratio = found.seconds / timed([sys.executable, "-c", "import pandas"], 5).seconds
        print(
            f"{title:<52}{found.seconds:6.2f} s {found.megabytes:6.0f} MB {ratio:6.1f}x", flush=True
        )

    def command(words: str, repeats: int = 1, note: str = "") -> None:
        show(words + note, [*GEROGRAPH, "-w", workspace, *words.split()], repeats)

    print("Time, peak memory, and time as a multiple of `python -c 'import pandas'`")
    show("run (the starter)", [*GEROGRAPH, "-w", folder / "starter", "run"])
    show(
        "load the ten files (Python)",
        [sys.executable, "-c", LOAD, Path(__file__).parent, workspace, data],
    )
    command("train --labels genage", note=" (builds the graph)")
    command("train --labels genage --repeats 10")
    for words in ("--help", "info", *LOOK_UPS, "top --max-per-group 2"):
        command(words, repeats=5)
    for words in ("report", "features go --out go.npz", "features go --out go.parquet"):
        command(words)

    command("neo4j start", note=" (fills the server)")
    try:
        command(f"query {COOKBOOK_QUERY}", repeats=5)
        address = json.loads(
            timed([*GEROGRAPH, "-w", workspace, "neo4j", "status", "--json"]).output
        )
        os.environ["GEROGRAPH_NEO4J"] = address["bolt_uri"]
        os.environ["NEO4J_PASSWORD"] = Path(address["password_file"]).read_text().strip()
        command("train --labels genage", note=" (Neo4j)")
        for words in LOOK_UPS:
            command(words, repeats=5, note=" (Neo4j)")
    finally:
        os.environ.pop("GEROGRAPH_NEO4J", None)
        command("neo4j stop")
    command(f"query {COOKBOOK_QUERY}", note=" (server down)")


if __name__ == "__main__":
    data_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(data_folder, Path(scratch))
