"""Tie a chart's series to its workbook, so that the cached values and the cells always agree."""

from collections.abc import Sequence

from slides.charts import workbook
from slides.charts.markup import data, error_bars, labels
from slides.charts.markup.member import Member
from slides.charts.markup.plots import PLOTS
from slides.charts.markup.schema import drop, ensure, set_values
from slides.charts.markup.series import freeze_error_bars
from slides.charts.markup.text import write_rich
from slides.charts.model import Chart
from slides.charts.traces import Build
from slides.package import Package
from slides.xml import Element, find, find_all, remove, tag


def has_same_cells(build: Build, plotted: Chart, members: Sequence[Member]) -> bool:
    """Whether the series can go on reading the cells that they do."""
    chart = build.chart
    is_of_points = PLOTS[build.traces[0].series.kind].axes == "numbers"
    if len(members) != len(plotted.series) or chart.origins != plotted.origins or chart.groups != plotted.groups:
        return False
    if not is_of_points and chart.categories != plotted.categories:
        return False
    return all(member.reads_same_cells for member in members)


def patch_values(package: Package, part: str, build: Build, members: Sequence[Member]) -> bool:
    """Put new numbers in the author's own workbook. False if that can't be done safely."""
    changed = [member for member in members if member.changed_values]
    if not changed:
        return True
    book = package.related(part, "package")
    if book is None or book not in package or any(column.is_derived for column in build.sheet.columns):
        return False
    sources = [data.source_of(member.element, "val", "yVal") for member in changed]
    changes = {data.address_of(source): member.changed_values for source, member in zip(sources, changed, strict=True)}
    patched = workbook.with_numbers(package.read(book), changes)
    if patched is None:
        return False
    package.write(book, patched)
    for source, member in zip(sources, changed, strict=True):
        if source is not None:
            data.recache(source, member.trace.series.values)
    return True


def rebuild(package: Package, part: str, build: Build, members: Sequence[Member]) -> None:
    """Give the chart a new workbook, and point every series at it."""
    root = package.edit(part)
    for member in members:
        _bind(member, build)
    for title in find_all(root, ".//c:title"):
        if linked := data.cached_texts(find(title, "c:tx/c:strRef")):
            write_rich(title, " ".join(linked))
    # Series and categories that a filter hides have no cells in the new workbook.
    for extension in find_all(root, "c:chart/c:plotArea//c:ext"):
        if extension.xpath(".//*[starts-with(local-name(), 'filtered') or local-name()='categoryFilterExceptions']"):
            remove(extension)
    if find(root, "c:date1904") is not None:
        set_values(root, date1904=False)
    link = ensure(root, "c:externalData")
    link.set(tag("r:id"), data.embed(package, part, workbook.new_workbook(build.sheet), link.get(tag("r:id"))))
    set_values(link, autoUpdate=False)


def _bind(member: Member, build: Build) -> None:
    element, trace = member.element, member.trace
    is_of_points = PLOTS[trace.series.kind].axes == "numbers"
    if member.keeps_format:
        trace.column.number_format = data.cached_format(data.source_of(element, "val", "yVal"))
    drop(element, "cat", "val", "xVal", "yVal", "bubbleSize")
    data.bind_name(element, trace.column)
    if is_of_points:
        data.bind(element, "xVal", trace.x or build.levels[-1])
    else:
        data.bind_categories(element, build.levels)
    data.bind(element, "yVal" if is_of_points else "val", trace.column)
    if trace.sizes and trace.series.kind == "bubble":
        data.bind(element, "bubbleSize", trace.sizes)
    _bind_extras(element, member, build)


def _bind_extras(element: Element, member: Member, build: Build) -> None:
    trace = member.trace
    if trace.drops:
        for side in ("plus", "minus"):
            data.bind(ensure(element, "c:errBars"), side, trace.drops)
    elif trace.error_lengths:
        error_bars.write(element, trace, build.style)
    elif member.before and member.before.error_bars:
        drop(element, "errBars")
    else:
        freeze_error_bars(element, build.chart.origins)
    if not trace.label_cells and member.had_label_cells:
        labels.forget_cells(element)
    address = trace.label_cells.address() if trace.label_cells else None
    data.bind_labels(element, address, [trace.cell_text(row) for row in build.rows])
