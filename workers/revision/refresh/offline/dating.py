"""Move the deck's own date on to the period of its new numbers."""

import re
from collections.abc import Iterator, Sequence, Set

from core.translation import tr_count
from core.translation.wording import slide_numbers
from slides.snapshot import Slide
from workers.guard.figures import statements_of
from workers.revision.refresh.changes import Change
from workers.revision.refresh.findings import Findings, Update, part_name
from workers.revision.refresh.labels import period_edits, period_in, worded_like
from workers.revision.refresh.matrix import Matrix
from workers.revision.refresh.offline.claims import disproof
from workers.revision.refresh.period_moves import Calendar
from workers.sources.numbers import is_year

Move = tuple[str, str]  # the period that the deck was for, and the one that it is for now
# In these, ¶ stands for the period.
_DAY = re.compile(r"(?<![\dQHW])\d\d?(?:st|nd|rd|th|\.)?[ /-](?:of )?¶|¶[ /-]\d\d?(?!\d)")
_DECK_WORDS = r"(?i:review|report|result|update|number|figure|pack|close|summary|edition|month|performance|actual)"
_EVENT = re.compile(
    rf"(?i:\b(?:since|after|before|until|till|following) (?:the )?¶|\bthe ¶ (?!{_DECK_WORDS})\w|\bsources?:.*¶)"
)
_NAME = re.compile(rf"¶ (?!{_DECK_WORDS})[A-ZÀ-Þ][^\W\d]|\b(?!{_DECK_WORDS})[A-ZÀ-Þ][^\W\d]*\.? ¶")
_GIVEN_NAMES = {"jan", "mar", "april", "may", "jun", "june", "august"}


def period_moved(cover: Slide, changes: Sequence[Change], sources: Sequence[Matrix]) -> Move | None:
    moves = [(period_in(change.periods[0]), period_in(change.periods[1])) for change in changes if change.periods]
    # Where no heading has moved on, the spreadsheet's name and the cover may still tell.
    moves += [(period_in(cover.text), period_in(source.about)) for source in sources[:1]]
    later = [(was, now) for was, now in moves if was and now and (was.steps_to(now) or 0) > 0]
    latest = ((was, now) for was, now in later if not any((was.steps_to(other) or 0) > 0 for other, _ in later))
    return next(((was.text, now.text) for was, now in latest), None)


def redate(slides: Sequence[Slide], move: Move, findings: Findings, changes: Sequence[Change]) -> None:
    """On the cover, in footers and in the titles of refreshed slides. Any other date may be an event's."""
    refreshed = {update.slide for update in findings.updates}
    for slide in slides:
        dated = {"footer": True, "subtitle": slide.number == 1, "title": slide.number in {1, *refreshed}}
        roles = {shape.id: shape.role for shape in slide.shapes if dated.get(shape.role)}
        for statement in (one for one in statements_of(slide) if one.shape in roles):
            line, role = statement.text, roles[statement.shape]
            edits = Calendar([move]).edits(line) if is_year(move[0]) else period_edits(line, dict([move]))
            if not edits or (slide.id, statement) in findings.texts:
                continue
            start, end, period = edits[0]
            is_name = role != "title" and _may_be_a_name(line, start, end)
            # A line that names two periods compares them.
            compares = len(edits) > 1 if is_year(move[0]) else period_in(_around(line, start, end))
            if dates_an_event(line, start, end) or is_name or compares:
                continue
            if not disproof(line, slide, findings, changes):
                findings.rewrite(slide, statement, line[:start] + period + line[end:])
                findings.updates.append(Update(slide.number, part_name(role), line[start:end], period, ""))


def dates_an_event(line: str, start: int, end: int) -> bool:
    """A day, a source or "the August outage" stays where it was when the numbers move on."""
    return any(form.search(_around(line, start, end)) for form in (_DAY, _EVENT))


def _may_be_a_name(line: str, start: int, end: int) -> bool:
    return line[start:end].lower() in _GIVEN_NAMES and bool(_NAME.search(_around(line, start, end)))


def _around(line: str, start: int, end: int) -> str:
    return f"{line[:start]}¶{line[end:]}"


def leftover_dates(slides: Sequence[Slide], move: Move, refreshed: Set[str]) -> Iterator[str]:
    """Where the words still name the old period. In a refreshed line, such as "up 5% on September", that is meant."""
    was, now = move
    stale: dict[int, str] = {}
    for slide in slides:
        shapes = slide.with_role("title", "subtitle", "body", "footer")
        for line in [*(p.text for shape in shapes for p in shape.paragraphs), *(chart.title for chart in slide.charts)]:
            for start, end, _ in [] if line in refreshed else period_edits(line, {was: now}):
                stale[slide.number] = line[start:end]
    if stale:
        said = next(iter(stale.values()))
        yield tr_count(
            "Slide {numbers} still says {was}, and the numbers are for {now}.",
            "Slides {numbers} still say {was}, and the numbers are for {now}.",
            len(stale),
            numbers=slide_numbers(stale),
            was=said,
            now=worded_like(said, now),
        )
