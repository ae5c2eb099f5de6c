"""One run of a Java program, and the leases that keep it alive.

Each launch has a folder of its own, which is also the program's working directory. That ties the
process to the folder itself, not to its name or contents, so a copy never claims it. A lease is a
locked file in that folder: the system unlocks it however its holder ends.

Callers hold `control_lock` for everything but reading.
"""

import shutil
import subprocess
import sys
import threading
import time
import uuid
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import BaseFileLock, FileLock, Timeout

POLL_SECONDS = 0.02
# Time for a clean stop. A kill loses nothing, but the next start has to replay the log.
GRACE_SECONDS = 2


def control_lock(run_folder: Path) -> BaseFileLock:
    return FileLock(run_folder / "control.lock")


@dataclass(frozen=True)
class Launch:
    folder: Path

    @classmethod
    def create(cls, run_folder: Path) -> Launch:
        folder = run_folder / f"launch-{uuid.uuid4().hex[:12]}"
        folder.mkdir()
        return cls(folder)

    @classmethod
    def all_in(cls, run_folder: Path) -> list[Launch]:
        return [cls(folder) for folder in run_folder.glob("launch-*")]

    @property
    def pid_file(self) -> Path:
        return self.folder / "pid"

    @property
    def ready_file(self) -> Path:
        """Present while the program can be used."""
        return self.folder / "ready.json"

    @property
    def _tag(self) -> str:
        return f"-Dgerograph.launch={self.folder.name}"

    def start(
        self, command: Sequence[str], environment: Mapping[str, str], log: Path
    ) -> subprocess.Popen[bytes]:
        """Run a Java command under a watchdog, which exits when it does, with its status."""
        java, *arguments = command
        watchdog = [sys.executable, "-P", "-m", f"{__package__}.watchdog", str(self.folder)]
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        log.parent.mkdir(exist_ok=True)
        with log.open("wb") as output:
            # Detached, so that Ctrl-C in one holder's terminal does not reach a shared server.
            process = subprocess.Popen(
                [*watchdog, java, self._tag, *arguments],
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                creationflags=flags,
            )
        threading.Thread(target=process.wait, daemon=True).start()  # Leaves no zombie.
        return process

    def run(self, command: Sequence[str], environment: Mapping[str, str], log: Path) -> int:
        """Run a Java command to its end, or to the end of this process. Returns its status."""
        with self.new_lease():
            return self.start(command, environment, log).wait()

    def process(self) -> psutil.Process | None:
        """The running program, unless the recorded pid is stale or came with a copied folder."""
        with suppress(OSError, ValueError, psutil.Error):
            process = psutil.Process(int(self.pid_file.read_text()))
            if self._tag in process.cmdline() and self.folder.samefile(process.cwd()):
                return process
        return None

    def new_lease(self) -> BaseFileLock:
        return FileLock(self.folder / f"{uuid.uuid4().hex}.lease", thread_local=False)

    def keep(self) -> None:
        (self.folder / "kept").touch()

    def is_wanted(self) -> bool:
        if (self.folder / "kept").exists():
            return True
        for path in self.folder.glob("*.lease"):
            try:
                with FileLock(path, blocking=False):
                    pass
            except Timeout:
                return True
            path.unlink(missing_ok=True)
        return False

    def end(self, grace_seconds: float = 0) -> None:
        """End the program, by force once the grace is over, and remove the launch's folder."""
        process = self.process()
        self.ready_file.unlink(missing_ok=True)
        if process:
            with suppress(psutil.NoSuchProcess):
                if grace_seconds:
                    process.terminate()
                    _wait_for_exit(process, grace_seconds)
                process.kill()
                _wait_for_exit(process, 10)
        shutil.rmtree(self.folder, ignore_errors=True)


def _wait_for_exit(process: psutil.Process, seconds: float) -> None:
    # Not Process.wait: in the watchdog it would take the exit status from subprocess.
    deadline = time.monotonic() + seconds
    while process.is_running() and time.monotonic() < deadline:
        # A zombie's other threads can still hold the store's lock and the ports.
        if process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1:
            return
        time.sleep(POLL_SECONDS)
