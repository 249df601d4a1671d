"""A plain edit from end to end: read it, apply it, judge it and say what changed, with no model."""

from dataclasses import replace

from sqlalchemy import select

from core import metrics
from core.tables import Job, Outcome, Stage, StageResult, Version
from core.text import shorten
from core.translation import N_, tr
from core.translation.wording import in_quotes, joined
from memory.offline import sentences
from slides.deck import Deck
from slides.edit import OperationError
from slides.operations.replace import Replace
from workers.guard import brand
from workers.guard.contract import Standing
from workers.guard.faults import Code, Severity
from workers.jobs.context import JobContext
from workers.jobs.edit_record import EditRecord, read_edit_record
from workers.jobs.steps import Finish, Step, Wait
from workers.jobs.versions import NewVersion
from workers.offline.commands import Command, read_command
from workers.offline.edits.clients import spellings_used
from workers.offline.edits.cues import is_one_short_line
from workers.offline.edits.outcomes import NeedsModel, PlainEdit, Question, Refusal
from workers.offline.edits.reader import Reading, read, read_new_client
from workers.offline.edits.scene import Scene
from workers.revision import rules
from workers.revision.applying import Revision, carry_out
from workers.revision.brand import enforced_brand, is_branding
from workers.revision.clashes import question_about, unseen_changes
from workers.revision.leftovers import in_the_files_name, leftovers
from workers.revision.report import MOST_LINES, Entry, abridged, change_list, changed_slides, merged
from workers.revision.report.workbooks import cut_workbook_links

_NEEDS_MODEL = N_(
    "That needs a model, and {reason}, so I changed nothing. I can make plain edits, such as:\n"
    "• change the title of slide 3 to “Europe leads”\n"
    "• replace “Q3” with “Q4”\n"
    "• make all titles navy\n"
    "• move slide 5 before slide 2"
)
_WORTH_A_REMARK = (Code.OFF_PAGE, Code.OVERLAP, Code.LOW_CONTRAST)


def revise_plainly(context: JobContext) -> Step | None:
    """None only when a model is set and the message is for it: it isn't plain, or its plain result has a fault."""
    version = context.version
    assert version is not None, "INIT sends a message here only when the thread has a deck"
    data, house = context.load(version.digest), rules.in_force(context)
    scene = _scene(context, version, Deck(data), house)
    match _read(context, scene):
        case PlainEdit() as edit:
            return _revise(context, version, data, scene, edit, house)
        case Question() as question:
            return Wait(str(question))
        case Refusal() as refusal if not isinstance(refusal, NeedsModel):
            return _unchanged(str(refusal))
    may_be_chat = not context.messages[0].addressed and context.job.person != context.thread.owner
    needs_model = tr(_NEEDS_MODEL, reason=context.why_no_model)
    return None if scene.with_model else Finish(Outcome.UNCHANGED, needs_model, private=may_be_chat)


def _scene(context: JobContext, version: Version, deck: Deck, house: rules.HouseRules) -> Scene:
    seen = context.seen_version or version
    last = None if context.model else _last_edit(context)
    return Scene(
        deck,
        seen=deck if seen.digest == version.digest else Deck(context.load(seen.digest)),
        with_model=context.model is not None,
        locked=[slide for slide in house.locked if slide in deck.slide_parts],
        has_history=last is not None,
        last=last.stylings if last else (),
    )


def _last_edit(context: JobContext) -> EditRecord | None:
    """The author's own, which "a bit bigger" or "the same on 5" goes on from."""
    edits = select(StageResult.result).join(Job).filter_by(thread_id=context.job.thread_id, outcome=Outcome.REVISED)
    mine = edits.where(StageResult.stage == Stage.PLAN, Job.person == context.job.person).order_by(Job.id.desc())
    with context.database.read() as session:
        stored = session.scalar(mine.limit(1))
    return read_edit_record(stored) if stored else None


