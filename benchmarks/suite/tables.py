"""Markdown tables, printed a row at a time."""

import sys

from suite.measuring import Cell
from suite.sites import Site

failures: list[str] = []


def row(*cells: str) -> None:
    print("|", " | ".join(map(_shown, cells)), "|", flush=True)


def _shown(cell: str) -> str:
    if not cell.startswith("failed"):
        return cell
    failures.append(cell)
    print(cell, file=sys.stderr)
    return "failed"


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row("", *columns)
    print("|---" * (1 + len(columns)) + "|")


def seconds(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.{2 if value < 3 else 1}f} s"


def step_columns(sites: list[Site]) -> list[str]:
    if len(sites) == 1:
        return ["Command", "Python"]
    ways = (f"{way}, {site.title}" for site in sites for way in ("Command", "Python"))
    return [*ways, "Growth in time, memory"]


def step_row(title: str, cells: list[Cell]) -> None:
    texts = [text for cell in cells for text in (_command(cell), seconds(cell.python))]
    first, last = cells[0].command, cells[-1].command
    if len(cells) > 1 and (isinstance(first, str) or isinstance(last, str)):
        texts.append("")
    elif len(cells) > 1:
        texts.append(f"{last.seconds / first.seconds:.1f}, {last.megabytes / first.megabytes:.1f}")
    row(title, *texts)


def _command(cell: Cell) -> str:
    if isinstance(found := cell.command, str):
        return found
    return f"{seconds(found.seconds)}, {found.megabytes:,.0f} MB"
