"""Each cookbook query on real Neo4j, against networkx and plain Python on a random world."""

import json
import logging
import random
import re
import shutil
from collections import defaultdict
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from scipy import stats
from small_world import GENE_INFO_HEADER, gaf_row, gene_row, go, term, write

from gerograph import GerographError, Workspace
from gerograph.explore.cookbook import prepared
from gerograph.explore.cookbook_entries import entries
from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.species import HUMAN, WORM
from gerograph.store.change import changing
from gerograph.store.folder import Folder
from gerograph.store.manifest import Origin

ODD = 'it\'s "ödd", \\u0027 \\ `x` $limit // ; 🧬'
NETWORKS = ("a", "b", ODD)
TERMS = range(1, 31)
ALL = 10_000
AGES = [20.0, 45.5, 70.0]


def curie(gene):
    return f"NCBIGene:{gene}"


def symbol(gene):
    """The two species have the same symbols."""
    return f"G{gene % 1000}"


def named(gene):
    return [curie(gene), symbol(gene)]


def put(change, kind, taxon, name, tables, **details):
    frames = {role: pd.DataFrame(rows) for role, rows in tables.items()}
    frames = {role: rows.assign(line=rows.get("line", 1)) for role, rows in frames.items()}
    contents = Contents(kind, taxon, frames, Tally(sum(map(len, frames.values()))), details=details)
    change.put(contents, name, Origin("test"))


