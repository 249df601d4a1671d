"""Find the rows of a table that add up other rows, by their names and by their arithmetic."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import accumulate

from workers.sources.periods import is_period

_WORD = (
    r"(?:grand |sub-? ?|sous-)?totals?(?: général| general| geral)?|sum|overall|(?:zwischen|gesamt|end)?summe"
    r"|(?:ins)?gesamt|(?:gesamt|teil)ergebnis|(?:sub)?totale|(?:sub|eind)?totaal|summa|razem|toplam|итого|всего"
)
_UNSPACED_WORD = "合计|总计|小计|汇总|合計|総計|總計|小計|集計|합계|소계|총계"
_STARTS_AS_TOTAL = re.compile(rf"(grand |sub-?)?totals?\b|(?:{_WORD}):?$|{_UNSPACED_WORD}", re.IGNORECASE)
_ONLY_TOTAL = re.compile(rf"(?:{_WORD}|{_UNSPACED_WORD}|average|mean|mittelwert|平均):?", re.IGNORECASE)
_ENDS_AS_TOTAL = re.compile(rf"(?:{_WORD}|ergebnis|{_UNSPACED_WORD}):?", re.IGNORECASE)
_ANY_WORD = re.compile(rf"{_WORD}|{_UNSPACED_WORD}|ergebnis|average|mean|mittelwert|平均")
_MOST_COLUMNS = 4
# How far rounding may take a total from the sum of its parts, as a share of it.
_SLACK_IF_MARKED, _SLACK_IF_UNMARKED = 0.02, 0.002


@dataclass(frozen=True)
class Amounts:
    """A column that might be added up."""

    values: Sequence[float | None]
    step: float  # of its last digit


def is_total(label: str) -> bool:
    """Whether a label calls itself a total, as "Total" and "Total costs" do."""
    return bool(_STARTS_AS_TOTAL.match(label))


def total_rows(labels: Sequence[Sequence[str]], amounts: Sequence[Amounts]) -> list[int]:
    """The indexes of a table's totals and subtotals. `labels` holds its columns of words."""
    if not amounts:
        return []
    rows, amounts = range(len(amounts[0].values)), amounts[:_MOST_COLUMNS]
    named = _named(labels)
    certain = {row for row in named if _has_only_a_totals_label([column[row] for column in labels])}
    marked = named | _lacking_a_label(labels)
    proven: set[int] = set()
    for column in amounts if marked else []:
        for order in (rows, rows[::-1]):
            proven |= _sums(column, order, marked, certain, _SLACK_IF_MARKED).keys()
    found = certain | proven
    if not proven:
        rest = [row for row in rows if row not in found]
        unmarked = _tiling(amounts, rest) or _tiling(amounts, rest[::-1])
        found |= {row for row in unmarked if len(unmarked) > 1 or not _is_a_period(labels, row)}
    return sorted(found)


def _named(labels: Sequence[Sequence[str]]) -> set[int]:
    named: set[int] = set()
    for column in labels:
        different = set(column)
        has_any = _ANY_WORD.search("\n".join(different).lower())
        names = {label for label in different if _names_a_total(label)} if has_any else set()
        rows = {row for row, label in enumerate(column) if label in names} if names else set()
        # In a collapsed outline nearly every row is a subtotal, and they are all the data that there is.
        if len(rows) > len(column) * 2 / 3:
            rows = {row for row in rows if _ONLY_TOTAL.fullmatch(column[row])}
        named |= rows if len(rows) < len(column) else set()
    return named


def _names_a_total(label: str) -> bool:
    ends = (label.partition(" ")[0], label.rpartition(" ")[2], label[-2:] if not label.isascii() else "")
    return bool(_ONLY_TOTAL.fullmatch(label)) or any(map(_ENDS_AS_TOTAL.fullmatch, ends))


def _has_only_a_totals_label(cells: list[str]) -> bool:
    """A customer called Total has the other cells filled too. "Total Energies" alone in a row may be either."""
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and (len(cells) > 1 or bool(_ONLY_TOTAL.fullmatch(filled[0])))


def _lacking_a_label(labels: Sequence[Sequence[str]]) -> set[int]:
    mostly_filled = [column for column in labels if 0 < column.count("") < len(column) / 2]
    return {row for column in mostly_filled for row, label in enumerate(column) if not label}


def _is_a_period(labels: Sequence[Sequence[str]], row: int) -> bool:
    return not labels or is_period(labels[0][row])


def _sums(
    column: Amounts, order: Sequence[int], candidates: Container[int] | None, known: Container[int], slack: float
) -> dict[int, int]:
    """The rows that equal the sum of a run of rows before them, each with the length of its run."""
    found: dict[int, int] = {}
    running, count = 0.0, 0
    # The running sum and count wherever a run may have begun: at the top, and after each total.
    starts = [(0.0, 0)]
    for row in order:
        value = column.values[row]
        if value is None:
            continue
        if candidates is None or row in candidates:
            level = _run_summed_by(value, (running, count), starts, column.step, slack)
            length = 0 if level is None else count - starts[level][1]
            if level is not None and (length > 1 or row in known):
                found[row] = length
                del starts[level + 1 :]
        if row in found or row in known:
            starts.append((running, count))
        else:
            running, count = running + value, count + 1
    return found


def _run_summed_by(
    value: float, now: tuple[float, int], starts: list[tuple[float, int]], step: float, slack: float
) -> int | None:
    """The index of the start from which the rows add up to this value."""
    last = len(starts) - 1
    follows_a_total = starts[last][1] == now[1]
    for level in range(last, -1, -1) if follows_a_total else (last, 0):
        total, count = now[0] - starts[level][0], now[1] - starts[level][1]
        if value and count and abs(total - value) <= min(count * step / 2, abs(value) * slack) + 1e-6:
            return level
    return None


def _tiling(amounts: Sequence[Amounts], order: Sequence[int]) -> set[int]:
    """Totals that nothing marks. They are believed if they take in every row, in at least half of the columns."""
    votes: Counter[frozenset[int]] = Counter()
    for column in amounts:
        if not _ends_in_a_sum(column, order):
            continue
        runs = _sums(column, order, None, (), _SLACK_IF_UNMARKED)
        parts = sum(bool(column.values[row]) for row in order[-1 - runs.get(order[-1], 0) : -1])
        if order[-1] in runs and (len(runs) > 1 or _beyond_chance(column.values[order[-1]] or 0, parts)):
            votes[frozenset(runs)] += 1
    return next((set(rows) for rows, count in votes.most_common(1) if count >= len(amounts) / 2), set())


def _ends_in_a_sum(column: Amounts, order: Sequence[int]) -> bool:
    """A quick test that spares a long table the full one. Subtotals among the rows double their sum."""
    last = column.values[order[-1]] if order else None
    if not last:
        return False
    before = [column.values[row] or 0 for row in order[-2::-1]]
    if len(before) < 100:
        return True
    slack = abs(last) * _SLACK_IF_UNMARKED
    multiple = sum(before) / last
    is_grand = multiple > 0.5 and abs(multiple - round(multiple)) <= _SLACK_IF_UNMARKED and multiple < 5
    return is_grand or any(abs(total - last) <= slack for total in accumulate(before))


def _beyond_chance(value: float, parts: int) -> bool:
    """In 50, 30, 20 the first is the sum of the others, and means nothing by it."""
    digits = len(f"{abs(value):.6f}".replace(".", "").strip("0"))
    return digits >= (2 if parts > 2 else 4)
