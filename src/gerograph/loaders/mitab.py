"""PSI-MI TAB 2.5 to 2.8, as IntAct, BioGRID and the Alliance write it."""

import re
from functools import lru_cache

import pandas as pd

from gerograph.loaders.contents import Contents
from gerograph.loaders.networks import network, with_min_score
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import Layout
from gerograph.loaders.source import Source

_COLUMNS = {
    **{"id_a": 0, "id_b": 1, "other_ids_a": 2, "other_ids_b": 3, "aliases_a": 4, "aliases_b": 5},
    **{"taxon_a": 9, "taxon_b": 10, "type": 11, "confidence": 14},
}
_LEAST_WIDTH = 15
_NEGATIVE_PLACE = 35  # from 2.6 on
_HEADER = {"id_a": ["ID(s) interactor A", "ID interactor A", "uidA"]}

_ENTREZ = r"(?:entrez[ _]?gene(?:/locuslink)?|entrez|ncbigene|geneid)"
_STABLE_IDS = [
    re.compile(rf'(?:^|\|){database}:"?({accession})(?=$|[|("])', re.IGNORECASE)
    for database, accession in (
        (_ENTREZ, r"\d+"),
        ("(?:wormbase|wb|flybase|fb|sgd|mgi|hgnc)", r'(?!\d+\b)[^|("]+'),
        ("(?:uniprotkb|uniprot|uniprot/swiss-prot)", r"[A-Z]\d[\w-]+"),
        ("ensembl", r"ENS[A-Z]*G[\d.]+"),
    )
]
# Without its database, such a number would pass for an Entrez id.
_STABLE_IDS.append(re.compile(r"(?:^|\|)((?:hgnc|mgi|rgd):\d+)(?=$|[|(])", re.IGNORECASE))
_SYMBOLS = [
    re.compile(r':"?([^|:("]+)"?\((?:gene name|gene symbol|public_name)\)', re.IGNORECASE),
    re.compile(rf"{_ENTREZ}:([^|(]*[A-Z][^|(]*)(?:$|\|)", re.IGNORECASE),  # BioGRID's way
]
# By the term's id or its name; the first that fits. Colocalization is physical, as in BioGRID.
_KINDS = {
    "genetic": r"MI:(0208|079[4-9]|2402)|genetic|suppress|enhanc|synthetic|epista|phenotyp|dosage",
    "functional": r"MI:(2286|1110)|functional|predicted",
    "physical": r"MI:(0914|0915|0407|0218|0403|2364)|association|physical|direct interaction"
    r"|reaction|cleavage|binding|bond|ylation|proximity|colocali",
}
# Other scores have a scale per paper, so they can't be compared.
_SCORE = r'(?i)(?:mi-?score|mentha-score)"?:"?([^|("]+)'


def read(source: Source) -> list[Contents]:
    layout = _layout(source)
    if layout.width > _NEGATIVE_PLACE:
        batches = source.rows(layout, _COLUMNS | {"negative": _NEGATIVE_PLACE}, _LEAST_WIDTH)
    else:
        batches = (rows.assign(negative="") for rows in source.rows(layout, _COLUMNS, _LEAST_WIDTH))
    edges = (_edges(source, rows) for rows in batches)
    taxon, rows = source.of_one_species(edges, "taxon_a", "taxon_b")
    rows["weight"] = cells.numbers(source.file, rows["weight"], "a score")
    release = source.head.stated(r"Database Version:\s*([\w.]+)")
    return [network(source, taxon, with_min_score(source, rows), "unspecified", release)]


def _layout(source: Source) -> Layout:
    layout = source.head.with_header(_HEADER) or source.head.without_header(
        lambda row: len(row) >= _LEAST_WIDTH and any(c.startswith("taxid:") for c in row[9:11])
    )
    if layout is None or layout.width < _LEAST_WIDTH:
        raise source.wrong_format("15 or more columns, with taxid: in the tenth")
    return layout


def _edges(source: Source, rows: pd.DataFrame) -> pd.DataFrame:
    negative = cells.present(rows["negative"]).str.lower()
    valid = negative.isin(("", "true", "false"))
    cells.require(source.file, rows["negative"], valid, "true or false (column 36, negative)")
    rows = source.tally.drop(rows, negative == "true", "negative")
    edges = rows[["taxon_a", "taxon_b"]].assign(
        kind=rows["type"].map(_kind).astype("str"),
        weight=rows["confidence"].str.extract(_SCORE, expand=False).fillna(""),
    )
    for end in "ab":
        texts = (rows[f"{column}_{end}"].tolist() for column in ("id", "other_ids", "aliases"))
        names = [f"gene_{end}", f"symbol_{end}"]
        edges[names] = pd.DataFrame(
            map(_interactor, *texts, strict=True), rows.index, names, dtype="str"
        )
    return edges


@lru_cache(maxsize=1000)
def _kind(types: str) -> str:
    fitting = (kind for kind, terms in _KINDS.items() if re.search(terms, types, re.IGNORECASE))
    return next(fitting, "unspecified")


@lru_cache(maxsize=50_000)
def _interactor(ids: str, other_ids: str, aliases: str) -> tuple[str, str]:
    """Its surest identifier, and its symbol to fall back on."""
    gene = _only_match(_STABLE_IDS, ids) or _only_match(_STABLE_IDS, other_ids) or ids
    return gene, _only_match(_SYMBOLS, f"{other_ids}|{aliases}")


def _only_match(patterns: list[re.Pattern[str]], text: str) -> str:
    matches = (set(pattern.findall(text)) for pattern in patterns)
    return next((found.pop() for found in matches if len(found) == 1), "")
