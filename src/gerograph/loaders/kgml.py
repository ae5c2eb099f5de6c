"""KEGG's maps in KGML: the genes of each pathway, and which of them act on which."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

import pandas as pd

from gerograph.errors import listed
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.kegg import AGING_TITLES, ID_PREFIX, taxon_of_code, without_code
from gerograph.loaders.kgml_document import Document, Relation
from gerograph.loaders.pathway_members import pathway_members
from gerograph.loaders.reading.members import members
from gerograph.loaders.source import Source
from gerograph.species import species_name

MOST_PAIRS = 2_000_000  # all human maps together give a twentieth of this
_FILE_NAMES = r"\.(xml|kgml)(\.gz|\.bz2|\.xz)?$"
_SIGNS = {"activation": 1, "expression": 1, "inhibition": -1, "repression": -1}
_METABOLIC = ("ECrel", "maplink")  # enzymes that share a compound
_UNDIRECTED = {"binding/association", "dissociation", "missing interaction"}


def read(source: Source) -> list[Contents]:
    documents = [Document(*member) for member in members(source.file, _FILE_NAMES)]
    if not documents:
        raise source.file.error(f"it holds no {source.options.part or '.xml or .kgml'} file.")
    taxa = {taxon_of_code(source, document.organism) for document in documents}
    if len(taxa) > 1:
        names = listed(sorted(map(species_name, taxa)))
        raise source.file.error(f"it holds maps of several species: {names}. Load them apart.")
    taxon = source.taxon(taxa.pop())
    documents.sort(key=lambda document: document.pathway)
    layers = [_pathways(source, taxon, documents), _regulation(source, taxon, documents)]
    return [layer for layer in layers if layer]


def _pathways(source: Source, taxon: int, documents: list[Document]) -> Contents:
    mentions = [
        (entry.line, gene, ID_PREFIX + document.pathway, _title(document))
        for document in documents
        for entry in document.entries.values()
        for gene in entry.genes
    ]
    source.tally.read = len(mentions)
    rows = source.gathered(
        [pd.DataFrame(mentions, columns=["line", "gene", "id", "name"]).set_index("line")]
    )
    return pathway_members(taxon, rows.assign(gene=without_code(rows["gene"])), source.tally)


def _title(document: Document) -> str:
    """KGML need not give one."""
    return document.title or AGING_TITLES.get(document.pathway[-5:], document.pathway)


def _regulation(source: Source, taxon: int, documents: list[Document]) -> Contents | None:
    """A row per pair of genes that a relation joins, or one for a relation that joins none."""
    tally = Tally()
    pairs: list[tuple[int, str, str, int, str]] = []
    for document in documents:
        genes_of = cache(document.genes_of)
        pathway = ID_PREFIX + document.pathway
        for relation, end, sign in _with_relays(document):
            starts, ends = genes_of(relation.start), genes_of(end)
            count = len(starts) * len(ends)
            tally.read += count or 1
            if tally.read > MOST_PAIRS:
                raise source.file.error(f"its relations join over {MOST_PAIRS:,} pairs of genes.")
            if reason := _why_not_regulation(relation) if count else "not between genes":
                tally.dropped[reason] += count or 1
            else:
                pairs += [(relation.line, a, b, sign, pathway) for a, b in product(starts, ends)]
    tables = _as_drawn(documents)
    if not pairs and tables["links"].empty:
        return None
    rows = pd.DataFrame(pairs, columns=["line", "gene_a", "gene_b", "sign", "pathway"])
    for end in ("gene_a", "gene_b"):
        rows[end] = without_code(rows[end].astype("str"))
    return Contents(Kind.REGULATION, taxon, {"edges": rows} | tables, tally, suffix="relations")


def _with_relays(document: Document) -> Iterator[tuple[Relation, str, int]]:
    """Each relation with its end and sign, and again for each box that it reaches by compounds.

    Else a map would fall apart at each second messenger: PI3K acts on AKT through PIP3.
    """
    compounds = {name for name, entry in document.entries.items() if entry.is_compound}
    onward = defaultdict(set)
    for relation in document.relations:
        if relation.start in compounds and not _why_not_regulation(relation):
            onward[relation.start].add((relation.end, _sign(relation)))

    @cache
    def reached(first: str, first_sign: int) -> list[tuple[str, int]]:
        found = [(first, first_sign)]
        seen = set(found)
        for entry, sign in found:
            steps = {(end, sign * step) for end, step in onward[entry]} - seen
            found += sorted(steps)
            seen |= steps
        return found

    for relation in document.relations:
        own = relation.end, _sign(relation)
        is_relayed = relation.start not in compounds and not _why_not_regulation(relation)
        yield from ((relation, *end) for end in (reached(*own) if is_relayed else [own]))


def _as_drawn(documents: list[Document]) -> dict[str, pd.DataFrame]:
    """The boxes of genes, and every relation between two of them. Equal boxes count as one."""
    numbers: dict[str, dict[frozenset[str], int]] = defaultdict(dict)
    boxes: list[tuple[int, str, int, str]] = []
    links: list[tuple[str, int, int]] = []
    for document in documents:
        pathway, number_of = ID_PREFIX + document.pathway, {}
        known = numbers[pathway]
        for name, entry in document.entries.items():
            if entry.genes:
                number = number_of[name] = known.setdefault(frozenset(entry.genes), len(known))
                boxes += [(entry.line, pathway, number, gene) for gene in entry.genes]
        ends = ((number_of.get(r.start), number_of.get(r.end)) for r in document.relations)
        links += [(pathway, a, b) for a, b in ends if a is not None and b is not None and a != b]
    entries = pd.DataFrame(boxes, columns=["line", "pathway", "entry", "gene"])
    entries = entries.drop_duplicates(["pathway", "entry", "gene"])
    return {
        "entries": entries.assign(gene=without_code(entries["gene"])),
        "links": pd.DataFrame(links, columns=["pathway", "start", "end"]).drop_duplicates(),
    }


def _why_not_regulation(relation: Relation) -> str | None:
    if relation.type in _METABOLIC:
        return "metabolic"
    return "undirected" if relation.subtypes and relation.subtypes <= _UNDIRECTED else None


def _sign(relation: Relation) -> int:
    """Subtypes that disagree cancel."""
    return sum({_SIGNS.get(subtype, 0) for subtype in relation.subtypes})
