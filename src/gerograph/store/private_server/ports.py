"""Free loopback ports, the same ones as last time where possible."""

import json
import os
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

LOOPBACK = "127.0.0.1"


class Ports(NamedTuple):
    bolt: int
    http: int


def choose_ports(record: Path) -> Ports:
    # A copy of the folder has another inode, and leaves the original's ports to the original.
    owner = record.parent.stat().st_ino
    previous = Ports(0, 0)
    with suppress(OSError, ValueError, KeyError, TypeError):
        previous = Ports(*json.loads(record.read_text())[str(owner)])
    with ExitStack() as open_sockets:
        ports = Ports(*(_bind(open_sockets.enter_context(socket.socket()), p) for p in previous))
    record.write_text(json.dumps({owner: ports}))
    return ports


def _bind(probe: socket.socket, preferred: int) -> int:
    if os.name == "posix":
        # As the server does: connections that linger from the last run don't make a port busy.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        probe.bind((LOOPBACK, preferred))
    except OSError:
        probe.bind((LOOPBACK, 0))
    return int(probe.getsockname()[1])
