"""A small, valid, made-up file of every format, for the genes G1 to G20 and w-1 to w-6."""

from typing import NamedTuple

from kgml_files import document, entry, relation
from sbml_files import reaction, sbml, species
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, term, write


class Sample(NamedTuple):
    format: str
    name: str
    text: str
    options: dict
    companion: str = ""  # the option that names this file, beside the sample of the same format


def _sample(format, name, lines, companion="", **options):
    """`;;` stands for a tab."""
    text = "".join(f"{line}\n" for line in lines).replace(";;", "\t")
    return Sample(format, name, text, options, companion)


def _worm(n):
    return f"WBGene{n:08}"


def _mitab(a, b):
    cells = [f"entrez gene/locuslink:{a}", f"uniprotkb:P{b:05}", "-", "-", "-"]
    cells += [f"uniprotkb:G{b}(gene name)", "-", "-", "pubmed:1", "taxid:9606(human)", "taxid:9606"]
    cells += ['psi-mi:"MI:0915"(physical association)', "-", "-", f"intact-miscore:0.{a}"]
    return ";;".join([*cells, *"-" * 20, "false", *"-" * 6])


def _flat_entry(n):
    return (
        f"ID   G{n}_HUMAN  Reviewed;  4 AA.\nAC   P{n:05}; Q{n:05};\n"
        f"DE   RecName: Full=Protein {n};\nGN   Name=G{n};\nOX   NCBI_TaxID=9606;\n"
        f"CC   -!- INTERACTION:\nCC       P{n:05}; P{n % 6 + 1:05}: G{n % 6 + 1}; NbExp=2;\n"
        f"DR   GeneID; {n}; -.\nSQ   SEQUENCE   4 AA;\n     MKVL\n//"
    )


NUMBERS = range(1, 7)
PAIRS = [(1, 2), (2, 3), (3, 4), (5, 1), (6, 4), (7, 9)]
_VALUES = [f"G{n};;{n}.5;;{2 * n};;{n % 4}.25" for n in NUMBERS]
_CORRELATIONS = [
    ";;".join([f"G{a}", *("1" if a == b else f"0.{a + b}5" for b in NUMBERS)]) for a in NUMBERS
]
_GENES = [
    gene_row(n, f"G{n}", f"A{n}|B{n // 2}", f"HGNC:HGNC:{n + 100}|UniProtKB:P{n:05}")
    for n in range(1, 21)
]
_WORM_GENES = [
    gene_row(900 + n, f"w-{n}", xrefs=f"WormBase:{_worm(n)}", taxon=6239) for n in NUMBERS
]
_TERMS = [term(1, "root"), *(term(n, f"t {n}", f"is_a: {go(n // 2)} ! x") for n in range(2, 7))]
_TERMS += [
    term(7, "part", "namespace: n", f"relationship: part_of {go(2)}", f"alt_id: {go(70)}"),
    term(8, "old", "is_obsolete: true", f"replaced_by: {go(2)}"),
]