def _read(context: JobContext, scene: Scene) -> Reading:
    """An answer to a question is either "yes", or the request said afresh."""
    request, *answers = (message.text for message in context.messages)
    answers = [answer for answer in answers if read_command(answer) is not Command.APPROVE]
    if scene.with_model:
        return None if answers else read(request, scene)
    text = answers[-1] if answers else request
    reading = read(text, scene)
    if reading is None and is_one_short_line(text) and sentences.lasting(text):
        reading = read(sentences.without_markers(text), scene)
    return reading or read_new_client(request, answers[-1] if answers else None, scene)


def _revise(
    context: JobContext, version: Version, data: bytes, scene: Scene, edit: PlainEdit, house: rules.HouseRules
) -> Step | None:
    locked = [slide for slide in scene.locked if edit.locks.get(slide, True)]
    standing = Standing(locked, enforced_brand(context), unseen=unseen_changes(context))
    if standing.brand and any(map(is_branding, edit.lasting)):
        return _unchanged(brand.refusal(standing.brand))
    settled = rules.set_by(edit.lasting, edit.locks)
    try:
        revision = carry_out(data, scene.deck, edit.operations, edit.contract, standing, house.after(settled))
    except OperationError as error:
        return None if scene.with_model else _unchanged(error.reason)
    record = EditRecord(applied=edit.applied, terms=edit.terms, stylings=edit.stylings if edit.is_only_styling else [])
    hard = [fault for fault in revision.faults if fault.is_hard]
    flaws = [fault for fault in revision.faults if fault.code in _WORTH_A_REMARK]
    if revision.obstacles:
        metrics.count("guard_failures")
    if scene.with_model and not hard and (revision.obstacles or flaws):
        return None
    if revision.obstacles:
        return replace(_unchanged(revision.obstacles[0].summary), result=None if hard else record)
    if clashes := [fault for fault in revision.faults if fault.severity is Severity.ASK]:
        return Wait(question_about(clashes[0]))
    return replace(_delivery(version, scene.deck, revision, edit, locked), rules=tuple(settled), result=record)


def _delivery(version: Version, before: Deck, revision: Revision, edit: PlainEdit, locked: list[int]) -> Finish:
    after = revision.deck
    changes = change_list(before, after)
    if not changes:
        return Finish(
            Outcome.UNCHANGED, "\n".join(edit.remarks) or tr("It is already that way, so there is no new version.")
        )
    changed = [slide.number for slide in changed_slides(before, after)]
    if edit.client and all(isinstance(operation, Replace) for operation in edit.operations):
        # One line says it all, and leaves room for what is left over.
        names = joined(in_quotes(shorten(name, 60)) for name in spellings_used(edit.client, before.slides))
        changes = [Entry(f"{names} → {in_quotes(shorten(edit.client.new, 60))}", changed)]
    left = leftovers(before, after, edit.operations, locked, edit.client)
    left += cut_workbook_links(before, after)
    left += in_the_files_name(version.stem, edit.client.old) if edit.client else []
    text = "\n".join([abridged(changes), *_of_the_look(revision), *left, *edit.remarks])
    in_full = "".join(f"{change}\n" for change in changes) if len(changes) > MOST_LINES else ""
    return Finish(
        Outcome.REVISED, text, NewVersion(revision.data, version.stem, version.number, changed), appendix=in_full
    )


def _of_the_look(revision: Revision) -> list[str]:
    """The same remark on several slides is made once."""
    remarks = [
        Entry(tr("I made the text smaller so that it fits."), [revision.deck.number_of(s)]) for s in revision.shrunk
    ]
    for fault in revision.faults:
        if fault.code in _WORTH_A_REMARK and fault.number:
            remarks.append(Entry(fault.remark, [fault.number]))
    return abridged(merged(remarks)).splitlines()


def _unchanged(reason: str) -> Finish:
    return Finish(Outcome.UNCHANGED, tr("I changed nothing. {reason}", reason=reason))
