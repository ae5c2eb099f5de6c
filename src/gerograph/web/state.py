"""What the explorer keeps between requests."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

import pandas as pd
from flask import current_app, request

from gerograph.explore.runs import doubts
from gerograph.layer_kinds import Kind
from gerograph.run import Run
from gerograph.store.manifest import Layer
from gerograph.web.notices import NOTICES
from gerograph.workspace import Workspace


@dataclass
class Job:
    """A model being trained. It ends with a `run` or an `error`."""

    name: str
    notices: list[str] = field(default_factory=list)
    run: str | None = None
    error: str | None = None

    @property
    def is_running(self) -> bool:
        return self.run is None and self.error is None


class State:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.job: Job | None = None
        self._ranking = lru_cache(maxsize=4)(self._ranked)

    def layers(self, kind: Kind, taxon: int | None = None) -> list[Layer]:
        return self.workspace.manifest().of_kind(kind, taxon)

    def chosen_run(self) -> Run | None:
        """The one that the request names, else the latest. Any doubts about it are shown."""
        if not self.layers(Kind.RUN):
            return None
        run = self.workspace.get_run(request.values.get("run") or None)
        NOTICES.get([]).extend(doubts(self.workspace.manifest(), run.layer))
        return run

    def ranking(self, run: Run, among: str | None = None) -> pd.DataFrame:
        """Every scored gene, or a set's. Any change to the workspace makes it anew."""
        return self._ranking(self.workspace.manifest().digest, str(run.layer.key), among)

    def _ranked(self, digest: str, key: str, among: str | None) -> pd.DataFrame:
        run = self.workspace.get_run(key)
        return run.top(run.layer.read, known=True, among=among)


def state() -> State:
    return cast(State, current_app.extensions["gerograph"])
