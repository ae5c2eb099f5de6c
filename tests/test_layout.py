import ast
from pathlib import Path

import gerograph

FROM_THE_TOP = [
    "cli",
    "web",
    "workspace",
    "run",
    "recipes",
    "studies",
    "report",
    "export",
    "explore",
    "training",
    "features",
    "derived",
    "store",
    "loaders",
    "identifiers",
    "cypher",
    "ml",
    "network",
    "graph_schema",
]
PACKAGE = Path(gerograph.__file__).parent


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module == "gerograph":
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith("gerograph."):
            yield node.module.split(".")[1]


def test_each_folder_imports_only_from_those_below_it():
    upward = [
        (path.relative_to(PACKAGE), other)
        for place, folder in enumerate(FROM_THE_TOP)
        for path in (PACKAGE / folder).rglob("*.py")
        for other in imported_parts(path)
        if other in FROM_THE_TOP[:place]
    ]
    assert upward == []
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= set(FROM_THE_TOP)
