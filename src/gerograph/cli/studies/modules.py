"""The command `study modules`."""

import typer

app = typer.Typer()
