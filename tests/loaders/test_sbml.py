import sys

import pytest
from projected import projected
from sbml_files import annotation, reaction, sbml, species
from small_world import GENE_INFO_HEADER, gene_row, write

from gerograph import GerographError

SPECIES = [
    species("A", ("is", "http://identifiers.org/uniprot/P04637-2"), name="p53"),
    species(
        "AB",
        ("hasPart", "urn:miriam:uniprot:P04637", "http://identifiers.org/chebi/CHEBI:15422"),
        ("hasPart", "https://identifiers.org/uniprot:P04637", "urn:miriam:hgnc:HGNC%3A2"),
        ("isDescribedBy", "http://identifiers.org/uniprot/P99999"),
    ),
    species("E", ("isEncodedBy", "http://identifiers.org/ncbigene/2")),
]
REACTIONS = [reaction("bind", "A A", "AB", "E", reversible=None), reaction("decay", "AB", "")]


def links(workspace, type_name, *properties):
    return sorted(
        (*(row[end].rpartition("/")[2] for end in ("start", "end")), *map(row.get, properties))
        for row in projected(workspace, type_name, "model")
    )


def test_species_and_reactions_load_without_a_gene_table(workspace, tmp_path):
    notes = '<notes><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body/></html></notes>'
    about = notes + annotation("model", ("hasTaxon", "http://identifiers.org/taxonomy/10090"))
    [layer] = workspace.load("sbml", sbml(tmp_path / "model.xml", SPECIES, REACTIONS, about=about))
    assert (layer.read, layer.kept) == (5, 5)
    reactions = projected(workspace, "Reaction", "model")
    assert {row["sbml_id"]: row["reversible"] for row in reactions} == {"bind": 1, "decay": 0}
    assert links(workspace, "INPUT_TO", "role") == [
        *[("A", "bind", "reactant"), ("AB", "decay", "reactant"), ("E", "bind", "modifier")]
    ]
    assert links(workspace, "PRODUCES") == [("bind", "AB")]
    assert links(workspace, "HAS_PROTEIN", "qualifier") == [
        *[("A", "UniProtKB:P04637", "is"), ("AB", "UniProtKB:P04637", "hasPart")]
    ]
    assert links(workspace, "HAS_GENE") == [("E", "NCBIGene:2")]
    assert projected(workspace, "Gene", "model")[0]["taxon"] == 10090


def test_a_later_gene_table_links_the_species(workspace, tmp_path):
    workspace.load("sbml", sbml(tmp_path / "model.xml", SPECIES, REACTIONS))
    rows = [
        gene_row(7157, "TP53", xrefs="UniProtKB:P04637"),
        *(gene_row(2, "TWO"), gene_row(3, "THREE", xrefs="HGNC:HGNC:2")),
    ]
    workspace.load("gene-info", write(tmp_path / "gene_info", GENE_INFO_HEADER, *rows))
    assert links(workspace, "HAS_GENE") == [
        *[("A", "NCBIGene:7157"), ("AB", "NCBIGene:3"), ("AB", "NCBIGene:7157")],
        ("E", "NCBIGene:2"),
    ]


@pytest.mark.parametrize(
    ("parts", "options", "message"),
    [
        ((SPECIES, [reaction("r", "A", "Z")]), {}, "line 11: the product 'Z' is not one of"),
        (([*SPECIES, species("A")], REACTIONS), {}, "line 9: the id 'A' is used twice"),
        ((SPECIES, []), {}, "no reactions"),
        ((SPECIES, ["<reaction>"]), {}, "line 12: the XML is malformed"),
        ((SPECIES, ["<notes>" * 500 + "</notes>" * 500]), {}, "nested over 400 deep"),
        ((SPECIES, ['<q:qualitativeSpecies xmlns:q="q"/>']), {}, r"logical \(SBML qual\) model"),
        ((SPECIES, ['<c:externalModelDefinition xmlns:c="c" c:source="a.xml"/>']), {}, "Flatten"),
        ((SPECIES, REACTIONS), {"prologue": '<!DOCTYPE s [<!ENTITY e SYSTEM "a.txt">]>'}, "entit"),
        ((SPECIES, [REACTIONS[0].replace("Products", "Product")]), {}, "no <listOfProduct> inside"),
        ((SPECIES, [REACTIONS[1].replace("reversible", "reversable")]), {}, "11: .* 'reversable'"),
        ((SPECIES, [REACTIONS[1].replace("false", "")]), {}, "needs reversible"),
        ((SPECIES, REACTIONS), {"prologue": "<pathway/>"}, "not SBML: it starts with <pathway>"),
    ],
)
def test_a_bad_model_is_refused_with_its_cause(workspace, tmp_path, parts, options, message):
    with pytest.raises(GerographError, match=message):
        workspace.load("sbml", sbml(tmp_path / "model.xml", *parts, **options))


def test_level_3_has_no_default_for_reversible(workspace, tmp_path):
    path = sbml(tmp_path / "model.xml", SPECIES, REACTIONS)
    path.write_text(path.read_text().replace('level="2"', 'level="3"'))
    with pytest.raises(GerographError, match="line 11: the reaction needs reversible"):
        workspace.load("sbml", path)


def test_only_well_formed_annotations_count(workspace, tmp_path, caplog):
    addresses = ("https://www.uniprot.org/uniprotkb/P04637/entry", "urn:miriam:uniprot:7157")
    about = '<annotation><tool:submodel xmlns:tool="urn:tool"/></annotation>'
    parts = [species("A", ("is", *addresses))], [reaction("r", "A", "")]
    workspace.load("sbml", sbml(tmp_path / "model.xml", *parts, about=about))
    assert links(workspace, "HAS_PROTEIN") == [("A", "UniProtKB:P04637")]
    assert "not valid ids: 'uniprot:7157'" in caplog.text


def test_an_influence_that_makes_no_edge_is_named(workspace, tmp_path, caplog):
    """Through a rule, E sets the rate of r. The species k is hidden by the law's own k."""
    step = reaction("r", "A", "", rate=1).replace("<ci>k</ci>", "<ci>k</ci><ci>total</ci>")
    path = sbml(tmp_path / "model.xml", [species(name) for name in "AEk"], [step])
    rule = (
        '<listOfParameters><parameter id="total" constant="false"/></listOfParameters><listOfRules>'
        '<assignmentRule variable="total"><math xmlns="http://www.w3.org/1998/Math/MathML">'
        "<ci>E</ci></math></assignmentRule></listOfRules><listOfReactions>"
    )
    path.write_text(path.read_text().replace("<listOfReactions>", rule))
    workspace.load("sbml", path)
    assert caplog.messages[0].endswith("make no edges: E on r")


def test_a_missing_library_is_named(workspace, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "libsbml", None)
    with pytest.raises(GerographError, match=r"pip install 'gerograph\[sbml\]'"):
        workspace.load("sbml", sbml(tmp_path / "model.xml", SPECIES, REACTIONS))


def test_level_3_and_a_logical_model(workspace, shared_data):
    folder = shared_data / "signalling/sbml"
    assert workspace.load("sbml", folder / "BIOMD0000000828.xml")[0].kept == 6 + 12
    with pytest.raises(GerographError, match="logical"):
        workspace.load("sbml", folder / "BIOMD0000000562_url.xml")
