"""Charts for tests: samples, every edit that can be tried on one, and checks that no validator makes."""

import io
import math
import re

import openpyxl

from slides.deck import Deck
from slides.edit import edit
from slides.operations.catalog import read_operations
from slides.package import Package
from slides.xml import attribute, find, find_all, local_name
from tools.sheet import deck_of

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
QUARTERS = ["Q1", "Q2", "Q3", "Q4"]
# The places that PowerPoint allows for labels. With any other, it offers to repair the file.
_POINT_PLACES = {"t", "b", "l", "r", "ctr"}
_PLACES = {
    "barChart": {"outEnd", "inEnd", "ctr", "inBase"},
    "pieChart": {"outEnd", "inEnd", "ctr", "bestFit"},
    "pie3DChart": {"outEnd", "inEnd", "ctr", "bestFit"},
    "ofPieChart": {"outEnd", "inEnd", "ctr", "bestFit"},
    **dict.fromkeys(("lineChart", "scatterChart", "bubbleChart", "stockChart"), _POINT_PLACES),
}


def series(name, values, **more):
    return {"name": name, "values": values, **more}


def chart(kind, categories, *all_series, **more):
    return {"type": "chart", "kind": kind, "categories": categories, "series": list(all_series), **more}


_PARTS = series("Bikes", [40, 44, 51, 60]), series("Repairs", [22, 21, 25, 24]), series("Hire", [6, 9, 14, 8])
_SHOPS = ["Leeds", "York", "Hull", "Bath"]
_TARGET = [{"value": 45, "label": "Target"}]
_GROWTH = [{"start": "Q1", "end": "Q4"}]
_MARGIN = series("Margin", [0.21, 0.22, 0.25, 0.27], kind="line", second_axis=True, format={"percent": True})
SAMPLES = {
    "column": chart("column", QUARTERS, _PARTS[0], highlight=["Q4"], marks=_GROWTH, format={"prefix": "$"}),
    "against": chart("column", _SHOPS, _PARTS[0], references=_TARGET, color_by="reference", axis_min=30),
    "signs": chart("bar", _SHOPS, series("Change", [12, -7, 3, -15]), color_by="sign", sort="desc"),
    "clustered": chart("bar", _SHOPS, *_PARTS[:2], references=_TARGET),
    "stacked": chart("column", QUARTERS, *_PARTS, stacking="stacked", marks=_GROWTH),
    "stacked bars": chart("bar", _SHOPS, *_PARTS, stacking="stacked", references=_TARGET),
    "shares": chart("column", QUARTERS, *_PARTS, stacking="percent", stack_totals=True, highlight=["Hire"]),
    "lines": chart("line", QUARTERS, *_PARTS, heading="Sales", unit="£k"),
    "areas": chart("area", QUARTERS, *_PARTS, stacking="stacked"),
    "days": chart("line", [f"2025-{month:02}-01" for month in range(1, 5)], _PARTS[0], references=_TARGET),
    "combined": chart("column", QUARTERS, _PARTS[0], _MARGIN),
    "spread": chart("column", _SHOPS, {**_PARTS[0], "errors": [4, 6.5, None, 14]}, {**_PARTS[1], "errors": [2] * 4}),
    "intervals": chart("line", QUARTERS, {**_PARTS[0], "errors": [[31, 46], [40, 48], [-5, 70], [52.5, 81]]}),
    "pie": chart("pie", _SHOPS, _PARTS[0]),
    "doughnut": chart("doughnut", _SHOPS, _PARTS[0], highlight=["York"]),
    "scatter": chart("scatter", _SHOPS, series("Sales", [40, 44, 51, 60], x=[3, 8, 5, 12]), references=_TARGET),
    "bubble": chart("bubble", _SHOPS, series("Sales", [40, 44, 51, 60], x=[3, 8, 5, 12], sizes=[5, 9, 2, 4])),
    "waterfall": chart(
        "waterfall",
        ["2024", "Price", "Volume", "Costs", "2025"],
        series("Profit", [50, 30, -110, 45, 15]),
        marks=[{"start": "2024", "end": "2025", "measure": "difference"}],
    ),
    "funnel": chart(
        "funnel", ["Visits", "Trials", "Quotes", "Sales"], series("People", [9000, 2400, 700, 60]), losses=True
    ),
}


