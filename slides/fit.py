"""Measure text. The widths ship with the package, so every machine reaches the same verdict."""

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import Any

from slides.snapshot import Box, Paragraph, Run, Shape

LINE_HEIGHT = 1.2
# Kerning and hinting differ between programs, so lines are taken to be a little shorter than they are.
_USABLE_WIDTH = 0.98
_UNKNOWN_FONT_MARGIN = 1.06
_LONGEST_WORD = 14  # as a multiple of the size
_SAME_WIDTHS = {
    "helvetica": "arial",
    "liberation sans": "arial",
    "calibri light": "calibri",
    "carlito": "calibri",
    "consolas": "courier new",
    "montserrat": "verdana",
}
# A line may break after a space or hyphen, and on either side of a CJK character.
_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_WORD = re.compile(rf"\n|[{_WIDE}][，。、；：！？）」』]? *|[^ \n\-{_WIDE}]*-* *")
# LibreOffice sets CJK text apart from other letters and digits, by this share of the size.
_SCRIPT_GAP = 0.25
_SCRIPT_CHANGE = re.compile(rf"[{_WIDE}](?=[^{_WIDE}\n])|[^{_WIDE}\n](?=[{_WIDE}])")
_LINE = re.compile(".+")


@cache
def _table() -> Any:
    """What tools/font_widths.py wrote."""
    return json.loads(files("slides").joinpath("font_widths.json").read_text(encoding="utf-8"))


@cache
def _widths() -> dict[str, list[dict[str, int]]]:
    table = _table()
    return {
        face: [dict(zip(table["characters"], widths, strict=True)) for widths in weights]
        for face, weights in table["faces"].items()
    }


@cache
def _unknown_widths() -> list[dict[str, int]]:
    """The margin is for letters alone: CJK characters are square in every font. None is wider than in Verdana."""
    return [
        {letter: min(round(width * _UNKNOWN_FONT_MARGIN), wide[letter]) for letter, width in usual.items()}
        for usual, wide in zip(_widths()["arial"], _widths()["verdana"], strict=True)
    ]


@lru_cache(maxsize=256)
def is_measured_exactly(font: str) -> bool:
    face = font.lower()
    # Calibri Light has no free twin, so previews stand a wide font in for it.
    return _SAME_WIDTHS.get(face, face) in _widths() and face != "calibri light"


def cautious_font(font: str) -> str:
    """The font to plan new text with. One of unknown widths may be missing too, and replaced by a wide one."""
    return font if is_measured_exactly(font) else "Verdana"


def _advances(text: str, font: str, bold: bool) -> list[float]:
    """Each character's width, as a fraction of the text's size."""
    face = _SAME_WIDTHS.get(font.lower(), font.lower())
    widths = _widths().get(face, _unknown_widths())[bold]
    advances = [(widths.get(character) or _rare_width(character, widths)) / 1000 for character in text]
    arabic = _table()["arabic"][bold]
    if text.isascii():
        return advances
    for change in _SCRIPT_CHANGE.finditer(text):
        advances[change.start()] += _SCRIPT_GAP
    for index, character in enumerate(text):
        if character in arabic:
            ends_its_word = text[index + 1 : index + 2] not in arabic
            advances[index] = arabic[character][ends_its_word] / 1000
    return advances


def _rare_width(character: str, widths: dict[str, int]) -> int:
    if unicodedata.category(character) in ("Mn", "Cf") or character == "\n":
        return 0
    if character == "\u202f":  # a narrow no-break space
        return widths[" "]
    if unicodedata.east_asian_width(character) in "WF" or not character.isalnum():
        return 1000
    return widths.get(unicodedata.normalize("NFD", character)[0], 650)


def text_width(run: Run) -> float:
    return sum(_advances(run.text, run.font, run.bold)) * run.size


