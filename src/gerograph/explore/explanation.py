"""Why a run ranked a gene where it did, and what else is known about the gene."""

from dataclasses import dataclass, fields
from typing import Any

import pandas as pd
import pyarrow.compute as pc

from gerograph.errors import GerographError
from gerograph.explore import lookups
from gerograph.explore.ages import Weights, age_summary
from gerograph.explore.drugs import drug_column, target_tables
from gerograph.explore.nearby import nearby_known
from gerograph.explore.runs import RunView
from gerograph.layer_kinds import Kind
from gerograph.species import species_name

MOST_NEARBY, MOST_WEIGHTED = 10, 5
DRIVERS_PER_BLOCK, MOST_AGAINST = 4, 3


@dataclass(frozen=True)
class Explanation:
    """`contributions` add up to `log_odds`, whose logistic function is `score`."""

    gene: str
    symbol: str
    name: str | None
    run: str
    score: float
    log_odds: float
    rank: int
    best_rank: int
    worst_rank: int
    genes_ranked: int
    known: bool
    sets: list[str]
    cancer: str
    study: dict[str, Any]
    contributions: pd.DataFrame
    nearby: pd.DataFrame
    orthologs: pd.DataFrame
    drugs: str | None  # None if no table of targets is loaded
    age_notes: dict[str, str]  # by the name of the weights
    age_weights: pd.DataFrame

    def totals(self) -> pd.Series:
        """The contribution of each block, largest first."""
        blocks = self.contributions["block"].str.removesuffix(" size")
        return self.contributions["contribution"].groupby(blocks).sum().sort_values(ascending=False)

    def drivers(self) -> pd.DataFrame:
        """Each block's strongest features for the gene, then the strongest against it."""
        cells = self.contributions
        # Sizes, paper counts and remainders are in the totals. They name nothing.
        named = cells[(cells["feature"] != cells["block"]) & ~cells["feature"].str.startswith("(")]
        in_favour = named[named["contribution"] > 0].groupby("block").head(DRIVERS_PER_BLOCK)
        return pd.concat([in_favour, named[named["contribution"] < 0].tail(MOST_AGAINST)])

    def to_dict(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {
            k: v.to_dict("records") if isinstance(v, pd.DataFrame) else v for k, v in values.items()
        }


def explain(view: RunView, gene: str) -> Explanation:
    about = lookups.about(view.graph, gene)
    if gene not in view.genes.index:
        raise GerographError(
            f"The run '{view.layer.name}' did not score {about['symbol']} ({gene}): it is not "
            "protein-coding, or was outside the run's universe."
        )
    [row] = view.genes.loc[[gene]].to_dict("records")
    sets = lookups.sets_of(view.graph, [gene]).get(gene, [])
    study = {
        "depth": row["study_depth"],
        "depth_counts": view.layer.details["study_depth"],
        "better_studied_than": float(100 * (view.genes["study_depth"] < row["study_depth"]).mean()),
        "depth_percentile": row["depth_percentile"],
        "annotations": int(row["annotations"]),
        "partners": int(row["degree"]),
    }
    by_age = {
        layer.name: age_summary(
            Weights(view.folder, view.graph, layer), gene, about["symbol"], MOST_WEIGHTED
        )
        for layer in view.graph.manifest.of_kind(Kind.AGE_WEIGHTS, view.taxon)
    }
    has_drugs = target_tables(view.graph.manifest, view.taxon)
    weighted = [edges for _, edges in by_age.values()] or [pd.DataFrame()]
    return Explanation(
        gene,
        about["symbol"],
        about["name"],
        view.layer.name,
        score=row["score"],
        log_odds=row["margin"],
        rank=row["rank"],
        best_rank=row["best_rank"],
        worst_rank=row["worst_rank"],
        genes_ranked=view.layer.read,
        known=row["known"],
        sets=sets,
        cancer=_cancer_status(view, sets),
        study=study,
        contributions=_contributions(view, row["row"]),
        nearby=nearby_known(view, gene, MOST_NEARBY),
        orthologs=_orthologs(view, gene),
        drugs=drug_column(view.graph, view.taxon, [gene])[gene] if has_drugs else None,
        age_notes={name: note for name, (note, _) in by_age.items()},
        age_weights=pd.concat(weighted, ignore_index=True),
    )


def _contributions(view: RunView, row: int) -> pd.DataFrame:
    cells = view.folder.table(view.layer, "contributions")
    cells = cells.filter(pc.equal(cells["row"], row))
    features = view.folder.table(view.layer, "features").take(cells["feature"]).to_pandas()
    features["contribution"] = cells["contribution"].to_numpy()
    return features.sort_values("contribution", ascending=False, kind="stable", ignore_index=True)


def _cancer_status(view: RunView, sets: list[str]) -> str:
    layers = view.graph.manifest.of_kind(Kind.GENE_SET, view.taxon)
    lists = [layer.name for layer in layers if layer.origin.format == "cancer"]
    if not lists:
        return f"not known: no {species_name(view.taxon)} cancer list is loaded"
    found = [name for name in lists if name in sets]
    return f"in {', '.join(found)}" if found else f"not in {', '.join(lists)}"


def _orthologs(view: RunView, gene: str) -> pd.DataFrame:
    """Those in a gene set, such as GenAge models or GenDR, come first."""
    found = lookups.orthologs(view.graph, [gene])
    sets = lookups.sets_of(view.graph, found["ortholog"])
    table = pd.DataFrame(
        {
            "gene": found["ortholog"],
            "symbol": found["symbol"],
            "species": found["taxon"].map(species_name),
            "sources": found["sources"],
            "sets": pd.Series(
                [sets.get(o, []) for o in found["ortholog"]], found.index, dtype=object
            ),
        }
    )
    return table.sort_values(
        "gene", key=lambda genes: ~genes.isin(sets), kind="stable", ignore_index=True
    )
