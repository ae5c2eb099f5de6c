"""Reads many small files, from a folder or an archive, into memory and never onto disk."""

import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, cast

from gerograph.loaders.reading.text import TextFile, tar_members

MOST_MEMBERS = 10_000
LARGEST_MEMBER_BYTES = 20_000_000
LARGEST_TOTAL_BYTES = 300_000_000
Opener = Callable[[], AbstractContextManager[IO[bytes]]]


def members(file: TextFile, pattern: str) -> Iterator[tuple[TextFile, bytes]]:
    """The files whose names match `pattern`, or the one that --part names, or `file` itself.

    Each comes with a `TextFile` that serves only to name it in errors.
    """
    total = 0
    with file.errors_explained():
        for count, (name, stated_size, opener) in enumerate(_entries(file), 1):
            if count > MOST_MEMBERS:
                raise file.error(f"it holds over {MOST_MEMBERS:,} files.")
            content = None
            member = TextFile(file.path / name.lstrip("/"))
            if not name or _is_wanted(name, pattern, file.part):
                with opener() as stream:
                    content = stream.read(LARGEST_MEMBER_BYTES + 1)
                if len(content) > LARGEST_MEMBER_BYTES:
                    raise member.error(f"it is over {LARGEST_MEMBER_BYTES // 10**6} MB.")
            total += stated_size if content is None else len(content)
            if total > LARGEST_TOTAL_BYTES:
                raise file.error(f"it unpacks to over {LARGEST_TOTAL_BYTES // 10**6} MB.")
            if content is not None:
                yield member, content


def _is_wanted(name: str, pattern: str, part: str | None) -> bool:
    base = PurePosixPath(name).name
    if part is not None:
        return part in (name, base)
    return not base.startswith(".") and re.search(pattern, base, re.IGNORECASE) is not None


def _entries(file: TextFile) -> Iterator[tuple[str, int, Opener]]:
    """Each one's name, the bytes that must be unpacked to pass over it, and how to open it."""
    if file.path.is_dir():
        for path in sorted(file.path.iterdir()):
            if path.is_file():
                yield path.name, 0, TextFile(path).open_bytes
    elif zipfile.is_zipfile(file.path):
        with zipfile.ZipFile(file.path) as zipped:
            for entry in zipped.infolist():
                if entry.flag_bits & 1:
                    raise file.error("the archive needs a password. Unpack it first.")
                if not entry.is_dir():
                    yield entry.filename, 0, partial(zipped.open, entry)
    elif tarfile.is_tarfile(file.path):
        with tarfile.open(file.path) as tar:
            for info in tar_members(tar):
                # A folder or a link is counted, under a name that is never wanted.
                name = info.name if info.isfile() else "."
                yield name, info.size, cast(Opener, partial(tar.extractfile, info))
    else:
        yield "", 0, file.open_bytes
