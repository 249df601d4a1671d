"""Read a chart part as it is plotted, helper series and all."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from slides.charts.markup import data, error_bars, plots
from slides.charts.markup.plots import PLOTS
from slides.charts.markup.schema import C15, index_of, ink_of, is_set, own_format, value_of
from slides.charts.model import Axis, Chart, Labelling, LabelPlace, Legend, Series
from slides.charts.numbers import as_number, day_of, is_date_format
from slides.colors import Ink
from slides.xml import Element, attribute, find, find_all, local_name, number

T = TypeVar("T")
LEGENDS: dict[str, Legend] = {"t": "top", "b": "bottom", "l": "left", "r": "right"}


def read_plotted(index: int, root: Element) -> Chart:
    every = [plot for plot in plots.plots_of(root) if plots.kind_of(plot) in PLOTS]
    if not every:
        return Chart(index, "unknown", (), (), title_of(find(root, "c:chart")), legend="none", editable=False)
    first = every[0]
    members = [(plot, element) for plot in every for element in find_all(plot, "c:ser")]
    series = [_series(element, plot, first, place) for place, (plot, element) in enumerate(members)]
    chart = _with_categories(Chart(index, plots.kind_of(first), (), tuple(series)), root)
    across, up = plots.axes_of(first)
    second = next((plot for plot in every if plots.is_secondary(plot, first)), None)
    titles = (paragraph for title in find_all(root, ".//c:title") for paragraph in _paragraphs(title))
    return replace(
        chart,
        title=_chart_title(root, series),
        headings=tuple(line for paragraph in titles for line in paragraph.split("\n")),
        stacking=plots.stacking_of(first),
        legend=_legend(root),
        category_axis=read_axis(across),
        value_axis=read_axis(up),
        second_axis=read_axis(plots.axes_of(second)[1]),
        text_size=_size(root),
        label_size=next(filter(None, map(_size, find_all(root, ".//c:ser/c:dLbls"))), None),
        mirrored=value_of(up if chart.kind == "bar" else across, "c:scaling/c:orientation") == "maxMin",
        upwards=chart.kind == "bar" and value_of(across, "c:scaling/c:orientation") != "maxMin",
        three_d=local_name(first).endswith("3DChart"),
    )


def title_of(owner: Element | None) -> str:
    return "\n".join(_paragraphs(find(owner, "c:title")))


def read_axis(axis: Element | None) -> Axis:
    return Axis(
        shown=axis is not None and not is_set(axis, "c:delete") and value_of(axis, "c:tickLblPos") != "none",
        gridlines=find(axis, "c:majorGridlines") is not None
        and find(axis, "c:majorGridlines/c:spPr/a:ln/a:noFill") is None,
        min=as_number(value_of(axis, "c:scaling/c:min")),
        max=as_number(value_of(axis, "c:scaling/c:max")),
        step=as_number(value_of(axis, "c:majorUnit")),
        title=title_of(axis),
        number_format=own_format(axis),
        logarithmic=find(axis, "c:scaling/c:logBase") is not None,
    )


def labels_of(series: Element) -> Element | None:
    """Its own labels' settings, or else its plot's."""
    own = find(series, "c:dLbls")
    return find(series.getparent(), "c:dLbls") if own is None else own


def shows_cells(label: Element | None) -> bool:
    flag = None if label is None else label.find(f"{{*}}extLst/*/{{{C15}}}showDataLabelsRange")
    return is_set(flag, ".")


def typed_text(label: Element) -> str:
    """The words typed into a point's label. One with a field in it follows its point, and so has none."""
    return "" if find(label, "c:tx//a:fld") is not None else "\n".join(_paragraphs(label))


def color_of(owner: Element, kind: str) -> Ink | None:
    """Of a series or a point."""
    if PLOTS[kind].is_filled:
        return ink_of(find(owner, "c:spPr"))
    line, marker = "c:spPr/a:ln", "c:marker/c:spPr"
    places = (marker, line, "c:spPr") if local_name(owner) == "dPt" else (line, marker, "c:spPr")
    return next(filter(None, (ink_of(find(owner, place)) for place in places)), None)


