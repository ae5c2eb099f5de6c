import shutil
import tarfile
import zipfile

import pytest
from graph_rows import graph_rows
from kgml_files import document, entry, relation
from network_files import load, pathways, with_genes
from small_world import write

from gerograph import GerographError
from gerograph.loaders import kgml
from gerograph.loaders.reading import members


@pytest.fixture
def genes(tmp_path):
    return with_genes(tmp_path)


FIRST = document(
    *(entry("a", 1), entry("b", 2, 3), entry("c", 4)),
    '<entry id="g" name="undefined" type="group"><component id="b"/><component id="c"/></entry>',
    '<entry id="x" name="cpd:C00001" type="compound"/>',
    relation("a", "g", "activation", "phosphorylation"),
    relation("c", "a", "repression", type="GErel"),
    relation("b", "a", "binding/association"),
    relation("c", "b", "compound", type="ECrel"),
    relation("x", "a", "activation", type="PCrel"),
)
SECOND = document(
    *(entry("a", 1), entry("b", 2)),
    *(relation("a", "b", "expression"), relation("a", "b", "activation", "inhibition")),
    number="00002",
)


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_groups_signs_and_directions(genes, tmp_path, packing):
    (folder := tmp_path / "maps").mkdir()
    for name, text in {"1.xml": FIRST, "2.kgml": SECOND, "._1.xml": "junk", "README": "hi"}.items():
        write(folder / name, text)
    path = shutil.make_archive(str(folder), packing, folder) if packing else folder
    _, relations = genes.load("kgml", path)
    assert pathways(genes) == {"Map & 00001": {1, 2, 3, 4}, "Map & 00002": {1, 2}}
    one, two = "KEGG.PATHWAY:hsa00001", "KEGG.PATHWAY:hsa00002"
    assert graph_rows(genes, "REGULATES", "start", "end", "sign", "pathways") == [
        *((1, 2, 0, [two]), (1, 2, 1, [one, two]), (1, 3, 1, [one])),
        *((1, 4, 1, [one]), (4, 1, -1, [one])),
    ]
    assert (relations.name, relations.kept) == ("kgml-relations", 5)
    assert relations.dropped == {
        "undirected": 2,
        "metabolic": 2,
        "not between genes": 1,
        "repeated": 1,
    }


def test_a_signal_passes_through_compounds(genes):
    compounds = [f'<entry id="{name}" name="cpd:{name}" type="compound"/>' for name in "xy"]
    text = document(
        *(entry("a", 1), entry("b", 2), entry("c", 3), entry("d", 4), *compounds),
        *(relation("a", "x", "activation"), relation("b", "x", "inhibition")),
        *(relation("x", "y", "activation"), relation("y", "x", "activation")),
        *(relation("y", "c", "inhibition"), relation("x", "d", "binding/association")),
    )
    genes.load("kgml", write(genes.path.parent / "map", text))
    assert graph_rows(genes, "REGULATES", "start", "end", "sign") == [(1, 3, -1), (2, 3, 1)]


def test_boxes_and_arrows_are_kept_as_drawn(genes):
    twin = (entry("twin", 3, 2), relation("twin", "b"), relation("twin", "c"))
    genes.load(
        "kgml",
        write(genes.path.parent / "map", FIRST.replace("</pathway>", "".join(twin)), "</pathway>"),
    )
    boxes = {}
    for gene, box in graph_rows(genes, "IN_ENTRY", "start", "end"):
        boxes[box] = (*boxes.get(box, ()), gene)
    arrows = {(boxes[a], boxes[b]) for a, b in graph_rows(genes, "LEADS_TO", "start", "end")}
    assert sorted(boxes.values()) == [(1,), (2, 3), (4,)]
    assert arrows == {((4,), (1,)), ((2, 3), (1,)), ((4,), (2, 3)), ((2, 3), (4,))}


def test_a_map_without_relations_is_one_layer_and_its_dtd_is_not_read(genes, tmp_path):
    dtd = write(tmp_path / "broken.dtd", "this would not parse")
    assert (
        load(genes, "kgml", document(entry("a", 1), doctype=f'SYSTEM "{dtd}"')).kind == "pathways"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (document(entry("a", "&x;"), doctype='[<!ENTITY x "1">]'), "line 2: it declares XML"),
        (document("&x;", doctype='[<!ENTITY x SYSTEM "gene_info">]'), "declares XML entities"),
        (FIRST[:-30], "cut off"),
        (document('<entry id="a"/>'), "line 4: an element lacks"),
        (document(entry("a", 1), org="ko"), "of no species"),
        (document(), "no rows"),
        ("<!doctype html><html>", "web page"),
        ("<sbml/>", "not KGML"),
        ("G1\tG2", "not KGML"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals(genes, text, cause):
    with pytest.raises(GerographError, match=cause):
        load(genes, "kgml", text)


def test_an_archive_is_never_written_out(genes, tmp_path):
    (inner := tmp_path / "inner").mkdir()
    with tarfile.open(inner / "maps.tar", "w") as archive:
        archive.add(write(tmp_path / "map", FIRST), "../outside.xml")
    assert len(genes.load("kgml", inner / "maps.tar")) == 2
    assert not list(tmp_path.rglob("outside.xml"))


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (members, "MOST_MEMBERS", "over 1 files"),
        (members, "LARGEST_MEMBER_BYTES", "1.xml: it is over"),
        (members, "LARGEST_TOTAL_BYTES", "unpacks to over"),
        (kgml, "MOST_PAIRS", "over 1 pairs"),
    ],
)
def test_limits(genes, tmp_path, monkeypatch, module, limit, cause):
    with zipfile.ZipFile(tmp_path / "maps.zip", "w") as archive:
        archive.writestr("1.xml", FIRST)
        archive.writestr("2.xml", SECOND)
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(GerographError, match=cause):
        genes.load("kgml", tmp_path / "maps.zip")


def test_a_web_page_saved_as_an_archive(genes):
    with pytest.raises(GerographError, match="web page"):
        load(genes, "kgml", "<html>Not found</html>", file="maps.tar.gz")
