"""A stored training run, as the Python API returns it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.summaries import LayerSummary

if TYPE_CHECKING:
    from gerograph.workspace import Workspace


@dataclass(frozen=True, repr=False)
class Run:
    workspace: "Workspace"
    layer: Layer

    @property
    def name(self) -> str:
        return self.layer.name

    @property
    def species(self) -> str | None:
        return self.layer.key.species

    @property
    def metrics(self) -> dict[str, float]:
        """`auroc`, `average_precision`, `precision_at_100` and `matched_auroc`."""
        return dict(self.layer.details["metrics"])

    @property
    def baselines(self) -> dict[str, dict[str, Any]]:
        return dict(self.layer.details["baselines"])

    @property
    def verdict(self) -> str:
        return str(self.layer.details["verdict"])

    def summary(self) -> dict[str, Any]:
        """Everything that `train --json` prints."""
        return {"run": self.name, "species": self.species, **self.layer.details}

    def top(self, count: int | None = None, **options: Any) -> pd.DataFrame:
        """As `Workspace.top`."""
        return self.workspace.top(self, count, **options)

    def report(self, out: str | Path | None = None) -> Path:
        """As `Workspace.report`."""
        return self.workspace.report(self, out=out)

    def scores(self) -> pd.DataFrame:
        """Every gene that was ranked, best first."""
        return self.top(self.layer.read, known=True)

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={value:.3f}" for name, value in self.metrics.items())
        return f"Run({self.name!r}, {figures})"


@dataclass(frozen=True)
class RecipeResult:
    recipe: str
    note: str
    layers: list[LayerSummary]
    runs: list[Run]
    reports: list[Path]
