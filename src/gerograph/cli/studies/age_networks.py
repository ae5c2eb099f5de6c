"""The command `study age-networks`."""

import typer

app = typer.Typer()
