"""`enrich`: the GO terms and pathways that a set, a module or a run's candidates are rich in."""

import logging
from dataclasses import dataclass

import pandas as pd
from pydantic import Field

from gerograph.defaults import NOTABLE_FDR
from gerograph.errors import GerographError, listed, unknown_name
from gerograph.explore import lookups
from gerograph.explore.runs import RunView
from gerograph.explore.terms import LEAST_GENES, NAMESPACES, Method, Terms
from gerograph.features.scope import Scope
from gerograph.features.settings import FeatureSettings
from gerograph.layer_kinds import Kind
from gerograph.ml.statistics import false_discovery_rates
from gerograph.settings import Settings, Texts, Words
from gerograph.species import asked_taxon, species_name
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer
from gerograph.store.projection import Projection

log = logging.getLogger(__name__)
USUAL_TOP = 100


class EnrichSettings(Settings):
    genes: str
    top: int | None = Field(default=None, ge=1)
    module: Texts = ()
    background: str | None = None
    source: Texts = ()
    method: Method = "classic"
    fdr: float = Field(default=NOTABLE_FDR, gt=0, le=1)
    all: bool = False
    min_size: int = Field(default=LEAST_GENES, ge=1)
    exclude_evidence: Words = ()
    species: str | int | None = None


@dataclass(frozen=True)
class Subject:
    """`lists` has one list of genes, or one for each module."""

    title: str
    lists: dict[str, pd.Index]
    background: pd.Index
    background_title: str


def enrich(folder: Folder, graph: Graph, settings: EnrichSettings) -> pd.DataFrame:
    """Its `attrs` say what was tested, and against which background."""
    layer = _layer(graph, settings)
    if changed := graph.manifest.changed_inputs(layer):
        log.warning("'%s' is stale: %s changed since it was made.", layer.name, listed(changed))
    subject = _subject(folder, graph, layer, settings)
    background, title = subject.background, subject.background_title
    if settings.background:
        background, title = _named_background(graph, settings.background, layer.species_taxon)
    genes = pd.Index(sorted({gene for genes in subject.lists.values() for gene in genes}))
    symbols = lookups.details(graph, genes)["symbol"]
    outside = genes.difference(background)
    if len(outside) == len(genes):
        raise GerographError(f"None of {subject.title} is in the background: {title}.")
    if len(outside):
        log.warning(
            "%d of the %d genes are not in the background, and are left out: %s",
            *(len(outside), len(genes), listed(symbols[outside])),
        )

    sources = _sources(graph, layer.species_taxon, background, settings)
    annotated = genes.intersection(pd.concat(s.genes.to_series() for s in sources).unique())
    if annotated.empty:
        raise GerographError(
            f"None of {subject.title} has any of these terms, so there is no test."
        )
    tables = {name: _tested(sources, genes, settings) for name, genes in subject.lists.items()}
    table = pd.concat(tables, names=["module"]).reset_index(0).reset_index(drop=True)
    names = symbols.to_dict()
    table["genes"] = pd.Series(
        [sorted(names[gene] for gene in hits) for hits in table["genes"].tolist()], dtype=object
    )
    table = table if layer.kind == Kind.MODULES else table.drop(columns="module")
    table["background"] = title
    table.attrs = {
        "tested": subject.title,
        "genes": len(genes) - len(outside),
        "genes_with_terms": len(annotated),
        "background": title,
        "background_genes": len(background),
        "method": settings.method if any(source.graph for source in sources) else "classic",
        "terms_tested": sum(len(source.names) for source in sources),
        "fdr": None if settings.all else settings.fdr,
    }
    return table


def _tested(sources: list[Terms], genes: pd.Index, settings: EnrichSettings) -> pd.DataFrame:
    """The rate is over every term of every source, those without a hit included."""
    table = pd.concat([terms.test(genes, settings.method) for terms in sources], ignore_index=True)
    table["fdr"] = false_discovery_rates(table["p"])
    expected = table["tested"] * table["size"] / table["universe"]
    table.insert(table.columns.get_loc("p"), "fold", table["hits"] / expected)
    table = table if settings.all else table[table["fdr"] < settings.fdr]
    return table.sort_values(["p", "source", "term"])


