"""GO terms and pathways that restate the label, found by words in their names."""

import re
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from gerograph import cypher
from gerograph.layer_kinds import Kind
from gerograph.store.engine import Engine
from gerograph.store.manifest import Layer, Manifest, slug


def has_word(names: pd.Series, words: tuple[str, ...]) -> pd.Series:
    """Whole words in any case, which any non-letter separates."""
    pieces = (re.findall(r"[^\W_]+", word.lower()) for word in words)
    phrases = ["[^a-z]+".join(map(re.escape, found)) for found in pieces if found]
    if not phrases:
        return pd.Series(False, names.index)
    return (
        names.fillna("")
        .str.lower()
        .str.contains(f"(?:^|[^a-z])(?:{'|'.join(phrases)})(?:$|[^a-z])")
    )


def label_names(manifest: Manifest, label_set: Layer) -> frozenset[str]:
    """Slugs of what a set, and the sets that it was derived from, are or were called."""
    sets = [x for x in (label_set, *manifest.ancestors(label_set)) if x.kind == Kind.GENE_SET]
    names = {layer.name for layer in sets}
    for layer in sets:
        if layer.origin.format == "gmt" and (prefix := layer.origin.options.get("name")):
            names.add(layer.name.removeprefix(f"{prefix}-"))
            names.update(layer.origin.options.get("only", ()) if layer.name == prefix else ())
    return frozenset(filter(None, map(slug, names)))


@dataclass
class Exclusions:
    engine: Engine
    words: tuple[str, ...]
    label_names: frozenset[str] = frozenset()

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
        """One file may be loaded both as pathways and as sets, so the labels' names count."""
        names = self.pathway_names
        own = names.map(slug).isin(self.label_names)
        return sorted(names.index[has_word(names, self.words) | own])

    def unmatched_words(self) -> list[str]:
        names = pd.concat([self.term_names, self.pathway_names], ignore_index=True)
        return [word for word in self.words if not has_word(names, (word,)).any()]

    def named(self) -> dict[str, dict[str, str]]:
        """For the record of a run."""
        return {
            "go_terms": self.term_names[self.terms].to_dict(),
            "pathways": self.pathway_names[self.pathways].to_dict(),
        }
