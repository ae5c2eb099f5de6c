"""Lists of cancer genes: COSMIC's Cancer Gene Census, and OncoKB's with its Vogelstein column."""

from dataclasses import replace

from gerograph.loaders.contents import Contents
from gerograph.loaders.gene_sets import gene_set
from gerograph.loaders.reading import cells
from gerograph.loaders.source import Source
from gerograph.species import HUMAN

_ENTREZ = {"gene": ["Entrez Gene ID"]}
_ONCOKB = {"symbol": ["Hugo Symbol"], **_ENTREZ, "vogelstein": ["Vogelstein"]}
_CENSUS = {"symbol": ["Gene Symbol"], "role": ["Role in Cancer"]}
_ANSWERS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


def read(source: Source) -> list[Contents]:
    taxon = source.taxon(HUMAN)
    if source.head.with_header(_CENSUS):
        rows = source.gathered(source.named_rows(_CENSUS, _ENTREZ))
        census = gene_set(taxon, rows, source.tally)
        return [replace(census, source="COSMIC Cancer Gene Census", licence="COSMIC licence")]
    if not source.head.with_header(_ONCOKB):
        raise source.wrong_format(
            "COSMIC's census (with 'Gene Symbol' and 'Role in Cancer') or OncoKB's list "
            "(with 'Hugo Symbol', 'Entrez Gene ID' and 'Vogelstein')"
        )
    rows = source.gathered(source.named_rows(_ONCOKB))
    answers = rows["vogelstein"].str.lower().replace("", "no").map(_ANSWERS)
    cells.require(source.file, rows["vogelstein"], answers.notna(), "Yes or No")
    tally = source.tally.copy()
    drivers = tally.drop(rows, ~answers.astype(bool), "not in Vogelstein")
    sets = [gene_set(taxon, rows, source.tally), gene_set(taxon, drivers, tally, "vogelstein")]
    return [replace(s, source="OncoKB", licence="academic use; no redistribution") for s in sets]
