"""The table of downloads: the built-in one, with the user's own laid over it."""

import os
import re
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

import platformdirs
from pydantic import Field, field_validator

from gerograph.errors import GerographError, unknown_name
from gerograph.recipes.toml_file import reading_toml
from gerograph.report.citations import citation_of
from gerograph.settings import Settings, Texts
from gerograph.user_paths import user_path

BUILT_IN_TABLE = Path(__file__).parent / "publishers" / "sources.toml"
_OF_ONE_ADDRESS = ("file", "release", "sha256", "least_bytes", "login", "confirmed")
_PLAIN_NAME = re.compile(r"\w[\w.+ -]{0,150}")


class Download(Settings):
    """One file of one publisher."""

    name: str
    url: Texts  # tried in turn
    file: str | None = None  # by default, the end of the address
    format: str | None = None
    needs: Texts = ()  # sources without which it can't be loaded
    publisher: str | None = None
    release: str | None = None
    licence: str = "not stated"
    citation: str = ""
    restricted: bool = False
    login: bool = False  # the address is a page for people
    large: bool = False
    sha256: str | None = Field(None, pattern="^[0-9a-fA-F]{64}$")
    least_bytes: int = Field(1, ge=1)
    confirmed: bool = False  # seen in the publisher's documents or in public code

    @field_validator("name")
    @classmethod
    def _fit_for_a_folder(cls, name: str) -> str:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,99}", name):
            raise ValueError("use lower-case letters, digits and hyphens")
        return name

    @field_validator("file")
    @classmethod
    def _without_folders(cls, file: str) -> str:
        if not _PLAIN_NAME.fullmatch(file):
            raise ValueError("give a plain file name, with no folder")
        return file

    @field_validator("url")
    @classmethod
    def _on_the_web(cls, urls: tuple[str, ...]) -> tuple[str, ...]:
        parts = [urlsplit(url) for url in urls]
        if not parts or not all(x.scheme in ("http", "https") and x.hostname for x in parts):
            raise ValueError("give an address that starts with https:// or http://")
        return urls

    def file_name(self, url: str) -> str:
        end = PurePosixPath(unquote(urlsplit(url).path)).name
        return self.file or (end if _PLAIN_NAME.fullmatch(end) else self.name)


def without_login(url: str) -> str:
    """An address as it may be shown and recorded."""
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()


def user_table() -> Path:
    if chosen := os.environ.get("GEROGRAPH_SOURCES"):
        return user_path(chosen)
    return platformdirs.user_config_path("gerograph", appauthor=False) / "sources.toml"


def read_sources() -> dict[str, Download]:
    table = _overlaid({}, BUILT_IN_TABLE)
    if os.environ.get("GEROGRAPH_SOURCES") or user_table().exists():
        table = _overlaid(table, user_table())
    return table


def source_named(name: str, table: dict[str, Download]) -> Download:
    if name.lower() not in table:
        raise unknown_name("source", name, table)
    return table[name.lower()]


def _overlaid(table: dict[str, Download], path: Path) -> dict[str, Download]:
    with reading_toml(path) as document:
        table = table | {
            name: _entry(name, fields, table.get(name)) for name, fields in document.items()
        }
        for source in table.values():
            for needed in source.needs:
                source_named(needed, table)
    return table


def _entry(name: str, fields: Any, under: Download | None) -> Download:
    if not isinstance(fields, dict):
        raise GerographError(f"write '{name}' as a section [{name}], with a line url = \"...\".")
    inherited = under.given() if under else {}
    if "url" in fields:
        inherited = {key: value for key, value in inherited.items() if key not in _OF_ONE_ADDRESS}
    if "publisher" in fields:
        inherited["citation"] = citation_of(str(fields["publisher"]))
    try:
        return Download.checked(**inherited | fields | {"name": name})
    except GerographError as error:
        raise GerographError(f"[{name}]: {error}") from None
