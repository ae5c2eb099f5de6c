"""Errors that a user can act on."""

import difflib
from collections.abc import Iterable


class GerographError(Exception):
    """A mistake in the input or the set-up. The message is whole: no traceback is needed."""


def unknown_name(what: str, name: str, known: Iterable[str]) -> GerographError:
    """The error for a name that does not exist, with the nearest one that does."""
    by_folded = {choice.casefold(): choice for choice in sorted(known)}
    choices = list(by_folded.values())
    if nearest := difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=0.5):
        hint = f"Did you mean '{by_folded[nearest[0]]}'?"
    elif choices:
        hint = f"Choose from: {listed(choices, most=30)}."
    else:
        hint = "There are none yet."
    return GerographError(f"There is no {what} '{name}'. {hint}")


def listed(items: Iterable[object], most: int = 5) -> str:
    """A few items for a message, and how many more there are."""
    texts = [str(item) for item in items]
    shown = ", ".join(text if len(text) <= 60 else text[:57] + "..." for text in texts[:most])
    return f"{shown} and {len(texts) - most:,} more" if len(texts) > most else shown
