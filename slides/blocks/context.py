"""What a block is told about the slide that it is on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from slides import snapshot
from slides.colors import READABLE, Ink, contrast, readable
from slides.draw.frame import Frame
from slides.draw.markup import Span, spans_of
from slides.draw.shapes import Anchor, Shape, Stroke
from slides.draw.text import Align, Line
from slides.geometry import NO_PADDING, Padding
from slides.look import Look, Tone
from slides.pictures import Bitmap
from slides.snapshot import Box


@dataclass(frozen=True)
class TypeScale:
    """The text sizes of one slide, in points on its own page."""

    small: float  # second lines, axes and the labels of edges
    label: float  # the labels of charts and diagrams, and text under a figure
    body: float
    heading: float
    figure: float
    text: float  # of cards and tables


# For a 960 by 540 page, from the largest to the smallest. A slide takes the first at which its body sits well.
TYPE_SCALES = (
    TypeScale(16, 20, 24, 24, 64, 24),
    TypeScale(14, 16, 22, 24, 54, 20),
    TypeScale(14, 16, 20, 22, 48, 18),
    TypeScale(14, 14, 18, 20, 44, 18),
    TypeScale(12, 14, 16, 18, 36, 16),
    TypeScale(12, 12, 14, 16, 30, 14),
)
SMALLEST_TEXT = 6  # in points, however small the page
SMALLEST_STEP = len(TYPE_SCALES) - 1


@dataclass(frozen=True)
class Existing:
    """A shape that is on the slide already, and may be kept."""

    description: str
    width: float
    height: float
    # Text doesn't shrink with its box, so what holds any is "fixed", unless it is a table, whose text wraps anew.
    resizing: Literal["free", "proportional", "fixed"]
    table: snapshot.Shape | None = None


@dataclass(frozen=True)
class Context:
    look: Look
    step: int = 3  # which of TYPE_SCALES
    unit: float = 1  # what one point on a 960 by 540 page comes to on this one
    language: str = "en"
    right_to_left: bool = False
    pictures: Mapping[str, Bitmap] = field(default_factory=dict, compare=False)
    existing: Mapping[int, Existing] = field(default_factory=dict, compare=False)  # by shape id
    frame: Frame | None = field(default=None, compare=False)  # the template's style and placeholder for a list
    list_size: float | None = None  # the template's own size for a list, while that is being tried
    anchor: Anchor | None = None  # where text stands in a box that is taller than it, if its neighbours decide that
    spare: float = 0  # the height that even the tallest of these neighbours leaves unused
    large_type: bool = False  # only the largest scale will do

    @cached_property
    def sizes(self) -> TypeScale:
        return TypeScale(*(self.points(size) for size in vars(TYPE_SCALES[self.step]).values()))

    @property
    def tight(self) -> float:
        """The gap between the parts of one thing."""
        return 8 * self.unit

    @property
    def gap(self) -> float:
        """The gap between peers, and the padding of a panel."""
        return 16 * self.unit

    @property
    def wide(self) -> float:
        """The gap between blocks."""
        return 28 * self.unit

    def points(self, size: float) -> float:
        """A text size for a 960 by 540 page, on this one."""
        return max(round(size * self.unit), SMALLEST_TEXT)

    def line(
        self,
        markup: str,
        size: float | None = None,
        ink: Ink | None = None,
        *,
        bold: bool = False,
        align: Align = "start",
        space_before: float = 0,
        literal: bool = False,
    ) -> Line:
        """A paragraph, by default in the body's size and colour. `literal` text has no **emphasis** read from it."""
        spans = (Span(markup),) if literal else spans_of(markup)
        size, ink = size or self.sizes.body, ink or self.look.text
        return Line(spans, size, self.look.body_font, ink, bold, align=align, space_before=space_before)

    def ground_of(self, tone: Tone | None) -> Ink | None:
        """The fill of a panel in this tone: solid for "strong", else a tint. None stands for the plain panel."""
        if tone in (None, "muted"):
            return None
        swatch = self.look.tone(tone)
        return swatch.fill if tone == "strong" else swatch.tint

    def ink_on(self, tone: Tone | None, wanted: Ink) -> Ink:
        """The wanted ink, or one that reads better on a panel in this tone."""
        ground = self.ground_of(tone) or self.look.panel
        if contrast(wanted.rgb, ground.rgb) >= READABLE:
            return wanted
        return self.look.ink_on(ground) if tone == "strong" else readable([wanted], [ground.rgb])

    def panel(
        self,
        name: str,
        box: Box,
        lines: Sequence[Line] = (),
        fill: Ink | None = None,
        *,
        padding: Padding = NO_PADDING,
        anchor: Anchor = "ctr",
        key: str = "",
    ) -> Shape:
        """A box in the template's manner, square or rounded. It has the panel colour unless `fill` is given."""
        look = self.look
        stroke = Stroke(look.rule) if look.cards == "outline" and fill is None else None
        corner = min(10 * self.unit, box.height / 4) if look.cards == "round" else 0
        geometry = "roundRect" if corner else "rect"
        return Shape(name, box, lines, fill or look.panel, stroke, geometry, corner, {}, padding, anchor, key=key)
