"""The known targets among the candidates: from a gene set, a file, or a list of species."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from gerograph import cypher
from gerograph.arrays import Integers
from gerograph.errors import GerographError
from gerograph.explore.drugs import target_tables
from gerograph.features.scope import Scope
from gerograph.layer_kinds import Kind
from gerograph.loaders.drug_targets import SET_SUFFIX
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.species_lists import read_species
from gerograph.ml.cross_validation import Labels
from gerograph.store.manifest import Layer, Manifest
from gerograph.studies.findings import Bench
from gerograph.studies.targets.candidates import Candidates, scaled, species_named
from gerograph.studies.targets.settings import Settings
from gerograph.training.labels import connected, labels_of
from gerograph.training.settings import TrainSettings
from gerograph.user_paths import user_path

LEAST_TARGETS = 4  # two for each half, so that a training half can be split again
LEAST_TO_TEST = 2
INFERRED = "model-inferred"


@dataclass(frozen=True)
class Known:
    """`scope` is there for a network of genes. `given` counts the pruned targets too."""

    source: str
    labels: Labels
    given: int
    inferred: bool = False
    gene_set: Layer | None = None
    scope: Scope | None = None

    @property
    def count(self) -> int:
        return int(self.labels.positive.sum())

    @property
    def title(self) -> str:
        return f"{INFERRED} targets from {self.source}" if self.inferred else self.source


def known_targets(bench: Bench, candidates: Candidates, settings: Settings) -> Known | None:
    """None if a model that was trained elsewhere is to rank a network without any."""
    network, manifest = candidates.network, bench.graph.manifest
    if not settings.targets and settings.trained_on:
        return None
    if not network.is_model:
        return _genes(bench, candidates, _gene_set(manifest, settings, network.layer), settings)
    if not settings.targets:
        raise GerographError(
            "Give the known targets with --targets: species ids, a file of them or a gene set. "
            "Or rank the species by a model from another network, with --trained-on STUDY."
        )
    layer = _set_named(manifest, ",".join(settings.targets), None)
    known = (
        _species_of_genes(bench, candidates, layer)
        if layer
        else _listed(bench, candidates, settings.targets)
    )
    least = LEAST_TO_TEST if settings.trained_on else LEAST_TARGETS
    _check_size(candidates, known.source, known.given, known.labels, least)
    return known


def _set_named(manifest: Manifest, name: str, taxon: int | None) -> Layer | None:
    """A table of drug targets stands for the set of its genes."""
    names = {layer.name for layer in manifest.of_kind(Kind.GENE_SET, taxon)}
    found = next((text for text in (name, f"{name}-{SET_SUFFIX}") if text in names), None)
    return manifest.find(found, Kind.GENE_SET, taxon) if found else None


def _gene_set(manifest: Manifest, settings: Settings, network: Layer) -> Layer:
    names = settings.targets or [x.name for x in target_tables(manifest, network.taxon)]
    if len(names) != 1 or (settings.targets and Path(names[0]).suffix and Path(names[0]).exists()):
        raise GerographError(
            "For a network of genes, --targets names one table of drug targets or one gene set. "
            "Load it with `gerograph load drug-targets FILE` or `load genes FILE`."
        )
    found = _set_named(manifest, names[0], network.taxon)
    return found or manifest.find(names[0], Kind.GENE_SET, network.taxon)


def _genes(bench: Bench, candidates: Candidates, gene_set: Layer, settings: Settings) -> Known:
    ids, members = candidates.ids, bench.graph.members(gene_set)
    plain = Labels(ids.isin(members), np.ones(len(ids), bool), np.arange(len(ids)))
    _check_size(candidates, gene_set.name, len(members), plain, LEAST_TARGETS)
    training = TrainSettings(
        labels=gene_set.name, species=gene_set.taxon, folds=2, groups=settings.groups
    )
    scope = Scope(bench.graph, training).restricted_to(ids)
    labels = labels_of(scope, training, bench.resolver_for)
    groupings = [labels.groups, _by_position(candidates)]
    if gene_set.origin.format == "drug-targets" and not settings.groups:
        groupings.append(_by_drugs(bench, ids, gene_set.name.removesuffix(f"-{SET_SUFFIX}")))
    ties = [
        pd.DataFrame({"gene": ids, "group": [(kind, number) for number in numbers]})
        for kind, numbers in enumerate(groupings)
    ]
    labels = replace(labels, groups=connected(ids, ties))
    return Known(gene_set.name, labels, len(members), gene_set=gene_set, scope=scope)


def _by_position(candidates: Candidates) -> Integers:
    """Maps draw a family as one box. Its genes have equal features, and often the same label."""
    rows = scaled(candidates.features, "rank")
    return np.asarray(np.unique(rows, axis=0, return_inverse=True)[1], np.int64)


def _by_drugs(bench: Bench, genes: pd.Index, table: str) -> Integers:
    """Genes with the very same drugs are mostly the subunits of one target, and count as one."""
    links = bench.graph.engine.read(cypher.DRUGS_OF_GENES, genes=genes.tolist()).to_pandas()
    links = links[(links["source"] == table) & (links["mechanism"] != 0)]
    drugs = links.groupby("gene")["id"].agg(lambda ids: " ".join(sorted(set(ids))))
    return _numbered(drugs, genes)


def _numbered(keys: pd.Series, nodes: pd.Index) -> Integers:
    """A node without a key is a group of its own."""
    keys = keys.astype("str").reindex(nodes).fillna(nodes.to_series())
    return np.asarray(pd.factorize(keys)[0], np.int64)


def _species_of_genes(bench: Bench, candidates: Candidates, gene_set: Layer) -> Known:
    """The forms of one protein have one label between them, so they share a fold."""
    ids, genes = candidates.ids, candidates.network.genes
    hit = genes[genes["gene"].isin(bench.graph.members(gene_set))].groupby("node")["gene"].min()
    if hit.empty:
        raise GerographError(
            f"Too few targets: no species is annotated with a gene of '{gene_set.name}'. Load a "
            "gene table with UniProt ids (`load hgnc`), or give --targets as species ids."
        )
    labels = Labels(ids.isin(hit.index), np.ones(len(ids), bool), _numbered(hit, ids))
    return Known(gene_set.name, labels, len(hit), gene_set=gene_set)


def _listed(bench: Bench, candidates: Candidates, texts: tuple[str, ...]) -> Known:
    """`a|b` means one of the two, so neither counts as a target or as a non-target."""
    network, ids, path = candidates.network, candidates.ids, user_path(texts[0])
    is_file = len(texts) == 1 and (path.is_file() or bool({".", "/"} & set(texts[0])))
    if is_file:
        names = [network.layer.name, *network.layer.details["known_as"]]
        rows = read_species(path, names, bench.resolver_for)
    else:
        rows = pd.DataFrame({"species": texts, "inferred": False})
    sure: set[str] = set()
    unsure: set[str] = set()
    for line, text in rows["species"].items():
        try:
            nodes = [species_named(network, part.strip()) for part in text.split("|")]
        except GerographError as error:
            raise TextFile(path).error(str(error), line) if is_file else error from None
        (sure if len(nodes) == 1 else unsure).update(nodes)
    labels = Labels(ids.isin(sure), ~ids.isin(unsure - sure), np.arange(len(ids)))
    source = path.name if is_file else "the list given"
    return Known(source, labels, len(sure), bool(rows["inferred"].any()))


def _check_size(
    candidates: Candidates, source: str, given: int, labels: Labels, least: int
) -> None:
    targets, others = labels.positive.sum(), (labels.judged & ~labels.positive).sum()
    reach = f"reach the output {candidates.output_label}"
    if targets < least:
        unsure = " Pairs written a|b don't count." * (not labels.judged.all())
        raise GerographError(
            f"Too few targets: {targets} of the {given:,} in {source} {reach}, and at least "
            f"{least} are needed.{unsure} To rank without any, give only --trained-on."
        )
    if others < least:
        raise GerographError(
            f"Too few non-targets: {others} {reach}, and at least {least} are needed."
        )
