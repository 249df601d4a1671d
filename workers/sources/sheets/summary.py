"""Summarise a table that is too long to show. The arithmetic is done here, and named in each origin."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from core.text import counted
from workers.sources.material import Section, SourceTable
from workers.sources.numbers import DecimalMark, Unit, column_marks, is_gap, is_number, is_year, read_number, written
from workers.sources.periods import MONTH, MONTHS, date_readings, is_period, month_number
from workers.sources.quantities import is_level, is_total

_IDENTIFIER = re.compile(
    r"(?<![a-z])(id|index|no|nr|code|zip|postcode|phone|key|sku|lat|latitude|lon|lng|longitude)(?![a-z])|(?-i:[a-z]I[dD]$)|^#$",
    re.IGNORECASE,
)
_PERIOD_NAME = re.compile(r"year|month|week|quarter|day|period|jahr|年|月", re.IGNORECASE)
_MONEY = re.compile(r"revenue|sales|amount|total|profit|cost|spend|value|umsatz|收入|金额|売上|[$€£¥]", re.IGNORECASE)
_MOST_MEASURES, _MOST_GROUPINGS, _MOST_GROUPS, _MOST_PERIODS, _TOP_ROWS, _MOST_COLUMNS = 6, 3, 12, 36, 10, 6
_LARGE = 10_000  # from here on, decimals only clutter a chart
_BLANK = "(blank)"


@dataclass
class _Measure:
    index: int
    name: str
    values: list[Decimal | None]
    unit: Unit
    decimals: int

    @property
    def adds_up(self) -> bool:
        return self.unit[1] != "%" and not is_level(self.name)

    @property
    def title(self) -> str:
        return self.name if self.adds_up else f"Mean {self.name}"

    def combined(self, rows: Sequence[int], mean: bool = False) -> Decimal | None:
        values = [value for row in rows if (value := self.values[row]) is not None]
        if not values:
            return None
        return sum(values, Decimal()) / (len(values) if mean or not self.adds_up else 1)

    def shown(self, value: Decimal | None, mean: bool = False) -> str:
        decimals = max(self.decimals, 1) if mean or not self.adds_up else self.decimals
        return "" if value is None else written(value, decimals if abs(value) < _LARGE else 0, self.unit)


@dataclass
class _Grouping:
    name: str
    groups: dict[str, list[int]]  # row indexes
    in_order: bool  # of time


@dataclass
class Summary:
    section: Section
    table: SourceTable
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._rows = [row for row in self.table.rows if not _is_total_row(row)]
        self._columns = [list(column) for column in zip(*self._rows, strict=True)]
        candidates = [self._measure(index, mark) for index, mark in enumerate(column_marks(self._rows))]
        self._numeric = {measure.index for measure in candidates if measure}
        ranked = sorted(filter(None, candidates), key=lambda m: (not m.adds_up, not _MONEY.search(m.name + m.unit[0])))
        self.measures = ranked[:_MOST_MEASURES]

    def sections(self) -> Iterator[Section]:
        if self.measures:
            yield self._overview()
        for grouping in self._groupings():
            yield self._grouped(grouping)
        yield self._top_rows()

    def _measure(self, index: int, mark: DecimalMark | None) -> _Measure | None:
        name, cells = self.table.header[index], self._columns[index]
        sample = [cell for cell in cells[:500] if not is_gap(cell)]
        if _IDENTIFIER.search(name) or _PERIOD_NAME.fullmatch(name) or (sample and all(map(is_year, sample))):
            return None
        if sum(bool(read_number(cell, mark or ".")) for cell in sample) < len(sample) * 0.9:
            return None
        numbers = {cell: read_number(cell, mark or ".") for cell in set(cells) if not is_gap(cell)}
        found = [number for number in numbers.values() if number]
        units = {number.unit for number in found if number.value}
        if len(units) > 1:
            self.remarks.append(f"I didn't add up “{name}”, as it mixes units or currencies.")
        if len(units) != 1 or cells[:20] == [str(n) for n in range(1, 21)]:
            return None
        if strays := sum(cell in numbers and numbers[cell] is None for cell in cells):
            self.remarks.append(f"I left out {counted(strays, 'cell')} of “{name}” that I couldn't read as numbers.")
        values = [number.value if (number := numbers.get(cell)) else None for cell in cells]
        smallest = min(abs(number.value) for number in found if number.value)
        decimals = min(max(number.decimals for number in found), 2 if smallest >= 1 else 4)
        return _Measure(index, name, values, units.pop(), decimals)

    def _groupings(self) -> list[_Grouping]:
        """One by time, if there is one, then those with the fewest groups."""
        others = [index for index in range(len(self._columns)) if index not in self._numeric]
        found = [grouping for index in others if (grouping := self._grouping(index))]
        by_time = [grouping for grouping in found if grouping.in_order]
        by_kind = sorted((g for g in found if not g.in_order), key=lambda g: max(len(g.groups), _MOST_GROUPS))
        return by_time[:1] + by_kind[:_MOST_GROUPINGS]

    def _grouping(self, index: int) -> _Grouping | None:
        name, cells = self.table.header[index], self._columns[index]
        filled = [cell for cell in cells if not is_gap(cell)]
        readings = date_readings(filled)
        if len(readings) > 1:
            self.remarks.append(
                f"I didn't group by “{name}”: in {filled[0]} I can't tell the day from the month. "
                "Write dates as 2025-01-31, or attach it as .xlsx."
            )
            return None
        if readings:
            return self._by_date(name, cells, readings[0])
        groups: dict[str, list[int]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for row, cell in enumerate(cells):
            groups[spellings.setdefault(cell.casefold(), cell or _BLANK)].append(row)
        if not 2 <= len(groups) <= len(cells) / 2 or max(map(len, groups)) > 60:
            return None
        counted_time = _PERIOD_NAME.fullmatch(name) and all(map(str.isdigit, groups))
        if (counted_time or all(map(is_period, groups))) and len(groups) <= _MOST_PERIODS:
            return _Grouping(name, {label: groups[label] for label in sorted(groups, key=_when)}, in_order=True)
        return _Grouping(name, groups, in_order=False)

    def _by_date(self, name: str, cells: list[str], dates: dict[str, date]) -> _Grouping | None:
        """By the shortest period that gives few enough groups."""
        days = sorted(set(dates.values()))
        for period in ("day", "month", "quarter", "year"):
            labels = {day: _period_label(day, period) for day in days}
            if len(set(labels.values())) <= _MOST_PERIODS:
                break
        groups: dict[str, list[int]] = {label: [] for label in labels.values()}
        for row, cell in enumerate(cells):
            if cell in dates:
                groups[labels[dates[cell]]].append(row)
        if undated := sum(cell not in dates for cell in cells):
            self.remarks.append(f"The figures by {period} leave out {counted(undated, 'row')} with no “{name}”.")
        return _Grouping(period, groups, in_order=True) if 2 <= len(groups) <= 60 else None

    def _overview(self) -> Section:
        rows = []
        for measure in self.measures:
            values, every = [value for value in measure.values if value is not None], range(len(self._rows))
            total = measure.shown(measure.combined(every)) if measure.adds_up else ""
            mean = measure.shown(measure.combined(every, mean=True), mean=True)
            lowest, highest = (written(pick(values), measure.decimals, measure.unit) for pick in (min, max))
            rows.append([measure.name, total, mean, lowest, highest])
        table = SourceTable.of([["Measure", "Total", "Mean", "Lowest", "Highest"], *rows])
        heading = f"{self.section.heading or 'Overview'}: {len(self._rows):,} rows"
        overview = self._section(heading, table, "total, mean, lowest and highest of each column")
        return overview.model_copy(update={"points": self.section.points, "notes": self.section.notes})

    def _grouped(self, grouping: _Grouping) -> Section:
        measure, groups = self.measures[0] if self.measures else None, grouping.groups

        def size(label: str) -> Decimal:
            return (measure.combined(groups[label]) or Decimal()) if measure else Decimal(len(groups[label]))

        labels = list(groups) if grouping.in_order else sorted(groups, key=lambda label: (-size(label), label))
        which = ""
        if not grouping.in_order and len(labels) > _MOST_GROUPS:
            labels, which = labels[:_TOP_ROWS], f", top {_TOP_ROWS} of {len(labels):,}"
        cells = [
            [label, measure.shown(measure.combined(groups[label])) if measure else f"{len(groups[label]):,}"]
            for label in labels
        ]
        title = measure.title if measure else "Rows"
        arithmetic = f"{'sum' if measure.adds_up else 'mean'} of {measure.name}" if measure else "count of rows"
        table = SourceTable(header=[grouping.name[:1].upper() + grouping.name[1:], title], rows=cells)
        return self._section(f"{title} by {grouping.name}{which}", table, f"{arithmetic} by {grouping.name}{which}")

    def _top_rows(self) -> Section:
        order, heading = list(range(len(self._rows))), f"first {_TOP_ROWS} of {len(self._rows):,} rows"
        if self.measures:
            first = self.measures[0]
            order = sorted(
                (row for row in order if first.values[row] is not None), key=lambda r: -(first.values[r] or 0)
            )
            heading = f"top {min(_TOP_ROWS, len(order))} rows by {first.name}"
        measured = [measure.index for measure in self.measures[:2]]
        others = [index for index in range(len(self._columns)) if index not in measured]
        columns = sorted(others[: _MOST_COLUMNS - len(measured)] + measured)
        rows = [self.table.header, *(self._rows[row] for row in order[:_TOP_ROWS])]
        table = SourceTable.of([[row[index] for index in columns] for row in rows])
        return self._section(heading[0].upper() + heading[1:], table, heading)

    def _section(self, heading: str, table: SourceTable, arithmetic: str) -> Section:
        origin = f"{self.section.origin} ({arithmetic})"
        return Section(heading=heading, depth=self.section.depth or 2, table=table, origin=origin)


def _is_total_row(row: list[str]) -> bool:
    """A total has a label and numbers alone. A customer called Total has the other cells filled too."""
    if not any(map(is_total, row[:3])):
        return False
    return sum(bool(cell) and not is_number(cell) for cell in row) == 1


def _period_label(day: date, period: str) -> str:
    quarter = f"Q{(day.month + 2) // 3} {day.year}"
    labels = {"day": day.isoformat(), "month": f"{MONTHS[day.month - 1][:3]} {day.year}", "quarter": quarter}
    return labels.get(period, str(day.year))


def _when(label: str) -> tuple[list[int], int, list[int]]:
    """Sorts periods by year, then by month or number."""
    numbers, month = [int(digits) for digits in re.findall(r"\d{1,9}", label)], re.search(MONTH, label, re.IGNORECASE)
    years = [number for number in numbers if number > 1900 or month]
    return years, month_number(month[0]) if month else 0, numbers
