"""A source's folder in the user's cache.

Downloads go in a folder of their own inside it, so a file that a user put there by hand is never
mistaken for a damaged download, nor replaced.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from gerograph.errors import GerographError, listed
from gerograph.recipes.sources import Download, without_login
from gerograph.safe_files import file_checksum, flush_to_disk, replacing
from gerograph.user_cache import user_cache

_UNFINISHED = (".part", ".crdownload", ".download", ".tmp")  # as browsers name them


@dataclass(frozen=True)
class Receipt:
    url: str
    file: str
    sha256: str
    fetched: str


class SourceFolder:
    def __init__(self, source: Download) -> None:
        self.source = source
        self.path = user_cache() / "downloads" / source.name
        self.downloads = self.path / "fetched"
        self._receipt_file = self.downloads / ".receipt.json"

    def put_by_hand(self) -> Path | None:
        """It may have any name: browsers unpack and rename what they download."""
        files = [
            path
            for path in sorted(self.path.glob("[!.]*"))
            if path.is_file() and path.suffix not in _UNFINISHED
        ]
        if len(files) > 1:
            raise GerographError(
                f"{self.path} holds several files: {listed(path.name for path in files)}. "
                f"Leave only the one that is the source '{self.source.name}'."
            )
        return files[0] if files else None

    def receipt(self) -> Receipt | None:
        """Of the download, if it is from the table's address and is still as it came."""
        try:
            receipt = Receipt(**json.loads(self._receipt_file.read_text(encoding="utf-8")))
            checksum = file_checksum(self.downloads / receipt.file)
        except OSError, ValueError, TypeError, GerographError:
            return None
        source = self.source
        wanted = {(without_login(url), source.file_name(url)) for url in source.url}
        intact = checksum == receipt.sha256 == (source.sha256 or checksum).lower()
        return receipt if intact and (receipt.url, receipt.file) in wanted else None

    @contextmanager
    def locked(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path / ".lock"):
            yield

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty folder, for the holder of the lock. What a killed download left goes too."""
        folder = self.path / ".partial"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def keep(self, file: Path, url: str, checksum: str) -> Receipt:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        receipt = Receipt(without_login(url), file.name, checksum, now)
        self.downloads.mkdir(exist_ok=True)
        flush_to_disk(file)
        kept = file.replace(self.downloads / file.name)
        with replacing(self._receipt_file) as draft:
            draft.write_text(json.dumps(asdict(receipt), indent=1), encoding="utf-8")
        for older in set(self.downloads.iterdir()) - {kept, self._receipt_file}:
            older.unlink()
        return receipt
