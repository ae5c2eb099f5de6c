"""Makes the publishers' files available, from the cache if they are there."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from gerograph.errors import GerographError
from gerograph.recipes.download_cache import Receipt, SourceFolder
from gerograph.recipes.sources import (
    Download,
    read_sources,
    source_named,
    user_table,
    without_login,
)
from gerograph.safe_files import file_checksum
from gerograph.settings import Settings

log = logging.getLogger(__name__)
Status = Literal["downloaded", "cached", "by hand", "absent"]


class FetchSettings(Settings):
    refresh: bool = False
    list_only: bool = False
    timeout: float = Field(60, gt=0, le=3600)  # seconds of silence
    retries: int = Field(2, ge=0, le=10)


@dataclass(frozen=True)
class Fetched:
    name: str
    status: Status
    path: Path | None
    size: int | None
    sha256: str | None
    fetched: str | None
    folder: Path  # where a file may be put by hand
    url: str
    format: str | None
    publisher: str | None
    release: str | None
    licence: str
    citation: str
    restricted: bool
    login: bool
    large: bool
    confirmed: bool


def fetch(sources: Iterable[str] = (), **options: Any) -> list[Fetched]:
    """The named sources with those that they need; by default, the open ones that are not large."""
    settings, table = FetchSettings.checked(**options), read_sources()
    named = [source_named(n, table) for n in ([sources] if isinstance(sources, str) else sources)]
    needed = [source_named(name, table) for source in named for name in source.needs]
    chosen = list({source.name: source for source in named + needed}.values())
    if settings.list_only:
        return [_at_hand(SourceFolder(source)) for source in chosen or table.values()]
    usual = [x for x in table.values() if not (x.restricted or x.login or x.large)]
    return obtain(chosen or usual, settings, allowed={source.name for source in named})


def obtain(
    sources: list[Download], settings: FetchSettings, allowed: Iterable[str] = ()
) -> list[Fetched]:
    """Goes on past a failure, so that one message names every file that is missing.

    A restricted source is downloaded only if `allowed`, or needed by a restricted one that is.
    """
    from gerograph.recipes.transfer import UnreachableError

    allowed = set(allowed)
    allowed |= {n for x in sources if x.restricted and x.name in allowed for n in x.needs}
    found, failures = [], []
    for source in sources:
        if source.restricted:
            log.warning("'%s' has restricted terms: %s", source.name, source.licence)
        try:
            found.append(_obtained(SourceFolder(source), settings, source.name in allowed))
        except GerographError as error:
            failures.append(str(error))
            if isinstance(error, UnreachableError):  # probably offline: don't wait on the others
                settings = settings.model_copy(update={"retries": 0})
    if failures:
        raise GerographError("\n".join(failures))
    return found


def _obtained(folder: SourceFolder, settings: FetchSettings, allowed: bool) -> Fetched:
    source, found = folder.source, _at_hand(folder)
    if found.path and found.status == "by hand":
        if settings.refresh:
            log.warning("%s was put there by hand. Remove it to download afresh.", found.path)
        if fault := _fault(source, found.path, found.sha256 or ""):
            raise GerographError(f"The source '{source.name}', {found.path}: {fault}")
        return found
    if found.path and not settings.refresh:
        return found
    if source.restricted and not allowed and not source.login:
        raise GerographError(
            f"The source '{source.name}' is downloaded only if you ask for it. "
            f"If its terms suit you, run `gerograph fetch {source.name}`."
        )
    try:
        with folder.locked():
            if source.login:
                raise GerographError(
                    f"The source '{source.name}' needs a login. Download it from {found.url} "
                    f"and put the file in {folder.path}"
                )
            if not settings.refresh and (receipt := folder.receipt()):  # another process was first
                return _from_receipt(folder, "cached", receipt)
            return _from_receipt(folder, "downloaded", _downloaded(folder, settings))
    except OSError as error:
        raise GerographError(
            f"The source '{source.name}' can't be saved in {folder.path}: {error.strerror}. "
            "Set GEROGRAPH_CACHE to another folder."
        ) from None


def _downloaded(folder: SourceFolder, settings: FetchSettings) -> Receipt:
    from gerograph.recipes.transfer import transfer

    source, errors = folder.source, {}
    for url in source.url:
        log.info("Downloading %s from %s", source.name, without_login(url))
        with folder.scratch() as scratch:
            file = scratch / source.file_name(url)
            try:
                transfer(url, file, timeout=settings.timeout, retries=settings.retries)
                checksum = file_checksum(file)
                if fault := _fault(source, file, checksum, source.least_bytes):
                    raise GerographError(fault)
            except GerographError as error:
                errors[without_login(url)] = last = error
            else:
                return folder.keep(file, url, checksum)
    causes = "".join(f"\n  {url}: {error}" for url, error in errors.items())
    raise type(last)(
        f"The source '{source.name}' could not be fetched.{causes}\n"
        f"  Put the file by hand in {folder.path}\n  or give another address in {user_table()}"
    )


def _fault(source: Download, file: Path, checksum: str, least_bytes: int = 1) -> str | None:
    from gerograph.recipes.transfer import check_whole

    try:
        check_whole(file)
    except GerographError as error:
        return str(error)
    if (size := file.stat().st_size) < least_bytes:
        return f"it has only {size:,} bytes, and should have over {least_bytes:,}."
    if source.sha256 and checksum != source.sha256.lower():
        return f"its checksum is {checksum}, not the one in the table of sources."
    return None


def _at_hand(folder: SourceFolder) -> Fetched:
    if path := folder.put_by_hand():
        return _described(folder, "by hand", path, file_checksum(path))
    receipt = folder.receipt()
    return _from_receipt(folder, "cached", receipt) if receipt else _described(folder, "absent")


def _from_receipt(folder: SourceFolder, status: Status, receipt: Receipt) -> Fetched:
    return _described(folder, status, folder.downloads / receipt.file, receipt.sha256, receipt)


def _described(
    folder: SourceFolder,
    status: Status,
    path: Path | None = None,
    sha256: str | None = None,
    receipt: Receipt | None = None,
) -> Fetched:
    source = folder.source
    return Fetched(
        status=status,
        path=path,
        size=path.stat().st_size if path else None,
        sha256=sha256,
        fetched=receipt.fetched if receipt else None,
        folder=folder.path,
        url=receipt.url if receipt else without_login(source.url[0]),
        release=None if status == "by hand" else source.release,
        **source.model_dump(exclude={"url", "release", "file", "needs", "sha256", "least_bytes"}),
    )
