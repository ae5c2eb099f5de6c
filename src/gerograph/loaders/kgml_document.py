"""Parses one KGML file. No entity is expanded, and the DTD that it names is never fetched."""

from dataclasses import dataclass, field
from xml.parsers import expat

from gerograph.loaders.reading.text import TextFile


@dataclass
class Entry:
    """A box on the map. Its display name is not read, since different genes can share one."""

    line: int
    genes: list[str]
    is_compound: bool = False
    components: list[str] = field(default_factory=list)  # a group's entries


@dataclass
class Relation:
    line: int
    start: str
    end: str
    type: str
    subtypes: set[str] = field(default_factory=set)


class Document:
    def __init__(self, file: TextFile, content: bytes) -> None:
        self.file = file
        self.pathway = self.organism = self.title = ""
        self.entries: dict[str, Entry] = {}
        self.relations: list[Relation] = []
        self._open: Entry | Relation | None = None
        # expat reads nothing outside the document unless it is given a handler that does.
        self._parser = expat.ParserCreate()
        self._parser.EntityDeclHandler = self._refuse_entity
        self._parser.StartElementHandler = self._start
        try:
            self._parser.Parse(content, True)
        except expat.ExpatError as error:
            if not self.pathway:
                file.refuse_web_page(content[:1000].decode(errors="replace"))
            state = "is cut off or damaged" if self.pathway else "is not KGML"
            cause = expat.ErrorString(error.code)
            raise file.error(f"the file {state} ({cause}).", error.lineno) from None
        except KeyError as error:
            raise file.error(f"an element lacks its attribute {error}.", self._line) from None
        except (LookupError, ValueError) as error:  # an encoding that expat does not have
            raise file.error(f"the file is not KGML ({error}).", self._line) from None

    def genes_of(self, entry_id: str) -> list[str]:
        """An entry's genes; of a group, those of all its components."""
        seen, waiting, genes = {entry_id}, [entry_id], set()
        while waiting:
            if entry := self.entries.get(waiting.pop()):
                genes.update(entry.genes)
                waiting += set(entry.components) - seen
                seen.update(entry.components)
        return sorted(genes)

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber

    def _refuse_entity(self, *declaration: object) -> None:
        raise self.file.error("it declares XML entities, which KGML never does.", self._line)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self.pathway:
            if tag != "pathway":
                self.file.refuse_web_page(f"<{tag}>")
                raise self.file.error(f"this is not KGML: it starts with <{tag[:60]}>.", self._line)
            self.organism, self.title = attributes["org"], attributes.get("title", "")
            self.pathway = self.organism + attributes["number"]
        elif tag == "entry":
            genes = attributes["name"].split() if attributes["type"] == "gene" else []
            entry = Entry(self._line, genes, attributes["type"] == "compound")
            self._open = self.entries[attributes["id"]] = entry
        elif tag == "relation":
            ends = attributes["entry1"], attributes["entry2"]
            self._open = Relation(self._line, *ends, attributes["type"])
            self.relations.append(self._open)
        elif tag == "component" and isinstance(self._open, Entry):
            self._open.components.append(attributes["id"])
        elif tag == "subtype" and isinstance(self._open, Relation):
            self._open.subtypes.add(attributes["name"])
