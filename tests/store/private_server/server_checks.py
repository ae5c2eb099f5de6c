"""Look at a server from the outside."""

import time
from contextlib import suppress
from pathlib import Path

import psutil
from neo4j import GraphDatabase


def ask(address, query):
    with GraphDatabase.driver(address.bolt_uri, auth=(address.username, address.password)) as db:
        return [record.values() for record in db.execute_query(query).records]


def processes_in(home, name=""):
    """The live processes, Java and its watchdog, that work inside the folder."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if Path(process.cwd()).is_relative_to(home) and process.name().startswith(name):
                found.append(process)
    return found


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return result
