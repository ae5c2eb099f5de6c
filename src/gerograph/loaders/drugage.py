"""DrugAge: experiments on how compounds change the lifespan of model organisms."""

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source

_REQUIRED = {
    "compound": ["compound_name"],
    "organism": ["species"],
    "average_change": ["avg_lifespan_change_percent", "avg_lifespan_change"],
}
_OPTIONAL = {
    "maximum_change": ["max_lifespan_change_percent", "max_lifespan_change"],
    "significant": ["avg_lifespan_significance", "significance"],
    "strain": ["strain"],
    "dosage": ["dosage"],
    "sex": ["gender", "gender_new"],
    "pubmed": ["pubmed_id"],
}


def read(source: Source) -> list[Contents]:
    """One layer for all organisms, since its evidence is about the compounds."""
    if source.asked_taxon:
        raise source.file.error(
            "DrugAge takes no --species. To keep one, give --where 'species=Mus musculus'."
        )
    rows = source.gathered(source.named_rows(_REQUIRED, _OPTIONAL)).apply(cells.present)
    rows = source.gathered([source.tally.drop(rows, rows["compound"] == "", "no compound")])
    for column in ("average_change", "maximum_change"):
        texts = rows[column].str.removesuffix("%").str.strip()
        rows[column] = cells.numbers(source.file, texts, "a change of lifespan in per cent")
    rows["significant"] = rows["significant"].str.upper().map({"S": 1, "NS": 0}).astype("Int64")
    rows["pubmed"] = rows["pubmed"].str.removesuffix(".0")
    rows["sex"] = rows["sex"].str.lower()
    return [Contents(Kind.DRUGS, None, {"assays": rows.reset_index()}, source.tally)]
