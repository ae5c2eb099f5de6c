"""Reads a TOML file that a user may have written."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gerograph.errors import GerographError
from gerograph.loaders.reading.text import TextFile


@contextmanager
def reading_toml(path: Path) -> Iterator[dict[str, Any]]:
    """Yields the document. Faults that the block finds in it are reported with the file's name."""
    file = TextFile(path)
    text = "".join(chunk.text for chunk in file.chunks())
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise file.error("its brackets are nested too deeply.") from None
    except ValueError as error:
        raise file.error(str(error)) from None
    try:
        yield document
    except GerographError as error:
        raise file.error(str(error)) from None
