"""From what a user asked to export, to the selection that is written."""

import logging
from pathlib import Path
from typing import Any

from gerograph.errors import GerographError
from gerograph.explore.named_gene import named_gene
from gerograph.explore.neighbourhood import neighbourhood
from gerograph.explore.runs import RunView, doubts, find_run
from gerograph.explore.settings import NeighbourhoodSettings
from gerograph.export.provenance import is_restricted
from gerograph.export.selection import Selection, around_genes
from gerograph.export.settings import ExportSettings
from gerograph.export.tables import ranking
from gerograph.export.writing import Destination, Exported
from gerograph.features.choices import chosen_networks, usual_taxon
from gerograph.layer_kinds import Kind
from gerograph.store.engines import Graph
from gerograph.store.folder import Folder
from gerograph.store.manifest import Layer
from gerograph.store.projection import Projection

log = logging.getLogger(__name__)
_OF_A_NEIGHBOURHOOD = ("hops", "network", "max_partners")
_WAY_ROUND = "If you may pass that on, give --include-restricted."


def export(
    folder: Folder,
    graph: Graph,
    format: str,
    out: str | Path,
    run_name: str | Layer | None,
    gene: str | int | None,
    taxon: int | None,
    options: dict[str, Any],
) -> Exported:
    """Hold the folder's lock. `options` are an export's, and a neighbourhood's if there is one."""
    nearby = {k: v for k, v in options.items() if k in _OF_A_NEIGHBOURHOOD}
    settings = ExportSettings.checked(**{k: v for k, v in options.items() if k not in nearby})
    if nearby and gene is None:
        raise GerographError(f"--{next(iter(nearby)).replace('_', '-')} needs --neighbourhood.")
    if run_name is None and (settings.trait or (taxon and gene is None)):
        raise GerographError(f"--{'trait' if settings.trait else 'species'} needs --run.")
    of_run = run_name is not None and gene is None
    destination = Destination.checked(format, out, of_run=of_run, force=settings.force)

    manifest, projection = graph.manifest, Projection(folder, graph.manifest)
    runs = manifest.of_kind(Kind.RUN, taxon)
    if run_name is not None or (gene is not None and runs):
        runs = [find_run(manifest, run_name, taxon)]
    if of_run and is_restricted(manifest, runs[0]) and not settings.include_restricted:
        raise GerographError(
            f"The run '{runs[0].name}' scored just the genes of a restricted set. {_WAY_ROUND}"
        )
    for run in runs:
        for doubt in doubts(manifest, run):
            log.warning("Run '%s': %s", run.name, doubt)
    view = RunView(folder, graph, runs[0]) if runs else None

    if gene is not None:
        around = NeighbourhoodSettings.checked(**nearby)
        return destination.write(_nearby(projection, graph, view, gene, taxon, around, settings))
    if view and destination.is_ranking:
        return destination.write_ranking(ranking(view, settings), f"the run '{view.layer.name}'")
    if of_run:
        return destination.write(Selection.of_run(projection, settings, runs[0]))
    return destination.write(Selection.whole(projection, settings))


def _nearby(
    projection: Projection,
    graph: Graph,
    view: RunView | None,
    gene: str | int,
    taxon: int | None,
    around: NeighbourhoodSettings,
    settings: ExportSettings,
) -> Selection:
    """A restricted network is not even followed: the genes that it adds would reveal it."""
    folder, manifest = projection.folder, graph.manifest
    taxon = view.taxon if view else taxon or usual_taxon(manifest)
    networks = chosen_networks(manifest, taxon, around.network)
    allowed = [x for x in networks if settings.include_restricted or not is_restricted(manifest, x)]
    if networks and not allowed:
        raise GerographError(f"This neighbourhood is all restricted data. {_WAY_ROUND}")
    around = around.model_copy(update={"network": tuple(layer.name for layer in allowed)})
    centre = named_gene(folder, manifest, gene, taxon)
    genes = neighbourhood(folder, graph, centre, taxon, view, around).genes
    title = f"the neighbourhood of {genes['symbol'][0]}"
    run = view.layer if view else None
    return around_genes(projection, settings, title, genes["gene"].tolist(), networks, run)
