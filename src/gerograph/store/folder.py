"""A workspace's folder: its manifest, its layers' tables and its one lock."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
from filelock import FileLock, Timeout

from gerograph.errors import GerographError
from gerograph.safe_files import replacing
from gerograph.store.manifest import Layer, Manifest
from gerograph.store.tables import DamagedTableError, TableFolder
from gerograph.user_paths import user_path

log = logging.getLogger(__name__)
_OWN_ENTRIES = {"manifest.json", "lock", "layers", "resolved", "engine", "neo4j", "neo4j-import"}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = user_path(path).resolve()
        self.layers = TableFolder(self.path / "layers")
        self.resolved = TableFolder(self.path / "resolved")
        self.engine = self.path / "engine"
        self.private_server = self.path / "neo4j"
        self.import_files = self.path / "neo4j-import"
        self._manifest_file = self.path / "manifest.json"
        self._lock = FileLock(self.path / "lock")
        self._trials: dict[int, Manifest] = {}  # by thread

    def exists(self) -> bool:
        return self._manifest_file.is_file()

    def manifest(self) -> Manifest:
        if trial := self._trials.get(threading.get_ident()):
            return trial
        if not self.exists():
            raise GerographError(
                f"There is no workspace at {self.path}. Make one with `gerograph run` or "
                "`gerograph load`, or name another folder with -w."
            )
        try:
            return Manifest.from_json(self._manifest_file.read_text(encoding="utf-8"))
        except (ValueError, KeyError, TypeError) as error:
            raise GerographError(f"{self._manifest_file} is damaged ({error}).") from None

    def create(self) -> None:
        """Make an empty workspace here, unless there is one."""
        if self.exists():
            return
        # Unused files in these folders get deleted, so they must not be somebody else's.
        taken = [name for name in sorted(_OWN_ENTRIES - {"lock"}) if (self.path / name).is_dir()]
        if taken and not self.exists():
            raise GerographError(
                f"{self.path} has a folder '{taken[0]}' but no manifest.json, so it can't become "
                "a workspace. Choose another folder."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        with self.locked():
            if not self.exists():
                self.replace_manifest(Manifest())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held to change the workspace, and to read tables that a change could delete."""
        try:
            self._lock.acquire(timeout=1)
        except Timeout:
            log.info("Waiting for another command to finish with %s", self.path)
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    @contextmanager
    def trying(self, manifest: Manifest) -> Iterator[None]:
        """Within the block this thread, which holds the lock, sees `manifest`. No other does."""
        self._trials[threading.get_ident()] = manifest
        try:
            yield
        finally:
            del self._trials[threading.get_ident()]

    def replace_manifest(self, manifest: Manifest) -> None:
        with replacing(self._manifest_file) as draft:
            draft.write_text(manifest.to_json(), encoding="utf-8")

    def table(self, layer: Layer, name: str) -> pa.Table:
        try:
            return self.layers.read(layer.tables[name])
        except DamagedTableError as error:
            now = self.manifest().get(layer.key)
            if not now or now.tables != layer.tables:
                raise GerographError(
                    f"The layer {layer.key} was replaced or dropped while it was being read. "
                    "Run the command again."
                ) from None
            raise GerographError(
                f"The layer {layer.key} is damaged: {error} is missing or has changed. "
                "Load it again, or drop it."
            ) from None
