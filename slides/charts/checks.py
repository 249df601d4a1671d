"""Refuse a chart that can't be drawn truly, and say why."""

import math

from core.errors import InputError
from slides.charts.fitting.choices import reach
from slides.charts.model import AXIS_NAMES, Axis, Chart
from slides.charts.traces import needs_helper_axis
from slides.charts.types import TYPES
from slides.charts.types.base import Feature
from slides.charts.types.waterfall import levels_of

MOST_CATEGORIES, MOST_SERIES = 10_000, 255
_LARGEST = 1e100
_FEATURE_NAMES: dict[Feature, str] = {
    "stacking": "be stacked",
    "combining": "be combined with another type or have a second axis",
    "references": "have a reference line",
    "marks": "have a mark",
    "shading": "be coloured by value",
    "error bars": "have error bars",
}


def completed(chart: Chart, before: Chart | None = None) -> Chart:
    """The chart with whatever follows from its data. What it already had `before` is not questioned."""
    _check_table(chart)
    had = _features(before) if before and before.kind == chart.kind else set()
    for feature in sorted(_features(chart) - had):
        _check_feature(chart, feature)
    _check_stacks(chart)
    if _has_barred_stack(chart) and not (before and _has_barred_stack(before)):
        raise InputError("Error bars can't be read on a stack. Set the series side by side, or leave them out.")
    _check_annotations(chart)
    for name, values in reaches(chart).items():
        _check_axis(getattr(chart, name), values, is_new=not before or not getattr(before, name).logarithmic)
    if chart.kind not in TYPES or (before and _is_as_faulty(before, chart)):
        return chart
    return TYPES[chart.kind].complete(chart)


def _has_barred_stack(chart: Chart) -> bool:
    return any(series.error_bars for series in chart.stack)


def _is_as_faulty(before: Chart, chart: Chart) -> bool:
    """Someone's chart that we would not have made, such as a pie with spare series, can still be edited."""
    has_new_steps = chart.kind == "waterfall" and (before.rows, before.totals) != (chart.rows, chart.totals)
    if before.kind != chart.kind or len(chart.series) > len(before.series) or has_new_steps:
        return False
    try:
        TYPES[before.kind].complete(before)
    except InputError:
        return True
    return False


def reaches(chart: Chart) -> dict[str, list[float]]:
    """The values that each axis must hold, by its name."""
    across = [x for series in chart.series for x in series.x if x is not None] if chart.is_of_points else []
    up = levels_of(chart) if chart.kind == "waterfall" else reach(chart)
    second = [number for series in chart.series if series.secondary for number in series.extremes]
    return dict(zip(AXIS_NAMES, (across, [*up, *(line.value for line in chart.references)], second), strict=True))


def check_limits(chart: Chart) -> None:
    """Refuse an axis whose start or end would hide a value."""
    floor, ceiling, values = chart.value_axis.min, chart.value_axis.max, reaches(chart)["value_axis"]
    lowest, highest = min(values, default=0), max(values, default=0)
    if ceiling is not None and ceiling < highest:
        raise InputError(f"An axis that ends at {ceiling:g} would hide the value {highest:g}. End it higher.")
    if ceiling is not None and chart.stacking == "percent":
        raise InputError("A 100% chart's axis ends at 100% by itself.")
    if ceiling is not None and chart.marks:
        raise InputError("A mark's bracket needs the axis's end left open.")
    if floor is not None and floor > lowest:
        raise InputError(f"An axis that starts at {floor:g} would hide the value {lowest:g}. Start it lower.")
    if floor and floor > 0 and chart.stack:
        raise InputError("A stack's axis must start at zero, or its lowest part would be misstated.")


def _features(chart: Chart) -> set[Feature]:
    used: dict[Feature, object] = {
        "stacking": chart.stacking != "none",
        "combining": chart.is_combined,
        "references": chart.references,
        "marks": chart.marks,
        "shading": chart.shading,
        "error bars": any(series.error_bars for series in chart.series),
    }
    return {feature for feature, is_used in used.items() if is_used}


def _check_table(chart: Chart) -> None:
    count = len(chart.categories)
    if not count or not chart.series:
        raise InputError("The chart would have no data.")
    if count > MOST_CATEGORIES or len(chart.series) > MOST_SERIES:
        raise InputError(f"A chart holds at most {MOST_CATEGORIES:,} categories and {MOST_SERIES} series.")
    for series in chart.series:
        lists = {"values": series.values, "x values": series.x, "sizes": series.sizes, "labels": series.typed_labels}
        for name, items in lists.items():
            if len(items) != count and (items or name == "values"):
                raise InputError(
                    f"“{series.name}” has {len(items)} {name} for {count} categories. Give null for a gap."
                )
        numbers = [number for number in (*series.extremes, *series.x, *series.sizes) if number]
        if not all(math.isfinite(number) and 1 / _LARGEST < abs(number) < _LARGEST for number in numbers):
            raise InputError("A chart's values must be ordinary numbers.")


def _check_feature(chart: Chart, feature: Feature) -> None:
    able = [name for name, one in TYPES.items() if feature in one.features]
    if chart.kind not in able:
        raise InputError(f"This {chart.kind} chart can't {_FEATURE_NAMES[feature]}. These can: {', '.join(able)}.")
    if chart.three_d and feature != "stacking":
        raise InputError(f"A 3-D chart can't {_FEATURE_NAMES[feature]}. Setting its type makes it flat.")


def _check_stacks(chart: Chart) -> None:
    if chart.stack_totals and chart.stacking == "none":
        raise InputError("Only a stacked chart has stack totals.")
    if chart.losses and chart.kind != "funnel":
        raise InputError("Only a funnel shows its stages' losses.")
    if all(series.secondary for series in chart.series):
        raise InputError("At least one series must stay on the first axis.")
    has_helpers = chart.references or chart.stack_totals or chart.marks
    if needs_helper_axis(chart) and has_helpers and chart.is_combined:
        raise InputError("Stacked like this and combined with another type, it has no axis left for annotations.")


def _check_annotations(chart: Chart) -> None:
    if chart.references and len(chart.categories) < 2:
        raise InputError("A reference line needs two categories to run across. Show it as a category of its own.")
    if chart.stacking == "percent" and any(not 0 <= line.value <= 1 for line in chart.references):
        raise InputError("On a 100% chart, a reference line's value is a share between 0 and 1.")
    if chart.shading and (len([one for one in chart.series if not one.kind]) > 1 or chart.stacking != "none"):
        raise InputError("Only a chart with one unstacked series of bars can be coloured by value.")
    if chart.shading and chart.shading.against == "reference" and not chart.references:
        raise InputError("To be coloured against the reference, the chart needs a reference line.")
    first = [series.name for series in chart.series if not series.secondary]
    for mark in chart.marks:
        if chart.stacking == "percent":
            raise InputError("A 100% chart can't have a mark, since all its stacks are equally high.")
        if mark.start >= mark.end:
            raise InputError("A mark must end at a later category than the one that it starts at.")
        if mark.series not in first and (mark.series or (len(first) > 1 and not chart.stack)):
            raise InputError(f"Say which series the mark is of. The first axis has: {', '.join(first)}.")


def _check_axis(axis: Axis, values: list[float], is_new: bool) -> None:
    if axis.min is not None and axis.max is not None and axis.min >= axis.max:
        raise InputError(f"An axis can't run from {axis.min:g} to {axis.max:g}.")
    if axis.logarithmic and is_new and any(value is not None and value <= 0 for value in (axis.min, *values)):
        raise InputError("A logarithmic axis can't show zero or anything below it.")
