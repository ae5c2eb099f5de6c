"""The first fill of a store, by Neo4j's offline importer."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from gerograph.errors import GerographError
from gerograph.store.private_server.class_archive import archive_options, archive_path
from gerograph.store.private_server.failures import cause_in, failure
from gerograph.store.private_server.home import Home
from gerograph.store.private_server.java import java_command, java_environment
from gerograph.store.private_server.launch import Launch
from gerograph.store.private_server.settings import DEFAULTS, write_settings

MAIN_CLASS = "org.neo4j.cli.AdminTool"
OPTIONS = ("--verbose", "--array-delimiter=U+001F", "--multiline-fields=true", "--bad-tolerance=0")


def import_store(
    home: Home,
    launch: Launch,
    files: Mapping[str, Sequence[Path]],
    heap: str,
    settings: Mapping[str, str],
) -> None:
    """Build a store in the launch's folder, and move it into place only when it is whole.

    `files` has the CSV files of "nodes" and of "relationships".
    """
    inputs = [
        f"--{kind}=./{_link(path, launch.folder / f'{kind}-{number}.csv').name}"
        for kind, paths in files.items()
        for number, path in enumerate(paths)
    ]
    conf, log = launch.folder / "conf", home.logs / "import.log"
    write_settings(conf, {**DEFAULTS, **settings})
    database = settings.get("initial.dbms.default_database", "neo4j")
    arguments = ["database", "import", "full", database, *OPTIONS, *inputs]
    command = java_command(*archive_options(archive_path()), MAIN_CLASS, *arguments, heap=heap)
    environment = java_environment() | {"NEO4J_HOME": str(launch.folder), "NEO4J_CONF": str(conf)}
    if launch.run(command, environment, log) != 0:
        raise failure("Neo4j could not import the graph", cause_in(log), log)
    home.clear_unfinished_store()
    (launch.folder / "data").rename(home.data)


def _link(source: Path, link: Path) -> Path:
    """Give a file a plain name: the importer splits paths at commas and reads them as patterns."""
    if not source.is_file():
        raise GerographError(f"There is no file {source} to import.")
    try:
        link.symlink_to(source.resolve())
    except OSError:  # Windows reserves symbolic links for some users.
        shutil.copyfile(source, link)
    return link
