"""The series that are really plotted: a chart's own, and the helpers that draw its annotations."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from slides.charts.markup.plots import PLOTS, label_position
from slides.charts.model import Chart, Series, Stacking
from slides.charts.numbers import MINUS, Pattern, as_days, as_number, pattern_of, serial_of, shown, with_marks_of
from slides.charts.sheet import Cell, Column, Sheet, Term, largest, total
from slides.charts.style import Style
from slides.colors import Ink

Content = Literal["value", "percent", "category", "name", "cell"]
SHARE_FORMAT = "0%"
_INSIDE = ("ctr", "inEnd", "inBase")


@dataclass(frozen=True)
class Label:
    """How a point is labelled. What is None stays as the file has it."""

    content: tuple[Content, ...] = ()  # with none, there is no label
    position: str | None = None  # as the file names it
    number_format: str | None = None
    ink: Ink | None = None
    size: float | None = None
    bold: bool | None = None
    ground: Ink | None = None  # a fill, which hides the lines that pass behind it
    separator: str = " "
    shift: tuple[float, float] = (0, 0)  # from its position, in fractions of the chart's width and height


@dataclass(frozen=True)
class Pen:
    ink: Ink
    width: float
    dashed: bool = False


@dataclass
class Trace:
    series: Series  # as it is plotted, with its kind always given
    column: Column
    role: str = "data"  # or the annotation that it helps to draw
    stacking: Stacking = "none"
    x: Column | None = None
    sizes: Column | None = None
    label: Label = Label()
    point_labels: dict[int, Label] = field(default_factory=dict)  # where they differ from `label`
    label_cells: Column | None = None
    pen: Pen | None = None  # for a helper's line, or its trendline if it has one
    drops: Column | None = None  # how far a line falls from each point
    error_lengths: tuple[Column, Column] | None = None  # below and above
    marker: int | None = None  # its size in points, and 0 for none
    language: str = "en"  # of labels from cells: they are stored as text, which no program writes in its own way

    def label_at(self, place: int) -> Label:
        return self.point_labels.get(place, self.label)

    def cell_text(self, place: int) -> str:
        cell = self.label_cells.results[place] if self.label_cells else None
        if cell is None or self.label_cells is None:
            return ""
        if isinstance(cell, str):
            return cell
        return with_marks_of(self.language, shown(cell, self.label_cells.format_at(place)))


@dataclass
class Build:
    """A chart on its way to being written: its sheet and traces so far."""

    chart: Chart
    style: Style
    sheet: Sheet
    width: float
    height: float
    is_arranged: bool  # by us, so that there is room for names beside the plot
    traces: list[Trace] = field(default_factory=list)
    levels: list[Column] = field(default_factory=list, init=False)  # of categories, the outermost first
    columns: list[Column] = field(default_factory=list, init=False)  # each of the chart's own series' values
    # For a type whose bars don't stand on the axis: the top of each bar, and the level that it leads to.
    crests: Column | None = None
    running: Column | None = None

    def __post_init__(self) -> None:
        chart = self.chart
        for level in reversed(chart.groups):
            starts = [name if place == 0 or name != level[place - 1] else None for place, name in enumerate(level)]
            self.levels.append(self.sheet.add("", starts))
        self.levels.append(self.sheet.add("", _category_cells(chart), chart.category_format or "General"))
        self.columns = [self.sheet.add(one.name, one.values, one.number_format) for one in chart.series]

    @property
    def rows(self) -> range:
        return range(len(self.chart.categories))

    @property
    def pattern(self) -> Pattern:
        """The number format of the first axis's values."""
        first = next((series for series in self.chart.series if not series.secondary), self.chart.series[0])
        return pattern_of(first.number_format, first.numbers)

    @property
    def stacked_columns(self) -> list[Column]:
        pairs = zip(self.chart.series, self.columns, strict=True)
        return [column for series, column in pairs if self.chart.is_stacked(series)]

    @cached_property
    def sums(self) -> Column:
        """Each stack's total."""
        cells = [total(column[row] for column in self.stacked_columns) for row in self.rows]
        return self.sheet.derive("Σ", cells, self.pattern.code)

    @cached_property
    def stack_tops(self) -> Column:
        """How high each stack stands, which is above its total if a part is negative."""
        if all(number >= 0 for series in self.chart.stack for number in series.numbers):
            return self.sums
        cells = [total(largest(column[row], 0) for column in self.stacked_columns) for row in self.rows]
        return self.sheet.derive("Σ", cells, self.pattern.code)

    @cached_property
    def x_span(self) -> Column:
        """X values that reach from a scatter chart's first point to its last."""
        every = [x for series in self.chart.series for x in series.x if x is not None]
        axis = self.chart.category_axis
        low, high = min(every) if axis.min is None else axis.min, max(every) if axis.max is None else axis.max
        return self.sheet.derive("x", [*[low] * (len(self.rows) - 1), high])

    def peak(self, first: int = 0, last: int | None = None) -> Term:
        """The highest point of the first axis's series in these rows, or zero if they all lie below it."""
        pairs = zip(self.chart.series, self.columns, strict=True)
        tops = [column for series, column in pairs if not series.secondary and not self.chart.is_stacked(series)]
        tops = [self.crests] if self.crests else tops + ([self.stack_tops] if self.chart.stack else [])
        whiskers = [
            trace.column.peak(first, last) + trace.error_lengths[1].peak(first, last)
            for trace in self.traces
            if trace.error_lengths and not trace.series.secondary
        ]
        return largest(0, *(column.peak(first, last) for column in tops), *whiskers)

    def share(self, column: Column, row: int) -> Term:
        return column[row] / self.sums[row]

    def with_role(self, *roles: str) -> list[Trace]:
        return [trace for trace in self.traces if trace.role in roles]

    def color_shown(self, trace: Trace, place: int) -> Ink | None:
        """A bar's colour, or that of the copy that shading lays over it."""
        covers = [copy.series for copy in self.with_role("shading") if copy.series.values[place]]
        return covers[0].color if covers else trace.series.color_at(place)

    def helper(self, role: str, column: Column, kind: str, color: Ink | None = None) -> Trace:
        """Plot a derived column. Without a colour it is invisible, and only takes up room or carries labels."""
        series = Series(column.header, column.numbers, kind, False, column.number_format, color, invisible=not color)
        self.traces.append(Trace(series, column, role, marker=0, language=self.style.language))
        return self.traces[-1]

    def overlay(self, role: str, column: Column, color: Ink | None = None) -> Trace:
        """A helper line."""
        trace = self.helper(role, column, "line", color)
        trace.series = replace(trace.series, secondary=needs_helper_axis(self.chart))
        return trace

    def sparse(self, cells: dict[int, Cell]) -> list[Cell]:
        return [cells.get(row) for row in self.rows]


