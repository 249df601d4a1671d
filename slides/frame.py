"""A place for text on a layout, and how much it can hold."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from slides.content import Point
from slides.fit import text_height, text_width
from slides.geometry import NO_PADDING, Padding, inset, right
from slides.inheritance import Ancestry, placeholder_index, placeholder_type
from slides.scene import Block, Line, PlaceholderKey, breaks_a_word, lead_in
from slides.snapshot import Box, Paragraph
from slides.xml import Element, attribute, first_child, new

LEVELS = 3
_SAMPLE_PROSE = "Teams in the northern region opened several new accounts"


class Subheading(Point):
    """A heading inside a list, for layouts that have no placeholder for one."""


class Link(Point):
    """A web address that can be clicked."""


def page_unit(page: Box) -> float:
    """What one point on a 960 by 540 page comes to on this one."""
    return math.sqrt(page.width * page.height / (960 * 540))


@dataclass(frozen=True)
class Frame:
    block: Block  # the shape, without its text
    inner: Box
    levels: tuple[Paragraph, ...]  # what each level of text inherits
    unit: float
    styles: tuple[Line, ...] = (Line(),) * LEVELS  # and how it departs from that
    capitals: bool = False

    @property
    def outer(self) -> Box:
        return self.block.box

    @property
    def padding(self) -> Padding:
        outer, inner = self.outer, self.inner
        return inner.left - outer.left, inner.top - outer.top, right(outer) - right(inner), outer.bottom - inner.bottom

    @property
    def size(self) -> float:
        return self._size_of(0)

    @property
    def smallest(self) -> float:
        return min(self.size, max(round(14 * self.unit), 6))

    def spacing(self, size: float) -> float:
        """Between two main points of this size."""
        (paragraph,) = self._paragraphs([Point(text="")], size)
        return paragraph.space_before + paragraph.space_after

    def at_most(self, size: float) -> "Frame":
        """With text no larger than this would be on a 960 by 540 page."""
        scale = size * self.unit / self.size
        if scale >= 1:
            return self
        sizes = (max(round(self._size_of(level) * scale), round(12 * self.unit)) for level in range(LEVELS))
        return replace(self, styles=tuple(replace(style, size=s) for style, s in zip(self.styles, sizes, strict=True)))

    def moved(self, box: Box) -> "Frame":
        if box == self.outer:
            return self
        return replace(self, block=replace(self.block, box=box, inherits_box=False), inner=inset(box, self.padding))

    def styled(self, **changes: Any) -> "Frame":
        return replace(self, styles=tuple(replace(style, **changes) for style in self.styles))

    def size_to_fit(self, points: Sequence[Point], largest: float = math.inf) -> float | None:
        """The size at which the points fit, or None if it would be too small to read."""
        largest = max(min(self.size, largest), self.smallest)
        for size in (largest, *range(math.ceil(largest) - 1, math.ceil(self.smallest) - 1, -1)):
            paragraphs = self._paragraphs(points, size)
            height = text_height(paragraphs, self.inner.width)
            if height <= self.inner.height and not breaks_a_word(paragraphs, self.inner.width):
                return size
            if height * (self.smallest / size) ** 2 > 2 * self.inner.height:
                break
        return self.smallest if self.fullness(points, self.smallest) <= 1 else None

    def fullness(self, points: Sequence[Point], size: float) -> float:
        return text_height(self._paragraphs(points, size), self.inner.width) / max(self.inner.height, 1)

    def filled(self, points: Sequence[Point], size: float) -> Block:
        return replace(self.block, lines=[self._line(point, size) for point in points])

    def words_per_line(self) -> int:
        (sample,) = self._paragraphs([Point(text=_SAMPLE_PROSE)], min(self.size, 24 * self.unit))
        return max(int((self.inner.width - sample.indent) / text_width(sample.runs[0]) * len(_SAMPLE_PROSE.split())), 1)

    def _size_of(self, level: int) -> float:
        return self.styles[level].size or self.levels[level].runs[0].size

    def _line(self, point: Point, size: float) -> Line:
        level = min(max(point.level, 0), LEVELS - 1)
        line = replace(self.styles[level], text=point.text, level=level)
        if size != self.size:
            scaled = max(round(self._size_of(level) * size / self.size), round(12 * self.unit))
            line = replace(line, size=min(scaled, size) if level else size)
            if line.space_before is None and (space := self.levels[level].space_before):
                # Space is given up faster than size, which matters more to the reader.
                line = replace(line, space_before=round(space * (size / self.size) ** 2))
        if isinstance(point, Subheading):
            return replace(line, bold=True, marker="none", indent=0)
        if isinstance(point, Link):
            return replace(line, link=point.text)
        is_list = self.levels[level].indent if line.indent is None else line.indent
        return replace(line, label=lead_in(point.text)) if is_list and not self.levels[level].runs[0].bold else line

    def _paragraphs(self, points: Sequence[Point], size: float) -> list[Paragraph]:
        lines = [self._line(point, size) for point in points]
        if self.capitals:
            lines = [replace(line, text=line.text.upper(), label=line.label.upper()) for line in lines]
        return [line.measured(self.levels[line.level]) for line in lines]


def read_frame(ancestry: Ancestry, shape: Element, page: Box, name: str) -> Frame:
    """The frame that a layout's placeholder offers."""
    outer, styles = ancestry.outer_box(shape) or page, ancestry.text_styles(shape)
    levels = []
    for level in range(LEVELS):
        first_child(sample := new("a:p"), "a:pPr").set("lvl", str(level))
        levels.append(ancestry.paragraph(sample, styles))
    cases = (attribute(style, "a:lvl1pPr/a:defRPr", "cap") for style in styles)
    key = PlaceholderKey(placeholder_type(shape) or "obj", placeholder_index(shape))
    block = Block(
        name.replace("_", " ").capitalize(), outer, padding=None, anchor=None, placeholder=key, inherits_box=True
    )
    capitals = next(filter(None, cases), "none") != "none"
    return Frame(block, ancestry.text_box(shape, outer), tuple(levels), page_unit(page), capitals=capitals)


def loose_frame(block: Block, style: Line, unit: float) -> Frame:
    """A frame that a layout lacks. It inherits nothing, so `style` must say everything."""
    styles = tuple(at_level(style, level) for level in range(LEVELS))
    return Frame(block, inset(block.box, block.padding or NO_PADDING), (Line().measured(),) * LEVELS, unit, styles)


def at_level(style: Line, level: int) -> Line:
    """A style for the first level of a list, made to suit any level."""
    size = style.size or 18
    return replace(
        style,
        level=level,
        size=round(size * 0.88) if level else size,
        indent=size * (level + (style.marker == "bullet")),
        space_before=(style.space_before or 0) / (2 if level else 1),
    )