class Species:
    """Hubs, isolated and unscored genes, tied ranks, and the same names in either species.

    Ids of one species have as many digits each, so they sort alike as numbers and as text.
    """

    def __init__(self, rng, taxon, ontology):
        self.taxon, self.ontology = taxon, ontology
        first = 1001 if taxon == HUMAN else 2001
        self.genes = genes = list(range(first, first + 90))
        self.hub, self.second_hub = genes[:2]

        def pair():
            return genes[int(rng.random() ** 2.5 * 85)], rng.choice(genes[:85])

        pairs = sorted({tuple(sorted(p)) for p in (pair() for _ in range(300)) if p[0] != p[1]})
        self.networks = {name: rng.sample(pairs, len(pairs) // 2) for name in NETWORKS}
        self.networks["together"] = [rng.sample(genes, 2) for _ in range(60)]
        self.sets = {name: set(rng.sample(genes, 22)) for name in ("known", "hits", ODD)}
        self.sets["known"].add(self.hub)
        self.pathways = {f"Path {n}": set(rng.sample(genes, 4 + 9 * n)) for n in range(8)}
        self.annotations = [
            (gene, number, code, rng.randrange(1, 9) if taxon == HUMAN and code != "IEA" else None)
            for gene in genes[:80]
            for number in rng.sample(TERMS, 8 if gene == self.hub else rng.randrange(1, 4))
            for code in rng.sample(["IDA", "IEA", "IMP"], rng.randrange(1, 4))
        ]
        self.regulation = {
            name: {(g, self.hub, rng.choice([1, -1, 0])) for g in rng.choices(genes[1:25], k=30)}
            | {(self.hub, g, 1) for g in genes[30:35]}
            for name in ("signals", "more")
        }
        self.weighted = {
            pair: [rng.uniform(-3, 3) for _ in AGES]
            for pair in self.networks[ODD]
            if all(gene % 7 != 3 for gene in pair)
        }
        self.ranks = {
            run: {gene: rng.randrange(1, 50) for gene in rng.sample(genes, 72)}
            for run in ("other", "main")
        }

    def load(self, workspace, folder):
        def load(format, name, lines, **options):
            file = write(folder / "source.txt", *lines)
            workspace.load(format, file, name=name, species=str(self.taxon), **options)

        taxon = self.taxon
        rows = (gene_row(g, symbol(g), f"OLD{g}", taxon=taxon) for g in self.genes)
        load("gene-info", "genes", [GENE_INFO_HEADER, *rows])
        rows = (
            gaf_row(
                symbol(g),
                go(t),
                evidence=code,
                reference=f"PMID:{p}" if p else "GO_REF:1",
                taxon=taxon,
            )
            for g, t, code, p in self.annotations
        )
        load("gaf", "gaf", ["!gaf-version: 2.2", *rows])
        with changing(Folder(workspace.path)) as change:
            self._put_layers(change)

    def _put_layers(self, change):
        taxon = self.taxon
        for name, pairs in self.networks.items():
            kind = "coexpression" if name == "together" else "physical"
            edges = [{"gene_a": str(a), "gene_b": str(b), "kind": kind} for a, b in pairs]
            put(change, Kind.NETWORK, taxon, name, {"edges": edges}, edge_kind=kind)
        # Both collections, and both species, have the same pathway nodes.
        for collection in ("paths", "again"):
            rows = list(enumerate(self.pathways.items()))
            tables = {
                "pathways": [{"line": n, "id": f"P:{n}", "name": name} for n, (name, _) in rows],
                "members": [{"line": n, "gene": str(g)} for n, (_, genes) in rows for g in genes],
            }
            put(change, Kind.PATHWAYS, taxon, collection, tables)
        for name, genes in self.sets.items():
            put(change, Kind.GENE_SET, taxon, name, {"members": {"gene": list(map(str, genes))}})
        derived = {"gene": list(map(str, self.genes)), "source": "NCBIGene:7"}
        put(change, Kind.GENE_SET, taxon, "derived", {"members": derived})
        for name, relations in self.regulation.items():
            edges = [{"gene_a": str(a), "gene_b": str(b), "sign": s} for a, b, s in relations]
            put(change, Kind.REGULATION, taxon, name, {"edges": edges})
        edges = [
            {"gene_a": str(a), "gene_b": str(b), "row": row, "trend": w[1] / 3, "trend_fdr": 0.5}
            for row, ((a, b), w) in enumerate(self.weighted.items())
        ]
        tables = {
            "edges": edges,
            "weights": {"value": [x for w in self.weighted.values() for x in w]},
        }
        details = {"network": ODD, "expression": "brain", "ages": AGES, "age_unit": None}
        put(change, Kind.AGE_WEIGHTS, taxon, ODD, tables, **details)
        for name, ranks in self.ranks.items():
            scores = [{"gene": curie(g), "score": 1 / r, "rank": r} for g, r in ranks.items()]
            details = {
                "settings": {"labels": "known" if name == "main" else "hits", "seed": 0},
                "metrics": {},
                "beats_baselines": name == "main",
                "verdict": "It does not beat counting papers.",
            }
            put(change, Kind.RUN, taxon, name, {"scores": scores}, **details)


def random_world(folder, seed):
    rng = random.Random(seed)
    ontology = nx.DiGraph((n, rng.randrange(1, n)) for n in TERMS[1:] for _ in range(1 + n % 2))
    stanzas = (term(n, f"term {n}", *(f"is_a: {go(p)}" for p in ontology[n])) for n in TERMS)
    workspace = Workspace(folder / "workspace")
    workspace.load("obo", write(folder / "go.obo", "format-version: 1.2", *stanzas))
    worm, human = Species(rng, WORM, ontology), Species(rng, HUMAN, ontology)
    worm.load(workspace, folder)
    human.load(workspace, folder)
    pairs = [(rng.choice(human.genes), rng.choice(worm.genes)) for _ in range(80)]
    sources = {"one": set(pairs[:60]), "two": set(pairs[30:])}
    for name, found in sources.items():
        rows = [
            {"gene_a": str(a), "gene_b": str(b), "taxon_a": HUMAN, "taxon_b": WORM}
            for a, b in found
        ]
        details = {"has_entrez_ids": True, "taxa": [WORM, HUMAN]}
        with changing(Folder(workspace.path)) as change:
            put(change, Kind.ORTHOLOGS, None, name, {"pairs": rows}, **details)
    human.abroad, human.orthologs = worm, sources
    worm.abroad, worm.orthologs = human, {n: {(b, a) for a, b in p} for n, p in sources.items()}
    return workspace, human, worm


class Oracle:
    """A method per query, which gives its rows in order."""

    def __init__(self, world, networks=NETWORKS, known="known", top=100):
        self.world, self.known, self.rank = world, world.sets[known], world.ranks["main"]
        self.candidates = sorted(self.rank.keys() - self.known, key=self._by_rank)
        self.best = self.candidates[:top]
        self.graph = nx.empty_graph(world.genes)
        for name in sorted(networks):
            for a, b in world.networks[name]:
                self.graph.add_edge(a, b)
                self.graph[a][b].setdefault("in", {})[name] = None

    def _by_rank(self, gene):
        return self.rank.get(gene, ALL), gene

    def _networks(self, a, b):
        return list(self.graph[a][b]["in"])

    def _ranked(self, gene):
        return [*named(gene), self.rank.get(gene)]

    def _under(self, number):
        below = nx.ancestors(self.world.ontology, number) | {number}
        return [row for row in self.world.annotations if row[1] in below]

    def partners(self, gene):
        found = sorted(self.graph[gene], key=self._by_rank)
        return [[*self._ranked(p), p in self.known, self._networks(gene, p)] for p in found]

    def _weights(self, a, b):
        return self.world.weighted.get((min(a, b), max(a, b)))

    def age_trends(self, gene):
        rows = [
            [*named(p), "measured", w[1] / 3, 0.5, w[0], w[-1]]
            if (w := self._weights(gene, p))
            else [*named(p), "not measured", None, None, None, None]
            for p in sorted(nx.Graph(self.world.networks[ODD])[gene])
        ]
        return sorted(rows, key=lambda row: -abs(row[3] or 0))

    def weights_by_age(self, gene, other):
        if weights := self._weights(gene, other):
            return [[age, w, "measured"] for age, w in zip(AGES, weights, strict=True)]
        interact = (gene, other) in self.world.networks[ODD]
        return [[age, None, "not measured" if interact else "no interaction"] for age in AGES]

    def changing_with_known(self, max_rank):
        rows = [
            [*self._ranked(c), symbol(k), w[1] / 3, 0.5]
            for c in self.candidates
            for k in self.known
            if self.rank[c] <= max_rank and (w := self._weights(c, k))
        ]
        return sorted(rows, key=lambda row: -abs(row[4]))

    def known_partners(self, gene):
        found = sorted(self.known & set(self.graph[gene]))
        rows = [[*self._ranked(k), self._networks(gene, k)] for k in found]
        return sorted(rows, key=lambda row: -len(row[-1]))

    def shared_partners(self, gene, other):
        shared = sorted(
            (self.graph.degree[p], p) for p in nx.common_neighbors(self.graph, gene, other)
        )
        return [[*named(p), degree, 1 / degree] for degree, p in shared]

    def paths_to_known(self, gene, max_degree):
        degree, found = self.graph.degree, []
        for k in self.known - {gene}:
            allowed = self.graph.subgraph([gene, k, *(g for g, d in degree if d <= max_degree)])
            inner = [path[1:-1] for path in nx.all_simple_paths(allowed, gene, k, cutoff=3)]
            if inner:
                size, total, via = min((len(p), sum(degree[g] for g in p), p) for p in inner)
                found.append([*named(k), size + 1, total, [symbol(g) for g in via]])
        return sorted(found, key=lambda row: (row[2], row[3], row[0]))

    def shared_terms(self, gene, max_genes):
        found = []
        for number in TERMS:
            rows = self._under(number)
            genes = {row[0] for row in rows}
            known = sorted(map(symbol, genes & self.known - {gene}))
            if gene in genes and known and len(genes) <= max_genes:
                codes = sorted({row[2] for row in rows if row[0] == gene})
                found.append([go(number), f"term {number}", len(genes), len(known), codes, known])
        return sorted(found, key=lambda row: (-row[3], row[2]))

    def regulators(self, gene):
        effects, found = {1: "activates", -1: "inhibits", 0: "unknown"}, defaultdict(list)
        for name, relations in sorted(self.world.regulation.items()):
            for regulator, target, sign in relations:
                if target == gene:
                    found[*self._by_rank(regulator), effects[sign]].append(name)
        return [
            [*named(g), effect, self.rank.get(g), g in self.known, names]
            for (_, g, effect), names in sorted(found.items())
        ]

    def near_known(self):
        found = []
        for gene in self.best:
            if hits := len(self.known & set(self.graph[gene])):
                degree = self.graph.degree[gene]
                interval = stats.binomtest(hits, degree).proportion_ci(
                    2 * stats.norm.cdf(1.96) - 1, "wilson"
                )
                found.append([*self._ranked(gene), hits, degree, float(interval.low)])
        return sorted(found, key=lambda row: -row[-1])

    def in_pathway(self, pathway):
        found = (g for g in self.candidates if g in self.world.pathways[pathway])
        return [[*self._ranked(g), 1 / self.rank[g], f"{symbol(g)} protein"] for g in found]

    def under_term(self, term):
        rows = pd.DataFrame(self._under(int(term[3:])), columns=["gene", "term", "code", "paper"])
        codes, terms = (rows.groupby("gene")[column].agg(set) for column in ("code", "term"))
        return [
            [
                *self._ranked(g),
                1 / self.rank[g],
                sorted(codes[g]),
                sorted(f"term {t}" for t in terms[g]),
            ]
            for g in self.candidates
            if g in codes
        ]

    def rich_pathways(self):
        found = []
        for number, (name, members) in enumerate(self.world.pathways.items()):
            size = len(members.intersection(self.candidates))
            if hits := [symbol(g) for g in self.best if g in members]:
                draws = stats.hypergeom(len(self.candidates), size, len(self.best))
                chance = float(draws.sf(len(hits) - 1))
                found.append(
                    [f"P:{number}", name, len(hits), size, float(draws.mean()), chance, hits]
                )
        return sorted(found, key=lambda row: row[5])

    def among_candidates(self):
        return [
            [*self._ranked(a), *self._ranked(b), self._networks(a, b)]
            for place, b in enumerate(self.best)
            for a in self.best[:place]
            if self.graph.has_edge(a, b)
        ]

    def confirmed_interactions(self, min_networks):
        pairs = [(g, k) for g in self.best for k in sorted(self.known & set(self.graph[g]))]
        rows = [[*self._ranked(g), *named(k), self._networks(g, k)] for g, k in pairs]
        return sorted((r for r in rows if len(r[-1]) >= min_networks), key=lambda r: -len(r[-1]))

    def bridges(self, first, second):
        first, second = self.world.sets[first], self.world.sets[second]
        around = {gene: set(self.graph[gene]) for gene in self.best}
        rows = [
            [*self._ranked(g), len(p & (first - second)), len(p & (second - first)), len(p)]
            for g, p in around.items()
        ]
        return sorted((row for row in rows if min(row[3:5])), key=lambda row: -min(row[3:5]))

    def orthologs_with_evidence(self, evidence=("known", "hits", ODD)):
        abroad, found = self.world.abroad, []
        for gene in self.candidates:
            for other in abroad.genes:
                sets = [name for name in sorted(evidence) if other in abroad.sets[name]]
                sources = [n for n, pairs in self.world.orthologs.items() if (gene, other) in pairs]
                if sets and sources:
                    found.append([*self._ranked(gene), *named(other), abroad.taxon, sets, sources])
        return found

    def little_studied(self, max_depth):
        counted = "papers" if self.world.taxon == HUMAN else "terms"
        rows = pd.DataFrame(self.world.annotations, columns=["gene", "terms", "code", "papers"])
        depth = defaultdict(int, rows.groupby("gene")[counted].nunique().to_dict())
        return [
            [*self._ranked(g), 1 / self.rank[g], depth[g], counted, f"{symbol(g)} protein"]
            for g in self.candidates
            if depth[g] <= max_depth
        ]

    def runs_agree(self, other_run):
        other = self.world.ranks[other_run]
        both = sorted(other.keys() & set(self.candidates) - self.world.sets["hits"])
        rows = [[*self._ranked(g), other[g], f"{symbol(g)} protein"] for g in both]
        return sorted(rows, key=lambda row: (max(row[2:4]), sum(row[2:4])))


def questions(world):
    def ends(pair):
        return dict(zip(("gene", "other"), pair, strict=True))

    hub = {"gene": world.hub}
    yield from [
        ("partners", hub),
        ("known-partners", hub),
        ("shared-partners", hub | {"other": world.second_hub}),
        ("paths-to-known", hub | {"max_degree": 4}),
        ("paths-to-known", {"gene": world.genes[3], "max_degree": 7}),
        ("shared-terms", hub | {"max_genes": 25}),
        ("regulators", hub),
        ("age-trends", hub),
        ("weights-by-age", ends(next(iter(world.weighted)))),
        ("weights-by-age", ends(min(set(world.networks[ODD]) - world.weighted.keys()))),
        ("weights-by-age", hub | {"other": world.genes[-1]}),
        ("changing-with-known", {"max_rank": 30}),
        ("near-known", {}),
        ("in-pathway", {"pathway": "Path 3"}),
        ("under-term", {"term": go(3)}),
        ("rich-pathways", {}),
        ("among-candidates", {}),
        ("confirmed-interactions", {"min_networks": 2}),
        ("bridges", {"first": "hits", "second": ODD}),
        ("orthologs-with-evidence", {}),
        ("orthologs-with-evidence", {"evidence": ["hits"]}),
        ("little-studied", {"max_depth": 2}),
        ("runs-agree", {"other_run": "other"}),
    ]


def close_to(rows):
    return [[pytest.approx(x, rel=1e-9) if type(x) is float else x for x in row] for row in rows]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return random_world(tmp_path_factory.mktemp("cookbook"), seed=0)


@pytest.fixture
def offline(made):
    """Shared, and never on a server."""
    yield made[0]
    assert not (made[0].path / "neo4j").exists()


def test_each_query_agrees_with_an_independent_computation(made, neo4j_uri):
    """Each species is a random graph of its own, and a trap for the other's queries."""
    workspace, human, worm = made
    assert {name for name, _ in questions(human)} == entries().keys()
    other_choices = {"networks": ["a", ODD, "together"], "known": ODD, "top": 35}
    with Workspace(workspace.path, neo4j=neo4j_uri) as served:
        for world, choices in ((human, {"top": 30}), (worm, {"top": 30}), (human, other_choices)):
            oracle = Oracle(world, **choices)
            for name, own in questions(world):
                expected = close_to(getattr(oracle, name.replace("-", "_"))(**own))
                assert expected, name
                given = own | {k: v for k, v in choices.items() if k in entries()[name].parameters}
                given["species"] = world.taxon
                assert served.query_rows(name, given | {"limit": ALL})[1] == expected, name
                if choices is other_choices:
                    assert served.query_rows(name, given | {"limit": 3})[1] == expected[:3], name
                    pasted = served.query_text(name, given | {"limit": ALL})
                    assert served.query_rows(pasted)[1] == expected, name


def test_the_command_runs_a_query_by_name(made, neo4j_uri, cli):
    workspace, human, _ = made
    command = ("--neo4j", neo4j_uri, "query", "known-partners", "-p", "gene=old1001", "--json")
    rows = [list(row.values()) for row in cli(workspace, *command)]
    assert rows == Oracle(human).known_partners(human.hub)


def test_known_genes_can_be_named_before_any_run(world, neo4j_uri):
    with pytest.raises(GerographError, match="-p known=SET"):
        world.query("known-partners", {"gene": "G31"})
    with Workspace(world.path, neo4j=neo4j_uri) as served:
        found = served.query("known-partners", {"gene": "G31", "known": "known"})
    assert len(found)
    assert found["rank"].isna().all()


def values(workspace, name, **given):
    return prepared(Folder(workspace.path), name, given)[1]


def test_defaults_come_from_the_latest_run(offline):
    assert values(offline, "Known_Partners", gene="g2") == {
        "gene": "NCBIGene:1002",
        "run": "gerograph.run:9606/main",
        "known": "gerograph.set:9606/known",
        "networks": list(NETWORKS),
        "limit": 50,
    }


def test_a_run_named_in_full_sets_the_species_and_its_doubts_are_logged(offline, caplog):
    with caplog.at_level(logging.WARNING):
        found = values(offline, "partners", gene="G2", run="run/worm/other")
    assert (found["gene"], found["known"]) == ("NCBIGene:2002", "gerograph.set:6239/hits")
    assert caplog.messages == ["It does not beat counting papers."]


@pytest.mark.parametrize(
    ("given", "expected"),
    [("b, a", ["a", "b"]), ('["b"]', ["b"]), (("a",), ["a"]), (ODD, [ODD])],
)
def test_ways_to_name_networks(offline, given, expected):
    assert values(offline, "near-known", networks=given)["networks"] == expected


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("known-partner", {}, "Did you mean 'known-partners'"),
        ("partners", {}, "needs -p gene=GENE"),
        ("partners", {"gen": "G1"}, "Did you mean 'gene'"),
        ("partners", {"gene": " "}, "is empty"),
        ("partners", {"gene": "G77x"}, "Did you mean 'G77'"),
        ("near-known", {"run": "main"}, "could be run/human/main, run/worm/main"),
        ("near-known", {"run": "mian"}, "Did you mean 'main'"),
        ("near-known", {"known": "hit"}, "Did you mean 'hits'"),
        ("near-known", {"networks": "a,togehter"}, "Did you mean 'together'"),
        ("near-known", {"networks": []}, "is empty"),
        ("near-known", {"species": "wrom"}, "Did you mean 'worm'"),
        ("near-known", {"species": "fly"}, "needs fly network data"),
        *(
            ("near-known", {"top": bad}, "whole number")
            for bad in (0, -1, 2.5, "ten", True, 10**30)
        ),
        ("in-pathway", {"pathway": "Pth 3"}, "Did you mean 'Path 3'"),
        ("under-term", {"term": "tern 12"}, "Did you mean 'term 12'"),
        ("under-term", {"term": "GO:0000099"}, "no GO term with the id"),
        ("orthologs-with-evidence", {"evidence": "hit"}, "Did you mean 'hits'"),
        ("shared-partners", {"gene": "G1", "other": 1001}, "are both NCBIGene:1001"),
        ("runs-agree", {"other_run": "run/human/main"}, "are both"),
        ("confirmed-interactions", {"networks": "a"}, "No pair can be in 2 networks"),
    ],
)
def test_a_mistake_is_refused_before_any_server_starts(offline, name, given, message):
    with pytest.raises(GerographError, match=re.escape(message)):
        offline.query(name, given)


