"""Text and shapes that have been given their place on a slide, ready to be measured and written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from slides.colors import Ink
from slides.fit import cautious_font, text_height, text_width
from slides.geometry import NO_PADDING, Padding, inset
from slides.look import Font
from slides.snapshot import Box, Paragraph, Run

Anchor = Literal["t", "ctr", "b"]
Marker = Literal["none", "bullet", "number"]

_UNSTYLED = Paragraph((Run(""),))
# Longer runs of letters are addresses or codes, which may break anywhere.
_LONG_WORD = re.compile(r"(?<![^\s(“])[^\s\-/\u2e80-\uffff]{5,24}(?!\S)")


def lead_in(text: str) -> str:
    """The short label that opens a point such as "Pricing: held steady". It is set in bold."""
    label, colon, rest = text.partition("：" if "：" in text else ": ")
    return label + colon if rest.strip() and len(label) <= 32 and len(label.split()) <= 4 else ""


@dataclass(frozen=True)
class Line:
    """A paragraph. Whatever is None is left to the placeholder, so that the master still restyles it."""

    text: str = ""
    level: int = 0
    size: float | None = None
    bold: bool | None = None
    italic: bool = False
    ink: Ink | None = None
    font: Font | None = None
    align: str | None = None
    marker: Marker | None = None
    indent: float | None = None
    space_before: float | None = None
    line_spacing: float | None = None
    label: str = ""  # the opening of the text, to be set in bold
    link: str = ""

    def measured(self, inherited: Paragraph = _UNSTYLED) -> Paragraph:
        style = inherited.runs[0]
        font = cautious_font(self.font.name if self.font else style.font)
        run = Run(self.text[len(self.label) :], self.size or style.size, font, bool(self.bold or style.bold))
        return Paragraph(
            (replace(run, text=self.label, bold=True), run) if self.label else (run,),
            indent=inherited.indent if self.indent is None else self.indent,
            space_before=inherited.space_before if self.space_before is None else self.space_before,
            space_after=inherited.space_after if self.space_before is None else 0,
            line_spacing=self.line_spacing or inherited.line_spacing,
        )


@dataclass(frozen=True)
class PlaceholderKey:
    type: str
    index: int


@dataclass(frozen=True)
class Block:
    """A shape, with or without text."""

    name: str
    box: Box
    lines: Sequence[Line] = ()
    fill: Ink | None = None
    outline: Ink | None = None
    geometry: Literal["rect", "roundRect", "ellipse", "homePlate", "chevron"] = "rect"
    corner: float = 0  # the radius of a rounded corner, or the depth of an arrow's tip
    padding: Padding | None = NO_PADDING
    anchor: Anchor | None = "t"
    placeholder: PlaceholderKey | None = None
    inherits_box: bool = False

    def holds_its_text(self) -> bool:
        room = inset(self.box, self.padding or NO_PADDING)
        paragraphs = [line.measured() for line in self.lines]
        return text_height(paragraphs, room.width) <= room.height + 0.01 and not breaks_a_word(paragraphs, room.width)


def height_of(lines: Sequence[Line], width: float) -> float:
    return text_height([line.measured() for line in lines], width)


def breaks_a_word(paragraphs: Sequence[Paragraph], width: float) -> bool:
    for paragraph in paragraphs:
        room = (width - paragraph.indent) * 0.97
        for run in paragraph.runs:
            # No letter is wider than it is high, so most words need no measuring.
            words = (word for word in _LONG_WORD.findall(run.text) if len(word) * run.size > room)
            if any(text_width(replace(run, text=word)) > room for word in words):
                return True
    return False
