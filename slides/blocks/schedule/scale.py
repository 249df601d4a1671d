"""Stretches of the calendar, and a scale that divides them into columns. Times are counted in days."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby, pairwise
from typing import Literal

from slides.blocks.schedule.wording import DateWording

_ISO = re.compile(r"(?P<year>[12][0-9]{3})(?:-Q(?P<quarter>[1-4])|-(?P<month>[0-9]{2})(?:-(?P<day>[0-9]{2}))?)?")
_MOST_COLUMNS = 18
_MONTHS_IN_A_COLUMN = (1, 3, 12, 24, 60, 120, 240, 600, 1200, 6000)


@dataclass(frozen=True)
class Stretch:
    """A day, month, quarter or year. It ends where the next begins."""

    start: int
    end: int
    unit: Literal["day", "month", "quarter", "year"]

    @property
    def first_day(self) -> date:
        return date.fromordinal(self.start)

    def name(self, wording: DateWording, with_year: bool) -> str:
        short, long = {
            "day": (wording.day_month, wording.full),
            "month": ("{month}", wording.month_year),
            "quarter": (wording.quarter, wording.quarter + " {year}"),
            "year": ("{year}", "{year}"),
        }[self.unit]
        return wording.write(long if with_year else short, self.first_day)


def stretch_of(text: str) -> Stretch | None:
    """None if the text is no ISO date. Raises ValueError if it looks like one, but there is no such day."""
    found = _ISO.fullmatch(text.strip())
    if not found:
        return None
    year = int(found["year"])
    try:
        day = date(year, int(found["month"] or 1), int(found["day"] or 1))
    except ValueError:
        raise ValueError(f'"{text}" is not in the calendar. Write year-month-day.') from None
    if found["day"]:
        return Stretch(day.toordinal(), day.toordinal() + 1, "day")
    if found["quarter"]:
        month = 12 * year + 3 * (int(found["quarter"]) - 1)
        return Stretch(_start_of(month), _start_of(month + 3), "quarter")
    month = _month_of(day)
    if found["month"]:
        return Stretch(_start_of(month), _start_of(month + 1), "month")
    return Stretch(_start_of(month), _start_of(month + 12), "year")


@dataclass(frozen=True)
class Column:
    start: float
    end: float
    label: str
    short_label: str = ""  # for a heading that has too little room


@dataclass(frozen=True)
class Scale:
    columns: list[Column]
    headings: list[Column]  # above them: the months of days and weeks, or the years of months and quarters

    def fraction(self, time: float) -> float:
        """How far along the scale a time is, from 0 to 1."""
        start, end = self.columns[0].start, self.columns[-1].end
        return (time - start) / (end - start)


def scales(start: int, end: int, finest: str, wording: DateWording) -> Iterator[Scale]:
    """Scales that cover these times, from the finest that makes sense for dates in the unit `finest`."""
    if finest == "day":
        monday = start - date.fromordinal(start).weekday()
        for edges in (range(start, end + 1), range(monday, end + 7, 7)):
            if len(edges) <= _MOST_COLUMNS - 3:
                yield _scale(list(edges), "{day}", wording.month_year, wording, short_heading="{month}")
    first, last = _month_of(date.fromordinal(start)), _month_of(date.fromordinal(end - 1))
    for months in _MONTHS_IN_A_COLUMN[{"quarter": 1, "year": 2}.get(finest, 0) :]:
        starts = range(first - first % months, last + months + 1, months)
        if len(starts) <= _MOST_COLUMNS + 1:
            label = {1: "{month}", 3: wording.quarter}.get(months, "{year}")
            heading = wording.year if months <= 3 else ""
            yield _scale([_start_of(month) for month in starts], label, heading, wording)


def _scale(edges: list[int], label: str, heading: str, wording: DateWording, short_heading: str = "") -> Scale:
    columns = [Column(start, end, wording.write(label, date.fromordinal(start))) for start, end in pairwise(edges)]
    headings = []
    for text, run in groupby(columns, lambda column: wording.write(heading, date.fromordinal(int(column.start)))):
        under = list(run)
        short = wording.write(short_heading, date.fromordinal(int(under[0].start)))
        headings.append(Column(under[0].start, under[-1].end, text, short))
    return Scale(columns, headings if heading else [])


def _month_of(day: date) -> int:
    """Counted from the year 0."""
    return 12 * day.year + day.month - 1


def _start_of(month: int) -> int:
    return date(month // 12, month % 12 + 1, 1).toordinal()


def finest_unit(stretches: list[Stretch]) -> str:
    return min(stretches, key=lambda stretch: stretch.end - stretch.start).unit
