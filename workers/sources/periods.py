"""Dates and periods as people write them in cells."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

MONTHS = "January February March April May June July August September October November December".split()
MONTH = "|".join([*MONTHS, "Sept", *(month[:3] for month in MONTHS)])

_OTHER_MONTHS = (
    "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
)
_OTHER_MONTH_NUMBERS = {name: n for year in _OTHER_MONTHS for n, name in enumerate(year.casefold().split(), 1)}
_ANY_MONTH = "|".join([*_OTHER_MONTH_NUMBERS, MONTH])

_PERIOD = re.compile(
    rf"(19|20)\d\d(?!\d)|FY|[QHW]\d|(week|month|day|year|quarter) \d|\d+月|({MONTH})\b|\d\d?[./-]\d\d?[./-]\d\d"
    rf"|\d\d?[./-](19|20)\d\d\b|\d\d?[ -]({MONTH})\b",
    re.IGNORECASE,
)
_TIME = r"(?:[ T]\d\d?:\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年](\d\d?)[-/.月](\d\d?)日?{_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d){_TIME}")
_NAMED = re.compile(
    rf"(?:(\d\d?)[ -])?({MONTH})\.?[ -](?(1)|(\d\d?),? )(\d{{4}}|\d\d){_TIME}",
    re.IGNORECASE,
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])"
_ORDINAL = r"(?:st|nd|rd|th|er|º|\.)?"
_JOINING_WORDS = "to|until|till|through|and|or|bis|und|au|et|al|ao|até|hasta|tot|en|a|e|y"
_THROUGH = rf"(?: ?[-–/&] ?| (?:{_JOINING_WORDS}) (?:the |zum |el |le )?)"
_DAYS = [
    re.compile(rf"(?<![\d.,])(?:{pattern})(?![\d%]|[.,]\d)", re.IGNORECASE)
    for pattern in (
        rf"\d{{4}}[-/.](?P<month>\d\d?)[-/.](?P<day>{_DAY})",
        rf"(?P<month>\d\d?) ?[月월] ?(?P<day>{_DAY})",
        rf"(?P<day>{_DAY})(?P<either>[-/.])(?P<month>{_DAY})(?P=either)(?:\d{{4}}|\d\d)",
        r"(?P<day>[0-3]\d)\.(?P<month>0[1-9]|1[0-2])\.",
        rf"(?P<day>{_DAY}){_ORDINAL}[ -](?:of |de )?(?P<month>{_ANY_MONTH})\b",
        rf"\b(?P<month>{MONTH})\.? (?P<day>{_DAY})",
        # The other end of "3–21 Feb" and of "Feb 3–21".
        rf"(?P<day>{_DAY})(?={_ORDINAL}{_THROUGH}{_DAY}{_ORDINAL} (?:of |de )?(?P<month>{_ANY_MONTH})\b)",
        rf"\b(?P<month>{MONTH})\.? {_DAY}{_ORDINAL}{_THROUGH}(?P<day>{_DAY})",
        rf"(?P<month>\d\d?) ?[月월] ?{_DAY} ?[日号일]? ?(?:[-–~〜～至到]|から) ?(?P<day>{_DAY})(?! ?[月월])",
    )
]


def days_in(text: str) -> Iterator[tuple[tuple[int, int], set[tuple[int, int]]]]:
    """The span of each date in a text, with the month and day that it may mean."""
    for match in (match for pattern in _DAYS for match in pattern.finditer(text)):
        month = int(match["month"]) if match["month"].isdigit() else month_number(match["month"])
        readings = {(month, int(match["day"]))}
        if "either" in match.groupdict():
            readings.add((int(match["day"]), month))
        yield match.span(), readings


def is_period(cell: str) -> bool:
    return bool(_PERIOD.match(cell))


def month_number(name: str) -> int:
    return _OTHER_MONTH_NUMBERS.get(name.casefold()) or [month[:3] for month in MONTHS].index(name[:3].title()) + 1


def date_readings(cells: Sequence[str]) -> list[dict[str, date]]:
    """Each way to read all these cells as dates: none, one, or two where day and month could be either way round."""
    readings: list[dict[str, date]] = []
    for day_first in (True, False):
        try:
            reading = {cell: _date(cell, day_first) for cell in dict.fromkeys(cells)}
        except ValueError:
            continue
        if reading and reading not in readings:
            readings.append(reading)
    return readings


def _date(cell: str, day_first: bool) -> date:
    if match := _YEAR_FIRST.fullmatch(cell):
        year, month, day = map(int, match.groups())
    elif match := _YEAR_LAST.fullmatch(cell):
        day, month, year = map(int, match.groups())
        if not day_first and "." not in cell[:3]:
            day, month = month, day
    elif match := _NAMED.fullmatch(cell):
        day, month, year = int(match[1] or match[3]), month_number(match[2]), int(match[4])
    else:
        raise ValueError("not a date")
    return date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)
