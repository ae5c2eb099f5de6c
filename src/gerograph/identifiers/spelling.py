"""The ways in which files spell an identifier, and what spreadsheets do to symbols."""

import re
from datetime import date, timedelta

_DATABASE_PREFIX = re.compile(
    r"^(NCBIGENE|GENEID|NCBI-GENEID|ENTREZ|ENTREZ GENE/LOCUSLINK|UNIPROTKB|UNIPROT|ENSEMBL|WB"
    r"|WORMBASE|FB|FLYBASE|SGD|ZFIN|POMBASE|HSA|CEL|MMU|DME|SCE|HGNC(?=:HGNC)|MGI(?=:MGI)): ?"
)
_STABLE_FORMS = re.compile(
    r"0*(\d+)(?:[.,]0{1,2})?"  # an Entrez id that passed through a float
    r"|(?:\d+\.)?(ENS[A-Z]*\d{11})(?:\.\d+)?"  # with STRING's taxon, or a version
    r"|([A-Z]\d[A-Z\d]{3}\d(?:[A-Z\d]{3}\d)?)-(?:\d+|PRO_\d+)"  # a UniProt isoform or chain
    r"|(?:SP|TR)\|([A-Z\d]+)(?:-\d+)?\|\w+"  # from a FASTA header
    r"|CELE_(.+)"
)
# Not `472.000`, which could as well be 472.
_GROUPED_DIGITS = re.compile(r"(?!\d+\.000$)[1-9]\d{0,2}(?:[,.' \u00a0\u202f]\d{3})+")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | dict.fromkeys("\u200b\ufeff")
)
_QUOTES = "'\"\u2018\u2019\u201c\u201d \u00a0"


def tidy(text: str) -> str:
    """Without the quotes, dashes and invisible marks that word processors add."""
    return text.translate(_TYPOGRAPHY).strip(_QUOTES)


def stable_form(text: str) -> str:
    """How `text` would stand among the stable ids, if it is one."""
    bare = _DATABASE_PREFIX.sub("", text.upper())
    if match := _STABLE_FORMS.fullmatch(bare):
        return match[match.lastindex or 0]
    return re.sub(r"\D", "", bare) if _GROUPED_DIGITS.fullmatch(bare) else bare


_WORM_TRANSCRIPT = re.compile(r"(?:6239\.)?(\d*[A-Z]\w*\.T?\d+)[A-Z]{0,2}(?:\.\d+)?")


def sequence_name(stable: str) -> str:
    """The gene of a worm isoform or transcript: `F14B4.2` for `F14B4.2A` and `F14B4.2A.1`."""
    match = _WORM_TRANSCRIPT.fullmatch(stable)
    return match[1] if match else stable


_MONTHS = [month.upper() for month in (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)]  # fmt: skip
_MONTH_NUMBERS = {name[:length]: n for n, name in enumerate(_MONTHS, 1) for length in (3, 4, 9)}
_TIME = r"(?:[ T]0?0:00(?::00)?)?"
_DAY_THEN_MONTH = re.compile(r"(\d\d?)[-. ]+([A-Z]{3,9})\.?(?:[- ]\d\d(?:\d\d)?)?")
_MONTH_THEN_DAY = re.compile(r"([A-Z]{3,9})[- ](\d\d?)(?:, \d{4})?")
_ISO_DATE = re.compile(rf"(\d{{4}})[-/](\d\d)[-/](\d\d){_TIME}")
_LOCAL_DATE = re.compile(rf"(\d\d?)[/.](\d\d?)[/.](?:\d\d)?(\d\d){_TIME}")
_SERIAL = re.compile(r"(3[7-9]\d{3}|36[6-9]\d\d|4\d{4})(?:\.0)?")  # the years 2000 to 2036
_DAY_ZERO = date(1899, 12, 30)


def date_of_serial(text: str) -> str:
    """The date for which a spreadsheet stores the number `text`; else `text`."""
    match = _SERIAL.fullmatch(text)
    return str(_DAY_ZERO + timedelta(int(match[1]))) if match else text


def _with_year(month: str, day: str, year: str) -> list[tuple[int, int]]:
    """Outside English, a spreadsheet takes `SEPT7` for the first of September 2007."""
    numbers = [int(day), int(year) % 100] if int(day) == 1 else [int(day)]
    return [(int(month), number) for number in numbers]


def _month_and_day(text: str) -> list[tuple[int, int]]:
    if match := _DAY_THEN_MONTH.fullmatch(text):
        return [(_MONTH_NUMBERS.get(match[2], 0), int(match[1]))]
    if match := _MONTH_THEN_DAY.fullmatch(text):
        return [(_MONTH_NUMBERS.get(match[1], 0), int(match[2]))]
    if match := _ISO_DATE.fullmatch(text):
        return _with_year(match[2], match[3], match[1])
    if match := _LOCAL_DATE.fullmatch(text):
        return _with_year(match[1], match[2], match[3]) + _with_year(match[2], match[1], match[3])
    return []


def symbols_behind_date(text: str) -> list[str]:
    """Every upper-case symbol that a spreadsheet could have turned into the date `text`."""
    return sorted(
        {
            f"{_MONTHS[month - 1][:length]}{dash}{day}"
            for month, day in _month_and_day(text.upper())
            if 1 <= month <= 12
            for length in range(3, 10)
            for dash in ("", "-")
        }
    )
