"""The one chart writer. It makes a chart part say what a build says, and touches only what differs."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from core.errors import InputError
from slides.charts.arrangement import Arrangement
from slides.charts.markup import axes, binding, data, labels, plots, schema, series, text
from slides.charts.markup.grouping import regroup
from slides.charts.markup.member import Member, members_of
from slides.charts.markup.plots import PLOTS
from slides.charts.markup.reading import has_automatic_title, read_plotted
from slides.charts.markup.schema import drop, ensure, index_of, is_set, set_values
from slides.charts.model import Chart
from slides.charts.style import Style
from slides.charts.traces import Build
from slides.colors import Ink
from slides.package import Package
from slides.xml import NAMESPACES, Element, find, find_all, local_name, parse, remove

_DECLARATIONS = " ".join(f'xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in "car")


def blank_chart(style: Style) -> Element:
    root = parse(f"<c:chartSpace {_DECLARATIONS}/>")
    set_values(root, date1904=False, roundedCorners=False)
    set_values(ensure(root, "c:chart"), autoTitleDeleted=True, plotVisOnly=True, dispBlanksAs="gap")
    for owner in (root, ensure(root, "c:chart/c:plotArea")):
        schema.set_fill(ensure(owner, "c:spPr"), None)
        schema.set_line(owner, None)
    text.set_base_font(root, style)
    return root


def write(package: Package, part: str, build: Build, arrangement: Arrangement | None) -> bool:
    """Without an arrangement, the chart keeps the one that its author gave it. True if its workbook was replaced."""
    root = package.edit(part)
    plotted = read_plotted(0, root)
    members = members_of(root, plotted, build)
    own = [member.element for member in members if member.trace.role == "data"]
    unlisted = [entry for entry in _unlisted(root, plotted) if entry in own or entry.getparent() in own]
    is_patched = binding.has_same_cells(build, plotted, members) and binding.patch_values(package, part, build, members)
    if not is_patched and plotted.series and not plotted.editable:
        raise InputError("Its series have different categories, so I can change its look and values but not its table.")
    regroup(root, build, [(member.trace, member.element) for member in members])
    for member in members:
        _draw(member, build, is_arranged=arrangement is not None)
    if not is_patched:
        binding.rebuild(package, part, build, members)
    for member in members:
        if member.trace.label_cells or member.trace.series.labels == "percent":
            # Its labels show something else, so only its values can hold their format.
            data.set_cached_format(member.element, member.trace.series.number_format)
    is_renamed = (plotted.legend == "direct") != (build.chart.legend == "direct")
    for member in members:
        _label(member, build, is_fresh=arrangement is not None or is_renamed, is_rebuilt=not is_patched)
    _number(root, members)
    _write_axes(root, build, plotted)
    _write_text(root, build, plotted)
    _list_entries(root, [] if build.chart.lists_references else members, unlisted)
    if arrangement:
        _arrange(root, arrangement)
    elif _needs_other_room(plotted, build.chart):
        drop(find(root, "c:chart/c:plotArea"), "layout")
    for extensions in find_all(root, "c:chart//c:extLst"):
        if not len(extensions):
            remove(extensions)
    return not is_patched


def _draw(member: Member, build: Build, is_arranged: bool) -> None:
    element, trace, now = member.element, member.trace, member.trace.series
    before = member.before and series.as_moved(member.before, build.chart.origins)
    series.follow_points(element, build.chart.origins)
    is_restacked = (member.was_stacked == "none") != (trace.stacking == "none")
    if before is None or member.is_converted or (is_restacked and is_arranged):
        series.convert(element, now.kind)
        series.dress(element, trace, build.style, has_peers=len(build.chart.series) > 1)
        before = replace(now, point_colors=())
    if now.color and not trace.pen and not _is_same(now.color, before.color):
        series.paint(element, now.color, now.kind)
    if trace.pen and now.trendline and not _is_same(trace.pen.ink, before.trend_color):
        series.paint_trendline(element, trace.pen.ink)
    if trace.marker is not None and trace.role == "data" and "marker" in PLOTS[now.kind].extras:
        series.set_marker(element, trace.marker, now.color)
    if trace.role == "data" and not now.trendline:
        drop(element, "trendline")
    for place in build.rows if now.point_colors or before.point_colors else ():
        was, color = (own.point_colors[place] if own.point_colors else None for own in (before, now))
        if not _is_same(was, color):
            series.paint_point(element, place, color, now.kind)


def _is_same(one: Ink | None, other: Ink | None) -> bool:
    return (one and one.xml) == (other and other.xml)


def _label(member: Member, build: Build, is_fresh: bool, is_rebuilt: bool) -> None:
    element, trace, now = member.element, member.trace, member.trace.series
    if now.kind == "surface":
        return  # the one plot that has no labels
    if member.before is None:
        labels.write_labels(element, trace)
        return
    before = series.as_moved(member.before, build.chart.origins)
    is_moved = member.is_converted or member.was_stacked != trace.stacking or before.label_place != now.label_place
    if is_moved:
        labels.forget_inks(element)
    is_from_cells = trace.label_cells is not None
    is_reworded = is_rebuilt if is_from_cells and member.had_label_cells else before.labels != now.labels
    if is_fresh or is_moved or is_reworded or trace.role != "data" or (is_from_cells and is_rebuilt):
        labels.write_labels(element, trace)
    elif not is_from_cells:
        has_lost_cells = is_rebuilt and member.had_label_cells
        labels.mend_labels(element, trace, replace(before, typed_labels=()) if has_lost_cells else before)


def _number(root: Element, members: Sequence[Member]) -> None:
    """A series without a colour of its own takes one from its index, so indexes stay."""
    elements = plots.series_of(root)
    taken = {index_of(element) for element in elements if find(element, "c:idx") is not None}
    free = (index for index in count() if index not in taken)
    all_colored = all(member.trace.series.color or member.trace.series.invisible for member in members)
    has_helpers = any(member.trace.role != "data" for member in members)
    orders = [schema.value_of(element, "c:order") for element in elements]
    in_order = None not in orders and orders == sorted(set(orders), key=lambda order: int(order or 0))
    for order, element in enumerate(elements):
        if has_helpers and all_colored:
            # Programs differ on whether a legend's entry is known by its series' index or its place.
            set_values(element, idx=order)
        elif find(element, "c:idx") is None:
            set_values(element, idx=next(free))
        if not in_order:
            set_values(element, order=order)


def _write_axes(root: Element, build: Build, plotted: Chart) -> None:
    chart, every = build.chart, plots.plots_of(root)
    second = next((plot for plot in every if plots.is_secondary(plot, every[0])), None)
    kinds = [plots.kind_of(plot) for plot in every]
    sideways = "bar" in kinds
    size = chart.text_size or build.style.size
    was_alike = plotted.kind in PLOTS and PLOTS[plotted.kind].axes == PLOTS[kinds[0]].axes
    is_turned = not was_alike or sideways != (plotted.kind == "bar")
    had_second = any(one.secondary for one in plotted.series)
    for plot, secondary in ((every[0], False), (second, True)):
        across, up = plots.axes_of(plot)
        if across is None or up is None:
            continue
        if is_turned or (secondary and not had_second):
            axes.orient(across, up, chart, sideways, secondary)
        if PLOTS[kinds[0]].axes == "categories" and kinds != [plotted.kind] and not secondary:
            is_flush = {trace.series.kind for trace in build.with_role("data", "reference")} == {"area"}
            set_values(up, crossBetween="midCat" if is_flush else "between")
        if not secondary:
            axes.write_axis(across, chart.category_axis, build.style, size, may_delete=False)
            axes.write_axis(up, chart.value_axis, build.style, size, may_delete=second is None)
        elif any(one.secondary for one in chart.series):
            axes.write_axis(up, chart.second_axis, build.style, size, may_delete=False)
        else:
            axes.write_helper_axis(up, chart, build.style)
        if plotted.dates and not chart.dates:
            axes.make_textual(across)


def _write_text(root: Element, build: Build, plotted: Chart) -> None:
    chart, element = build.chart, ensure(root, "c:chart")
    size = chart.text_size or build.style.size
    # A helper series, such as a reference line's, would make an automatic title vanish.
    is_at_risk = has_automatic_title(root) and len(chart.series) == 1 < len(build.traces)
    if chart.title != plotted.title or (chart.title and is_at_risk):
        text.write_title(element, chart.title, max(size, build.style.size), build.style, bold=True)
        set_values(element, autoTitleDeleted=not chart.title)
    if chart.legend and chart.legend != plotted.legend:
        text.write_legend(element, chart.legend)
    if chart.text_size and chart.text_size != plotted.text_size and plotted.series:
        text.resize_text(root, chart.text_size)


def _unlisted(root: Element, plotted: Chart) -> list[Element]:
    """The series and trendlines that the legend leaves out."""
    entries = _entries(root) if plotted.kind not in ("pie", "doughnut") else []
    hidden = _hidden_entries(root)
    return [element for place, element in enumerate(entries) if place in hidden]


def _entries(root: Element) -> list[Element]:
    return plots.series_of(root) + find_all(root, ".//c:ser/c:trendline")


def _list_entries(root: Element, members: Sequence[Member], unlisted: Sequence[Element]) -> None:
    legend = find(root, "c:chart/c:legend")
    # The entries of a pie's legend are its slices, which have no helpers among them.
    if legend is None or not plots.axis_ids(plots.plots_of(root)[0]):
        return
    helpers = [member.element for member in members if member.trace.role != "data"]
    left_out = [*unlisted, *helpers, *(line for helper in helpers for line in find_all(helper, "c:trendline"))]
    hidden = [place for place, entry in enumerate(_entries(root)) if entry in left_out]
    if hidden != _hidden_entries(root):
        text.hide_entries(legend, hidden)


def _hidden_entries(root: Element) -> list[int]:
    entries = find_all(root, "c:chart/c:legend/c:legendEntry")
    return sorted(index_of(entry) for entry in entries if is_set(entry, "c:delete"))


def _needs_other_room(old: Chart, new: Chart) -> bool:
    """Whether a plot area that was placed by hand would now lie under something, or cut it off."""
    has_new_legend = new.has_legend and new.legend != old.legend
    has_new_text = bool(new.title and not old.title)
    for was, now in ((old.category_axis, new.category_axis), (old.value_axis, new.value_axis)):
        has_new_text |= bool(now.title and not was.title) or bool(now.shown and not was.shown)
    is_turned = (old.is_sideways, PLOTS[old.kind].axes) != (new.is_sideways, PLOTS[new.kind].axes)
    has_new_axis = any(one.secondary for one in new.series) and not any(one.secondary for one in old.series)
    return has_new_legend or has_new_text or is_turned or has_new_axis


def _arrange(root: Element, arrangement: Arrangement) -> None:
    size = arrangement.width, arrangement.height
    schema.set_font(schema.text_defaults(root), arrangement.size)
    set_values(text.place(ensure(root, "c:chart/c:plotArea"), arrangement.plot, *size), layoutTarget="inner")
    if arrangement.title:
        text.place(ensure(root, "c:chart/c:title"), arrangement.title, *size, with_size=False)
    if arrangement.shrunk_title:
        text.resize_title(root, arrangement.shrunk_title)
    if arrangement.legend:
        text.place(ensure(root, "c:chart/c:legend"), arrangement.legend, *size)
    every = plots.plots_of(root)
    across = plots.axes_of(every[0])[0]
    if across is not None:
        axes.arrange_names(across, arrangement.turn, arrangement.skip)
        if not arrangement.has_baseline:
            schema.set_line(across, None)
    if arrangement.first_angle is not None:
        set_values(every[0], firstSliceAng=arrangement.first_angle)
    for plot in every:
        if arrangement.gap is not None and local_name(plot) == "barChart":
            set_values(plot, gapWidth=arrangement.gap)
