"""What a study is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import pandas as pd

from gerograph.identifiers import Resolver
from gerograph.store.change import NewLayer
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Bench:
    graph: Graph
    folder: Folder
    resolver_for: Callable[[int], Resolver]


@dataclass(frozen=True)
class Table:
    """Saved whole as `name`.tsv. The terminal shows its first `printed` rows."""

    name: str
    caption: str
    rows: pd.DataFrame
    printed: int = 0


@dataclass(frozen=True)
class Picture:
    """`draw` is called inside the shared style."""

    name: str
    caption: str
    draw: Callable[[], Figure]


@dataclass(frozen=True)
class Findings:
    """`doubts` are shown first. `summary` holds plain values, for --json."""

    name: str
    title: str
    conclusions: list[str]
    summary: dict[str, Any]
    inputs: list[Layer]
    tables: list[Table]
    pictures: list[Picture] = field(default_factory=list)
    layers: list[NewLayer] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
