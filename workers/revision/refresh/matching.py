"""Find a chart's or table's numbers in the spreadsheet. Labels decide, never places, as rows move."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from statistics import median

from core.translation import tr
from core.translation.wording import joined
from workers.guard.figures.wording import mentions
from workers.revision.refresh.labels import PERIOD, find_label, later_labels, period_in, stem, worded_like
from workers.revision.refresh.matrix import Matrix, Value
from workers.revision.refresh.offline.words import NAMELESS, naming_words
from workers.sources.totals import is_total

_LARGEST_SHARE = 150
_WILDEST_CHANGE = 5  # times, beyond which a number that fits only after rescaling is not believed


@dataclass
class Match:
    """A deck's matrix before and after. Rows keep their places, and new periods follow them."""

    old: Matrix
    new: Matrix
    source: Matrix
    found: set[tuple[int, int]] = field(default_factory=set)  # the cells that the spreadsheet gave
    extra_rows: list[str] = field(default_factory=list)  # in the spreadsheet alone
    rescaled: bool = False
    named: int = 0  # columns matched by their own names
    order: list[int] | None = None  # the rows to show, if a query chose them

    @property
    def rows_shown(self) -> list[int]:
        return list(range(len(self.new.rows))) if self.order is None else self.order

    @property
    def distance(self) -> float:
        """How many powers of ten its numbers typically move."""
        pairs = [(self.old.cells[cell], self.new.cells[cell]) for cell in self.found if cell in self.old.cells]
        ratios = [abs(math.log10(abs(new.number / old.number))) for old, new in pairs if old.number and new.number]
        return median(ratios or [0.0])

    @property
    def missing(self) -> list[str]:
        """The labels whose numbers stay as they were."""
        old = self.old
        lost = [cell for cell in old.cells if cell not in self.found and self.new.cells.get(cell) is old.cells[cell]]
        columns = [c for c in old.filled_columns if not any(column == c for _, column in self.found)]
        columns = [c for c in columns if any(column == c for _, column in lost)]
        rows = [old.rows[row] for row, column in lost if column not in columns]
        # Past periods are history, which a spreadsheet need not repeat.
        if len(self.new.rows) > len(old.rows):
            rows = []
        return list(dict.fromkeys([*(old.columns[column] for column in columns), *rows]))


class Ambiguous(Exception):
    """Two parts of the spreadsheet fit equally well, and disagree. The message names a cell of each."""


def best_match(old: Matrix, sources: Sequence[Matrix], may_grow: bool) -> Match | None:
    matches = [match for source in sources if (match := _match(old, source, may_grow))]
    if not matches:
        return None
    if any(match.source.rivals_a_pivot for match in matches):
        # The deck shows either a list's sums or its latest period, and the size of its old numbers tells which.
        nearest = min(matches, key=lambda match: match.distance)
        matches = [match for match in matches if match.source.rivals_a_pivot == nearest.source.rivals_a_pivot]
    title = naming_words(old.about)

    def merit(match: Match) -> tuple[int, int, int, bool]:
        shared = len(title & naming_words(match.source.about))
        return match.named, shared, len(match.found), (match.new.rows, match.new.columns) != (old.rows, old.columns)

    best, *others = sorted(matches, key=merit, reverse=True)
    for other in (other for other in others if merit(other) == merit(best)):
        for cell in sorted(best.found & other.found):
            if best.new.cells[cell].number != other.new.cells[cell].number:
                raise Ambiguous(joined([best.new.cells[cell].address, other.new.cells[cell].address]))
    return best


