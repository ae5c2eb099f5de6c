"""WormBase's gene-phenotype associations, as the genes that have a phenotype and that lack it."""

from typing import Any

import pandas as pd

from gerograph.loaders.annotations import is_negated
from gerograph.loaders.contents import Contents
from gerograph.loaders.gaf import association_rows
from gerograph.loaders.gene_sets import MEANINGS, gene_set
from gerograph.loaders.source import Source

PREFIX = "WBPhenotype"
LIFE_SPAN, EXTENDED, SHORTENED = (f"{PREFIX}:{number:07}" for number in (39, 61, 1171))


def read(source: Source) -> list[Contents]:
    """The layers keep every row: which terms count depends on the ontology that is loaded."""
    source.computed_columns.add("experiment")
    taxon, rows = association_rows(source, PREFIX, reagents=7)
    rows = source.where(rows.assign(experiment=_experiments(rows)), "experiment")
    rows = source.gathered(
        [source.tally.drop(rows, rows["experiment"] == "transgene", "not loss of function")]
    )
    rows["negated"] = is_negated(rows["qualifier"])
    rows["term"] = PREFIX + rows["term"].str.slice(len(PREFIX))

    def phenotype_set(suffix: str, **details: Any) -> Contents:
        return gene_set(taxon, rows, source.tally, suffix, prefix=PREFIX, **details)

    if terms := list(source.options.term):
        source.stem = source.options.name or "-".join(" ".join(terms).replace(":", " ").split())
        return [
            phenotype_set("", terms=terms, needs_ontology=True),
            phenotype_set("no-effect", terms=terms, needs_ontology=True, lacking=True),
        ]
    # These terms have no descendants, so the ontology is optional.
    return [
        phenotype_set("anti", terms=[EXTENDED], opposite=[SHORTENED], meaning=MEANINGS["anti"]),
        phenotype_set("pro", terms=[SHORTENED], opposite=[EXTENDED], meaning=MEANINGS["pro"]),
        phenotype_set("no-effect", terms=[EXTENDED, SHORTENED], lacking=True, assay=LIFE_SPAN),
    ]


def _experiments(rows: pd.DataFrame) -> pd.Series:
    """RNAi, allele or transgene. The file does not say which alleles gain a function."""
    cited = rows["reagents"] + "|" + rows["references"]
    kinds = pd.Series("allele", rows.index, dtype="str")
    kinds[cited.str.contains("WBTransgene") & ~cited.str.contains("WBVar")] = "transgene"
    kinds[cited.str.contains("WBRNAi")] = "RNAi"
    return kinds
