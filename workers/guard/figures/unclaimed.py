"""The digits on a slide that state no amount, as far as their form shows: numbering, years, dates and addresses."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property

from workers.guard.figures.statements import Statement
from workers.sources.evidence import Evidence
from workers.sources.numbers import Figure, is_year, read_number
from workers.sources.periods import MONTH, days_in

Span = tuple[int, int]
_YEAR = r"(?:19|20)\d\d"
_NO_AMOUNT = re.compile(
    r"https?://\S+|\b[\w.+-]{1,64}@[\w.-]+|\b[\w-]{1,80}\.(?:xls[xmb]?|[ct]sv|ods|pdf|docx?|pptx?|txt|md|html?|json)\b"
    r"|(?<![\d.,])\d\d?:[0-5]\d(?::[0-5]\d)?(?![\d%])|\[\d{1,3}(?:[,–-] ?\d{1,3})*\]|\b24/7\b"
    r"|\([1-9]/[2-9]\)$|第 ?\d+|(?<![\d.,])\d\d? ?(?:月(?! ?\d)|월|季度|분기)"
    rf"|(?<![\d.,]){_YEAR}(?: ?[年년]|[-/–](?:0\d|1[0-2])(?![-/\d]))|(?<![\d./])\d\d?/{_YEAR}\b"
    rf"|(?:\b(?:{MONTH})\.?,?|\b[QH]\d|\bFY)[ -]{_YEAR}(?![\d%]|[.,]\d)|(?:\bFY ?|\b[QH]\d[ /-]?['’]|(?<!\d)['’])\d\d\b"
)
_SPLIT_YEAR = re.compile(rf"(?<![\d.,])({_YEAR})[/–-](\d\d)(?![\d%/-])")
_SHORT_YEAR = re.compile(rf"\b(?:{MONTH}|[QH]\d)[ /-](\d\d)\s*$")
_MARKED_NUMBER = re.compile(r"\s*\(?(\d\d?)(?:[.)）](?=\s+[^\d\s]|[^\x00-\x7f])|、)")
_LEADING_NUMBER = re.compile(r"\s*((?:[^\W\d]+ )?#?)(\d\d?)(?=$|[:.)]?\s|[:：.]$)")
_YEARS_BACK, _YEARS_AHEAD = 1, 6


class Unclaimed:
    def __init__(self, statements: Sequence[Statement], evidence: Evidence, other_text: str, today: date) -> None:
        """`other_text` is what else a date may come from, such as a query's result."""
        self._statements, self._evidence, self._other_text = statements, evidence, other_text
        self._today = today
        self._numbering = dict(_numbering(statements))

    def covers(self, figure: Figure, statement: Statement) -> bool:
        if statement.part == "chart":
            return False
        if figure.is_year and self._is_a_year(figure, statement):
            return True
        if figure.unit:
            return figure.text.replace(" ", "") == "100%" and self._is_a_total(statement)
        spans = [*self._spans(statement.text), self._numbering.get(statement, (0, 0))]
        return any(start <= figure.start and figure.end <= end for start, end in spans)

    def _spans(self, text: str) -> Iterator[Span]:
        yield from (match.span() for match in _NO_AMOUNT.finditer(text))
        if match := _MARKED_NUMBER.match(text):
            yield match.span(1)
        for match in _SPLIT_YEAR.finditer(text):
            if (int(match[1]) + 1) % 100 == int(match[2]):
                yield match.span()
        if (match := _SHORT_YEAR.search(text)) and self._is_in_the_material(f"20{match[1]}"):
            yield match.span(1)
        today = {(self._today.month, self._today.day)} if str(self._today.year) in text else set()
        yield from (span for span, readings in days_in(text) if readings & (self._days | today))

    @cached_property
    def _days(self) -> set[tuple[int, int]]:
        return self._evidence.days.union(*(readings for _, readings in days_in(self._other_text)))

    def _is_a_year(self, figure: Figure, statement: Statement) -> bool:
        """Four digits such as 1987 may be an amount, unless they are a label, recent, or in the material."""
        if statement.part == "cell" and statement.labels and statement.text == figure.text:
            column = [other.text for other in self._column_of(statement) if read_number(other.text)]
            if not all(map(is_year, column)):
                return False
        is_a_label = re.fullmatch(rf"{_YEAR}(?:\s*[-–]\s*{_YEAR})?(?:[:：].*)?", statement.text.strip())
        if is_a_label and not statement.labels and not figure.start:
            return True
        year = int(figure.text)
        if -_YEARS_BACK <= year - self._today.year <= _YEARS_AHEAD:
            return True
        return any(self._is_in_the_material(str(year + step)) for step in (0, -1, 1))

    def _is_in_the_material(self, year: str) -> bool:
        return year in self._evidence.years or bool(re.search(rf"(?<![\d.,]){year}(?!\d)", self._other_text))

    def _is_a_total(self, statement: Statement) -> bool:
        """Whether the other cells of its column make up the 100%."""
        numbers = [read_number(other.text) for other in self._column_of(statement) if other is not statement]
        parts = [number.value for number in numbers if number and number.unit.percent]
        return statement.part == "cell" and len(parts) > 1 and abs(float(sum(parts)) - 100) <= len(parts) / 2

    def _column_of(self, cell: Statement) -> list[Statement]:
        same = (other for other in self._statements if (other.shape, other.column) == (cell.shape, cell.column))
        return [other for other in same if other.part == "cell" and other.row]


def _numbering(statements: Sequence[Statement]) -> Iterator[tuple[Statement, Span]]:
    """Lines that start with 1, 2, 3 in turn, or with the same word and those."""
    runs: dict[str, list[tuple[Statement, Span]]] = defaultdict(list)
    finished = []
    for statement in statements:
        match = _LEADING_NUMBER.match(statement.text)
        if match is None or statement.part == "chart" or (statement.part == "cell" and statement.labels):
            continue
        run = runs[match[1]]
        if int(match[2]) == 1:
            finished.append(list(run))
            run.clear()
        if int(match[2]) == len(run) + 1:
            run.append((statement, match.span(2)))
    for run in [*finished, *runs.values()]:
        yield from run if len(run) > 1 else ()