def needs_helper_axis(chart: Chart) -> bool:
    """Programs scale a line over 100% stacks in different ways, and stacked lines would stack it too."""
    return chart.stacking == "percent" or (chart.kind == "line" and chart.stacking != "none")


def plot_series(build: Build) -> None:
    """Plot each of the chart's series as it stands."""
    chart = build.chart
    for series, column in zip(chart.series, build.columns, strict=True):
        stacking = chart.stacking if chart.is_stacked(series) else "none"
        trace = Trace(replace(series, kind=chart.kind_of(series)), column, stacking=stacking)
        trace.x = _x_column(build, series)
        trace.sizes = build.sheet.add(f"{series.name} ○", series.sizes) if series.sizes else None
        trace.error_lengths = _error_lengths(build.sheet, series) if series.error_bars else None
        if stacking != "none" and series.labels == "percent":
            shares = [None if series.values[row] is None else build.share(column, row) for row in build.rows]
            trace.label_cells = build.sheet.derive(f"{series.name} %", shares, SHARE_FORMAT)
        label_values(trace, build.style)
        if chart.legend == "direct":
            _name_directly(trace)
        build.traces.append(trace)


def _error_lengths(sheet: Sheet, series: Series) -> tuple[Column, Column]:
    below = [bar.below if bar else None for bar in series.error_bars]
    above = [bar.above if bar else None for bar in series.error_bars]
    if any(bar and bar.is_range for bar in series.error_bars):
        return sheet.add(f"{series.name} {MINUS}", below), sheet.add(f"{series.name} +", above)
    both = sheet.add(f"{series.name} ±", above)
    return both, both


def _name_directly(trace: Trace) -> None:
    series, label = trace.series, trace.label
    if PLOTS[series.kind].axes == "none":
        trace.label = replace(label, content=("category", *label.content), separator="\n")
        for place, own in trace.point_labels.items():
            trace.point_labels[place] = replace(trace.label, ink=own.ink)
    elif series.kind == "line" and series.last is not None:
        content = trace.label_at(series.last).content
        trace.point_labels[series.last] = replace(label, content=("name", *content))


def label_values(trace: Trace, style: Style) -> None:
    """Label a trace as its series asks, in an ink that reads on whatever is behind the label."""
    series = trace.series
    position = label_position(series.kind, trace.stacking != "none", series.label_place)
    content: tuple[Content, ...] = ("value",) if series.labels in ("values", "last") else ()
    if series.labels == "percent":
        content = ("cell",) if trace.label_cells else ("percent",)
    code = SHARE_FORMAT if series.labels == "percent" else series.number_format
    trace.label = Label(content, position, code)
    if is_inside(trace) and series.color:
        trace.label = replace(trace.label, ink=style.ink_on(series.color))
    for place, color in enumerate(series.point_colors if is_inside(trace) and content else ()):
        if color:
            trace.point_labels[place] = replace(trace.label, ink=style.ink_on(color))
    if series.labels == "last" and series.last is not None:
        trace.point_labels = {series.last: trace.label_at(series.last)}
        trace.label = replace(trace.label, content=())


def is_inside(trace: Trace) -> bool:
    """Whether its labels lie on its own colour."""
    plot = PLOTS[trace.series.kind]
    return plot.is_filled and not trace.series.invisible and trace.label.position in (*_INSIDE, None)


def _category_cells(chart: Chart) -> Sequence[Cell]:
    """Dates and numbers stay so, as long as all the categories are."""
    days = as_days(chart.categories) if chart.dates else None
    if days:
        return [serial_of(day) for day in days]
    numbers = [as_number(name) for name in chart.categories]
    return numbers if chart.category_format and None not in numbers else chart.categories


def _x_column(build: Build, series: Series) -> Column | None:
    """Series with the same x values share a column."""
    if not series.x:
        return None
    known = [build.levels[-1], *(trace.x for trace in build.traces if trace.x)]
    same = next((column for column in known if column.numbers == series.x), None)
    return same or build.sheet.add(build.chart.category_axis.title or "x", series.x)
