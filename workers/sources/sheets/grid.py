"""Find the tables in a sheet, among its titles, blank rows and footnotes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby, pairwise

from core.errors import InputError
from core.text import storable
from core.translation import tr
from workers.sources.addresses import column_letters
from workers.sources.limits import MAX_CELLS, MAX_ROWS
from workers.sources.material import SourceTable
from workers.sources.numbers import is_gap, is_number, is_year
from workers.sources.prose import one_line
from workers.sources.tables import Row

Position = tuple[int, int]  # a row as a spreadsheet numbers it, and a column from 0
_LONGEST_PREAMBLE = 8
_DATE_HEADING = re.compile(
    r"(?<![a-z])(?<!to[ -])(date|datum|fecha|deadline)(?![a-z])|^(day|month|week)$|日期|日付", re.I
)
_DAY_COUNT = re.compile(r"([345]\d{4}(\.\d+)?)?")  # the years 1982 to 2064
_DATED = re.compile(r"(19|20)\d\d")
_DAY_ZERO = date(1899, 12, 30)


@dataclass
class Grid:
    sheet: str  # empty for a CSV file
    rows: list[Row]  # those that hold anything, with the digits that number formats hide
    rounded: dict[Position, str] = field(default_factory=dict)  # what such cells show instead
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[tuple[Position, int]] = field(default_factory=list)  # each one's first cell and last row


@dataclass
class PlacedTable:
    """A table that knows the address of each cell."""

    sheet: str
    table: SourceTable
    row_numbers: list[int]
    columns: list[int]
    first_row: int
    titles: list[str] = field(default_factory=list)
    footnotes: list[str] = field(default_factory=list)
    has_header: bool = True
    rounded: dict[Position, str] = field(default_factory=dict)
    oddities: list[str] = field(default_factory=list)  # what the reader did about them

    def address(self, row: int, column: int) -> str:
        cell = f"{column_letters(self.columns[column])}{self.row_numbers[row]}"
        return f"{self.sheet}!{cell}" if self.sheet else cell

    @property
    def place(self) -> str:
        first, last = (column_letters(self.columns[end]) for end in (0, -1))
        cells = f"cells {first}{self.first_row}:{last}{max([self.first_row, *self.row_numbers[-1:]])}"
        return f"sheet “{self.sheet}”, {cells}" if self.sheet else cells


class Allowance:
    """Counts a file's rows and cells as they are read, so that a huge one is refused early."""

    def __init__(self) -> None:
        self._rows = self._cells = 0
        # Most of a long sheet's cells repeat, and then share one string.
        self._tidied = lru_cache(maxsize=16_384)(_tidied)

    def filled(self, rows: Iterable[list[str]]) -> Iterator[Row]:
        for number, cells in enumerate(rows, 1):
            cells = list(map(self._tidied, cells))
            while cells and not cells[-1]:
                cells.pop()
            self._rows, self._cells = self._rows + bool(cells), self._cells + len(cells)
            if self._rows > MAX_ROWS or self._cells > MAX_CELLS:
                raise InputError(
                    tr(
                        "It has more than {rows:,} rows or {cells:,} cells, which is the limit.",
                        rows=MAX_ROWS,
                        cells=MAX_CELLS,
                    )
                )
            if cells:
                yield number, cells


def _tidied(cell: str) -> str:
    return " ".join(cell.split()) if cell.isprintable() else one_line(storable(cell))


@dataclass
class _Stack:
    """The rows of one table, or of several side by side."""

    titles: list[str]
    rows: list[Row]
    footnotes: list[str] = field(default_factory=list)


def tables_in(sheet: str, rows: list[Row]) -> list[PlacedTable]:
    tables = []
    for stack in _stacks(rows):
        width = max(len(cells) for _, cells in stack.rows)
        if width * len(stack.rows) > MAX_CELLS * 2:
            raise InputError(tr("Its tables span more than {most:,} cells, which is the limit.", most=MAX_CELLS))
        for _, cells in stack.rows:
            cells += [""] * (width - len(cells))
        placed = [_placed(sheet, stack.rows, columns) for columns in _side_by_side(stack.rows)]
        placed[0].titles, placed[-1].footnotes = stack.titles + placed[0].titles, stack.footnotes
        tables += placed
    return tables


