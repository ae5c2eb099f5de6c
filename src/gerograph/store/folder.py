"""A workspace's folder: its manifest, its layers' tables and its one lock."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
from filelock import FileLock, Timeout

from gerograph.errors import GerographError
from gerograph.safe_files import replacing
from gerograph.store.manifest import Layer, Manifest
from gerograph.store.tables import DamagedTableError, TableFolder

log = logging.getLogger(__name__)
_OWN_ENTRIES = {"manifest.json", "lock", "layers", "resolved", "engine", "neo4j", "neo4j-import"}


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.layers = TableFolder(self.path / "layers")
        self.resolved = TableFolder(self.path / "resolved")
        self.engine = self.path / "engine"
        self.private_server = self.path / "neo4j"
        self._manifest_file = self.path / "manifest.json"
        self._lock = FileLock(self.path / "lock")

    def exists(self) -> bool:
        return self._manifest_file.is_file()

    def manifest(self) -> Manifest:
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

    def replace_manifest(self, manifest: Manifest) -> None:
        for abandoned in self.path.glob(f".draft-*-{self._manifest_file.name}"):
            abandoned.unlink()
        with replacing(self._manifest_file) as draft:
            draft.write_text(manifest.to_json(), encoding="utf-8")

    def table(self, layer: Layer, name: str) -> pa.Table:
        try:
            return self.layers.read(layer.tables[name])
        except DamagedTableError as error:
            raise GerographError(
                f"The layer {layer.key} is damaged: {error} is missing or has changed. "
                "Load it again, or drop it."
            ) from None