def _chart_title(root: Element, series: Sequence[Series]) -> str:
    return series[0].name if has_automatic_title(root) and len(series) == 1 else title_of(find(root, "c:chart"))


def has_automatic_title(root: Element) -> bool:
    """Such a title has no text of its own, and shows the series' name for as long as there is only one."""
    if find(root, "c:chart/c:title") is not None:
        return find(root, "c:chart/c:title/c:tx") is None
    deleted = find(root, "c:chart/c:autoTitleDeleted")
    return deleted is not None and deleted.get("val") in ("0", "false")


def _paragraphs(owner: Element | None) -> list[str]:
    linked = data.cached_texts(find(owner, "c:tx/c:strRef"))
    paragraphs = find_all(owner, "c:tx/c:rich/a:p")
    pieces = (paragraph.iter("{*}t", "{*}br") for paragraph in paragraphs)
    return linked + ["".join("\n" if local_name(p) == "br" else p.text or "" for p in own) for own in pieces]


def _size(owner: Element) -> float | None:
    return number(attribute(owner, "c:txPr//a:defRPr", "sz")) / 100 or None


def _legend(root: Element) -> Legend:
    legend = find(root, "c:chart/c:legend")
    if legend is not None:
        return LEGENDS.get(value_of(legend, "c:legendPos") or "r", "right")
    first = plots.plots_of(root)[0]
    if PLOTS[plots.kind_of(first)].axes == "none":
        named = any(is_set(labels_of(series), "c:showCatName") for series in find_all(first, "c:ser"))
    else:
        labelled = (series for series in plots.series_of(root) if find(series, "c:trendline") is None)
        named = any(is_set(label, "c:showSerName") for series in labelled for label in find_all(series, ".//c:dLbl"))
    return "direct" if named else "none"


def _series(element: Element, plot: Element, first: Element, place: int) -> Series:
    kind = plots.kind_of(plot)
    values = data.cached_numbers(data.source_of(element, "val", "yVal"))
    colors = {index_of(point): color_of(point, kind) for point in find_all(element, "c:dPt")}
    series = Series(
        " ".join(name.text or "" for name in find_all(element, "c:tx//c:v")),
        tuple(values),
        kind="" if kind == plots.kind_of(first) else kind,
        secondary=plots.is_secondary(plot, first),
        number_format=_number_format(element, plot),
        color=color_of(element, kind),
        point_colors=tuple(colors.get(index) for index in range(len(values))),
        label_place=_label_place(element, plot),
        typed_labels=tuple(_typed_labels(element, len(values))),
        cell_labels=tuple(data.cached_texts(data.label_range(element))),
        x=tuple(_x_values(element, len(values))) if PLOTS[kind].axes == "numbers" else (),
        sizes=tuple(data.cached_numbers(data.source_of(element, "bubbleSize"))),
        error_bars=error_bars.read(element, kind, len(values)),
        invisible=_is_invisible(element, kind),
        trendline=find(element, "c:trendline") is not None,
        trend_color=ink_of(find(element, "c:trendline/c:spPr/a:ln")),
        origin=place,
    )
    return replace(series, labels=_labelling(element, series.last))


def _x_values(element: Element, count: int) -> Sequence[float | None]:
    """Without numbers of their own, points are plotted at 1, 2, 3."""
    source = data.source_of(element, "xVal")
    if find(source, "c:numRef") is None and find(source, "c:numLit") is None:
        return [float(place) for place in range(1, count + 1)]
    return data.cached_numbers(source)


def _number_format(element: Element, plot: Element) -> str:
    """That of its labels, or else of its cells, or else of its axis."""
    labels = labels_of(element)
    of_shares = is_set(labels, "c:showPercent") and not is_set(labels, "c:showVal")
    of_labels = None if of_shares or shows_cells(labels) else own_format(labels)
    of_axis = None if plots.stacking_of(plot) == "percent" else own_format(plots.axes_of(plot)[1])
    of_cells = data.cached_format(data.source_of(element, "val", "yVal"))
    return next((code for code in (of_labels, of_cells, of_axis) if code and code != "General"), "General")


