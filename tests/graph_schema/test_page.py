from pathlib import Path

from gerograph.graph_schema.page import schema_page


def test_the_schema_page_is_current():
    written = (Path(__file__).parents[2] / "docs" / "schema.md").read_text(encoding="utf-8")
    assert written == schema_page() + "\n", "python -m gerograph.graph_schema.page > docs/schema.md"
