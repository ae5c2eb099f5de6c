"""Made-up source files, small enough for a workspace that builds in a second."""

import random

from gerograph import Workspace

GENE_INFO_HEADER = (
    "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tdescription\ttype_of_gene"
    "\tSymbol_from_nomenclature_authority"
)


def write(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def gene_row(
    entrez, symbol, aliases="-", xrefs="-", *, taxon=9606, locus="-", type="protein-coding"
):
    cells = (taxon, entrez, symbol, locus, aliases, xrefs, f"{symbol} protein", type, symbol)
    return "\t".join(map(str, cells))


def gaf_row(symbol, term, *, qualifier="", reference="PMID:1", evidence="IDA", taxon=9606, id="X"):
    cells = ["DB", id, symbol, qualifier, term, reference, evidence, "", "P", "", "", "protein"]
    return "\t".join([*cells, f"taxon:{taxon}", "20200101", "DB", "", ""])


def go(number):
    return f"GO:{number:07}"


def term(number, name, *tags):
    return "\n".join(["", "[Term]", f"id: {go(number)}", f"name: {name}", *tags])


def members(workspace, name, species=None):
    """The Entrez ids of a gene set, as the graph has them."""
    return set(workspace.gene_set(name, species)["gene"].str.removeprefix("NCBIGene:").map(int))


def small_world(folder, *, seed=0, genes=300, neo4j=None):
    """Genes G1, G2, ... The first 30 are the set `known`; they and the next 15 look alike.

    They tend to have the term 5 ("DNA repair"), to be in the pathway "Repair" and to interact.
    Only known genes have the term 3, which is below "aging".
    """
    rng = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    ids, alike = range(1, genes + 1), range(1, 46)
    terms = [
        term(1, "process"),
        term(2, "aging", f"is_a: {go(4)}"),
        term(3, "telomere loss", f"is_a: {go(2)}"),
        term(4, "development", f"is_a: {go(1)}"),
        term(5, "DNA repair", f"is_a: {go(1)}"),
        *(term(n, f"term {n}", f"is_a: {go(rng.choice([1, *range(6, n)]))}") for n in range(6, 30)),
    ]
    annotations = [gaf_row(f"G{g}", go(3)) for g in range(1, 31)]
    annotations += [gaf_row(f"G{g}", go(5)) for g in alike if rng.random() < 0.85]
    annotations += [
        gaf_row(f"G{g}", go(rng.randrange(6, 30)), reference=f"PMID:{rng.randrange(1, 50)}")
        for g in ids
        for _ in range(rng.randrange(1, 8))
    ]
    pairs = [rng.sample(alike, 2) for _ in range(60)] + [
        rng.sample(ids, 2) for _ in range(3 * genes)
    ]
    pathways = {"Repair": rng.sample(alike, 30)} | {
        f"Path {n}": rng.sample(ids, 25) for n in range(8)
    }
    files = {
        ("gene-info", "gene_info"): [GENE_INFO_HEADER, *(gene_row(g, f"G{g}") for g in ids)],
        ("obo", "go.obo"): ["format-version: 1.2", *terms],
        ("gaf", "go.gaf"): ["!gaf-version: 2.2", *annotations],
        ("edges", "net.tsv"): [f"G{a}\tG{b}" for a, b in pairs],
        ("gmt", "paths.gmt"): [
            "\t".join([name, "na", *(f"G{g}" for g in found)]) for name, found in pathways.items()
        ],
        ("genes", "known.txt"): [f"G{g}" for g in range(1, 31)],
    }
    workspace = Workspace(folder / "workspace", neo4j=neo4j)
    for (format, name), lines in files.items():
        workspace.load(format, write(folder / name, *lines))
    return workspace
