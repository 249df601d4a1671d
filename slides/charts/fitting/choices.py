"""Choose the open settings of a chart with a category axis, to suit its data and its room."""

from collections.abc import Sequence
from dataclasses import replace

from slides.charts.fitting import scales
from slides.charts.fitting.room import LINE, Room, value_texts
from slides.charts.model import Axis, Chart, Labelling, Legend, Series, without_dust
from slides.charts.numbers import Pattern, pattern_of

# Shares of the chart's width and height that its plot can be counted on to have.
_PLOT_WIDTH, _PLOT_HEIGHT = 0.85, 0.7
_WIDEST_NAME, _WIDEST_NAME_BESIDE_FEW = 0.26, 0.4
_FEW_COLUMNS = 4
_MOST_LINE_LABELS = 14
_MOST_SEGMENT_LABELS = 60
# With a second axis, the first one's series keep to this share of the height, and the second's float above.
_LOWER_BAND = 0.58
_LABEL_BAND = 0.12  # of the height, above a line's point
_FOOT = 0.15  # of the longest bar
_MOST_STRETCH = 2  # of a second axis, beyond its highest value


def choose(chart: Chart, room: Room, heights: Sequence[float] | None = None) -> Chart:
    """`heights` are the values that the first axis must reach, if they are not the series' own."""
    chart = replace(chart, legend=chart.legend or _legend(chart, room))
    series = tuple(replace(one, labels=one.labels or _labels(one, chart, room)) for one in chart.series)
    if any(one.kind == "line" and not one.secondary for one in series):
        # The line runs where the columns' labels would stand.
        series = tuple(labelled_at_base(one, chart) for one in series)
    series = tuple(clear_of_error_bars(one, chart) for one in series)
    chart = replace(chart, series=series, label_size=chart.label_size or _label_size(chart, room))
    values = [*(reach(chart) if heights is None else heights), *(line.value for line in chart.references)]
    first = [one for one in chart.series if not one.secondary]
    second = [one for one in chart.series if one.secondary]
    is_labelled = _is_labelled(chart, [one for one in first if not one.kind])
    may_float = bool(second) and not chart.second_axis.shown and chart.stacking != "percent"
    is_banded = may_float and is_labelled and _is_labelled(chart, second)
    axis = _limits(chart, room, values, is_banded)
    is_cut = (axis.min or 0) > 0
    axis = _filled(axis, shown=not is_labelled or is_cut, gridlines=not is_labelled)
    pattern = Pattern(percent=True) if chart.stacking == "percent" else _pattern(first)
    most = max(int(room.height * _PLOT_HEIGHT / (room.style.size * 3)), 3)
    chart = replace(chart, value_axis=scales.with_steps(axis, values, pattern, min(most, 6)))
    across = _filled(chart.category_axis, shown=True, gridlines=False)
    chart = replace(chart, category_axis=replace(across, number_format=chart.category_format or None))
    if second:
        chart = replace(chart, second_axis=_second_axis(chart, second, is_banded, values))
    return _with_error_bars_in_range(chart)


def _with_error_bars_in_range(chart: Chart) -> Chart:
    """LibreOffice scales an open axis by the values alone, and so would cut their error bars off."""
    on_second = [end for one in chart.series if one.secondary for end in one.extremes]
    on_first = [*reach(chart), *(line.value for line in chart.references)]
    for name, values, is_second in (("value_axis", on_first, False), ("second_axis", on_second, True)):
        axis = getattr(chart, name)
        if axis.logarithmic or not any(one.error_bars for one in chart.series if one.secondary == is_second):
            continue
        scale = scales.foreseen(axis, values)
        # A mark's bracket stands above them all, and keeps the axis high enough.
        top = axis.max if chart.marks and not is_second else without_dust(scale.high)
        chart = chart.with_axis(name, replace(axis, min=without_dust(scale.low), max=top))
    return chart


