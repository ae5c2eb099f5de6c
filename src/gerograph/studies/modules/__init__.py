"""Modular subnetwork biomarkers of aging (Fortney, Kotlyar and Jurisica 2010)."""

from gerograph.studies.findings import Bench, Findings
from gerograph.studies.modules.settings import ModuleSettings as Settings

__all__ = ["Settings", "run"]


def run(bench: Bench, settings: Settings) -> Findings:
    # Imported here, as `clock` needs none of them.
    from gerograph.studies.modules import conclusions, figures, layer, tables
    from gerograph.studies.modules.outcome import carry_out

    outcome = carry_out(bench, settings)
    modules = outcome.catalogue.modules
    summary = {
        "genes": len(outcome.inputs.genes),
        "interactions": outcome.inputs.adjacency.nnz // 2,
        "beta": outcome.main.setting,
        "balancing_beta": outcome.balancing_beta,
        "significant_seeds": len(outcome.main.significant),
        "modules": len(modules),
        "non_redundant_modules": int(modules["redundant_with"].isna().sum()),
        "comparison": outcome.comparison.to_dict("records"),
        "clock": outcome.clock.about,
    }
    return Findings(
        settings.name,
        f"Aging modules: {settings.name}",
        list(conclusions.conclusions(outcome)),
        summary,
        outcome.layers,
        list(tables.tables(outcome)),
        list(figures.pictures(outcome)),
        [layer.modules_layer(outcome)],
        list(conclusions.doubts(outcome)),
    )
