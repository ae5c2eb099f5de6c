"""Progress bars on stderr, drawn only on a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Show a bar while the block runs. Yields a function that advances it."""
    if not sys.stderr.isatty():
        yield lambda steps: None
        return

    from rich.markup import escape
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    with Progress(*columns, console=_console(), transient=True, redirect_stdout=False) as bars:
        task = bars.add_task(escape(description), total=total)
        yield lambda steps: bars.advance(task, steps)


@cache
def _console() -> Console:
    # One console, so that a bar inside another is drawn beneath it.
    from rich.console import Console

    return Console(stderr=True)
