"""The chart block for a simple chart slide, in a type that can show its data truly."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from slides import content
from slides.blocks.base import Block
from slides.blocks.chart import Chart
from slides.blocks.table.schema import ColumnFormat
from slides.blocks.table.table import Table
from slides.draw.markup import escaped
from slides.layout.tree import Split

_MOST_SLICES = 6
_THINNEST_ON_A_DOUGHNUT = 0.04  # of the whole: its labels must fit on its slices
_LONGEST_COLUMN_LABEL = 12  # characters, when there are many


def chart_forms(slide: content.Chart) -> Iterator[list[Split | Block]]:
    """One form: the chart or, if its data can't be charted, a table of that data."""
    if not slide.has_values:
        yield []
        return
    slide = _squared(slide)
    for kind in dict.fromkeys([_suitable_kind(slide), "bar"]):
        with suppress(ValidationError):
            yield [_chart(slide, kind)]
            return
    yield [_as_table(slide)]


def _squared(chart: content.Chart) -> content.Chart:
    """The chart with a category, and a value or a gap in every series, at each position."""
    count = max(len(chart.categories), len(chart.x_values), *(len(series.values) for series in chart.series))
    series = [
        one.model_copy(update={"values": one.values + [None] * (count - len(one.values))}) for one in chart.series
    ]
    categories = chart.categories + [""] * (count - len(chart.categories))
    return chart.model_copy(update={"series": series, "categories": categories})


def _suitable_kind(chart: content.Chart) -> str:
    count, values = len(chart.categories), [value or 0 for value in chart.series[0].values]
    match chart.chart_type:
        case "scatter" if len(chart.x_values) < count:
            return "line"
        case "pie" | "doughnut" if count > _MOST_SLICES or len(chart.series) > 1 or min(values) < 0:
            return "bar"
        case "doughnut" if min(values) < sum(values) * _THINNEST_ON_A_DOUGHNUT:
            return "pie"
        case "column":
            # Short labels are mostly dates, which belong on a horizontal axis, and can be thinned out.
            longest = max(map(len, chart.categories))
            return "bar" if longest > _LONGEST_COLUMN_LABEL and longest * count > 220 else "column"
    return chart.chart_type


def _chart(slide: content.Chart, kind: str) -> Chart:
    is_scatter = kind == "scatter"
    fields: dict[str, Any] = {
        "kind": kind,
        "categories": slide.categories if not is_scatter or any(slide.categories) else [],
        "series": [series.model_dump() | {"x": slide.x_values if is_scatter else []} for series in slide.series],
        "format": {"prefix": slide.prefix, "suffix": slide.suffix, "decimals": slide.decimals},
        "x_title": slide.category_name if is_scatter else "",
    }
    return Chart.model_validate(fields)


def _as_table(slide: content.Chart) -> Table:
    header = [escaped(name) for name in (slide.category_name, *(series.name for series in slide.series))]
    columns: list[Any] = [map(escaped, slide.categories), *(series.values for series in slide.series)]
    form = ColumnFormat(columns=list(range(1, len(header))), prefix=slide.prefix, suffix=slide.suffix)
    return Table(header=header, rows=[list(row) for row in zip(*columns, strict=True)], formats=[form])
