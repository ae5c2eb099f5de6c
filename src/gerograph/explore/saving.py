"""Saves a table for a spreadsheet, in which every text stays text."""

from pathlib import Path

import pandas as pd

from gerograph.safe_files import inert_text, output_path, replacing

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
TABLE_SUFFIXES = (".tsv", ".csv", ".xlsx")


def save_table(table: pd.DataFrame, path: str | Path) -> None:
    path = output_path(path, TABLE_SUFFIXES)
    lists = [name for name, dtype in table.dtypes.items() if dtype == "object"]
    joined = {name: table[name].map(_joined).astype("str") for name in lists}
    table = table.assign(**joined)
    with replacing(path) as draft:
        if path.suffix.lower() == ".xlsx":
            from gerograph.explore.workbook import check_fits_a_sheet, write_sheets

            check_fits_a_sheet("The table", len(table))
            rows = table.astype(object).where(table.notna(), None).to_numpy().tolist()
            write_sheets(draft, {"Sheet1": [table.columns.tolist(), *rows]})
        else:
            separator = "," if path.suffix.lower() == ".csv" else "\t"
            inert_text(table).to_csv(draft, sep=separator, index=False)


def _joined(value: object) -> object:
    return ", ".join(value) if isinstance(value, list) else value
