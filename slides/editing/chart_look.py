"""Change how a chart is drawn: its type, labels and colours. Its data is left alone."""

from copy import deepcopy

from core.errors import InputError
from slides import runs
from slides.chart_reading import plots_of, read_chart, series_of
from slides.operations import ChartKind
from slides.xml import Element, add, find, find_all, first_child, local_name, new, put, remove, solid_fill, tag

_ROUND = ("pie", "doughnut")
_KEPT_IN_SERIES = ("idx", "order", "tx", "spPr", "dLbls", "trendline", "cat", "val")
_AFTER_LABELS = ("trendline", "errBars", "cat", "val", "xVal", "yVal", "smooth", "shape", "bubbleSize", "extLst")
_LABEL_FLAGS = ("showLegendKey", "showVal", "showCatName", "showSerName", "showPercent", "showBubbleSize")
_AXES = ("catAx", "dateAx", "valAx", "serAx")


def set_kind(root: Element, kind: ChartKind) -> None:
    chart, plots = read_chart(0, root), plots_of(root)
    if chart.kind == kind:
        return
    if len(plots) != 1 or chart.kind not in ("column", "bar", "line", "area", "radar", *_ROUND):
        raise InputError(f"I can't turn a {chart.kind} chart into another type.")
    if kind == "pie" and len(chart.series) > 1:
        raise InputError(f"A pie shows one series, and this chart has {len(chart.series)}. Remove the others first.")
    if kind in _ROUND and any((value or 0) < 0 for one in chart.series for value in one.values):
        raise InputError(f"A {kind} chart can't show this chart's negative values.")
    old, plot = plots[0], new(f"c:{'bar' if kind == 'column' else kind}Chart")
    stacking = next((g.get("val", "") for g in find_all(old, "c:grouping") if "tacked" in g.get("val", "")), None)
    bars = kind in ("column", "bar")
    if bars:
        add(plot, "c:barDir", val="col" if kind == "column" else "bar")
    if kind not in _ROUND:
        add(plot, "c:grouping", val="standard" if kind == "line" else stacking or ("clustered" if bars else "standard"))
    add(plot, "c:varyColors", val=str(int(kind in _ROUND)))
    for place, series in enumerate(find_all(old, "c:ser")):
        if not (bars and chart.kind in ("column", "bar")):
            _convert(series, kind, place)
        plot.append(series)
    plot.extend(find_all(old, "c:dLbls"))
    if not (bars and chart.kind in ("column", "bar")):
        _drop_label_places(plot)
    if bars:
        plot.extend(find_all(old, "c:gapWidth") or [new("c:gapWidth", val="60")])
        plot.extend([new("c:overlap", val="100")] if stacking else find_all(old, "c:overlap"))
    if kind == "doughnut":
        add(plot, "c:holeSize", val="55")
    area = find_all(root, "c:chart/c:plotArea")[0]
    area.replace(old, plot)
    _set_axes(area, plot, kind, turned=(kind == "bar") != (chart.kind == "bar"))
    for depth in find_all(root, "c:chart/c:view3D"):
        remove(depth)
    if kind in _ROUND and chart.kind not in _ROUND:
        # With no axes, nothing else would say what the slices are.
        show_legend(root, True)
        show_labels(root, True)
    elif chart.kind in _ROUND and kind not in _ROUND and len(chart.series) == 1:
        show_legend(root, False)
    _place_labels(plot, {"pie": "outEnd", "line": "t"}.get(kind))


def show_labels(root: Element, shown: bool) -> None:
    if read_chart(0, root).has_labels == shown:
        return
    for flag in list(root.iter(tag("c:showVal"), tag("c:showPercent"))):
        flag.set("val", "0")
    for series in series_of(root) if shown else []:
        labels = find(series, "c:dLbls")
        if labels is None or find(labels, "c:showVal") is None:
            if labels is not None:
                remove(labels)
            labels = put(series, new("c:dLbls"), before=_AFTER_LABELS)
            labels.extend(new(f"c:{name}", val="0") for name in _LABEL_FLAGS)
        find_all(labels, "c:showVal")[0].set("val", "1")


def show_legend(root: Element, shown: bool) -> None:
    legend = find(root, "c:chart/c:legend")
    if legend is not None and not shown:
        remove(legend)
    elif legend is None and shown:
        legend = put(
            find_all(root, "c:chart")[0], new("c:legend"), ("plotVisOnly", "dispBlanksAs", "showDLblsOverMax", "extLst")
        )
        legend.extend([new("c:legendPos", val="b"), new("c:overlay", val="0")])


def set_title(root: Element, text: str) -> None:
    chart = find_all(root, "c:chart")[0]
    paragraphs = find_all(chart, "c:title/c:tx/c:rich/a:p")
    for stale in paragraphs[1:] if paragraphs and text else find_all(chart, "c:title"):
        remove(stale)
    for flag in find_all(chart, "c:autoTitleDeleted"):
        remove(flag)
    chart.insert(len(find_all(chart, "c:title")), new("c:autoTitleDeleted", val="0" if text else "1"))
    if text and not paragraphs:
        title = first_child(chart, "c:title")
        add(title, "c:tx").append(runs.empty_body("c:rich"))
        add(title, "c:overlay", val="0")
    if text:
        runs.set_text(find_all(chart, "c:title/c:tx/c:rich/a:p")[0], text)


