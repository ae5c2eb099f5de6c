"""Ties together the names that sources give one drug. DrugAge has no ids that others share."""

import re
import unicodedata
from urllib.parse import quote

import pandas as pd

_SALT = re.compile(
    r"([ -]\(?((mono|di|tri)?(hydrochloride|hydrobromide|hydrate|sodium|potassium)|hcl|salt"
    r"|sul(f|ph)ate|mesylate|mesilate|methanesulfonate|maleate|besylate|succinate|(bi)?tartrate)\)?)+$"
)
# Of these, the salt is the compound.
_IONS = re.compile(r"(di)?(sod|potass|lith|calc|magnes|ammon|cadm|alumin)i?um|zinc|copper|ferr\w+")
# These are esters, and other compounds than what is left without the acid.
_ESTER = re.compile(
    r"((mono|di)?(meth|eth|prop|but)yl|indoxyl|.*tocopher\w+) \w+ate"
    r"|.*(sterone|nolone|estrone|estradiol|sterol)[ -]sul(f|ph)ate.*"
)
# Laboratory and national names, and the international ones that drug tables use.
_INTERNATIONAL = {
    "rapamycin": "sirolimus",
    "aspirin": "acetylsalicylic acid",
    "aspirin (bufferin)": "acetylsalicylic acid",
    "acetaminophen": "paracetamol",
    "l-deprenyl": "selegiline",
    "l-dopa": "levodopa",
    "n-acetyl-l-cysteine": "acetylcysteine",
    "n-acetyl cysteine": "acetylcysteine",
    "n-acetylcysteine": "acetylcysteine",
    "vitamin c": "ascorbic acid",
    "vitamin d3": "colecalciferol",
    "cholecalciferol": "colecalciferol",
    "niacin": "nicotinic acid",
    "glyburide": "glibenclamide",
    "rifampin": "rifampicin",
    "cyclosporin a": "ciclosporin",
    "cyclosporine": "ciclosporin",
    "fk506": "tacrolimus",
    "fk-506": "tacrolimus",
    "17-beta-estradiol": "estradiol",
    "beta-estradiol": "estradiol",
    "l-thyroxine": "levothyroxine",
    "thyroxin": "levothyroxine",
    "thyroxine": "levothyroxine",
    "dehydroepiandrosterone": "prasterone",
    "saha": "vorinostat",
}


def drug_ids(names: pd.Series) -> pd.Series:
    return names.map({name: _drug_id(name) for name in names.unique()}).astype("str")


def _drug_id(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")
    base = _SALT.sub("", name[:300]) + name[300:]
    name = name if _IONS.fullmatch(base) or _ESTER.fullmatch(name[:300]) else base
    return "gerograph.drug:" + quote(_INTERNATIONAL.get(name, name), safe="")
