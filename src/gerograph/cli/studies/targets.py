"""The command `study targets`."""

import typer

app = typer.Typer()
