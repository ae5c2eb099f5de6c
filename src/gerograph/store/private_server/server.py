"""The private server of one folder, shared by everything that holds a lease on it."""

import atexit
import json
import logging
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from filelock import BaseFileLock

from gerograph.errors import GerographError
from gerograph.store.private_server.home import Home
from gerograph.store.private_server.importer import import_store
from gerograph.store.private_server.launch import GRACE_SECONDS, Launch, control_lock
from gerograph.store.private_server.password import USERNAME, read_password
from gerograph.store.private_server.ports import LOOPBACK, Ports
from gerograph.store.private_server.settings import default_heap
from gerograph.store.private_server.startup import start_server

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Address:
    bolt_uri: str
    browser_url: str
    username: str
    password: str = field(repr=False)
    password_file: Path


class _Running(NamedTuple):
    launch: Launch
    address: Address


class _Lease(NamedTuple):
    launch: Launch
    lock: BaseFileLock
    holder_pid: int


class PrivateServer:
    """Neo4j with its store in `home`.

    `heap` (such as "512m") and `settings` (for neo4j.conf) apply when this object is the one that
    starts the server. A server that is already running is used as it is.
    """

    def __init__(
        self,
        home: Path,
        *,
        heap: str | None = None,
        settings: Mapping[str, str] = MappingProxyType({}),
    ) -> None:
        self._home = Home(home.resolve())
        self._heap = heap or default_heap()
        self._settings = dict(settings)
        self._lease: _Lease | None = None

    def address(self) -> Address | None:
        """Where this folder's server answers, if it is running."""
        running = self._running()
        return running.address if running else None

    def acquire(self, *, keep: bool = False) -> Address:
        """Take a lease, starting the server if need be. With `keep`, it runs until `stop`."""
        with self._in_control():
            launch, address = self._running() or self._start()
            self._take_lease(launch)
            if keep:
                launch.keep()
            return address

    def release(self) -> None:
        """Give up the lease. The server ends with its last lease, unless it is kept."""
        lease = self._lease
        if lease is None or lease.holder_pid != os.getpid():  # A fork does not own its parent's.
            return
        self._drop_lease()
        if lease.launch.folder.exists():
            with self._in_control():
                if not lease.launch.is_wanted():
                    lease.launch.end(GRACE_SECONDS)

    def stop(self) -> bool:
        """End the server, whoever is using it. Returns whether it was running."""
        was_running = False
        if self._home.run.exists():
            with self._in_control():
                was_running = self._end_launches()
        self._drop_lease()
        return was_running

    def has_data(self) -> bool:
        """Whether a store exists, even an empty one."""
        return self._home.has_data()

    def bulk_import(self, nodes: Sequence[Path], relationships: Sequence[Path]) -> None:
        """Create the store from CSV files in `neo4j-admin`'s format, unless there is one."""
        with self._in_control():
            if self.has_data():
                return
            self._end_launches()
            launch = Launch.create(self._home.run)
            try:
                files = {"nodes": nodes, "relationships": relationships}
                import_store(self._home, launch, files, self._heap, self._settings)
            finally:
                launch.end()

    def _running(self) -> _Running | None:
        for launch in Launch.all_in(self._home.run):
            with suppress(OSError, ValueError):
                record = json.loads(launch.ready_file.read_text())
                # After a move, the server still writes to the old path and cannot be used.
                if launch.process() and self._home.folder.samefile(record["home"]):
                    return _Running(launch, self._address_at(Ports(*record["ports"])))
        return None

    def _address_at(self, ports: Ports) -> Address:
        return Address(
            bolt_uri=f"bolt://{LOOPBACK}:{ports.bolt}",
            browser_url=f"http://{LOOPBACK}:{ports.http}/browser/",
            username=USERNAME,
            password=read_password(self._home.password_file),
            password_file=self._home.password_file,
        )

    def _start(self) -> _Running:
        log.info("Starting the private Neo4j")
        self._end_launches()
        launch = Launch.create(self._home.run)
        self._take_lease(launch)
        try:
            ports = start_server(self._home, launch, self._heap, self._settings)
            launch.ready_file.write_text(
                json.dumps({"home": str(self._home.folder), "ports": ports})
            )
        except BaseException:
            self._drop_lease()
            launch.end()
            raise
        return _Running(launch, self._address_at(ports))

    def _end_launches(self) -> bool:
        launches = Launch.all_in(self._home.run)
        was_running = any(launch.process() for launch in launches)
        running = self._running()
        for launch in launches:
            # A server whose folder has moved gets no chance to write to the old path.
            launch.end(GRACE_SECONDS if running else 0)
        return was_running

    def _take_lease(self, launch: Launch) -> None:
        if self._lease and (self._lease.launch, self._lease.holder_pid) == (launch, os.getpid()):
            return
        self._drop_lease()
        lock = launch.new_lease()
        lock.acquire()
        self._lease = _Lease(launch, lock, os.getpid())
        # This also keeps the lease from being garbage-collected while its address is in use.
        atexit.register(self.release)

    def _drop_lease(self) -> None:
        lease, self._lease = self._lease, None
        if lease and lease.holder_pid == os.getpid():
            lease.lock.release()
        atexit.unregister(self.release)

    @contextmanager
    def _in_control(self) -> Iterator[None]:
        try:
            self._home.run.mkdir(parents=True, exist_ok=True)
            with control_lock(self._home.run):
                yield
        except OSError as error:
            message = f"The private Neo4j cannot run in {self._home.folder}: {error}"
            raise GerographError(message) from error
