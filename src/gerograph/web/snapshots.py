"""Still copies of a workspace, so that a page neither waits for a change nor shows half of one.

A workspace's files are replaced but never edited, so a copy is a folder of hard links.
"""

import logging
import os
import shutil
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from gerograph.store.engines import Engines
from gerograph.store.folder import Folder
from gerograph.workspace import Workspace

log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 0.3


class Snapshots:
    def __init__(self, live: Workspace) -> None:
        self._folder = Folder(live.path)
        self._turn = threading.Lock()
        self._latest = self._taken()

    def current(self) -> Workspace:
        """The workspace as it is, or as it was before a change that is still under way."""
        with self._turn:
            if self._folder.manifest() != self._latest.manifest():
                if self._is_busy():
                    log.warning(
                        "Another command is at work on the workspace. Its changes will show "
                        "when it has finished."
                    )
                else:
                    self._latest = self._taken()
            return self._latest

    def _is_busy(self) -> bool:
        with suppress(Timeout), FileLock(self._folder.path / "lock", _PATIENCE_SECONDS):
            return False
        return True

    def _taken(self) -> Workspace:
        # The graph is built in the workspace itself, where the commands can use it too.
        with self._folder.locked(), Engines(self._folder, None).graph():
            return _copy_of(self._folder)


def _copy_of(folder: Folder) -> Workspace:
    """Hold the folder's lock. The copy is deleted when its last reader has let go of it."""
    home = folder.path / "cache" / "explorer"
    home.mkdir(parents=True, exist_ok=True)
    for earlier in list(home.iterdir()):  # those of an explorer that was killed
        with suppress(Timeout, OSError), _lease(earlier).acquire(blocking=False):
            shutil.rmtree(earlier, ignore_errors=True)

    copy = Workspace(mkdtemp(dir=home))
    (lease := _lease(copy.path)).acquire()
    weakref.finalize(copy, _delete, copy.path, lease)
    for part in (folder.layers.folder, folder.resolved.folder, folder.engine):
        if part.is_dir():
            shutil.copytree(part, copy.path / part.name, copy_function=_link)
    Folder(copy.path).replace_manifest(folder.manifest())
    return copy


def _lease(copy: Path) -> FileLock:
    return FileLock(copy / "lease", thread_local=False)


def _link(source: str, target: str) -> None:
    try:
        os.link(source, target)
    except OSError:  # a file system with no hard links
        shutil.copy(source, target)


def _delete(copy: Path, lease: FileLock) -> None:
    lease.release()
    shutil.rmtree(copy, ignore_errors=True)
