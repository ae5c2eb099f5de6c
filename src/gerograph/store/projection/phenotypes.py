"""Chooses the rows of a phenotype file that bear on a set, through the phenotype ontology."""

from collections.abc import Iterable

import pandas as pd

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.ontology import Ontology


class Phenotypes:
    """Without an ontology, each term stands alone."""

    def __init__(self, context: Context, layer: Layer) -> None:
        found = context.ontologies(layer.details["prefix"])
        if not found and layer.details.get("needs_ontology"):
            raise GerographError(
                f"the terms below {listed(layer.details['terms'])} are not known without the "
                "phenotype ontology (load it with `gerograph load obo FILE`)."
            )
        self.ontology = Ontology(context, found[0]) if found else None
        self._within = pd.DataFrame({"start": [], "end": []})
        if self.ontology:
            self._within = self.ontology.closure()

    def term_id(self, text: str) -> str:
        """From an id, current or not, or a name."""
        if self.ontology is None:
            return text
        terms = self.ontology.terms.dropna(subset="name")
        named = terms["id"][terms["name"].str.lower() == text.lower()]
        prefix, _, number = text.rpartition(":")
        own_prefix = terms["id"].iloc[0].partition(":")[0]
        as_id = f"{own_prefix}:{number}" if prefix.lower() == own_prefix.lower() else text
        found = named if len(named) else self.ontology.current(pd.Series([as_id])).dropna()
        if len(found) > 1:
            raise GerographError(f"'{text}' could be {listed(found)}. Give one of those.")
        if found.empty:
            raise unknown_name("phenotype", text, terms["id" if prefix else "name"])
        return str(found.iloc[0])

    def implying(self, terms: Iterable[str]) -> set[str]:
        """A gene that has a phenotype below a term has that term's too."""
        terms = set(terms)
        return terms | set(self._within["start"][self._within["end"].isin(terms)])

    def denying(self, term: str) -> set[str]:
        """A gene that lacks a phenotype lacks those below it, not those above.

        Not so the root: screens that saw nothing are filed there, whatever they looked at.
        """
        links = self._within[self._within["start"] != self._within["end"]]
        ancestors = links["end"][links["start"] == term]
        return {term, *ancestors[ancestors.isin(links["start"])]}


def phenotype_rows(
    context: Context, layer: Layer, draft: Draft
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that put a gene into the set, and those that keep it out."""
    details, tally = layer.details, draft.tally
    phenotypes = Phenotypes(context, layer)
    rows = context.table(layer, "members")
    terms = details["terms"]
    if details.get("needs_ontology"):
        terms = [phenotypes.term_id(text) for text in terms]
    if phenotypes.ontology:
        rows = _with_current_terms(rows, phenotypes.ontology, terms, draft)
    observed = rows[~rows["negated"]]

    if not details.get("lacking"):
        rows = tally.drop(rows, ~rows["term"].isin(phenotypes.implying(terms)), "other phenotype")
        opposite = phenotypes.implying(details.get("opposite", ()))
        return tally.drop(rows, rows["negated"], "NOT"), observed[observed["term"].isin(opposite)]

    # One assay tests all of its terms, and a change in it may be recorded with no direction.
    assay = {details["assay"]} if "assay" in details else set()
    denials = [phenotypes.denying(term) | assay for term in terms]
    rows = tally.drop(rows, ~rows["term"].isin(set().union(*denials)), "other phenotype")
    rows = tally.drop(rows, ~rows["negated"], "observed")
    for denial in [] if assay else denials:
        tested = rows["gene"][rows["term"].isin(denial)]
        rows = tally.drop(rows, ~rows["gene"].isin(tested), "not tested for every term")
    return rows, observed[observed["term"].isin(phenotypes.implying(terms) | assay)]


def _with_current_terms(
    rows: pd.DataFrame, ontology: Ontology, wanted: list[str], draft: Draft
) -> pd.DataFrame:
    current = ontology.current(rows["term"])
    lost = current.isna() & ~rows["term"].isin([*ontology.obsolete, *wanted])
    if len(unknown := rows["term"][lost].unique()):
        draft.notes.append(
            f"The loaded ontology lacks {listed(unknown)}, so the set may be incomplete. "
            "Load the ontology of the same release."
        )
    return rows.assign(term=current.fillna(rows["term"]))
