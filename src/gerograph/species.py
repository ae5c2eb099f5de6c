"""Species, by NCBI taxon id and by the names that people use."""

from dataclasses import dataclass

from gerograph.errors import unknown_name

HUMAN = 9606
WORM = 6239


@dataclass(frozen=True)
class Species:
    taxon: int
    name: str
    latin: str
    other_names: tuple[str, ...] = ()


SPECIES = (
    Species(HUMAN, "human", "Homo sapiens", ("hsa",)),
    Species(WORM, "worm", "Caenorhabditis elegans", ("cel", "nematode")),
    Species(10090, "mouse", "Mus musculus", ("mmu",)),
    Species(7227, "fly", "Drosophila melanogaster", ("dme", "fruit fly")),
    # NCBI files yeast genes under the S288C strain; other sources use the species, 4932.
    Species(559292, "yeast", "Saccharomyces cerevisiae", ("sce", "4932")),
    Species(284812, "fission-yeast", "Schizosaccharomyces pombe", ("spo", "4896")),
    Species(10116, "rat", "Rattus norvegicus", ("rno",)),
    Species(7955, "zebrafish", "Danio rerio", ("dre",)),
    Species(6238, "briggsae", "Caenorhabditis briggsae"),
    Species(10036, "hamster", "Mesocricetus auratus"),
    Species(515849, "podospora", "Podospora anserina"),  # the strain that NCBI uses
)


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


_TAXON_BY_NAME = {
    _folded(name): species.taxon
    for species in SPECIES
    for name in (
        species.name,
        species.latin,
        species.latin[0] + species.latin.split()[1],
        *species.other_names,
    )
}


def find_taxon(text: str) -> int | None:
    """The taxon that a name or a taxon id stands for, if it is one."""
    number = text.strip().removesuffix(".0")
    if known := _TAXON_BY_NAME.get(_folded(number)):
        return known
    return int(number) if number.isdecimal() and len(number) < 10 else None


def taxon_of(species: str | int) -> int:
    taxon = find_taxon(str(species))
    if taxon is None:
        raise unknown_name("species", str(species), [known.name for known in SPECIES])
    return taxon


def asked_taxon(species: str | int | None) -> int | None:
    return None if species is None else taxon_of(species)


def species_name(taxon: int) -> str:
    return next((species.name for species in SPECIES if species.taxon == taxon), str(taxon))
