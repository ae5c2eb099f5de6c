"""SBML models: species and reactions, and the proteins and genes that annotate the species."""

from urllib.parse import quote

import pandas as pd

from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes
from gerograph.store.projection.proteins import PROTEIN_PREFIX

HOMOLOG = "isHomologTo"


def part_ids(kind: str, model: Layer, own_ids: pd.Series) -> pd.Series:
    return f"gerograph.{kind}:{quote(model.name, safe='')}/" + own_ids.astype("str")


def project_reaction_model(context: Context, layer: Layer, draft: Draft) -> None:
    """A species stands whether or not its annotations lead anywhere."""
    for label, table in (("Species", "species"), ("Reaction", "reactions")):
        nodes = context.table(layer, table).replace("", None)
        ids = part_ids(label.lower(), layer, nodes["sbml_id"])
        draft.tables[label] = nodes.assign(id=ids, network=layer.name)

    roles = context.table(layer, "roles")
    species = part_ids("species", layer, roles["species"])
    reactions = part_ids("reaction", layer, roles["reaction"])
    made = roles["role"] == "product"
    inputs = pd.DataFrame({"start": species, "end": reactions, "role": roles["role"]})
    draft.tables["INPUT_TO"] = inputs[~made]
    draft.tables["PRODUCES"] = pd.DataFrame({"start": reactions, "end": species})[made]

    links = context.table(layer, "annotations")
    links["start"] = part_ids("species", layer, links["species"])
    proteins = links[links["database"] == "uniprot"]
    proteins = proteins.assign(end=PROTEIN_PREFIX + proteins["identifier"].astype("str"))
    # A loaded UniProt table comes first among the layers, so its proteins keep their properties.
    draft.tables["Protein"] = pd.DataFrame({"id": proteins["end"].unique()})
    genes = links.assign(end=_genes(context, layer, draft, links)).dropna(subset="end")
    for name, rows in (("HAS_PROTEIN", proteins), ("HAS_GENE", genes)):
        draft.tables[name] = rows[["start", "end", "qualifier"]].drop_duplicates()
    draft.notes.append(
        f"{len(draft.tables['Species']):,} species and {len(draft.tables['Reaction']):,} "
        f"reactions; {proteins['start'].nunique():,} species are linked to proteins, and "
        f"{genes['start'].nunique():,} to genes"
    )


def _genes(context: Context, layer: Layer, draft: Draft, links: pd.DataFrame) -> pd.Series:
    """These ids are unique among all organisms, and modellers often annotate with another's."""
    genes = pd.Series(None, links.index, dtype="str")
    for taxon in layer.details["taxa"]:
        if len(links) and context.gene_tables(taxon):
            genes = genes.fillna(context.resolver(taxon).resolve(links["identifier"])["gene"])
    own = layer.details["organism"]
    bare = genes.isna() & (links["database"] == "ncbigene") & (links["qualifier"] != HOMOLOG)
    if own and bare.any() and not context.gene_tables(own):
        scratch = Draft()
        rows = pd.DataFrame({"gene": links["identifier"][bare], "line": 0})
        genes = genes.fillna(with_genes(context, scratch, own, rows, "gene")["gene"])
        draft.tables["Gene"] = scratch.tables["Gene"]
    return genes
