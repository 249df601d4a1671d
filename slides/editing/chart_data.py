"""Give a chart new data. Its formatting stays, and its caches and workbook always agree."""

import math
from collections.abc import Sequence
from copy import deepcopy
from datetime import date

from pptx.opc.constants import CONTENT_TYPE

from core.errors import InputError
from slides.chart_reading import (
    EXCEL_EPOCH,
    holds_dates,
    label_source,
    number_format,
    read_chart,
    series_of,
    value_source,
)
from slides.editing.workbook import SHEET, column_letters, new_workbook, with_numbers
from slides.package import Package
from slides.snapshot import Chart, Series
from slides.xml import Element, add, find, find_all, local_name, new, number, put, remove, tag

_AFTER_EXTERNAL_DATA = ("printSettings", "userShapes", "extLst")
_DATE_AXIS_ONLY = ("baseTimeUnit", "majorUnit", "majorTimeUnit", "minorUnit", "minorTimeUnit")


def set_data(package: Package, part: str, categories: Sequence[str], series: Sequence[Series]) -> None:
    old = read_chart(0, package.xml(part))
    _check(old, categories, series)
    if (tuple(categories), tuple(series)) == (old.categories, old.series):
        return
    root = package.edit(part)
    same_labels = tuple(categories) == old.categories and [s.name for s in series] == [s.name for s in old.series]
    if not (same_labels and _patch_numbers(package, part, old, series)):
        _rebuild(package, part, old, categories, series)
    _free_outgrown_axes(root, old, series)


def _check(old: Chart, categories: Sequence[str], series: Sequence[Series]) -> None:
    if not old.editable:
        raise InputError("That chart's data is not one plain table, so I can't edit it safely.")
    if not categories or not series:
        raise InputError("The chart would have no data left.")
    if any(len(one.values) != len(categories) for one in series):
        raise InputError("Each series of a chart needs one value for each category.")
    if any(value is not None and not math.isfinite(value) for one in series for value in one.values):
        raise InputError("A chart's values must be ordinary numbers.")


def _patch_numbers(package: Package, part: str, old: Chart, series: Sequence[Series]) -> bool:
    """Where only numbers change, the author's own workbook is kept."""
    book = package.related(part, "package")
    sources = [find(value_source(element), "c:numRef") for element in series_of(package.xml(part))]
    references = [source for source in sources if source is not None]
    if book is None or book not in package or len(references) < len(series):
        return False
    changes = {
        reference.findtext(tag("c:f")) or "": {i: v for i, v in enumerate(now.values) if v != was.values[i]}
        for reference, was, now in zip(references, old.series, series, strict=True)
    }
    if (patched := with_numbers(package.read(book), changes)) is None:
        return False
    package.write(book, patched)
    for element, reference, one in zip(series_of(package.xml(part)), references, series, strict=True):
        formula, code = reference.findtext(tag("c:f")) or "", number_format(value_source(element))
        reference[:] = _reference(formula, one.values, code)[:]
    return True


def _rebuild(package: Package, part: str, old: Chart, categories: Sequence[str], series: Sequence[Series]) -> None:
    root = package.edit(part)
    source = label_source(series_of(root)[0])
    numbers, label_format = _as_numbers(categories, source), number_format(source)
    labels: Sequence[str | float] = numbers or categories
    elements, last = _match_series(root, old, series), len(categories) + 1
    formats = [number_format(value_source(element)) for element in elements]
    for column, (element, one, code) in enumerate(zip(elements, series, formats, strict=True), 1):
        letter, scatter = column_letters(column), find(element, "c:yVal") is not None
        for stale in list(element.iterchildren(tag("c:tx"), tag("c:cat"), tag("c:xVal"), tag("c:val"), tag("c:yVal"))):
            remove(stale)
        name, names, values = new("c:tx"), new("c:xVal" if scatter else "c:cat"), new("c:yVal" if scatter else "c:val")
        name.append(_reference(f"{SHEET}!${letter}$1", [one.name]))
        names.append(_reference(f"{SHEET}!$A$2:$A${last}", labels, label_format if numbers else None))
        values.append(_reference(f"{SHEET}!${letter}$2:${letter}${last}", one.values, code))
        element.insert(2, name)
        for child in (names, values):
            put(element, child, before=("smooth", "shape", "extLst"))
        _follow_points(element, old.categories, categories, recolour=old.kind in ("pie", "doughnut"))
    if not numbers:
        _make_axis_textual(root)
    _embed(package, part, new_workbook(labels, label_format, series, formats))


def _as_numbers(categories: Sequence[str], source: Element | None) -> list[float] | None:
    """Dates and numbers stay so, as long as all of the new labels are."""
    if find(source, "c:numRef") is None:
        return None
    try:
        if holds_dates(source):
            return [(date.fromisoformat(label) - EXCEL_EPOCH).days for label in categories]
        numbers = [float(label) for label in categories]
    except ValueError:
        return None
    return numbers if all(map(math.isfinite, numbers)) else None


