"""The command `study dietary-restriction`."""

import typer

app = typer.Typer()
