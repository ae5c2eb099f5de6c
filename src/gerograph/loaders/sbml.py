"""SBML models: species, reactions, and the proteins and genes that annotate the species."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.reading.text import TextFile
from gerograph.loaders.sbml_document import read_document, sbml_library
from gerograph.loaders.source import Source
from gerograph.species import SPECIES, find_taxon

# As identifiers.org/uniprot/P1, identifiers.org/uniprot:P1 or urn:miriam:uniprot:P1.
_RESOURCE = re.compile(
    r"(?i)(?:identifiers\.org/|urn:miriam:|(?:purl|www)\.uniprot\.org/)([\w.]+)[/:](.+)"
)
_DATABASES = {"uniprotkb": "uniprot", "uniprot.isoform": "uniprot", "entrez.gene": "ncbigene"}
_NAMING_GENES = ("uniprot", "ncbigene", "hgnc", "ensembl")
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
        "annotations": _table(_links(species), "species", "qualifier", "database", "identifier"),
        "document": pd.DataFrame({"text": [text]}),  # for simulation
    }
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


def _links(species: list[Any]) -> Iterator[tuple[str, ...]]:
    for one in species:
        for qualifier, database, identifier in _annotations(one):
            if qualifier not in _QUALIFIERS or database not in _NAMING_GENES:
                continue
            if database == "uniprot":
                identifier = identifier.upper().partition("-")[0]  # of an isoform, its entry
            elif database == "hgnc":  # a bare number would pass for an Entrez id
                identifier = "HGNC:" + identifier.rpartition(":")[2]
            yield one.getId(), qualifier, database, identifier
