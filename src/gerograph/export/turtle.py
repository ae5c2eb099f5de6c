"""RDF in Turtle. A prediction is only ever an association, never a plain triple."""

import json
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from gerograph.export.biolink import Biolink
from gerograph.export.lines import Column, joined, mended, quoted, write_lines
from gerograph.export.selection import Selection

_OBO = "http://purl.obolibrary.org/obo/"
PREFIXES = {
    "biolink": "https://w3id.org/biolink/vocab/",
    "infores": "https://w3id.org/information-resource-registry/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "NCBIGene": "http://identifiers.org/ncbigene/",
    "HGNC": "http://identifiers.org/hgnc/",
    "ENSEMBL": "http://identifiers.org/ensembl/",
    "WB": "http://identifiers.org/wb/",
    "UniProtKB": "http://purl.uniprot.org/uniprot/",
    "REACT": "http://www.reactome.org/PathwayBrowser/#/",
    "WIKIPATHWAYS": "http://identifiers.org/wikipathways/",
    "EFO": "http://www.ebi.ac.uk/efo/EFO_",
    **{name: f"{_OBO}{name}_" for name in ("GO", "NCBITaxon", "HP", "MP", "WBPhenotype")},
}
_SHORT = rf"^({'|'.join(PREFIXES)}):\w[\w-]*$"
_LITERALS = {"name": "rdfs:label", "symbol": "biolink:symbol", "description": "biolink:description"}


def write(selection: Selection, path: Path) -> None:
    graph = Biolink(selection)
    with path.open("wb") as stream:
        lines = [f"@prefix {name}: <{address}> ." for name, address in PREFIXES.items()]
        about = json.dumps(json.dumps(selection.provenance()), ensure_ascii=False)
        stream.write(
            "\n".join([*lines, f"<urn:gerograph:export> rdfs:comment {about} .\n"]).encode()
        )
        for nodes in graph.nodes():
            links = (_links(nodes, name) for name in ("in_taxon", "xref", "provided_by"))
            texts = (joined(f" ; {term} ", quoted(nodes[name])) for name, term in _LITERALS.items())
            write_lines(stream, _introduced(nodes), *texts, *links, " .")
        for edges in graph.edges():
            subject, object = _terms(edges["subject"]), _terms(edges["object"])
            if edges["knowledge_level"][0].as_py() != "prediction":
                write_lines(stream, subject, " ", edges["predicate"], " ", object, " .")
                continue
            score = edges["has_confidence_score"].cast(pa.string())
            write_lines(
                stream,
                _introduced(edges),
                *(" ; rdf:subject ", subject, " ; rdf:predicate ", edges["predicate"]),
                *(" ; rdf:object ", object),
                *(" ; biolink:primary_knowledge_source ", edges["primary_knowledge_source"]),
                joined(' ; biolink:has_confidence_score "', score, '"^^xsd:double'),
                *(
                    joined(f" ; biolink:{name} ", quoted(edges[name]))
                    for name in ("knowledge_level", "agent_type", "description")
                ),
                " .",
            )


def _introduced(rows: pa.Table) -> pa.ChunkedArray:
    """KGX reads the category, and RDF stores the type."""
    kind = pc.list_element(rows["category"], 0)
    return joined(_terms(rows["id"]), " a ", kind, " ; biolink:category ", kind)


def _links(nodes: pa.Table, name: str) -> pa.ChunkedArray:
    lists = nodes[name].combine_chunks()
    terms = pa.ListArray.from_arrays(lists.offsets, _terms(lists.values), mask=lists.is_null())
    return joined(f" ; biolink:{name} ", pc.binary_join(terms, ", "))


def _terms(curies: Column) -> pa.Array:
    """A prefixed name where Turtle allows one, else a whole address."""
    return mended(curies, pc.invert(pc.match_substring_regex(curies, _SHORT)), _address)


def _address(curie: str) -> str:
    prefix, _, local = curie.partition(":")
    if prefix.startswith("gerograph."):
        start = f"urn:{prefix.replace('.', ':')}:"
    else:
        start = PREFIXES.get(prefix, f"https://bioregistry.io/{quote(prefix.lower())}:")
    return f"<{start}{quote(local, safe='/%')}>"
