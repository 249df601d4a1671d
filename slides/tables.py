"""Measure and draw native tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from slides.fit import text_height, text_width
from slides.snapshot import Paragraph, Run
from slides.template import Frame
from slides.xml import find_all

_SIZES = (18, 16, 14, 12)
_SIDE_MARGIN, _END_MARGIN = 12, 6
_ROOMY_ROW = 46
_NUMERIC = re.compile(r"[-+−(~<>]?[^\w\s]?\s?\d[\d.,\s]*[^\d\s]{0,3}")


@dataclass(frozen=True)
class Grid:
    size: int
    widths: list[float]
    heights: list[float]


def fit_table(rows: Sequence[Sequence[str]], frame: Frame) -> Grid | None:
    """The largest text at which all rows, the header first, fit the frame. None if even the smallest does not."""
    font = frame.levels[0].runs[0].font
    for size in _SIZES:
        cells = [[Run(text, size, font, bold=index == 0) for text in row] for index, row in enumerate(rows)]
        columns = list(zip(*cells, strict=True))
        least = [max(_longest_word(cell) for cell in column) + 2 * _SIDE_MARGIN for column in columns]
        if sum(least) > frame.outer.width and size != _SIZES[-1]:
            continue
        natural = [max(map(text_width, column)) * 1.03 + 2 * _SIDE_MARGIN for column in columns]
        widths = _share(frame.outer.width, least, natural)
        heights = [max(map(_cell_height, row, widths)) for row in cells]
        if (spare := frame.outer.height - sum(heights)) >= 0:
            return Grid(size, widths, [min(h + spare / len(rows), max(h + 8, _ROOMY_ROW)) for h in heights])
    return None


def add_table(shapes: Any, rows: Sequence[Sequence[str]], grid: Grid, frame: Frame, style_id: str) -> Any:
    box = frame.outer
    graphic = shapes.add_table(len(rows), len(rows[0]), Pt(box.left), Pt(box.top), Pt(box.width), Pt(box.height))
    table = graphic.table
    find_all(graphic.element, ".//a:tableStyleId")[0].text = style_id
    for row, height in zip(table.rows, grid.heights, strict=True):
        row.height = Pt(height)
    for index, (column, width) in enumerate(zip(table.columns, grid.widths, strict=True)):
        column.width = Pt(width)
        numeric = index > 0 and _mostly_numbers([row[index] for row in rows[1:]])
        for line, row in enumerate(rows):
            cell = table.cell(line, index)
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            cell.margin_left = cell.margin_right = Pt(_SIDE_MARGIN)
            cell.margin_top = cell.margin_bottom = Pt(_END_MARGIN)
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = PP_ALIGN.RIGHT if numeric else PP_ALIGN.LEFT
            # An empty cell would otherwise be as tall as the default text.
            paragraph._p.get_or_add_endParaRPr().set("sz", str(grid.size * 100))
            if row[index]:
                run = paragraph.add_run()
                run.text, run.font.size = row[index], Pt(grid.size)
                if line == 0:
                    run.font.bold = True
    return graphic


def _share(total: float, least: list[float], natural: list[float]) -> list[float]:
    """Columns get their natural width, or give up in proportion what they can spare by wrapping."""
    if sum(natural) <= total:
        return [width + (total - sum(natural)) / len(natural) for width in natural]
    if sum(least) >= total:
        return [width * total / sum(least) for width in least]
    wants = [max(most - fewest, 0) ** 0.5 for most, fewest in zip(natural, least, strict=True)]
    return [fewest + (total - sum(least)) * want / sum(wants) for fewest, want in zip(least, wants, strict=True)]


def _longest_word(cell: Run) -> float:
    words = (Run(word, cell.size, cell.font, cell.bold) for word in cell.text.split())
    return min(max(map(text_width, words), default=0) * 1.03, cell.size * 10)


def _cell_height(cell: Run, width: float) -> float:
    return text_height([Paragraph((cell,))], width - 2 * _SIDE_MARGIN) + 2 * _END_MARGIN


def _mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(bool(_NUMERIC.fullmatch(cell)) for cell in filled) > len(filled) * 0.6
