"""Paths as users write them."""

import os
from pathlib import Path

from gerograph.errors import GerographError


def user_path(text: str | Path) -> Path:
    """With `~` expanded. `~hits.txt` and Excel's `~$hits.xlsx` name nobody's home, and stay."""
    if "\0" in str(text):
        raise GerographError(f"{str(text)[:60]!r} can't be the name of a file.")
    return Path(os.path.expanduser(text))  # noqa: PTH111  Path.expanduser raises for those.
