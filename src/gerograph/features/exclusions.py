"""GO terms and pathways that restate the label, found by words in their names."""

import re
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from gerograph import cypher
from gerograph.store.engine import Engine
from gerograph.store.manifest import slug


def has_word(names: pd.Series, words: tuple[str, ...]) -> pd.Series:
    """Whole words in any case, which any non-letter separates."""
    phrases = ["[^a-z]+".join(map(re.escape, re.split(r"[\W_]+", word.lower()))) for word in words]
    if not phrases:
        return pd.Series(False, names.index)
    return (
        names.fillna("")
        .str.lower()
        .str.contains(f"(?:^|[^a-z])(?:{'|'.join(phrases)})(?:$|[^a-z])")
    )


@dataclass
class Exclusions:
    engine: Engine
    words: tuple[str, ...]
    label_set: str | None = None

    @cached_property
    def term_names(self) -> pd.Series:
        return self.engine.read(cypher.GO_TERMS).to_pandas().set_index("term")["name"]

    @cached_property
    def pathway_names(self) -> pd.Series:
        return self.engine.read(cypher.PATHWAY_NAMES).to_pandas().set_index("pathway")["name"]

    @cached_property
    def terms(self) -> list[str]:
        """Those that match, and their descendants."""
        matching = self.term_names.index[has_word(self.term_names, self.words)].tolist()
        return sorted(self.engine.read(cypher.GO_DESCENDANTS, terms=matching)["term"].to_pylist())

    @cached_property
    def pathways(self) -> list[str]:
        """One file may be loaded both as pathways and as sets, so the labels' own name counts."""
        names = self.pathway_names
        own = names.map(slug) == slug(self.label_set) if self.label_set else False
        return sorted(names.index[has_word(names, self.words) | own])

    def named(self) -> dict[str, dict[str, str]]:
        """For the record of a run."""
        return {
            "go_terms": self.term_names[self.terms].to_dict(),
            "pathways": self.pathway_names[self.pathways].to_dict(),
        }
