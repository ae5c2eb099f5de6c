"""Tells when what was derived from the layers is out of date."""

from functools import cache
from pathlib import Path

import ladybug
import xxhash

from gerograph.store.manifest import Manifest, digest_of

_PACKAGE = Path(__file__).parents[1]
_SHAPING_THE_GRAPH = (
    "graph_schema/*.py",
    "identifiers/*.py",
    "loaders/reading/cells.py",
    "network/closure.py",
    "store/embedded/*.py",
    "store/projection/*.py",
)


@cache
def projection_version() -> str:
    """Changes with the code that turns layers into a graph, so no upgrade meets a stale cache."""
    files = sorted(path for pattern in _SHAPING_THE_GRAPH for path in _PACKAGE.glob(pattern))
    code = b"".join(path.read_bytes() for path in files)
    return xxhash.xxh3_64_hexdigest(code + str(ladybug.__version__).encode())


def graph_digest(manifest: Manifest) -> str:
    return digest_of(projection_version(), manifest.digest)
