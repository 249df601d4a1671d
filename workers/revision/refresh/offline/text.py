"""Refresh the figures that a slide's text and notes quote. When in doubt, a figure is left and reported."""

import re
from collections.abc import Sequence

from core.translation import N_, tr
from slides.snapshot import Slide
from workers.guard.figures import Statement
from workers.guard.figures.provenance import Trace
from workers.revision.refresh.changes import Change
from workers.revision.refresh.findings import Concern, Findings, Update, part_name
from workers.revision.refresh.labels import PERIOD, period_edits, period_in, period_of
from workers.revision.refresh.matrix import Matrix, Value
from workers.revision.refresh.offline.claims import disproof
from workers.revision.refresh.offline.dating import dates_an_event
from workers.revision.refresh.offline.mentions import Mention, caption_of, mentions_in
from workers.revision.refresh.offline.quotes import Quotes, rewritten
from workers.revision.refresh.period_moves import Calendar, Edit, edited
from workers.revision.refresh.traced import Retraced, TracedSlide
from workers.sources.numbers import is_number
from workers.sources.totals import is_total

_OPPOSITES = {"up": "down", "rose": "fell", "increased": "decreased", "增长": "下降"}
_OPPOSITES |= {falling: rising for rising, falling in _OPPOSITES.items()}
_OPPOSITES |= {"grew": "fell", "climbed": "fell", "dropped": "rose", "declined": "rose"}
_WRONG_WAY_ROUND = N_("“{line}” is now the wrong way round: it is {figure} ({cell})")
_WAY = re.compile(rf"(?<![a-z])({'|'.join(_OPPOSITES)})((?: by)? ?)$", re.IGNORECASE)
_CITATION = re.compile(r"Sources?:|https?://")


