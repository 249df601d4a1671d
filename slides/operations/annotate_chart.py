from dataclasses import replace
from typing import Literal

from pydantic import Field

from slides.blocks.chart_parts import ChangeMark, ReferenceLine, Words
from slides.charts import coloring
from slides.charts.model import Chart
from slides.charts.style import Style
from slides.charts.table import reference_heirs
from slides.operations.chart_base import ChartOperation


class AnnotateChart(ChartOperation):
    """Mark a chart's message on it. A list replaces the old one, and [] removes it."""

    op: Literal["annotate_chart"] = "annotate_chart"
    highlight: list[Words] | None = Field(None, description="categories or series; greys the rest")
    references: list[ReferenceLine] | None = Field(None, max_length=3)
    marks: list[ChangeMark] | None = Field(None, max_length=3)
    stack_totals: bool | None = None
    losses: bool | None = Field(None, description="funnel: the % lost at each stage")
    color_by: Literal["sign", "reference", "none"] | None = None
    lower_is_better: bool | None = None

    def changed(self, chart: Chart, style: Style) -> Chart:
        if self.highlight is not None and chart.series:
            chart = coloring.highlighted(chart, self.highlight, style)
        if self.references is not None:
            is_orphan = not self.references and chart.shading and chart.shading.against == "reference"
            given = [line.as_model() for line in self.references]
            pairs = zip(given, reference_heirs(chart.references, given), strict=True)
            lines = tuple(replace(line, color=heir.color) if heir else line for line, heir in pairs)
            chart = replace(chart, references=lines, shading=None if is_orphan else chart.shading)
        if self.marks is not None:
            chart = replace(chart, marks=tuple(mark.as_model(chart) for mark in self.marks))
        if self.stack_totals is not None:
            chart = replace(chart, stack_totals=self.stack_totals)
        if self.losses is not None:
            chart = replace(chart, losses=self.losses)
        if self.color_by == "none":
            return replace(chart, shading=None)
        if (self.color_by or self.lower_is_better is not None) and chart.series:
            against = self.color_by or (chart.shading.against if chart.shading else "sign")
            chart = coloring.shaded(chart, against, bool(self.lower_is_better), style)
        return chart
