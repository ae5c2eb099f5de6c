"""Reads and checks a recipe, before anything is done."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

from gerograph.derived.gene_sets import SetSettings
from gerograph.errors import GerographError, unknown_name
from gerograph.loaders.options import LoadOptions
from gerograph.recipes.fetching import Fetched
from gerograph.recipes.sources import Download, read_sources, source_named
from gerograph.recipes.toml_file import reading_toml
from gerograph.settings import Settings
from gerograph.store.loading import format_named
from gerograph.training.settings import TrainSettings
from gerograph.user_paths import user_path

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}
Step = dict[str, Any]
MayReplace = Literal["nothing", "recipes", "anything"]


class _Document(Settings):
    description: str = ""
    note: str = ""
    may_replace: MayReplace = "anything"
    supersedes: tuple[str, ...] = ()
    load: tuple[Step, ...] = ()
    sets: tuple[Step, ...] = ()
    train: tuple[Step, ...] = ()


@dataclass(frozen=True)
class LoadStep:
    format: str
    file: Path | Download
    options: LoadOptions
    companions: dict[str, Download]  # by the option that takes the file

    @property
    def downloads(self) -> list[Download]:
        return [x for x in (self.file, *self.companions.values()) if isinstance(x, Download)]

    def located(self, fetched: Mapping[str, Fetched]) -> tuple[Path, LoadOptions]:
        """Its file and options once the downloads are there, with what the table says of them."""
        given = self.options.given()
        given |= {option: fetched[x.name].path for option, x in self.companions.items()}
        if any(source.restricted for source in self.downloads):
            given["restricted"] = True
        if isinstance(self.file, Path):
            return self.file, LoadOptions.checked(**given)
        found = fetched[self.file.name]
        assert found.path
        known = {"source": found.publisher, "release": found.release}
        known["licence"] = self.file.given().get("licence")
        if not format_named(self.format).publisher:  # else named after a file that may be renamed
            known["name"] = found.name
        return found.path, LoadOptions.checked(**known | given)


@dataclass(frozen=True)
class Recipe:
    name: str
    path: Path | None  # None for a built-in one
    note: str
    may_replace: MayReplace  # of the layers that are not its own
    supersedes: tuple[str, ...]  # built-in recipes whose layers it takes the place of
    loads: list[LoadStep]
    sets: list[SetSettings]
    trains: list[TrainSettings]

    @property
    def downloads(self) -> list[Download]:
        return list({x.name: x for step in self.loads for x in step.downloads}.values())


def read_recipe(name_or_path: str | Path) -> Recipe:
    """Paths in a recipe are relative to its folder."""
    path = (BUILT_IN.get(str(name_or_path)) or user_path(name_or_path)).absolute()
    if not path.is_file() and not path.suffix:
        raise unknown_name("recipe", str(name_or_path), BUILT_IN)
    with reading_toml(path) as content:
        for title in ("load", "sets", "train"):
            if isinstance(content.get(title), dict):
                raise GerographError(f"write [[{title}]], with two brackets.")
        document = _Document.checked(**content)
        loads = _steps("load", document.load, partial(_load_step, path.parent))
        sets = _steps("sets", document.sets, lambda step: SetSettings.checked(**step))
        trains = _steps("train", document.train, partial(_train_step, path.parent))
        if not (loads or sets or trains):
            raise GerographError("the recipe has no [[load]], [[sets]] or [[train]].")
        for name in set(document.supersedes) - BUILT_IN.keys():
            raise unknown_name("built-in recipe", name, BUILT_IN)
    built_in = path in BUILT_IN.values()
    return Recipe(
        path.stem if built_in else path.name,
        None if built_in else path,
        document.note,
        document.may_replace,
        document.supersedes,
        loads,
        sets,
        trains,
    )


def _steps[Checked](
    title: str, steps: tuple[Step, ...], check: Callable[[Step], Checked]
) -> list[Checked]:
    checked = []
    for number, step in enumerate(steps, 1):
        try:
            checked.append(check(dict(step)))
        except GerographError as error:
            raise GerographError(f"[[{title}]] number {number}: {error}") from None
    return checked


def _load_step(folder: Path, step: Step) -> LoadStep:
    format_name, file, download = (step.pop(key, None) for key in ("format", "file", "download"))
    one_file = file is None or download is None
    if not (one_file and isinstance(format_name, str) and isinstance(file or download, str)):
        raise GerographError("it needs a format, and either a file or a download.")
    companions = {
        option: _companion(option, step.pop(option))
        for option in LoadOptions.FILES
        if isinstance(step.get(option), dict)
    }
    return LoadStep(
        format_named(format_name).name,
        folder / user_path(file) if file else source_named(download, read_sources()),
        LoadOptions.checked(**step).relative_to(folder),
        companions,
    )


def _companion(option: str, value: Step) -> Download:
    if value.keys() != {"download"} or not isinstance(value["download"], str):
        raise GerographError(f'write {option} = "FILE" or {option} = {{ download = "SOURCE" }}.')
    return source_named(value["download"], read_sources())


def _train_step(folder: Path, step: Step) -> TrainSettings:
    return TrainSettings.checked(**step).relative_to(folder)
