"""What the API logs for a terminal is shown on the page of the request that caused it."""

import logging
from contextvars import ContextVar

NOTICES: ContextVar[list[str]] = ContextVar("notices")


class _Collector(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        NOTICES.get([]).append(record.getMessage())


logging.getLogger("gerograph").addHandler(_Collector(logging.WARNING))


def forget_notices() -> None:
    NOTICES.set([])


def taken_notices() -> list[str]:
    """Each once."""
    found = list(dict.fromkeys(NOTICES.get([])))
    forget_notices()
    return found
