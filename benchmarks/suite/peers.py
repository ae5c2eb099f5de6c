"""The scripts that time gerograph beside other tools."""

import subprocess
import sys
from pathlib import Path

from suite.tables import failures

DATA = "DATA"
SCRIPTS = {
    "go_matrix": [DATA],
    "enrichment": [DATA],
    "paths": [DATA],
    "graphlets": [DATA],
    "kegg_influence": [DATA],
    "predictors": [DATA, "--task", "genage", "--method", "kerepesi"],
    "nested_grid": [DATA],
    "modules": [DATA],
    "targets": [DATA],
    "neo4j_loading": [DATA],
    "large_files": [],
}


def run_peer(name: str, data: Path, limit: float) -> None:
    arguments = SCRIPTS[name]
    print(f"\n### `{' '.join([f'python benchmarks/{name}.py', *arguments])}`\n\n```", flush=True)
    script = Path(__file__).parents[1] / f"{name}.py"
    command = [sys.executable, "-u", script, *(data if a == DATA else a for a in arguments)]
    try:
        subprocess.run(command, check=True, timeout=limit)
    except subprocess.TimeoutExpired:
        print(f"Stopped after {limit:.0f} s.")
    except subprocess.CalledProcessError:
        failures.append(name)
    print("```", flush=True)
