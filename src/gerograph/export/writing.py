"""Writes an export whole or not at all, and never over a file unasked."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pandas as pd

from gerograph.errors import GerographError, unknown_name
from gerograph.explore.saving import save_table
from gerograph.export.formats import FORMATS, Format
from gerograph.export.selection import Selection
from gerograph.graph_schema import NODES
from gerograph.progress import progress
from gerograph.safe_files import flush_to_disk, output_path, replacing, scratch_beside
from gerograph.user_paths import user_path

_LISTING = ".exported-files"


@dataclass(frozen=True)
class Exported:
    path: Path
    contents: str
    nodes: int
    relationships: int
    left_out_as_restricted: list[str]


@dataclass(frozen=True)
class Destination:
    format: Format
    path: Path
    is_ranking: bool

    @classmethod
    def checked(cls, name: str, out: str | Path, *, of_run: bool, force: bool) -> Destination:
        if name not in FORMATS:
            raise unknown_name("export format", name, FORMATS)
        format, path = FORMATS[name], user_path(out)
        is_ranking = of_run and format.is_table
        if suffixes := (f".{name}",) if is_ranking else format.suffixes:
            is_taken = output_path(path, suffixes).exists()
            if path.is_dir():
                raise GerographError(f"{path} is a folder, and this export is one file.")
        elif path.is_file() or (path.suffix.lower() == f".{name}" and not path.is_dir()):
            one = " With --run, it is one table." if format.is_table else ""
            raise GerographError(f"{path}: this export is several files, so name a folder.{one}")
        else:
            is_taken = path.is_dir() and any(
                not x.name.startswith(".draft-") for x in path.iterdir()
            )
        if is_taken and not force:
            state = "is not empty" if path.is_dir() else "exists"
            raise GerographError(f"{path} {state}. Name another, or overwrite it with --force.")
        return cls(format, path, is_ranking)

    def write(self, selection: Selection) -> Exported:
        module, _, function = self.format.function.partition(".")
        writer = getattr(import_module(f"{__package__}.{module}"), function)
        selection.announce()
        provenance = selection.provenance()
        drafting = replacing if self.format.suffixes else _filling
        with progress("Exporting"), drafting(self.path) as draft:
            writer(selection, draft)
            if not self.format.suffixes:
                (draft / "provenance.json").write_text(json.dumps(provenance, indent=1), "utf-8")
        nodes = sum(count for name, count in selection.written.items() if name in NODES)
        others = selection.written.total() - nodes
        return Exported(
            self.path, selection.title, nodes, others, provenance["left_out_as_restricted"]
        )

    def write_ranking(self, table: pd.DataFrame, title: str) -> Exported:
        if self.format.name == "parquet":
            with replacing(self.path) as draft:
                table.to_parquet(draft)
        else:
            save_table(table, self.path)
        return Exported(self.path, title, len(table), 0, [])


@contextmanager
def _filling(folder: Path) -> Iterator[Path]:
    """Yields a folder whose files move into `folder`, if the block succeeds.

    The files of an earlier export go, so that none can bring back what this one leaves out.
    """
    folder.parent.mkdir(parents=True, exist_ok=True)
    with scratch_beside(folder / "export" if folder.is_dir() else folder) as draft:
        yield draft
        files = sorted(path.name for path in draft.iterdir())
        (draft / _LISTING).write_text("\n".join(files) + "\n", "utf-8")
        for path in draft.iterdir():  # a full disk must strike before anything is replaced
            flush_to_disk(path)
        folder.mkdir(exist_ok=True)
        earlier = (
            (folder / _LISTING).read_text("utf-8").split() if (folder / _LISTING).exists() else []
        )
        for name in files:
            (draft / name).replace(folder / name)
        for path in [path for path in folder.iterdir() if path.name in {*earlier} - {*files}]:
            path.unlink()
        (draft / _LISTING).replace(folder / _LISTING)
