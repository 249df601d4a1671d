"""What a slide holds, as plain values. Lengths are in points."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from core.style import TextRole
from slides.charts.model import Chart as Chart
from slides.charts.model import Series as Series

ShapeRole = TextRole | Literal["table", "footer"]
SLIDE_LINK = "slide:"  # a link to a slide is this, followed by the slide's id
SCALE_MARK = "Scale: "  # starts the name of a shape that only numbers a drawing's scale


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def center(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    @classmethod
    def around(cls, center: tuple[float, float], width: float, height: float) -> "Box":
        return cls(center[0] - width / 2, center[1] - height / 2, width, height)

    def shifted(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.width, self.height)

    def turned(self, degrees: float) -> "Box":
        """The upright box that just holds this one, turned about its centre."""
        if not degrees:
            return self
        cosine, sine = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
        width = self.width * cosine + self.height * sine
        height = self.width * sine + self.height * cosine
        return Box.around(self.center, width, height)


@dataclass(frozen=True)
class Run:
    """Text in one style, with everything it inherits resolved."""

    text: str
    size: float = 18
    font: str = "Arial"
    bold: bool = False
    italic: bool = False
    underline: bool = False
    color: str | None = None  # RRGGBB, or None when the letters have no fill, or a picture for one
    color_name: str = field(default="", compare=False)  # the theme colour that it follows, such as "accent1"
    strike: bool = False
    highlight: str | None = None
    baseline: int = 0  # 1 for a superscript, -1 for a subscript
    link: str = ""  # an address, a link to a slide, or a jump such as "nextslide"
    language: str = field(default="", compare=False)
    field_type: str = ""  # such as "slidenum", for text that PowerPoint fills in


@dataclass(frozen=True)
class Paragraph:
    """It always has a run: an empty paragraph has an empty one, which gives its height."""

    runs: tuple[Run, ...]
    level: int = 0
    align: str = "left"
    indent: float = 0
    space_before: float = 0
    space_after: float = 0
    line_spacing: float = 1
    bullet: str = ""  # its character, or the scheme of its automatic number, such as "arabicPeriod"
    number: int | None = None  # its automatic number
    rtl: bool = False
    first_line: float = 0  # how far it starts from the indent: negative where a bullet hangs

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    def scaled(self, factor: float) -> "Paragraph":
        return replace(self, runs=tuple(replace(run, size=run.size * factor) for run in self.runs))


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    width: float  # inside its margins
    padding: float  # top and bottom margins together
    lines: range  # which of the table's paragraphs it holds
    row_span: int = 1
    column_span: int = 1
    is_covered: bool = False  # by a merged cell that starts above it or to its left
    fill: str | None = None  # its own, or its table style's
    fill_name: str = field(default="", compare=False)  # the theme colour that it follows


@dataclass(frozen=True)
class Shape:
    """A shape that holds text. A table's paragraphs are listed cell by cell."""

    index: int  # its place among the slide's text shapes
    role: ShapeRole
    paragraphs: tuple[Paragraph, ...]
    box: Box | None  # the room for text, inside the insets
    is_placeholder: bool = False
    wraps: bool = True
    grows: bool = False
    shrinks: bool = False  # PowerPoint makes its text smaller to fit
    anchor: str = "top"  # or "middle" or "bottom"
    text_columns: int = 1
    column_gap: float = 0
    cells: tuple[Cell, ...] = ()
    row_heights: tuple[float, ...] = ()
    column_widths: tuple[float, ...] = ()
    has_header: bool = False
    id: int = 0  # that of its item

    @property
    def rows(self) -> list[list[str]]:
        """A table's text."""
        rows: list[list[str]] = [[] for _ in self.row_heights]
        for cell in self.cells:
            rows[cell.row].append("\n".join(self.paragraphs[line].text for line in cell.lines))
        return rows

    @property
    def text(self) -> str:
        return "\n".join(paragraph.text for paragraph in self.paragraphs if paragraph.text.strip())


@dataclass(frozen=True)
class Item:
    """Anything that has a place on the slide, in a group or not."""

    index: int  # its place among the slide's items, from back to front, which is also the reading order
    id: int  # unique on its slide, and the same in later versions
    kind: str  # "text", "shape", "connector", "picture", "table", "chart", "group", "SmartArt", "equation"...
    name: str
    alt: str
    box: Box | None  # on the page, before it is turned
    fill: str | None = None  # its own, or inherited. A gradient gives its mean
    picture: str | None = None  # the part that it shows
    rotation: float = 0  # degrees clockwise, with its groups'
    flips: tuple[bool, bool] = (False, False)  # left to right, and top to bottom
    group: int | None = None
    placeholder: str | None = None  # its type, such as "title", "body", "obj" or "sldNum"
    geometry: str = ""  # a preset's name, such as "roundRect"
    opacity: float = 1
    outline: str | None = None
    outline_width: float = 0
    fill_name: str = field(default="", compare=False)  # the theme colour that it follows
    outline_name: str = field(default="", compare=False)
    link: str = ""
    ends: tuple[int | None, int | None] = (None, None)  # the items that a connector is glued to
    crop: tuple[float, ...] = ()  # percent cut from the left, top, right and bottom
    hidden: bool = False
    part: str | None = None  # that of a chart, or of a SmartArt's data
    chart: int | None = None  # its place among the slide's charts
    words: tuple[str, ...] = ()  # the paragraphs of a SmartArt or an equation

    @property
    def bounds(self) -> Box | None:
        """The upright box that it takes up once turned."""
        return self.box and self.box.turned(self.rotation)


@dataclass(frozen=True)
class Comment:
    number: int  # its place on the slide, from 1
    author: str
    text: str
    replies: tuple[tuple[str, str], ...] = ()  # author and text
    resolved: bool = False


@dataclass(frozen=True)
class Section:
    name: str
    slides: tuple[int, ...]


@dataclass(frozen=True)
class Slide:
    id: int
    number: int
    parts: frozenset[str]  # its own part, its notes, and its charts with their workbooks
    content_hash: str
    frame_hash: str  # of everything but the text, its style and the tables' grids
    shapes: tuple[Shape, ...]
    notes: str
    objects: tuple[str, ...]  # the kinds of its other content: "chart", "picture"...
    fixed_text: str  # the text inside charts and diagrams
    page: Box
    charts: tuple[Chart, ...] = ()
    items: tuple[Item, ...] = ()
    layout: str = ""
    background: str | None = None  # RRGGBB, if the slide has a plain one of its own
    hidden: bool = False  # from the slide show
    section: str = ""
    transition: str = ""  # such as "fade"
    advance_seconds: float | None = None
    comments: tuple[Comment, ...] = ()

    def item(self, item_id: int) -> Item | None:
        return next((item for item in self.items if item.id == item_id), None)

    def shape(self, item_id: int) -> Shape | None:
        """The text of an item, if it holds any."""
        return next((shape for shape in self.shapes if shape.id == item_id), None)

    def with_role(self, *roles: ShapeRole) -> list[Shape]:
        return [shape for shape in self.shapes if shape.role in roles]

    @property
    def title(self) -> str:
        return next((" ".join(shape.text.split()) for shape in self.with_role("title")), "")

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [*(shape.text for shape in self.shapes), self.notes, self.fixed_text]))