def reach(chart: Chart) -> list[float]:
    """The values that the first axis must hold."""
    loose = [n for one in chart.series if not one.secondary and not chart.is_stacked(one) for n in one.extremes]
    if chart.stacking == "percent":
        return [0, 1]
    stacks = list(zip(*(one.values for one in chart.stack), strict=True))
    tops = [sum(value for value in stack if value and value > 0) for stack in stacks]
    bottoms = [sum(value for value in stack if value and value < 0) for stack in stacks]
    return loose + tops + [bottom for bottom in bottoms if bottom]


def _filled(axis: Axis, shown: bool, gridlines: bool) -> Axis:
    axis = replace(axis, shown=shown) if axis.shown is None else axis
    return replace(axis, gridlines=gridlines) if axis.gridlines is None else axis


def labelled_at_base(series: Series, chart: Chart) -> Series:
    """Columns whose labels would stand above them have them at their foot."""
    is_above = chart.kind_of(series) == "column" and series.label_place == "auto" and not chart.is_stacked(series)
    return replace(series, label_place="base") if is_above else series


def clear_of_error_bars(series: Series, chart: Chart) -> Series:
    """They would strike through labels at the bars' ends, which so go to the foot."""
    is_at_end = chart.kind_of(series) in ("column", "bar") and series.label_place == "auto"
    is_struck = is_at_end and series.error_bars and series.labels != "none" and not chart.is_stacked(series)
    return replace(series, label_place="base") if is_struck else series


def _pattern(series: Sequence[Series]) -> Pattern:
    return pattern_of(series[0].number_format, series[0].numbers)


def _is_labelled(chart: Chart, series: Sequence[Series]) -> bool:
    return all(one.labels in ("values", "percent") and not one.error_bars for one in series)


def _legend(chart: Chart, room: Room) -> Legend:
    if len(chart.series) == 1:
        return "none"
    size = chart.text_size or room.style.size
    ends_well = all((one.values[-1] or 0) >= 0 for one in chart.stack) and any(one.values[-1] for one in chart.stack)
    has_ends = chart.kind == "line" or (chart.kind in ("column", "area") and ends_well)
    share = _WIDEST_NAME_BESIDE_FEW if chart.stack and len(chart.categories) <= _FEW_COLUMNS else _WIDEST_NAME
    is_narrow = room.widest([one.name for one in chart.series], size, bold=True) <= room.width * share
    is_short = (len(chart.series) + 2 * len(chart.references)) * size * LINE <= room.height * _PLOT_HEIGHT
    return "direct" if has_ends and is_narrow and is_short and not chart.is_combined else "top"


def _labels(series: Series, chart: Chart, room: Room) -> Labelling:
    kind, count = chart.kind_of(series), len(chart.categories)
    peers = [one for one in chart.series if chart.kind_of(one) == kind]
    as_shares = chart.stacking == "percent" and chart.is_stacked(series)
    bars = count * (1 if chart.is_stacked(series) else len(peers))
    if kind == "area" or _has_no_room_by_error_bars(peers, kind):
        return "none"
    if kind == "bar":
        fits = bars * room.style.smallest * 1.4 <= room.height * _PLOT_HEIGHT or bars == count
    else:
        width = room.width * _PLOT_WIDTH / (count if kind == "line" else bars)
        width *= 0.9 if bars == count and not chart.stack else 0.68
        fits = (
            room.largest_size(["100%"] if as_shares else value_texts(peers), room.style.smallest + 1, width) is not None
        )
    if kind == "line":
        is_alone = len(peers) == 1 and (not series.kind or series.secondary)
        return "values" if fits and is_alone and count <= _MOST_LINE_LABELS else "last"
    if not fits or count * len(peers) > _MOST_SEGMENT_LABELS:
        return "none"
    return "percent" if as_shares else "values"


def _has_no_room_by_error_bars(peers: Sequence[Series], kind: str) -> bool:
    """Labels can only stand at the foot of bars, and only if no error bar comes down that far."""
    if not any(one.error_bars for one in peers):
        return False
    ends = [end for one in peers for end in one.extremes]
    return kind == "line" or min(ends) < _FOOT * max(ends)


