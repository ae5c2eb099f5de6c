"""KEGG influence beside networkx and the authors' table: python benchmarks/kegg_influence.py DATA

The peer follows the published steps one by one. With two habits of the authors' script added,
it shows how much of the difference from their table each explains.
"""

import logging
import re
import sys
import tarfile
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd

from gerograph import Workspace

MAPS, TABLE = "dr/pathways/kgml_hsa_2018.tar.gz", "dr/paper2022/KeggGenes.csv.gz"
GENES, MEMBERS = "human/ids/Homo_sapiens.gene_info.gz", "dr/paper2022/KeggPaths.csv.gz"


def read_maps(path):
    """A graph per map, whose nodes are sets of Entrez ids, in the order of the file."""
    with tarfile.open(path) as archive:
        for member in (x for x in archive if re.search(r"(^|/)hsa\d+\.xml$", x.name)):
            root = ElementTree.parse(archive.extractfile(member)).getroot()
            boxes = {
                entry.get("id"): frozenset(re.findall(r"\d+", entry.get("name")))
                for entry in root.findall("entry[@type='gene']")
            }
            graph = nx.DiGraph(name=root.get("name")[5:], genes=set().union(*boxes.values()))
            graph.add_nodes_from(boxes.values())
            for relation in root.findall("relation"):
                start, end = (boxes.get(relation.get(side)) for side in ("entry1", "entry2"))
                if start and end and start != end:
                    graph.add_edge(start, end)
            yield graph


def by_deletion(graph, source):
    below, found = nx.descendants(graph, source), {}
    for target in below:
        rest = graph.copy()
        rest.remove_nodes_from(nx.ancestors(graph, target) & (below | {source}))
        found[target] = 1 / (1 + len(nx.ancestors(rest, target)))
    return found


def with_networkx(maps, genes):
    """Per gene and map, what each of the gene's boxes influences."""
    found = defaultdict(list)
    for graph in maps:
        known = {box: by_deletion(graph, box) for box in graph if not box.isdisjoint(genes)}
        for gene in set().union(*known).intersection(genes):
            found[gene].append({box: values for box, values in known.items() if gene in box})
    return found


def strongest(boxes):
    targets = set().union(*boxes.values())
    return {target: max(values.get(target, 0) for values in boxes.values()) for target in targets}


def only_one(boxes):
    """The script takes the first box that the gene shares with others, else its own."""
    return next((v for box, v in boxes.items() if len(box) > 1), next(iter(boxes.values())))


def summed(per_map, choose, symbols):
    cells = Counter()
    for gene, maps in per_map.items():
        for boxes in maps:
            for target, value in choose(boxes).items():
                if name := box_name(symbols[x] for x in target if x in symbols):
                    cells[gene, name] += value
    return pd.Series(cells)


def box_name(symbols):
    """R joined the symbols with dots, and made dots of their hyphens too."""
    return ".".join(sorted({piece for symbol in symbols for piece in re.split(r"\W", symbol)}))


def inherited(table):
    """The genes whose whole row is part of the row above."""
    values = table.to_numpy()
    copied = ((values[1:] == values[:-1]) | (values[1:] == 0)).all(axis=1) & values[1:].any(axis=1)
    return table.index[1:][copied]


def compare(title, ours, theirs):
    both = pd.concat([ours, theirs], axis=1).fillna(0).to_numpy()
    equal, shared = np.isclose(*both.T), both.all(axis=1)
    print(
        f"{title}: {len(both):,} cells are not 0 in either; {shared.mean():.1%} are in both, "
        f"{equal.mean():.1%} are equal; r = {np.corrcoef(both.T)[0, 1]:.3f}"
    )


def main(data):
    logging.disable()
    info = pd.read_csv(data / GENES, sep="\t", usecols=["GeneID", "Symbol"], dtype="str")
    symbols = dict(info.to_numpy())
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        workspace.load("gene-info", data / GENES)
        workspace.load("kgml", data / MAPS)
        workspace.load("genes", data / TABLE, name="theirs", column="1")
        genes = workspace.gene_set("theirs")["gene"].str.removeprefix("NCBIGene:")
        start = time.process_time()
        features = workspace.features("kegg-influence", universe="theirs")
        seconds = time.process_time() - start
    cells = features.matrix.tocoo()
    boxes = [box_name(map(symbols.get, c.split(":")[-1].split("+"))) for c in features.columns]
    ours = (
        pd.Series(cells.data)
        .groupby([genes.to_numpy()[cells.row], np.take(boxes, cells.col)])
        .sum()
    )

    maps, start = list(read_maps(data / MAPS)), time.process_time()
    per_map = with_networkx(maps, set(genes))
    peer_seconds = time.process_time() - start
    compare("networkx", ours, summed(per_map, strongest, symbols))
    ratio = peer_seconds / seconds
    print(f"CPU: networkx {peer_seconds:.1f} s, gerograph {seconds:.2f} s, {ratio:.0f}x")

    table = pd.read_csv(data / TABLE, index_col=0).drop(columns="Class")
    ids = {symbols[gene]: gene for gene in genes}
    stale = inherited(table).map(ids).difference(ours.index.levels[0]).dropna()
    table = table[table.index.isin(ids)].rename(index=ids, columns=lambda c: box_name([c]))
    theirs = table.T.groupby(level=0).sum().T.stack().loc[lambda values: values > 0]
    same = set(table.columns) & set(boxes)
    print(f"\nColumns: {len(boxes):,} here, {table.shape[1]:,} theirs, {len(same):,} in both.")
    print(f"{len(stale)} of {len(table)} genes influence nothing, but there repeat the row above.")

    def kept(values, without=()):
        gene, box = (values.index.get_level_values(level) for level in (0, 1))
        return values[gene.isin(table.index.difference(without)) & box.isin(same)]

    compare("Their table", kept(ours), kept(theirs))
    compare("Without those genes", kept(ours, stale), kept(theirs, stale))
    one_box = summed(per_map, only_one, symbols)
    compare("And with one box a map", kept(one_box, stale), kept(theirs, stale))

    # Their maps are of 2020, and these of 2018.
    later = pd.read_csv(data / MEMBERS, index_col=0).drop(columns="Class").rename(index=ids)
    lacking = later.columns.difference([graph.name for graph in maps])
    moved = [
        gene
        for gene in table.index
        if {*later.columns[later.loc[gene] > 0]}
        != {m.name for m in maps if gene in m.graph["genes"]}
    ]
    print(
        f"{len(lacking)} of their {later.shape[1]} maps are new; {len(moved)} genes changed maps."
    )
    left_out = stale.union(moved)
    compare("Also without those", kept(one_box, left_out), kept(theirs, left_out))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
