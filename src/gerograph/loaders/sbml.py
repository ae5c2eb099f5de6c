"""SBML models: species, reactions, and the proteins and genes that annotate the species."""

import logging
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import pandas as pd

from gerograph.errors import listed
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.sbml_document import read_document, sbml_library
from gerograph.loaders.sbml_formulas import rate_symbols
from gerograph.loaders.source import Source
from gerograph.species import SPECIES, find_taxon

log = logging.getLogger(__name__)
# As identifiers.org/uniprot/P1, identifiers.org/uniprot:P1 or urn:miriam:uniprot:P1.
_RESOURCE = re.compile(
    r"(?i)(?:identifiers\.org/|urn:miriam:|(?:purl|www)\.uniprot\.org/)([\w.]+)[/:](.+)"
)
_DATABASES = {"uniprotkb": "uniprot", "uniprot.isoform": "uniprot", "entrez.gene": "ncbigene"}
# Only well-formed ids: any bare number would pass for an Entrez id. An isoform gives its entry.
_IDENTIFIERS = {
    "uniprot": re.compile(r"([A-Z]\d[A-Z\d]{3}\d(?:[A-Z][A-Z\d]{2}\d)?)(?:[-./#].*)?"),
    "ncbigene": re.compile(r"(\d+)"),
    "hgnc": re.compile(r"(?:HGNC:)?(\d+)"),
    "ensembl": re.compile(r"([A-Z][\w.-]+)", re.IGNORECASE),
}
# The others, such as isDescribedBy and hasProperty, don't say what a species is made of.
_QUALIFIERS = (
    *("is", "isVersionOf", "hasVersion", "hasPart", "isPartOf", "isHomologTo"),
    *("encodes", "isEncodedBy"),
)


def read(source: Source) -> list[Contents]:
    text, document = read_document(source.file)
    model = document.getModel()
    species, reactions = list(model.getListOfSpecies()), list(model.getListOfReactions())
    if not species or not reactions:
        raise source.file.error(
            "the model has no reactions between species, so it gives no network. "
            "Models written only as rules can't be used."
        )
    _check_ids(source.file, [*species, *reactions])
    tables = {
        "species": pd.DataFrame(
            [(s.getId(), s.getName(), s.getCompartment()) for s in species],
            columns=["sbml_id", "name", "compartment"],
        ),
        "reactions": pd.DataFrame(
            [(r.getId(), r.getName(), int(r.getReversible())) for r in reactions],
            columns=["sbml_id", "name", "reversible"],
        ),
        "roles": _table(_roles(source.file, species, reactions), "species", "reaction", "role"),
        "annotations": _table(
            _links(source.file, species), "species", "qualifier", "database", "identifier"
        ),
        "document": pd.DataFrame({"text": [text]}),  # for simulation
    }
    _warn_of_unlisted(source.file, model, tables)
    about = list(_annotations(model))
    stated = {find_taxon(found) for _, database, found in about if database == "taxonomy"}
    organism = source.asked_taxon or (next(iter(stated)) if len(stated) == 1 else None)
    known_as = {found for *how, found in about if how == ["is", "biomodels.db"]}
    details = {
        "species": len(species),
        "reactions": len(reactions),
        "organism": organism,
        "taxa": sorted(filter(None, {organism, *stated, *(known.taxon for known in SPECIES)})),
        "known_as": sorted(filter(None, {model.getId(), *known_as})),
    }
    # A model belongs to no one organism: many name several, or only "cellular organisms".
    tally = Tally(len(species) + len(reactions))
    return [Contents(Kind.REACTION_MODEL, None, tables, tally, details=details)]


def _table(rows: Iterator[tuple[str, ...]], *columns: str) -> pd.DataFrame:
    return pd.DataFrame(dict.fromkeys(rows).keys(), columns=columns, dtype="str")


def _check_ids(file: TextFile, parts: list[Any]) -> None:
    seen = set()
    for part in parts:
        if not part.getId():
            raise file.error(f"a {part.getElementName()} has no id.", part.getLine())
        if part.getId() in seen:
            raise file.error(f"the id {part.getId()[:60]!r} is used twice.", part.getLine())
        seen.add(part.getId())


def _roles(file: TextFile, species: list[Any], reactions: list[Any]) -> Iterator[tuple[str, ...]]:
    declared = {one.getId() for one in species}
    for reaction in reactions:
        for role, references in (
            ("reactant", reaction.getListOfReactants()),
            ("modifier", reaction.getListOfModifiers()),
            ("product", reaction.getListOfProducts()),
        ):
            for reference in references:
                if (name := reference.getSpecies()) not in declared:
                    raise file.error(
                        f"the {role} {name[:60]!r} is not one of the model's species.",
                        reference.getLine(),
                    )
                yield name, reaction.getId(), role


def _warn_of_unlisted(file: TextFile, model: Any, tables: dict[str, pd.DataFrame]) -> None:
    species = set(tables["species"]["sbml_id"])
    roles = set(zip(tables["roles"]["species"], tables["roles"]["reaction"], strict=True))
    unlisted = [
        f"{name} on {reaction}"
        for reaction, names in rate_symbols(model).items()
        for name in sorted(names & species)
        if (name, reaction) not in roles
    ]
    if unlisted:
        log.warning(
            "%s: some species act on a rate law, perhaps through a rule, but are not listed in its "
            "reaction. These influences make no edges: %s",
            *(file.path, listed(unlisted)),
        )


def _annotations(part: Any) -> Iterator[tuple[str, str, str]]:
    """Qualifier, database and identifier. One qualifier can have several bags of them."""
    libsbml = sbml_library()
    for term in map(part.getCVTerm, range(part.getNumCVTerms())):
        if term.getQualifierType() == libsbml.MODEL_QUALIFIER:
            qualifier = libsbml.ModelQualifierType_toString(term.getModelQualifierType())
        else:
            qualifier = libsbml.BiolQualifierType_toString(term.getBiologicalQualifierType())
        for address in map(term.getResourceURI, range(term.getNumResources())):
            if match := _RESOURCE.search(unquote(address)):
                database = match[1].lower()
                yield qualifier, _DATABASES.get(database, database), match[2].strip()


def _links(file: TextFile, species: list[Any]) -> Iterator[tuple[str, ...]]:
    malformed = []
    for one in species:
        for qualifier, database, identifier in _annotations(one):
            if qualifier not in _QUALIFIERS or database not in _IDENTIFIERS:
                continue
            text = identifier if database == "ensembl" else identifier.upper()
            if match := _IDENTIFIERS[database].fullmatch(text):
                yield one.getId(), qualifier, database, "HGNC:" * (database == "hgnc") + match[1]
            else:
                malformed.append(repr(f"{database}:{identifier[:60]}"))
    if malformed:
        log.warning("%s: these annotations are not valid ids: %s", file.path, listed(malformed))
