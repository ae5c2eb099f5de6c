"""The paper to cite for each publisher's data."""

_NAR = "Nucleic Acids Res"
_PAPERS = {
    "Alliance of Genome Resources": (
        "The Alliance of Genome Resources Consortium 2024, Genetics 227:iyae049",
        "10.1093/genetics/iyae049",
    ),
    "BioGRID": ("Oughtred et al. 2021, Protein Sci 30:187", "10.1002/pro.3978"),
    "COSMIC": ("Sondka et al. 2018, Nat Rev Cancer 18:696", "10.1038/s41568-018-0060-1"),
    "Gene Ontology Consortium": (
        "The Gene Ontology Consortium 2023, Genetics 224:iyad031",
        "10.1093/genetics/iyad031",
    ),
    "GTEx": ("The GTEx Consortium 2020, Science 369:1318", "10.1126/science.aaz1776"),
    "HGNC": (f"Seal et al. 2023, {_NAR} 51:D1003", "10.1093/nar/gkac888"),
    "HPRD": (f"Keshava Prasad et al. 2009, {_NAR} 37:D767", "10.1093/nar/gkn892"),
    "Human Ageing Genomic Resources": (
        f"de Magalhães et al. 2024, {_NAR} 52:D900",
        "10.1093/nar/gkad927",
    ),
    "HuRI": ("Luck et al. 2020, Nature 580:402", "10.1038/s41586-020-2188-x"),
    "IntAct": (f"del Toro et al. 2022, {_NAR} 50:D648", "10.1093/nar/gkab1006"),
    "KEGG": (f"Kanehisa and Goto 2000, {_NAR} 28:27", "10.1093/nar/28.1.27"),
    "NCBI Gene": (f"Brown et al. 2015, {_NAR} 43:D36", "10.1093/nar/gku1055"),
    "OMA": (f"Altenhoff et al. 2024, {_NAR} 52:D513", "10.1093/nar/gkad1020"),
    "OncoKB": ("Chakravarty et al. 2017, JCO Precis Oncol 1:1", "10.1200/PO.17.00011"),
    "PathDIP": (f"Rahmati et al., {_NAR} gkz989", "10.1093/nar/gkz989"),
    "Reactome": (f"Milacic et al. 2024, {_NAR} 52:D672", "10.1093/nar/gkad1025"),
    "STRING": (f"Szklarczyk et al. 2023, {_NAR} 51:D638", "10.1093/nar/gkac1000"),
    "UniProt": (f"The UniProt Consortium 2025, {_NAR} 53:D609", "10.1093/nar/gkae1010"),
    "WormBase": ("Sternberg et al. 2024, Genetics 227:iyae050", "10.1093/genetics/iyae050"),
}
_CITATIONS = {name.casefold(): f"{paper}, doi:{doi}" for name, (paper, doi) in _PAPERS.items()}


def citation_of(publisher: str | None) -> str | None:
    return _CITATIONS.get((publisher or "").casefold())
