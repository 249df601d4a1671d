"""A bracket from one category to another, with the change between them."""

from dataclasses import replace

from core.errors import InputError
from slides.charts.model import Chart, Mark, Measure, Series
from slides.charts.numbers import Pattern, pattern_of
from slides.charts.sheet import Column, Term, largest
from slides.charts.traces import Build, Label, Pen

_HEADINGS: dict[Measure, str] = {"percent": "Δ%", "difference": "Δ", "compound": "Δ%/t"}
_PAD = "\u00a0\u00a0"
_PLOT_SHARE = 0.62  # of a chart's height that its tallest bar can be counted on to have


def plot(build: Build) -> None:
    marks = sorted(build.chart.marks, key=lambda mark: (mark.end - mark.start, mark.start))
    brackets: list[tuple[Mark, Term]] = []
    floor = build.chart.value_axis.min
    lowest = min([0, *(number for series in build.chart.series for number in series.numbers)])
    # The height of one label, in the data's own units.
    share = round(1.55 * (build.chart.label_size or build.style.size) / (_PLOT_SHARE * build.height), 3)
    line = (build.peak() - (lowest if floor is None else floor)) * share
    for mark in marks:
        below = [level for other, level in brackets if other.start <= mark.end and mark.start <= other.end]
        level = largest(build.peak(mark.start, mark.end) + line * 1.55, *(inner + line * 1.2 for inner in below))
        brackets.append((mark, _plot_one(build, mark, level, line)))


def lift(chart: Chart) -> Chart:
    brackets = [series for series in chart.series if _measure_of(series)]
    rest = chart.without(brackets)
    return replace(rest, marks=tuple(_mark_of(bracket, rest) for bracket in brackets))


def _plot_one(build: Build, mark: Mark, level: Term, line: Term) -> Term:
    """Returns a reference to the bracket's height."""
    sheet, look, span = build.sheet, build.style.look, range(mark.start, mark.end + 1)
    heading = f"{_HEADINGS[mark.measure]} {mark.series}".strip()
    values = _values_of(build, mark)
    change = _change(build.chart, mark, values)
    heights = sheet.derive(heading, build.sparse({mark.start: level}), values.number_format)
    for row in span[1:]:
        heights.cells[row] = heights[mark.start]
    trace = build.overlay("mark", heights, look.muted)
    trace.pen = Pen(look.muted, 1.25 * build.style.unit)
    ends = {row: heights[row] - build.peak(row, row) - line for row in (mark.start, mark.end)}
    trace.drops = sheet.derive("↓", build.sparse(dict(ends)), values.number_format)
    middle = (mark.start + mark.end) // 2
    code = _format(mark, change.value, values)
    trace.label_cells = sheet.derive(heading, build.sparse({middle: change}), code)
    # With an odd span the middle lies between two points. Arranging makes this exact.
    shift = (mark.end - mark.start) % 2 * 0.44 / len(build.rows) * (-1 if build.chart.mirrored else 1)
    trace.label = Label(number_format=code)
    label = Label(("cell",), "ctr", code, look.text, bold=True, ground=look.ground)
    trace.point_labels[middle] = replace(label, shift=(shift, 0))
    return heights[mark.start]


def _values_of(build: Build, mark: Mark) -> Column:
    names = [series.name for series in build.chart.series]
    if mark.series in names and not build.running:
        return build.columns[names.index(mark.series)]
    return build.running or (build.sums if build.chart.stack else build.columns[0])


def _change(chart: Chart, mark: Mark, values: Column) -> Term:
    first, last = values[mark.start], values[mark.end]
    for row in (mark.start, mark.end):
        if values.numbers[row] is None:
            raise InputError(f"The mark ends at “{chart.categories[row]}”, which has no value.")
    if mark.measure == "difference":
        return last - first
    if first.value <= 0 or (mark.measure == "compound" and last.value <= 0):
        start, end = chart.categories[mark.start], chart.categories[mark.end]
        raise InputError(
            f"Growth from “{start}” ({first.value:g}) to “{end}” ({last.value:g}) is no meaningful percentage. "
            "Mark the difference instead."
        )
    steps = mark.end - mark.start
    return (last / first) ** Term(1 / steps, f"1/{steps}", True) - 1 if mark.measure == "compound" else last / first - 1


def _format(mark: Mark, change: float, values: Column) -> str:
    if mark.measure == "difference":
        pattern = pattern_of(values.number_format, filter(None, values.numbers))
        pattern = replace(pattern, signed=True)
    else:
        pattern = Pattern(decimals=1 if abs(change) < 0.1 else 0, signed=True, percent=True)
    # The words go in a literal of their own. The spaces keep the bracket off them.
    words = f"{mark.label} ".lstrip().replace('"', "″").replace(";", ",")
    return ";".join(f'"{_PAD}{words}"{section}"{_PAD}"' for section in pattern.code.split(";"))


def _measure_of(series: Series) -> Measure | None:
    heading = series.name.partition(" ")[0]
    is_level = len(series.numbers) > 1 and len(set(series.numbers)) == 1
    if not (is_level and series.typed_labels):
        return None
    return next((measure for measure, own in _HEADINGS.items() if own == heading), None)


def _mark_of(bracket: Series, chart: Chart) -> Mark:
    rows = [row for row, value in enumerate(bracket.values) if value is not None]
    name = bracket.name.partition(" ")[2]
    words = pattern_of(bracket.number_format).prefix.rpartition("+")[0].strip()
    known = any(series.name == name for series in chart.series)
    return Mark(rows[0], rows[-1], _measure_of(bracket) or "percent", name if known else "", words)
