"""Directed, signed networks of genes: SIF, SIGNOR, the Wang network, or a table with a header."""

import pandas as pd

from gerograph.layer_kinds import Kind
from gerograph.loaders.contents import Contents, Tally
from gerograph.loaders.reading import cells
from gerograph.loaders.reading.layout import split_line
from gerograph.loaders.reading.rows import cell_lists
from gerograph.loaders.signalling_effects import UNDIRECTED, is_known_effect, signed
from gerograph.loaders.source import Source
from gerograph.species import HUMAN

PHYSICAL = "physical"
_SIGNOR = {
    "gene_a": ["IDA"],
    "gene_b": ["IDB"],
    "symbol_a": ["ENTITYA"],
    "symbol_b": ["ENTITYB"],
    "type_a": ["TYPEA"],
    "type_b": ["TYPEB"],
    "effect": ["EFFECT"],
}
# SIGNOR's web service sends the same columns, with no header.
_SIGNOR_PLACES = dict(zip(_SIGNOR, (2, 6, 0, 4, 1, 5, 8), strict=True))
# Beside the others, a column `source` names a database.
_ENDS = (
    *(("regulator", "target"), ("tf", "target"), ("from", "to"), ("source", "target")),
    ("PARTICIPANT_A", "PARTICIPANT_B"),
)
_EFFECT = ("effect", "sign", "interaction", "interaction type", "relation", "type", "mor")
_FLAGS = {"up": ["is_stimulation"], "down": ["is_inhibition"], "directed": ["is_directed"]}
_WANG = {"gene_a": 0, "symbol_a": 1, "gene_b": 2, "symbol_b": 3, "effect": 4}
_EXPECTED = "SIF (gene, relation, gene), SIGNOR, the Wang network, or columns source and target"


def read(source: Source) -> list[Contents]:
    """Relations without a direction make a network of interactions beside the directed one."""
    is_signor = not source.options.column and (
        source.head.with_header(_SIGNOR) or source.head.without_header(_is_signor)
    )
    # SIGNOR's TAX_ID is the experiment's organism. It curates the human proteins.
    taxon = source.taxon(HUMAN if is_signor else None)
    rows = _signor(source) if is_signor else _table(source)
    if rows is None:
        rows = _wang(source) if source.head.without_header(_is_wang) else _sif(source)
    rows = signed(source, rows)
    undirected = rows["sign"] == UNDIRECTED
    if undirected.all():
        raise source.file.error("none of its relations has a direction. Load it as `edges`.")

    def part(unwanted: pd.Series, reason: str) -> tuple[pd.DataFrame, Tally]:
        tally = source.tally.copy()
        return tally.drop(rows, unwanted, reason).reset_index(), tally

    edges, tally = part(undirected, "undirected")
    directed = Contents(Kind.REGULATION, taxon, {"edges": edges}, tally)
    if is_signor:
        directed.source, directed.licence = "SIGNOR", "CC BY 4.0"
    if not undirected.any():
        return [directed]
    pairs, tally = part(~undirected, "directed")
    tables = {"edges": pairs.drop(columns="sign").assign(kind=PHYSICAL)}
    details = {"edge_kind": PHYSICAL}
    return [directed, Contents(Kind.NETWORK, taxon, tables, tally, PHYSICAL, details=details)]


def _is_signor(row: list[str]) -> bool:
    return len(row) > 8 and bool({row[3].upper(), row[7].upper()} & {"UNIPROT", "SIGNOR"})


def _signor(source: Source) -> pd.DataFrame:
    rows = source.gathered(
        source.named_rows(_SIGNOR)
        if source.head.with_header(_SIGNOR)
        else source.placed_rows(_SIGNOR_PLACES, _is_signor, _EXPECTED)
    )
    for end in "ab":
        # An isoform or a cleaved chain stands for its entry.
        rows[f"gene_{end}"] = rows[f"gene_{end}"].str.replace(r"-(\d+|PRO_\d+)$", "", regex=True)
        # A virus's protein `S` or `6` would pass for a human alias or an Entrez id.
        rows[f"symbol_{end}"] = rows[f"symbol_{end}"].str.replace(r"^(\w|\d.*)$", "", regex=True)
    proteins = (rows.pop("type_a").str.lower() == "protein") & (
        rows.pop("type_b").str.lower() == "protein"
    )
    return source.gathered([source.tally.drop(rows, ~proteins, "not between proteins")])


