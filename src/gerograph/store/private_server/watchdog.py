"""The parent of a launch's program. It ends the program when the last holder has died.

Arguments: the launch's folder, then the command.
"""

import ctypes
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from filelock import Timeout

from gerograph.store.private_server.launch import GRACE_SECONDS, Launch, control_lock

CHECK_SECONDS = 0.25
PR_SET_PDEATHSIG = 1


def watch(launch: Launch, command: list[str]) -> int:
    os.chdir(launch.folder)
    program = subprocess.Popen(
        command, preexec_fn=_die_with_parent if sys.platform == "linux" else None
    )
    try:
        launch.pid_file.write_text(str(program.pid))
        # Neo4j works by absolute paths, so it must not outlive a move or deletion of its folder.
        while launch.folder.is_dir() and launch.folder.samefile(os.curdir):
            with suppress(Timeout), control_lock(launch.folder.parent).acquire(blocking=False):
                if not launch.is_wanted():
                    launch.end(GRACE_SECONDS)
            with suppress(subprocess.TimeoutExpired):
                return program.wait(CHECK_SECONDS)
    finally:
        program.kill()
    return program.wait()


def _die_with_parent() -> None:
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(watch(Launch(Path(sys.argv[1])), sys.argv[2:]))
