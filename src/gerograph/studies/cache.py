"""Keeps a study's finished parts in the workspace, so that an interrupted study resumes."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gerograph.safe_files import content_hash, replacing
from gerograph.store.manifest import digest_of
from gerograph.studies.findings import Bench

Arrays = dict[str, NDArray[Any]]
_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("gerograph", "numpy", "scipy", "scikit-learn")


def cached(
    bench: Bench,
    key_parts: Sequence[Any],
    compute: Callable[[], Mapping[str, ArrayLike]],
) -> Arrays:
    """Named arrays of numbers or text, computed unless an earlier call left them.

    `key_parts` are fit for JSON, and hold all that the result depends on: digests and settings.
    """
    path = bench.folder.path / "cache" / f"{digest_of(_code_version(), *key_parts)}.npz"
    try:
        # Workspaces get passed around, so nothing in one is ever unpickled.
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream, allow_pickle=False) as kept:
            return dict(kept)
    except OSError, ValueError, EOFError, BadZipFile, NotImplementedError:
        pass  # absent or damaged
    arrays = {name: np.asarray(values) for name, values in compute().items()}
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as draft:
        np.savez(draft, allow_pickle=False, **arrays)
    return arrays


@cache
def _code_version() -> str:
    files = sorted(_PACKAGE.rglob("*.py"))
    return digest_of([*map(version, _LIBRARIES), *map(content_hash, files)])
