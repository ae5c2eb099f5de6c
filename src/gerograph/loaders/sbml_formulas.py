"""What the rate laws of an SBML model depend on."""

import re
from typing import Any

from gerograph.loaders.sbml_document import sbml_library

_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")  # not the e of 1e-5


def rate_symbols(model: Any) -> dict[str, set[str]]:
    """By reaction, the model's ids behind its rate law, through any rules that assign them."""
    rules = {r.getVariable(): _names(r) for r in model.getListOfRules() if r.isAssignment()}
    found = {}
    for reaction in model.getListOfReactions():
        if not (law := reaction.getKineticLaw()):
            continue
        local = {law.getParameter(n).getId() for n in range(law.getNumParameters())}
        seen = waiting = _names(law) - local
        while waiting := {name for one in waiting for name in rules.get(one, ())} - seen:
            seen = seen | waiting
        found[reaction.getId()] = seen - rules.keys()
    return found


def _names(part: Any) -> set[str]:
    return set(_NAME.findall(sbml_library().formulaToL3String(part.getMath()) or ""))
