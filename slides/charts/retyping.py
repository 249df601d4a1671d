"""Change a chart's type or stacking, and with it the settings that only suited the old one."""

from dataclasses import replace

from core.errors import InputError
from core.translation import tr
from slides.charts.coloring import pinned_color
from slides.charts.fitting.choices import reach
from slides.charts.fitting.scales import from_zero
from slides.charts.markup.plots import PLOTS
from slides.charts.model import Axis, Chart, Labelling, Mark, Series, Stacking
from slides.charts.style import Style
from slides.charts.types import TYPES
from slides.colors import Ink

_ROUND = ("pie", "doughnut")


def retyped(chart: Chart, kind: str, style: Style) -> Chart:
    """Series that were drawn otherwise than the chart stay so, if the new type can be combined."""
    if kind == chart.kind:
        return replace(chart, three_d=False)
    if chart.kind in ("stock", "surface") or chart.modern:
        raise InputError(
            tr("I can't turn this {kind} chart into another type. Replace it with a new chart.", kind=chart.kind)
        )
    features = TYPES[kind].features
    series = tuple(_retyped_series(one, chart, kind, style) for one in chart.series)
    fresh = replace(
        chart,
        kind=kind,
        series=series,
        three_d=False,
        upwards=False,
        totals=_totals(chart) if kind == "waterfall" else (),
        stacking=chart.stacking if "stacking" in features else "none",
        stack_totals=chart.stack_totals and "stacking" in features,
        losses=chart.losses and kind == "funnel",
        references=chart.references if "references" in features else (),
        marks=_marks_left(chart, is_stacked="stacking" in features) if "marks" in features else (),
        shading=chart.shading if "shading" in features else None,
    )
    if _axes_of(kind) != _axes_of(chart.kind) or "funnel" in (kind, chart.kind):
        fresh = replace(fresh, category_axis=Axis(), value_axis=Axis(), second_axis=Axis())
    if kind in _ROUND and not chart.is_round and chart.legend:
        # With no axis, nothing else would say what the slices are.
        fresh = replace(fresh, legend="direct" if kind == "pie" else "right")
    elif chart.is_round and kind not in _ROUND and chart.legend:
        fresh = replace(fresh, legend="none" if len(series) == 1 else "top")
    if (
        chart.is_round
        and kind in ("column", "bar")
        and not chart.is_ours
        and all(one.labels == "values" for one in series)
    ):
        fresh = replace(fresh, value_axis=Axis(shown=False, gridlines=False))
    if kind in ("column", "bar", "area") and chart.kind not in ("column", "bar", "area"):
        fresh = _with_open_scale(fresh)
    return _with_open_scale(fresh) if fresh.stacking != chart.stacking else fresh


def combined(chart: Chart) -> Chart:
    """For a chart whose series were given kinds and axes. Its own kind is that of the first axis's hindmost."""
    kinds = [chart.kind_of(one) for one in chart.series if not one.secondary]
    if "combining" not in (TYPES[chart.kind].features if chart.kind in TYPES else ()) or not kinds:
        own = (replace(one, kind="" if one.kind == chart.kind else one.kind) for one in chart.series)
        return replace(chart, series=tuple(own))
    kind = min(kinds, key=list(PLOTS).index)
    series = []
    for one in chart.series:
        own_kind = chart.kind_of(one)
        one = one if _axes_of(own_kind) == "numbers" else replace(one, x=())
        labels = "values" if one.labels == "percent" and (own_kind != kind or one.secondary) else one.labels
        series.append(replace(one, kind="" if own_kind == kind else own_kind, color=pinned_color(one), labels=labels))
    fresh = replace(chart, kind=kind, series=tuple(series))
    if kind != chart.kind:
        fresh = replace(fresh, stacking="none", stack_totals=False, shading=None)
        return _with_open_scale(fresh)
    return fresh


def restacked(chart: Chart, stacking: Stacking) -> Chart:
    if stacking == chart.stacking:
        return chart
    series = []
    for one in chart.series:
        labels: Labelling | None = one.labels
        if not (one.kind or one.secondary) and labels in ("values", "percent"):
            labels = "percent" if stacking == "percent" else "values"
        series.append(replace(one, labels=labels, label_place="auto", color=pinned_color(one)))
    marks = () if stacking == "percent" else _marks_left(chart, is_stacked=stacking == "stacked")
    fresh = replace(chart, stacking=stacking, series=tuple(series), marks=marks)
    fresh = _with_open_scale(replace(fresh, stack_totals=chart.stack_totals and stacking != "none"))
    if "percent" not in (stacking, chart.stacking):
        return fresh
    code = "0%" if stacking == "percent" else chart.number_format
    axis = replace(fresh.value_axis, number_format=None if chart.is_ours else code)
    return replace(fresh, value_axis=axis, references=())


def _marks_left(chart: Chart, is_stacked: bool) -> tuple[Mark, ...]:
    """A mark of stacks' totals goes with the stacks."""
    return tuple(mark for mark in chart.marks if mark.series or is_stacked or len(chart.stack) < 2)


def _axes_of(kind: str) -> str:
    return PLOTS[kind].axes if kind in PLOTS else "categories"


def _retyped_series(series: Series, chart: Chart, kind: str, style: Style) -> Series:
    may_combine = "combining" in TYPES[kind].features
    own = series.kind if may_combine and series.kind in ("column", "line", "area") and series.kind != kind else ""
    series = replace(series, kind=own, secondary=series.secondary and may_combine, label_place="auto")
    if "error bars" not in TYPES[kind].features:
        series = replace(series, error_bars=())
    if _axes_of(kind) != "numbers":
        series = replace(series, x=(), sizes=())
    if kind in _ROUND and not chart.is_round:
        palette: list[Ink | None] = []
        for _ in series.values:
            palette.append(style.next_color(palette))
        labels: Labelling | None = "percent" if series.labels in ("none", "last") else series.labels
        return replace(series, color=None, point_colors=tuple(palette), labels=labels, trendline=False)
    if chart.is_round and kind not in _ROUND:
        labels = "values" if series.labels == "percent" else series.labels
        series = replace(series, color=None, point_colors=(), labels=labels)
    if kind in _ROUND:
        slices = tuple(Ink(f"accent{place % 6 + 1}", "") for place in range(len(series.values)))
        return replace(series, point_colors=series.point_colors or slices)
    if series.labels == "percent" and "stacking" not in TYPES[kind].features:
        series = replace(series, labels="values")
    return replace(series, color=pinned_color(series))


def _totals(chart: Chart) -> tuple[int, ...]:
    """The first category, and the last if the others add up to it."""
    values = [value or 0 for value in chart.series[0].values] if chart.series else []
    closes = len(values) > 2 and abs(sum(values[:-1]) - values[-1]) <= 1e-9 * abs(values[-1])
    return (0, len(values) - 1) if closes else ()


def _with_open_scale(chart: Chart) -> Chart:
    """Limits that suited the old type would cut the new one's bars."""
    axis = replace(chart.value_axis, min=None, max=None, step=None)
    return replace(chart, value_axis=axis if chart.is_ours else from_zero(axis, reach(chart)))
