"""Change a chart's table. Whatever belongs to a category or a series goes with it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from core.errors import InputError
from slides.charts.markup.series import moved
from slides.charts.model import Chart, ErrorBar, Mark, Reference, Series
from slides.charts.numbers import as_days, as_number
from slides.colors import Ink
from slides.matching import heirs_of, same_names

_MOST_LISTED = 30


def category_place(chart: Chart, name: str) -> int:
    return _place(chart.categories, name, "category")


def series_place(chart: Chart, name: str | None) -> int:
    """The only series needs no name."""
    names = [series.name for series in chart.series]
    if name is None and len(names) != 1:
        raise InputError(f"Say which series: {_listed(names)}.")
    return 0 if name is None else _place(names, name, "series")


def reference_place(chart: Chart, label: str) -> int:
    if not chart.references:
        raise InputError("It has no reference line.")
    return _place([line.label for line in chart.references], label, "reference line")


def reference_heirs(old: Sequence[Reference], new: Sequence[Reference]) -> list[Reference | None]:
    """For each new line, the old one that it continues."""
    heirs = heirs_of([line.label for line in old], [line.label for line in new])
    return [None if heir is None else old[heir] for heir in heirs]


def renamed(chart: Chart, names: Mapping[str, str]) -> Chart:
    """Categories and series alike, all at once."""
    known = [*chart.categories, *(series.name for series in chart.series)]
    for name in names:
        if name not in known:
            raise InputError(f"It has no category or series “{name}”. It has: {_listed(known)}.")
    series = tuple(replace(one, name=names.get(one.name, one.name)) for one in chart.series)
    marks = tuple(replace(mark, series=names.get(mark.series, mark.series)) for mark in chart.marks)
    chart = replace(chart, series=series, marks=marks)
    return _named(chart, [names.get(name, name) for name in chart.categories])


def with_categories(chart: Chart, names: Sequence[str]) -> Chart:
    """The chart with these categories. Those that it had keep their values, and new ones have none.

    A new name in the place of one that went keeps that one's formatting.
    """
    if tuple(names) == chart.categories:
        return chart
    same, heirs = same_names(chart.categories, names), heirs_of(chart.categories, names)
    fresh = _named(_selected(chart, heirs), names)
    series = []
    for old, new in zip(chart.series, fresh.series, strict=True):
        colors = _point_colors(old, heirs)
        new = replace(new, values=moved(old.values, same, None), error_bars=_moved_bars(old, same))
        series.append(replace(new, point_colors=colors if any(colors) else ()))
    marks = (_moved_mark(mark, chart, heirs) for mark in chart.marks)
    totals = _totals(chart, same, heirs)
    return replace(fresh, series=tuple(series), marks=tuple(filter(None, marks)), totals=totals)


def with_value(chart: Chart, series: str | None, category: str, value: float | None) -> Chart:
    place, row = series_place(chart, series), category_place(chart, category)
    values = chart.series[place].values
    return chart.with_series(place, replace(chart.series[place], values=(*values[:row], value, *values[row + 1 :])))


def continued(chart: Chart, names: Sequence[str]) -> list[Series | None]:
    """For each name, the series that it continues: the one with that name, or else one that went from its place."""
    heirs = heirs_of([series.name for series in chart.series], names)
    return [None if heir is None else chart.series[heir] for heir in heirs]


def new_series(chart: Chart, name: str) -> Series:
    """One without values, shown as the chart's last of its main type is."""
    peers = [one for one in chart.series if not (one.kind or one.secondary or one.invisible)] or chart.series
    blank = Series(name, (None,) * len(chart.categories))
    if not peers:
        return blank
    peer = peers[-1]
    return replace(blank, number_format=peer.number_format, labels=peer.labels, label_place=peer.label_place, x=peer.x)


def with_all_series(chart: Chart, series: Sequence[Series]) -> Chart:
    """The chart with these series, and without the annotations that needed the old ones."""
    names = {new.origin: new.name for new in series if new.origin is not None}
    origins = {old.name: old.origin for old in chart.series}
    marks = []
    for mark in chart.marks:
        is_of_first = not mark.series and not chart.stack and len(series) > 1
        origin = chart.series[0].origin if is_of_first else origins.get(mark.series)
        if origin in names or not (mark.series or is_of_first):
            marks.append(replace(mark, series=names.get(origin, "") if origin is not None else ""))
    if series and all(one.kind or one.secondary for one in series):
        chart, series = _led_by_first(chart, series)
    has_grown = len(series) > len(chart.series)
    needs_legend = has_grown and len(chart.series) == 1 and chart.legend == "none"
    return replace(
        chart,
        series=tuple(series),
        marks=tuple(marks),
        shading=None if has_grown else chart.shading,
        legend="top" if needs_legend else chart.legend,
    )


def in_order(chart: Chart, order: Literal["asc", "desc"], by: str | None = None) -> Chart:
    """Sorted by one series, or else by stacks' totals or the first series. Totals and groups stay in place."""
    if chart.dates:
        raise InputError("Its categories are dates, which stay in the order of time.")
    counted = [chart.series[series_place(chart, by)]] if by else chart.stack or chart.series[:1]
    sign = -1 if (order == "desc") != chart.upwards else 1

    groups = chart.groups[0] if chart.groups else ()
    group_starts = [row for row in range(1, len(groups)) if groups[row] != groups[row - 1]]

    def key(row: int) -> tuple[int, bool, bool, float]:
        values = [one.values[row] for one in counted]
        section = sum(start <= row for start in (*chart.totals, *group_starts))
        return section, row not in chart.totals, set(values) == {None}, sign * sum(value or 0 for value in values)

    rows = sorted(range(len(chart.categories)), key=key)
    marks = tuple(replace(mark, start=rows.index(mark.start), end=rows.index(mark.end)) for mark in chart.marks)
    return replace(_selected(chart, rows), marks=marks)


