"""`study`: a command per paper."""

import typer

from gerograph.cli.studies import (
    age_networks,
    dietary_restriction,
    modules,
    protein_classifier,
    targets,
)

studies = typer.Typer(no_args_is_help=True, help="Run a published method on your workspace.")
for study in (protein_classifier, dietary_restriction, age_networks, modules, targets):
    studies.add_typer(study.app)

app = typer.Typer()
app.add_typer(studies, name="study")
