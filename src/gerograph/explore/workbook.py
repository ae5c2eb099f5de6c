"""Writes a workbook a row at a time. A text is never taken for a formula or an address."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import xlsxwriter

from gerograph.errors import GerographError

MOST_ROWS, LONGEST_CELL = 1_048_575, 32_767  # in a sheet, below its header


def check_fits_a_sheet(name: str, rows: int) -> None:
    if rows > MOST_ROWS:
        raise GerographError(
            f"{name} has {rows:,} rows, and a sheet holds {MOST_ROWS:,}. Use another format."
        )


def write_sheets(path: Path, sheets: Mapping[str, Iterable[Sequence[object]]]) -> None:
    """Each sheet's first row is its header. None and NaN are empty cells."""
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for place, row in enumerate(rows):
                for column, value in enumerate(row):
                    if isinstance(value, bool):
                        sheet.write_boolean(place, column, value)
                    elif isinstance(value, float | int) and not math.isinf(value):
                        if not math.isnan(value):
                            sheet.write_number(place, column, value)
                    elif value not in (None, "") and sheet.write_string(place, column, str(value)):
                        raise GerographError(
                            f"Row {place:,} of {name} has a cell of over {LONGEST_CELL:,} "
                            "characters, which a sheet can't hold. Use another format."
                        )
