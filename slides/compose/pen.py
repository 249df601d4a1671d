"""Text and cards in a template's look, at one scale. Sizes are given as for a 960 by 540 page."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from slides.colors import Ink
from slides.content import Point
from slides.frame import LEVELS, at_level
from slides.geometry import between, cut_top, right, settled
from slides.look import Look
from slides.scene import Block, Line, height_of, lead_in
from slides.snapshot import Box


@dataclass(frozen=True)
class Pen:
    look: Look
    unit: float
    scale: float = 1

    @property
    def gap(self) -> float:
        return self.length(22)

    @property
    def margin(self) -> float:
        """Between a card's side and its text."""
        return 0 if self.look.cards == "rule" else self.gap

    def length(self, points: float) -> float:
        return points * self.unit * self.scale * self.look.scale

    def style(self, size: float, ink: Ink | None = None, align: str = "left") -> Line:
        points = round(max(self.length(size), 12 * self.unit, 6))
        return Line(
            size=points,
            bold=False,
            ink=ink or self.look.text,
            font=self.look.body_font,
            align=align,
            marker="none",
            indent=0,
            space_before=points * 0.5,
            line_spacing=1,
        )

    def text(self, text: str, size: float = 20, ink: Ink | None = None, align: str = "left") -> list[Line]:
        return [replace(self.style(size, ink, align), text=line) for line in text.split("\n") if line.strip()]

    def heading(self, text: str, size: float = 23, ink: Ink | None = None, align: str = "left") -> list[Line]:
        lines = self.text(" ".join(text.split()), size, ink or self.look.strong, align)
        return [replace(line, bold=True, font=self.look.heading_font) for line in lines]

    def points(self, points: Sequence[Point]) -> list[Line]:
        style = replace(self.style(20), marker="bullet", space_before=self.length(14))
        return [
            replace(at_level(style, min(max(point.level, 0), LEVELS - 1)), text=point.text, label=lead_in(point.text))
            for point in points
        ]

    def panel(self, name: str, box: Box) -> Block:
        look = self.look
        if look.cards == "round":
            return Block(name, box, fill=look.panel, geometry="roundRect", corner=self.length(16))
        if look.cards == "rule":
            return Block(name, box)
        return Block(name, box, fill=look.panel, outline=look.rule if look.cards == "outline" else None)

    def card(self, name: str, box: Box, lines: list[Line], text_height: float, edged: bool = True) -> list[Block]:
        """Text of `text_height` sits in the middle, so cards that are given the same one line up."""
        blocks = []
        if edged and self.look.cards in ("panel", "rule"):
            edge, box = cut_top(box, (4 if self.look.cards == "panel" else 1.5) * self.unit)
            blocks.append(Block("Card edge", edge, fill=self.look.accent))
        least = self.gap * 0.5
        above = self.gap * 0.7 if self.look.cards == "rule" else max((box.height - text_height) * 0.46, least)
        return [*blocks, replace(self.panel(name, box), lines=lines, padding=(self.margin, above, self.margin, least))]

    def card_height(self, text_height: float, ample: float) -> float:
        """A card with no fill would only look emptier for being tall."""
        return max(text_height + 2.2 * self.gap, 0 if self.look.cards == "rule" else ample)

    def over_takeaway(self, area: Box, height: float, takeaway: str) -> tuple[Box, list[Block]]:
        """Room for a drawing of this height, and the takeaway that goes beneath it."""
        lines = self.text(takeaway, 22)
        if not lines:
            return settled(area, height), []
        needed = min(height_of(lines, area.width), area.height / 3)
        band = settled(area, height + 1.3 * self.gap + needed)
        box = between(band.left, band.bottom - needed, right(band), band.bottom)
        return cut_top(band, band.height - needed - 1.3 * self.gap)[0], [Block("Takeaway", box, lines)]


def stacked(headings: list[list[Line]], bodies: list[list[Line]], width: float) -> list[list[Line]]:
    """Each heading with its body, spaced so that the bodies start level however the headings wrap."""
    heights = [height_of(heading, width) for heading in headings]
    stacks = []
    for heading, body, height in zip(headings, bodies, heights, strict=True):
        first = [replace(line, space_before=(line.space_before or 0) + max(heights) - height) for line in body[:1]]
        stacks.append([*heading, *first, *body[1:]])
    return stacks
