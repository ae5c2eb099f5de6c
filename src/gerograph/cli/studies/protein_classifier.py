"""The command `study protein-classifier`."""

import typer

app = typer.Typer()
