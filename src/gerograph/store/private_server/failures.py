"""Turn a Java program's log into one message."""

import re
from pathlib import Path

from gerograph.errors import GerographError

# From the most telling kind of line to the least. Of several, the last is the root cause.
CAUSES = (
    r"^Caused by: ?(?:[\w.$]+: )?(.+)",
    r"\bERROR +(.+)",
    r"\b[\w.$]+(?:Exception|Error): (.+)",
)


def cause_in(log: Path) -> str:
    text = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
    for pattern in CAUSES:
        if found := re.findall(pattern, text, re.MULTILINE):
            return str(found[-1]).strip()
    return " ".join(text.strip().splitlines()[-3:]) or "it ended without a message"


def failure(what: str, cause: str, log: Path) -> GerographError:
    return GerographError(f"{what}: {cause[:500].rstrip('.')}. The log is {log}")