def _match(old: Matrix, source: Matrix, may_grow: bool) -> Match | None:
    labels = list(old.rows)
    parts = [label for label in labels if label and not is_total(label)]
    filled = [source.rows[row] for row in sorted({row for row, _ in source.cells})]
    later = later_labels(parts[-1], filled) if parts and all(map(period_in, parts)) else []
    labels += [_following(parts[-1], label) for label in later] if may_grow else []
    rows = {row: at for row, label in enumerate(labels) if (at := find_label(label, source.rows)) is not None}
    if sum(not is_total(labels[row]) for row in rows) < (1 if later else max(len(parts) / 2, 1)):
        return None
    match = Match(old, Matrix(old.about, labels, list(old.columns), dict(old.cells)), source)
    for column, label in _columns(old, source).items():
        at = find_label(label, source.columns) if stem(label) or period_in(label) else source.columns.index(label)
        if at is None:
            _shift(match, column, label)
        else:
            _fill(
                match, column, {row: source.cells[r, at] for row, r in rows.items() if (r, at) in source.cells}, label
            )
    totals = {source.rows[row] for row in source.totals}
    others = [
        label for label in filled if find_label(label, labels) is None and not is_total(label) and label not in totals
    ]
    match.extra_rows = [label for label in others if label in later or not period_in(label)]
    if match.extra_rows:
        _drop_foreign_totals(match)
    return match if match.found else None


def _following(last: str, label: str) -> str:
    period = period_in(last)
    return last.replace(period.text, worded_like(last, label)) if period else label


def _columns(old: Matrix, source: Matrix) -> dict[int, str]:
    """For each of the deck's columns, the label of the one whose numbers it should now show."""
    offered, chosen = [source.columns[column] for column in source.filled_columns], {}
    for column in old.filled_columns:
        label = old.columns[column]
        family = [c for c in old.filled_columns if stem(old.columns[c]) == stem(label) and period_in(old.columns[c])]
        if column in family and (rolled := _rolled([old.columns[c] for c in family], offered)):
            chosen[column] = rolled[label]
        elif (at := find_label(label, offered)) is not None:
            chosen[column] = offered[at]
        elif len(family) < 2 and (guess := _under_another_name(label, old, source, offered)) is not None:
            chosen[column] = guess
    return chosen


def _rolled(labels: list[str], offered: list[str]) -> dict[str, str]:
    """August and September become September and October, when the spreadsheet has October."""
    first, last = period_in(labels[0]), period_in(labels[-1])
    ordered = labels[::-1] if first and last and (first.steps_to(last) or 0) < 0 else labels
    later = later_labels(ordered[-1], offered)
    return dict(zip(ordered, (ordered + later)[-len(ordered) :], strict=True)) if later else {}


def _under_another_name(label: str, old: Matrix, source: Matrix, offered: list[str]) -> str | None:
    """Where one side has only "October" or "Series 1" for a name, its title must say what is measured."""
    wanted, now = _words(label), period_in(label)
    fits = []
    for other in offered:
        if NAMELESS.fullmatch(stem(label)) and NAMELESS.fullmatch(stem(other)):
            suits = len(old.filled_columns) == 1 and bool(_words(old.about) & _words(source.about))
        elif NAMELESS.fullmatch(stem(other)):
            suits = _within(wanted, _words(source.about))
        elif NAMELESS.fullmatch(stem(label)):
            suits = len(old.filled_columns) == 1 and _within(_words(other), _words(old.about))
        else:
            suits = stem(other) == stem(label)
        then = period_in(other)
        if suits and not (now and then and (now.steps_to(then) or 0) < 0):
            fits.append(other)
    if len(fits) > 1 and all(map(period_in, fits)) and len(set(map(stem, fits))) == 1:
        return next(label for label in fits if not later_labels(label, fits))
    return fits[0] if len(fits) == 1 else None


def _words(label: str) -> frozenset[str]:
    return naming_words(PERIOD.sub(" ", re.sub(r"\([^()]*\)", " ", label)))


def _within(words: frozenset[str], others: frozenset[str]) -> bool:
    return bool(words) and all(mentions(others, word) for word in words)