def _stacks(rows: list[Row]) -> list[_Stack]:
    stacks: list[_Stack] = []
    loose: list[Row] = []  # rows of one cell, whose part depends on what follows
    for number, cells in rows:
        if _filled(cells) == 1:
            loose.append((number, cells))
            continue
        stack = stacks[-1] if stacks else None
        if stack and cells == stack.rows[0][1] and not loose and len(stack.rows) > 1 and _is_header(cells):
            continue
        if stack and _is_preamble(stack.rows, cells):
            stack.titles += [_line(row) for row in stack.rows + loose]
            stack.rows = [(number, cells)]
        elif stack is None or (number - stack.rows[-1][0] > 1 and _starts_a_table(cells, stack.rows, bool(loose))):
            stacks.append(_Stack([_line(row) for row in loose], [(number, cells)]))
        else:
            stack.rows += [*loose, (number, cells)]
        loose = []
    if not stacks:
        return [_Stack([], loose)] if loose else []
    last = stacks[-1]
    if len(stacks) > 1 and len(last.rows) == 1 and not last.titles and any(map(is_year, last.rows[0][1][1:])):
        # With nothing under it, its 2000 is an amount and not a heading.
        stacks.pop()
        stacks[-1].rows += last.rows
    if _ends_with_a_note(stacks[-1].rows):
        stacks[-1].footnotes = [_line(row) for row in [stacks[-1].rows.pop(), *loose]]
        return stacks
    # A label with no values, right under the table, is one of its rows.
    while loose and loose[0][0] == stacks[-1].rows[-1][0] + 1 and _is_label(_line(loose[0])):
        stacks[-1].rows.append(loose.pop(0))
    stacks[-1].footnotes = [_line(row) for row in loose]
    return stacks


def _ends_with_a_note(rows: list[Row]) -> bool:
    """As in "Note: | figures are provisional", whose words stand under a column of numbers."""
    if len(rows) < 3:
        return False
    (_, above), (_, last) = rows[-2:]
    is_worded = not any(map(is_value, last)) and ":" in last[0] and _filled(last) == 2
    return is_worded and any(is_value(old) and not is_gap(new) for old, new in zip(above[1:], last[1:], strict=False))


def _is_preamble(rows: list[Row], cells: list[str]) -> bool:
    """Whether the rows so far were lines such as "Exported: | 3 May", above a wider table's header."""
    if len(rows) > _LONGEST_PREAMBLE or _filled(cells) <= 2 or not _is_header(cells):
        return False
    narrow = all(len(row) <= 2 for _, row in rows)
    return narrow and sum(is_value(row[-1]) for _, row in rows) < 2


def _starts_a_table(cells: list[str], above: list[Row], titled: bool) -> bool:
    """Whether a row that follows a gap is a new header, as opposed to more of the same table."""
    if len(above) < 2:
        return False
    if len(cells) > max(len(row) for _, row in above[:50]) + 1:
        return True
    last = above[-1][1]
    words_under_numbers = any(is_value(old) and not is_gap(new) for old, new in zip(last, cells, strict=False))
    return _is_header(cells) and (titled or words_under_numbers or len(cells) > len(above[0][1]))


def _side_by_side(rows: list[Row]) -> list[list[int]]:
    """The columns of each table. An empty column parts two tables only if labels follow it."""
    used = [any(cells[column] for _, cells in rows) for column in range(len(rows[0][1]))]
    groups: list[list[int]] = []
    for filled, run in groupby(range(len(used)), used.__getitem__):
        if not filled:
            continue
        columns = list(run)
        labelled = len(columns) > 1 and not any(is_value(cells[columns[0]]) for _, cells in rows[:20])
        if not groups or (labelled and len(groups[-1]) > 1):
            groups.append(columns)
        else:
            groups[-1] += columns
    return groups


