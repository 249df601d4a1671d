"""Write how one series is drawn: its colours, its line and markers, and what belongs to single points."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TypeVar

from slides.charts.markup import data, schema
from slides.charts.markup.plots import PLOTS
from slides.charts.markup.schema import drop, ensure, index_of, insert, set_values, value_of
from slides.charts.model import Series
from slides.charts.style import Style
from slides.charts.traces import Trace
from slides.colors import Ink
from slides.xml import Element, find, find_all, local_name, new, remove

T = TypeVar("T")
_IN_EVERY_SERIES = ("idx", "order", "tx", "dLbls", "cat", "val", "xVal", "yVal", "bubbleSize", "extLst")
_LINE_WIDTH, _MARKER, _POINT = 2.5, 7, 11


def copy_of(element: Element) -> Element:
    """A new series in the same manner, with nothing that belongs to the old one's points."""
    twin = deepcopy(element)
    drop(twin, "idx", "dPt", "trendline", "errBars", "extLst")
    drop(find(twin, "c:dLbls"), "dLbl", "extLst")
    return twin


def convert(element: Element, kind: str) -> None:
    """Take from a series what a plot of another kind would not allow."""
    # Error bars around a point mean something else than those on a category's value.
    has_categories = PLOTS[kind].axes == "categories" and find(element, "c:yVal") is None
    portable = ("trendline", "errBars") if has_categories else ("trendline",)
    allowed = (*_IN_EVERY_SERIES, *(name for name in PLOTS[kind].extras if name in portable))
    drop(element, *(local_name(child) for child in element if local_name(child) not in allowed))
    # Extensions belong to a kind of series, but for the cells of its labels.
    for extension in find_all(element, "c:extLst/c:ext"):
        if extension.find("{*}datalabelsRange") is None:
            remove(extension)


def dress(element: Element, trace: Trace, style: Style, has_peers: bool) -> None:
    """The look of a series that has none yet. `has_peers` if the chart has other series of its own."""
    series, kind = trace.series, trace.series.kind
    if "invertIfNegative" in PLOTS[kind].extras:
        # Left out, it is taken to be on, and a negative bar is drawn white.
        set_values(element, invertIfNegative=False)
    if "smooth" in PLOTS[kind].extras:
        set_values(element, smooth=False)
    if PLOTS[kind].is_filled:
        _dress_filled(element, trace, style, has_peers)
    else:
        _dress_line(element, trace, style)
    if trace.pen and series.trendline:
        trendline = ensure(element, "c:trendline")
        ensure(trendline, "c:name").text = " "  # in a legend, its series' name stands beside it
        schema.set_line(trendline, trace.pen.ink, trace.pen.width, trace.pen.dashed)
        reach = None if kind == "scatter" else 0.5
        set_values(trendline, trendlineType="linear", forward=reach, backward=reach, dispRSqr=False, dispEq=False)
    if trace.pen and trace.drops:
        drops = ensure(element, "c:errBars")
        set_values(drops, errDir="y", errBarType="minus", errValType="cust", noEndCap=True)
        schema.set_line(drops, trace.pen.ink, trace.pen.width)


def paint_trendline(element: Element, color: Ink) -> None:
    for trendline in find_all(element, "c:trendline"):
        schema.set_line(trendline, color)


def set_marker(element: Element, size: int, color: Ink | None) -> None:
    marker = ensure(element, "c:marker")
    if not size:
        marker[:] = []
        set_values(marker, symbol="none")
    elif value_of(marker, "c:symbol") in (None, "none"):
        set_values(marker, symbol="circle", size=min(max(size, 2), 72))
        if color:
            schema.set_fill(ensure(marker, "c:spPr"), color)
            schema.set_line(marker, color)


def paint(owner: Element, color: Ink, kind: str) -> None:
    """Recolour a series or a point. Its outline, dashes and transparency stay."""
    has_line = find(owner, "c:spPr/a:ln/a:noFill") is None
    if PLOTS[kind].is_filled:
        opacity = find(owner, "c:spPr/a:solidFill/*/a:alpha")
        schema.set_fill(ensure(owner, "c:spPr"), color)
        if opacity is not None:
            find_all(owner, "c:spPr/a:solidFill/*")[0].append(opacity)
        if "invertIfNegative" in PLOTS[kind].extras:
            set_values(owner, invertIfNegative=False)
    elif has_line and local_name(owner) == "ser":
        schema.set_line(owner, color)
    if not PLOTS[kind].is_filled and value_of(owner, "c:marker/c:symbol") != "none":
        schema.set_fill(ensure(owner, "c:marker/c:spPr"), color)
        schema.set_line(ensure(owner, "c:marker"), color)


