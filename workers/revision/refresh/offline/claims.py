"""What new numbers may have made untrue. Here claims are only pointed out."""

import re
from collections.abc import Iterator, Sequence, Set
from decimal import Decimal

from core.text import shorten
from core.translation import N_, tr
from slides.snapshot import Slide
from workers.guard.figures.wording import clauses_of, mentions
from workers.revision.refresh.changes import Change
from workers.revision.refresh.findings import Concern, Findings
from workers.revision.refresh.matching import Match
from workers.revision.refresh.matrix import Matrix
from workers.revision.refresh.offline.words import naming_words
from workers.sources.numbers import figures_in
from workers.sources.totals import is_total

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


def doubtful_claims(
    slide: Slide, findings: Findings, changes: Sequence[Change], reworded: Set[str]
) -> Iterator[Concern]:
    """For a slide as it now reads. The `reworded` lines have been made true."""
    updated = any(update.slide == slide.number for update in findings.updates)
    reported = {concern.about for concern in findings.warnings if concern.about and concern.slide == slide.number}
    for shape in slide.with_role("title", "subtitle", "body"):
        for line in (paragraph.text.strip() for paragraph in shape.paragraphs):
            about, quoted = _data_behind(line, slide, findings), shorten(line, 70)
            if line in reworded or any(clause.text.strip() in reported for clause in clauses_of(line)):
                continue
            if line in findings.turned:
                yield Concern(slide.number, tr("“{line}” has changed direction", line=quoted))
            elif false := disproof(line, slide, findings, changes):
                warning = tr("“{line}” may now be false: {reason}", line=quoted, reason=false)
                yield Concern(slide.number, warning, is_disproved=True)
            elif (about or (updated and shape.role == "title")) and _needs_a_look(line, about):
                yield Concern(slide.number, tr("check that “{line}” still holds", line=quoted), is_vague=True)


def disproof(line: str, slide: Slide, findings: Findings, changes: Sequence[Change]) -> str | None:
    rankings = (_ranking(line, match) for match in _data_behind(line, slide, findings))
    return next(filter(None, rankings), None) or _turn(line, slide, changes)


def _data_behind(line: str, slide: Slide, findings: Findings) -> list[Match]:
    """The changed charts and tables that are on its slide, or whose rows it names."""
    changed = ((other.number, match) for other, match in findings.matches if _moved(match))
    return [match for number, match in changed if number == slide.number or _rows_named(line, match.old)]


def _needs_a_look(line: str, about: Sequence[Match]) -> bool:
    ranks = any(words.search(line) for words in (_HIGHEST, _LOWEST, _COMPARISON))
    # "Up 12%" is dealt with as a figure.
    moves = _DIRECTION.search(line) and not any(figure.unit.percent for figure in figures_in(line))
    return bool(ranks or moves) and all(_ranking(line, match) is None for match in about)


def _moved(match: Match) -> bool:
    return {at: v.number for at, v in match.old.cells.items()} != {at: v.number for at, v in match.new.cells.items()}


def _rows_named(line: str, matrix: Matrix) -> list[int]:
    words = naming_words(line)
    names = [frozenset() if is_total(label) else naming_words(label) for label in matrix.rows]
    return [row for row, name in enumerate(names) if name and all(mentions(words, term) for term in name)]


def _ranking(line: str, match: Match) -> str | None:
    """Why "Europe leads" is false; "" if it still holds; None if the line makes no such claim that was true."""
    ranks = (_HIGHEST, max, N_("{label} is now the highest")), (_LOWEST, min, N_("{label} is now the lowest"))
    for words, pick, rank in ranks:
        for column in reversed(match.old.filled_columns if words.search(line) else []):
            was, now = (pick(numbers, key=numbers.__getitem__, default=0) for numbers in _parts(match, column))
            if was in _rows_named(line, match.old):
                return "" if was == now else tr(rank, label=match.new.rows[now])
    return None


def _parts(match: Match, column: int) -> Iterator[dict[int, Decimal]]:
    for matrix in (match.old, match.new):
        values = matrix.column(column)
        yield {row: v.amount for row, v in values.items() if not is_total(matrix.rows[row]) or len(values) == 1}


def _turn(line: str, slide: Slide, changes: Sequence[Change]) -> str | None:
    """For a line that says which way something went, if it now goes the other way."""
    words = naming_words(line)
    growths = [change for change in changes if change.kind == "growth" and _DIRECTION.search(line)]
    named = [c for c in growths if (name := naming_words(c.row)) and all(mentions(words, term) for term in name)]
    overall = [c for c in growths if c.slide == slide.number and (not c.row or is_total(c.row))]
    for change in named or overall:
        if (change.old.number > 0) != (change.new.number > 0):
            moved = N_("{label} rose {percent:.1f}%") if change.new.number > 0 else N_("{label} fell {percent:.1f}%")
            return tr(moved, label=change.row if named else tr("it"), percent=abs(change.new.number))
    return None
