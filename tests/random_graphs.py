"""Seeded random graphs with every declared node and relationship type.

Their layers hold the graph's own tables, so they reach shapes that no loader's test file does.
Everything after the projector is the real thing.
"""

import random
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from gerograph.graph_schema import NODES, RELATIONSHIPS
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.store.change import changing
from gerograph.store.manifest import Key, Origin
from gerograph.store.neo4j.relationships import holds_scores
from gerograph.store.projection.projectors import PROJECTORS

TAXA = (9606, 6239)
NAMES = ("main", "Main", 'it\'s "ödd", \\ `x` $y')
EVIDENCE = ("IDA", "IEA", "ida", "")
TEXTS = (
    *("", " ", " padded ", "null", "NaN", "007", "a,b;c|d", "line\nbreak\r\n", "tab\t", "back\\"),
    *('"quoted"', '\\"', "it's", "β-catenin", "老化", "🧬", "[1, 2]", "{a: 1}", "long " * 1200),
)
FLOATS = (0.0, 1.0, -2.5, 0.1, 1 / 3, 1e-300, 1e300, 123456789.123456789, float("inf"))
INTEGERS = (0, 1, -1, 2, 3, 2**31, 2**53 + 1)
# What queries filter on, and what is therefore never missing.
POOLS = {"taxon": TAXA, "evidence": EVIDENCE} | dict.fromkeys(
    ("network", "collection", "source"), NAMES
)
NAMED = ("GeneSet", "Run", "Dataset", "AgeNetwork")
WITH_LOOPS = ("WITHIN", "REGULATES")
KIND = Kind.NETWORK


def use_graph_layers(monkeypatch):
    def project(context, layer, draft):
        for name in layer.tables:
            table = context.folder.table(layer, name)
            draft.tables[name] = table.to_pandas(types_mapper=pd.ArrowDtype)

    monkeypatch.setitem(PROJECTORS, KIND, replace(PROJECTORS[KIND], project=project))


def store(folder, layers):
    """Make `layers`, rows by type by name, the folder's only ones."""
    with changing(folder) as change:
        for layer in change.manifest.layers:
            change.remove(layer.key)
        for name, tables in layers.items():
            frames = {
                kind: pa.Table.from_pylist(
                    rows, (NODES.get(kind) or RELATIONSHIPS[kind]).arrow_schema
                ).to_pandas(types_mapper=pd.ArrowDtype)
                for kind, rows in tables.items()
            }
            change.put(Contents(KIND, None, frames, Tally()), name, Origin("random"))


def tag(name):
    return str(Key(KIND, None, name))


class RandomGraph:
    def __init__(self, seed, genes=60, edges=60):
        self.rng, self._edges = random.Random(seed), edges
        sizes = {"Gene": genes} | dict.fromkeys(NAMED, len(TAXA) * len(NAMES))
        self.ids = {
            label: [f"{label}:{n}{TEXTS[n % 18]}." for n in range(sizes.get(label, genes // 3))]
            for label in NODES
        }
        self.layers = {label.lower(): {label: self._nodes(label)} for label in NODES}
        # Several layers give the same genes, as they do in a species without a gene table.
        self.layers["more genes"] = {"Gene": self._nodes("Gene")[::2]}
        for name in ("first", "second", NAMES[2]):
            self.layers[name] = self.relationships()
        self.layers["run"] |= self._scores()

    def relationships(self):
        return {name: self._joins(name) for name in RELATIONSHIPS if not holds_scores(name)}

    def change_nodes(self, label):
        gone = self.rng.choice(self.ids[label])
        self.ids[label] = [f"{gone}+" if node == gone else node for node in self.ids[label]]
        self.layers[label.lower()][label] = self._nodes(label)
        for tables in self.layers.values():
            for name, rows in tables.items():
                tables[name] = [
                    r for r in rows if gone not in (r.get("id"), r.get("start"), r.get("end"))
                ]

    def replace_some(self):
        for name in self.rng.sample(sorted(self.layers["first"]), 3):
            self.layers["first"][name] = self._joins(name)[: self.rng.choice([0, 5, 1000])]
        self.layers["run"] |= self._scores()

    def move_layers(self):
        if not self.layers.pop("second", None):
            self.layers["second"] = self.relationships()
        self.layers["a gene table"] = {"Gene": self._nodes("Gene")[:: self.rng.randint(1, 3)]}

    def _nodes(self, label):
        rows = [self._properties(NODES[label]) | {"id": node} for node in self.ids[label]]
        if label in NAMED:
            for number, row in enumerate(rows):
                row |= {"name": NAMES[number % len(NAMES)], "taxon": TAXA[number % len(TAXA)]}
        return rows

    def _joins(self, name):
        declared = RELATIONSHIPS[name]
        pairs = [(self._end(declared.start), self._end(declared.end)) for _ in range(self._edges)]
        pairs += pairs[:5] + [(a, a) for a, _ in pairs[:3] if name in WITH_LOOPS]
        return [
            self._properties(declared)
            | ({"name": self.rng.choice(NAMES)} if name == "AGE_WEIGHTED" else {})
            | {"start": start, "end": end}
            for start, end in pairs
            if start != end or name in WITH_LOOPS
        ]

    def _scores(self):
        return {
            name: self._scored(j.end) for name, j in RELATIONSHIPS.items() if holds_scores(name)
        }

    def _scored(self, label):
        nodes = self.rng.sample(self.ids[label], min(30, len(self.ids[label])))
        return [
            {"start": self.rng.choice(self.ids["Run"]), "end": node}
            | {"score": self.rng.random(), "rank": rank}
            for rank, node in enumerate(nodes, 1)
        ]

    def _end(self, label):
        """The first nodes are hubs, and the last tenth are isolated."""
        ids = self.ids[label]
        return ids[int(self.rng.random() ** 2.5 * (len(ids) - len(ids) // 10))]

    def _properties(self, declared):
        return {p.name: self._value(p.name, p.type.arrow) for p in declared.properties}

    def _value(self, name, arrow):
        rng = self.rng
        if name in POOLS:
            return rng.choice(POOLS[name])
        if rng.random() < 0.25:
            return None
        is_list = pa.types.is_list(arrow)
        pool = {
            pa.string(): TEXTS,
            pa.int64(): INTEGERS,
            pa.float64(): (*FLOATS, float("nan"), None),
        }[arrow.value_type if is_list else arrow]
        return rng.choices(pool, k=rng.choice([0, 1, 2, 5])) if is_list else rng.choice(pool)