def _origins(old: Sequence[str], fresh: Sequence[str]) -> list[int | None]:
    """For each new name, the place of the old one that it continues: the same name, or else a renamed one."""
    origins: list[int | None] = []
    for name in fresh:
        origins.append(next((i for i, was in enumerate(old) if was == name and i not in origins), None))
    for place, origin in enumerate(origins):
        if origin is None and place < len(old) and place not in origins:
            origins[place] = place
    return origins


def _match_series(root: Element, old: Chart, series: Sequence[Series]) -> list[Element]:
    existing, elements = series_of(root), []
    free = int(max(number(index.get("val")) for index in find_all(root, ".//c:ser/c:idx"))) + 1
    for origin in _origins([one.name for one in old.series], [one.name for one in series]):
        element = existing[origin] if origin is not None else deepcopy(existing[-1])
        if origin is None:
            for own in element.iterchildren(tag("c:dPt"), tag("c:trendline"), tag("c:errBars"), tag("c:extLst")):
                remove(own)
            find_all(element, "c:idx")[0].set("val", str(free))
            _paint(element, free)
            existing[-1].addnext(element)
            free += 1
        elements.append(element)
    for order, element in enumerate(elements):
        find_all(element, "c:order")[0].set("val", str(order))
        if (last := find_all(element.getparent(), "c:ser")[-1]) is not element:
            last.addnext(element)
    for element in existing:
        if element not in elements:
            remove(element)
    return elements


def _paint(element: Element, place: int) -> None:
    for properties in find_all(element, "c:spPr") + find_all(element, "c:marker/c:spPr"):
        for fill in (find_all(properties, "a:solidFill") or find_all(properties, "a:ln/a:solidFill"))[:1]:
            fill[:] = [new("a:schemeClr", val=f"accent{place % 6 + 1}")]


def _follow_points(element: Element, old: Sequence[str], categories: Sequence[str], recolour: bool) -> None:
    """A point's own colour or label goes with its category."""
    origins, slices = _origins(old, categories), find_all(element, "c:dPt")
    for place, origin in enumerate(origins):
        if origin is None and recolour and slices:
            slices[-1].addnext(twin := deepcopy(slices[-1]))
            find_all(twin, "c:idx")[0].set("val", str(len(old) + place))
            _paint(twin, place)
            origins[place] = len(old) + place
    for point in find_all(element, "c:dPt") + find_all(element, "c:dLbls/c:dLbl"):
        for index in find_all(point, "c:idx"):
            if (was := int(number(index.get("val")))) in origins:
                index.set("val", str(origins.index(was)))
            else:
                remove(point)


def _reference(formula: str, values: Sequence[str | float | None], code: str | None = None) -> Element:
    """To text, or with a number format, to numbers."""
    kind = "str" if code is None else "num"
    reference = new(f"c:{kind}Ref")
    add(reference, "c:f").text = formula
    cache = add(reference, f"c:{kind}Cache")
    if code is not None:
        add(cache, "c:formatCode").text = code
    add(cache, "c:ptCount", val=str(len(values)))
    for index, value in enumerate(values):
        if value is not None:
            add(add(cache, "c:pt", idx=str(index)), "c:v").text = value if isinstance(value, str) else f"{value:.15g}"
    return reference


def _make_axis_textual(root: Element) -> None:
    for axis in find_all(root, "c:chart/c:plotArea/c:dateAx"):
        axis.tag = tag("c:catAx")
        axis[:] = [child for child in axis if local_name(child) not in _DATE_AXIS_ONLY]


def _free_outgrown_axes(root: Element, old: Chart, series: Sequence[Series]) -> None:
    """A fixed scale would cut off a value that has newly gone past it."""
    was, now = ([v for one in data for v in one.values if v is not None] or [0] for data in (old.series, series))
    for limit in find_all(root, ".//c:valAx/c:scaling/c:max"):
        if max(was) <= number(limit.get("val")) < max(now):
            remove(limit)
    for limit in find_all(root, ".//c:valAx/c:scaling/c:min"):
        if min(was) >= number(limit.get("val")) > min(now):
            remove(limit)


def _embed(package: Package, part: str, workbook: bytes) -> None:
    book, root = package.related(part, "package"), package.edit(part)
    if book and book.endswith(".xlsx") and book in package:
        package.write(book, workbook)
        return
    # A link to a file elsewhere would bring the old data back when refreshed.
    for link in find_all(root, "c:externalData"):
        package.unrelate(part, link.get(tag("r:id"), ""))
        remove(link)
    book = package.add("ppt/embeddings/chart_data{}.xlsx", workbook, CONTENT_TYPE.SML_SHEET)
    link = new("c:externalData")
    link.set(tag("r:id"), package.relate(part, book, "package"))
    put(root, link, before=_AFTER_EXTERNAL_DATA)
