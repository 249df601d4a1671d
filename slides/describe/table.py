"""A table in words: its cells as `set_cells` takes them, its merges, and where each style is used."""

import json
from collections.abc import Collection, Iterator

from slides.describe.styles import color_text, paragraph_style
from slides.markup import write_line
from slides.snapshot import Cell, Shape

_MOST_NAMED_CELLS = 12


def table_lines(table: Shape, theme_fonts: Collection[str]) -> Iterator[str]:
    widths, heights = ([round(length) for length in lengths] for lengths in (table.column_widths, table.row_heights))
    yield f"widths {widths}, heights {heights[0] if len(set(heights)) == 1 else heights}"
    for row in range(len(table.row_heights)):
        texts = [None if cell.is_covered else _markup(table, cell) for cell in table.cells if cell.row == row]
        yield f"{row + 1}| {json.dumps(texts, ensure_ascii=False, separators=(',', ':'))}"
    shown = [cell for cell in table.cells if not cell.is_covered]
    if merged := [_area(cell) for cell in shown if max(cell.row_span, cell.column_span) > 1]:
        yield f"merged: {', '.join(merged)}"
    users: dict[str, list[Cell]] = {}
    for cell in shown:
        for phrase in _phrases(table, cell, theme_fonts):
            users.setdefault(phrase, []).append(cell)
    places: dict[str, list[str]] = {}
    for phrase, cells in users.items():
        judged = shown if phrase.startswith("fill") else [cell for cell in shown if _markup(table, cell)]
        places.setdefault(_where(set(cells), set(judged)), []).append(phrase)
    yield "; ".join(f"{where}: {' '.join(phrases)}" for where, phrases in places.items())


def _markup(table: Shape, cell: Cell) -> str:
    return "\n".join(write_line(table.paragraphs[line]) for line in cell.lines)


def _area(cell: Cell) -> str:
    return f"r{cell.row + 1}c{cell.column + 1}-r{cell.row + cell.row_span}c{cell.column + cell.column_span}"


def _phrases(table: Shape, cell: Cell, theme_fonts: Collection[str]) -> list[str]:
    written = [table.paragraphs[line] for line in cell.lines if table.paragraphs[line].text]
    phrases = list(paragraph_style(written[0], theme_fonts).values()) if written else []
    return phrases + ([f"fill {color_text(cell.fill, cell.fill_name)}"] if cell.fill else [])


def _where(cells: set[Cell], every: set[Cell]) -> str:
    """Whole rows and columns where it can, and then single cells."""
    if cells >= every:
        return "all"
    lacking = every - cells
    rows = {cell.row for cell in cells} - {cell.row for cell in lacking}
    rest = [cell for cell in cells if cell.row not in rows]
    if not rest and {cell.row for cell in lacking} == {0}:
        return "all but row 1"
    columns = {cell.column for cell in rest} - {cell.column for cell in lacking}
    single = sorted((cell.row + 1, cell.column + 1) for cell in rest if cell.column not in columns)
    named = [f"{name} {_numbers(places)}" for name, places in (("rows", rows), ("columns", columns)) if places]
    named += [f"r{row}c{column}" for row, column in single[:_MOST_NAMED_CELLS]]
    return " ".join(named) + (" and more" if len(single) > _MOST_NAMED_CELLS else "")


def _numbers(places: set[int]) -> str:
    return ",".join(str(place + 1) for place in sorted(places))
