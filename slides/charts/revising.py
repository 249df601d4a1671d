"""Change a chart in a deck: read it, change what it says, and write the difference.

A chart that we arranged is arranged again. Any other keeps the arrangement that its author gave it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from core.errors import InputError
from slides.charts import remarks
from slides.charts.checks import completed, reaches
from slides.charts.coloring import colored, pinned_color, with_signs_followed
from slides.charts.fitting.choices import clear_of_error_bars, labelled_at_base
from slides.charts.fitting.room import Room
from slides.charts.latest import moved_on
from slides.charts.making import OWN_SHEET, fitted, plotted
from slides.charts.markup.modern import write_modern
from slides.charts.markup.writer import write
from slides.charts.model import AXIS_NAMES, Axis, Chart
from slides.charts.reading import read_chart
from slides.charts.types import TYPES
from slides.package import Package
from slides.xml import Element, find, find_all

Change = Callable[[Chart], Chart]
# Types whose helper series only make sense where we have made room for them.
_ALWAYS_ARRANGED = ("waterfall", "funnel")


def revise(package: Package, part: str, room: Room, change: Change, rearrange: bool = False) -> list[str]:
    """Returns remarks on what else happened. `rearrange` is for a chart whose room or words have changed."""
    root = package.xml(part)
    old = read_chart(0, root)
    if old.kind == "unknown":
        raise InputError("This chart has no plot that I can read.")
    is_arranged = is_ours(root, old)
    start = _loosened(old, room) if is_arranged else old
    new = change(start)
    if new == start and new.origins == start.origins and not (rearrange and is_arranged):
        return []
    new = completed(new, old)
    new = moved_on(old, new)
    book = package.related(part, "package")
    old_book = package.read(book) if book and book in package else None
    if old.modern:
        return remarks.on_workbook(old, old_book) if write_modern(package, part, old, new) else []
    stays_arranged = is_arranged or new.kind in _ALWAYS_ARRANGED or old.kind in _ALWAYS_ARRANGED
    new = _followed(old, colored(new, room.style), stays_arranged)
    found = remarks.on_labels(old, new) + remarks.on_error_bars(old, new) + remarks.on_limits(old, new)
    if stays_arranged:
        fit = fitted(new, room)
        if _outline(old) == _outline(new) and not rearrange:
            fit.arrangement.gap = None  # someone may have set it
        is_replaced = write(package, part, fit.build, fit.arrangement)
        found += fit.arrangement.problems
    else:
        new = _with_room_for_lines(new) if new.is_combined and not old.is_combined else new
        new = new if any(one.error_bars for one in old.series) else _with_room_for_error_bars(new)
        is_replaced = write(package, part, plotted(new, room, is_arranged=False), None)
    return found + (remarks.on_workbook(old, old_book) if is_replaced and not is_arranged else [])


def _outline(chart: Chart) -> object:
    return chart.kind, chart.stacking, len(chart.categories), len(chart.series), len(chart.references)


def is_ours(root: Element, chart: Chart) -> bool:
    """Whether it has our sheet, and a plot area that is placed as we place it."""
    has_sheet = any((cells.text or "").startswith(f"'{OWN_SHEET}'!") for cells in find_all(root, ".//c:ser//c:f"))
    is_placed = find(root, "c:chart/c:plotArea/c:layout//c:layoutTarget") is not None
    kinds = {chart.kind_of(series) for series in chart.series}
    return has_sheet and is_placed and kinds <= set(TYPES) and bool(kinds) and not chart.three_d and chart.editable


def _loosened(chart: Chart, room: Room) -> Chart:
    """The chart with each setting open again that is as we would choose it. The others are somebody's wish."""
    settings = [("", "legend"), ("series", "labels"), ("", "label_size")]
    settings += [(axis, name) for name in ("min", "max", "shown", "gridlines", "number_format") for axis in AXIS_NAMES]
    loose = replace(chart, is_ours=True)
    for owner, name in (*settings, *((axis, "step") for axis in AXIS_NAMES)):
        loose = _with(loose, owner, name, None)
    chosen = TYPES[chart.kind].choose(loose, room)
    for owner, name in settings:
        if _setting(chosen, owner, name) != _setting(chart, owner, name):
            loose = _with(loose, owner, name, chart)
            chosen = TYPES[chart.kind].choose(loose, room)
    return loose


def _setting(chart: Chart, owner: str, name: str) -> Any:
    if owner == "series":
        return [getattr(series, name) for series in chart.series]
    return getattr(getattr(chart, owner) if owner else chart, name)


def _with(chart: Chart, owner: str, name: str, source: Chart | None) -> Chart:
    """The chart with one setting as `source` has it, or open."""
    value = _setting(source, owner, name) if source else None
    if owner == "series":
        pairs = zip(chart.series, value or [None] * len(chart.series), strict=True)
        return replace(chart, series=tuple(replace(series, **{name: own}) for series, own in pairs))
    return replace(chart, **({owner: replace(getattr(chart, owner), **{name: value})} if owner else {name: value}))


def _followed(old: Chart, new: Chart, is_arranged: bool) -> Chart:
    """The new chart, with the settings mended that its change has made wrong."""
    before = {series.origin: series for series in old.series}
    series = [with_signs_followed(before[one.origin], one) if one.origin in before else one for one in new.series]
    if new.kind == old.kind and new.kind in ("column", "bar"):
        new = replace(new, series=tuple(series))
    was, now = reaches(old), reaches(new)
    for name in AXIS_NAMES:
        new = new.with_axis(name, _freed(getattr(old, name), getattr(new, name), was[name], now[name]))
    if old.dates and old.categories != new.categories:
        new = replace(new, category_axis=replace(new.category_axis, min=None, max=None))
    if new.legend != "direct" or _can_name_directly(new, is_arranged):
        return new
    if old.legend != "direct":
        raise InputError("In this chart, names can't stand in place of a legend. Put the legend on one side.")
    return new if (old.kind, len(old.series)) == (new.kind, len(new.series)) else replace(new, legend="top")


def _with_room_for_lines(chart: Chart) -> Chart:
    """In a chart that is newly combined, a line runs where the columns' labels stand."""
    series = tuple(labelled_at_base(one, chart) for one in chart.series)
    code = next((one.number_format for one in series if one.secondary), None)
    return replace(chart, series=series, second_axis=replace(chart.second_axis, number_format=code))


def _with_room_for_error_bars(chart: Chart) -> Chart:
    pinned = (replace(one, color=pinned_color(one)) if one.error_bars else one for one in chart.series)
    return replace(chart, series=tuple(clear_of_error_bars(one, chart) for one in pinned))


def _can_name_directly(chart: Chart, is_arranged: bool) -> bool:
    if chart.kind == "pie" or (chart.kind == "line" and not chart.is_combined):
        return True
    is_stack = chart.kind in ("column", "area") and len(chart.stack) == len(chart.series)
    return is_arranged and (is_stack or chart.kind == "doughnut")


def _freed(old: Axis, new: Axis, was: list[float], now: list[float]) -> Axis:
    """A fixed limit would cut off a value that has newly gone past it."""
    if was and now and new.max is not None and new.max == old.max and max(was) <= new.max < max(now):
        new = replace(new, max=None, step=None)
    if was and now and new.min is not None and new.min == old.min and min(was) >= new.min > min(now):
        new = replace(new, min=None, step=None)
    return new
