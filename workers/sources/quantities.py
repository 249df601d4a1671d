"""Find the columns of a table that can be charted. Values go from cell to chart without passing a model."""

import re
from dataclasses import dataclass

from slides.content import Chart, ChartType, Series
from workers.sources.material import SourceTable

_CELL = re.compile(r"([-−+]?)([$€£¥]?) ?([-−]?)(\d(?:[\d.,' \u202f]*\d)?) ?(%|[€£]|[kKMB]|bn|m)?")
_GAPS = ("", "-", "–", "—", "n/a", "na", "tbd")
_POINT_STYLE = re.compile(r"(\d+|\d{1,3}(,\d{3})+)(\.\d+)?")
_COMMA_STYLE = re.compile(r"(\d+|\d{1,3}(\.\d{3})+)(,\d+)?")
_TOTAL = re.compile(r"(grand |sub)?total\b|sum$|overall$|合计|总计", re.IGNORECASE)
_PERIOD = re.compile(
    r"(19|20)\d\d\b|FY|[QHW]\d|week \d|\d+月|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b",
    re.IGNORECASE,
)
_MOST_CATEGORIES, _MOST_POINTS_ON_A_LINE, _MOST_SERIES, _MOST_SLICES = 12, 60, 4, 6


@dataclass(frozen=True)
class NumberColumn:
    name: str
    values: list[float | None]
    unit: tuple[str, str]  # what stands before and after each number
    decimals: int

    @property
    def peak(self) -> float:
        return max(abs(value or 0) for value in self.values)

    def shares_an_axis_with(self, other: "NumberColumn") -> bool:
        named_units = [re.findall(r"\((.*)\)", column.name) for column in (self, other)]
        alike = self.peak <= other.peak * 10 and other.peak <= self.peak * 10
        return self.unit == other.unit and named_units[0] == named_units[1] and alike


def number_columns(table: SourceTable) -> list[NumberColumn]:
    """The columns after the first in which every cell is a number of one unit, or a gap."""
    rows = _without_totals(table)
    if not 2 <= len(rows) <= (_MOST_POINTS_ON_A_LINE if _over_time(rows) else _MOST_CATEGORIES):
        return []
    columns = (_column(name, [row[index] for row in rows]) for index, name in enumerate(table.header) if index)
    return [column for column in columns if column]


def charts_whole(table: SourceTable) -> bool:
    """Whether a chart could show everything in the table."""
    columns = number_columns(table)
    complete = 0 < len(columns) == len(table.header) - 1 <= _MOST_SERIES and _without_totals(table) == table.rows
    return complete and all(column.shares_an_axis_with(columns[0]) for column in columns)


def chart_of(table: SourceTable, title: str, names: list[str], wanted: ChartType | None = None) -> Chart:
    """A chart of the named columns, or of all. A type that would misstate the data is not honoured."""
    columns, rows = number_columns(table), _without_totals(table)
    columns = [column for column in columns if column.name in names] or columns
    columns = [column for column in columns if column.shares_an_axis_with(columns[0])][:_MOST_SERIES]
    categories, first = [row[0] for row in rows], columns[0]
    parts = len(columns) == 1 and len(rows) <= _MOST_SLICES and all(value and value > 0 for value in first.values)
    whole = abs(sum(value or 0 for value in first.values) - 100) <= 1
    sliceable = parts and not _over_time(rows) and (whole or first.unit[1] != "%")
    if (wanted == "pie" and not sliceable) or (wanted == "line" and not _over_time(rows)):
        wanted = None
    natural: ChartType = "bar" if len(rows) * max(map(len, categories)) > 70 else "column"
    if _over_time(rows):
        natural = "line" if len(rows) > 4 else "column"
    elif sliceable and first.unit[1] == "%":
        natural = "pie"
    return Chart(
        title=title,
        chart_type=wanted or natural,
        category_name=table.header[0],
        categories=categories,
        series=[Series(name=column.name, values=column.values) for column in columns],
        prefix=first.unit[0],
        suffix=first.unit[1],
        decimals=max(column.decimals for column in columns),
    )


def _column(name: str, cells: list[str]) -> NumberColumn | None:
    matches = [_CELL.fullmatch(cell) for cell in cells]
    found, gaps = [match for match in matches if match], sum(cell.lower() in _GAPS for cell in cells)
    if len(found) < max(len(cells) - gaps, 2) or len({(match[2], match[5]) for match in found}) > 1:
        return None
    if all(re.fullmatch(r"(19|20)\d\d", match[0]) for match in found):
        return None
    digits = [re.sub(r"[' \u202f](?=\d{3})", "", match[4]) for match in found]
    # One cell such as "1,5" settles how the column's "1,200" is meant.
    if all(map(_POINT_STYLE.fullmatch, digits)):
        plain = [text.replace(",", "") for text in digits]
    elif all(map(_COMMA_STYLE.fullmatch, digits)):
        plain = [text.replace(".", "").replace(",", ".") for text in digits]
    else:
        return None
    if max(map(len, plain)) > 15:
        return None
    signed = iter(
        -float(text) if (m[1] + m[3]).strip("+") else float(text) for m, text in zip(found, plain, strict=True)
    )
    values = [next(signed) if match else None for match in matches]
    return NumberColumn(name, values, (found[0][2], found[0][5] or ""), max(len(t.partition(".")[2]) for t in plain))


def _without_totals(table: SourceTable) -> list[list[str]]:
    return [row for row in table.rows if not _TOTAL.match(row[0])]


def _over_time(rows: list[list[str]]) -> bool:
    return all(_PERIOD.match(row[0]) for row in rows)
