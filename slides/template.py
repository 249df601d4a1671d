"""A template, and how much each of its placeholders can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from slides.content import Point
from slides.deck import Deck
from slides.fit import line_count, text_height, text_width
from slides.inheritance import placeholder_index, placeholder_type
from slides.snapshot import Box, Paragraph
from slides.xml import find_all, first_child, new

Purpose = Literal["cover", "agenda", "section", "bullets", "two_column", "table", "chart", "closing", "title_only"]
Slot = Literal["title", "subtitle", "content", "takeaway", "left_heading", "left", "right_heading", "right"]

LEVELS = 3
_SMALLEST_POINTS = 14
_SAMPLE_PROSE = "Teams in the northern region opened several new accounts"


@dataclass(frozen=True)
class Layout:
    part: str
    slots: Mapping[Slot, int]  # placeholder indexes


def lead_in(text: str) -> str:
    """The short label that opens a point such as "Pricing: held steady". It is set in bold."""
    label, colon, rest = text.partition("：" if "：" in text else ": ")
    return label + colon if rest.strip() and len(label) <= 32 and len(label.split()) <= 4 else ""


@dataclass(frozen=True)
class Frame:
    """A placeholder's room, and the style that it gives each level of text."""

    outer: Box
    inner: Box
    levels: tuple[Paragraph, ...]

    @property
    def size(self) -> float:
        return self.levels[0].runs[0].size

    def paragraph(self, point: Point, scale: float = 1) -> Paragraph:
        style = self.levels[min(point.level, LEVELS - 1)]
        run = replace(style.runs[0], size=round(style.runs[0].size * scale))
        label = "" if run.bold or not style.indent else lead_in(point.text)
        runs = replace(run, text=label, bold=True), replace(run, text=point.text[len(label) :])
        return replace(style, runs=runs if label else runs[1:])

    def scale_to_fit(self, points: Sequence[Point]) -> float | None:
        """How far the text must shrink, or None if it would become too small to read."""
        floor = min(self.size, max(_SMALLEST_POINTS, self.size * 0.7))
        for size in range(round(self.size), round(floor) - 1, -1):
            paragraphs = [self.paragraph(point, size / self.size) for point in points]
            if text_height(paragraphs, self.inner.width) <= self.inner.height and not self._breaks_a_word(paragraphs):
                return size / self.size
        paragraphs = [self.paragraph(point, floor / self.size) for point in points]
        return floor / self.size if text_height(paragraphs, self.inner.width) <= self.inner.height else None

    def words_per_line(self) -> int:
        sample = self.paragraph(Point(text=_SAMPLE_PROSE))
        return int((self.inner.width - sample.indent) / text_width(sample.runs[0]) * len(_SAMPLE_PROSE.split()))

    def _breaks_a_word(self, paragraphs: Sequence[Paragraph]) -> bool:
        return any(
            line_count(replace(paragraph, runs=(replace(run, text=word),)), self.inner.width) > 1
            for paragraph in paragraphs
            for run in paragraph.runs
            for word in run.text.split()
            if word.isalpha() and word.isascii() and len(word) > 8
        )


@dataclass(frozen=True)
class Template:
    name: str
    data: bytes
    layouts: Mapping[Purpose, Layout]
    table_style: str

    def frame(self, purpose: Purpose, slot: Slot) -> Frame:
        return self._frames[purpose, slot]

    @cached_property
    def _frames(self) -> dict[tuple[Purpose, Slot], Frame]:
        deck, frames = Deck(self.data), {}
        samples = [new("a:p") for _ in range(LEVELS)]
        for level, sample in enumerate(samples):
            first_child(sample, "a:pPr").set("lvl", str(level))
        for purpose, layout in self.layouts.items():
            ancestry = deck.ancestry(layout.part)
            shapes = find_all(ancestry.layout, "p:cSld/p:spTree/p:sp")
            placeholders = {placeholder_index(shape): shape for shape in shapes if placeholder_type(shape)}
            for slot, index in layout.slots.items():
                shape = placeholders[index]
                outer, styles = ancestry.outer_box(shape) or deck.page, ancestry.text_styles(shape)
                levels = tuple(ancestry.paragraph(sample, styles) for sample in samples)
                frames[purpose, slot] = Frame(outer, ancestry.text_box(shape, outer), levels)
        return frames