def test_a_name_that_several_pathways_have_is_refused(offline, tmp_path):
    with Workspace(shutil.copytree(offline.path, tmp_path / "copy")) as copy:
        copy.load("gmt", write(tmp_path / "third.gmt", "Path 3\tna\tG1\tG2"))
        with pytest.raises(GerographError, match=r"Several pathways .* P:3"):
            copy.query("in-pathway", {"pathway": "path 3"})
        assert values(copy, "in-pathway", pathway="p:3")["pathway"] == "P:3"


def test_without_a_gene_table_a_gene_must_be_in_the_graph(workspace):
    edges = [{"gene_a": "1", "gene_b": "2", "kind": "physical"}]
    with changing(Folder(workspace.path)) as change:
        put(change, Kind.NETWORK, HUMAN, "net", {"edges": edges})
    assert values(workspace, "shared-partners", gene=1, other=2)["other"] == "NCBIGene:2"
    with pytest.raises(GerographError, match="no human gene NCBIGene:3"):
        workspace.query("shared-partners", {"gene": 1, "other": 3})


def test_other_cypher_is_left_alone(workspace):
    asked = ("RETURN $gene", {"gene": None})
    assert prepared(Folder(workspace.path), *asked) == asked


def test_listing_needs_no_workspace(workspace, cli):
    listed = cli(workspace, "query", "--json")
    assert listed == workspace.cookbook().to_dict("records")
    assert len(listed) >= 12
    assert "shared-partners -p gene=GENE -p other=GENE" in cli(workspace, "query").stdout
    assert not workspace.path.exists()


