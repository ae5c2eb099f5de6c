"""The command that applies or saves the age clock of `study modules`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from gerograph.cells import printable
from gerograph.cli.app import AsJson, SpeciesName, options_of, workspace_of
from gerograph.cli.printing import print_frame, print_json

app = typer.Typer()
GENES_PRINTED = 10


@app.command()
def clock(
    context: typer.Context,
    clock: Annotated[str, Argument(help="The name of a modules study, or a saved .json clock.")],
    expression: Annotated[
        str | None, Option(help="A loaded data set, whose samples' ages to predict.")
    ] = None,
    scaling: Annotated[
        str | None,
        Option(
            help="training gives ages; own only orders the samples. "
            "Default: training, if their values resemble the training samples'."
        ),
    ] = None,
    save: Annotated[Path | None, Option(help="Write the clock to this .json file.")] = None,
    out: Annotated[Path | None, Option(help="Save the table, as .tsv, .csv or .xlsx.")] = None,
    species: SpeciesName = None,
    as_json: AsJson = False,
) -> None:
    """Predict the ages of new samples with a clock, or show and save the clock."""
    table = workspace_of(context).clock(**options_of(context))
    if as_json:
        print_json({**table.attrs, "samples" if expression else "genes": table.to_dict("records")})
        return
    print(*map(printable, table.attrs["notes"]), "", sep="\n")
    print_frame(table if expression else table.head(GENES_PRINTED))
