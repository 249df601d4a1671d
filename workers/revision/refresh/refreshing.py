"""Work out a refresh from a deck and spreadsheets, and make the new file."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from core.errors import InputError
from core.translation import tr
from core.translation.wording import about_slides, joined
from slides.deck import Deck
from slides.snapshot import Slide
from workers.guard.figures import Provenance
from workers.revision.refresh.applying import guarded, with_findings
from workers.revision.refresh.changes import Change, changes_of
from workers.revision.refresh.displays import Displays
from workers.revision.refresh.findings import Concern, Findings
from workers.revision.refresh.offline.claims import doubtful_claims
from workers.revision.refresh.offline.dating import Move, leftover_dates, period_moved, redate
from workers.revision.refresh.offline.text import TextRefresher
from workers.revision.refresh.period_moves import Calendar
from workers.revision.refresh.records import provenance_after
from workers.revision.refresh.report import full_list, no_match, reply
from workers.revision.refresh.retracing import NewFile, Retracer
from workers.revision.refresh.traced import TracedSlide
from workers.revision.refresh.views import views_of
from workers.revision.report.workbooks import cut_workbook_links
from workers.sources.sheets.reader import Spreadsheet


@dataclass(frozen=True)
class Refreshed:
    text: str
    data: bytes = b""  # empty if the guard refuses the result
    changed_slides: Sequence[int] = ()  # their numbers
    appendix: str = ""
    provenance: Mapping[int, Provenance] = field(default_factory=dict)  # of the changed slides, by id
    matches_nothing: bool = False
    unmet: tuple[str, ...] = ()
    next_steps: tuple[str, ...] = ()
    stem: str = ""  # of the file's name, if that has changed
    # What the text is made from.
    names: str = ""  # of the spreadsheets
    remarks: Sequence[str] = ()
    findings: Findings = field(default_factory=Findings)
    changes: Sequence[Change] = ()
    moved: Move | None = None


def refresh(
    data: bytes,
    spreadsheets: Sequence[Spreadsheet],
    locked: Sequence[int] = (),
    provenance: Mapping[int, Provenance] | None = None,
) -> Refreshed:
    """`provenance` is by slide id."""
    deck, files = Deck(data), [sheet.name for sheet in spreadsheets]
    slides = [slide for slide in deck.slides if slide.id not in locked]
    names, remarks = joined(files), [remark for sheet in spreadsheets for remark in sheet.remarks]
    if spared := [slide.number for slide in deck.slides if slide.id in locked]:
        remarks.append(about_slides(spared, tr("locked, so any old figures there remain.")))
    new_file = NewFile([sheet.data(placed) for sheet in spreadsheets for placed in sheet.tables])
    traced = {s.id: TracedSlide(s, Retracer((provenance or {}).get(s.id, Provenance()), new_file)) for s in slides}
    findings, changes, moved = _go_through(deck, slides, spreadsheets, traced)
    if not findings.confirmed:
        text, unchanged = no_match(findings, names, remarks), Findings(unmatched=findings.unmatched)
        return Refreshed(text, data, matches_nothing=True, names=names, remarks=remarks, findings=unchanged)
    done = Refreshed("", data, names=names, remarks=remarks, findings=findings, changes=changes)
    try:
        revised = with_findings(data, deck, findings) if findings.has_edits else data
        # The only edit may have been a chart's, and withdrawn.
        if not findings.has_edits:
            return replace(done, text=reply(findings, names, remarks))
        after, changed = Deck(revised), {slide for slide, _ in [*findings.texts, *findings.charts, *findings.alts]}
        traces = {slide: provenance_after(after.slide(slide), traced[slide], findings, files) for slide in changed}
        result = guarded(deck, revised, list(changed))
    except InputError as refusal:
        return Refreshed(tr("I changed nothing. {reason}", reason=refusal))
    remarks = [*result.remarks, *cut_workbook_links(deck, after), *remarks]
    done = replace(done, data=result.data, provenance=traces, remarks=remarks, moved=moved)
    return _reported(done)


def _go_through(
    deck: Deck, slides: Sequence[Slide], spreadsheets: Sequence[Spreadsheet], traced: Mapping[int, TracedSlide]
) -> tuple[Findings, list[Change], Move | None]:
    findings, sources = Findings(), views_of(spreadsheets)
    tables = [same for slide in traced.values() for same in slide.retracer.tables.values()]
    calendar = Calendar(move for same in tables for move in same.moves())
    displays = Displays(sources, calendar, findings)
    for slide in slides:
        displays.refresh(slide, traced[slide.id])
    changes = [change for slide, match in findings.matches for change in changes_of(match, slide.number)]
    text = TextRefresher(changes, sources, calendar, findings)
    for slide in slides:
        text.refresh(slide, traced[slide.id])
    moved = calendar.latest or period_moved(deck.slides[0], changes, sources)
    if moved and findings.has_edits:
        redate(slides, moved, findings, changes)
    _follow_the_cover(traced, findings)
    return findings, changes, moved


def _follow_the_cover(traced: Mapping[int, TracedSlide], findings: Findings) -> None:
    """A footer that repeats a title goes on repeating it."""
    titles = {statement.text: text for (_, statement), text in findings.texts.items() if statement.part == "title"}
    for slide, own in traced.items():
        for footer in (statement for statement in own.statements if statement.part == "footer"):
            if footer.text in titles:
                findings.texts[slide, footer] = titles[footer.text]


def _reported(done: Refreshed) -> Refreshed:
    deck, findings = Deck(done.data), done.findings
    findings.warnings += concerns_about(deck.slides, done)
    findings.warnings.sort(key=lambda warning: warning.is_vague)
    return replace(
        done,
        text=reply(findings, done.names, notices_about(deck.slides, done)),
        changed_slides=sorted(map(deck.number_of, done.provenance)),
        appendix=full_list(findings),
    )


def concerns_about(slides: Sequence[Slide], done: Refreshed, reworded: Set[str] = frozenset()) -> list[Concern]:
    """Of the slides as they now read. The `reworded` lines have been made true."""
    return [claim for slide in slides for claim in doubtful_claims(slide, done.findings, done.changes, reworded)]


def notices_about(slides: Sequence[Slide], done: Refreshed, reworded: Set[str] = frozenset()) -> list[str]:
    refreshed = {*done.findings.texts.values(), *reworded}
    return [*(leftover_dates(slides, done.moved, refreshed) if done.moved else []), *done.remarks]
