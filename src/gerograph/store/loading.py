"""Puts a file into a workspace, through the loader of its format."""

from importlib.metadata import version
from pathlib import Path

from gerograph.errors import GerographError, unknown_name
from gerograph.loaders.formats import FORMATS, Format
from gerograph.loaders.options import FOR_EVERY_FORMAT, LoadOptions
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.source import Source
from gerograph.safe_files import file_checksum
from gerograph.store.change import Change
from gerograph.store.manifest import Key, Origin, digest_of


def format_named(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    return FORMATS[name.lower()]


def fingerprint(format_name: str, path: Path, options: LoadOptions, checksum: str = "") -> str:
    """Equal for two loads that would give the same layers."""
    checksum = checksum or file_checksum(path)
    return digest_of(version("gerograph"), format_name, path.name, checksum, options.fingerprint())


def load_file(
    change: Change, format_name: str, path: Path, options: LoadOptions, recipe: str | None = None
) -> list[Key]:
    entry = format_named(format_name)
    if foreign := sorted(options.given().keys() - FOR_EVERY_FORMAT - set(entry.options)):
        raise GerographError(
            f"The format '{entry.name}' takes no --{foreign[0].replace('_', '-').rstrip('-')}."
        )
    checksum = file_checksum(path)
    source = Source(
        entry.name, TextFile(path, options.part, entry.usual_member), options, change.resolver
    )
    if entry.publisher:
        source.stem = options.name or entry.name
    layers = entry.read(source)
    if options.where and not source.filtered:
        raise source.file.error("--where needs a table with columns, and this is not one.")

    mark = fingerprint(entry.name, path, options, checksum)
    keys = []
    for contents in layers:
        origin = Origin(
            entry.name,
            path.name,
            checksum,
            options.given(),
            options.source or contents.source or entry.publisher,
            options.release or contents.release,
            options.licence or contents.licence or entry.licence,
            options.restricted or entry.restricted or contents.restricted,
            recipe,
            mark,
            len(layers),
        )
        name = contents.name or "-".join(filter(None, (source.stem, contents.suffix)))
        keys.append(change.put(contents, name, origin, file=path))
    return keys
