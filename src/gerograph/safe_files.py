"""Writing files so that they are whole or absent, and so that text in them stays text."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import psutil
import xxhash

from gerograph.errors import GerographError
from gerograph.user_paths import user_path

if TYPE_CHECKING:
    import pandas as pd

FORMULA = r"^([=+\-@\t\r].)"  # how a text starts that a spreadsheet would run


def content_hash(path: Path) -> str:
    """Quick enough to run on every read. It detects damage, not forgery."""
    digest = xxhash.xxh3_128()
    with path.open("rb", buffering=0) as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def file_checksum(path: Path) -> str:
    """The SHA-256 of a user's file, or of the names and checksums of a folder's files."""
    if path.is_dir():
        files = sorted(entry for entry in path.iterdir() if entry.is_file())
        return hashlib.sha256(
            repr([(f.name, file_checksum(f)) for f in files]).encode()
        ).hexdigest()
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError as error:
        raise GerographError(f"{path}: {error.strerror}.") from None


def is_intact(path: Path, expected_hash: str) -> bool:
    return path.is_file() and content_hash(path) == expected_hash


def flush_to_disk(path: Path) -> None:
    if path.is_dir() and os.name == "nt":
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def output_path(path: str | Path, suffixes: Sequence[str]) -> Path:
    """Checked before the work that will fill it."""
    path = user_path(path)
    if path.suffix.lower() not in suffixes:
        *others, last = suffixes
        choices = f"{', '.join(others)} or {last}" if others else last
        raise GerographError(f"{path}: the name must end in {choices}.")
    if not path.parent.is_dir():
        raise GerographError(f"{path}: there is no folder {path.parent}.")
    return path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a path to write, which takes the place of `path` if the block succeeds."""
    draft = _new_draft(path)
    try:
        yield draft
        flush_to_disk(draft)
        draft.replace(path)
        flush_to_disk(path.parent)
    except OSError as error:
        if error.errno and str(error.filename or draft) == str(draft):  # a failed write names none
            raise OSError(error.errno, os.strerror(error.errno), str(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A folder in which to prepare `path`. It goes with the block or, after a kill, the next."""
    (scratch := _new_draft(path)).mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch)


def _new_draft(path: Path) -> Path:
    """Also removes the drafts of `path` that were left by processes which have since died."""
    pattern = re.compile(rf"\.draft-(\d{{1,9}})-[0-9a-f]{{8}}-{re.escape(path.name)}")
    for other in path.parent.glob(".draft-*"):
        if (found := pattern.fullmatch(other.name)) and not psutil.pid_exists(int(found[1])):
            with suppress(OSError):  # it may be another user's
                shutil.rmtree(other) if other.is_dir() else other.unlink()
    return path.with_name(f".draft-{os.getpid()}-{secrets.token_hex(4)}-{path.name}")


def inert_text(frame: pd.DataFrame) -> pd.DataFrame:
    """With an apostrophe before each text that a spreadsheet would run as a formula."""
    inert = frame.copy()
    for place, dtype in enumerate(frame.dtypes):
        if dtype == "str":
            inert.isetitem(place, frame.iloc[:, place].str.replace(FORMULA, r"'\1", regex=True))
    inert.columns = frame.columns.astype("str").str.replace(FORMULA, r"'\1", regex=True)
    return inert
