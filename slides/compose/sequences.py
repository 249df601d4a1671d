"""Timelines and processes. Each runs across the slide, or down it when there is more to say."""

from collections.abc import Sequence
from dataclasses import replace

from slides.compose.pen import Pen, stacked
from slides.content import Item
from slides.fit import text_width
from slides.geometry import centered, columns, cut_left, cut_top, rows, settled
from slides.scene import Block, Line, height_of
from slides.snapshot import Box

Step = tuple[int, Item]
# About five lines. More is hard to read in a narrow column, so the drawing across gives way to the one down.
_TALLEST_TEXT = 125


def timeline_across(pen: Pen, area: Box, items: Sequence[Item]) -> list[Block]:
    width = columns(area, len(items), pen.gap)[0].width
    dates = [pen.heading(item.heading, 26, pen.look.accent) for item in items]
    texts = [pen.text(item.text) for item in items]
    date_height = max(height_of(date, width) for date in dates)
    text_height = max(height_of(text, width - 2 * pen.margin * 0.75) for text in texts)
    if max(date_height * 1.6, text_height) > pen.length(_TALLEST_TEXT):
        return []
    inner = replace(pen, scale=pen.scale * 0.75)  # for narrower margins
    axis_height = pen.length(52)
    below = inner.card_height(text_height, area.height * 0.36) if any(texts) else 0
    band = settled(area, date_height + axis_height + below)
    axis = Box(band.left, band.top + date_height, band.width, axis_height)
    blocks = [Block("Axis", centered(axis, axis.width, 2 * pen.unit), fill=pen.look.rule)]
    for box, date, text in zip(columns(band, len(items), pen.gap), dates, texts, strict=True):
        above, rest = cut_top(box, date_height, axis_height)
        blocks.append(_dot(pen, Box(box.left, axis.top, pen.length(18), axis_height)))
        blocks.append(Block("Date", above, date, anchor="b"))
        blocks += inner.card("Event", rest, text, text_height, edged=False) if text else []
    return blocks


def timeline_down(pen: Pen, area: Box, items: Sequence[Item]) -> list[Block]:
    dates = [pen.heading(item.heading, 22, pen.look.accent, "right") for item in items]
    date_width, axis_width = min(_widest(dates), area.width * 0.3), pen.length(60)
    strips = rows(settled(area, len(items) * pen.length(96)), len(items), 0)
    first, last = strips[0], strips[-1]
    axis = Box(area.left + date_width, first.top + first.height / 2, axis_width, last.top - first.top)
    blocks = [Block("Axis", centered(axis, 2 * pen.unit, axis.height), fill=pen.look.rule)]
    for strip, date, item in zip(strips, dates, items, strict=True):
        left, rest = cut_left(strip, date_width, axis_width)
        blocks.append(_dot(pen, Box(axis.left, strip.top, axis_width, strip.height)))
        blocks += [Block("Date", left, date, anchor="ctr"), Block("Event", rest, pen.text(item.text), anchor="ctr")]
    return blocks


def process_across(pen: Pen, area: Box, steps: Sequence[Step]) -> list[Block]:
    inner = replace(pen, scale=pen.scale * 0.75)  # for narrower margins
    width = columns(area, len(steps), inner.gap)[0].width - 2 * inner.margin
    headings = [pen.heading(item.heading, 22) for _, item in steps]
    stacks = stacked(headings, [pen.text(item.text, 19) for _, item in steps], width)
    tallest, arrow_height = max(height_of(lines, width) for lines in stacks), pen.length(50)
    if tallest > pen.length(_TALLEST_TEXT + 50):
        return []
    band = settled(area, arrow_height + inner.gap / 2 + inner.card_height(tallest, area.height * 0.5))
    blocks = []
    for box, (number, _), lines in zip(columns(band, len(steps), inner.gap), steps, stacks, strict=True):
        top, rest = cut_top(box, arrow_height, inner.gap / 2)
        label = pen.heading(str(number), 22, pen.look.ink_on(pen.look.accent))
        arrow = Block("Step number", top, label, pen.look.accent, geometry="homePlate", corner=pen.length(18))
        blocks.append(replace(arrow, anchor="ctr", padding=(inner.gap, 0, 0, 0)))
        blocks += inner.card("Step", rest, lines, tallest, edged=False)
    return blocks


def process_down(pen: Pen, area: Box, steps: Sequence[Step]) -> list[Block]:
    headings = [pen.heading(item.heading, 22) for _, item in steps]
    widest = min(_widest(headings), area.width * (0.32 if any(item.text for _, item in steps) else 0.85))
    strips = rows(settled(area, len(steps) * pen.length(96)), len(steps), pen.length(6))
    side = min(pen.length(44), strips[0].height)
    blocks = []
    for strip, (number, item), heading in zip(strips, steps, headings, strict=True):
        badge, rest = cut_left(strip, side, pen.gap)
        left, rest = cut_left(rest, widest, pen.gap)
        label = pen.heading(str(number), 18, pen.look.ink_on(pen.look.accent), "center")
        blocks += [
            Block("Step number", centered(badge, side, side), label, pen.look.accent, geometry="ellipse", anchor="ctr"),
            Block("Step", left, heading, anchor="ctr"),
            Block("Detail", rest, pen.text(item.text), anchor="ctr"),
        ]
    return blocks


def _dot(pen: Pen, within: Box) -> Block:
    box = centered(within, pen.length(18), pen.length(18))
    return Block("Milestone", box, fill=pen.look.accent, geometry="rect" if pen.look.cards == "outline" else "ellipse")


def _widest(headings: list[list[Line]]) -> float:
    return max((text_width(line.measured().runs[0]) for lines in headings for line in lines), default=0) * 1.08