def paint_point(element: Element, place: int, color: Ink | None, kind: str) -> None:
    """Without a colour, the point takes its series' again."""
    points = find_all(element, "c:dPt")
    point = next((own for own in points if index_of(own) == place), None)
    if color is None:
        if point is not None:
            drop(point, "spPr", "marker")
            if find(point, "c:explosion") is None:
                remove(point)
        return
    if point is None:
        point = _new_point(element, place, kind, points)
    paint(point, color, kind)


def follow_points(element: Element, origins: Sequence[int | None]) -> None:
    """A point's own colour, label and error bar go with its category."""
    places = {origin: place for place, origin in enumerate(origins)}
    for path in ("c:dPt", "c:dLbls/c:dLbl"):
        points = find_all(element, path)
        for point in points:
            if index_of(point) in places:
                set_values(point, idx=places[index_of(point)])
            else:
                remove(point)
        _sort([point for point in points if point.getparent() is not None])


def freeze_error_bars(element: Element, origins: Sequence[int | None]) -> None:
    """Keep their lengths in the chart itself, when the workbook that had them is replaced."""
    for source in find_all(element, "c:errBars/c:plus") + find_all(element, "c:errBars/c:minus"):
        lengths = data.cached_numbers(source)
        data.freeze(source, lengths if len(lengths) == 1 else moved(lengths, origins, None))


def as_moved(series: Series, origins: Sequence[int | None]) -> Series:
    """What a series' points look like once they have followed their categories."""
    colors, labels = moved(series.point_colors, origins, None), moved(series.typed_labels, origins, "")
    return replace(series, point_colors=colors if any(colors) else (), typed_labels=labels if any(labels) else ())


def moved(items: Sequence[T], origins: Sequence[int | None], missing: T) -> tuple[T, ...]:
    return tuple(missing if origin is None or origin >= len(items) else items[origin] for origin in origins)


def _dress_filled(element: Element, trace: Trace, style: Style, has_peers: bool) -> None:
    series = trace.series
    if series.color or series.invisible:
        schema.set_fill(ensure(element, "c:spPr"), series.color)
    is_stacked = trace.stacking != "none"
    is_divided = series.kind in ("pie", "doughnut", "bubble") or (is_stacked and has_peers and trace.role == "data")
    is_seen_through = series.kind == "bubble" or (series.kind == "area" and has_peers and not is_stacked)
    schema.set_line(element, style.look.ground if is_divided else None, 1 if is_divided else None)
    if series.color and is_seen_through:
        find_all(element, "c:spPr/a:solidFill/*")[0].append(new("a:alpha", val="65000"))
    if series.kind == "bubble":
        set_values(element, bubble3D=False)


def _dress_line(element: Element, trace: Trace, style: Style) -> None:
    series, is_scatter = trace.series, trace.series.kind == "scatter"
    if series.invisible or is_scatter:
        schema.set_line(element, None)
    elif trace.pen:
        schema.set_line(element, trace.pen.ink, trace.pen.width, trace.pen.dashed)
    elif series.color:
        schema.set_line(element, series.color, _LINE_WIDTH * style.unit).set("cap", "rnd")
    usual = round((_POINT if is_scatter else _MARKER) * style.unit)
    set_marker(element, usual if trace.marker is None else trace.marker, series.color)


def _new_point(element: Element, place: int, kind: str, others: Sequence[Element]) -> Element:
    """A point's own settings replace its series' and don't add to them, so it starts as a copy."""
    point = insert(element, new("c:dPt"))
    set_values(point, idx=place)
    is_slice = PLOTS[kind].axes == "none"
    model = others[-1] if is_slice and others else element
    for name in ("c:spPr", "c:marker"):
        if (setting := find(model, name)) is not None:
            insert(point, deepcopy(setting))
    if not PLOTS[kind].is_filled:
        set_marker(point, _MARKER, None)
    set_values(point, bubble3D=False)
    _sort([*others, point])
    return point


def _sort(points: Sequence[Element]) -> None:
    """Put neighbours in the order of their indexes."""
    parent = points[0].getparent() if points else None
    if parent is not None:
        start = parent.index(points[0])
        parent[start : start + len(points)] = sorted(points, key=index_of)
