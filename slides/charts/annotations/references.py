"""Reference lines. Each is the trendline of an invisible, level series, since only that spans the whole plot."""

from dataclasses import replace

from slides.charts.model import Chart, Reference, Series
from slides.charts.numbers import decimals_for
from slides.charts.sheet import Column
from slides.charts.traces import SHARE_FORMAT, Build, Content, Label, Pen, Trace


def plot(build: Build) -> None:
    look = build.style.look
    for reference in build.chart.references:
        column = build.sheet.derive(reference.label or " ", [reference.value], _format(build, reference.value))
        column.cells += [column[0]] * (len(build.rows) - 1)
        trace = _trace(build, column)
        trace.series = replace(trace.series, trendline=True)
        trace.pen = Pen(reference.color or look.text, 1.5 * build.style.unit, dashed=True)
        content: tuple[Content, ...] = ("name", "value") if reference.label else ("value",)
        position = "outEnd" if build.chart.is_sideways else "t"
        ink = build.style.as_text(reference.color)
        label = Label(content, position, column.number_format, ink, bold=True, ground=look.ground)
        trace.point_labels[_clearest_row(build, reference.value)] = label


def lift(chart: Chart) -> Chart:
    lines = [series for series in chart.series[1:] if _is_reference(series)]
    found = tuple(Reference(line.numbers[0], line.name.strip(), line.trend_color) for line in lines)
    return replace(chart.without(lines), references=found)


def _is_reference(series: Series) -> bool:
    return series.invisible and series.trendline and len(set(series.numbers)) == 1


def _format(build: Build, value: float) -> str:
    """The chart's, with more decimals if the value needs them."""
    if build.chart.stacking == "percent":
        return SHARE_FORMAT
    pattern = build.pattern
    return replace(pattern, signed=False, decimals=max(pattern.decimals, decimals_for([value * pattern.factor]))).code


def _trace(build: Build, column: Column) -> Trace:
    chart = build.chart
    if chart.kind == "scatter":
        trace = build.helper("reference", column, "scatter")
        trace.x = build.x_span
        trace.series = replace(trace.series, x=trace.x.numbers)
        return trace
    if not chart.is_sideways:
        return build.overlay("reference", column)
    # A line can't be combined with horizontal bars, but a bar has a trendline too. A stacked bar has none, so
    # beside a stack it needs a plot and axes of its own.
    trace = build.helper("reference", column, "bar")
    trace.series = replace(trace.series, secondary=chart.stacking != "none")
    return trace


def _clearest_row(build: Build, level: float) -> int:
    """Where the label is least in the way."""
    if build.chart.kind == "line" and not build.is_arranged:
        return max(build.rows, key=lambda row: min(abs(column[row].value - level) for column in build.columns))
    if build.chart.kind not in ("column", "bar") or build.is_arranged:
        return build.rows[-1]
    return min(build.rows, key=lambda row: max(column[row].value for column in build.columns))
