"""Read an Excel workbook's visible sheets."""

import io
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any

from core.errors import InputError
from core.text import counted, listed
from workers.sources.limits import MAX_SHEETS
from workers.sources.sheets.formats import shown
from workers.sources.sheets.grid import Allowance, Grid, column_letters

Position = tuple[int, int]  # row and column, from 0

# It warns of each feature that it would drop on saving, quoting the user's sheet names.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(data: bytes, name: str, exact: bool = False) -> tuple[list[Grid], list[str]]:
    """The sheets, and remarks on what could not be read."""
    book, allowance, grids, unsaved = _opened(data, results=False), Allowance(), [], []
    if len(book.worksheets) > MAX_SHEETS:
        raise InputError(f"It has more than {MAX_SHEETS} sheets, which is the limit.")
    # A book shows either its formulas or their results. Most long exports have none, and are read just once.
    results = cache(lambda: _opened(data, results=True))
    hidden = [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]
    for sheet in (sheet for sheet in book.worksheets if sheet.title not in hidden):
        formulas: set[Position] = set()
        grid = Grid(sheet.title, list(allowance.filled(_cells(sheet, formulas, exact))))
        missing = _fill_in(grid, formulas, results()[sheet.title], exact) if formulas else []
        unsaved += [f"{sheet.title}!{column_letters(column)}{row + 1}" for row, column in missing]
        grids.append(grid)
    remarks = [f"I left out the hidden sheets of {name}: {listed(hidden[:5])}."] if hidden else []
    if unsaved:
        remarks.append(
            f"{name} has {counted(len(unsaved), 'formula')} with no saved result, starting at {unsaved[0]}, "
            "which I left empty. Open it in Excel, save it and attach it again."
        )
    return grids, remarks


def _opened(data: bytes, results: bool) -> Any:
    import openpyxl

    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False, data_only=results)


def _rows(sheet: Any) -> Iterator[Any]:
    # Some programs write a wrong size, which would hide cells.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _cells(sheet: Any, formulas: set[Position], exact: bool) -> Iterator[list[str]]:
    for index, row in enumerate(_rows(sheet)):
        formulas.update((index, column) for column, cell in enumerate(row) if cell.data_type == "f")
        yield ["=" if cell.data_type == "f" else _shown(cell, exact) for cell in row]


def _shown(cell: Any, exact: bool) -> str:
    if cell.value is None or isinstance(cell.value, str):
        return cell.value or ""
    return shown(cell.value, cell.number_format or "", exact)


def _fill_in(grid: Grid, formulas: set[Position], results: Any, exact: bool) -> list[Position]:
    """Put the saved results in place of the formulas. Returns those that have none."""
    rows, missing, zeros = dict(grid.rows), [], []
    for index, row in enumerate(_rows(results)):
        for column, cell in enumerate(row):
            if (index, column) in formulas:
                rows[index + 1][column] = " ".join(_shown(cell, exact).split())
                if cell.value is None and cell.data_type != "str":
                    missing.append((index, column))
                elif cell.value == 0:
                    zeros.append((index, column))
    # Some programs that write workbooks put 0 for every result.
    if len(zeros) == len(formulas) > 1:
        missing = zeros
    for row_index, column in missing:
        rows[row_index + 1][column] = ""
    grid.rows = [(number, cells) for number, cells in grid.rows if any(cells)]
    return missing