def _fill(match: Match, column: int, fresh: dict[int, Value], label: str) -> None:
    old = match.old.column(column)
    usual = list(old.values())[-1]
    # A column may hold figures of several units, such as one for each measure. Each unit is converted on its own.
    kinds: dict[object, list[int]] = {}
    for row, value in fresh.items():
        if row not in old and is_total(match.new.rows[row]):
            continue
        was = old.get(row, usual)
        kinds.setdefault((was.scale, was.percent, was.currency, value.scale, value.percent), []).append(row)
    for rows in kinds.values():
        shift = conversion([(old.get(row, usual), fresh[row]) for row in rows])
        for row in rows if shift is not None else []:
            was, value = old.get(row, usual), fresh[row]
            match.new.cells[row, column] = replace(
                was, number=value.number.scaleb(shift or 0), address=value.address, file=value.file
            )
            match.found.add((row, column))
            match.rescaled |= not was.percent and shift not in (0, value.scale - was.scale)
    if any(at == column for _, at in match.found):
        match.named += stem(label) == stem(match.old.columns[column])
        _relabel(match, column, label)


def _shift(match: Match, column: int, label: str) -> None:
    """The spreadsheet has the new period alone, so the one before comes from the deck."""
    for row, value in match.old.column(match.old.columns.index(label)).items():
        match.new.cells[row, column] = replace(value, address=tr("the deck"))
    _relabel(match, column, label)


def _relabel(match: Match, column: int, label: str) -> None:
    """Only the period changes, as the rest is the deck's own wording."""
    was, now = period_in(match.old.columns[column]), period_in(label)
    if was and now and was.steps_to(now) != 0:
        match.new.columns[column] = match.old.columns[column].replace(was.text, worded_like(was.text, label))


def _drop_foreign_totals(match: Match) -> None:
    """The spreadsheet's total takes in rows that the slide doesn't show, so a total of those shown is summed anew."""
    old, new = match.old, match.new
    for row, column in [(row, column) for row, column in match.found if is_total(new.rows[row])]:
        before, after = ([v.number for r, v in m.column(column).items() if r != row] for m in (old, new))
        if (row, column) in old.cells and abs(sum(before) - old.cells[row, column].number) <= Decimal(len(before)) / 2:
            total = sum(after, Decimal())
            new.cells[row, column] = replace(new.cells[row, column], number=total, address=tr("sum of the rows shown"))


def conversion(pairs: Sequence[tuple[Value, Value]]) -> int | None:
    """The power of ten that takes the spreadsheet's numbers to the deck's unit. None if they measure other things."""
    was, now = pairs[0]
    if (was.currency and now.currency and was.currency != now.currency) or (now.percent and not was.percent):
        return None
    if was.percent and (now.currency or now.scale):
        return None
    if (was.percent and now.percent) or (was.scale and now.scale):
        return now.scale - was.scale
    ratios = [math.log10(abs(old.number / new.number)) for old, new in pairs if old.number and new.number]
    stated = 0 if was.percent else now.scale - was.scale
    if not ratios:
        return stated
    plain = [0, 2] if was.percent else [stated, 0]
    shift = min(plain if was.percent else [*plain, -9, -6, -3, 3, 6], key=lambda power: abs(median(ratios) - power))
    if was.percent and not shift and _are_counts(pairs):
        return None
    if abs(median(ratios) - shift) <= math.log10(_WILDEST_CHANGE):
        return shift
    # Between two bare numbers, a leap is just a leap.
    return 0 if not was.percent and not was.scale and not now.scale and abs(median(ratios)) < 2 else None


def _are_counts(pairs: Sequence[tuple[Value, Value]]) -> bool:
    """Whether bare numbers are all whole, and go far past 100 where the deck's shares never reach it."""
    are_whole = all(new.number == new.number.to_integral_value() for _, new in pairs)
    return (
        are_whole
        and max(old.number for old, _ in pairs) <= 100
        and max(new.number for _, new in pairs) > _LARGEST_SHARE
    )
