"""What new numbers may have made untrue. Words are never rewritten: they are pointed out."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.text import shorten, slides_named
from slides.snapshot import Slide
from workers.figures.facts import mentions
from workers.figures.reading import clauses_of, figures_in, label_terms
from workers.revision.refresh.changes import Change
from workers.revision.refresh.displays import Findings
from workers.revision.refresh.labels import PERIOD, Period, period_in, period_of
from workers.revision.refresh.matching import Match
from workers.revision.refresh.matrix import Matrix
from workers.sources.quantities import is_total

_HIGHEST = re.compile(
    r"\b(leads?|led|leading|largest|biggest|highest|top|best|strongest|peak\w*)\b|领先|最[大高多]", re.I
)
_LOWEST = re.compile(r"\b(smallest|lowest|weakest|worst|trails?|lags?)\b|最[小低少]", re.I)
_DIRECTION = re.compile(
    r"\b(up|down|gr[eo]w\w*|r[io]s(e|es|en|ing)|f[ae]ll\w*|(in|de)creas\w+|drop\w*|declin\w+|climb\w*|improv\w+|flat"
    r"|steady|slow\w*|recover\w*|shr[aiu]nk\w*)\b|增长|下降|上升",
    re.I,
)
_COMPARISON = re.compile(
    r"\b(\w+er than|(more|less) than|ahead|behind|beat\w*|miss\w*|above|below|under|over|within|on target"
    r"|record|doubl\w+|halv\w+|half|most|fastest|overt\w+|exceed\w*|on track|third|quarter of)\b|超过",
    re.I,
)


def doubtful_claims(slide: Slide, findings: Findings, changes: Sequence[Change]) -> Iterator[str]:
    """For a slide as it now reads."""
    changed = [(other.number, match) for other, match in findings.matches if _moved(match)]
    updated = any(update.slide == slide.number for update in findings.updates)
    reported = " ".join(warning for number, warning in findings.warnings if number == slide.number)
    for shape in slide.with_role("title", "subtitle", "body"):
        for line in (paragraph.text.strip() for paragraph in shape.paragraphs):
            about = [match for number, match in changed if number == slide.number or _rows_named(line, match.old)]
            verdicts = [verdict for match in about if (verdict := _ranking(line, match)) is not None]
            quoted = f"“{shorten(line, 70)}”"
            if any(f"“{clause.text.strip()}”" in reported for clause in clauses_of(line)):
                continue
            if false := next(filter(None, verdicts), None) or _turn(line, slide, changes):
                yield f"{quoted} may now be false: {false}"
            elif not verdicts and (updated or about) and _needs_a_look(line, shape.role == "title", slide, changed):
                yield f"check that {quoted} still holds"


def _needs_a_look(line: str, is_title: bool, slide: Slide, changed: Sequence[tuple[int, Match]]) -> bool:
    shows_data = any(number == slide.number for number, _ in changed)
    ranks = any(words.search(line) for words in (_HIGHEST, _LOWEST, _COMPARISON))
    # "Up 12%" is dealt with as a figure.
    moves = _DIRECTION.search(line) and not any(figure.percent for figure in figures_in(line))
    names = any(_rows_named(line, match.old) for _, match in changed)
    return bool(ranks or moves) and (is_title or shows_data or names)


def _moved(match: Match) -> bool:
    return {at: v.number for at, v in match.old.cells.items()} != {at: v.number for at, v in match.new.cells.items()}


def _rows_named(line: str, matrix: Matrix) -> list[int]:
    words = label_terms(line)
    names = [frozenset() if is_total(label) else label_terms(label) for label in matrix.rows]
    return [row for row, name in enumerate(names) if name and all(mentions(words, term) for term in name)]


def _ranking(line: str, match: Match) -> str | None:
    """Why "Europe leads" is false; "" if it still holds; None if the line makes no such claim that was true."""
    for words, pick, rank in ((_HIGHEST, max, "highest"), (_LOWEST, min, "lowest")):
        for column in reversed(match.old.filled_columns if words.search(line) else []):
            was, now = (pick(numbers, key=numbers.__getitem__) for numbers in _parts(match, column))
            if was in _rows_named(line, match.old):
                return "" if was == now else f"{match.new.rows[now]} is now the {rank}"
    return None


def _parts(match: Match, column: int) -> Iterator[dict[int, Decimal]]:
    for matrix in (match.old, match.new):
        values = matrix.column(column)
        yield {row: v.amount for row, v in values.items() if not is_total(matrix.rows[row]) or len(values) == 1}


def _turn(line: str, slide: Slide, changes: Sequence[Change]) -> str | None:
    """For a line that says which way something went, if it now goes the other way."""
    words = label_terms(line)
    growths = [change for change in changes if change.kind == "growth" and _DIRECTION.search(line)]
    named = [c for c in growths if (name := label_terms(c.row)) and all(mentions(words, term) for term in name)]
    overall = [c for c in growths if c.slide == slide.number and (not c.row or is_total(c.row))]
    for change in named or overall:
        if (change.old.number > 0) != (change.new.number > 0):
            subject = change.row if named else "it"
            return f"{subject} {'rose' if change.new.number > 0 else 'fell'} {abs(change.new.number):.1f}%"
    return None


def leftover_periods(slides: Sequence[Slide], changes: Sequence[Change], sources: Sequence[Matrix]) -> Iterator[str]:
    """The period that the deck was for, wherever its words still name it."""
    moves = [(period_in(change.periods[0]), period_in(change.periods[1])) for change in changes if change.periods]
    # Where no heading has moved on, the spreadsheet's name and the cover may still tell.
    moves += [(period_in(slides[0].text), period_in(source.about)) for source in sources[:1]]
    later = [(was, now) for was, now in moves if was and now and (was.steps_to(now) or 0) > 0]
    latest = [(was, now) for was, now in later if not any((was.steps_to(other) or 0) > 0 for other, _ in later)]
    for was, now in latest[:1]:
        if stale := [slide.number for slide in slides if _names(slide, was)]:
            verb = "say" if len(stale) > 1 else "says"
            yield f"{slides_named(stale)} still {verb} {was.text}, and the numbers are for {now.text}."


def _names(slide: Slide, period: Period) -> bool:
    shapes = slide.with_role("title", "subtitle", "body", "footer")
    text = "\n".join([*(shape.text for shape in shapes), *(chart.title for chart in slide.charts)])
    # The verb "may" is not the month.
    return any(period.steps_to(period_of(m)) == 0 and not m[0].islower() for m in PERIOD.finditer(text))
