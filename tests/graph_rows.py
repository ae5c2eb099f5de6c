"""Reads what a workspace's layers put into the graph, without building an engine."""

import pyarrow as pa

from gerograph.store.folder import Folder
from gerograph.store.projection import Projection


def projection_of(workspace):
    folder = Folder(workspace.path)
    return Projection(folder, folder.manifest())


def graph_rows(workspace, type_name, *columns):
    """Sorted tuples, with each gene as its Entrez id."""
    tables = [part.table() for part in projection_of(workspace).parts if part.type == type_name]
    rows = pa.concat_tables(tables).to_pylist() if tables else []
    return sorted(tuple(_plain(row[column]) for column in columns) for row in rows)


def _plain(value):
    if isinstance(value, list):
        return sorted(map(_plain, value))
    is_gene = isinstance(value, str) and value.startswith("NCBIGene:")
    return int(value.removeprefix("NCBIGene:")) if is_gene else value


def genes_named(workspace, taxon, *texts):
    """For each text, the sorted Entrez ids that it can mean."""
    found = projection_of(workspace).resolver(taxon).candidates(texts)
    return [sorted(found[text]) for text in texts]
