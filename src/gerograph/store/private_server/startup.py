"""Start the server, and wait until it answers."""

import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil

from gerograph.store.private_server.class_archive import (
    TRAINING_QUERIES,
    archive_options,
    archive_path,
    build_archive,
)
from gerograph.store.private_server.failures import cause_in, failure
from gerograph.store.private_server.home import Home
from gerograph.store.private_server.java import java_command, java_environment
from gerograph.store.private_server.launch import POLL_SECONDS, Launch
from gerograph.store.private_server.password import USERNAME, ensure_password, set_initial_password
from gerograph.store.private_server.ports import LOOPBACK, Ports, choose_ports
from gerograph.store.private_server.settings import DEFAULTS, network_settings, write_settings

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
FAILED = "The private Neo4j did not start"
START_SECONDS = 300
PORT_ATTEMPTS = 3


def start_server(home: Home, launch: Launch, heap: str, settings: Mapping[str, str]) -> Ports:
    conf, log = home.folder / "conf", home.logs / "console.log"
    arguments = [f"--home-dir={home.folder}", f"--config-dir={conf}", "--console-mode"]
    archive = archive_path()
    command = java_command(*archive_options(archive), MAIN_CLASS, *arguments, heap=heap)
    password = ensure_password(home)
    (home.folder / "import").mkdir(exist_ok=True)
    for _ in range(PORT_ATTEMPTS):
        _prepare_store(home, password)
        ports = choose_ports(home.run / "ports.json")
        write_settings(conf, {**DEFAULTS, **settings, **network_settings(ports)})
        watchdog = launch.start(command, java_environment(), log)
        if _wait_until_listening(launch, watchdog, ports):
            _run_queries(home, ports, password, ["RETURN 1"])
            home.unfinished_marker.unlink(missing_ok=True)
            if not archive.exists():
                _run_queries(home, ports, password, TRAINING_QUERIES)
                build_archive(archive, launch)
            return ports
        if watchdog.poll() is None:
            raise failure(FAILED, f"it was not ready after {START_SECONDS} s", log)
        # Another program can take a port in the seconds before Neo4j opens it.
        if "already in use" not in cause_in(log):
            break
    raise failure(FAILED, cause_in(log), log)


def _prepare_store(home: Home, password: str) -> None:
    if not home.has_data():
        home.clear_unfinished_store()
        home.data.mkdir()
        home.unfinished_marker.touch()
    set_initial_password(home.data, password)


def _wait_until_listening(launch: Launch, watchdog: subprocess.Popen[bytes], ports: Ports) -> bool:
    """Ask the process, not the ports: whatever else answered there would be sent the password."""
    import neo4j  # noqa: F401  # Slow to import, so do it while Java starts.

    deadline = time.monotonic() + START_SECONDS
    while watchdog.poll() is None and time.monotonic() < deadline:
        if process := launch.process():
            with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                sockets = process.net_connections("tcp")
                if {s.laddr.port for s in sockets if s.status == psutil.CONN_LISTEN} >= set(ports):
                    return True
        time.sleep(5 * POLL_SECONDS)
    return False


def _run_queries(home: Home, ports: Ports, password: str, queries: Sequence[str]) -> None:
    from neo4j import GraphDatabase
    from neo4j.exceptions import AuthError, DriverError, Neo4jError

    uri, log = f"bolt://{LOOPBACK}:{ports.bolt}", home.logs / "debug.log"
    try:
        with (
            GraphDatabase.driver(uri, auth=(USERNAME, password)) as driver,
            driver.session(notifications_min_severity="OFF") as session,
        ):
            for query in queries:
                session.run(query).consume()
    except AuthError as error:
        cause = f"its password is not the one in {home.password_file}. Put the right one there"
        raise failure(FAILED, cause, home.logs / "console.log") from error
    except (DriverError, Neo4jError) as error:
        # The server stays up when its database fails to open, and only the log says why.
        raise failure(FAILED, cause_in(log), log) from error
