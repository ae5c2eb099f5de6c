"""The drugs that act on genes, and what is known of their effects on lifespan."""

from collections.abc import Iterable

import pandas as pd

from gerograph import cypher
from gerograph.errors import GerographError
from gerograph.layer_kinds import Kind
from gerograph.species import find_taxon, species_name
from gerograph.store.engines import Graph
from gerograph.store.manifest import Layer, Manifest

NO_DRUGS = "none in the loaded sources"
MOST_DRUGS = 5  # in one cell of a table


def target_tables(manifest: Manifest, taxon: int | None = None) -> list[Layer]:
    return [layer for layer in manifest.of_kind(Kind.DRUGS, taxon) if "targets" in layer.tables]


def drugs_of(graph: Graph, genes: Iterable[str]) -> pd.DataFrame:
    """A row per gene and drug: `gene`, `drug`, `action`, `source` and `lifespan`.

    A gene's drugs with evidence on lifespan come first, and those that only bind to it last.
    """
    links = graph.engine.read(cypher.DRUGS_OF_GENES, genes=list(genes)).to_pandas()
    links["side_effect"] = links["mechanism"] == 0
    action = links["action"].fillna("")
    links["action"] = action.mask(
        links["side_effect"], (action + " off-target").str.strip().astype("str")
    )
    drugs = links.groupby(["gene", "id"], as_index=False).agg(
        drug=("drug", "min"),
        action=("action", _together),
        source=("source", _together),
        side_effect=("side_effect", "all"),
    )
    drugs["lifespan"] = drugs["id"].map(_lifespan(graph, drugs["id"])).astype("str").fillna("")
    drugs["untested"] = drugs["lifespan"] == ""
    drugs = drugs.sort_values(["gene", "side_effect", "untested", "id"], ignore_index=True)
    return drugs[["gene", "drug", "action", "source", "lifespan"]]


def drug_column(graph: Graph, taxon: int, genes: Iterable[str]) -> pd.Series:
    """A line of text for each gene, by its id."""
    if not target_tables(graph.manifest, taxon):
        raise GerographError(
            f"No {species_name(taxon)} drug targets are loaded. Load a table with `gerograph load "
            "drug-targets FILE`, and effects on lifespan with `gerograph load drugage FILE`."
        )
    index = pd.Index(list(genes), dtype="str")
    texts = {
        gene: _in_words(rows) for gene, rows in drugs_of(graph, index.unique()).groupby("gene")
    }
    return pd.Series([texts.get(gene, NO_DRUGS) for gene in index], index, "str", "drugs")


def _together(texts: pd.Series) -> str:
    return "/".join(sorted(set(texts) - {""}))


def _in_words(drugs: pd.DataFrame) -> str:
    """Evidence on lifespan is never among what is cut."""
    shown = drugs[(drugs.reset_index().index < MOST_DRUGS) | (drugs["lifespan"] != "")]
    texts = [
        f"{row.drug} ({', '.join(filter(None, (row.action, row.source, row.lifespan)))})"
        for row in shown.itertuples()
    ]
    more = len(drugs) - len(shown)
    return "; ".join([*texts, f"and {more:,} more"] if more else texts)


def _lifespan(graph: Graph, drugs: pd.Series) -> dict[str, str]:
    """By organism, the median of all experiments: the best one alone would flatter."""
    assays = graph.engine.read(cypher.LIFESPAN_ASSAYS).to_pandas().dropna(subset="change")
    found = {}
    for drug, rows in assays[assays["id"].isin(drugs)].groupby("id"):
        # Two releases hold the same experiments, so only the fuller is counted.
        source = rows["source"].value_counts().sort_index().idxmax()
        rows = rows[rows["source"] == source].fillna({"organism": "unknown organism"})
        parts = [_effect(str(organism), own) for organism, own in rows.groupby("organism")]
        found[str(drug)] = f"lifespan in {source}: {', '.join(parts)}"
    return found


def _effect(organism: str, assays: pd.DataFrame) -> str:
    taxon = find_taxon(organism)
    significant = assays["change"][assays["significant"] == 1]
    counts = {"longer": (significant > 0).sum(), "shorter": (significant < 0).sum()}
    verdicts = "".join(f", {count} significantly {way}" for way, count in counts.items() if count)
    return (
        f"{species_name(taxon) if taxon else organism} {assays['change'].median():+.0f}% "
        f"[{len(assays)} test{'s' * (len(assays) > 1)}{verdicts}]"
    )
