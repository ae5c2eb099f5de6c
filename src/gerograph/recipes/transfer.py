"""Brings one file from one address, and checks that it is whole and is data."""

import logging
import tarfile
import zipfile
from functools import partial
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path

import pooch
import requests
from urllib3.exceptions import HTTPError

from gerograph.errors import GerographError
from gerograph.loaders.reading.text import (
    ALWAYS_ALLOWED_BYTES,
    MOST_EXPANSION,
    TextFile,
    tar_members,
)
from gerograph.progress import progress

_PACKED = (".gz", ".tgz", ".zip", ".xz", ".bz2", ".zst", ".tar", ".xlsx", ".xls")
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)


class UnreachableError(GerographError):
    """Nobody answers at the address."""


def transfer(url: str, path: Path, *, timeout: float, retries: int) -> None:
    """`path` must not exist. An error's message is the cause alone."""
    pooch.get_logger().setLevel(logging.WARNING)  # it would print the address, login and all
    client = pooch.Pooch(path.parent, "", {path.name: None}, {path.name: url}, retries)
    try:
        client.fetch(path.name, downloader=partial(_attempt, name=path.name, timeout=timeout))
    except requests.exceptions.SSLError:
        raise GerographError("the server's certificate was not accepted.") from None
    except requests.Timeout:
        raise UnreachableError(f"no answer came within {timeout:g} s.") from None
    except requests.ConnectionError:
        raise UnreachableError("the server can't be reached. Are you offline?") from None
    except requests.HTTPError as error:
        raise GerographError(str(error)) from None
    except requests.exceptions.ChunkedEncodingError:
        raise GerographError("the download broke off or stalled.") from None
    except (requests.RequestException, ValueError) as error:
        raise GerographError(f"the request failed ({type(error).__name__}).") from None


def _attempt(url: str, draft: str, _client: object, *, name: str, timeout: float) -> None:
    """pooch tries again after an error of `requests`, and not after one of ours."""
    # Some publishers turn away Python's own User-Agent.
    headers = {"User-Agent": f"gerograph/{version('gerograph')}", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, timeout=timeout, stream=True) as response:
        if response.status_code != HTTPStatus.OK:
            cause = f"the server answered {response.status_code} {response.reason}".strip() + "."
            again = response.status_code in _WORTH_RETRYING
            raise requests.HTTPError(cause) if again else GerographError(cause)
        size, block = response.raw.length_remaining, b""
        # Servers label a .gz file as gzip-encoded; unpacking it would belie its name.
        blocks = response.raw.stream(1 << 16, decode_content=not name.endswith((".gz", ".tgz")))
        with Path(draft).open("wb") as out, progress(f"Downloading {name}", size) as advance:
            try:
                for block in blocks:
                    advance(out.write(block))
            except HTTPError as error:
                raise requests.exceptions.ChunkedEncodingError from error
        # With no stated length, a cut in plain text shows only as an unfinished line.
        unmeasured = size is None and not response.raw.chunked and not name.endswith(_PACKED)
        if unmeasured and block and not block.rstrip(b" ").endswith((b"\n", b">")):
            raise requests.exceptions.ChunkedEncodingError


def check_whole(path: Path) -> None:
    """Refuses a web page, an empty file and a cut or damaged archive, with the cause alone."""
    file = TextFile(path)
    try:
        with file.errors_explained():
            if zipfile.is_zipfile(path):
                _check_zip(path)
            elif path.name.endswith((".tar", ".tar.gz", ".tgz")) and tarfile.is_tarfile(path):
                with tarfile.open(path) as tar:
                    list(tar_members(tar))
            else:
                for _ in file.chunks():
                    pass
    except GerographError as error:
        raise GerographError(str(error).removeprefix(f"{path}: ")) from None


def _check_zip(path: Path) -> None:
    with zipfile.ZipFile(path) as zipped:
        most = max(ALWAYS_ALLOWED_BYTES, MOST_EXPANSION * path.stat().st_size)
        if sum(member.file_size for member in zipped.infolist()) > most:
            raise GerographError(f"it unpacks to over {MOST_EXPANSION} times its size.")
        if damaged := zipped.testzip():
            raise zipfile.BadZipFile(damaged)
