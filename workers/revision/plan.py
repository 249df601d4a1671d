"""PLAN: make a plain edit at once, or else settle what the model's edit may touch."""

from pydantic import BaseModel
from sqlalchemy.orm import Session

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.tables import Job, Outcome, Role, Stage, StageResult
from core.translation import tr
from core.translation.wording import about_slides
from slides.deck import Deck
from workers.guard.contract import Contract
from workers.jobs.context import JobContext
from workers.jobs.material import gather_whole, is_powerpoint
from workers.jobs.reading import Plan, Reading, Wish
from workers.jobs.steps import Advance, Finish, Step, Write
from workers.revision import rules
from workers.revision.listing import listing
from workers.revision.plain import revise_plainly


class Commission(BaseModel):
    """What ACT is to work under. Slides are named by id."""

    plan: Plan
    contract: Contract
    see: list[int]
    locks: dict[int, bool]
    is_question: bool
    is_refresh: bool = False  # code has begun it, and what is done of it is delivered whatever happens
    deck: str  # the digest of the version that it is for
    messages: int  # how many of the job's it takes into account


def run(context: JobContext) -> Step:
    if step := revise_plainly(context):
        return step
    model, version, seen = context.model, context.version, context.seen_version
    assert model and version and seen, "with no model every message is answered plainly, and INIT found a deck"
    reading, deck = context.stored(Stage.INIT, Reading), Deck(context.load(seen.digest))
    is_fresh = reading is not None and reading.planned_on == seen.digest and len(context.messages) == 1
    is_question = reading is not None and reading.wish is Wish.QUESTION and len(context.messages) == 1
    plan = (reading.plan if reading and is_fresh else None) or (Plan() if is_question else _ask(context, model, deck))
    commission = _commission(context, plan, deck, version.digest, is_question)
    if commission.locks and commission.contract == Contract() and not plan.tools:
        text = "\n".join(lock_remarks(commission.locks, Deck(context.load(version.digest))))
        return Finish(Outcome.UNCHANGED, text, rules=tuple(rules.set_by([], commission.locks)))
    return Advance(Stage.ACT, announce=not is_question, result=commission, writes=(_keeping_material(context),))


def lock_remarks(locks: dict[int, bool], deck: Deck) -> list[str]:
    remarks = []
    for is_locked, word in ((True, tr("locked.")), (False, tr("unlocked."))):
        slides = [slide for slide in locks if locks[slide] is is_locked and slide in deck.slide_parts]
        remarks += [about_slides(map(deck.number_of, slides), word)] if slides else []
    return remarks


def _ask(context: JobContext, model: Model, deck: Deck) -> Plan:
    """For when routing had no plan, or made it before an answer came or for another file."""
    question = [
        quoted("slides", listing(deck, model.share(0.25))),
        context.quoted_history(4),
        context.quoted_request,
        quoted("attached", "\n".join(file.name for file in context.attachments)) if context.attachments else "",
    ]
    return model.ask(Plan, instructions(__name__, "plan"), question)


def _commission(context: JobContext, plan: Plan, seen: Deck, digest: str, is_question: bool) -> Commission:
    def ids(numbers: list[int]) -> list[int]:
        # The editor is told of a slide that isn't there, and asks about it.
        return [seen.slide_ids[number - 1] for number in dict.fromkeys(numbers) if 1 <= number <= len(seen.slide_ids)]

    changed = plan.change if plan.change == "all" else ids(plan.change)
    powers = plan.model_dump(include={"add", "remove", "move"})
    locks = dict.fromkeys(ids(plan.lock), True) | dict.fromkeys(ids(plan.unlock), False)
    return Commission(
        plan=plan,
        contract=Contract()
        if is_question
        else Contract(slides=changed, master=plan.design, theme=plan.design, **powers),
        see=ids(plan.see) + (changed if is_question and changed != "all" else []),
        locks={} if is_question else locks,
        is_question=is_question,
        deck=digest,
        messages=len(context.messages),
    )


def _keeping_material(context: JobContext) -> Write:
    """What the request brings is stored as a new deck's material is, so that later requests can draw on it too."""
    sources = [file for file in context.attachments if file.role is Role.SOURCE or not is_powerpoint(file)]
    material = gather_whole(context, sources)

    def write(session: Session, job: Job) -> None:
        result = material.model_dump(mode="json")
        session.merge(StageResult(job_id=job.id, stage=Stage.SEARCH, result=result, **job.lineage()))

    return write