def _table(source: Source) -> pd.DataFrame | None:
    """Under a header. OmniPath's has flags in place of an effect."""
    named = source.options.column
    if len(named) not in (0, 2, 3):
        raise source.file.error("give --column for the source, the target and perhaps the effect.")
    for start, end in [named[:2]] if named else _ENDS:
        ends = {"gene_a": [start], "gene_b": [end]}
        if not named and not source.head.with_header(ends):
            continue
        if named[2:]:
            return source.gathered(source.named_rows({**ends, "effect": named[2:]}))
        rows = source.gathered(source.named_rows(ends, {"effect": _EFFECT, **_FLAGS}))
        up, down, directed = (rows.pop(flag).str.lower() for flag in _FLAGS)
        sign = up.isin(("1", "true")).astype(int) - down.isin(("1", "true"))
        effect = rows["effect"].where(up == "", sign.astype("str"))
        return rows.assign(effect=effect.mask(directed.isin(("0", "false")), PHYSICAL))
    return None


def _is_wang(row: list[str]) -> bool:
    return len(row) >= len(_WANG) and row[4].lower() in ("pos", "neg", "phy")


def _wang(source: Source) -> pd.DataFrame:
    """A spreadsheet turned some of its symbols into dates, so the Entrez ids lead."""

    def is_data(row: list[str]) -> bool:
        return _is_wang(row) or (row[0].isdecimal() and row[2].isdecimal())

    return source.gathered(source.placed_rows(_WANG, is_data, _EXPECTED))


def _sif(source: Source) -> pd.DataFrame:
    """A line names a gene, a relation and one or more targets, or else a gene alone."""
    layout = source.head.without_header(lambda row: len(row) > 2 and is_known_effect(row[1]))
    if layout is None and ".sif" not in source.file.path.name.lower():
        raise source.wrong_format(_EXPECTED)
    separator = layout.separator if layout else source.head.separators[0]
    lines = {n: [*filter(None, split_line(x, separator))] for n, x in source.head.lines.items()}
    relation = layout and layout.first_line
    # Above the first relation that we know, a line is a title unless it looks like the rest.
    titles = {
        number
        for number, row in lines.items()
        if relation and number < relation and not _names_genes(source, row)
    }
    source.tally.read += len(titles)
    source.tally.dropped.update("title" for _ in titles)
    pairs = []
    for line, row in cell_lists(source.file, separator):
        row = [cell for cell in row if cell]
        if line in titles or not row:
            continue
        if len(row) == 2:
            raise source.file.error("a line of SIF needs a gene, a relation and a gene.", line)
        if len(row) == 1:
            if any(map(is_known_effect, row[0].split()[1:-1])):
                raise source.file.error("the lines of SIF mix tabs and spaces. Use one.", line)
            source.tally.dropped["no relation"] += 1
        source.tally.read += max(1, len(row) - 2)
        pairs += [(line, row[0], row[1], target) for target in row[2:]]
    rows = pd.DataFrame(pairs, columns=["line", "gene_a", "effect", "gene_b"]).set_index("line")
    rows = source.gathered([rows])
    # Weights in a fourth column would pass for the Entrez ids of further targets.
    further = rows["gene_b"][rows.index.duplicated()]
    if not rows["gene_a"].str.fullmatch(r"\d+").any():
        what = "a gene. In SIF, every cell after the relation is a target"
        cells.require(source.file, further, ~further.str.fullmatch(cells.NUMBER), what)
    return rows


def _names_genes(source: Source, row: list[str]) -> bool:
    ends = [*row[:1], *row[2:]]
    return len(row) != 2 and all(source.resolver_for(source.taxon()).candidates(ends).values())