class TextRefresher:
    def __init__(
        self, changes: Sequence[Change], sources: Sequence[Matrix], calendar: Calendar, findings: Findings
    ) -> None:
        self._changes, self._sources, self._calendar, self._findings = changes, sources, calendar, findings
        self._quotes = Quotes(changes, sources)

    def refresh(self, slide: Slide, traced: TracedSlide) -> None:
        """Figures with a trace are followed wherever they stand. Others are looked for in text and notes alone."""
        prose = {shape.id: shape for shape in slide.with_role("title", "subtitle", "body")}
        headings = {heading for chart in slide.charts for heading in chart.headings}
        for statement in traced.statements:
            is_a_value = statement.part == "chart" or (statement.part == "cell" and is_number(statement.text))
            is_data = statement.part == "label" and statement.text not in headings
            if is_a_value or is_data or statement.part == "footer" or (slide.id, statement) in self._findings.texts:
                continue
            shape = prose.get(statement.shape)
            is_prose = shape is not None or (statement.part == "notes" and not _CITATION.match(statement.text))
            caption = caption_of(slide, shape, statement.line) if shape else ""
            fresh = self._line(slide, statement, caption if is_prose else None, traced)
            if statement.part == "title":
                fresh = self._retitled(slide, fresh, statement.text)
            self._findings.rewrite(slide, statement, fresh)
        for item in (item for item in slide.items if item.kind in ("chart", "table") and item.alt):
            # Alt text repeats what the slide says, so its changes are not listed again.
            unlisted = TextRefresher(self._changes, self._sources, self._calendar, Findings())
            alt = ". ".join(unlisted._line(slide, Statement(sentence), "", traced) for sentence in item.alt.split(". "))
            if alt != item.alt:
                self._findings.alts[slide.id, item.id] = alt

    def _line(self, slide: Slide, statement: Statement, caption: str | None, traced: TracedSlide) -> str:
        """With no `caption`, not even an empty one, only traces are followed."""
        line, turned, is_stale = statement.text, False, False
        edits: list[Edit] = []
        periods: dict[str, str] = {}
        for index, mention in enumerate(mentions_in(line, caption or "", slide.title, traced.mark)):
            if retraced := traced.figure(statement, mention.figure.start):
                mention = mention.read_as(abs(retraced.old.bases[0].value).scaleb(retraced.old.shift))
                change: Change | None = _change_from(mention, retraced, statement)
            elif _is_a_claim(mention, traced.trace(statement, mention.figure.start), is_prose=caption is not None):
                change = None if caption is None else self._quotes.change_of(mention, slide)
            else:
                continue
            if change is None:
                is_stale |= self._report(slide, mention)
                continue
            self._findings.confirmed += 1
            edit = self._edit(slide, mention, change)
            if edit or not _turns_round(change):
                self._findings.sources[slide.id, statement.place, index] = change.new.basis
            if edit:
                edits.append(edit)
                periods |= _periods_moved(change, line)
                turned |= _turns_round(change) and bool(_WAY.search(mention.before))
        dates = self._dates(slide, statement, edited(line, edits)) if traced.retracer.tables and not is_stale else []
        dates = [date for date in dates or period_edits(line, periods) if not _overlaps(date, edits)]
        line = edited(line, edits + dates)
        if turned:
            self._findings.turned.add(line.strip())
        return line

    def _dates(self, slide: Slide, statement: Statement, with_figures: str) -> list[Edit]:
        """On a slide whose tables have moved on, so do the periods that it names, unless that makes them false."""
        line, findings = statement.text, self._findings
        if statement.part in ("cell", "label") and (slide.id, statement.shape) not in findings.retraced:
            return []
        if statement.part == "title" and disproof(with_figures, slide, findings, self._changes):
            return []
        dates = [edit for edit in self._calendar.edits(line) if not dates_an_event(line, *edit[:2])]
        # A chart's heading is listed with its labels, and stays if the chart can't be changed.
        for start, end, period in dates if statement.part != "label" else []:
            findings.updates.append(Update(slide.number, part_name(statement.part), line[start:end], period, ""))
        return dates

    def _retitled(self, slide: Slide, title: str, original: str) -> str:
        """A title that names the period of the chart or table under it moves on with it, unless that makes it false."""
        if disproof(title, slide, self._findings, self._changes):
            return title
        periods = dict(change.periods for change in self._changes if change.slide == slide.number and change.periods)
        if [m[0] for m in PERIOD.finditer(title)] != [m[0] for m in PERIOD.finditer(original)]:
            return title
        edits = [edit for edit in period_edits(title, periods) if not dates_an_event(title, *edit[:2])]
        for start, end, text in reversed(edits):
            self._findings.updates.append(Update(slide.number, tr("title"), title[start:end], text, ""))
            title = title[:start] + text + title[end:]
        return title

    def _edit(self, slide: Slide, mention: Mention, change: Change) -> Edit | None:
        figure, fresh = mention.figure, rewritten(mention, change)
        sign = re.search(r"(?<!\w)[-−+]$", mention.before)
        start, old = (sign.start(), sign[0] + figure.text) if sign else (figure.start, figure.text)
        if sign:
            fresh = (("−" if sign[0] == "−" else "-") if change.new.number < 0 else "+") + fresh
        elif _turns_round(change) and (way := _WAY.search(mention.before)):
            opposite = _OPPOSITES[way[1].lower()]
            start, old = way.start(), way[0] + old
            fresh = (opposite.title() if way[1].istitle() else opposite) + way[2] + fresh
        elif _turns_round(change) and change.kind == "traced":
            # "Added −3" is true in any language, though it needs other words.
            fresh = f"−{fresh}"
            clause = mention.clause.text.replace(figure.text, fresh, 1).strip()
            warning = tr("“{line}” has changed direction, and needs other words", line=clause)
            self._findings.warnings.insert(0, Concern(slide.number, warning, about=clause))
        elif _turns_round(change):
            # "Growth of 3%" would be worse than the old figure, if it fell.
            now = f"{'-' if change.new.number < 0 else '+'}{fresh}"
            clause = mention.clause.text.strip()
            warning = tr(_WRONG_WAY_ROUND, line=clause, figure=now, cell=change.new.address)
            self._findings.warnings.insert(0, Concern(slide.number, warning, about=clause))
            return None
        if fresh == old:
            return None
        label = change.column if is_total(change.row) or not change.row else change.row
        label = (
            tr("total")
            if is_total(change.row) and change.kind not in ("growth", "traced")
            else PERIOD.sub("", label).strip()
        )
        self._findings.updates.append(Update(slide.number, label or tr("text"), old, fresh, change.new.address))
        return start, figure.end, fresh

    def _report(self, slide: Slide, mention: Mention) -> bool:
        """Of a figure that is left. Returns whether it was worth reporting, as a small count is not."""
        figure = mention.figure
        if self._quotes.may_be_stale(mention):
            warning = tr("it still says {figure}, which may be the old figure", figure=figure.text)
            self._findings.warnings.append(Concern(slide.number, warning, about=figure.text))
            return True
        if is_weighty := bool(figure.unit) or mention.number > 31:
            self._findings.not_matched(slide, figure.text)
        return is_weighty


def _is_a_claim(mention: Mention, trace: Trace | None, is_prose: bool) -> bool:
    return mention.is_an_amount and (trace.kind != "no_claim" if trace else is_prose)


def _change_from(mention: Mention, retraced: Retraced, statement: Statement) -> Change:
    figure = mention.figure
    old = Value(mention.number * (figure.sign or 1), figure.text, figure.unit.scale, figure.unit.percent)
    label = statement.labels[0] if statement.labels else statement.part
    return Change("traced", label, "", old, retraced.value(old), None)


def _overlaps(edit: Edit, others: Sequence[Edit]) -> bool:
    return any(start < edit[1] and edit[0] < end for start, end, _ in others)


def _turns_round(change: Change) -> bool:
    return (change.old.number < 0) != (change.new.number < 0)


def _periods_moved(change: Change, line: str) -> dict[str, str]:
    """The figure's own period, and for growth the one that it is measured from: "up 5% on August"."""
    if change.periods is None:
        return {}
    was, now = map(period_in, change.periods)
    moved = dict([change.periods])
    if change.kind == "growth" and was and now and was.steps_to(now) == 1:
        moved |= {match[0]: was.text for match in PERIOD.finditer(line) if period_of(match).steps_to(was) == 1}
    return moved
