"""Parses one SBML file with libSBML, once it is known to be safe to hand over."""

import logging
import re
from typing import Any
from xml.parsers import expat

from gerograph.errors import GerographError
from gerograph.loaders.reading.text import TextFile

log = logging.getLogger(__name__)
MOST_CHARACTERS = 50_000_000
MOST_ELEMENTS = 1_000_000
DEEPEST = 400  # libSBML recurses, and would overflow its stack
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*\?>")
_OTHER_KINDS = {
    "qualitativeSpecies": "this is a logical (SBML qual) model, with no species and reactions. "
    "Export its influences as SIF, and load them with `load signalling`.",
    **dict.fromkeys(
        ("submodel", "externalModelDefinition"),
        "the model is composed of others (SBML comp). Flatten it into one first.",
    ),
}
# libSBML passes over anything else here, and a misspelt list would take its edges with it.
_CHILDREN = {
    "listOfSpecies": ("species", "specie"),
    "listOfReactions": ("reaction",),
    "reaction": ("listOfReactants", "listOfProducts", "listOfModifiers", "kineticLaw"),
    **dict.fromkeys(("listOfReactants", "listOfProducts"), ("speciesReference", "specieReference")),
    "listOfModifiers": ("modifierSpeciesReference", "speciesReference"),
}
_FREE_CONTENT = ("notes", "annotation")
_REACTION_ATTRIBUTES = ("id", "name", "metaid", "sboTerm", "reversible", "fast", "compartment")


def sbml_library() -> Any:
    try:
        import libsbml
    except ImportError:
        raise GerographError(
            "SBML needs python-libsbml. Install it with: pip install 'gerograph[sbml]'"
        ) from None
    return libsbml


def read_document(file: TextFile) -> tuple[str, Any]:
    """The text, and libSBML's document, which has a model."""
    libsbml = sbml_library()
    text = _text(file)
    _Screen(file).check(text)
    document = libsbml.readSBMLFromString(text)
    errors = [document.getError(number) for number in range(document.getNumErrors())]
    errors = [error for error in errors if error.isError() or error.isFatal()]
    for error in errors:
        if error.isFatal() or error.isXML() or document.getModel() is None:
            raise file.error(f"this is not valid SBML ({_cause(error)}).", error.getLine())
    if document.getModel() is None:
        raise file.error("it holds no model.")
    if errors:  # many published models break a rule that has no bearing on their reactions
        log.warning("%s", file.error(f"not valid SBML: {_cause(errors[0])}.", errors[0].getLine()))
    return text, document


def _cause(error: Any) -> str:
    return str(error.getShortMessage()).strip().rstrip(".")


def _text(file: TextFile) -> str:
    """Declared as the UTF-8 that libSBML is given, with every line where it was."""
    parts, size = [], 0
    for chunk in file.chunks():
        parts.append(chunk.text)
        if (size := size + len(chunk.text)) > MOST_CHARACTERS:
            raise file.error(f"it is over {MOST_CHARACTERS // 10**6} MB.")
    text = "".join(parts)
    old = match[0] if (match := _DECLARATION.match(text)) else ""
    return '<?xml version="1.0" encoding="UTF-8"?>' + "\n" * old.count("\n") + text[len(old) :]


class _Screen:
    """A first pass that builds nothing. expat reads no other file unless it is told how."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._elements = self._remarks = 0  # the second counts the open notes and annotations
        self._open: list[str] = []
        self._level = ""
        self._parser = expat.ParserCreate()
        self._parser.StartDoctypeDeclHandler = self._doctype
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end

    def check(self, text: str) -> None:
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            state = "the XML is malformed or cut off" if self._elements else "this is not XML"
            cause = expat.ErrorString(error.code)
            raise self._file.error(f"{state} ({cause}).", error.lineno) from None

    def _refusal(self, cause: str) -> GerographError:
        return self._file.error(cause, self._parser.CurrentLineNumber)

    def _doctype(self, name: str, *rest: object) -> None:
        if name == "pathway":
            raise self._refusal("this is KGML. Load it with `load kgml`.")
        raise self._refusal("it declares a document type or XML entities, which SBML never does.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if not self._elements and name != "sbml":
            raise self._refusal(f"this is not SBML: it starts with <{tag[:60]}>.")
        if not self._elements:
            self._level = attributes.get("level", "")
        self._remarks += name in _FREE_CONTENT
        if not self._remarks:
            self._check_structure(tag, attributes)
        self._elements += 1
        self._open.append(tag)
        if self._elements > MOST_ELEMENTS:
            raise self._refusal(f"it has over {MOST_ELEMENTS:,} XML elements.")
        if len(self._open) > DEEPEST:
            raise self._refusal(f"its XML elements are nested over {DEEPEST} deep.")

    def _end(self, tag: str) -> None:
        self._remarks -= self._open.pop().rpartition(":")[2] in _FREE_CONTENT

    def _check_structure(self, tag: str, attributes: dict[str, str]) -> None:
        """Packages prefix their own tags and attributes, so those are left alone."""
        if cause := _OTHER_KINDS.get(tag.rpartition(":")[2]):
            raise self._refusal(cause)
        allowed = _CHILDREN.get(self._open[-1]) if self._open else None
        if allowed and tag not in allowed and ":" not in tag and "xmlns" not in attributes:
            raise self._refusal(f"SBML has no <{tag[:60]}> inside <{self._open[-1]}>.")
        if tag != "reaction":
            return
        for name in attributes:
            if name not in (*_REACTION_ATTRIBUTES, "xmlns") and ":" not in name:
                raise self._refusal(f"a reaction has no attribute {name[:60]!r} in SBML.")
        if not attributes.get("reversible", "" if self._level == "3" else "true").strip():
            raise self._refusal('the reaction needs reversible="true" or reversible="false".')