def with_open_totals(chart: Chart, stated: Sequence[int] = ()) -> Chart:
    """A waterfall whose later totals, but for those stated, are to be worked out again."""
    series = chart.series[0]
    is_open = {row for row in chart.totals if row and row not in stated}
    values = tuple(None if row in is_open else value for row, value in enumerate(series.values))
    return chart.with_series(0, replace(series, values=values))


def _led_by_first(chart: Chart, series: Sequence[Series]) -> tuple[Chart, list[Series]]:
    """When a combined chart loses its main series, it takes the type and the axis of the first that is left."""
    kind, was_secondary = chart.kind_of(series[0]), series[0].secondary
    kinds = ["" if chart.kind_of(one) == kind else chart.kind_of(one) for one in series]
    pairs = zip(series, kinds, strict=True)
    led = [replace(one, kind=own, secondary=one.secondary and not was_secondary) for one, own in pairs]
    chart = replace(chart, kind=kind, stacking="none", stack_totals=False, shading=None)
    if was_secondary:
        axis = replace(chart.second_axis, shown=chart.value_axis.shown, gridlines=chart.value_axis.gridlines)
        chart = replace(chart, value_axis=axis, references=())
    return chart, led


def _place(names: Sequence[str], name: str, noun: str) -> int:
    """ "#3" stands for the third, for names that repeat."""
    numbered = [f"#{number}" for number in range(1, len(names) + 1)]
    if name not in names and name in numbered:
        return numbered.index(name)
    if name not in names:
        raise InputError(f"It has no {noun} “{name}”. It has: {_listed(names)}.")
    if names.count(name) > 1:
        choices = " or ".join(number for number, own in zip(numbered, names, strict=True) if own == name)
        raise InputError(f"It has more than one {noun} “{name}”. Give its number in place of its name: {choices}.")
    return names.index(name)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:_MOST_LISTED]) + (" …" if len(names) > _MOST_LISTED else "")


def _named(chart: Chart, names: Sequence[str]) -> Chart:
    """Categories stay dates or numbers as long as they all are."""
    are_days = chart.dates and as_days(names) is not None
    are_numbers = not chart.dates and all(as_number(name) is not None for name in names)
    code = chart.category_format if are_days or are_numbers else ""
    fresh = replace(chart, categories=tuple(names), dates=are_days, category_format=code)
    if not chart.is_of_points or fresh.names_points or are_days or tuple(names) == chart.categories:
        return fresh
    # Unnamed points are known by their x values, so a new category is a new x.
    numbers = tuple(map(as_number, names))
    shared = next((one.x for one in chart.series), ())
    return replace(fresh, series=tuple(replace(one, x=numbers) if one.x == shared else one for one in chart.series))


def _selected(chart: Chart, rows: Sequence[int | None]) -> Chart:
    """Only these rows, in this order. None is a new, empty one, in the group of the row before it."""
    series = [
        replace(
            one,
            values=moved(one.values, rows, None),
            point_colors=moved(one.point_colors, rows, None) if one.point_colors else (),
            typed_labels=moved(one.typed_labels, rows, "") if one.typed_labels else (),
            x=moved(one.x, rows, None) if one.x else (),
            sizes=moved(one.sizes, rows, None) if one.sizes else (),
            error_bars=_moved_bars(one, rows),
        )
        for one in chart.series
    ]
    neighbours: list[int] = []
    for row in rows:
        neighbours.append((neighbours[-1] if neighbours else 0) if row is None else row)
    return replace(
        chart,
        categories=moved(chart.categories, rows, ""),
        series=tuple(series),
        groups=tuple(moved(level, neighbours, "") for level in chart.groups),
        origins=moved(chart.origins, rows, None),
    )


def _moved_bars(series: Series, rows: Sequence[int | None]) -> tuple[ErrorBar | None, ...]:
    bars = moved(series.error_bars, rows, None)
    return bars if any(bars) else ()


def _point_colors(series: Series, heirs: Sequence[int | None]) -> tuple[Ink | None, ...]:
    """A new point is coloured as most are."""
    if not series.point_colors:
        return ()
    usual, count = Counter(series.point_colors).most_common(1)[0]
    return moved(series.point_colors, heirs, usual if count > 1 else None)


def _moved_mark(mark: Mark, chart: Chart, heirs: Sequence[int | None]) -> Mark | None:
    """One that began at the first category, or ended at the last, still does when that one goes."""
    start, end = (heirs.index(place) if place in heirs else None for place in (mark.start, mark.end))
    if mark.end == len(chart.categories) - 1 and (end is None or chart.kind == "waterfall"):
        end = len(heirs) - 1
    if mark.start == 0 and (start is None or chart.kind == "waterfall"):
        start = 0
    return None if start is None or end is None or start >= end else replace(mark, start=start, end=end)


def _totals(chart: Chart, same: Sequence[int | None], heirs: Sequence[int | None]) -> tuple[int, ...]:
    """A waterfall that opened and closed with totals still does, whatever they are now called."""
    known = heirs if len(heirs) == len(chart.categories) else same
    totals = {place for place, old in enumerate(known) if old in chart.totals}
    last = len(chart.categories) - 1
    if same and same[0] is None and 0 in chart.totals and 0 not in same:
        totals.add(0)
    # The old closing total may have become the new opening one.
    if same and same[-1] is None and last in chart.totals and last not in same[1:]:
        totals.add(len(same) - 1)
    return tuple(sorted(totals))