def _layer(graph: Graph, settings: EnrichSettings) -> Layer:
    """A name is first a set's. --top makes it a run's, and --module a study's."""
    taxon = asked_taxon(settings.species)
    if settings.top and settings.module:
        raise GerographError("--top is for a run, and --module for a study's modules: give one.")
    asked = [Kind.RUN] * bool(settings.top) + [Kind.MODULES] * bool(settings.module)
    kinds = asked or [Kind.GENE_SET, Kind.MODULES, Kind.RUN]
    named = (
        kind
        for kind in kinds
        for layer in graph.manifest.of_kind(kind, taxon)
        if settings.genes in (layer.name, str(layer.key))
    )
    return graph.manifest.find(settings.genes, next(named, kinds[0]), taxon)


def _subject(folder: Folder, graph: Graph, layer: Layer, settings: EnrichSettings) -> Subject:
    if layer.kind == Kind.RUN:
        return _candidates(RunView(folder, graph, layer), settings.top or USUAL_TOP)
    if layer.kind == Kind.MODULES:
        return _modules(folder, graph, layer, settings.module)
    if not settings.background and (own := layer.details.get("background")):
        background, title = _named_background(graph, own, layer.species_taxon)
        title += ", which is the set's own"
    else:
        background = Scope(graph, FeatureSettings(species=layer.taxon)).genes
        title = f"the {species_name(layer.species_taxon)} genome's protein-coding genes"
        if not settings.background:
            log.warning(
                "'%s' has no background of its own. If an assay could see only some genes, "
                "name them with --background, or what it can see will look enriched.",
                layer.name,
            )
    return Subject(f"the genes of '{layer.name}'", {"": graph.members(layer)}, background, title)


def _named_background(graph: Graph, name: str, taxon: int) -> tuple[pd.Index, str]:
    layer = graph.manifest.find(name, Kind.GENE_SET, taxon)
    return graph.members(layer), f"the set '{layer.name}'"


def _candidates(view: RunView, count: int) -> Subject:
    log.warning(
        "If the model learned from these terms, its candidates are rich in them by design: "
        "this describes the candidates, and does not confirm them."
    )
    ranked = view.genes.index[~view.genes["known"]]
    title = f"the top {min(count, len(ranked))} candidates of the run '{view.layer.name}'"
    return Subject(title, {"": ranked[:count]}, ranked, "the genes that could have been candidates")


def _modules(folder: Folder, graph: Graph, layer: Layer, named: tuple[str, ...]) -> Subject:
    projection = Projection(folder, graph.manifest)
    modules = projection.table(layer, "Module").to_pandas().set_index("id")
    names = modules["name"]
    members = projection.table(layer, "IN_MODULE").to_pandas()
    lists = {names[module]: pd.Index(genes) for module, genes in members.groupby("end")["start"]}
    if not lists:
        raise GerographError(f"The study '{layer.name}' found no modules.")
    if doubt := layer.details.get("doubt"):
        log.warning("%s", doubt)
    if unknown := [name for name in named if name not in lists]:
        raise unknown_name("module", unknown[0], lists)
    lists = {name: lists[name] for name in named or names[modules["redundant_with"].isna()]}
    background = pd.Index(folder.table(layer, "background")["gene"].to_pandas())
    title = f"the genes of {len(lists)} of the modules of '{layer.name}', each module alone"
    return Subject(title, lists, background, "the genes that the search could choose")


def _sources(
    graph: Graph, taxon: int, background: pd.Index, settings: EnrichSettings
) -> list[Terms]:
    collections = [layer.name for layer in graph.manifest.of_kind(Kind.PATHWAYS, taxon)]
    aspects = NAMESPACES if graph.manifest.of_kind(Kind.ANNOTATIONS, taxon) else ()
    groups = {name: [name] for name in (*aspects, *collections)}
    groups = {"go": [*aspects], "pathways": collections} | groups
    groups = {name: sources for name, sources in groups.items() if sources}
    if not groups:
        raise GerographError(f"Load {species_name(taxon)} GO annotations or pathways first.")
    if unknown := [name for name in settings.source if name not in groups]:
        raise unknown_name("loaded source of terms", unknown[0], groups)
    wanted = {source for name in settings.source or groups for source in groups[name]}
    where, least = (graph, taxon, background), settings.min_size
    chosen = tuple(aspect for aspect in aspects if aspect in wanted)
    return [
        *(Terms.of_go(*where, chosen, settings.exclude_evidence, least) if chosen else ()),
        *(Terms.of_pathways(*where, name, least) for name in collections if name in wanted),
    ]
