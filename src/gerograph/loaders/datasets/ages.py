"""Reads samples' ages from text, and puts them in one unit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from gerograph.errors import GerographError, listed
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.text import TextFile

ADULT_DAYS = "days of adulthood"
_DAYS_IN = {"hours": 1 / 24, "days": 1.0, "weeks": 7.0, "months": 365.25 / 12, "years": 365.25}
_SPELLINGS = {
    "hours": "h hr hrs hour hours",
    "days": "d day days",
    "weeks": "w wk wks week weeks",
    "months": "mo mos month months",
    "years": "y yo yr yrs year years",
}
_UNITS = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_ADULT = {"adult", "adults", "adulthood"}
_FILLERS = {"age", "old", "of", "in", "ch1", "characteristics"}
_QUALIFIERS = {
    *("bio", "biological", "chronological", "donor", "subject", "patient", "sample"),
    *("at", "death", "sampling", "collection"),
}
_UNKNOWN = {*map(str.lower, cells.MISSING), "unknown", "not available", "missing", "--", "?"}
_L4 = re.compile(r"(?i)(late )?L4( larvae?| stage)?")
_AMOUNT = re.compile(r"([a-z ]*?) ?(\d+(?:[.,]\d+)*(?:e[-+]?\d+)?)[ -]?([a-z ()-]*)\.?")


@dataclass(frozen=True)
class Trait:
    """One thing that a file says about a sample, such as `age (yrs)` and `45`."""

    sample: str
    title: str
    text: str
    line: int


@dataclass(frozen=True)
class Ages:
    """By sample. A sample whose age is not known is absent."""

    values: dict[str, float]
    unit: str | None = None


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z\d]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def age_rank(title: str) -> int | None:
    """0 for `age (days)`, 1 for `donor age`, 2 for `day`. None for `age of onset` or `age-1`."""
    words = _words(title)
    others = words - _UNITS.keys() - _ADULT - _FILLERS
    if "age" in words:
        return 0 if not others else 1 if others <= _QUALIFIERS else None
    # A column `year` is more often a date.
    return 2 if not others and (words & {"day", "days"} or "old" in words) else None


def read_ages(file: TextFile, traits: Iterable[Trait]) -> Ages | None:
    """From the traits whose titles most surely mean age. None if there are no such titles."""
    traits = list(traits)
    ranks = {title: age_rank(title) for title in {trait.title for trait in traits}}
    best = min((rank for rank in ranks.values() if rank is not None), default=None)
    if best is None:
        return None
    units = {t.sample: t.text for t in traits if _words(t.title) - {"age"} in ({"unit"}, {"units"})}
    chosen: dict[str, Trait] = {}
    for trait in traits:
        if ranks[trait.title] == best and trait.text.lower() not in _UNKNOWN:
            first = chosen.setdefault(trait.sample, trait)
            if first.text != trait.text:
                raise file.error(
                    f"{trait.sample} has two ages: {first.text!r} under '{first.title}' and "
                    f"{trait.text!r} under '{trait.title}'. Give one, in the table of --samples.",
                    trait.line,
                )
    return _in_one_unit(file, list(chosen.values()), units) if chosen else Ages({})


def _in_one_unit(file: TextFile, traits: list[Trait], stated_units: dict[str, str]) -> Ages:
    amounts, units = zip(
        *(_amount(file, trait, stated_units.get(trait.sample, "")) for trait in traits), strict=True
    )
    lines = [trait.line for trait in traits]
    numbers = cells.numbers(file, pd.Series(amounts, lines, dtype="str"), "an age").tolist()
    unit = units[0]
    if len(set(units)) > 1:
        if not set(units) <= _DAYS_IN.keys():
            examples = dict(zip(units, traits, strict=True)).values()
            raise file.error(
                f"the ages {listed(repr(trait.text) for trait in examples)} may not count in the "
                "same unit, or from the same day. Give numbers in one unit, with --samples.",
                max(trait.line for trait in examples),
            )
        unit = max(units, key=_DAYS_IN.__getitem__)
        numbers = [n * (_DAYS_IN[u] / _DAYS_IN[unit]) for n, u in zip(numbers, units, strict=True)]
    return Ages({trait.sample: n for trait, n in zip(traits, numbers, strict=True)}, unit)


def _amount(file: TextFile, trait: Trait, stated_unit: str) -> tuple[str, str | None]:
    """The number, still as text, and its unit."""
    if _L4.fullmatch(trait.text):  # the last larval stage, from which worms' adult days count
        return "0", ADULT_DAYS
    match = _AMOUNT.fullmatch(" ".join(trait.text.lower().split()))
    if not match:
        raise _not_an_age(file, trait)
    words = _words(f"{match[1]} {match[3]}") or _words(stated_unit.lower())
    titled = _words(trait.title)
    units = {_UNITS[w] for w in words & _UNITS.keys() or titled & _UNITS.keys()}
    is_adult = bool((words | titled) & _ADULT)
    if words - _UNITS.keys() - _ADULT - _FILLERS or len(units) > 1:
        raise _not_an_age(file, trait)
    return match[2], ADULT_DAYS if is_adult and units == {"days"} else min(units, default=None)


def _not_an_age(file: TextFile, trait: Trait) -> GerographError:
    return file.error(
        f"{trait.text[:60]!r}, the '{trait.title}' of {trait.sample}, is not one age, such as 45, "
        "'6 months' or 'day 6 adult'. Give a number, or NA, in the table of --samples.",
        trait.line,
    )