def _labelling(element: Element, last: int | None) -> Labelling:
    labels = labels_of(element)
    if is_set(labels, "c:showPercent"):
        return "percent"
    if _shows_value(labels):
        return "values"
    shown = [index_of(label) for label in find_all(labels, "c:dLbl") if _shows_value(label)]
    if not shown:
        return "none"
    return "last" if shown == [last] else "values"


def _shows_value(label: Element | None) -> bool:
    return is_set(label, "c:showVal") or shows_cells(label)


def _label_place(element: Element, plot: Element) -> LabelPlace:
    position = value_of(labels_of(element), "c:dLblPos")
    if position == plots.label_position(plots.kind_of(plot), plots.stacking_of(plot) != "none"):
        return "auto"
    return next((place for place, own in plots.POSITIONS.items() if own == position), "auto")


def _typed_labels(element: Element, count: int) -> list[str]:
    texts = _padded(data.cached_texts(data.label_range(element)), count, "")
    for label in find_all(element, "c:dLbls/c:dLbl"):
        if 0 <= index_of(label) < count and typed_text(label):
            texts[index_of(label)] = typed_text(label)
    return texts


def _is_invisible(element: Element, kind: str) -> bool:
    no_line = find(element, "c:spPr/a:ln/a:noFill") is not None
    if PLOTS[kind].is_filled:
        return find(element, "c:spPr/a:noFill") is not None and (no_line or find(element, "c:spPr/a:ln/*") is None)
    return no_line and value_of(element, "c:marker/c:symbol") == "none"


def _with_categories(chart: Chart, root: Element) -> Chart:
    """The chart with its categories, and every series as long as they are."""
    elements = plots.series_of(root)
    is_of_points = PLOTS[chart.kind].axes == "numbers"
    sources = [data.source_of(element, "xVal" if is_of_points else "cat") for element in elements]
    source = max(sources, key=lambda one: len(data.cached_texts(one)), default=None)
    names, *groups = data.cached_levels(source) or [[]]
    is_shared = is_of_points or all(own == names[: len(own)] for own in map(data.cached_texts, sources))
    is_numeric = find(source, "c:numRef") is not None or find(source, "c:numLit") is not None
    code = data.cached_format(source) if is_numeric else ""
    axis_code = own_format(plots.axes_of(plots.plots_of(root)[0])[0])
    if is_numeric and axis_code and is_date_format(axis_code):
        code = axis_code
    epoch = 1904 if is_set(root, "c:date1904") else 1900
    days = [day_of(as_number(name) or 0, epoch) for name in names] if is_date_format(code) else []
    are_days = bool(days) and None not in days
    count = max([len(names), *(len(series.values) for series in chart.series)])
    return replace(
        chart,
        categories=tuple(_padded([str(day) for day in days] if are_days else names, count, "")),
        groups=tuple(tuple(accumulate(_padded(level, count, ""), lambda was, own: own or was)) for level in groups),
        series=tuple(_lengthened(series, count) for series in chart.series),
        category_format=code,
        dates=are_days,
        editable=bool(elements) and is_shared,
        origins=tuple(range(count)),
    )


def _lengthened(series: Series, count: int) -> Series:
    return replace(
        series,
        values=tuple(_padded(series.values, count, None)),
        x=tuple(_padded(series.x, count, None)) if series.x else (),
        sizes=tuple(_padded(series.sizes, count, None)) if series.sizes else (),
        error_bars=tuple(_padded(series.error_bars, count, None)) if series.error_bars else (),
        point_colors=tuple(_padded(series.point_colors, count, None)) if any(series.point_colors) else (),
        typed_labels=tuple(_padded(series.typed_labels, count, "")) if any(series.typed_labels) else (),
    )


def _padded(items: Sequence[T], count: int, filler: T) -> list[T]:
    return [*items[:count], *[filler] * (count - len(items))]
