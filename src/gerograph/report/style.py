"""The look that all figures share, and how they are saved."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from gerograph.safe_files import replacing

# Okabe and Ito's colours, which the colour-blind can tell apart. Shapes and dashes differ too.
BLUE, VERMILION, GREEN, ORANGE, PURPLE = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#cc79a7"
INK, GREY, PALE = "#1c2430", "#6b7480", "#b4bbc4"
FONT_SIZE = 8.0
POINTS_PER_INCH = 72
PANEL_WIDTH, PAGE_WIDTH = 3.5, 7.2  # inches: one column of a journal, and two
_MOST_PIXELS = 4800

_SETTINGS: dict[str, Any] = {
    "text.parse_math": False,  # a name may hold `$`
    "font.size": FONT_SIZE,
    # Text is measured in the first, which is the widest, so a viewer's substitute fits too.
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"],
    "svg.fonttype": "none",
    "svg.hashsalt": "gerograph",
    "pdf.fonttype": 42,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "legend.frameon": False,
    "legend.fontsize": FONT_SIZE - 0.5,
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor"), INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), INK),
}
_UNDATED: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


@contextmanager
def styled() -> Iterator[None]:
    """Draw and save inside this. The user's own matplotlib settings don't apply, and are kept."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does")
        yield


def panels(
    rows: int, columns: int, width: float, height: float, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A grid that lays itself out, row by row. `options` go to `Figure.subplots`."""
    figure = Figure((width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **options).ravel())


def panel(
    width: float,
    height: float,
    *,
    left: float = 0.55,
    bottom: float = 0.45,
    right: float = 0.12,
    top: float = 0.1,
) -> tuple[Figure, Axes]:
    """All in inches. Fixed margins save the extra drawing that automatic layout needs."""
    figure = Figure((width, height))
    inner = ((width - left - right) / width, (height - bottom - top) / height)
    return figure, figure.add_axes((left / width, bottom / height, *inner))


def text_width(text: str, *, bold: bool = False) -> float:
    """In points."""
    font = FontProperties(size=FONT_SIZE, weight="bold" if bold else "normal")
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]


def label(name: str, most_points: float) -> str:
    """One line that fits, without the control characters that SVG can't hold."""
    text = "".join(c if c.isprintable() else " " for c in name[:200])
    while (width := text_width(text)) > most_points:
        text = text[: min(len(text) - 2, int(len(text) * most_points / width))].rstrip() + "…"
    return text


def as_svg(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", dpi=200, metadata=_UNDATED[".svg"])
    return buffer.getvalue()


def save(figure: Figure, path: Path) -> None:
    dpi = min(300, _MOST_PIXELS / max(figure.get_size_inches()))
    with replacing(path) as draft:
        figure.savefig(draft, dpi=dpi, metadata=_UNDATED.get(path.suffix.lower()))
