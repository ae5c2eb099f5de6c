"""A command."""

import typer

app = typer.Typer()
