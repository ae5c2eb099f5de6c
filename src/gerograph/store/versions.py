"""Tells when what was derived from the layers is out of date."""

from functools import cache
from pathlib import Path

import xxhash

from gerograph.store.manifest import Manifest, digest_of

_PACKAGE = Path(__file__).parents[1]
_SHAPING_THE_GRAPH = ("graph_schema", "identifiers", "store/projection")


@cache
def projection_version() -> str:
    """Changes with the code that turns layers into a graph, so no upgrade meets a stale cache."""
    files = sorted(path for part in _SHAPING_THE_GRAPH for path in (_PACKAGE / part).glob("*.py"))
    return xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in files))


def graph_digest(manifest: Manifest) -> str:
    return digest_of(projection_version(), manifest.digest)
