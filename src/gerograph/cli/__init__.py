"""The command line. Each command parses, calls one method of `Workspace`, and prints."""

import gc
import logging
import sys

from gerograph.cells import printable
from gerograph.cli import (
    clock,
    coexpression,
    data,
    enrichment,
    exploring,
    exporting,
    fetching,
    modelling,
    querying,
    server,
    serving,
    sets,
    studies,
    weighing,
)
from gerograph.cli.app import app
from gerograph.errors import GerographError

for commands in (
    *(modelling, fetching, data, sets, coexpression, weighing),
    *(exploring, serving, enrichment, studies, clock, exporting, querying, server),
):
    app.add_typer(commands.app)


def main() -> None:
    # Importing pandas makes many objects and no garbage: collecting less often saves a tenth.
    gc.set_threshold(100_000)
    handler = logging.StreamHandler()
    logger = logging.getLogger("gerograph")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        app(prog_name="gerograph")
    except GerographError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    finally:
        logger.removeHandler(handler)
        gc.freeze()  # so that the interpreter does not walk them all once more as it exits


def _fail(message: str) -> None:
    print("Error:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    sys.exit(2)
