"""Adjust a part of a table: restyle its text, header, a row, a column or a cell, or move a row."""

import re

from slides import operations as op
from slides.snapshot import Cell, Shape, Slide
from workers.revision.binding import text
from workers.revision.binding.finding import counted_place, folded, moved_to, place_of
from workers.revision.contract import Change, Direct, StyleChange


def adjust_table(slide: Slide, what: str, how: str) -> Change | None:
    """None if the step is about something else, or about the table as an object."""
    named = [(table, cells) for table in slide.with_role("table") if (cells := _cells_named(table, what))]
    if len(named) != 1:
        return None
    ((table, cells),) = named
    rows, looks = {cell.row for cell in cells}, dict(text.looks(how))
    if len(rows) == 1 and (row := min(rows)) and (order := moved_to(range(1, len(table.rows)), row, how)):
        moves = [(place, table.rows[old]) for place, old in enumerate(order, 1) if place != old]
        writes = [op.SetCell(slide.id, table.index, r, c, words) for r, row_ in moves for c, words in enumerate(row_)]
        return Direct(slides=[slide.id], parts=["body"], operations=list(writes))
    if not looks or ("font" in looks and how.islower()) or (what == "table" and looks.keys() & {"size", "align"}):
        return None
    lines = [(table.index, line) for cell in cells for line in cell.lines]
    return StyleChange(slides=[slide.id], settings=text.settings(("body",), how), lines=lines)


def _cells_named(table: Shape, what: str) -> list[Cell]:
    rows, name = table.rows, re.sub(r"^(the )?(table('s)? )?| (row|column|cell)$", "", what)
    if what == "table" or (name != what and name in ("text", "font", "cells")):
        return list(table.cells)
    row = 0 if re.fullmatch("headers?", name) else place_of(name, ["", *(row[0] for row in rows[1:])])
    column = place_of(name, rows[0])
    if row is None and column is None and re.search("row|column", what):
        counted = counted_place(what, len(rows) - 1 if "row" in what else len(rows[0]))
        row, column = (None if counted is None else counted + 1, None) if "row" in what else (None, counted)
    if row is not None and not what.endswith("cell"):
        return [cell for cell in table.cells if cell.row == row]
    if column is not None and not what.endswith("cell"):
        return [cell for cell in table.cells if cell.column == column]
    return [cell for cell in table.cells if folded("".join(rows[cell.row][cell.column : cell.column + 1])) == name]
