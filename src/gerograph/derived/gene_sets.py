"""Gene sets made from other sets: by union, intersection, difference or through orthologs."""

import logging
from collections import Counter
from typing import Any, Literal

import pandas as pd

from gerograph.errors import GerographError, listed
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.settings import Settings, Texts
from gerograph.species import HUMAN, asked_taxon, species_name, taxon_of
from gerograph.store.change import Change
from gerograph.store.manifest import Key, Layer, Manifest, Origin, as_inputs, digest_of, slug
from gerograph.store.projection import Projection
from gerograph.store.projection.context import naming_layers

log = logging.getLogger(__name__)


class SetSettings(Settings):
    operation: Literal["union", "intersection", "difference", "orthologs"]
    sets: Texts
    name: str
    species: str | int | None = None  # of the sets that are named
    to: str | int | None = None
    source: Texts = ()  # layers of orthologs

    @property
    def taxon(self) -> int | None:
        return asked_taxon(self.species)


def derive_set(change: Change, settings: SetSettings) -> Key:
    manifest = change.manifest
    if settings.operation == "orthologs":
        taxon = taxon_of(settings.to or HUMAN)
        sets = _sets_of_other_species(manifest, settings, taxon)
        orthologs = _ortholog_layers(manifest, settings, sets, taxon)
        rows, left_out = _through_orthologs(change.projection, sets, orthologs, taxon)
    else:
        sets, orthologs = _sets_of_one_species(manifest, settings), []
        taxon = sets[0].species_taxon
        rows, left_out = _combined(change.projection, sets, settings.operation)
    key = Key(Kind.GENE_SET, taxon, settings.name)
    if any(layer.key == key for layer in sets):
        raise GerographError(f"'{key.name}' is one of the sets that go in. Choose another --name.")
    if rows.empty:
        names = listed(str(layer.key) for layer in sets)
        raise GerographError(f"The set would be empty ({settings.operation} of {names}).")

    rows = rows.drop_duplicates()
    tally = Tally(len(rows) + left_out.total(), +left_out)
    members = rows.sort_values(["gene", "source"]).assign(line=range(1, len(rows) + 1))
    tables = {"members": members[["line", "gene", "source"]]}
    contents = Contents(Kind.GENE_SET, taxon, tables, tally, details=_details(settings, sets))
    inputs = _inputs(manifest, key, sets, orthologs)
    return change.put(contents, key.name, _origin(settings, [*sets, *orthologs], inputs), inputs)


def _sets_of_one_species(manifest: Manifest, settings: SetSettings) -> list[Layer]:
    if settings.to is not None or settings.source:
        raise GerographError("--to and --source are only for `sets orthologs`.")
    if len(settings.sets) < 2:
        raise GerographError(f"The {settings.operation} needs at least two sets.")
    sets = [manifest.find(name, Kind.GENE_SET, settings.taxon) for name in settings.sets]
    if len({layer.taxon for layer in sets}) > 1:
        raise GerographError(
            f"The sets are of different species: {listed(str(layer.key) for layer in sets)}. "
            "Bring them to one first, with `gerograph sets orthologs`."
        )
    return sets


def _sets_of_other_species(manifest: Manifest, settings: SetSettings, target: int) -> list[Layer]:
    """A name that several species have stands for all of them but the target."""
    if not settings.sets:
        raise GerographError("Name at least one set.")
    every = manifest.of_kind(Kind.GENE_SET, settings.taxon)
    sets = {}
    for name in settings.sets:
        taxa = [x.taxon for x in every if slug(x.name) == slug(name) and x.taxon != target]
        for taxon in taxa or [settings.taxon]:
            layer = manifest.find(name, Kind.GENE_SET, taxon)
            if layer.taxon == target:
                raise GerographError(
                    f"'{name}' is a {species_name(target)} set already. "
                    "Name the species to bring it to, with --to."
                )
            sets[layer.key] = layer
    return list(sets.values())


def _ortholog_layers(
    manifest: Manifest, settings: SetSettings, sets: list[Layer], target: int
) -> list[Layer]:
    named = [manifest.find(name, Kind.ORTHOLOGS) for name in settings.source]
    taxa = {layer.species_taxon for layer in sets}
    useful = [
        layer
        for layer in named or manifest.of_kind(Kind.ORTHOLOGS)
        if target in layer.details["taxa"] and taxa.intersection(layer.details["taxa"])
    ]
    lacking = sorted(taxa.difference(*(layer.details["taxa"] for layer in useful)))
    cause = (
        f"No orthologs {'in ' + listed(settings.source) + ' ' if named else ''}"
        f"join {listed(map(species_name, lacking), most=10)} to {species_name(target)}"
    )
    if not useful:
        raise GerographError(f"{cause}. Load some with `gerograph load orthologs FILE`.")
    if lacking:
        log.warning("%s, so those genes are left out", cause)
    return useful