# The others are resolved through these.
BASE = [
    _sample("gene-info", "human.gene_info", [GENE_INFO_HEADER, *_GENES]),
    _sample("gene-info", "worm.gene_info", [GENE_INFO_HEADER, *_WORM_GENES]),
    _sample("obo", "go.obo", ["format-version: 1.2", "data-version: 2020-01-01", *_TERMS]),
]
# fmt: off
_OTHERS = [
    _sample("hgnc", "hgnc.txt", [
        "hgnc_id;;symbol;;name;;locus_group;;alias_symbol;;gene_group;;entrez_id;;date_modified",
        *(f"HGNC:{n + 100};;G{n};;g {n};;other;;X{n}|Y{n};;a|b;;{n};;2020-01-01" for n in NUMBERS),
    ]),
    _sample("wormbase-ids", "ids.txt", [f"6239,{_worm(n)},w-{n},F1.{n},Live" for n in NUMBERS]),
    _sample("uniprot", "proteins.tsv", [
        "Entry;;Entry Name;;Gene Names;;GeneID;;Sequence;;Interacts with",
        *(f"P{a:05};;G{a}_HUMAN;;G{a} A{a};;{a};;MKV;;P{b:05}; P00011-2" for a, b in PAIRS),
    ]),
    _sample("uniprot", "proteins.fasta", [
        f">sp|P{n:05}|G{n}_HUMAN One OS=Homo sapiens OX=9606 GN=G{n} PE=1\nMK\nVL" for n in NUMBERS
    ]),
    _sample("uniprot", "proteins.dat", map(_flat_entry, NUMBERS)),
    _sample("gaf", "go.gaf", ["!gaf-version: 2.2", *(gaf_row(f"G{n}", go(n)) for n in NUMBERS)]),
    _sample("gene2go", "gene2go", [
        "#tax_id;;GeneID;;GO_ID;;Evidence;;Qualifier;;GO_term;;PubMed;;Category",
        *(f"9606;;{n};;{go(n)};;IDA;;enables;;t;;{n}|9;;Function" for n in NUMBERS),
    ]),
    _sample("edges", "bare.tsv", [f"G{a};;G{b};;0.{a}" for a, b in PAIRS]),
    _sample("edges", "edges.csv", ["from,to,score", *(f"{a},{b},{a}.5" for a, b in PAIRS)]),
    _sample("hprd", "hprd.txt", [f"G{a};;1;;NP_1;;G{b};;2;;NP_2;;in vivo;;7" for a, b in PAIRS]),
    _sample("biogrid", "biogrid.txt", [
        "#BioGRID Interaction ID;;Entrez Gene Interactor A;;Entrez Gene Interactor B;;"
        "Official Symbol Interactor A;;Official Symbol Interactor B;;Experimental System Type;;"
        "Organism ID Interactor A;;Organism ID Interactor B",
        *(f"{a};;{a};;{b};;G{a};;G{b};;physical;;9606;;9606" for a, b in PAIRS),
    ]),
    _sample("string", "links.txt", [
        "protein1 protein2 experimental textmining combined_score",
        *(f"9606.ENSP{a:011} 9606.ENSP{b:011} 800 {a}00 9{a}0" for a, b in PAIRS),
    ]),
    _sample("string", "info.txt", [
        "#string_protein_id;;preferred_name", *(f"9606.ENSP{n:011};;G{n}" for n in range(1, 10)),
    ], "mapping"),
    _sample("mitab", "intact.txt", [_mitab(*pair) for pair in PAIRS]),
    _sample("wormnet", "wormnet.txt", [f"w-{a};;w-{b};;{a}.5" for a, b in PAIRS[:5]]),
    _sample("gmt", "sets.gmt", [f"Set {a};;about;;G{a};;G{b}" + ";;G12" * a for a, b in PAIRS]),
    _sample("gmt", "labels.gmt", [f"S{a};;na;;{a};;{b};;12" for a, b in PAIRS[:3]], as_="sets"),
    _sample("kegg", "link.tsv", [f"path:hsa0001{a % 2};;hsa:{b}" for a, b in PAIRS]),
    _sample("kegg", "list.tsv", [f"hsa0001{n};;Map {n} - Homo sapiens (human)" for n in (0, 1)],
            "mapping"),
    _sample("kgml", "map.xml", [document(
        entry(1, 1, 2), entry(2, 3), '<entry id="3" name="undefined" type="group">',
        '<component id="1"/></entry>', relation(1, 2, "activation"), relation(2, 3, "inhibition"),
    )]),
    _sample("pathdip", "matrix.csv", [
        "Sources,KEGG,NetPath", "Gene \\ Pathway,One,Two", "G1,y,", "G2,y,y", "G3,,y",
    ]),
    _sample("pathdip", "members.tsv", [
        "Gene Symbol;;Pathway Source;;Pathway Name", *(f"G{n};;KEGG;;P{n % 2}" for n in NUMBERS),
    ]),
    _sample("genage", "genage.csv", [
        "GenAge ID,symbol,name,entrez gene id", *(f'{n},G{n},"a, b",{n}' for n in NUMBERS),
    ]),
    _sample("genage-models", "models.csv", [
        "GenAge ID,symbol,organism,entrez gene id,longevity influence",
        *(f"{n},w-{n},Caenorhabditis elegans,90{n},{('Pro', 'Anti')[n % 2]}-Longevity"
          for n in NUMBERS),
    ]),
    _sample("gendr", "gendr.csv", [
        "GenDR ID,gene symbol,species,entrez gene id",
        *(f"{n},w-{n},Caenorhabditis elegans,90{n}" for n in NUMBERS),
    ]),
    _sample("cancer", "oncokb.tsv", [
        "Hugo Symbol;;Entrez Gene ID;;Vogelstein",
        *(f"G{n};;{n};;{('Yes', 'No')[n % 2]}" for n in NUMBERS),
    ]),
    _sample("phenotypes", "phenotypes.wb", [
        gaf_row(f"w-{n}", f"WBPhenotype:{(61, 1171)[n % 2]:07}", id=_worm(n), taxon=6239,
                qualifier="NOT" * (n > 4))
        for n in NUMBERS
    ]),
    _sample("genes", "list.txt", [f"G{n}" for n in NUMBERS]),
    _sample("genes", "pasted.txt", ["Hits: G1, G2, G3", "G4, G5"]),
    _sample("genes", "hits.csv", ["gene,fc,p", *(f"G{n},{n}.5,0.0{n}" for n in NUMBERS)]),
    _sample("table", "table.tsv", ["gene;;a;;b;;c;;d", *(f"{row};;yes" for row in _VALUES)]),
    _sample("orthologs", "pairs.csv", [
        "Homo sapiens,Caenorhabditis elegans", *(f"{n},90{n}" for n in NUMBERS),
    ]),
    _sample("orthologs", "oma.csv", [
        "OMAid_1,EntrezGene_1,OMAid_2,EntrezGene_2,RelType",
        *(f"HUMAN{n:05},{n},MOUSE{n:05},70{n},1:1" for n in NUMBERS),
    ]),
    _sample("orthologs", "homologene.data", [
        f"{n};;{taxon};;{first + n};;S{n};;55;;NP_1.1"
        for n in NUMBERS for taxon, first in ((9606, 0), (10090, 700))
    ]),
    _sample("expression", "plain.tsv", ["gene;;a;;b;;c", *_VALUES]),
    _sample("expression", "samples.csv", ["sample,age", "a,20 years", "b,6 months", "c,NA"],
            "samples"),
    _sample("expression", "matrix.gct", [
        "#1.3", "6;;3;;0;;1", "id;;a;;b;;c", "age;;1;;2;;3", *_VALUES,
    ]),
    _sample("expression", "GSE1_series_matrix.txt", [
        '!Series_geo_accession;;"GSE1"', "", '!Sample_geo_accession;;"a";;"b";;"c"',
        '!Sample_taxid_ch1;;"9606";;"9606";;"9606"',
        '!Sample_characteristics_ch1;;"age: 20";;"age: 30";;"age: 40"',
        "!series_matrix_table_begin", '"ID_REF";;"a";;"b";;"c"', *_VALUES,
        "!series_matrix_table_end",
    ]),
    _sample("coexpression", "square.tsv", [
        ";;".join(["Ensemble", *(f"G{n}" for n in NUMBERS)]), *_CORRELATIONS,
    ]),
    _sample("coexpression", "friends.tsv", [
        "gene;;correlation", *(f"G{n};;0.{n}" for n in NUMBERS),
    ], gene="G1"),
    _sample("signalling", "net.sif", [f"G{a};;activates;;G{b}" for a, b in PAIRS]),
    _sample("signalling", "signs.csv", ["source,target,sign", *(f"{a},{b},-1" for a, b in PAIRS)]),
    _sample("drug-targets", "targets.tsv", [
        "drug;;gene;;action", *(f"drug {a};;G{a}|G{b};;inhibitor" for a, b in PAIRS),
    ]),
    _sample("drugage", "drugage.csv", [
        "compound_name,species,avg_lifespan_change_percent,pubmed_id",
        *(f"drug {n},Mus musculus,{n}.5,{n}" for n in NUMBERS),
    ]),
]
# fmt: on


def samples(folder):
    parts = [species(id, ("is", f"urn:miriam:uniprot:P0000{n}")) for n, id in enumerate("AB", 1)]
    model = sbml(folder / "model.xml", parts, [reaction("r", "A", "B", "A", rate=1)])
    return [*BASE, *_OTHERS, Sample("sbml", model.name, model.read_text(encoding="utf-8"), {})]


def load_base(workspace, folder):
    for sample in BASE:
        workspace.load(sample.format, write(folder / sample.name, sample.text))
