"""One gene's page: why it has its score, and the genes around it."""

from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from flask import Blueprint, render_template, request, url_for

from gerograph.defaults import NOTABLE_FDR
from gerograph.errors import GerographError
from gerograph.explore.explanation import Explanation
from gerograph.explore.neighbourhood import Neighbourhood
from gerograph.features.choices import chosen_networks
from gerograph.layer_kinds import Kind
from gerograph.report.drivers import block_title, feature_in_words
from gerograph.report.network_layout import place
from gerograph.run import Run
from gerograph.species import species_name
from gerograph.web.notices import NOTICES
from gerograph.web.search import similar_genes
from gerograph.web.state import state

pages = Blueprint("gene", __name__)
PARTNER_CHOICES = (10, 25, 50, 100)
_LONGEST_LABEL = 14
_LETTER_WIDTH, _BOX_HEIGHT = 7.5, 42.0
_CANVAS, _NARROW_CANVAS = (760.0, 440.0), (260.0, 260.0)


@pages.get("/gene")
def page() -> str | tuple[str, int]:
    if not (name := request.args.get("name", "").strip()):
        raise GerographError("Type a gene's symbol, id or name in the box above.")
    try:
        gene, run, found = _looked_up(name)
    except GerographError as error:
        similar, run = similar_genes(name), state().chosen_run()
        return render_template("similar.html", why=error, run=run, similar=similar), 400
    return render_template(
        "gene.html",
        run=run,
        gene=gene,
        species=species_name(gene["taxon"]),
        found=found,
        evidence=found and _evidence(found),
        networks=state().layers(Kind.NETWORK, gene["taxon"]),
        usual_networks=chosen_networks(state().workspace.manifest(), gene["taxon"]),
        weights=state().layers(Kind.AGE_WEIGHTS, gene["taxon"]),
        notable_rate=NOTABLE_FDR,
        partner_choices=PARTNER_CHOICES,
    )


def _looked_up(name: str) -> tuple[dict[str, Any], Run | None, Explanation | None]:
    gene = _named_gene(name)
    if run := state().chosen_run(gene["taxon"]):
        try:
            return gene, run, state().workspace.explain(gene["gene"], run)
        except GerographError as unscored:
            NOTICES.get([]).append(str(unscored))
    return gene, run, None


def _evidence(found: Explanation) -> list[dict[str, Any]]:
    """Each kind of evidence: its `title`, `total`, `share` of the largest, and `features`."""
    totals = found.totals().drop(["intercept", "model"], errors="ignore")
    drivers = found.drivers().to_dict("records")
    return [
        {
            "title": block_title(block),
            "total": total,
            "share": total / (totals.abs().max() or 1),
            "features": [
                (feature_in_words(row, found.gene)[0], row["contribution"])
                for row in drivers
                if row["block"] == block
            ],
        }
        for block, total in totals.items()
    ]


def _named_gene(name: str) -> dict[str, Any]:
    """Of the species that the user is looking at, else of any other."""
    own, *others = state().taxa()
    try:
        return state().workspace.gene(name, own)
    except GerographError:
        for taxon in others:
            with suppress(GerographError):
                gene = state().workspace.gene(name, taxon)
                if gene["symbol"] != gene["gene"]:  # with no gene table, any number is a gene
                    NOTICES.get([]).append(f"This is a {species_name(taxon)} gene.")
                    return gene
        raise


@pages.get("/neighbourhood")
def neighbourhood() -> dict[str, Any] | tuple[dict[str, str], int]:
    """`links` is a network's name, or that of age weights, after its kind and a colon."""
    kind, _, name = request.args.get("links", "").partition(":")
    options = {"network": name} if kind == "network" else {}
    options |= {"weights": name} if kind == "weights" else {}
    partners = request.args.get("partners", 25, type=int)
    try:
        taxon = request.args.get("taxon", type=int)
        run = state().chosen_run(taxon)
        found = state().workspace.neighbourhood(
            request.args.get("name", ""),
            run=run,
            species=taxon,
            max_partners=min(max(partners, 1), PARTNER_CHOICES[-1]),
            **options,
        )
    except GerographError as error:
        return {"error": str(error)}, 400
    return _drawing(found, run)


def _drawing(found: Neighbourhood, run: Run | None) -> dict[str, Any]:
    genes, ids = found.genes, pd.Index(found.genes["gene"])
    by_pair = found.interactions.groupby(["gene", "partner"])
    links = by_pair.first().drop(columns=["network", "kind", "weight"])
    links = links.assign(networks=by_pair["network"].agg(list)).reset_index()
    links = links.assign(
        gene=ids.get_indexer(links["gene"]), partner=ids.get_indexer(links["partner"])
    )
    labels = genes["symbol"].str.slice(0, _LONGEST_LABEL)
    widths = np.maximum(labels.str.len() * _LETTER_WIDTH + 10, _BOX_HEIGHT)
    boxes = np.column_stack([widths, np.full(len(genes), _BOX_HEIGHT)])
    canvas = _NARROW_CANVAS if "narrow" in request.args else _CANVAS
    x, y = place(links[["gene", "partner"]].to_numpy(), boxes, canvas).T
    key = str(run.layer.key) if run else None
    addresses = [url_for(".page", name=gene, run=key) for gene in ids]
    return {
        "genes": _records(genes.assign(x=x, y=y, label=labels, address=addresses)),
        "links": _records(links),
        "ages": found.ages,
        "doubts": found.age_doubts,
        "leftOut": found.left_out,
        "notableRate": NOTABLE_FDR,
    }


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """JSON has no NaN."""
    return list(table.astype(object).where(table.notna(), None).to_dict("records"))
