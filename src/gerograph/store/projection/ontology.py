"""The Gene Ontology and its annotations."""

import numpy as np
import pandas as pd
import pyarrow as pa

from gerograph.loaders.reading.cells import pieces
from gerograph.store.manifest import Layer
from gerograph.store.projection.context import Context
from gerograph.store.projection.fragment import Draft
from gerograph.store.projection.gene_mapping import with_genes


class Ontology:
    def __init__(self, context: Context, layer: Layer) -> None:
        terms = context.table(layer, "terms")
        self.terms = terms[~terms["obsolete"]].drop(columns="obsolete")
        self.obsolete = terms["id"][terms["obsolete"]]
        self.ids = pd.Index(self.terms["id"])
        self._links = context.table(layer, "links").drop_duplicates()

    def parents(self, *relations: str) -> pd.DataFrame:
        links = self._links[self._links["relation"].isin(relations)]
        links = links[links["term"].isin(self.ids) & links["other"].isin(self.ids)]
        return pd.DataFrame({"start": links["term"], "end": links["other"]})

    def closure(self) -> pd.DataFrame:
        """Each term with itself and each of its ancestors. Cycles do no harm."""
        from gerograph.network.closure import reachable_pairs

        parents = self.parents("is_a", "part_of")
        ends = [self.ids.get_indexer(parents[end]) for end in ("start", "end")]
        terms, ancestors = reachable_pairs(ends[0], ends[1], len(self.ids))
        return pd.DataFrame({"start": self.ids.take(terms), "end": self.ids.take(ancestors)})

    def current(self, ids: pd.Series) -> pd.Series:
        """Follows alt_ids and replacements. Missing where they lead to no single current term."""
        alternative = self._links[self._links["relation"] == "alt_id"]
        replaced = self._links[self._links["relation"] == "replaced_by"]
        replaced = replaced.drop_duplicates("term", keep=False)
        moves = dict(zip(replaced["term"], replaced["other"], strict=True))
        moves |= dict(zip(alternative["other"], alternative["term"], strict=True))
        live = set(self.ids.tolist())

        def follow(term: str | None) -> str | None:
            seen = set()
            while term is not None and term not in live and term not in seen:
                seen.add(term)
                term = moves.get(term)
            return term if term in live else None

        codes, distinct = pd.factorize(ids)
        followed = pd.Series([follow(term) for term in distinct.tolist()], dtype="str")
        return followed.take(codes).set_axis(ids.index)


def project_ontology(context: Context, layer: Layer, draft: Draft) -> None:
    prefix = layer.details["prefix"]
    if others := [other.name for other in context.ontologies(prefix) if other.key != layer.key]:
        draft.problem = (
            f"{prefix} would be loaded twice (as '{layer.name}' and '{others[0]}'). "
            "Load it under the same name to replace it."
        )
    ontology = Ontology(context, layer)
    if len(ontology.obsolete):
        draft.tally.dropped["obsolete"] = len(ontology.obsolete)
    if prefix == "GO":
        draft.tables = {
            "GOTerm": ontology.terms,
            "IS_A": ontology.parents("is_a"),
            "PART_OF": ontology.parents("part_of"),
            "WITHIN": ontology.closure(),
        }


def project_annotations(context: Context, layer: Layer, draft: Draft) -> None:
    rows = context.table(layer, "annotations")
    rows = with_genes(context, draft, layer.species_taxon, rows, "gene")
    if not (ontologies := context.ontologies("GO")):
        draft.tally.dropped["no ontology loaded"] = len(rows)
        draft.notes.append("The annotations join the graph once GO is loaded (`load obo FILE`).")
        return
    ontology = Ontology(context, ontologies[0])
    rows = rows.assign(end=ontology.current(rows["term"]))
    lost = rows["end"].isna()
    rows = draft.tally.drop(rows, lost & rows["term"].isin(ontology.obsolete), "obsolete term")
    unknown = rows[rows["end"].isna()]
    if len(unknown):
        report = {"line": unknown["line"], "identifier": unknown["term"], "problem": "unknown term"}
        draft.unmapped.append(pd.DataFrame(report))
    if 2 * len(unknown) > len(rows):
        draft.problem = (
            f"{len(unknown):,} of {len(rows):,} rows name terms that the loaded GO lacks"
        )
    rows = draft.tally.drop(rows, rows["end"].isna(), "unknown term").reset_index(drop=True)

    same = ["gene", "end", "evidence"]
    group = rows.groupby(same, sort=False).ngroup()
    kept = draft.tally.drop(rows, group.duplicated(), "repeated")
    draft.tables["ANNOTATED_WITH"] = pd.DataFrame(
        {
            "start": kept["gene"],
            "end": kept["end"],
            "evidence": kept["evidence"],
            "pubmed": _pubmed_lists(rows["pubmed"], group, len(kept)),
        }
    )


def _pubmed_lists(texts: pd.Series, group: pd.Series, groups: int) -> pd.arrays.ArrowExtensionArray:
    """The distinct ids of each group's rows; null where there are none."""
    ids = pieces(texts)
    ids = ids[ids.str.fullmatch(r"[0-9]{1,12}")].astype("int64[pyarrow]").astype("int64")
    pairs = pd.DataFrame({"group": group[ids.index].to_numpy(), "id": ids.to_numpy()})
    pairs = pairs.drop_duplicates().sort_values(["group", "id"])
    sizes = np.bincount(pairs["group"], minlength=groups)
    offsets = pa.array(np.append(0, sizes.cumsum()), pa.int32())
    lists = pa.ListArray.from_arrays(offsets, pa.array(pairs["id"]), mask=pa.array(sizes == 0))
    return pd.arrays.ArrowExtensionArray(lists)
