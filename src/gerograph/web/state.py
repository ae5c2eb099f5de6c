"""What the explorer keeps between requests."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import cast

import pandas as pd
from flask import current_app, g, request

from gerograph.explore.runs import doubts
from gerograph.features.choices import usual_taxon
from gerograph.layer_kinds import Kind
from gerograph.run import Run
from gerograph.store.manifest import Layer
from gerograph.web.notices import NOTICES
from gerograph.web.snapshots import Snapshots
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
    """Changes and the console go to `live`. Pages read `workspace`."""

    def __init__(self, live: Workspace, *, is_on_server: bool) -> None:
        self.live = live
        # A server holds one state of the graph, so there a page waits for a change to end.
        self._current: Callable[[], Workspace] = (
            (lambda: live) if is_on_server else Snapshots(live).current
        )
        self.job: Job | None = None
        self._ranking = lru_cache(maxsize=4)(self._ranked)

    @property
    def workspace(self) -> Workspace:
        """The same throughout a request."""
        if "workspace" not in g:
            g.workspace = self._current()
        return cast(Workspace, g.workspace)

    def layers(self, kind: Kind, taxon: int | None = None) -> list[Layer]:
        return self.workspace.manifest().of_kind(kind, taxon)

    def taxa(self) -> list[int]:
        """Every species in the workspace. That of the chosen run, or the usual one, is first."""
        manifest, run = self.workspace.manifest(), self._run(None)
        first = run.layer.species_taxon if run else usual_taxon(manifest)
        return [first, *sorted({x.taxon for x in manifest.layers if x.taxon} - {first})]

    def chosen_run(self, taxon: int | None = None) -> Run | None:
        """The one that the request names, else the species' latest. Doubts about it are shown."""
        if run := self._run(taxon):
            NOTICES.get([]).extend(doubts(self.workspace.manifest(), run.layer))
        return run

    def _run(self, taxon: int | None) -> Run | None:
        if not self.layers(Kind.RUN, taxon):
            return None
        run = self.workspace.get_run(request.values.get("run") or None)
        return run if taxon in (None, run.layer.taxon) else self.workspace.get_run(None, taxon)

    def ranking(self, run: Run, among: str | None = None) -> pd.DataFrame:
        """Every scored gene, or a set's. Any change to the workspace makes it anew."""
        if among:  # quick, and its warnings must show each time
            return run.top(among=among)
        return self._ranking(self.workspace.manifest().digest, str(run.layer.key))

    def _ranked(self, digest: str, key: str) -> pd.DataFrame:
        return self.workspace.get_run(key).scores()


def state() -> State:
    return cast(State, current_app.extensions["gerograph"])
