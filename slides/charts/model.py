"""What a chart says, as plain values. It is what reading gives, what edits change, and what the writer takes.

A setting that is None is still to be chosen, to suit the data and the room.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from slides.charts.numbers import as_number, is_percent
from slides.colors import Ink

Stacking = Literal["none", "stacked", "percent"]
Labelling = Literal["none", "values", "percent", "last"]
LabelPlace = Literal["auto", "outside", "inside", "center", "base", "above", "below"]
# "direct" is no legend, but names at the ends of lines and stacks, or beside slices.
Legend = Literal["none", "direct", "top", "bottom", "left", "right"]
Measure = Literal["percent", "difference", "compound"]
AXIS_NAMES = ("category_axis", "value_axis", "second_axis")
Values = tuple[float | None, ...]


@dataclass(frozen=True)
class ErrorBar:
    """How far it reaches from its value."""

    below: float
    above: float
    is_range: bool = False  # it was given by its ends, and not as ±

    def ends(self, value: float) -> tuple[float, float]:
        return without_dust(value - self.below), without_dust(value + self.above)

    def as_given(self, value: float) -> tuple[float, ...]:
        return self.ends(value) if self.is_range else (self.above,)


def without_dust(number: float) -> float:
    """Without the last digits, which binary arithmetic leaves wrong."""
    return float(f"{number:.12g}")


@dataclass(frozen=True)
class Series:
    """Each tuple has one entry for each category, or is empty. A theme colour's `base` is not filled in."""

    name: str
    values: Values
    kind: str = ""  # if it is drawn otherwise than the chart, as a line over columns is
    secondary: bool = False  # on the second axis
    number_format: str = "General"  # Excel's code. With an unquoted "%" in it, 0.25 is shown as 25%
    color: Ink | None = None
    point_colors: tuple[Ink | None, ...] = ()
    labels: Labelling | None = None
    label_place: LabelPlace = "auto"
    typed_labels: tuple[str, ...] = ()  # words that stand in for a value's label, and don't follow the value
    cell_labels: tuple[str, ...] = field(default=(), compare=False)  # those of them that come from cells
    x: Values = ()  # of a scatter or bubble chart
    sizes: Values = ()  # of bubbles
    error_bars: tuple[ErrorBar | None, ...] = ()
    invisible: bool = False
    trendline: bool = False
    trend_color: Ink | None = None
    origin: int | None = field(default=None, compare=False)  # its place among the series in the file

    @property
    def in_percent(self) -> bool:
        return is_percent(self.number_format)

    @property
    def numbers(self) -> list[float]:
        return [value for value in self.values if value is not None]

    @property
    def extremes(self) -> list[float]:
        """Its values, and the ends of their error bars."""
        return self.numbers + [end for value, bar in self.barred.values() for end in bar.ends(value)]

    @property
    def barred(self) -> dict[int, tuple[float, ErrorBar]]:
        """By its place, each value that has an error bar."""
        pairs = enumerate(zip(self.values, self.error_bars, strict=False))
        return {place: (value, bar) for place, (value, bar) in pairs if value is not None and bar}

    @property
    def last(self) -> int | None:
        """The place of its last value."""
        return max((place for place, value in enumerate(self.values) if value is not None), default=None)

    @property
    def typed_over_cells(self) -> tuple[str, ...]:
        """Its typed labels, without those that come from cells."""
        pairs = zip(self.typed_labels, self.cell_labels, strict=False)
        typed = tuple("" if own == cell else own for own, cell in pairs)
        return typed if any(typed) else ()

    def color_at(self, place: int) -> Ink | None:
        return (self.point_colors[place] if self.point_colors else None) or self.color


@dataclass(frozen=True)
class Axis:
    shown: bool | None = None
    gridlines: bool | None = None
    min: float | None = None
    max: float | None = None
    step: float | None = None
    title: str = ""
    number_format: str | None = None
    logarithmic: bool = False


@dataclass(frozen=True)
class Reference:
    """A line across the chart at one value."""

    value: float
    label: str = ""
    color: Ink | None = None


@dataclass(frozen=True)
class Mark:
    """A bracket between two categories, which states the change from one to the other."""

    start: int
    end: int
    measure: Measure = "percent"
    series: str = ""  # without one, it is of the only series or of the stacks' totals
    label: str = ""


@dataclass(frozen=True)
class Shading:
    """Bars on the worse side of zero, or of the first reference line, have a colour of their own."""

    against: Literal["sign", "reference"]
    lower_is_better: bool = False
    color: Ink | None = None


