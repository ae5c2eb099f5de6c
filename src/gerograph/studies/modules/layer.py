"""What the study leaves in the workspace: the main variant's modules, and the clock."""

from typing import Any

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.store.change import NewLayer
from gerograph.store.manifest import Origin, as_inputs
from gerograph.studies.modules.outcome import Outcome
from gerograph.studies.modules.pools import may_be_chance


def modules_layer(outcome: Outcome) -> NewLayer:
    inputs, found, functions = outcome.inputs, outcome.catalogue, outcome.functions
    pairs = [(name, gene) for name, nodes in found.members.items() for gene in inputs.genes[nodes]]
    tables = {
        "modules": found.modules.drop(columns=["genes", "longevity_genes"]),
        "members": pd.DataFrame(pairs, columns=["module", "gene"], dtype="str"),
        "processes": functions.of_modules[["module", "term", "fdr", "share"]],
        "functions": functions.of_genes[["gene", "module", "term", "fdr", "share"]],
        "background": pd.DataFrame({"gene": inputs.genes}),
        "clock": outcome.clock.table,
    }
    details: dict[str, Any] = {
        "settings": outcome.settings.model_dump(mode="json"),
        "clock": outcome.clock.about,
    }
    if may_be_chance(outcome.main, outcome.settings):
        details["doubt"] = "So few seeds passed the tests that these modules may be chance."
    contents = Contents(
        Kind.MODULES, inputs.taxon, tables, Tally(len(found.modules)), details=details
    )
    # Pathways are only reported on: nothing here came from them.
    sources = [layer for layer in outcome.layers if layer.kind != Kind.PATHWAYS]
    restricted = any(layer.origin.restricted for layer in sources)
    origin = Origin("study modules", options=outcome.settings.given(), restricted=restricted)
    return NewLayer(outcome.settings.name, contents, as_inputs(sources), origin)
