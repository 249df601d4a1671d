"""Slides made of cards: key figures, comparisons, plain cards, and quotations."""

import math
from collections.abc import Sequence
from dataclasses import replace

from slides.compose.pen import Pen, stacked
from slides.content import Column, Figure, Item, Quote
from slides.fit import text_width
from slides.geometry import columns, cut_left, cut_top, inset, rows, settled
from slides.scene import Block, Line, height_of
from slides.snapshot import Box


def draw_cards(pen: Pen, area: Box, items: Sequence[Item]) -> list[Block]:
    across = len(items) if len(items) <= 3 else math.ceil(len(items) / 2)
    ink = pen.look.accent if pen.look.cards in ("outline", "round") else pen.look.strong
    headings = [pen.heading(item.heading, ink=ink) for item in items]
    return _grid(pen, area, across, headings, [pen.text(item.text) for item in items], "")


def draw_figures(pen: Pen, area: Box, figures: Sequence[Figure], takeaway: str, row_count: int) -> list[Block]:
    across = math.ceil(len(figures) / row_count)
    room = _text_width(pen, area, across) * 0.94
    largest = 110 if len(figures) == 1 else 68 if across == len(figures) else 48
    values = [line for figure in figures for line in pen.heading(figure.value, largest)]
    widest = max((text_width(line.measured().runs[0]) for line in values), default=0)
    size = max(largest * min(room / max(widest, 1), 1), 26)
    align = "center" if len(figures) == 1 else "left"
    headings = [pen.heading(figure.value, size, pen.look.accent, align) for figure in figures]
    return _grid(pen, area, across, headings, [pen.text(figure.label, align=align) for figure in figures], takeaway)


def draw_comparison(pen: Pen, area: Box, sides: Sequence[Column], takeaway: str) -> list[Block]:
    look, width = pen.look, _text_width(pen, area, len(sides))
    filled = look.cards in ("panel", "round")
    headings = [pen.heading(side.heading, 22, look.ink_on(look.strong) if filled else look.accent) for side in sides]
    bodies = [pen.points(side.points) for side in sides]
    head = max(height_of(heading, width) for heading in headings) + pen.gap * 1.1
    tallest = max(height_of(body, width) for body in bodies)
    band, blocks = pen.over_takeaway(area, head + pen.card_height(tallest, area.height * 0.55), takeaway)
    drawn = []
    for box, heading, body in zip(columns(band, len(sides), pen.gap), headings, bodies, strict=True):
        top, rest = cut_top(box, min(head, box.height / 2), pen.length(6) if look.cards == "round" else 0)
        header = replace(pen.panel("Heading", top), lines=heading, anchor="ctr", padding=(pen.margin, 0, pen.margin, 0))
        drawn.append(replace(header, fill=look.strong) if filled else header)
        drawn += pen.card("Points", rest, body, tallest, edged=look.cards == "rule")
    return drawn + blocks


def draw_quote(pen: Pen, area: Box, slide: Quote) -> list[Block]:
    look = pen.look
    mark = replace(pen.style(130, look.accent), text="“", bold=True)
    margin, body = cut_left(inset(area, (0, 0, area.width * 0.06, 0)), pen.length(100))
    words = [replace(line, font=look.heading_font) for line in pen.text(slide.quote.strip('"“” '), 34, look.strong)]
    source = pen.text(" ".join(slide.attribution.split()), 20, look.muted)
    lines = words + [replace(line, space_before=pen.gap) for line in source]
    mark_height = height_of([mark], margin.width)
    band = settled(body, max(height_of(lines, body.width) + pen.gap, mark_height))
    return [
        Block("Quotation mark", Box(margin.left, band.top, margin.width, mark_height), [mark]),
        Block("Quotation", band, lines, padding=(0, pen.gap * 0.9, 0, 0)),
    ]


def _grid(
    pen: Pen, area: Box, across: int, headings: list[list[Line]], bodies: list[list[Line]], takeaway: str
) -> list[Block]:
    """A short last row is stretched to the full width."""
    grid, tallest = [], 0.0
    for start in range(0, len(headings), across):
        width = _text_width(pen, area, min(across, len(headings) - start))
        grid.append(stacked(headings[start : start + across], bodies[start : start + across], width))
        tallest = max(tallest, *(height_of(lines, width) for lines in grid[-1]))
    height = pen.card_height(tallest, area.height * (0.62 if len(grid) == 1 else 0.44))
    band, blocks = pen.over_takeaway(area, (height + pen.gap) * len(grid) - pen.gap, takeaway)
    cards = []
    for strip, row in zip(rows(band, len(grid), pen.gap), grid, strict=True):
        for box, lines in zip(columns(strip, len(row), pen.gap), row, strict=True):
            cards += pen.card("Card", box, lines, tallest)
    return cards + blocks


def _text_width(pen: Pen, area: Box, across: int) -> float:
    return columns(area, across, pen.gap)[0].width - 2 * pen.margin
