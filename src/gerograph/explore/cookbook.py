"""Makes a cookbook query ready to run, or to paste. Every mistake is found without a server."""

import json
import logging
import re
from collections.abc import Mapping
from typing import Any

from gerograph.errors import GerographError, unknown_name
from gerograph.explore.cookbook_entries import Entry, entries, entry_named
from gerograph.explore.cookbook_values import Values
from gerograph.explore.runs import doubts
from gerograph.layer_kinds import Kind
from gerograph.species import species_name
from gerograph.store.folder import Folder
from gerograph.store.manifest import Manifest
from gerograph.store.projection import Projection

log = logging.getLogger(__name__)
_GIVEN_BY = {
    "INTERACTS_WITH": Kind.NETWORK,
    "ANNOTATED_WITH": Kind.ANNOTATIONS,
    "IN_PATHWAY": Kind.PATHWAYS,
    "REGULATES": Kind.REGULATION,
    "ORTHOLOG_OF": Kind.ORTHOLOGS,
}
_COMPARED = (("gene", "other"), ("first", "second"), ("run", "other_run"))


def prepared(
    folder: Folder, text: str, parameters: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    """For a cookbook name, its Cypher and every parameter. Other Cypher is left as it is."""
    entry = entry_named(text)
    if entry is None:
        return text, dict(parameters)
    given = {name: value for name, value in parameters.items() if value is not None}
    _check_names(entry, given)
    folder.manifest()
    with folder.locked():
        manifest = folder.manifest()
        values = Values(Projection(folder, manifest), entry, given)
        _check_loaded(entry, manifest, values.taxon)
        found = {name: values.of(parameter) for name, parameter in entry.parameters.items()}
    _check_together(found)
    for name, run in values.runs.items():
        if name not in given:
            log.info("Using the latest run, '%s' (%s)", run.name, run.key.species)
        for doubt in doubts(manifest, run):
            log.warning("%s", doubt)
    return entry.text, found


def pasteable(folder: Folder, name: str, parameters: Mapping[str, Any]) -> str:
    """A cookbook query as one statement, with its values written in."""
    if entry_named(name) is None:
        raise unknown_name("cookbook query", name, entries())
    text, values = prepared(folder, name, parameters)
    # JSON's strings, numbers, lists and null are also Cypher's. Comments are passed over.
    return re.sub(r"//.*|\$(\w+)", lambda m: json.dumps(values[m[1]]) if m[1] else m[0], text)


def _check_names(entry: Entry, given: Mapping[str, Any]) -> None:
    accepted = [*entry.parameters, "species"]
    for name, value in given.items():
        if name not in accepted:
            raise unknown_name(f"{entry.name} parameter", name, accepted)
        if not str(value).strip():
            raise GerographError(f"The parameter '{name}' is empty.")
    if missing := [p for p in entry.parameters.values() if p.required and p.name not in given]:
        wanted = " and ".join(f"-p {p.name}={p.type.upper()} ({p.meaning})" for p in missing)
        raise GerographError(f"'{entry.name}' needs {wanted}.")


def _check_loaded(entry: Entry, manifest: Manifest, taxon: int) -> None:
    """Without the data, an empty table would pass for an answer."""
    for relationship, kind in _GIVEN_BY.items():
        taxa = (layer.details.get("taxa", [layer.taxon]) for layer in manifest.of_kind(kind))
        if f":{relationship}" in entry.text and not any(taxon in found for found in taxa):
            raise GerographError(
                f"'{entry.name}' needs {species_name(taxon)} {kind.value} data, and none is "
                "loaded. See `gerograph load --help`."
            )


def _check_together(values: Mapping[str, Any]) -> None:
    for one, other in _COMPARED:
        if other in values and values[one] == values[other]:
            raise GerographError(f"'{one}' and '{other}' are both {values[one]}. Name two.")
    if "min_networks" in values and values["min_networks"] > len(values["networks"]):
        raise GerographError(
            f"No pair can be in {values['min_networks']} networks: the query follows only "
            f"{', '.join(values['networks'])}."
        )
