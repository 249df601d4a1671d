"""A chart in words: for a model to read, and as alt text."""

import json
from collections.abc import Iterable, Iterator, Sequence

from slides.charts.fitting.room import category_texts
from slides.charts.model import Axis, Chart, Mark, Series
from slides.charts.numbers import MINUS, as_text, shown
from slides.charts.types.waterfall import levels_of
from slides.colors import Ink

_STACKINGS = {"none": "", "stacked": "stacked ", "percent": "100% stacked "}
_MOST_IN_ALT_TEXT = 120  # values


def type_name(chart: Chart) -> str:
    """Such as "stacked column and line"."""
    kinds = dict.fromkeys([chart.kind, *(chart.kind_of(series) for series in chart.series)])
    return f"{'3-D ' if chart.three_d else ''}{_STACKINGS[chart.stacking]}{' and '.join(kinds)}"


def describe_chart(chart: Chart, most_categories: int = 60) -> str:
    """All that a model needs to edit it, in the operations' own words. Values are as stored."""
    count = len(chart.categories)
    rows = list(range(count))
    if count > most_categories:
        rows = rows[: most_categories // 2] + rows[-(most_categories // 2) :]
    omitted = f" (the first and last {len(rows) // 2} of {count})" if len(rows) < count else ""
    shown_as = f" (days, shown as {chart.category_format})" if chart.dates else ""
    lines = [", ".join(_overview(chart)), f"categories{omitted}{shown_as}: {_json(chart.categories, rows)}"]
    lines += [f"grouped under: {_json(level, rows)}" for level in chart.groups]
    lines += [_series(series, chart, rows) for series in chart.series]
    lines += _annotations(chart)
    axes = {"category_axis": chart.category_axis, "value_axis": chart.value_axis, "second_axis": chart.second_axis}
    if not chart.is_round:
        lines += [f"{name}: {words}" for name, axis in axes.items() if (words := ", ".join(_axis(axis, name)))]
    return "\n".join(lines)


def alt_text(chart: Chart) -> str:
    """Its title and data, with no words of ours, so that it is in the deck's language."""
    names, rows = category_texts(chart), list(range(len(chart.categories)))
    most = max(_MOST_IN_ALT_TEXT // max(len(chart.series), 1), 2)
    if len(rows) > most:
        rows = sorted({round(step * (len(rows) - 1) / (most - 1)) for step in range(most)})
    sentences = [" ".join(chart.title.split())] if chart.title else []
    for series in chart.series:
        points = (_point(chart, series, names[row], row) for row in rows if series.values[row] is not None)
        sentences.append(": ".join(filter(None, (series.name, "; ".join(points)))))
    sentences += [f"{line.label} {shown(line.value, _plain_format(chart))}".strip() for line in chart.references]
    return ". ".join(sentences) + "."


def words_of(chart: Chart) -> list[str]:
    """Each text and value that it holds, once."""
    words = [*chart.headings, *chart.categories, *(name for level in chart.groups for name in level)]
    for series in chart.series:
        words += [series.name, *map(as_text, series.numbers), *series.typed_labels]
    for line in chart.references:
        words += [line.label, as_text(line.value)]
    return list(dict.fromkeys(filter(None, [*words, *(mark.label for mark in chart.marks)])))


def mark_change(chart: Chart, mark: Mark) -> float | None:
    """What a mark states: a difference, or a growth such as 0.18."""
    named = [series for series in chart.series if series.name == mark.series]
    counted = named or chart.stack or chart.series[:1]
    first, last = (sum(series.values[row] or 0 for series in counted) for row in (mark.start, mark.end))
    if chart.kind == "waterfall":
        first, last = (levels_of(chart)[row] for row in (mark.start, mark.end))
    if mark.measure == "difference":
        return last - first
    if first <= 0 or (mark.measure == "compound" and last <= 0):
        return None
    return float((last / first) ** (1 / (mark.end - mark.start) if mark.measure == "compound" else 1) - 1)


def mark_text(chart: Chart, mark: Mark) -> str:
    """Such as "+18.0% from Q2 to Q3"."""
    change = mark_change(chart, mark) or 0
    figure = f"{change:+,.6g}" if mark.measure == "difference" else f"{change:+.1%}"
    figure = figure.replace("-", MINUS)
    words = [mark.label, figure, "a step" * (mark.measure == "compound"), mark.series and f"in {mark.series}"]
    return f"{' '.join(filter(None, words))} from {chart.categories[mark.start]} to {chart.categories[mark.end]}"


def error_text(series: Series, row: int) -> str:
    """Such as "±0.4" or "(1.2–3.5)". Empty for a point with no error bar."""
    bar, value = series.error_bars[row] if series.error_bars else None, series.values[row]
    if bar is None or value is None:
        return ""
    figures = [f"{number * 100:.10g}%" if series.in_percent else f"{number:.10g}" for number in bar.as_given(value)]
    return f"({' – '.join(figures)})" if bar.is_range else f"±{figures[0]}"


def color_text(ink: Ink) -> str:
    shade = f" {abs(ink.brightness):.0%} {'lighter' if ink.brightness > 0 else 'darker'}" if ink.brightness else ""
    return (ink.slot or f"#{ink.base}") + shade


def _plain_format(chart: Chart) -> str:
    return "0%" if chart.stacking == "percent" else chart.number_format


def _point(chart: Chart, series: Series, name: str, row: int) -> str:
    value = shown(series.values[row] or 0, series.number_format)
    if not series.x:
        return f"{name} {value} {error_text(series, row)}".strip()
    numbers = [f"{series.x[row] or 0:.10g}", value, *([f"{series.sizes[row] or 0:.10g}"] if series.sizes else [])]
    return f"{name if chart.names_points else ''} ({', '.join(numbers)})".strip()


def _json(items: Sequence[object], rows: Iterable[int]) -> str:
    picked = (items[row] for row in rows)
    plain = [json.loads(f"{item:.12g}") if isinstance(item, float) else item for item in picked]
    return json.dumps(plain, ensure_ascii=False, separators=(",", ":"))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _overview(chart: Chart) -> Iterator[str]:
    yield f"{type_name(chart)} chart"
    if chart.title:
        yield f"title {_quoted(chart.title)}"
    yield f"legend {chart.legend}"
    if chart.upwards:
        yield "listed from the bottom"
    if chart.modern:
        yield "an Office 2016 type: only its data, totals, title, legend and labels can change"
    elif chart.series and not chart.editable:
        yield "its series have different categories: only values and look can change"


def _series(series: Series, chart: Chart, rows: Sequence[int]) -> str:
    traits = [series.kind, "second axis" * series.secondary, "invisible" * series.invisible]
    traits += [color_text(series.color) if series.color else "", "trendline" * series.trendline]
    traits += [f"format {series.number_format.partition(';')[0]}" * (series.number_format != "General")]
    traits += [f"labels {series.labels}" + f" {series.label_place}" * (series.label_place != "auto")]
    parts = [f"series {_quoted(series.name)} ({', '.join(filter(None, traits))}): {_json(series.values, rows)}"]
    extras = {"x": series.x, "sizes": series.sizes, "typed labels": series.typed_labels}
    parts += [f"{name} {_json(items, rows)}" for name, items in extras.items() if items]
    if series.error_bars:
        parts.append(f"errors {_json(_errors_as_given(series), rows)}")
    by_color: dict[str, list[int]] = {}
    for row in rows if series.point_colors else ():
        if color := series.point_colors[row]:
            by_color.setdefault(color_text(color), []).append(row)
    parts += [f"{color} {_json(chart.categories, own)}" for color, own in by_color.items()]
    return "; ".join(parts)


def _errors_as_given(series: Series) -> list[object]:
    given = {row: bar.ends(value) if bar.is_range else bar.above for row, (value, bar) in series.barred.items()}
    return [given.get(row) for row in range(len(series.values))]


def _annotations(chart: Chart) -> Iterator[str]:
    if chart.totals:
        yield f"totals: {_json(chart.categories, [row for row in chart.totals if row < len(chart.categories)])}"
    if chart.losses:
        yield "each stage's loss is shown"
    if chart.stack_totals:
        sums = [
            float(sum(value or 0 for value in stack)) for stack in zip(*(s.values for s in chart.stack), strict=True)
        ]
        yield f"stack totals: {_json(sums, range(len(sums)))}"
    for line in chart.references:
        color = f" ({color_text(line.color)})" if line.color else ""
        yield f"reference line {_quoted(line.label)} at {line.value:.12g}{color}"
    for mark in chart.marks:
        yield f"mark: {mark_text(chart, mark)}"
    if chart.shading:
        yield f"coloured by {chart.shading.against}" + ", lower is better" * chart.shading.lower_is_better


def _axis(axis: Axis, name: str) -> Iterator[str]:
    if axis.shown is not None and not (axis.shown and name == "category_axis"):
        yield "shown" if axis.shown else "hidden"
    limits = {"min": axis.min, "max": axis.max}
    yield from (f"{side} {limit:.12g}" for side, limit in limits.items() if limit is not None)
    if axis.logarithmic:
        yield "logarithmic"
    if axis.gridlines:
        yield "gridlines"
    if axis.title:
        yield f"title {_quoted(axis.title)}"
