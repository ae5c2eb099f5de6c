"""Turns what a user gave for a cookbook query's parameters into the graph's own ids."""

import json
import logging
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import pyarrow.compute as pc

from gerograph.errors import GerographError, unknown_name
from gerograph.explore.ages import find_weights
from gerograph.explore.cookbook_entries import Entry, Parameter
from gerograph.explore.runs import find_run
from gerograph.features.choices import chosen_networks, usual_taxon
from gerograph.layer_kinds import Kind
from gerograph.species import species_name, taxon_of
from gerograph.store.manifest import Layer
from gerograph.store.projection import Projection
from gerograph.store.projection.fragment import node_id

log = logging.getLogger(__name__)
LARGEST_NUMBER = 10**9
_LAYER_KINDS = {"run": Kind.RUN, "set": Kind.GENE_SET, "weights": Kind.AGE_WEIGHTS}


class Values:
    """Use it under the folder's lock. `given` may also name a `species`."""

    def __init__(self, projection: Projection, entry: Entry, given: Mapping[str, Any]) -> None:
        self._projection, self._manifest = projection, projection.manifest
        self._entry, self._given = entry, given

    @cached_property
    def taxon(self) -> int:
        """The species named, else that of a run or set named, else that of the latest run."""
        if "species" in self._given:
            return taxon_of(self._given["species"])
        for type_name, kind in _LAYER_KINDS.items():
            for parameter in self._of_type(type_name):
                if parameter.name in self._given:
                    return self._manifest.find(self._text(parameter), kind).species_taxon
        if self._manifest.of_kind(Kind.RUN):
            return find_run(self._manifest, None, None).species_taxon
        return usual_taxon(self._manifest)

    @cached_property
    def runs(self) -> dict[str, Layer]:
        """By parameter."""
        any_run = self._manifest.of_kind(Kind.RUN, self.taxon)
        return {
            p.name: find_run(self._manifest, self._text(p) or None, self.taxon)
            for p in self._of_type("run")
            if any_run or p.name in self._given or p.default != "latest if any"
        }

    def of(self, parameter: Parameter) -> Any:
        convert: dict[str, Callable[[Parameter], Any]] = {
            "gene": self._gene,
            "run": self._run,
            "set": self._set,
            "weights": self._weights,
            "foreign sets": self._foreign_sets,
            "networks": self._networks,
            "pathway": lambda p: self._node(p, "pathway", "Pathway", Kind.PATHWAYS, self.taxon),
            "term": lambda p: self._node(p, "GO term", "GOTerm", Kind.ONTOLOGY, None),
            "count": lambda p: self._number(p, least=1),
            "whole number": lambda p: self._number(p, least=0),
        }
        return convert[parameter.type](parameter)

    def _of_type(self, type_name: str) -> list[Parameter]:
        return [p for p in self._entry.parameters.values() if p.type == type_name]

    def _text(self, parameter: Parameter) -> str:
        return str(self._given.get(parameter.name, "")).strip()

    def _names(self, parameter: Parameter, kind: Kind) -> list[str]:
        """From a list, a JSON list, or text with commas that is not itself a layer's name."""
        value = self._given.get(parameter.name, [])
        if isinstance(value, str) and value not in (x.name for x in self._manifest.of_kind(kind)):
            text, value = value, value.split(",")
            with suppress(ValueError):
                value = json.loads(text) if text.startswith("[") else value
        several = isinstance(value, Iterable) and not isinstance(value, str)
        names = [str(name).strip() for name in (value if several else [value])]
        if parameter.name in self._given and not names:
            raise GerographError(f"The parameter '{parameter.name}' is empty.")
        return names

    def _number(self, parameter: Parameter, least: int) -> int:
        text = self._text(parameter) or str(parameter.default)
        digits = re.fullmatch(r"([0-9]{1,10})(\.0*)?", text)
        if not digits or not least <= int(digits[1]) <= LARGEST_NUMBER:
            raise GerographError(
                f"'{parameter.name}' must be a whole number from {least} to {LARGEST_NUMBER:,}, "
                f"not '{text}'."
            )
        return int(digits[1])

    def _gene(self, parameter: Parameter) -> str:
        resolver = self._projection.resolver(self.taxon)
        gene = resolver.one(self._text(parameter))
        if not resolver.has_gene_table:  # then any Entrez id resolves, in the graph or not
            wanted = (pc.field("id") == gene) & (pc.field("taxon") == self.taxon)
            parts = (part for part in self._projection.parts if part.type == "Gene")
            if not any(len(part.table().filter(wanted)) for part in parts):
                raise GerographError(f"The graph has no {species_name(self.taxon)} gene {gene}.")
        return gene

    def _run(self, parameter: Parameter) -> str | None:
        run = self.runs.get(parameter.name)
        return node_id("run", run) if run else None

    def _set(self, parameter: Parameter) -> str:
        name = self._text(parameter)
        if not name:
            run = self.runs.get(str(parameter.default).removeprefix("labels of "))
            if run is None:
                raise GerographError(
                    f"There is no {species_name(self.taxon)} run to take the known genes from. "
                    f"Name a gene set, as in -p {parameter.name}=SET."
                )
            name = run.details["settings"]["labels"]
        return node_id("set", self._manifest.find(name, Kind.GENE_SET, self.taxon))

    def _weights(self, parameter: Parameter) -> str:
        layers = self._manifest.of_kind(Kind.AGE_WEIGHTS, self.taxon)
        layer = find_weights(self._manifest, self.taxon, self._text(parameter) or None, layers)
        log.info("Using the weights '%s'.", layer.name)
        return node_id("weights", layer)

    def _foreign_sets(self, parameter: Parameter) -> list[str]:
        """A name stands for the sets of that name in every other species."""
        sets = [x for x in self._manifest.of_kind(Kind.GENE_SET) if x.taxon != self.taxon]
        backgrounds = {(x.taxon, x.details.get("background")) for x in sets}
        names = self._names(parameter, Kind.GENE_SET)
        chosen = [] if names else [x for x in sets if (x.taxon, x.name) not in backgrounds]
        for name in names:
            if not (found := [x for x in sets if name in (x.name, str(x.key))]):
                raise unknown_name("other species' gene set", name, (x.name for x in sets))
            chosen += found
        if not chosen:
            raise GerographError(f"'{self._entry.name}' needs a gene set of another species.")
        return sorted({node_id("set", layer) for layer in chosen})

    def _networks(self, parameter: Parameter) -> list[str]:
        names = self._names(parameter, Kind.NETWORK)
        if not (chosen := chosen_networks(self._manifest, self.taxon, names)):
            raise GerographError(
                f"Co-expression is followed only if named, as in -p {parameter.name}=NAME."
            )
        return [layer.name for layer in chosen]

    def _node(
        self, parameter: Parameter, what: str, label: str, kind: Kind, taxon: int | None
    ) -> str:
        """By id, or else by a name that only one has. Case does not matter."""
        text = self._text(parameter)
        tables = [self._projection.table(x, label) for x in self._manifest.of_kind(kind, taxon)]
        for column in ("id", "name"):
            wanted = pc.utf8_lower(pc.field(column)) == pc.utf8_lower(text)
            ids = sorted({i for table in tables for i in table.filter(wanted)["id"].to_pylist()})
            if len(ids) > 1:
                raise GerographError(
                    f"Several {what}s are named '{text}'. Give one's id: {', '.join(ids)}"
                )
            if ids:
                return str(ids[0])
        if re.fullmatch(r"[\w:-]*\d{3}", text):  # a nearby id would be about something else
            raise GerographError(f"There is no {what} with the id '{text}'. Its name will also do.")
        names = [name for table in tables for name in table["name"].drop_null().to_pylist()]
        containing = [name for name in names if text.casefold() in name.casefold()]
        raise unknown_name(what, text, containing or names)