def _placed(sheet: str, rows: list[Row], columns: list[int]) -> PlacedTable:
    if len(columns) < len(rows[0][1]):
        rows = [(number, own) for number, cells in rows if any(own := [cells[column] for column in columns])]
    first_row, header = rows[0]
    has_header = not _is_data(header, rows[1][1]) if len(rows) > 1 else _is_header(header)
    body = rows[1:] if has_header else rows
    titles = []
    if not has_header:
        header = [f"Column {column_letters(column)}" for column in columns]
    elif len(body) > 1 and not all(header[1:]) and _is_subheader(body[0][1], body[1][1]):
        upper = _set_from_the_left(header)
        if _filled(upper[1:]) == 1 and upper[1] and len(upper) > 3 and _DATED.search(upper[1]):
            titles, upper = [upper[1]], [upper[0], *[""] * (len(upper) - 1)]
        header, body = _merged(upper, body[0][1]), body[1:]
    elif len(body) > 1 and _is_units(body[0][1], body[1][1]):
        units = ["" if is_gap(unit) else unit.strip("()[]") for unit in body[0][1]]
        header = [f"{name} ({unit})" if unit else name for name, unit in zip(header, units, strict=True)]
        body = body[1:]
    _write_out_dates(header, body)
    table = SourceTable.model_construct(header=header, rows=[cells for _, cells in body])
    return PlacedTable(sheet, table, [number for number, _ in body], columns, first_row, titles, has_header=has_header)


def _is_data(first: list[str], second: list[str]) -> bool:
    """Whether the first row is like the next. Headings may be numbers too, but then they count up: 1, 2, 3."""
    numbers = [cell for cell in first[1:] if is_number(cell)]
    if len(numbers) > 2 and numbers == [str(n) for n in range(1, len(numbers) + 1)]:
        return False
    pairs = [(is_value(above), is_number(below)) for above, below in zip(first, second, strict=True)]
    return any(above for above, _ in pairs) and all(above == below for above, below in pairs)


def _is_subheader(cells: list[str], below: list[str]) -> bool:
    return all(cells[1:]) and _is_header(cells) and any(map(is_value, below[1:]))


def _is_units(cells: list[str], below: list[str]) -> bool:
    """A row with no label, and a word such as "kg" over the numbers."""
    over_numbers = [cell for cell, value in zip(cells, below, strict=True) if cell and is_value(value)]
    unlabelled = cells[0].lower() in ("", "unit", "units") or cells[0] in over_numbers
    return unlabelled and _is_header(cells) and not all(map(is_gap, over_numbers))


def _write_out_dates(header: list[str], body: list[Row]) -> None:
    """A date that has lost its format is a count of days, which must not be charted as an amount."""
    for column in (index for index, name in enumerate(header) if _DATE_HEADING.search(name)):
        if all(_DAY_COUNT.fullmatch(cells[column]) for _, cells in body):
            for _, cells in body:
                cells[column] = cells[column] and (_DAY_ZERO + timedelta(int(cells[column][:5]))).isoformat()


def _set_from_the_left(upper: list[str]) -> list[str]:
    """Accounts put a period at the right end of the columns that it heads. It is moved to the first of them."""
    captions = [index for index, cell in enumerate(upper) if index and cell]
    if not captions or upper[1] or not upper[-1] or not all(_DATED.search(upper[index]) for index in captions):
        return upper
    moved = [upper[0], *[""] * (len(upper) - 1)]
    for before, index in pairwise([0, *captions]):
        moved[before + 1] = upper[index]
    return moved


def _merged(upper: list[str], lower: list[str]) -> list[str]:
    """A heading over several columns is stored in the first of them."""
    names, over = [], ""
    for above, below in zip(upper, lower, strict=True):
        over = above or over
        names.append(f"{over} {below}".strip())
        over = over if below else ""
    return names


def _is_header(cells: list[str]) -> bool:
    return not any(map(is_value, cells))


def is_value(cell: str) -> bool:
    return is_number(cell) and not is_year(cell)


def _is_label(text: str) -> bool:
    return len(text.split()) <= 3 and ":" not in text and text[0].isalnum()


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _line(row: Row) -> str:
    return " ".join(filter(None, row[1]))
