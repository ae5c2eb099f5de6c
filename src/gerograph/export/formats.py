"""The formats that `export` writes. Each is a function of a selection and a path."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    """With no `suffixes`, it writes several files into a folder."""

    name: str
    function: str
    suffixes: tuple[str, ...] = ()
    is_table: bool = False  # if so, a run is one table, in a file with this suffix


_FORMATS = (
    Format("kgx", "kgx.write_tsv"),
    Format("kgx-jsonl", "kgx.write_json_lines"),
    Format("turtle", "turtle.write", (".ttl",)),
    Format("graphml", "graphml.write", (".graphml", ".xml")),
    Format("neo4j-csv", "neo4j_csv.write"),
    Format("tsv", "tables.write_tsv", is_table=True),
    Format("xlsx", "tables.write_workbook", (".xlsx",), is_table=True),
    Format("parquet", "tables.write_parquet", is_table=True),
)
FORMATS = {entry.name: entry for entry in _FORMATS}
