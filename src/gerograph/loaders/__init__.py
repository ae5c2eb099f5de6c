"""One module per file format: a file in, tables out. No database code."""
