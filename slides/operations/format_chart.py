from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from core.errors import InputError
from slides.blocks.base import Part
from slides.blocks.chart_parts import NumberFormat, Words
from slides.charts.coloring import painted, pinned_color
from slides.charts.markup.plots import POSITIONS, label_positions
from slides.charts.model import Axis, Chart, Labelling, LabelPlace, Legend, Series
from slides.charts.numbers import pattern_of
from slides.charts.style import Style
from slides.charts.table import category_place, reference_place, series_place
from slides.colors import Ink
from slides.operations.base import Color
from slides.operations.chart_base import ChartOperation
from slides.palette import THEME_COLORS


class ChartAxis(Part):
    shown: bool | None = None
    gridlines: bool | None = None
    title: Words | None = None
    min: float | Literal["auto"] | None = None
    max: float | Literal["auto"] | None = None
    logarithmic: bool | None = None

    def over(self, axis: Axis) -> Axis:
        axis = replace(axis, **self.model_dump(exclude_none=True, exclude={"min", "max"}))
        if self.min is not None or (self.logarithmic and (axis.min or 0) <= 0):
            axis = replace(axis, min=self.min if isinstance(self.min, float) else None)
        if self.max is not None:
            axis = replace(axis, max=None if self.max == "auto" else self.max)
        if self.min and axis.min and self.shown is None:
            axis = replace(axis, shown=True)  # nothing else would say that it doesn't start at zero
        return replace(axis, step=None) if self.rescales else axis

    @property
    def rescales(self) -> bool:
        return (self.min, self.max, self.logarithmic) != (None, None, None)


class ChartColor(Part):
    """Of a series, of a category, of one point, or of a reference line."""

    color: Color
    series: Words | None = None
    category: Words | None = None
    reference: Words | None = Field(None, description="its label")


class FormatChart(ChartOperation):
    """Change a chart's look. "" removes a title."""

    op: Literal["format_chart"] = "format_chart"
    title: Words | None = None
    legend: Legend | None = Field(None, description="direct = names at lines' ends or by slices")
    series: list[Words] | None = Field(None, description="limits labels, label_place and format to these")
    labels: Labelling | None = None
    label_place: LabelPlace | None = None
    format: NumberFormat | None = None
    colors: list[ChartColor] | None = None
    category_axis: ChartAxis | None = Field(None, description="or a scatter's x")
    value_axis: ChartAxis | None = None
    second_axis: ChartAxis | None = None
    text_size: Annotated[float, Field(ge=6, le=40)] | None = None

    def changed(self, chart: Chart, style: Style) -> Chart:
        places = [series_place(chart, name) for name in self.series] if self.series else range(len(chart.series))
        for place in places:
            chart = chart.with_series(place, self._labelled(chart.series[place], chart))
        if self.format:
            chart = _with_axis_formats(chart, list(places))
        for color in self.colors or ():
            chart = _colored(chart, color)
        if self.text_size:
            chart = replace(chart, text_size=self.text_size, label_size=chart.label_size and self.text_size)
        chart = replace(
            chart, title=chart.title if self.title is None else self.title, legend=self.legend or chart.legend
        )
        return self._with_axes(chart)

    def _labelled(self, series: Series, chart: Chart) -> Series:
        kind, is_stacked = chart.kind_of(series), chart.is_stacked(series)
        if self.labels == "percent" and not chart.is_round and not is_stacked:
            raise InputError("Only slices and stacks have shares to show. To show values as per cent, use `format`.")
        if self.label_place not in (None, "auto"):
            allowed = () if kind in ("waterfall", "funnel") else label_positions(kind, is_stacked)
            if POSITIONS[self.label_place or "auto"] not in allowed:
                places = ", ".join(place for place, position in POSITIONS.items() if position in allowed)
                raise InputError(
                    f"The labels of “{series.name}” can't be {self.label_place}. Places: {places or 'none'}."
                )
        if self.format:
            pattern = self.format.over(pattern_of(series.number_format, series.numbers), series.numbers)
            series = replace(series, number_format=pattern.code)
        if self.label_place in ("inside", "center", "base") and not chart.is_round:
            series = replace(series, color=pinned_color(series))
        if series.invisible and not self.series:
            return series
        return replace(series, labels=self.labels or series.labels, label_place=self.label_place or series.label_place)

    def _with_axes(self, chart: Chart) -> Chart:
        if (self.category_axis or self.value_axis or self.second_axis) and chart.is_round:
            raise InputError(f"A {chart.kind} chart has no axes.")
        if self.value_axis and chart.kind == "funnel":
            raise InputError("A funnel has no value axis, since its bars are centred.")
        if self.second_axis and not any(series.secondary for series in chart.series):
            raise InputError("No series is on a second axis. Put one there with set_chart_type.")
        if self.category_axis and self.category_axis.rescales and chart.kind not in ("scatter", "bubble"):
            raise InputError("A category axis has no range. To show fewer categories, use set_chart_data.")
        for name in ("category_axis", "value_axis", "second_axis"):
            if wish := getattr(self, name):
                chart = replace(chart, **{name: wish.over(getattr(chart, name))})
        return chart


def _with_axis_formats(chart: Chart, places: list[int]) -> Chart:
    """An axis takes the new unit when all its series do. One that we arrange chooses its own format."""
    for name, is_secondary in (("value_axis", False), ("second_axis", True)):
        own = [place for place, series in enumerate(chart.series) if series.secondary == is_secondary]
        is_of_shares = chart.stacking == "percent" and not is_secondary
        if own and set(own) <= set(places) and not is_of_shares and not (chart.is_round or chart.is_ours):
            axis = replace(getattr(chart, name), number_format=chart.series[own[0]].number_format)
            chart = replace(chart, **{name: axis})
    return chart


def _colored(chart: Chart, wish: ChartColor) -> Chart:
    ink = Ink(wish.color, "") if wish.color in THEME_COLORS else Ink("", wish.color)
    if wish.reference is not None:
        lines = list(chart.references)
        place = reference_place(chart, wish.reference)
        lines[place] = replace(lines[place], color=ink)
        return replace(chart, references=tuple(lines))
    row = None if wish.category is None else category_place(chart, wish.category)
    is_everywhere = row is not None and wish.series is None
    for place in range(len(chart.series)) if is_everywhere else [series_place(chart, wish.series)]:
        series = chart.series[place]
        if row is not None and chart.kind_of(series) == "area":
            raise InputError("An area has one colour. Its points can't have their own.")
        chart = chart.with_series(place, painted(series, ink, row, is_round=chart.is_round))
    return chart
