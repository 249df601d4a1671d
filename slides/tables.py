"""Measure and draw native tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from slides.colors import Ink, is_dark
from slides.drawing import ShapeWriter, emu
from slides.fit import cautious_font, text_height, text_width
from slides.frame import Frame
from slides.look import Look
from slides.scene import Line
from slides.snapshot import Box, Paragraph, Run
from slides.xml import DECLARATIONS, find_all, parse

TABLE_STYLE_ID = "{8D1E5C70-3B6A-4F29-9C41-7A2E0B5D6F13}"
# Lengths are for a 960 by 540 page.
_SIZES = (20, 18, 16, 14, 12)
_SIDE_MARGIN, _END_MARGIN = 12, 6
_ROOMY_ROW = 60
_MOST_ROWS = 40
_NUMERIC = re.compile(r"[-+−(~<>]?[^\w\s]?\s?\d[\d.,\s]*[^\d\s]{0,3}")


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[str]]  # the header first
    size: int
    box: Box
    widths: list[float]
    heights: list[float]
    unit: float


def fit_table(rows: Sequence[Sequence[str]], frame: Frame, look: Look) -> Grid | None:
    """The largest text at which all rows fit the frame. None if even the smallest does not."""
    if len(rows) > _MOST_ROWS:
        return None
    font, box, unit = cautious_font(look.body_font.name), frame.outer, frame.unit
    sides, ends = 2 * _SIDE_MARGIN * unit, 2 * _END_MARGIN * unit
    for nominal in _SIZES:
        size = max(round(max(nominal * look.scale, _SIZES[-1]) * unit), 6)
        if len(rows) * (size + ends) > box.height:
            continue
        cells = [[Run(text, size, font, bold=index == 0) for text in row] for index, row in enumerate(rows)]
        columns = list(zip(*cells, strict=True))
        least = [max(_longest_word(cell) for cell in column) + sides for column in columns]
        if sum(least) > box.width and nominal != _SIZES[-1]:
            continue
        natural = [max(map(text_width, column)) * 1.03 + sides for column in columns]
        widths = _share(box.width, least, natural)
        heights = [
            max(text_height([Paragraph((cell,))], width - sides) for cell, width in zip(row, widths, strict=True))
            + ends
            for row in cells
        ]
        if (spare := box.height - sum(heights)) >= 0:
            heights = [min(height + spare / len(rows), max(height + ends, _ROOMY_ROW * unit)) for height in heights]
            return Grid(rows, size, Box(box.left, box.top, box.width, sum(heights)), widths, heights, unit)
    return None


def add_table(shapes: Any, grid: Grid, look: Look, writer: ShapeWriter) -> Any:
    box = grid.box
    graphic = shapes.add_table(1, 1, emu(box.left), emu(box.top), emu(box.width), emu(box.height))
    numeric = [
        index > 0 and _mostly_numbers([row[index] for row in grid.rows[1:]]) for index in range(len(grid.widths))
    ]
    side, end = emu(_SIDE_MARGIN * grid.unit), emu(_END_MARGIN * grid.unit)
    margins = f'<a:tcPr marL="{side}" marR="{side}" marT="{end}" marB="{end}" anchor="ctr"/>'
    font = None if look.body_font.reference else look.body_font
    rows = ""
    for index, (row, height) in enumerate(zip(grid.rows, grid.heights, strict=True)):
        # LibreOffice may not apply a table style's text colour, and its black is lost on a dark ground.
        ink = (look.text if index else _header_ink(look)) if is_dark(look.ground.rgb) else None
        rows += f'<a:tr h="{emu(height)}">'
        for text, is_number in zip(row, numeric, strict=True):
            align, bold = "right" if is_number else "left", None if index else True
            paragraph = writer.paragraph_xml(Line(text, size=grid.size, bold=bold, ink=ink, font=font, align=align))
            rows += f"<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{paragraph}</a:txBody>{margins}</a:tc>"
        rows += "</a:tr>"
    columns = "".join(f'<a:gridCol w="{emu(width)}"/>' for width in grid.widths)
    style = f'<a:tblPr firstRow="1" bandRow="1"><a:tableStyleId>{TABLE_STYLE_ID}</a:tableStyleId></a:tblPr>'
    table = parse(f"<a:tbl {DECLARATIONS}>{style}<a:tblGrid>{columns}</a:tblGrid>{rows}</a:tbl>")
    find_all(graphic.element, ".//a:graphicData")[0][:] = [table]
    return graphic


def table_style_xml(look: Look) -> str:
    """One style for all of a deck's tables, so that rows added by hand match."""

    def part(name: str, text: Ink, fill: Ink | None, **borders: Ink) -> str:
        font = '<a:fontRef idx="minor"><a:prstClr val="black"/></a:fontRef>'
        weight = ' b="on"' if name == "firstRow" else ""
        edges = "".join(f'<a:{side}><a:ln w="{emu(1)}">{ink.fill}</a:ln></a:{side}>' for side, ink in borders.items())
        return (
            f"<a:{name}><a:tcTxStyle{weight}>{font}{text.xml}</a:tcTxStyle><a:tcStyle><a:tcBdr>{edges}</a:tcBdr>"
            f"<a:fill>{fill.fill if fill else '<a:noFill/>'}</a:fill></a:tcStyle></a:{name}>"
        )

    if look.cards == "rule":
        parts = part("wholeTbl", look.text, None, top=look.text, bottom=look.text)
        parts += part("firstRow", _header_ink(look), None, top=look.text, bottom=look.text)
    elif look.cards == "outline":
        parts = part("wholeTbl", look.text, None, bottom=look.rule, insideH=look.rule)
        parts += part("firstRow", _header_ink(look), look.panel, bottom=look.accent)
    else:
        parts = part("wholeTbl", look.text, None, bottom=look.rule) + part("band2H", look.text, look.panel)
        parts += part("firstRow", _header_ink(look), look.strong)
    return f'<a:tblStyle {DECLARATIONS} styleId="{TABLE_STYLE_ID}" styleName="Deckmate">{parts}</a:tblStyle>'


def _header_ink(look: Look) -> Ink:
    return look.accent if look.cards in ("rule", "outline") else look.ink_on(look.strong)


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


def _mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(bool(_NUMERIC.fullmatch(cell)) for cell in filled) > len(filled) * 0.6
