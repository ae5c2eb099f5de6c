"""The Python API: a thin front over everything else.

Parts are imported by the methods that use them, so that a quick look-up starts quickly.
"""

import logging
import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from dataclasses import asdict, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from gerograph.defaults import DEFAULT_WORKSPACE
from gerograph.errors import GerographError, unknown_name
from gerograph.explore import lookups, shortlist
from gerograph.explore.explanation import Explanation, explain
from gerograph.explore.named_gene import named_gene
from gerograph.explore.neighbourhood import Neighbourhood, neighbourhood
from gerograph.explore.runs import RunView, doubts, find_run
from gerograph.explore.saving import PICTURE_SUFFIXES, TABLE_SUFFIXES, save_table
from gerograph.explore.settings import NeighbourhoodSettings, ShortlistSettings
from gerograph.features.choices import usual_taxon
from gerograph.identifiers import Resolver
from gerograph.layer_kinds import Kind
from gerograph.run import RecipeResult, Run
from gerograph.safe_files import output_path
from gerograph.settings import Settings
from gerograph.species import asked_taxon
from gerograph.store.change import Change, NewLayer, changing
from gerograph.store.engines import Engines, Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Key, Layer, Manifest
from gerograph.store.private_server import Address
from gerograph.store.projection import Projection
from gerograph.store.summaries import LayerSummary, announce, summarise
from gerograph.user_paths import user_path

if TYPE_CHECKING:
    from gerograph.explore.console import Answer
    from gerograph.export.link import Linked
    from gerograph.export.writing import Exported
    from gerograph.features.matrix_file import FeatureMatrix
    from gerograph.features.settings import FeatureSettings
    from gerograph.recipes.fetching import Fetched
    from gerograph.studies.results import StudyResult
    from gerograph.training.settings import TrainSettings

log = logging.getLogger(__name__)
Species = str | int | None
AnyRun = str | Run | None