def paint(root: Element, series: int, point: int | None, color: str) -> None:
    element = series_of(root)[series]
    as_line = any(local_name(plot) in ("lineChart", "radarChart") for plot in element.iterancestors())
    for own in find_all(element, "c:dPt"):
        if point is None or find(own, f"c:idx[@val='{point}']") is not None:
            remove(own)
    if point is not None:
        element = put(element, new("c:dPt"), before=("dLbls", *_AFTER_LABELS))
        add(element, "c:idx", val=str(point))
    _set_fill(element, solid_fill(color), as_line)
    for fill in find_all(element, "c:marker/c:spPr//a:solidFill"):
        fill[:] = solid_fill(color)[:]


def _set_fill(element: Element, fill: Element, as_line: bool) -> None:
    old, properties = find(element, "c:spPr"), new("c:spPr")
    width = next((line.get("w") for line in find_all(old, "a:ln") if find(old, "a:solidFill") is None), None)
    (add(properties, "a:ln", w=width or "34925") if as_line else properties).append(fill)
    if old is not None:
        remove(old)
    element.insert(sum(local_name(child) in ("idx", "order", "tx") for child in element), properties)


def _convert(series: Element, kind: ChartKind, place: int) -> None:
    """A series keeps its colour, which a line holds in its outline and a bar in its fill."""
    fills = find_all(series, "c:spPr/a:solidFill") + find_all(series, "c:spPr/a:ln/a:solidFill")
    dropped = ("spPr", "trendline") if kind in _ROUND else ("spPr",)
    series[:] = [child for child in series if local_name(child) in _KEPT_IN_SERIES and local_name(child) not in dropped]
    if kind in _ROUND:
        return
    _set_fill(series, deepcopy(fills[0]) if fills else solid_fill(f"accent{place % 6 + 1}"), as_line=kind == "line")
    after_fill = find_all(series, "c:spPr")[0].addnext
    if kind == "line":
        after_fill(marker := new("c:marker"))
        add(marker, "c:symbol", val="none")
        add(series, "c:smooth", val="0")
    elif kind != "area":
        after_fill(new("c:invertIfNegative", val="0"))


def _drop_label_places(plot: Element) -> None:
    """Each type allows different places for labels, and PowerPoint offers a repair for any other."""
    for placed in list(plot.iter(tag("c:dLblPos"), tag("c:dLbl"), tag("c:leaderLines"), tag("c:showLeaderLines"))):
        remove(placed)


def _place_labels(plot: Element, place: str | None) -> None:
    """Left to themselves, they would lie on a dark slice, or across the line."""
    for labels in find_all(plot, "c:ser/c:dLbls") if place else []:
        if find(labels, "c:delete") is None:
            put(labels, new("c:dLblPos", val=place or ""), before=(*_LABEL_FLAGS, "separator", "extLst"))


def _set_axes(area: Element, plot: Element, kind: ChartKind, turned: bool) -> None:
    axes = [child for child in area if local_name(child) in _AXES]
    for axis in axes:
        if kind in _ROUND or local_name(axis) == "serAx":
            remove(axis)
    if kind in _ROUND:
        for table in find_all(area, "c:dTable"):
            remove(table)
        return
    axes = [axis for axis in axes if axis.getparent() is not None]
    if not axes:
        axes = [_axis("c:catAx", "1001", "1002"), _axis("c:valAx", "1002", "1001")]
        plot.addnext(axes[1])
        plot.addnext(axes[0])
    for axis in sorted(axes, key=lambda axis: local_name(axis) == "valAx"):
        of_values = local_name(axis) == "valAx"
        for reference in find_all(axis, "c:axId") + find_all(axis, "c:crossAx"):
            # Some writers use negative ids, which the schema forbids.
            reference.set("val", reference.get("val", "").lstrip("-"))
        plot.extend(map(deepcopy, find_all(axis, "c:axId")))
        for position in find_all(axis, "c:axPos"):
            position.set("val", "l" if of_values != (kind == "bar") else "b")
        if turned and not of_values:
            _order_categories(axis, downwards=kind == "bar")
        if turned and of_values:
            for crossing in find_all(axis, "c:crosses"):
                crossing.set("val", "max" if kind == "bar" else "autoZero")
        for between in find_all(axis, "c:crossBetween"):
            between.set("val", "midCat" if kind == "area" else "between")


def _order_categories(axis: Element, downwards: bool) -> None:
    """Horizontal bars would otherwise list the first category last."""
    for scaling in find_all(axis, "c:scaling"):
        for old in find_all(scaling, "c:orientation"):
            remove(old)
        put(scaling, new("c:orientation", val="maxMin" if downwards else "minMax"), before=("max", "min", "extLst"))


def _axis(name: str, own: str, other: str) -> Element:
    axis = new(name)
    add(axis, "c:axId", val=own)
    add(axis, "c:scaling")
    settings = {"delete": "0", "axPos": "b", "majorTickMark": "none", "minorTickMark": "none", "tickLblPos": "nextTo"}
    settings |= {"crossAx": other, "crosses": "autoZero"} | ({"crossBetween": "between"} if name == "c:valAx" else {})
    axis.extend(new(f"c:{key}", val=value) for key, value in settings.items())
    return axis
