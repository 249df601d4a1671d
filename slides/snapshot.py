"""What a slide holds, as plain values. Lengths are in points."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from core.style import TextRole

ShapeRole = TextRole | Literal["table", "footer"]


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height


@dataclass(frozen=True)
class Run:
    """Text in one style, with everything it inherits resolved."""

    text: str
    size: float = 18
    font: str = "Arial"
    bold: bool = False
    italic: bool = False
    underline: bool = False
    color: str | None = None  # RRGGBB, or None when it is not one plain colour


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


@dataclass(frozen=True)
class Shape:
    """A shape that holds text. A table's paragraphs are listed cell by cell."""

    index: int  # its place among the slide's text shapes: ids repeat in real files
    role: ShapeRole
    paragraphs: tuple[Paragraph, ...]
    box: Box | None  # the room for text, inside the insets
    is_placeholder: bool = False
    wraps: bool = True
    grows: bool = False
    starts_at_top: bool = True
    cells: tuple[Cell, ...] = ()
    row_heights: tuple[float, ...] = ()
    key: str = ""  # the same in every version of the slide, whatever is added or removed around it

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
class Series:
    name: str
    values: tuple[float | None, ...]  # one for each category


@dataclass(frozen=True)
class Chart:
    index: int  # its place among the slide's charts
    kind: str  # "column", "bar", "line", "area", "pie", "doughnut", "scatter", "combined"...
    categories: tuple[str, ...]  # dates are written as 2025-03-31; a scatter chart has its x values here
    series: tuple[Series, ...]
    number_format: str = "General"  # Excel's code. With an unquoted "%" in it, 0.25 is shown as 25%
    title: str = ""
    has_labels: bool = False
    has_legend: bool = False
    colors: tuple[str, ...] = ()  # of its series and points, as the file writes them
    editable: bool = True  # False unless its data is one plain table
    headings: tuple[str, ...] = ()  # each line of its title and its axes' titles

    @property
    def in_percent(self) -> bool:
        return "%" in re.sub(r'"[^"]*"|\\.', "", self.number_format)

    @property
    def rows(self) -> list[list[str]]:
        """Its data as a table with a header. Values are as shown, so 0.25 in a chart of percentages is 25."""
        scale = 100 if self.in_percent else 1
        columns = [[s.name, *("" if v is None else f"{v * scale:.12g}" for v in s.values)] for s in self.series]
        return [list(row) for row in zip(["", *self.categories], *columns, strict=True)]


@dataclass(frozen=True)
class Item:
    """Anything that has a place on the slide, in a group or not."""

    index: int  # its place among the slide's items
    key: str
    kind: str  # "text", "shape", "picture", "table", "chart", "group", "SmartArt"...
    name: str
    alt: str
    box: Box | None
    fill: str | None = None
    picture: str | None = None  # the part that it shows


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

    def with_role(self, *roles: ShapeRole) -> list[Shape]:
        return [shape for shape in self.shapes if shape.role in roles]

    @property
    def title(self) -> str:
        return next((" ".join(shape.text.split()) for shape in self.with_role("title")), "")

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [*(shape.text for shape in self.shapes), self.notes, self.fixed_text]))
