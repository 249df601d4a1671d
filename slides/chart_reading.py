"""Read a chart from the values that its part caches."""

import math
import re
from datetime import date, timedelta

from slides.inheritance import paragraph_text
from slides.snapshot import Chart, Series
from slides.xml import Element, attribute, find, find_all, local_name, number, tag

EXCEL_EPOCH = date(1899, 12, 30)
_MOST_POINTS = 10_000


def plots_of(root: Element) -> list[Element]:
    return [child for child in find_all(root, "c:chart/c:plotArea/*") if local_name(child).endswith("Chart")]


def series_of(root: Element) -> list[Element]:
    return [series for plot in plots_of(root) for series in find_all(plot, "c:ser")]


def label_source(series: Element) -> Element | None:
    return next(series.iterchildren(tag("c:cat"), tag("c:xVal")), None)


def value_source(series: Element) -> Element | None:
    return next(series.iterchildren(tag("c:val"), tag("c:yVal")), None)


def number_format(source: Element | None) -> str:
    code = find(source, "*/c:numCache/c:formatCode")
    return "General" if code is None else code.text or "General"


def holds_dates(source: Element | None) -> bool:
    return bool(re.search("[dmy]", re.sub(r'"[^"]*"|\[[^]]*\]|\\.', "", number_format(source)).lower()))


def read_chart(index: int, root: Element) -> Chart:
    elements = series_of(root)
    labels = [_labels(label_source(series)) for series in elements]
    values = [[_value(text) for text in _points(value_source(series))] for series in elements]
    length = max(map(len, labels + values), default=0)
    categories = max(labels, key=len, default=[])
    names = [" ".join(v.text or "" for v in find_all(series, "c:tx//c:v")) for series in elements]
    kinds = {_kind(plot) for plot in plots_of(root)}
    nested = any(len(find_all(series, "c:cat//c:lvl")) > 1 for series in elements)
    one_axis = all(own == categories for own in labels if own)
    shown = attribute(root, ".//c:dLbls/c:numFmt[@sourceLinked='0']", "formatCode")
    flags = (flag for name in ("showVal", "showPercent") for flag in find_all(root, f".//c:dLbls/c:{name}"))
    return Chart(
        index,
        next(iter(kinds)) if len(kinds) == 1 else "combined",
        tuple(categories + [""] * (length - len(categories))),
        tuple(Series(name, (*own, *[None] * (length - len(own)))) for name, own in zip(names, values, strict=True)),
        number_format=shown or number_format(value_source(elements[0]) if elements else None),
        title="".join(word.text or "" for word in find_all(root, "c:chart/c:title//a:t")),
        has_labels=any(flag.get("val", "1") in ("1", "true") for flag in flags),
        has_legend=find(root, "c:chart/c:legend") is not None,
        colors=tuple(fill.get("val", "") for fill in find_all(root, ".//c:ser//c:spPr//a:solidFill/*")),
        editable=bool(elements) and one_axis and not nested and "bubble" not in kinds,
        headings=tuple(line for p in find_all(root, ".//c:title//a:p") for line in paragraph_text(p).split("\n")),
    )


def _kind(plot: Element) -> str:
    if attribute(plot, "c:barDir", "val") == "col":
        return "column"
    return local_name(plot).removesuffix("Chart").removesuffix("3D").replace("ofPie", "pie")


def _points(source: Element | None) -> list[str]:
    # Of nested categories, the first level is the innermost, so it is read last.
    texts = {int(number(p.get("idx"))): p.findtext(tag("c:v")) or "" for p in reversed(find_all(source, ".//c:pt"))}
    count = max(int(number(attribute(source, ".//c:ptCount", "val"))), max(texts, default=-1) + 1)
    return [texts.get(index, "") for index in range(min(count, _MOST_POINTS))]


def _labels(source: Element | None) -> list[str]:
    return [_day(text) for text in _points(source)] if holds_dates(source) else _points(source)


def _day(text: str) -> str:
    serial = _value(text)
    return str(EXCEL_EPOCH + timedelta(serial)) if serial and 0 < serial < 1e6 and serial.is_integer() else text


def _value(text: str) -> float | None:
    try:
        return value if math.isfinite(value := float(text)) else None
    except ValueError:
        return None
