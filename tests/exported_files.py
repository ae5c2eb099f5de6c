"""Reads exports back with other people's tools."""

import json
import subprocess

from biolink_model.datamodel import pydanticmodel_v2 as model

from gerograph.store.private_server.importer import MAIN_CLASS
from gerograph.store.private_server.java import java_command, java_environment

LISTS = ("category", "in_taxon", "xref", "provided_by", "publications")


def read_tsv(path):
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [
        {k: v.split("|") if k in LISTS else v for k, v in zip(header, line, strict=True) if v}
        for line in lines
    ]


def read_json_lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def validated(row):
    return getattr(model, row["category"][0].removeprefix("biolink:"))(**row)


def imported_by_neo4j_admin(folder):
    """What it prints. It has only its default options, and its home is the folder's parent."""
    (settings := folder.parent / "conf").mkdir()
    (settings / "neo4j.conf").touch()
    command = java_command(
        MAIN_CLASS, "database", "import", "full", "neo4j", "@import.args", heap="512m"
    )
    environment = java_environment() | {
        "NEO4J_HOME": str(folder.parent),
        "NEO4J_CONF": str(settings),
    }
    said = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    assert said.returncode == 0, said.stderr
    return said.stdout
