"""The figures that the spreadsheet has changed, those that follow from them, and how to write each one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from core.translation import N_, tr
from workers.revision.refresh.labels import in_time_order, period_in, stem
from workers.revision.refresh.matching import Match
from workers.revision.refresh.matrix import Matrix, Value
from workers.sources.numbers import DecimalMark, rounded
from workers.sources.quantities import is_level, is_stock
from workers.sources.totals import is_total

Kind = Literal["value", "total", "share", "growth", "traced"]
_DIGITS = re.compile(r"\d(?:[\d.,'’ \xa0\u202f万萬亿億兆만억조]*\d)?")
_MOST_DECIMALS = 4


@dataclass(frozen=True)
class Change:
    """A figure before and after, which text may quote. It may also have stayed the same."""

    kind: Kind
    row: str
    column: str
    old: Value
    new: Value
    slide: int | None  # the number of the slide that shows it
    periods: tuple[str, str] | None = None  # the one it was for, and the one it is for now
    about: str = ""  # the title over it


def changes_of(match: Match, slide: int | None) -> Iterator[Change]:
    before = {key[:3]: (key[3], value) for key, value in _figures(match.old)}
    stale = {
        column for row, column in match.old.cells if match.new.cells.get((row, column)) is match.old.cells[row, column]
    }
    grown = len(match.new.rows) > len(match.old.rows)
    for (kind, row, column, period), new in _figures(match.new):
        if (kind, row, column) not in before:
            continue
        was, old = before[kind, row, column]
        # A total or share is known only when every part is.
        whole = kind in ("total", "share") or row == "Total"
        if new.address and not (whole and column in stale and not (grown and kind != "share")):
            periods = (was, period) if was != period else None
            yield Change(kind, row, match.old.columns[column], old, new, slide, periods, match.old.about)


def _figures(matrix: Matrix) -> Iterator[tuple[tuple[Kind, str, int, str], Value]]:
    """What could be quoted from a matrix, each with its kind, row label, column and period."""
    rows = [row for row, label in enumerate(matrix.rows) if not is_total(label)]
    in_time = len(rows) > 1 and all(period_in(matrix.rows[row]) for row in rows)
    totals: dict[int, Value] = {}
    for column in matrix.filled_columns:
        values, period = matrix.column(column), _period(matrix.columns[column])
        yield from ((("value", matrix.rows[row], column, period), value) for row, value in values.items())
        parts = {row: values[row] for row in rows if row in values}
        if in_time and len(parts) > 1:
            *_, (_, previous), (last, latest) = parts.items()
            yield ("value", "", column, _period(matrix.rows[last])), latest
            yield from ((("growth", "", column, _period(matrix.rows[last])), g) for g in _growth(previous, latest))
        total = _total(list(parts.values()), matrix.columns[column])
        if total and not (in_time and is_stock(matrix.columns[column])):
            totals[column] = total
            yield ("total", "Total", column, period), total
            for row, part in parts.items():
                share = Value(
                    part.number / total.number * 100, "", percent=True, address=_from(part, N_("share of {cell}"))
                )
                yield ("share", matrix.rows[row], column, period), share
    for earlier, later in _successive(matrix):
        period, then = _period(matrix.columns[later]), matrix.column(earlier)
        pairs = [(matrix.rows[row], then[row], now) for row, now in matrix.column(later).items() if row in then]
        pairs += [("Total", totals[earlier], totals[later])] if {earlier, later} <= totals.keys() else []
        yield from ((("growth", label, later, period), g) for label, old, new in pairs for g in _growth(old, new))


def _total(parts: list[Value], heading: str) -> Value | None:
    if len(parts) < 2 or len({(part.scale, part.currency) for part in parts}) > 1:
        return None
    total = sum((part.number for part in parts), Decimal())
    if not total or is_level(heading) or any(part.percent for part in parts):
        return None
    return replace(parts[0], number=total, address=tr("sum of the rows") if parts[-1].address else "")


def _growth(old: Value, new: Value) -> Iterator[Value]:
    if old.amount > 0 and not old.percent:
        yield Value((new.amount / old.amount - 1) * 100, "", percent=True, address=_from(new, N_("growth to {cell}")))


def _from(value: Value, arithmetic: str) -> str:
    cell = value.address.replace(tr("sum of the rows"), tr("the total"))
    return cell and tr(arithmetic, cell=cell)


def _successive(matrix: Matrix) -> Iterator[tuple[int, int]]:
    """The last two columns of each measure that has a column for each period."""
    dated = [matrix.columns[column] for column in matrix.filled_columns if period_in(matrix.columns[column])]
    for measure in dict.fromkeys(map(stem, dated)):
        family = in_time_order([label for label in dated if stem(label) == measure])
        if len(family) > 1:
            yield matrix.columns.index(family[-2]), matrix.columns.index(family[-1])


def _period(label: str) -> str:
    period = period_in(label)
    return period.text if period else ""


def in_style_of(text: str, number: Decimal, mark: DecimalMark) -> str:
    """The number written like the one in the text: its decimals, separators, unit and way of showing a sign."""
    digits = _DIGITS.search(text)
    assert digits is not None, "only a figure is rewritten"
    whole, _, fraction = digits[0].partition(mark)
    decimals = len(fraction)
    while number and not rounded(number, decimals) and decimals < _MOST_DECIMALS:
        decimals += 1
    number = rounded(number, decimals)
    # A figure under 1,000 doesn't show whether its author groups digits. Most do.
    separator = next(iter(re.findall(r"\W", whole)), "" if len(whole) > 3 else "," if mark == "." else ".")
    fresh = f"{abs(number):,.{decimals}f}".translate({ord(","): separator, ord("."): mark})
    before, after = text[: digits.start()], text[digits.end() :]
    if "(" in before and number < 0:
        return before + fresh + after
    if "(" in before:
        before, after = before.replace("(", ""), after.replace(")", "")
    minus, plus = next(iter(re.findall("[−–]", before)), "-"), "+" if "+" in before else ""
    return (minus if number < 0 else plus) + re.sub("[-−–+]", "", before) + fresh + after