@dataclass(frozen=True)
class Words:
    """A paragraph cut where a line may break. Widths are multiples of its size, so one measuring serves every size."""

    widths: tuple[tuple[float, float] | None, ...]  # without and with the space after each; None for a line break
    longest: float
    unwrapped: float

    def line_count(self, size: float, width: float) -> int:
        room = max(width * _USABLE_WIDTH, 1) / size
        lines, used = 1, 0.0
        for word in self.widths:
            if word is None:
                lines, used = lines + 1, 0
                continue
            ink, advance = word
            if used and ink and used + ink > room:
                lines, used = lines + 1, 0
            # A word longer than the line is broken anywhere.
            broken = int(ink // room) if ink > room else 0
            lines, used = lines + broken, used + advance - broken * room
        return lines

    def unwrapped_width(self, size: float) -> float:
        """The least width at which it breaks only where it has a line break."""
        return self.unwrapped * size / _USABLE_WIDTH + 0.05

    def longest_word_width(self, size: float) -> float:
        """The least width at which no word is broken. Very long ones are addresses or codes, which break anywhere."""
        return min(self.longest * size / _USABLE_WIDTH + 0.05, _LONGEST_WORD * size)


@lru_cache(maxsize=4096)
def words_of(pieces: tuple[tuple[str, float, str, bool], ...]) -> Words:
    """Each piece is some text, its size as a multiple of the paragraph's, its font, and whether it is bold."""
    text = "".join(piece[0] for piece in pieces)
    advances = (advance * scale for words, scale, font, bold in pieces for advance in _advances(words, font, bold))
    positions = list(accumulate(advances, initial=0.0))

    def widths(found: re.Match[str]) -> tuple[float, float]:
        start = found.start()
        return positions[start + len(found[0].rstrip(" "))] - positions[start], positions[found.end()] - positions[
            start
        ]

    words = tuple(None if word[0] == "\n" else widths(word) for word in _WORD.finditer(text))
    longest = max((word[0] for word in words if word), default=0)
    return Words(words, longest, max((widths(line)[0] for line in _LINE.finditer(text)), default=0))


def _measured(paragraph: Paragraph) -> tuple[Words, float]:
    size = max(run.size for run in paragraph.runs)
    return words_of(tuple((run.text, run.size / size, run.font, run.bold) for run in paragraph.runs)), size


def line_count(paragraph: Paragraph, width: float) -> int:
    words, size = _measured(paragraph)
    return words.line_count(size, width - paragraph.indent)


def unwrapped_width(paragraph: Paragraph) -> float:
    words, size = _measured(paragraph)
    return words.unwrapped_width(size) + paragraph.indent


def longest_word_width(paragraph: Paragraph) -> float:
    words, size = _measured(paragraph)
    return words.longest_word_width(size) + paragraph.indent


def text_height(paragraphs: Sequence[Paragraph], width: float) -> float:
    height = 0.0
    for paragraph in paragraphs:
        line = max(run.size for run in paragraph.runs) * LINE_HEIGHT * paragraph.line_spacing
        height += paragraph.space_before + line * line_count(paragraph, width) + paragraph.space_after
    return height - paragraphs[0].space_before - paragraphs[-1].space_after if paragraphs else 0


def takes_as_much_room(old: Sequence[Paragraph], new: Sequence[Paragraph]) -> bool:
    """Whether each new paragraph is as tall and as long as the old, or less, to within the error of measuring."""
    if len(old) != len(new) or text_height(new, 1e9) > text_height(old, 1e9):
        return False
    return all(unwrapped_width(now) * _USABLE_WIDTH <= unwrapped_width(was) for was, now in zip(old, new, strict=True))


def height_in(shape: Shape, paragraphs: Sequence[Paragraph]) -> float:
    """Of these paragraphs as the shape wraps them, shared evenly among its columns."""
    if shape.box is None or not shape.wraps:
        return text_height(paragraphs, 1e9)
    width = (shape.box.width + shape.column_gap) / shape.text_columns - shape.column_gap
    return text_height(paragraphs, width) / shape.text_columns


def overflow(shape: Shape, page: Box) -> float:
    """By how many points the text outruns its room. A shape that grows has room down to the slide's edge."""
    if shape.box is None or not shape.text:
        return 0
    room = max(page.height - shape.box.top, shape.box.height) if shape.grows else shape.box.height
    if shape.cells:
        rows = list(shape.row_heights)
        for cell in shape.cells:
            text = text_height(shape.paragraphs[cell.lines.start : cell.lines.stop], cell.width)
            rows[cell.row] = max(rows[cell.row], text + cell.padding)
        return max(sum(rows) - room, 0)
    last = max(index for index, paragraph in enumerate(shape.paragraphs) if paragraph.text.strip())
    if shape.wraps:
        return max(height_in(shape, shape.paragraphs[: last + 1]) - room, 0)
    sideways = max(_past_the_edge(paragraph, shape.box, page) for paragraph in shape.paragraphs)
    return max(text_height(shape.paragraphs[: last + 1], 1e9) - room, sideways, 0)


def _past_the_edge(paragraph: Paragraph, box: Box, page: Box) -> float:
    width = sum(map(text_width, paragraph.runs)) / (paragraph.text.count("\n") + 1)
    left = box.left + (box.width - width) * {"center": 0.5, "right": 1}.get(paragraph.align, 0)
    return max(-left, left + width - page.width)
