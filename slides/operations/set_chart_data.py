from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from core.errors import InputError
from slides.blocks.base import Part
from slides.blocks.chart_parts import ERRORS, Error, Words, with_errors
from slides.charts import table
from slides.charts.checks import completed
from slides.charts.model import Chart, Series
from slides.charts.style import Style
from slides.operations.chart_base import ChartOperation


class SeriesData(Part):
    name: Words
    values: list[float | None] | None = Field(None, description="left out, they stay")
    x: list[float | None] | None = None
    sizes: list[float | None] | None = None
    errors: list[Error] | None = Field(None, description=f"{ERRORS}; [] removes them")
    typed_labels: list[Words] | None = Field(None, description='"" shows the value')


class ChartValue(Part):
    category: Words
    series: Words | None = None
    value: float | None


class SetChartData(ChartOperation):
    """Change a chart's data, in the order of these fields. Values are as stored: 0.25 where a % format shows 25%.

    Formatting, highlights and marks follow, and a waterfall's later totals are worked out unless given.
    """

    op: Literal["set_chart_data"] = "set_chart_data"
    rename: dict[Words, Words] | None = Field(None, description="categories or series, old: new")
    categories: list[Words] | None = Field(None, description="all of them, in order; old ones keep their values")
    series: list[SeriesData] | None = Field(None, description="all of them, in order")
    values: list[ChartValue] | None = None
    totals: list[Words] | None = Field(None, description="waterfall: the categories that are totals")
    sort: Literal["desc", "asc"] | None = None
    sort_by: Words | None = Field(None, description="a series")

    def changed(self, chart: Chart, style: Style) -> Chart:
        old = chart = table.renamed(chart, self.rename or {})
        if self.categories is not None:
            chart = table.with_categories(chart, self.categories)
        if self.series is not None:
            chart = self._with_series(chart, self.series)
        for one in self.values or ():
            chart = table.with_value(chart, one.series, one.category, one.value)
        if chart.kind == "waterfall":
            chart = self._with_totals(chart, old)
        elif self.totals is not None:
            raise InputError(f"Only a waterfall has totals, and this is a {chart.kind} chart.")
        if self.sort or self.sort_by:
            chart = table.in_order(completed(chart, old), self.sort or "desc", self.sort_by)
        return chart

    def _with_series(self, chart: Chart, wanted: list[SeriesData]) -> Chart:
        series: list[Series] = []
        for data, old in zip(wanted, table.continued(chart, [data.name for data in wanted]), strict=True):
            if data.values is None and (old is None or old.name != data.name):
                raise InputError(f"It has no series “{data.name}”. Give its values, or use `rename`.")
            lists = data.model_dump(exclude_none=True, exclude={"name", "errors"})
            given: dict[str, Any] = {name: tuple(items) for name, items in lists.items()}
            fresh = replace(old or table.new_series(chart, data.name), name=data.name, **given)
            series.append(fresh if data.errors is None else with_errors(fresh, data.errors))
        return table.with_all_series(chart, series)

    def _with_totals(self, chart: Chart, old: Chart) -> Chart:
        if self.totals is not None:
            chart = replace(chart, totals=tuple(sorted({table.category_place(chart, name) for name in self.totals})))
        has_all_values = any(data.values is not None for data in self.series or ())
        if has_all_values or not chart.series or (chart.rows, chart.totals) == (old.rows, old.totals):
            return chart
        return table.with_open_totals(chart, [table.category_place(chart, one.category) for one in self.values or ()])
