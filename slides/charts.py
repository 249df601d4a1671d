"""Draw native charts, with data that can be edited in PowerPoint."""

import io
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION, XL_MARKER_STYLE, XL_TICK_MARK
from pptx.enum.chart import XL_TICK_LABEL_POSITION as TICK_LABELS
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.util import Pt
from xlsxwriter import Workbook

from slides.content import Chart
from slides.snapshot import Box
from slides.xml import tag

_TYPES = {
    "column": XL_CHART_TYPE.COLUMN_CLUSTERED,
    "bar": XL_CHART_TYPE.BAR_CLUSTERED,
    "line": XL_CHART_TYPE.LINE_MARKERS,
    "area": XL_CHART_TYPE.AREA,
    "pie": XL_CHART_TYPE.PIE,
    "doughnut": XL_CHART_TYPE.DOUGHNUT,
    "scatter": XL_CHART_TYPE.LINE_MARKERS,
}
_ACCENTS = [getattr(MSO_THEME_COLOR, f"ACCENT_{number}") for number in range(1, 7)]
_MOST_LABELS = 14


class _ChartData(CategoryChartData):
    """python-pptx's own workbook turns a label that starts with "=" into a formula."""

    def __init__(self, content: Chart, number_format: str) -> None:
        CategoryChartData.__init__(self)
        self._content, self._cell_format = content, number_format
        self.categories = content.categories
        for series in content.series:
            CategoryChartData.add_series(self, series.name, series.values)

    @property
    def xlsx_blob(self) -> bytes:
        buffer = io.BytesIO()
        with Workbook(buffer, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
            sheet, numbers = book.add_worksheet(), book.add_format({"num_format": self._cell_format})
            sheet.write_string(0, 0, self._content.category_name)
            for row, category in enumerate(self._content.categories, 1):
                sheet.write_string(row, 0, category)
            for column, series in enumerate(self._content.series, 1):
                sheet.write_string(0, column, series.name)
                sheet.write_column(1, column, series.values, numbers)
        return buffer.getvalue()


def add_chart(shapes: Any, content: Chart, box: Box) -> Any:
    number_format = _number_format(content)
    place = Pt(box.left), Pt(box.top), Pt(box.width), Pt(box.height)
    graphic = shapes.add_chart(_TYPES[content.chart_type], *place, _ChartData(content, number_format))
    chart, plot = graphic.chart, graphic.chart.plots[0]
    chart.font.size = Pt(16 if len(content.categories) <= 6 else 12)
    chart.font.color.theme_color = MSO_THEME_COLOR.TEXT_1
    chart.has_title = len(content.series) == 1
    if chart.has_title:
        heading = chart.chart_title.text_frame.paragraphs[0].add_run()
        heading.text, heading.font.size, heading.font.bold = content.series[0].name, Pt(16), False
        heading.font.color.theme_color = MSO_THEME_COLOR.TEXT_2
    chart.has_legend = len(content.series) > 1 or content.chart_type == "pie"
    if chart.has_legend:
        chart.legend.position = XL_LEGEND_POSITION.RIGHT if content.chart_type == "pie" else XL_LEGEND_POSITION.TOP
        chart.legend.include_in_layout = False

    crossing = content.chart_type == "line" and len(content.series) > 1
    labelled = len(content.categories) * len(content.series) <= _MOST_LABELS and not crossing
    plot.vary_by_categories = content.chart_type == "pie"
    for index, series in enumerate(plot.series):
        _paint(series, content, _ACCENTS[index % len(_ACCENTS)])
        if labelled:
            labels = series.data_labels
            labels.show_value, labels.number_format, labels.number_format_is_linked = True, number_format, False
            labels.position = XL_LABEL_POSITION.ABOVE if content.chart_type == "line" else XL_LABEL_POSITION.OUTSIDE_END
    if content.chart_type != "pie":
        _style_axes(chart, content, number_format, labelled)
    # python-pptx writes negative axis ids, which the schema forbids.
    for axis in chart._chartSpace.iter(tag("c:axId"), tag("c:crossAx")):
        axis.set("val", axis.get("val").lstrip("-"))
    return graphic


def _number_format(content: Chart) -> str:
    prefix, suffix = (f'"{unit}"' if unit else "" for unit in (content.prefix, content.suffix))
    return f"{prefix}#,##0{'.' + '0' * content.decimals if content.decimals else ''}{suffix}"


def _paint(series: Any, content: Chart, color: MSO_THEME_COLOR) -> None:
    if content.chart_type == "pie":
        for index in range(len(content.categories)):
            _fill(series.points[index].format, _ACCENTS[index % len(_ACCENTS)])
            series.points[index].format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_1
    elif content.chart_type == "line":
        series.smooth = False
        series.format.line.width, series.format.line.color.theme_color = Pt(3), color
        series.marker.style, series.marker.size = XL_MARKER_STYLE.CIRCLE, 8
        _fill(series.marker.format, color)
    else:
        series.invert_if_negative = False
        _fill(series.format, color)


def _fill(target: Any, color: MSO_THEME_COLOR) -> None:
    target.fill.solid()
    target.fill.fore_color.theme_color = color


def _style_axes(chart: Any, content: Chart, number_format: str, labelled: bool) -> None:
    categories, values = chart.category_axis, chart.value_axis
    categories.major_tick_mark = values.major_tick_mark = XL_TICK_MARK.NONE
    categories.format.line.color.theme_color = MSO_THEME_COLOR.TEXT_2
    categories.tick_label_position = TICK_LABELS.LOW
    categories.reverse_order = content.chart_type == "bar"
    values.visible = values.has_major_gridlines = not labelled
    if not labelled:
        values.format.line.fill.background()
        values.major_gridlines.format.line.color.theme_color = MSO_THEME_COLOR.BACKGROUND_2
        values.major_gridlines.format.line.color.brightness = -0.1
        values.tick_labels.number_format, values.tick_labels.number_format_is_linked = number_format, False
    if content.chart_type != "line":
        chart.plots[0].gap_width = 60
        # Bars that don't start at zero misstate their ratios.
        if all((value or 0) >= 0 for series in content.series for value in series.values):
            values.minimum_scale = 0
