"""Each part prints a table about one workspace, or about several sizes side by side."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace

from explorer import view_times
from requests import RequestException
from timing import Failed

from suite import steps, tables
from suite.measuring import Cell, Limits, log_in, measure, private_neo4j
from suite.sites import Site
from suite.steps import Step

Steps = Callable[[Site, str | None], list[Step]]
_STEPS: dict[str, Steps] = {
    "commands": lambda site, neo4j: steps.commands(site.gene, site.simulated, neo4j),
    "families": lambda site, _: steps.families(site.network),
    "studies": lambda site, _: steps.studies(site.network, site.gene),
}


@dataclass(frozen=True)
class Tour:
    title: str
    sites: list[Site]
    limits: Limits

    def within(self, share: float) -> Tour:
        """With only a share of the time that is left."""
        deadline = time.monotonic() + share * self.limits.seconds_left
        return replace(self, limits=replace(self.limits, deadline=deadline))

    def make(self) -> None:
        self._step_table("loading", lambda site, _: site.making)

    def train(self) -> None:
        """For the parts that need a run, when `commands` has not made one."""
        self._step_table("training", lambda site, _: steps.needed(steps.training(site.simulated)))

    def load_more(self) -> None:
        self._step_table("more data", lambda site, _: site.more + steps.derivations(site.network))

    def embedded(self, parts: list[str]) -> None:
        for part in parts:
            self._part(part, part, [None] * len(self.sites))

    def on_neo4j(self, parts: list[str]) -> None:
        if not parts:
            return
        if self.limits.seconds_left <= 0:
            print("\nOut of time for Neo4j.")
            return
        with ExitStack() as stack:
            tables.heading(f"{self.title}: starting Neo4j", *tables.step_columns(self.sites))
            try:
                servers = [stack.enter_context(private_neo4j(site)) for site in self.sites]
            except Failed as failure:
                tables.row("`neo4j start`", str(failure))
                return
            tables.step_row("`neo4j start`", [Cell(started) for _, started in servers])
            for part in parts:
                self._part(part, f"{part}, on Neo4j", [uri for uri, _ in servers])

    def _part(self, part: str, title: str, uris: list[str | None]) -> None:
        if part == "explorer":
            self._explorer(title, uris)
        else:
            self._step_table(title, _STEPS[part], uris)

    def _step_table(self, title: str, of: Steps, uris: list[str | None] | None = None) -> None:
        tables.heading(f"{self.title}: {title}", *tables.step_columns(self.sites))
        places = list(zip(self.sites, uris or [None] * len(self.sites), strict=True))
        for same in zip(*(of(*place) for place in places), strict=True):
            cells = [measure(s, *place, self.limits) for s, place in zip(same, places, strict=True)]
            tables.step_row(same[0].title, cells)

    def _explorer(self, title: str, uris: list[str | None]) -> None:
        tables.heading(f"{self.title}: {title}", *(site.title for site in self.sites))
        if self.limits.seconds_left <= 0:
            tables.row("every view", "out of time")
            return
        try:
            found = []
            for site, uri in zip(self.sites, uris, strict=True):
                log_in(uri)
                found.append(view_times(site.path, site.gene, uri))
        except (SystemExit, RequestException) as failure:
            tables.row("every view", f"failed: {failure}")
            return
        for view in found[0]:
            tables.row(view, *(tables.seconds(times[view]) for times in found))
