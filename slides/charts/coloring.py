"""Give series and points their colours."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from slides.charts.model import Chart, Series, Shading
from slides.charts.style import Style
from slides.charts.table import category_place
from slides.colors import Ink, readable

_ROUND = ("pie", "doughnut")
_BEHIND_A_LINE = 3  # contrast


def colored(chart: Chart, style: Style) -> Chart:
    """The chart with a colour for each series or slice that has none yet."""
    if chart.is_round:
        return replace(chart, series=tuple(_with_slices(series, chart.categories, style) for series in chart.series))
    taken = [color for one in chart.series if one.origin is not None for color in (one.color or automatic(one),)]
    taken += [color for one in chart.series for color in (one.color, *one.point_colors) if color]
    blank = {place: one.name for place, one in enumerate(chart.series) if one.color is None and one.origin is None}
    for place, color in _fresh_colors(blank, taken, style).items():
        own = style.look.strong if chart.kind == "waterfall" else color
        chart = chart.with_series(place, replace(chart.series[place], color=own))
    return chart


def _fresh_colors(names: Mapping[int, str], taken: Sequence[Ink | None], style: Style) -> dict[int, Ink]:
    """For each place, the colour that its name has elsewhere in the deck if that is free, or else the next."""
    known, colors = dict(style.look.named), dict[int, Ink]()
    for place, name in sorted(names.items(), key=lambda pair: pair[1] not in known):
        used = [*filter(None, taken), *colors.values()]
        is_free = name in known and known[name].xml not in (ink.xml for ink in used)
        colors[place] = known[name] if is_free else style.next_color(used)
    return colors


def with_pale_columns(chart: Chart, style: Style) -> Chart:
    """For a line that runs over them, so that it and its labels can be read."""

    def paled(series: Series) -> Series:
        is_column = chart.kind_of(series) == "column"
        return replace(series, color=style.faded(series.color)) if is_column and series.color else series

    return replace(chart, series=tuple(map(paled, chart.series)))


def with_error_bars_showing(chart: Chart, style: Style) -> Chart:
    """Half of each lies on its bar, which so must differ enough from the colour of text."""

    def shown(color: Ink | None) -> Ink | None:
        return color and readable([color], [style.look.text.rgb], _BEHIND_A_LINE)

    def lightened(series: Series) -> Series:
        if not series.error_bars or chart.kind_of(series) == "line":
            return series
        return replace(series, color=shown(series.color), point_colors=tuple(map(shown, series.point_colors)))

    return replace(chart, series=tuple(map(lightened, chart.series)))


def automatic(series: Series) -> Ink:
    """The colour that PowerPoint gives a series which has none of its own."""
    return Ink(f"accent{(series.origin or 0) % 6 + 1}", "")


def pinned_color(series: Series) -> Ink | None:
    """Its colour, stated, since the ink of a label that lies on it depends on it."""
    return series.color if series.invisible or series.origin is None else series.color or automatic(series)


def highlighted(chart: Chart, names: Sequence[str], style: Style) -> Chart:
    """These categories or series stand out, and the others are muted. With no names, all are in colour again."""
    chosen = [name for name in names if len(chart.series) > 1 and name in (one.name for one in chart.series)]
    only_series = [name for name in names if name not in chart.categories and name == chart.series[0].name]
    rows = {category_place(chart, name) for name in names if name not in chosen + only_series}
    if chosen or not names:
        chart = _with_series_picked(chart, chosen, style)
    if rows or not names:
        chart = replace(chart, series=tuple(_with_rows_picked(one, rows, chart, style) for one in chart.series))
    return chart


def shaded(chart: Chart, against: Literal["sign", "reference"], lower_is_better: bool, style: Style) -> Chart:
    """Worse bars have the colour for bad news, or against a reference are muted."""
    good, bad = style.look.tone("good").fill, style.look.tone("bad").fill
    if chart.kind == "waterfall" and against == "sign":
        return replace(chart, rise_color=bad if lower_is_better else good, fall_color=good if lower_is_better else bad)
    is_grey_taken = bool(chart.series[0].point_colors)
    color = bad if against == "sign" or is_grey_taken else style.grey
    return replace(chart, shading=Shading(against, lower_is_better, color))


def painted(series: Series, color: Ink, row: int | None, is_round: bool) -> Series:
    """One point, or the whole series with all its points."""
    if row is None:
        return replace(series, color=color, point_colors=(color,) * len(series.values) if is_round else ())
    colors = list(series.point_colors or [None] * len(series.values))
    colors[row] = color
    return replace(series, point_colors=tuple(colors))


def with_signs_followed(old: Series, new: Series) -> Series:
    """Bars that someone coloured by sign, one by one, are coloured so again for their new values."""
    by_sign = {True: set[Ink | None](), False: set[Ink | None]()}
    for value, color in zip(old.values, old.point_colors, strict=False):
        if value:
            by_sign[value < 0].add(color)
    is_by_sign = len(by_sign[True]) == len(by_sign[False]) == 1 and by_sign[True] != by_sign[False]
    if not is_by_sign or old.values == new.values:
        return new
    negative, positive = by_sign[True].pop(), by_sign[False].pop()
    return replace(new, point_colors=tuple(negative if (value or 0) < 0 else positive for value in new.values))


def _with_slices(series: Series, names: Sequence[str], style: Style) -> Series:
    """Slices that PowerPoint colours by itself are left to it."""
    if series.origin is not None and not series.point_colors:
        return series
    colors = list(series.point_colors or [None] * len(series.values))
    blank = {place: name for place, name in enumerate(names) if colors[place] is None}
    for place, color in _fresh_colors(blank, colors, style).items():
        colors[place] = series.color or color
    return replace(series, point_colors=tuple(colors))


def _is_muted(color: Ink | None, style: Style) -> bool:
    return color is not None and color.xml in (grey.xml for grey in style.greys)


def _with_series_picked(chart: Chart, names: Sequence[str], style: Style) -> Chart:
    if len(chart.series) == 1:
        return chart
    is_picked = [not names or one.name in names for one in chart.series]
    # Segments that are named beside their stack need only differ from their neighbours.
    greys = style.greys[:2] if chart.stack and not chart.is_sideways and not chart.has_legend else style.greys
    is_new = all(one.origin is None for one in chart.series)
    own = [None if is_new or _is_muted(one.color, style) else one.color or automatic(one) for one in chart.series]
    taken = [color for color, picked in zip(own, is_picked, strict=True) if picked]
    blank = {place: one.name for place, one in enumerate(chart.series) if is_picked[place] and own[place] is None}
    fresh = _fresh_colors(blank, taken, style)
    series = []
    for place, one in enumerate(chart.series):
        muted = greys[is_picked[:place].count(False) % len(greys)]
        color = (own[place] or fresh[place]) if is_picked[place] else muted
        series.append(one if one.invisible else replace(one, color=color))
    return replace(chart, series=tuple(series))


def _with_rows_picked(series: Series, rows: set[int], chart: Chart, style: Style) -> Series:
    every, kind = range(len(chart.categories)), chart.kind_of(series)
    own = _own_color(series, style)
    if kind in _ROUND:
        picked = _fresh_colors({row: chart.categories[row] for row in sorted(rows) or every}, [], style)
        if len(rows) == 1 and chart.categories[min(rows)] not in dict(style.look.named):
            picked = dict.fromkeys(rows, own)
        return replace(series, point_colors=tuple(picked.get(row, style.grey) for row in every))
    if not rows:
        return replace(series, color=own if _is_muted(series.color, style) else series.color, point_colors=())
    if kind in ("line", "area"):
        point = style.look.strong if style.rgb(style.look.strong) != style.rgb(own) else style.look.text
        return replace(series, point_colors=tuple(point if row in rows else None for row in every))
    if kind == "waterfall":
        kept = rows | set(chart.totals)
        return replace(series, point_colors=tuple(None if row in kept else style.grey for row in every))
    if len([one for one in chart.series if chart.kind_of(one) == kind]) > 1:
        return replace(series, point_colors=tuple(None if row in rows else style.faded(own) for row in every))
    return replace(series, color=style.grey, point_colors=tuple(own if row in rows else None for row in every))


def _own_color(series: Series, style: Style) -> Ink:
    """Its colour before any was muted."""
    points = [color for color, _ in Counter(series.point_colors).most_common() if color]
    colors = [series.color or (None if points else automatic(series)), *points]
    return next((color for color in colors if color and not _is_muted(color, style)), style.look.series[0])