class Workspace:
    """A folder of layers, and the graph that they make.

    `neo4j` is the address of a server to keep the graph on, `jobs` the number of threads, and
    `scheduler` the address of a Dask cluster. Options have the names of the command line's,
    with underscores. Use `with`, or `close()`, to end the private Neo4j early.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        neo4j: str | None = None,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> None:
        self._jobs, self._scheduler = jobs, scheduler
        self._folder = Folder(
            Path(path or os.environ.get("GEROGRAPH_WORKSPACE") or DEFAULT_WORKSPACE)
        )
        self._engines = Engines(self._folder, neo4j or os.environ.get("GEROGRAPH_NEO4J") or None)
        weakref.finalize(self, self._engines.close)

    @property
    def path(self) -> Path:
        return self._folder.path

    def close(self) -> None:
        self._engines.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def load(self, format: str, file: str | Path, **options: Any) -> list[LayerSummary]:
        """Load a file. Most formats give one layer; some give several."""
        from gerograph.loaders.options import LoadOptions
        from gerograph.store.loading import load_file

        checked = LoadOptions.checked(**options)
        return self._add(lambda change: load_file(change, format, user_path(file), checked))

    def sets(self, operation: str, *sets: str, **options: Any) -> list[LayerSummary]:
        """Derive a gene set by `union`, `intersection`, `difference` or `orthologs`."""
        from gerograph.derived.gene_sets import SetSettings, derive_set

        settings = SetSettings.checked(operation=operation, sets=sets, **options)
        self._folder.manifest()
        return self._add(lambda change: [derive_set(change, settings)])

    def coexpress(self, expression: str, **options: Any) -> list[LayerSummary]:
        """Compute a co-expression network from a loaded expression matrix."""
        from gerograph.derived.coexpression import CoexpressionSettings, derive_network

        settings = CoexpressionSettings.checked(expression=expression, **options)
        self._folder.manifest()
        with self._computing():
            return self._add(lambda change: [derive_network(change, settings)])

    def weigh(self, network: str, expression: str, **options: Any) -> list[LayerSummary]:
        """Weight a network's interactions for each age of an expression matrix."""
        from gerograph.derived.age_weights import WeighSettings, weights_layer

        settings = WeighSettings.checked(network=network, expression=expression, **options)
        with self._computing(), self._engines.graph() as graph:
            weights = weights_layer(graph, settings)
        return self._add(lambda change: [change.add(weights)])

    def fetch(self, *sources: str, **options: Any) -> "list[Fetched]":
        """Download from the publishers into the user's cache. By default, the open sources."""
        from gerograph.recipes.fetching import fetch

        return fetch(sources, **options)

    def drop(self, name: str, kind: str | None = None, species: Species = None) -> str:
        """Remove a layer. Returns its key."""
        if kind is not None and kind not in list(Kind):
            raise unknown_name("kind", kind, Kind)
        self._folder.manifest()

        def remove(change: Change) -> list[Key]:
            layer = change.manifest.find(name, Kind(kind) if kind else None, asked_taxon(species))
            change.remove(layer.key)
            return [layer.key]

        self._engines.check_server()
        with self._changed(remove) as (_, [key]):
            return str(key)

    def manifest(self) -> Manifest:
        """The record of the layers, without waiting for any change that is under way."""
        return self._folder.manifest()

    def layers(self) -> list[LayerSummary]:
        self._folder.manifest()
        with self._folder.locked():
            projection = Projection(self._folder, self._folder.manifest())
            summaries = [summarise(projection, layer) for layer in projection.manifest.layers]
        if self._engines.uri:
            self._engines.on_neo4j()
        return summaries

    def info(self) -> pd.DataFrame:
        """A row per layer."""
        columns = [field.name for field in fields(LayerSummary)]
        return pd.DataFrame(map(asdict, self.layers()), columns=columns)

    def gene_set(self, name: str, species: Species = None) -> pd.DataFrame:
        """The genes of a set: `gene`, `symbol`, and the `sources` of those from orthologs."""
        with self._engines.graph() as graph:
            return graph.member_rows(graph.manifest.find(name, Kind.GENE_SET, asked_taxon(species)))

    def gene(self, gene: str | int, species: Species = None) -> dict[str, Any]:
        """The `gene` id, `symbol`, `name` and `taxon` of the gene that a name stands for."""
        with self._reading() as graph:
            taxon = asked_taxon(species) or usual_taxon(graph.manifest)
            found = named_gene(self._folder, graph.manifest, gene, taxon)
            return lookups.about(graph, found) | {"taxon": taxon}

    def features(
        self, *families: str, out: str | Path | None = None, **options: Any
    ) -> "FeatureMatrix":
        """The matrix of the named families, saved if `out` is given."""
        from gerograph.features.export import feature_matrix
        from gerograph.features.matrix_file import MATRIX_SUFFIXES
        from gerograph.features.scope import Scope
        from gerograph.features.settings import FeatureSettings

        settings = FeatureSettings.checked(features=families or None, **options)
        path = out and output_path(out, MATRIX_SUFFIXES)
        with self._computing(), self._graph_for(settings) as graph:
            matrix = feature_matrix(Scope(graph, settings))
        if path:
            matrix.save(path)
        return matrix

    def train(self, labels: str, **options: Any) -> Run:
        """Cross-validate a model, and write its scores to the graph."""
        from gerograph.training.settings import TrainSettings

        return self._train(TrainSettings.checked(labels=labels, **options))

    def study(self, study: str, **options: Any) -> "StudyResult":
        """Run a paper's method. Its results go to the graph, and to a folder in `reports`."""
        from gerograph.studies import study_named
        from gerograph.studies.findings import Bench
        from gerograph.studies.results import save_findings

        method = study_named(study)
        settings = method.Settings.checked(**options)
        if getattr(settings, "needs_no_graph", False):  # but it needs a folder for its report
            self._folder.create()
        if hasattr(method, "derive"):  # gene sets that the study makes for itself, and then reads
            self._folder.manifest()
            self._add(lambda change: method.derive(change, settings))
        with self._computing(self._scheduler), self._engines.graph() as graph:
            findings = method.run(Bench(graph, self._folder, self._resolver), settings)
        if findings.layers:
            self._store(findings.layers)
        return save_findings(study, findings, graph.manifest, self.path / "reports")

    def clock(
        self, clock: str | Path, *, out: str | Path | None = None, **options: Any
    ) -> pd.DataFrame:
        """The ages that a modules study's clock, or a saved one, gives `expression`'s samples."""
        from gerograph.studies.modules.clock_use import ClockSettings, use_clock

        settings = ClockSettings.checked(clock=clock, **options)
        return self._table(use_clock, settings, out)

    def run(self, recipe: str | Path = "starter") -> RecipeResult:
        """Carry out a built-in recipe or a TOML file, redoing only what has changed."""
        from gerograph.recipes.recipe import read_recipe
        from gerograph.recipes.running import run_recipe

        plan = read_recipe(recipe)
        with self._computing(self._scheduler):
            layers, trained = run_recipe(plan, self._engines, self._graph_for, self._resolver)
        runs = [Run(self, layer) for layer in trained]
        return RecipeResult(plan.name, plan.note, layers, runs, [run.report() for run in runs])

    def get_run(self, name: str | None = None, species: Species = None) -> Run:
        """A stored run; by default the latest."""
        return Run(self, find_run(self._folder.manifest(), name, asked_taxon(species)))

    def top(
        self,
        run: AnyRun = None,
        count: int | None = None,
        *,
        species: Species = None,
        out: str | Path | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """The best new candidates, or with `among`, a set's own genes in order."""
        settings = ShortlistSettings.checked(count=count, **options)
        with self._viewing(run, species) as view:
            table = shortlist.top(view, settings)
        if out:
            save_table(table, out)
        return table

    def explain(self, gene: str | int, run: AnyRun = None, species: Species = None) -> Explanation:
        """What drove a gene's score in a run, by default the latest."""
        with self._viewing(run, species) as view:
            return explain(view, named_gene(self._folder, view.graph.manifest, gene, view.taxon))

    def neighbourhood(
        self,
        gene: str | int,
        *,
        run: AnyRun = None,
        species: Species = None,
        out: str | Path | None = None,
        **options: Any,
    ) -> Neighbourhood:
        """The genes around a gene, with the scores of a run, by default the latest, if any."""
        settings = NeighbourhoodSettings.checked(**options)
        path = out and output_path(out, (*PICTURE_SUFFIXES, *TABLE_SUFFIXES))
        has_run = run or self._folder.manifest().of_kind(Kind.RUN, asked_taxon(species))
        with self._folder.locked(), ExitStack() as stack:
            view = stack.enter_context(self._viewing(run, species)) if has_run else None
            graph = view.graph if view else stack.enter_context(self._engines.graph())
            taxon = view.taxon if view else asked_taxon(species) or usual_taxon(graph.manifest)
            centre = named_gene(self._folder, graph.manifest, gene, taxon)
            found = neighbourhood(self._folder, graph, centre, taxon, view, settings)
        if path and path.suffix.lower() in TABLE_SUFFIXES:
            save_table(found.genes, path)
        elif path:
            from gerograph.report.network_figure import save_neighbourhood

            save_neighbourhood(found, path)
        return found

    def enrich(self, genes: str, *, out: str | Path | None = None, **options: Any) -> pd.DataFrame:
        """The terms that a set, a study's modules or a run's `top` candidates are rich in."""
        from gerograph.explore.enrichment import EnrichSettings, enrich

        settings = EnrichSettings.checked(genes=genes, **options)
        return self._table(enrich, settings, out)

    def report(
        self, run: AnyRun = None, *, out: str | Path | None = None, species: Species = None
    ) -> Path:
        """Write a run's report as one HTML file, by default in the workspace's `reports`."""
        from gerograph.report.run_report import write_report

        path = output_path(out, (".html", ".htm")) if out else None
        with self._viewing(run, species) as view:
            return write_report(view, path)

    def export(
        self,
        format: str,
        out: str | Path,
        *,
        run: AnyRun = None,
        neighbourhood: str | int | None = None,
        species: Species = None,
        **options: Any,
    ) -> "Exported":
        """Write the whole graph, a run, or a gene's neighbourhood in another system's format."""
        from gerograph.export.choosing import export

        wanted = run.layer if isinstance(run, Run) else run
        with self._reading() as graph:
            what = (wanted, neighbourhood, asked_taxon(species))
            return export(self._folder, graph, format, out, *what, options)

    def link(
        self, uri: str, run: AnyRun = None, *, species: Species = None, **options: Any
    ) -> "Linked":
        """Show what a run would match in another Neo4j graph; `apply` sets its scores there."""
        from gerograph.export.link import LinkSettings, link, unlink
        from gerograph.store.neo4j.server import Server

        settings = LinkSettings.checked(**options)
        with closing(Server.from_environment(uri)) as server:
            if settings.remove:
                return unlink(server, settings, run.name if isinstance(run, Run) else run)
            with self._viewing(run, species) as view:
                scores = lookups.details(view.graph, view.genes.index).join(view.genes, how="inner")
            return link(server, settings, view.layer.name, scores, self._resolver(view.taxon))

    def query(
        self, text: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> pd.DataFrame:
        """Run Cypher, or a cookbook query by name, on real Neo4j. Changes need `write`."""
        columns, rows = self.query_rows(text, parameters, write=write)
        return pd.DataFrame(rows, columns=columns)

    def query_rows(
        self, text: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> tuple[list[str], list[list[Any]]]:
        """As `query`, but as column names and rows of plain values."""
        from gerograph.explore.cookbook import prepared
        from gerograph.store.neo4j.user_queries import plain, run_user_query

        cypher, parameters = prepared(self._folder, text, parameters or {})
        _, engine = self._engines.on_neo4j()
        with nullcontext() if write else engine.unchanged():
            columns, rows = run_user_query(
                engine.server, cypher, parameters, write=write, notify=cypher == text
            )
        return columns, plain(rows)

    def guarded_query(self, text: str, seconds: float | None = None) -> "Answer":
        """For Cypher from a web page: it only reads the graph, within limits of time and size."""
        from gerograph.explore.console import guarded_query, refuse_unsafe

        refuse_unsafe(text)  # before the wait for a server
        _, engine = self._engines.on_neo4j()
        with engine.unchanged():
            return guarded_query(engine.server, text, seconds)

    def cookbook(self) -> pd.DataFrame:
        """The named queries that `query` runs: `name`, `summary` and `parameters`."""
        from gerograph.explore.cookbook_entries import listing

        return pd.DataFrame(listing())

    def query_text(self, name: str, parameters: Mapping[str, Any] | None = None) -> str:
        """A cookbook query with its values written in, to paste into Neo4j Browser."""
        from gerograph.explore.cookbook import pasteable

        return pasteable(self._folder, name, parameters or {})

    def neo4j_start(self) -> Address:
        """Start the private Neo4j, and keep it up until `neo4j_stop`."""
        if self._engines.uri:
            raise GerographError("`neo4j start` is for the private server. Leave out --neo4j.")
        self._engines.on_neo4j()
        return self._engines.start_private(keep=True)

    def neo4j_stop(self) -> bool:
        """Returns whether the private Neo4j was running."""
        self._engines.close()
        return self._engines.private.stop()

    def neo4j_status(self) -> Address | None:
        return self._engines.private.address()

    def neo4j_claim(self) -> None:
        """Replace the workspace that the server holds with this one. Users' additions stay."""
        if not self._engines.uri:
            raise GerographError("Name the server to claim, with --neo4j.")
        self._engines.on_neo4j(claim=True)

    def _table(
        self, make: Callable[..., pd.DataFrame], settings: Settings, out: str | Path | None
    ) -> pd.DataFrame:
        path = out and output_path(out, TABLE_SUFFIXES)
        with self._reading() as graph:
            table = make(self._folder, graph, settings)
        if path:
            save_table(table, path)
        return table

    @contextmanager
    def _reading(self) -> Iterator[Graph]:
        """The graph, with the layers' tables held still."""
        self._folder.manifest()
        with self._folder.locked(), self._engines.graph() as graph:
            yield graph

    def _add(self, make: Callable[[Change], list[Key]]) -> list[LayerSummary]:
        self._engines.check_server()
        with self._changed(make) as (change, keys):
            return announce(change, keys)

    @contextmanager
    def _changed(self, make: Callable[[Change], list[Key]]) -> Iterator[tuple[Change, list[Key]]]:
        """Makes a change, and holds the lock while the block looks at what it did."""
        self._folder.create()
        with self._folder.locked():
            with changing(self._folder) as change:
                keys = make(change)
            yield change, keys
        self._engines.publish()

    @contextmanager
    def _viewing(self, run: AnyRun, species: Species) -> Iterator[RunView]:
        wanted = run.layer if isinstance(run, Run) else run
        find_run(self._folder.manifest(), wanted, asked_taxon(species))
        with self._folder.locked(), self._engines.graph() as graph:
            layer = find_run(graph.manifest, wanted, asked_taxon(species))
            for doubt in doubts(graph.manifest, layer):
                log.warning("%s", doubt)
            if run is None:
                log.info("Using the latest run, '%s'.", layer.name)
            yield RunView(self._folder, graph, layer)

    def _computing(self, scheduler: str | None = None) -> AbstractContextManager[None]:
        from gerograph.parallel import computing

        return computing(self._jobs, scheduler)

    def _graph_for(self, settings: "FeatureSettings") -> AbstractContextManager[Graph]:
        from gerograph.features.user_query import UserQuery

        for path in settings.cypher:  # before the wait for a server
            UserQuery.checked(Path(path), self._folder.manifest())
        return self._engines.graph(for_user_cypher=bool(settings.cypher))

    def _resolver(self, taxon: int) -> Resolver:
        with self._folder.locked():
            return Projection(self._folder, self._folder.manifest()).resolver(taxon)

    def _train(self, settings: "TrainSettings") -> Run:
        from gerograph.training.train import train

        with self._computing(self._scheduler), self._graph_for(settings) as graph:
            trained = train(graph, settings, self._resolver)
        return Run(self, *self._store([trained]))

    def _store(self, layers: list[NewLayer]) -> list[Layer]:
        with self._changed(lambda change: [*map(change.add, layers)]) as (change, keys):
            announce(change, keys)
        with self._engines.graph():  # so that the next look-up finds the graph built
            return [change.manifest.find(str(key)) for key in keys]