def test_show_prints_the_query_with_its_values(offline, cli):
    command = ("query", "partners", "-p", "gene=G1", "-p", f"networks={ODD}", "--species", "worm")
    shown = cli(offline, *command, "--show").stdout
    assert '{id: "NCBIGene:2001"}' in shown
    assert json.dumps([ODD]) in shown
    assert "twice" in cli(offline, *command, "-p", "gene=G2", status=2).stderr
    assert "cookbook" in cli(offline, "query", "RETURN 1", "--show", status=2).stderr


@pytest.mark.parametrize("entry", entries().values(), ids=entries())
def test_a_file_declares_the_parameters_that_it_uses(entry):
    used = set(re.findall(r"\$(\w+)", re.sub(r"//.*", "", entry.text)))
    # A run may be there only to give the default of `known`.
    assert used <= entry.parameters.keys() <= used | {"run"}
    assert "limit" in used


def test_the_manual_has_the_current_table():
    def row(entry):
        parameters = (
            f"**{p.name}**" if p.required else p.name + f"={p.default}" * p.default.isdecimal()
            for p in entry.parameters.values()
        )
        return f"| `{entry.name}` | {entry.summary} | {', '.join(parameters)} |\n"

    table = "".join(map(row, entries().values()))
    manual = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
    assert f"|---|\n{table}\n" in manual, table
