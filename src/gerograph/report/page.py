"""Fills a template that extends `page.html`, the frame that every report shares."""

from base64 import b64encode
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from gerograph.cells import cell
from gerograph.safe_files import replacing
from gerograph.species import HUMAN
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer


def usual_path(folder: Folder, result: Layer) -> Path:
    """A run's name has no dot, so the worm's `x` can't take the file of a human `x-worm`."""
    species = "" if result.taxon in (None, HUMAN) else f".{result.key.species}"
    reports = folder.path / "reports"
    reports.mkdir(exist_ok=True)
    return reports / f"{result.name}{species}.html"


def write_page(path: Path, template: str, **values: object) -> Path:
    environment = Environment(
        loader=PackageLoader("gerograph.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        svg_address=_svg_address, thousands="{:,}".format, series=_series, cell=cell
    )
    html = environment.get_template(template).render(version=version("gerograph"), **values)
    with replacing(path) as draft:
        draft.write_text(html, encoding="utf-8")
    return path


def _svg_address(svg: bytes) -> str:
    """As an image, a figure can't run a script, and can be saved on its own."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"


def _series(items: Iterable[str]) -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last
