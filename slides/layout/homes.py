"""The fixed places of a slide's section label, subtitle, takeaway, footnote and source."""

from dataclasses import replace

from slides.blocks.base import DoesNotFit
from slides.blocks.callout import Callout
from slides.blocks.context import SMALLEST_TEXT, Context
from slides.design.model import SECTION_LABEL, SOURCE, SUBTITLE, TAKEAWAY, Design, Layout
from slides.draw.frame import Frame
from slides.draw.shapes import Drawn, Shape
from slides.draw.text import Line, text_height
from slides.geometry import between, cut_top, inset, right
from slides.layout.titles import set_title, shrunk_to_fit, too_long
from slides.layout.tree import SlideTree
from slides.snapshot import Box

# On a 960 by 540 page.
_LABEL_HEIGHT, _LABEL_SIZE = 18, 12
_TITLE_UNDER_A_LABEL = 52  # the least height that a title keeps when its label shares its box
_SOURCE_SIZE, _LOWEST_SOURCE = 11, 30


def title_and_label(tree: SlideTree, layout: Layout, size: float, context: Context, most_lines: int = 2) -> list[Shape]:
    """The title, and the section label if there is room for it above."""
    frame, label_box = title_frame(layout, bool(tree.section.strip()), context.unit)
    shapes = [set_title(tree.title, frame, size, context, most_lines)] if tree.title.strip() else []
    if label_box:
        style = replace(frame.levels[0], ink=layout.label_ink)
        shapes.append(section_label(tree.section, label_box, style, context))
    return shapes


def with_room_for_labels(design: Design) -> Design:
    """With every title where it stands under a label, so that titles don't jump in a deck where only some have one."""

    def lowered(layout: Layout) -> Layout:
        frame, label_box = title_frame(layout, True, design.unit)
        return replace(layout, title=frame, headroom=label_box.height) if label_box else layout

    columns = design.columns and lowered(design.columns)
    return replace(design, content=lowered(design.content), title_only=lowered(design.title_only), columns=columns)


def title_frame(layout: Layout, has_label: bool, unit: float) -> tuple[Frame, Box | None]:
    """The title's frame, and the box of the section label if that stands above the title."""
    frame, height = layout.title, _label_height(unit)
    if not has_label or frame.fill:
        return frame, None
    inner = frame.inner
    if layout.headroom < height and inner.height - height + layout.headroom < _TITLE_UNDER_A_LABEL * unit:
        return frame, None
    # The title hangs from its label, so that no gap opens between them when it is short.
    top = inner.top + max(height - layout.headroom, 0)
    start, _, end, bottom = frame.padding
    box = between(frame.box.left, top, right(frame.box), frame.box.bottom)
    label = Box(inner.left, top - height, inner.width, height)
    return replace(frame, box=box, padding=(start, 0, end, bottom), anchor="t"), label


def section_label(text: str, box: Box, style: Line, context: Context, size: float = _LABEL_SIZE) -> Shape:
    """`style` gives its colour and alignment."""
    line = context.line("", ink=style.ink, bold=True, align=style.align)
    frame = Frame(SECTION_LABEL, box, (replace(line, capitals=True),))
    return frame.filled(shrunk_to_fit(text, frame, context.points(size), context.points(10), "section"))


def _label_height(unit: float) -> float:
    return max(_LABEL_HEIGHT * unit, SMALLEST_TEXT * 1.25)


class Room:
    """What is left for the body, as each of the other things takes its place."""

    def __init__(self, layout: Layout, context: Context) -> None:
        self.box, self._layout, self._context = layout.room, layout, context

    def label(self, text: str) -> Shape:
        box, self.box = cut_top(self.box, _label_height(self._context.unit), self._context.tight / 2)
        return section_label(text, box, self._context.line("", ink=self._context.look.accent), self._context)

    def subtitle(self, text: str, title_size: float) -> Shape:
        context = self._context
        size = max(min(context.points(18), round(title_size * 0.75)), context.points(14))
        style = context.line("", size, context.look.muted, align=self._layout.title.levels[0].align)
        frame = Frame(SUBTITLE, replace(self.box, height=size * 2.5), (style,))
        lines = shrunk_to_fit(text, frame, size, context.points(14), "subtitle")
        box, self.box = cut_top(self.box, text_height(lines, self.box.width) + 0.1, context.gap * 0.75)
        return replace(frame, box=box).filled(lines)

    def foot(self, footnote: str, source: str) -> Shape:
        """Both end at one height on every slide, below the body's room where the layout leaves space."""
        context, room = self._context, self._layout.room
        size = context.points(_SOURCE_SIZE)
        frame = Frame(
            SOURCE, replace(room, height=size * 6.1), (context.line("", size, context.look.muted),), anchor="b"
        )
        lines = frame.lines(f"{footnote}\n{source}", size)
        if not frame.holds(lines):
            path, text = max(("footnote", footnote), ("source", source), key=lambda pair: len(pair[1]))
            raise too_long(text, replace(frame, box=replace(room, height=size * 2.5)), size, path)
        bottom = room.bottom + min(self._layout.footroom, _LOWEST_SOURCE * context.unit)
        box = between(room.left, bottom - text_height(lines, room.width) - 0.1, right(room), bottom)
        self.box = inset(self.box, (0, 0, 0, max(self.box.bottom - box.top + context.tight * 1.25, 0)))
        return replace(frame, box=box).filled(lines)

    def takeaway(self, text: str) -> list[Drawn]:
        callout, context = Callout(text=text), replace(self._context, step=0 if self._context.large_type else 3)
        height = self._height_of(callout, context)
        if height > self.box.height * 0.22 and not context.large_type:
            context = replace(context, step=5)
            height = self._height_of(callout, context)
        if height > self.box.height * 0.35:
            fitting = int(len(text) * self.box.height * 0.25 / height)
            raise DoesNotFit(f"It has {len(text)} characters, and about {fitting} fit. Shorten it.", "takeaway")
        band = Box(self.box.left, self.box.bottom - height, self.box.width, height)
        self.box = inset(self.box, (0, 0, 0, height + context.gap))
        return callout.draw(band, context, TAKEAWAY)

    def _height_of(self, callout: Callout, context: Context) -> float:
        try:
            return callout.measure(self.box.width, context).ideal
        except DoesNotFit as fault:
            raise DoesNotFit(fault.problem, "takeaway") from None
