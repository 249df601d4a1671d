"""Paragraphs in a settled style, and the room that they take. Lengths are in points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from slides import fit
from slides.colors import Ink
from slides.draw.markup import Span, with_amounts_whole
from slides.look import CODE_FONT, Font

# "start" and "end" follow the direction in which the slide is read.
Align = Literal["start", "center", "end", "left", "right"]
Marker = Literal["none", "bullet", "number"]


@dataclass(frozen=True)
class Line:
    """A paragraph."""

    spans: tuple[Span, ...]
    size: float
    font: Font
    ink: Ink
    bold: bool = False
    italic: bool = False
    align: Align = "start"
    marker: Marker = "none"
    marker_ink: Ink | None = None
    first_number: int = 1
    level: int = 0
    indent: float = 0  # of the text, from the box's margin
    hanging: float = 0  # how far before the text its marker stands
    space_before: float = 0  # not counted above a box's first paragraph
    space_after: float = 0
    line_spacing: float = 1
    capitals: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @cached_property
    def measured(self) -> tuple[fit.Words, float]:
        """Its words, and the size of its largest text."""
        size = max((span.size or self.size for span in self.spans), default=self.size)
        font = fit.cautious_font(self.font.name)
        pieces = tuple(
            (
                with_amounts_whole(span.text.upper() if self.capitals else span.text),
                (span.size or self.size) / size,
                CODE_FONT.name if span.code else font,
                self.bold or span.bold,
            )
            for span in self.spans
        )
        return fit.words_of(pieces), size


def text_height(lines: Sequence[Line], width: float) -> float:
    """The height of the paragraphs when they wrap at this width."""
    height = 0.0
    for line in lines:
        one_line = line.measured[1] * fit.LINE_HEIGHT * line.line_spacing
        height += line.space_before + one_line * line_count(line, width) + line.space_after
    return height - lines[0].space_before - lines[-1].space_after if lines else 0


def line_count(line: Line, width: float) -> int:
    words, size = line.measured
    return words.line_count(size, width - line.indent)


def natural_width(lines: Sequence[Line]) -> float:
    """The least width at which no paragraph wraps."""
    return max((fit.Words.unwrapped_width(*line.measured) + line.indent for line in lines), default=0)


def least_width(lines: Sequence[Line]) -> float:
    """The least width at which no word is broken."""
    return max((fit.Words.longest_word_width(*line.measured) + line.indent for line in lines), default=0)


def as_list_item(line: Line, marker: Marker, level: int = 0, marker_ink: Ink | None = None) -> Line:
    """A first-level style, with the indent, size and spacing that suit this level of a list."""
    hanging = line.size * {"none": 0, "bullet": 0.95, "number": 1.45}[marker]
    return replace(
        line,
        size=round(line.size * 0.88) if level else line.size,
        level=level,
        marker=marker,
        marker_ink=marker_ink,
        indent=line.size * 1.2 * level + hanging,
        hanging=hanging,
        space_before=round(line.size * (0.25 if level else 0.5)),
    )


def balanced_width(lines: Sequence[Line], width: float) -> float:
    """A narrower width at which the text has as many lines, but of more even length, so that no word is left alone."""
    height, narrow, wide = text_height(lines, width), least_width(lines), width
    while wide - narrow > 8:
        middle = (narrow + wide) / 2
        if text_height(lines, middle) <= height:
            wide = middle
        else:
            narrow = middle
    return min(wide * 1.04, width)