@dataclass(frozen=True)
class Chart:
    index: int  # its place among the slide's charts
    kind: str  # one of `types.TYPES`, or another that PowerPoint has, such as "radar"
    categories: tuple[str, ...]  # of a scatter chart: its points' names, or else its x values
    series: tuple[Series, ...]
    title: str = ""
    stacking: Stacking = "none"
    legend: Legend | None = None
    category_axis: Axis = Axis()  # of a scatter chart: the x axis
    value_axis: Axis = Axis()
    second_axis: Axis = Axis()
    category_format: str = ""  # if the categories are numbers or dates
    dates: bool = False  # the categories are days, written as 2025-03-31
    groups: tuple[tuple[str, ...], ...] = ()  # outer levels of categories, each with an entry for every category
    totals: tuple[int, ...] = ()  # of a waterfall: which categories are totals, and not steps
    rise_color: Ink | None = None  # of a waterfall's steps
    fall_color: Ink | None = None
    stack_totals: bool = False
    losses: bool = False  # of a funnel: each stage shows the share that it loses
    references: tuple[Reference, ...] = ()
    marks: tuple[Mark, ...] = ()
    shading: Shading | None = None
    text_size: float | None = None
    label_size: float | None = None
    mirrored: bool = False  # it is read from the right
    upwards: bool = False  # its bars are listed from the bottom
    three_d: bool = False
    modern: bool = False  # one of the types that came with Office 2016, which have a format of their own
    editable: bool = True  # False unless its data is one table
    headings: tuple[str, ...] = ()  # each line of its title and its axes' titles
    is_ours: bool = field(default=False, compare=False)  # while it is edited: we arrange it, and not its author
    origins: tuple[int | None, ...] = field(default=(), compare=False)  # each category's place in the file

    @property
    def number_format(self) -> str:
        return self.series[0].number_format if self.series else "General"

    @property
    def in_percent(self) -> bool:
        return is_percent(self.number_format)

    @property
    def has_labels(self) -> bool:
        return any(series.labels not in (None, "none") for series in self.series)

    @property
    def has_legend(self) -> bool:
        return self.legend not in (None, "none", "direct")

    @property
    def is_combined(self) -> bool:
        return any(series.kind or series.secondary for series in self.series)

    @property
    def stack(self) -> list[Series]:
        """The series that lie on top of each other."""
        return [series for series in self.series if self.is_stacked(series)]

    @property
    def rows(self) -> list[list[str]]:
        """Its data as a table with a header. Values are as shown, so 0.25 in a series of percentages is 25."""
        columns = [[series.name, *_as_shown(series)] for series in self.series]
        return [list(row) for row in zip(["", *self.categories], *columns, strict=True)]

    @property
    def reference_labels(self) -> list[str]:
        """Each reference line's name and value, such as "Goal: 500". Values are as in `rows`."""
        scale = 100 if self.stacking == "percent" or is_percent(self.number_format) else 1
        return [f"{line.label or 'Reference line'}: {line.value * scale:.12g}" for line in self.references]

    @property
    def is_round(self) -> bool:
        return self.kind in ("pie", "doughnut")

    @property
    def is_of_points(self) -> bool:
        """Whether both its axes are of numbers."""
        return self.kind in ("scatter", "bubble")

    @property
    def is_sideways(self) -> bool:
        return self.kind in ("bar", "funnel")

    @property
    def names_points(self) -> bool:
        """Of a scatter or bubble chart: whether its categories are names, and not x values."""
        return not self.dates and any(name and as_number(name) is None for name in self.categories)

    @property
    def lists_references(self) -> bool:
        """Whether its legend shows reference lines. Programs count the entries of unstacked bars from opposite ends,
        so none of those can safely be left out."""
        return self.is_sideways and bool(self.references)

    def kind_of(self, series: Series) -> str:
        return series.kind or self.kind

    def is_stacked(self, series: Series) -> bool:
        return self.stacking != "none" and not series.kind and not series.secondary

    def with_axis(self, name: str, axis: Axis) -> "Chart":
        """`name` is one of AXIS_NAMES."""
        fields: dict[str, Any] = {name: axis}
        return replace(self, **fields)

    def without(self, helpers: Sequence[Series]) -> "Chart":
        gone = {helper.origin for helper in helpers}
        return replace(self, series=tuple(series for series in self.series if series.origin not in gone))

    def with_series(self, place: int, series: Series) -> "Chart":
        return replace(self, series=(*self.series[:place], series, *self.series[place + 1 :]))


def _as_shown(series: Series) -> list[str]:
    scale = 100 if series.in_percent else 1
    return ["" if value is None else f"{value * scale:.12g}" for value in series.values]