def deck_with(*blocks, **options):
    return deck_of([{"title": f"Chart {place}", "body": [block]} for place, block in enumerate(blocks, 1)], **options)


def charts_in(data):
    """Each chart's slide id, shape id and snapshot."""
    slides = Deck(data).slides
    return [(s.id, item.id, s.charts[item.chart]) for s in slides for item in s.items if item.chart is not None]


def first_chart(data):
    return charts_in(data)[0][2]


def edited(data, *operations):
    """The result of operations on the first chart, each given as its name and fields."""
    slide, shape, _ = charts_in(data)[0]
    return edit(data, read_operations([{"op": op, "slide": slide, "shape": shape, **own} for op, own in operations]))


def trials(old):
    """By name: an operation's name and fields, and what must be true of the chart after it."""
    if not old.series or not old.categories:
        return {"title": ("format_chart", {"title": "T"}, lambda new: new.title == "T")}
    return _data_trials(old) | _type_trials(old) | _format_trials(old) | _annotation_trials(old)


def _data_trials(old):
    names, first, count = list(old.categories), old.series[0], len(old.categories)
    cell = {"category": names[count // 2], "series": first.name, "value": 7.5}
    extra = "77" if old.is_of_points and not old.names_points else "=R&D <new>"
    longer = [series(one.name, [*one.values, 3], **_points(one, 77)) for one in old.series]
    added = [*({"name": one.name} for one in old.series), series("=More", [2] * count, **_points(first))]
    barred = [{"name": one.name, "errors": [0.5] * count} for one in old.series]
    wishes = {
        "one value": ({"values": [cell]}, lambda new: new.series[0].values[count // 2] == 7.5),
        "add category": ({"categories": [*names, extra], "series": longer}, lambda new: len(new.categories) > count),
        "drop category": ({"categories": names[1:]}, lambda new: len(new.categories) == count - 1),
        "add series": ({"series": added}, lambda new: "=More" in [one.name for one in new.series]),
        "one series": ({"series": [{"name": old.series[-1].name}]}, lambda new: len(new.series) == 1),
        "rename": ({"rename": {first.name: "A & B"}}, lambda new: new.series[0].name == "A & B"),
        "errors": ({"series": barred}, lambda new: {bar.above for bar in new.series[0].error_bars if bar} == {0.5}),
        "sort": ({"sort": "asc"}, lambda new: sorted(new.series[0].numbers) == sorted(first.numbers)),
    }
    return {name: ("set_chart_data", *wish) for name, wish in wishes.items()}


def _points(one, *more):
    return {name: [*values, *more] for name, values in (("x", one.x), ("sizes", one.sizes)) if values}


def _type_trials(old):
    kinds = "column bar line area pie doughnut scatter waterfall funnel".split()
    wishes = {kind: ({"kind": kind}, lambda new, kind=kind: new.kind == kind) for kind in kinds}
    for stacking in ("none", "stacked", "percent"):
        wishes[stacking] = ({"stacking": stacking}, lambda new, own=stacking: new.stacking == own)
    second = {"name": old.series[-1].name, "kind": "line", "second_axis": True}
    wishes["combine"] = ({"series": [second]}, lambda new: new.series[-1].secondary)
    return {name: ("set_chart_type", *wish) for name, wish in wishes.items()}


def _format_trials(old):
    name, category = old.series[0].name, old.categories[0]
    axis = {"shown": True, "gridlines": True, "title": "Units", "min": -200, "max": 20000}
    point = {"series": name, "category": category, "color": "#008080"}
    wishes = {
        "title": ({"title": "A <b>\nC"}, lambda new: new.title == "A <b>\nC"),
        "no title": ({"title": ""}, lambda new: not new.title),
        "legend": ({"legend": "right"}, lambda new: new.legend == "right"),
        "no legend": ({"legend": "none"}, lambda new: new.legend == "none"),
        "labels": ({"labels": "values"}, lambda new: new.has_labels),
        "no labels": ({"labels": "none"}, lambda new: not new.has_labels),
        "shares": ({"labels": "percent"}, lambda new: new.series[0].labels == "percent"),
        "inside": ({"labels": "values", "label_place": "inside"}, lambda new: new.series[0].label_place == "inside"),
        "format": ({"format": {"prefix": "€", "decimals": 1}}, lambda new: '"€"#,##0.0' in new.number_format),
        "color": ({"colors": [{"series": name, "color": "accent4"}]}, lambda new: _slot(new) == "accent4"),
        "point": ({"colors": [point]}, lambda new: new.series[0].color_at(0).base == "008080"),
        "axis": ({"value_axis": axis}, lambda new: all(getattr(new.value_axis, k) == v for k, v in axis.items())),
        "no axis": ({"value_axis": {"shown": False, "gridlines": False}}, lambda new: not new.value_axis.shown),
        "size": ({"text_size": 11}, lambda new: new.text_size == 11),
    }
    return {name: ("format_chart", *wish) for name, wish in wishes.items()}


def _slot(chart):
    return chart.series[0].color_at(0).slot


def _scale(chart):
    return 100 if chart.in_percent or chart.stacking == "percent" else 1


def _annotation_trials(old):
    first, last, name = old.categories[0], old.categories[-1], old.series[0].name
    mark = {"start": first, "end": last, "measure": "difference", "series": name, "label": "Up"}
    line = {"value": 0.5, "label": "Goal"}
    wishes = {
        "highlight": ({"highlight": [last]}, lambda new: any(new.series[0].point_colors) or first == last),
        "no highlight": ({"highlight": []}, lambda new: new.rows == old.rows),
        "reference": ({"references": [line]}, lambda new: new.reference_labels == [f"Goal: {0.5 * _scale(new):g}"]),
        "mark": ({"marks": [mark]}, lambda new: new.marks[0].label == "Up" and new.rows == old.rows),
        "totals": ({"stack_totals": True}, lambda new: new.stack_totals and new.rows == old.rows),
        "signs": ({"color_by": "sign"}, lambda new: new.shading or new.kind == "waterfall"),
        "bare": ({"references": [], "marks": [], "stack_totals": False}, lambda new: new.rows == old.rows),
    }
    return {name: ("annotate_chart", *wish) for name, wish in wishes.items()}


def workbook_of(data, part, formulas=False):
    package = Package(data)
    return openpyxl.load_workbook(io.BytesIO(package.read(package.related(part, "package"))), data_only=not formulas)


def chart_faults(data, parts=None):
    """What would make PowerPoint repair a chart, or show other data once its workbook is opened."""
    package = Package(data)
    parts = [p for p in package.names if re.fullmatch(r"ppt/charts/chart\d*\.xml", p)] if parts is None else parts
    faults = set()
    for part in parts:
        root = package.xml(part)
        found = [*_plot_faults(root)]
        if (package.related(part, "package") or "").endswith(".xlsx"):
            found += _stale_caches(root, workbook_of(data, part))
        faults |= {f"{part}: {fault}" for fault in found}
    return faults


def _plot_faults(root):
    area = find_all(root, "c:chart/c:plotArea/*")
    axes = {attribute(axis, "c:axId", "val") for axis in area if local_name(axis).endswith("Ax")}
    used = set()
    for plot in (child for child in area if local_name(child).endswith("Chart")):
        name, is_stacked = local_name(plot), "tacked" in (attribute(plot, "c:grouping", "val") or "")
        allowed = _PLACES.get(name, set()) - ({"outEnd"} if is_stacked else set())
        yield from (
            f"{name} has a label at {p.get('val')}" for p in plot.iter("{*}dLblPos") if p.get("val") not in allowed
        )
        if is_stacked and find(plot, "c:ser/c:trendline") is not None:
            yield "a stacked series has a trendline"
        if name == "barChart" and is_stacked and attribute(plot, "c:overlap", "val") != "100":
            yield "stacked bars don't overlap"
        for point in find_all(plot, "c:ser/c:dPt[c:spPr]") if name == "barChart" else ():
            if attribute(point, "c:invertIfNegative", "val") != "0":
                yield "a coloured bar would be white if negative"
        used |= {axis.get("val") for axis in find_all(plot, "c:axId")} - {"0"}
    if used != axes:
        yield "its plots and axes don't match"
    for name in ("idx", "order"):
        numbers = [one.get("val") for one in find_all(root, f".//c:ser/c:{name}")]
        if len(set(numbers)) != len(find_all(root, ".//c:ser")):
            yield f"series share an {name}"


def _stale_caches(root, book):
    for reference in find_all(root, ".//c:numRef") + find_all(root, ".//c:strRef"):
        address = reference.findtext("{*}f")
        sheet, _, cells = address.replace("$", "").rpartition("!")
        if sheet.strip("'") not in book.sheetnames:
            yield f"{address} is not in the workbook"
            continue
        values = [
            cell.value for row in book[sheet.strip("'")][cells if ":" in cells else f"{cells}:{cells}"] for cell in row
        ]
        cached = {int(point.get("idx")): point.findtext("{*}v") for point in reference.iter("{*}pt")}
        if not all(_agree(value, cached.get(place)) for place, value in enumerate(values)):
            yield f"the cache of {address} differs from its cells"


def _agree(cell, cached):
    if hasattr(cell, "toordinal"):
        cell = openpyxl.utils.datetime.to_excel(cell)
    if isinstance(cell, int | float):
        return cached is not None and math.isclose(cell, float(cached), rel_tol=1e-9)
    return (cell or "") == (cached or "")


_WORDS = {
    "en": "North Retail Water Services Logistics Premium Subscriptions Overseas Pet Care Other Confectionery".split(),
    "zh": "华东 零售 饮用水 服务 物流 高端 订阅 海外市场 宠物 护理 其他 糖果".split(),
    "ar": "الشمال التجزئة المياه الخدمات النقل المميز الاشتراكات الخارج الرعاية أخرى الحلويات".split(),
}


def random_chart(random, language="en"):
    """A chart as a model might ask for it, from a `random.Random`."""
    kind = random.choice(
        [*"column bar line area pie doughnut scatter bubble waterfall funnel".split(), "column", "line"]
    )
    is_single = kind in ("pie", "doughnut", "waterfall", "funnel")
    count = random.choice([3, 4, 5, 7] if is_single else [2, 3, 4, 6, 9, 12, 24])
    words = (" ".join(random.sample(_WORDS[language], random.randint(1, 3))) for _ in range(200))
    names = list(dict.fromkeys(words))
    is_timed = kind in ("line", "area") or (kind == "column" and count > 9)
    categories = [f"{MONTHS[n % 12]} {24 + n // 12}" for n in range(count)] if is_timed else names[:count]
    size, lowest = (
        random.choice([1, 100, 40_000]),
        -0.4 if kind in ("column", "bar") and random.random() < 0.2 else 0.03,
    )

    def numbers():
        return [round(random.uniform(lowest, 1) * size, 2 if size == 1 else 0) for _ in range(count)]

    every = [series(name, numbers()) for name in names[30 : 31 if is_single else 30 + random.choice([1, 1, 2, 3, 5])]]
    block = chart(
        kind, categories, *every, heading=names[40], format=random.choice([{}, {"prefix": "$", "suffix": "m"}])
    )
    if kind in ("scatter", "bubble"):
        for one in every:
            one.update(x=numbers(), sizes=numbers() if kind == "bubble" else [])
    if kind == "waterfall":
        steps = [value * random.choice([1, -1]) for value in numbers()[2:]]
        every[0]["values"] = [size * random.choice([1, 20]), *steps, None]
    return block | _random_extras(random, block, size)


def _random_extras(random, block, size):
    kind, every, categories, extras = block["kind"], block["series"], block["categories"], {}
    if kind in ("column", "bar", "area") and len(every) > 1:
        extras["stacking"] = random.choice(["none", "stacked", "percent"])
    is_shares = extras.get("stacking") == "percent"
    if kind == "column" and len(every) > 1 and not is_shares and random.random() < 0.4:
        every[-1].update(kind="line", second_axis=random.random() < 0.6)
    if kind in ("column", "bar", "line", "waterfall") and not is_shares and random.random() < 0.3:
        extras["references"] = [{"value": size * 0.6, "label": block["heading"]}]
    if kind in ("column", "line", "waterfall") and not is_shares and random.random() < 0.3:
        mark = {"start": categories[0], "end": categories[-1], "measure": "difference", "series": every[0]["name"]}
        extras["marks"] = [mark]
    if random.random() < 0.3:
        extras["highlight"] = [random.choice(categories)]
    return extras