def _members(projection: Projection, layer: Layer) -> pd.DataFrame:
    """A row per gene and source gene. `source` is empty where there is none."""
    members = projection.table(layer, "MEMBER_OF").to_pandas().explode("sources")
    rows = pd.DataFrame({"gene": members["start"], "source": members["sources"]}, dtype="str")
    return rows.fillna("").reset_index(drop=True)


def _combined(
    projection: Projection, sets: list[Layer], operation: str
) -> tuple[pd.DataFrame, Counter[str]]:
    """The rows, and the number of genes left out, by reason."""
    first, *others = every = [_members(projection, layer) for layer in sets]
    rows = first if operation == "difference" else pd.concat(every)
    genes = set(rows["gene"])
    if operation == "difference":
        kept, reason = genes.difference(*(x["gene"] for x in others)), "in another set"
    elif operation == "intersection":
        kept, reason = genes.intersection(*(x["gene"] for x in every)), "not in every set"
    else:
        return rows, Counter()
    return rows[rows["gene"].isin(kept)], Counter({reason: len(genes - kept)})


def _through_orthologs(
    projection: Projection, sets: list[Layer], orthologs: list[Layer], target: int
) -> tuple[pd.DataFrame, Counter[str]]:
    """A gene's sources are the genes that it came from, and theirs in turn."""
    members = pd.concat(_members(projection, layer) for layer in sets).drop_duplicates()
    pairs = pd.concat(projection.table(x, "ORTHOLOG_OF").to_pandas() for x in orthologs)
    links = pd.concat(
        pairs[ends].set_axis(["gene", "member"], axis="columns")
        for ends in (["start", "end"], ["end", "start"])
    )
    # A gene's node comes from a gene table or, where its species has none, from the orthologs.
    givers = [*projection.manifest.of_kind(Kind.GENE_TABLE, target), *orthologs]
    genes = pd.concat(
        projection.table(x, "Gene").select(["id", "taxon"]).to_pandas() for x in givers
    )
    targets = genes["id"][genes["taxon"] == target].rename("gene")
    links = links.merge(targets, on="gene").drop_duplicates()

    found = links.merge(members.rename(columns={"gene": "member"}), on="member")
    direct = found[["gene", "member"]].rename(columns={"member": "source"})
    rows = pd.concat([direct, found.loc[found["source"] != "", ["gene", "source"]]])
    return rows, Counter({"no ortholog": members["gene"].nunique() - found["member"].nunique()})


def _details(settings: SetSettings, sets: list[Layer]) -> dict[str, Any]:
    """What the sets say about their genes, as far as it holds for every gene of the new one."""
    givers = sets[:1] if settings.operation == "difference" else sets
    details: dict[str, Any] = {}
    for name in ("meaning", "background", "exclude_words"):
        values = [layer.details.get(name) for layer in givers]
        if settings.operation == "intersection":
            values = [value for value in values if value is not None]
        if values and values[0] is not None and all(value == values[0] for value in values):
            details[name] = values[0]
    if settings.operation == "orthologs":
        details.pop("background", None)  # a set of the other species
        if "meaning" in details:
            names = listed(dict.fromkeys(layer.key.species for layer in sets), most=10)
            details["meaning"] += f" (going by orthologs in {names})"
    return details


def _inputs(
    manifest: Manifest, key: Key, sets: list[Layer], orthologs: list[Layer]
) -> dict[str, str]:
    """With the layers that resolved the genes, and with what the sets themselves came from."""
    taxa = sorted({key.taxon or HUMAN, *(layer.species_taxon for layer in sets)})
    inputs = as_inputs([*sets, *orthologs, *(x for t in taxa for x in naming_layers(manifest, t))])
    for layer in sets:
        inputs |= layer.inputs
    return {name: digest for name, digest in inputs.items() if name != str(key)}


def _origin(settings: SetSettings, layers: list[Layer], inputs: dict[str, str]) -> Origin:
    def joined(values: list[str | None]) -> str | None:
        parts = (part for value in values if value for part in value.split("; "))
        return "; ".join(dict.fromkeys(parts)) or None

    return Origin(
        "sets",
        options=settings.given(),
        source=joined([layer.origin.source for layer in layers]),
        licence=joined([layer.origin.licence for layer in layers]),
        restricted=any(layer.origin.restricted for layer in layers),
        fingerprint=digest_of(settings.fingerprint(), inputs),
    )
