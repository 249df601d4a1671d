"""Set each page's text in its frames, at sizes that agree across the page and the deck."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

from slides.compose.page import Page
from slides.content import Point
from slides.frame import Frame
from slides.scene import Block
from slides.template import Purpose, Slot, Template

_HEADLINES: tuple[Purpose, ...] = ("cover", "section", "closing")
_LISTS: tuple[Slot, ...] = ("content", "left", "right")
_PAIRS: tuple[tuple[Slot, Slot], ...] = (("left", "right"), ("left_heading", "right_heading"))
_AIRY = 0.8  # how much of its frame a short list is spread over


def typeset(pages: Sequence[Page], template: Template, deck_title: str) -> None:
    """Turns each page's `texts` into `blocks`, with the title first."""
    title_sizes = [_fitted(page, "title") if "title" in page.texts else math.inf for page in pages]
    usual = _usual_title_size(pages, title_sizes)
    for number, (page, title_size) in enumerate(zip(pages, title_sizes, strict=True), 1):
        largest = _without_a_stray_word(page, title_size) if page.purpose in _HEADLINES else min(title_size, usual)
        footer = template.layouts[page.purpose].footer or deck_title
        page.blocks = [*_text_blocks(page, largest), *page.blocks, *_footer_blocks(page, footer, number)]


def _fitted(page: Page, slot: Slot, largest: float = math.inf) -> float:
    return page.frames[slot].size_to_fit(page.texts[slot], largest) or page.frames[slot].smallest


def _without_a_stray_word(page: Page, size: float) -> float:
    """A headline that only just runs on to a second line is set a little smaller, on one."""
    if "title" not in page.texts:
        return size
    frame, points = page.frames["title"], page.texts["title"]
    for smaller in (size, *range(math.ceil(size) - 1, math.floor(size * 0.84), -1)):
        if frame.fullness(points, smaller) <= frame.fullness([Point(text="x")], smaller):
            return smaller
    return size


def _usual_title_size(pages: Sequence[Page], sizes: list[float]) -> float:
    """When many titles must shrink, the others follow, so that they don't jump from slide to slide."""
    ordinary = [(p, size) for p, size in zip(pages, sizes, strict=True) if p.purpose not in _HEADLINES]
    shrunk = [size for page, size in ordinary if size < page.frames["title"].size]
    return statistics.median_low(shrunk) if len(shrunk) > max(len(ordinary) / 4, 1) else math.inf


def _text_blocks(page: Page, title_size: float) -> list[Block]:
    # Text under a title that has shrunk must not outgrow it.
    has_shrunk = title_size < page.frames["title"].size
    largest = max(round(title_size * 0.8), round(18 * page.frames["title"].unit)) if has_shrunk else math.inf
    sizes = {slot: _fitted(page, slot, title_size if slot == "title" else largest) for slot in page.texts}
    for one, other in _PAIRS:
        if one in sizes and other in sizes:
            sizes[one] = sizes[other] = min(sizes[one], sizes[other])
    lists = [slot for slot in _LISTS if slot in sizes and page.purpose != "brief"]
    spacing = min((_spare_spacing(page.frames[slot], page.texts[slot], sizes[slot]) for slot in lists), default=0)
    blocks = []
    for slot, points in page.texts.items():
        frame = _spaced(page.frames[slot], spacing, sizes[slot]) if slot in lists else page.frames[slot]
        blocks.append(frame.filled(points, sizes[slot]))
    return blocks


def _spare_spacing(frame: Frame, points: list[Point], size: float) -> float:
    """The space before each main point that would keep a short list from huddling at the top."""
    gaps = sum(point.level == 0 for point in points[1:])
    spare = (_AIRY - frame.fullness(points, size)) * frame.inner.height
    return min(frame.spacing(size) + spare / max(gaps, 1), size * 1.5)


def _spaced(frame: Frame, spacing: float, size: float) -> Frame:
    if spacing < frame.spacing(size) + 6:
        return frame
    return replace(frame, styles=(replace(frame.styles[0], space_before=round(spacing)), *frame.styles[1:]))


def _footer_blocks(page: Page, footer: str, number: int) -> list[Block]:
    """PowerPoint shows a layout's footer and slide number only on slides that repeat them."""
    texts: dict[Slot, str] = {"footer": footer, "number": str(number)}
    blocks = []
    for slot, text in texts.items():
        frame, points = page.frames.get(slot), [Point(text=text)]
        if frame and text and frame.fullness(points, frame.size) <= 1:
            blocks.append(frame.filled(points, frame.size))
    return blocks
