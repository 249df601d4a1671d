"""Read a spreadsheet into tables that know their cells' addresses, and those into sections."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from core.translation import tr
from core.translation.wording import joined
from slides.content import Point
from workers.sources.addresses import column_letters
from workers.sources.material import Material, Section, SourceTable
from workers.sources.numbers import column_marks, is_gap, is_number, read_number
from workers.sources.sheets.delimited import read_delimited
from workers.sources.sheets.grid import PlacedTable
from workers.sources.sheets.visible import hidden_parts, visible_tables
from workers.sources.sheets.workbook import read_workbook
from workers.sources.tables import DataTable

# The names that programs give, and keys that mean nothing to a reader.
_UNNAMED = re.compile(r"(sheet|tabelle|feuil|hoja|blad|foglio|工作表|シート) ?\d*|[\da-f-]{20,}", re.IGNORECASE)
_LONGEST_TITLE = 100


@dataclass
class Spreadsheet:
    name: str
    tables: list[PlacedTable]
    remarks: list[str]
    _data: dict[str, DataTable] = field(default_factory=dict, init=False, repr=False)  # by place

    def material(self) -> Material:
        filled = [placed for placed in self.tables if placed.table.rows or len(placed.columns) == 1]
        bare = [
            tr("{name} has headings but no rows at {place}.", name=self.name, place=p.place)
            for p in self.tables
            if not p.table.rows
        ]
        if not filled:
            return Material(remarks=self.remarks + bare[:1])
        return Material(sections=list(map(self._section, self.tables)), remarks=list(self.remarks))

    def _section(self, placed: PlacedTable) -> Section:
        lines, table = [line.lstrip("# ") for line in placed.titles], placed.table
        heading = lines.pop(0) if lines and len(lines[0]) <= _LONGEST_TITLE else ""
        if not heading and not _UNNAMED.fullmatch(placed.sheet):
            heading = placed.sheet
        section = Section(
            heading=heading or title_from(self.name),
            depth=2,
            notes="\n".join(lines + placed.footnotes),
            origin=f"{self.name}, {placed.place}",
        )
        if len(table.header) == 1 and len(table.rows) < 100 and not any(is_number(row[0]) for row in table.rows):
            # One column of words is a list.
            items = [table.header, *table.rows] if placed.has_header else table.rows
            section.points = [Point(text=row[0]) for row in items]
        elif not table.rows:
            # A lone row may be a label and its value.
            section.points = [Point(text=" · ".join(filter(None, table.header)))]
        else:
            section.table, section.data = _as_shown(placed), self.data(placed)
        return section

    def data(self, placed: PlacedTable) -> DataTable:
        if placed.place not in self._data:
            self._data[placed.place] = self._read_columns(placed)
        return self._data[placed.place]

    def _read_columns(self, placed: PlacedTable) -> DataTable:
        return DataTable.of(
            placed.table.header,
            placed.table.rows,
            placed.row_numbers,
            [column_letters(column) for column in placed.columns],
            source=self.name,
            place=placed.place,
            sheet=placed.sheet,
            titles=placed.titles,
            footnotes=placed.footnotes,
            oddities=placed.oddities,
        )


def _as_shown(placed: PlacedTable) -> SourceTable:
    """With its numbers rounded as their formats show them."""
    if not placed.rounded:
        return placed.table
    rows = [
        [placed.rounded.get((number, column), cell) for column, cell in zip(placed.columns, cells, strict=True)]
        for number, cells in zip(placed.row_numbers, placed.table.rows, strict=True)
    ]
    return SourceTable.model_construct(header=placed.table.header, rows=rows)


def title_from(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", PurePosixPath(name).stem).strip()
    return words[:1].upper() + words[1:]


def from_workbook(data: bytes, name: str) -> Spreadsheet:
    book = read_workbook(data)
    remarks = list(book.remarks(name))
    hidden = [
        tr("{parts} of “{sheet}”", parts=parts, sheet=grid.sheet)
        for grid in book.grids
        if (parts := hidden_parts(grid))
    ]
    if hidden:
        remarks.append(tr("In {name} I left out {parts}.", name=name, parts=joined(hidden[:5])))
    tables = [table for grid in book.grids for table in visible_tables(grid)]
    return Spreadsheet(name, tables, remarks + _doubts(tables, name, doubtful=""))


def from_text(text: str, name: str) -> Spreadsheet:
    grid, delimiter = read_delimited(text)
    tables = visible_tables(grid)
    # Files are saved with semicolons where the comma is the decimal mark.
    return Spreadsheet(name, tables, _doubts(tables, name, doubtful=".," if delimiter == ";" else "."))


def _doubts(tables: list[PlacedTable], name: str, doubtful: str) -> list[str]:
    """The first doubt of each kind, so that the reply stays short."""
    remarks: dict[str, str] = {}
    for placed in tables:
        if not placed.has_header and len(placed.columns) > 1 and len(placed.table.rows) > 1:
            remarks.setdefault(
                "header",
                tr("{name} has no heading row at {place}, so I named its columns.", name=name, place=placed.place),
            )
        rows = placed.table.rows
        for column, mark in enumerate(column_marks(rows)):
            cells = [row[column] for row in rows[:1000]]
            filled = [cell for cell in cells if not is_gap(cell)]
            strays = [cell for cell in filled if not read_number(cell, mark or ".")]
            if strays and len(strays) <= len(filled) / 4 and column:
                where = placed.address(cells.index(strays[0]), column)
                remarks.setdefault(
                    "stray", tr("In {name}, {cell} is not a number like the rest of its column.", name=name, cell=where)
                )
            unsure = next((cell for cell in filled if set(cell) & set(doubtful)), None)
            if unsure and mark is None and not strays and (number := read_number(unsure)):
                remarks.setdefault(
                    "mark",
                    tr(
                        "In {name}, {cell} holds “{text}”, which I read as {number:f}. If that is wrong, attach it as "
                        ".xlsx.",
                        name=name,
                        cell=placed.address(cells.index(unsure), column),
                        text=unsure,
                        number=number.value.normalize(),
                    ),
                )
    return list(remarks.values())
