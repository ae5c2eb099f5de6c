"""Drugs, with their targets or their effects on lifespan."""

from urllib.parse import quote

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.drug_names import drug_ids
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes


def project_drugs(context: Context, layer: Layer, draft: Draft) -> None:
    names = (_assays if "assays" in layer.tables else _targets)(context, layer, draft)
    drugs = pd.DataFrame({"id": drug_ids(names), "name": names})
    draft.tables["Drug"] = drugs.sort_values("name").drop_duplicates("id")


def _targets(context: Context, layer: Layer, draft: Draft) -> pd.Series:
    rows = with_genes(context, draft, layer.species_taxon, context.table(layer, "targets"), "gene")
    rows = rows.assign(start=drug_ids(rows["drug"]), source=layer.name)
    rows = rows.sort_values("mechanism", ascending=False, kind="stable")
    rows = draft.tally.drop(rows, rows.duplicated(["start", "gene", "action"]), "repeated")
    links = rows.drop(columns="line").rename(columns={"gene": "end", "drug": "drug_name"})
    draft.tables["TARGETS"] = links.replace("", None)
    return rows["drug"]


def _assays(context: Context, layer: Layer, draft: Draft) -> pd.Series:
    rows = context.table(layer, "assays").replace("", None)
    ids = f"gerograph.assay:{quote(layer.name, safe='')}/" + rows.pop("line").astype("str")
    draft.tables["LifespanAssay"] = rows.assign(id=ids, source=layer.name)
    draft.tables["TESTED_IN"] = pd.DataFrame({"start": drug_ids(rows["compound"]), "end": ids})
    return rows["compound"]
