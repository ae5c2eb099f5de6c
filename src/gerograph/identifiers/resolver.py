"""Maps identifiers to genes within one species. It never guesses."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gerograph.errors import GerographError, listed, unknown_name
from gerograph.identifiers.spelling import (
    date_of_serial,
    sequence_name,
    stable_form,
    symbols_behind_date,
    tidy,
)
from gerograph.species import WORM, species_name, taxon_of

GENE_PREFIX = "NCBIGene:"
UNMAPPED, AMBIGUOUS = "unmapped", "ambiguous"
_FLY = taxon_of("fly")  # its Entrez ids run through the serial numbers of dates
# What programs write in an empty cell. `NA` is an alias of XK, but `nan` is a fly gene's symbol.
_NO_VALUE = frozenset(("NA", "na", "NaN", "nan", "N/A", "n/a", "NULL", "null", "None", "none"))


class Tier(IntEnum):
    """How surely a name stands for its gene. Stored in layers, so the numbers are fixed."""

    STABLE_ID = 0
    APPROVED = 1
    SYMBOL = 2  # NCBI's symbol for a gene that no nomenclature committee has named
    ALIAS = 3


class _Name(NamedTuple):
    text: str
    tier: int
    gene: int
    table: int


def _surest(names: Iterable[_Name]) -> set[int]:
    """The genes of the surest tier among `names`."""
    by_tier = defaultdict(set)
    for name in names:
        by_tier[name.tier].add(name.gene)
    return by_tier[min(by_tier)] if by_tier else set()


def _agreed(names: Iterable[_Name]) -> set[int]:
    """The genes of a stable id. Where one table gives several, another can settle which."""
    by_table = defaultdict(set)
    for name in names:
        if name.tier == Tier.STABLE_ID:
            by_table[name.table].add(name.gene)
    genes = list(by_table.values()) or [set()]
    return set.intersection(*genes) or set.union(*genes)


class Resolver:
    """Stable ids, then approved symbols, then aliases, then the same ignoring case.

    `names` has the columns `text`, `tier` and `gene` (an Entrez id), and may have `table`, a
    number for each source. Without `names`, the species has no gene table, and any Entrez id
    stands for itself.
    """

    def __init__(self, taxon: int, names: pa.Table | None) -> None:
        self.taxon = taxon
        self._names = names
        self._folded = None if names is None else pc.utf8_upper(names["text"])

    @property
    def has_gene_table(self) -> bool:
        return self._names is not None

    def candidates(self, texts: Iterable[str]) -> dict[str, set[int]]:
        """The Entrez ids that each text can mean. Pass a whole column: it is read in context."""
        tidied = {text: tidy(text) for text in set(texts)}
        stable = {text: stable_form(clean) for text, clean in tidied.items()}
        if self._names is None:
            return {t: {int(s)} if _is_entrez(s) else set() for t, s in stable.items()}

        index = self._index([*stable.values(), *(clean.upper() for clean in tidied.values())])
        found: dict[str, set[int]] = {}
        any_case: dict[str, list[_Name]] = {}
        for text, clean in tidied.items():
            found[text] = _agreed(index[stable[text]])
            names = index[clean.upper()]
            if clean in _NO_VALUE:
                names = [n for n in names if n.text == clean and n.tier != Tier.ALIAS]
            if names and not found[text]:
                any_case[text] = names
        exact = {
            text: [name for name in names if name.text == tidied[text]]
            for text, names in any_case.items()
        }
        # In a list that was put into one case, an exact match with an alias is an accident.
        case_is_kept = 2 * sum(map(bool, exact.values())) > len(exact)
        for text, names in any_case.items():
            found[text] = _surest(exact[text] if case_is_kept and exact[text] else names)
        if self.taxon == WORM:
            found |= self._from_isoforms({t: stable[t] for t, genes in found.items() if not genes})
        dates = {text: tidied[text] for text, genes in found.items() if not genes}
        # Among Entrez ids, a number that names no gene is a retired id or another species'.
        among_symbols = 2 * sum(map(_is_entrez, stable.values())) <= len(stable)
        if among_symbols and self.taxon != _FLY:
            dates = {text: date_of_serial(clean) for text, clean in dates.items()}
        return found | self._from_dates(dates)

    def resolve(self, texts: pd.Series, fallback: pd.Series | None = None) -> pd.DataFrame:
        """Per text: `gene`, a CURIE or missing, and `problem`, why it is missing.

        `fallback` holds a second identifier for the same rows, tried where the first fails.
        """
        codes, distinct = pd.factorize(texts)
        found = self.candidates(distinct.tolist())
        genes = [found[text] for text in distinct.tolist()]
        result = pd.DataFrame(
            {
                "gene": [f"{GENE_PREFIX}{min(g)}" if len(g) == 1 else None for g in genes],
                "problem": [None if len(g) == 1 else AMBIGUOUS if g else UNMAPPED for g in genes],
            },
            dtype="str",
        )
        result = result.take(codes).set_axis(texts.index)
        failed = result["gene"].isna()
        if fallback is not None and failed.any():
            second = self.resolve(fallback[failed])["gene"]
            result["gene"] = result["gene"].fillna(second)
            result["problem"] = result["problem"].where(result["gene"].isna())
        return result

    def one(self, text: str) -> str:
        """The gene that a user named, or an error with the choices."""
        genes = self.candidates([text])[text]
        if len(genes) > 1:
            choices = self.describe({text: genes})[text]
            raise GerographError(f"'{text}' could be {choices}. Name one of them.")
        if not genes:
            raise unknown_name(f"{species_name(self.taxon)} gene", text, self._symbols().values())
        return f"{GENE_PREFIX}{min(genes)}"

    def exactly(self, texts: set[str], tiers: Iterable[Tier]) -> dict[str, set[str]]:
        """The genes that have each text, letter for letter, as a name of one of these tiers."""
        if self._names is None:
            return {text: {GENE_PREFIX + text} for text in texts if _is_entrez(text)}
        index, allowed = self._index([text.upper() for text in texts]), set(tiers)
        found = {}
        for text in texts:
            names = [n for n in index[text.upper()] if n.text == text and n.tier in allowed]
            found[text] = {f"{GENE_PREFIX}{gene}" for gene in _agreed(names) or _surest(names)}
        return found

    def cross_references(self) -> pa.Table:
        """`gene` and `xrefs`: its HGNC, Ensembl and WormBase ids, as CURIEs."""
        names = self._names or pa.table({"text": [""], "tier": [0], "gene": [0]})
        shapes = pc.match_substring_regex(pc.field("text"), r"^(HGNC:|ENS[A-Z]*G|WBGENE)\d+$")
        rows = names.filter(shapes & (pc.field("tier") == Tier.STABLE_ID.value)).to_pandas()
        rows = rows[["gene", "text"]].drop_duplicates().drop_duplicates("text", keep=False)
        xrefs = rows["text"].str.replace("ENS", "ENSEMBL:ENS").str.replace("WBGENE", "WB:WBGene")
        genes = GENE_PREFIX + rows["gene"].astype("str")
        table = pa.table(
            [genes, xrefs], schema=pa.schema({"gene": pa.string(), "xref": pa.string()})
        )
        found = (
            table.sort_by("xref").group_by("gene", use_threads=False).aggregate([("xref", "list")])
        )
        return found.rename_columns({"xref_list": "xrefs"})

    def describe(self, candidates: dict[str, set[int]]) -> dict[str, str]:
        """For each text, its candidates' symbols and ids."""
        symbols = self._symbols(set().union(*candidates.values()))
        return {
            text: listed(f"{symbols.get(gene, '')} ({gene})".strip() for gene in sorted(genes))
            for text, genes in candidates.items()
        }

    def _symbols(self, genes: set[int] | None = None) -> dict[int, str]:
        if self._names is None:
            return {}
        names = self._names
        if genes is not None:
            names = names.filter(pc.field("gene").isin(pa.array(genes, pa.int64())))
        names = names.filter(pc.field("tier").isin([Tier.APPROVED.value, Tier.SYMBOL.value]))
        names = names.sort_by([("tier", "descending")])
        return dict(zip(names["gene"].to_pylist(), names["text"].to_pylist(), strict=True))

    def _index(self, wanted: list[str]) -> defaultdict[str, list[_Name]]:
        """The names whose upper-case form is in `wanted`, by that form."""
        index = defaultdict(list)
        if self._names is not None and wanted:
            mask = pc.is_in(self._folded, pa.array(wanted, pa.string()))
            found = self._names.filter(mask).to_pydict()
            tables = found.get("table") or [0] * len(found["text"])
            for name in map(
                _Name, found["text"], found["tier"], found["gene"], tables, strict=True
            ):
                index[name.text.upper()].append(name)
        return index

    def _from_isoforms(self, stable: dict[str, str]) -> dict[str, set[int]]:
        names = {text: sequence_name(form) for text, form in stable.items()}
        index = self._index(list(names.values()))
        return {text: _surest(index[name]) for text, name in names.items()}

    def _from_dates(self, dates: dict[str, str]) -> dict[str, set[int]]:
        symbols = {t: found for t, date in dates.items() if (found := symbols_behind_date(date))}
        index = self._index([symbol for found in symbols.values() for symbol in found])
        return {
            text: set().union(*(_surest(index[symbol]) for symbol in found))
            for text, found in symbols.items()
        }


def _is_entrez(text: str) -> bool:
    return text.isascii() and text.isdecimal() and 0 < len(text) < 12 and int(text) > 0
