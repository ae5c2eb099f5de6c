"""What is timed. A step is one call of a `Workspace` method, and the command that equals it."""

from dataclasses import dataclass, field, replace
from typing import Any

from gerograph.features.family_names import ENTRIES
from gerograph.layer_kinds import Kind

PATH_FAMILIES = ("centrality", "ppi-measures", "weighted-centrality")
WORSE_THAN_LINEAR = (*PATH_FAMILIES, "ecc", "centramv")


@dataclass(frozen=True)
class Step:
    title: str
    method: str
    arguments: tuple[Any, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    repeats: int = 1
    needed: bool = False  # by later steps, so it is never cut short
    worse_than_linear: bool = False

    @property
    def words(self) -> list[str]:
        words = [self.method, *map(str, self.arguments)]
        for name, value in self.options.items():
            flag = "--" + name.rstrip("_").replace("_", "-")
            words += [flag] if value is True else [flag, str(value)]
        return words

    @property
    def can_repeat(self) -> bool:
        """Whether doing it again is the same work."""
        changes = self.method in ("load", "run", "drop", "sets", "weigh", "coexpress")
        return not changes and self != BUILDING


BUILDING = Step(
    "The first read, which builds the graph", "features", ("names",), {"out": "x.npz"}, needed=True
)


def step(title: str, *arguments: Any, **options: Any) -> Step:
    """The title is the command. `arguments` and `options` are the parts of it not shown."""
    method, *shown = title.split()
    flags = [place for place, word in enumerate(shown) if word.startswith("--")]
    named = {shown[at][2:].replace("-", "_"): shown[at + 1] for at in flags}
    positional = shown[: flags[0]] if flags else shown
    return Step(f"`{title}`", method, (*positional, *arguments), named | options)


def needed(*steps: Step) -> list[Step]:
    return [replace(one, needed=True) for one in steps]


def training(simulated: bool) -> Step:
    return step("train --labels genage" + " --repeats 1" * simulated)


def commands(gene: str, simulated: bool, on_neo4j: str | None) -> list[Step]:
    look_ups = [
        step("info"),
        step("top"),
        step("explain", gene),
        step("neighbourhood", gene),
        *([step("query", "MATCH (g:Gene) RETURN count(g)")] if on_neo4j else []),
    ]
    return [
        *([] if on_neo4j else needed(training(simulated))),
        *(replace(one, repeats=3) for one in look_ups),
        step("top --max-per-group 2"),
        step("enrich genage"),
        step("report"),
        step("export turtle --run genage --top 500", out="run.ttl", force=True),
        *(
            [step("link", on_neo4j, property="symbol", ids="symbol"), training(simulated)]
            if on_neo4j
            else [
                step("export kgx", out="kgx", force=True, include_restricted=True),
                step("sets union genage genage --name copy"),
                step("drop copy"),
            ]
        ),
    ]


def derivations(network: str) -> list[Step]:
    return [
        *needed(step("weigh --expression brain --bins 6", network=network)),
        replace(step("coexpress --expression brain --name alike"), worse_than_linear=True),
        replace(step("drop alike"), worse_than_linear=True),
        BUILDING,
    ]


def families(network: str) -> list[Step]:
    """The families that measure a network are given the one that the age weights are of."""
    steps = []
    for entry in ENTRIES:
        options = {"out": "x.npz"} | ({"labels": "genage"} if entry.label_function else {})
        if entry.needs == Kind.NETWORK and entry.name not in ("adjacency", "partner-go"):
            options["network"] = network
        plain = step(f"features {entry.name}", **options)
        steps.append(replace(plain, worse_than_linear=entry.name in WORSE_THAN_LINEAR))
        if entry.name in ("centrality", "weighted-centrality"):
            steps.append(step(f"features {entry.name} --path-sources 500", **options))
    return steps


def studies(network: str, gene: str) -> list[Step]:
    """On small settings."""
    return [
        step("study protein-classifier --repeats 1", quick=True),
        step(
            "study dietary-restriction --types go --models balanced-forest --folds 3",
            labels="genage",
            universe="studied",
        ),
        step("study targets --folds 2 --inner-folds 2", **_targets(gene)),
        step(
            "study modules --gene-permutations 5 --folds 0 --draws 10",
            expression="brain",
            network=network,
        ),
        step("clock modules --expression brain"),
        step("study age-networks --folds 2", network=network),
    ]


def _targets(gene: str) -> dict[str, Any]:
    return {"network": "signals", "output": gene, "targets": "genage", "selection": "naive"}
