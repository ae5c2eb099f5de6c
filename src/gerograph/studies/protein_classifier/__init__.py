"""Kerepesi et al. 2018: which proteins are aging-related?"""

from gerograph.studies.findings import Bench, Findings
from gerograph.studies.protein_classifier.on_graph import run_on_graph
from gerograph.studies.protein_classifier.on_table import run_on_table
from gerograph.studies.protein_classifier.settings import Settings

__all__ = ["Settings", "run"]


def run(bench: Bench, settings: Settings) -> Findings:
    return (run_on_table if settings.needs_no_graph else run_on_graph)(bench, settings)
