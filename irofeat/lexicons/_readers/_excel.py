"""Rows of an Excel workbook."""

from zipfile import BadZipFile

import pandas as pd

from irofeat.lexicons._readers._base import ReadRequest, Row
from irofeat.lexicons._readers._table import find_header


def read_sheet(request: ReadRequest) -> list[Row]:
    """Return the rows of the only sheet that has a header, else of the only one in use."""
    try:
        book = pd.read_excel(
            request.path, None, header=None, dtype=str, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError) as error:
        raise request.error("it is not an Excel workbook. If it is text, name it .csv.") from error

    sheets = {name: _rows(sheet) for name, sheet in book.items() if not sheet.empty}
    headed = [name for name, rows in sheets.items() if find_header(rows, request) is not None]
    candidates = headed or list(sheets)
    if len(candidates) > 1:
        raise request.error(
            f"each of the sheets {candidates} may be the lexicon. Name its columns with term= "
            "and values=, or save it as a file of its own."
        )
    return sheets[candidates[0]] if candidates else []


def _rows(sheet: pd.DataFrame) -> list[Row]:
    table = sheet.fillna("").to_numpy()  # Error cells, such as #N/A, arrive as NaN.
    return [Row(line, [cell.strip() for cell in cells]) for line, cells in enumerate(table, 1)]