def _label_size(chart: Chart, room: Room) -> float:
    """A few figures are the chart's message, and are set larger."""
    size = chart.text_size or room.style.size
    count = len(chart.categories) * len(chart.series)
    is_roomy = room.height > 16 * size and not chart.stack
    return round(size * (1.3 if count <= 4 else 1.12 if count <= 8 else 1)) if is_roomy else size


def _limits(chart: Chart, room: Room, values: Sequence[float], is_banded: bool) -> Axis:
    axis = chart.value_axis
    lowest, highest = min(values, default=0), max(values, default=0)
    if axis.logarithmic:
        return axis
    if chart.stacking == "percent":
        return replace(axis, min=axis.min or 0, max=axis.max or 1)
    if axis.min is None and chart.kind == "line" and not chart.is_combined and lowest > highest / 2:
        axis = replace(axis, min=scales.close_floor(values, margin=0.3))
    is_labelled = any(one.labels == "values" and not chart.is_stacked(one) for one in chart.series)
    if axis.min is None and lowest < 0 and is_labelled and chart.kind != "waterfall":
        axis = replace(axis, min=_floor_under_labels(chart, room, lowest, highest))
    axis = scales.from_zero(axis, values, always=bool(chart.stack) or chart.kind == "line")
    if axis.max is None and is_banded and highest > 0:
        floor = min(lowest, 0) if axis.min is None else axis.min
        band = _LOWER_BAND * (0.75 if chart.marks else 1)
        axis = replace(axis, max=float(f"{floor + (highest - floor) / band:.3g}"))
    return axis


def _floor_under_labels(chart: Chart, room: Room, lowest: float, highest: float) -> float:
    """A negative bar's label lies between it and the categories' names."""
    size = chart.label_size or room.style.size
    if chart.is_sideways:
        share = (room.widest(value_texts(chart.series), size, bold=True) + room.gap) / (room.width * 0.55)
    else:
        share = (size * LINE + room.gap) / (room.height * _PLOT_HEIGHT)
    share = min(share, 0.5)
    return float(f"{lowest - (max(highest, 0) - lowest) * share / (1 - share):.3g}")


def _second_axis(chart: Chart, series: Sequence[Series], is_banded: bool, first_values: Sequence[float]) -> Axis:
    values = [number for one in series for number in one.extremes]
    axis = _filled(chart.second_axis, shown=not is_banded, gridlines=False)
    lowest, highest = min(values, default=0), max(values, default=0)
    if is_banded and not axis.shown and axis.min is None:
        # Starting at zero or below, so that the hidden axis exaggerates nothing.
        axis = replace(axis, min=min(float(f"{lowest - 3.2 * (highest - lowest):.3g}"), 0))
    axis, first = scales.from_zero(axis, values, always=True), scales.foreseen(chart.value_axis, first_values)
    if axis.shown and (axis.min, axis.max, first.low) == (0, None, 0) and highest > 0:
        top = _top_within_columns(chart, series, first)
        if top or chart.value_axis.gridlines:
            axis = scales.with_intervals(axis, max(top, highest), max(round(first.high / first.step), 1))
    return scales.with_steps(axis, values, _pattern(series))


def _top_within_columns(chart: Chart, second: Sequence[Series], first: scales.Scale) -> float:
    """A top for the second axis that keeps a labelled line, labels and all, inside its columns. 0 if none is near."""
    line, columns = second[0], chart.series[0]
    if chart.kind != "column" or len(chart.series) != 2 or line.kind != "line" or not _is_labelled(chart, second):
        return 0
    pairs = [(value, column) for value, column in zip(line.values, columns.values, strict=True) if value]
    top = max((value / max(first.share(column or 0) - _LABEL_BAND, 0.01) for value, column in pairs), default=0)
    return top if top <= _MOST_STRETCH * max(line.numbers) else 0
