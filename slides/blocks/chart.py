"""The chart block."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from core.errors import InputError
from slides.blocks.base import Block, DoesNotFit, Part, Size
from slides.blocks.chart_parts import (
    ERRORS,
    ChangeMark,
    Error,
    Kind,
    NumberFormat,
    ReferenceLine,
    SeriesKind,
    Words,
    with_errors,
)
from slides.blocks.context import Context
from slides.charts import coloring, model, table
from slides.charts.checks import check_limits, completed
from slides.charts.describe import alt_text
from slides.charts.fitting.room import Room
from slides.charts.making import CHART_URI, add_chart, fitted, plotted
from slides.charts.numbers import Pattern, as_days, decimals_for
from slides.charts.style import Style
from slides.draw.shapes import Drawn, Graphic
from slides.snapshot import Box

# Heights on a 960 by 540 page.
_IDEAL, _IDEAL_ROW, _TALLEST_ROW = 230, 24, 130
_MOST_VALUES = 5000
_MOST_TRIES = 4


class ChartSeries(Part):
    name: Words = Field("", description="a lone series needs none; its name is shown if there is no heading")
    values: list[float | None] = Field(description="one a category")
    kind: SeriesKind | None = Field(None, description="if it differs, as a line over columns")
    second_axis: bool = False
    format: NumberFormat | None = None
    x: list[float | None] = Field([], description="scatter, bubble")
    sizes: list[float | None] = Field([], description="bubble")
    errors: list[Error] = Field([], description=ERRORS)


class Chart(Block):
    """A native chart. Labels, axes, legend and colours are chosen for you. Use bar for long names or rankings.

    waterfall: one series of signed steps, and totals, which must add up (null = worked out).
    scatter, bubble: categories name the points.
    """

    type: Literal["chart"] = "chart"
    weight: ClassVar[float] = 2.5
    mirrors: ClassVar[bool] = False

    kind: Kind
    heading: Words = Field("", description="what is measured")
    unit: Words = Field("", description='and period, put after the heading: "CHF m, H1 2023"')
    categories: list[Words] = []
    series: list[ChartSeries] = Field(min_length=1, max_length=20)
    format: NumberFormat | None = None
    stacking: model.Stacking = "none"
    stack_totals: bool | None = Field(None, description="on if stacked")
    slice_labels: Literal["values", "percent"] | None = Field(None, description="default: % for bare numbers")
    losses: bool = Field(False, description="funnel: print the % lost at each stage")
    totals: list[Words] | None = Field(None, description="waterfall: default first and last")
    sort: Literal["desc", "asc"] | None = None
    highlight: list[Words] = Field([], description="categories or series that the title is about; mutes the rest")
    color_by: Literal["sign", "reference"] | None = None
    lower_is_better: bool = False
    references: list[ReferenceLine] = Field([], max_length=3)
    marks: list[ChangeMark] = Field([], max_length=3)
    show_axes: bool = Field(False, description="value axes even where every value is labelled, if they are asked for")
    axis_min: float | None = None
    axis_max: float | None = Field(None, description="to give charts that will be compared one scale")
    x_title: Words = ""
    y_title: Words = ""

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if sum(len(series.values) for series in self.series) > _MOST_VALUES:
            raise ValueError(f"a chart on a slide shows at most {_MOST_VALUES:,} values; sum them up")
        if all(value is None for series in self.series for value in series.values):
            raise ValueError("the chart has no values")
        formats = [self.format, *(series.format for series in self.series)]
        if any(own and own.scale not in (None, "ones") and not (own.suffix or "").strip() for own in formats):
            raise ValueError('`scale` needs a `suffix` such as "m"; or leave it out, and give the values divided')
        if self.totals and self.kind != "waterfall":
            raise ValueError("only a waterfall has `totals`; for a stacked chart's, use `stack_totals`")
        try:
            chart = self.as_model(Style())
            check_limits(chart)
            if chart.marks:
                plotted(chart, Room(Style(), 600, 300), is_arranged=False)
        except InputError as error:
            raise ValueError(str(error)) from None
        return self

    def measure(self, width: float, context: Context) -> Size:
        chart, style, unit = self._for(context), _style(context), context.unit
        bars = len(chart.categories) * (1 if chart.stack else len(chart.series)) if chart.is_sideways else 0
        ideal = max(_IDEAL * (0.7 if bars else 1), _IDEAL_ROW * (bars + 2)) * unit
        least = _least_height(chart, Room(style, width, ideal))
        most = _TALLEST_ROW * (bars + 0.5) * unit if bars else math.inf
        return Size(least, max(ideal, least), max(most, ideal, least))

    def draw(self, box: Box, context: Context) -> list[Drawn]:
        fit = fitted(self._for(context), Room(_style(context), box.width, box.height))
        if fit.arrangement.problems:
            raise DoesNotFit(fit.arrangement.problems[0])
        ending = self._title.removeprefix(self._heading)
        name = self._heading or "Chart"
        return [Graphic(name, box, CHART_URI, lambda package, part: add_chart(package, part, fit, ending))]

    def describe(self) -> str:
        return alt_text(self.as_model(Style()))

    def advice(self, over: float, width: float, context: Context) -> str:
        if self.kind in ("bar", "funnel"):
            extra = math.ceil(over / (_style(context).smallest * 1.3))
            return f"Show {extra} fewer of its {len(self.categories)} bars, or give it more height."
        return "Give the chart more height: move what is above or below it."

    def halves(self) -> tuple[Block, Block] | None:
        """Only a plain ranking reads well in two parts."""
        chart = self.as_model(Style())
        if self.kind != "bar" or len(chart.categories) < 8 or any(one.errors for one in self.series):
            return None
        middle = (len(chart.categories) + 1) // 2
        return self._part(chart, slice(middle)), self._part(chart, slice(middle, None))

    def as_model(self, style: Style) -> model.Chart:
        """What it says, with its colours. Raises InputError if it can't be drawn."""
        chart = completed(self._data())
        if self.sort:
            chart = table.in_order(chart, self.sort)
        chart = coloring.colored(chart, style)
        if self.show_axes and any(one.secondary and chart.kind_of(one) == "line" for one in chart.series):
            chart = coloring.with_pale_columns(chart, style)
        if self.highlight:
            chart = coloring.highlighted(chart, self.highlight, style)
        chart = coloring.with_error_bars_showing(chart, style)
        if self.color_by or (self.lower_is_better and self.kind == "waterfall"):
            chart = coloring.shaded(chart, self.color_by or "sign", self.lower_is_better, style)
        return completed(replace(chart, marks=tuple(mark.as_model(chart) for mark in self.marks)))

    @property
    def _heading(self) -> str:
        """A lone series' name would otherwise be shown nowhere."""
        is_named_once = len(self.series) == 1 and not self.y_title
        return self.heading or (self.series[0].name if is_named_once else "")

    @property
    def _title(self) -> str:
        is_cjk = any("\u3040" <= character <= "\u9fff" for character in self._heading[-1:])
        is_arabic = any("\u0600" <= character <= "\u06ff" for character in self._heading[-1:])
        return ("，" if is_cjk else "، " if is_arabic else ", ").join(filter(None, (self._heading, self.unit)))

    def _for(self, context: Context) -> model.Chart:
        return replace(self.as_model(_style(context)), mirrored=context.right_to_left)

    def _data(self) -> model.Chart:
        first = self.series[0]
        names = self.categories or [f"{x:.12g}" if x is not None else "" for x in first.x]
        days = as_days(names) if self.kind not in ("scatter", "bubble") else None
        shown = self.show_axes or None
        along_categories, along_values = (
            (self.y_title, self.x_title) if self.kind == "bar" else (self.x_title, self.y_title)
        )
        chart = model.Chart(
            0,
            self.kind,
            tuple(names),
            tuple(with_errors(self._series(one), one.errors) for one in self.series),
            self._title,
            self.stacking,
            category_axis=model.Axis(title=along_categories),
            value_axis=model.Axis(shown, min=self.axis_min, max=self.axis_max, title=along_values),
            second_axis=model.Axis(shown if any(one.second_axis for one in self.series) else None),
            category_format=_date_format([day.day for day in days]) if days else "",
            dates=bool(days),
            losses=self.losses,
            references=tuple(line.as_model() for line in self.references),
        )
        is_summed = self.stacking == "stacked" and self.kind != "area" and len(chart.stack) > 1
        chart = replace(chart, stack_totals=is_summed if self.stack_totals is None else self.stack_totals)
        if self.kind != "waterfall":
            return chart
        named = (table.category_place(chart, name) for name in self.totals or ())
        return replace(chart, totals=tuple(sorted({0, len(names) - 1} if self.totals is None else set(named))))

    def _series(self, series: ChartSeries) -> model.Series:
        """Series on one axis have the same decimals. The chart's format is for its first axis."""
        peers = [one for one in self.series if one.second_axis == series.second_axis and one.format == series.format]
        numbers = [value for one in peers for value in one.values if value is not None]
        pattern = Pattern(decimals=decimals_for(numbers), signed=self.color_by == "sign" and self.kind != "waterfall")
        own = series.format or (None if series.second_axis else self.format)
        return model.Series(
            series.name,
            tuple(series.values),
            kind="" if series.kind in (None, self.kind) else str(series.kind),
            secondary=series.second_axis,
            number_format=(own.over(pattern, numbers) if own else pattern).code,
            labels=self.slice_labels if self.kind in ("pie", "doughnut") else None,
            x=tuple(series.x),
            sizes=tuple(series.sizes),
        )

    def _part(self, chart: model.Chart, rows: slice) -> "Chart":
        pairs = zip(self.series, chart.series, strict=True)
        series = [own.model_copy(update={"values": list(whole.values[rows])}) for own, whole in pairs]
        names = list(chart.categories[rows])
        highlight = [name for name in self.highlight if name in names or name not in chart.categories]
        return self.model_copy(update={"categories": names, "series": series, "highlight": highlight})


def _style(context: Context) -> Style:
    size = context.sizes.label if context.large_type else min(context.sizes.label, context.points(16))
    return Style(context.look, size, context.unit, context.language)


def _date_format(days_of_month: list[int]) -> str:
    is_monthly = set(days_of_month) == {1} or min(days_of_month) >= 28
    return "mmm yy" if is_monthly else "d mmm"


@lru_cache(maxsize=256)
def _least_height(chart: model.Chart, room: Room) -> float:
    """Its choices depend on its height, so the height that one arrangement needs is tried in its turn."""
    first = fitted(chart, room).arrangement
    if first.problems and first.lacking_height <= 0:
        raise DoesNotFit(first.problems[0])
    height = room.height + first.lacking_height + 1
    for _ in range(_MOST_TRIES):
        tried = fitted(chart, replace(room, height=height)).arrangement
        if not tried.problems:
            return height
        if tried.lacking_height <= 0:
            break
        height += tried.lacking_height + 1
    if first.problems:
        raise DoesNotFit(tried.problems[0])
    return room.height
