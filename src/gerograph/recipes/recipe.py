"""Reads and checks a recipe, before anything is done."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from gerograph.errors import GerographError, unknown_name
from gerograph.loaders.options import LoadOptions
from gerograph.loaders.reading.text import TextFile
from gerograph.settings import Settings
from gerograph.store.loading import format_named
from gerograph.training.settings import TrainSettings

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
Step = dict[str, Any]
_Checked = TypeVar("_Checked")


class _Document(Settings):
    description: str = ""
    note: str = ""
    replace_other_layers: bool = True
    supersedes: tuple[str, ...] = ()
    load: tuple[Step, ...] = ()
    train: tuple[Step, ...] = ()


@dataclass(frozen=True)
class LoadStep:
    format: str
    file: Path
    options: LoadOptions


@dataclass(frozen=True)
class Recipe:
    name: str
    note: str
    replace_other_layers: bool
    supersedes: tuple[str, ...]  # recipes whose layers it removes
    loads: list[LoadStep]
    trains: list[TrainSettings]


def read_recipe(name_or_path: str | Path) -> Recipe:
    """Paths in a recipe are relative to its folder."""
    path = BUILT_IN.get(str(name_or_path)) or Path(name_or_path).expanduser()
    if not path.is_file() and not path.suffix:
        raise unknown_name("recipe", str(name_or_path), BUILT_IN)
    file = TextFile(path)
    text = "".join(chunk.text for chunk in file.chunks())
    try:
        document = _Document.checked(**tomllib.loads(text))
        loads = _steps("load", document.load, partial(_load_step, path.parent))
        trains = _steps("train", document.train, partial(_train_step, path.parent))
    except (tomllib.TOMLDecodeError, GerographError) as error:
        raise file.error(str(error)) from None
    if not loads and not trains:
        raise file.error("the recipe has no [[load]] and no [[train]].")
    name = path.stem if path in BUILT_IN.values() else path.name
    return Recipe(
        name, document.note, document.replace_other_layers, document.supersedes, loads, trains
    )


def _steps(
    title: str, steps: tuple[Step, ...], check: Callable[[Step], _Checked]
) -> list[_Checked]:
    checked = []
    for number, step in enumerate(steps, 1):
        try:
            checked.append(check(dict(step)))
        except GerographError as error:
            raise GerographError(f"[[{title}]] number {number}: {error}") from None
    return checked


def _load_step(folder: Path, step: Step) -> LoadStep:
    if not isinstance(step.get("format"), str) or not isinstance(step.get("file"), str):
        raise GerographError("it needs a format and a file.")
    entry = format_named(step.pop("format"))
    file = folder / Path(step.pop("file")).expanduser()
    return LoadStep(entry.name, file, LoadOptions.checked(**step).relative_to(folder))


def _train_step(folder: Path, step: Step) -> TrainSettings:
    return TrainSettings.checked(**step).relative_to(folder)
