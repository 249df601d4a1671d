"""A thread's rules: the looks that slides added later get, and which slides are locked."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel
from sqlalchemy import select

from core.database import Database
from core.style import AnySetting, DeckSetting, Setting
from core.tables import Intent, Job, Rule, RuleKind, Version
from slides.deck import Deck
from slides.edit import apply
from slides.operations.base import Operation
from slides.operations.set_slides import SetSlides
from slides.setting_operations import restyling
from slides.snapshot import Slide
from workers.jobs.context import JobContext
from workers.jobs.steps import NewRule
from workers.jobs.versions import stems_of_the_deck, undone_jobs


class HouseRules(BaseModel):
    """What the thread has settled, and each revision keeps to."""

    settings: list[Setting] = []
    background: str | None = None
    locked: list[int] = []  # slides' ids

    def after(self, added: Sequence[NewRule]) -> "HouseRules":
        rules = self.model_copy(deep=True)
        for rule in added:
            match rule.kind:
                case RuleKind.STYLE:
                    rules.settings.append(Setting.model_validate(rule.value))
                case RuleKind.BACKGROUND:
                    rules.background = rule.value["color"]
                case RuleKind.LOCK:
                    rules.locked = [slide for slide in rules.locked if slide not in rule.value["slides"]]
                    rules.locked += rule.value["slides"] if rule.value["locked"] else []
        return rules

    def operations_for(self, slides: Sequence[Slide]) -> list[Operation]:
        """What gives these new slides the looks in force."""
        operations: list[Operation] = list(restyling(self.settings, slides, even_if_empty=True))
        if slides and self.background:
            operations.append(SetSlides(slides=[slide.id for slide in slides], background=self.background))
        return operations

    def applied_to(self, data: bytes, slide: int) -> bytes:
        """The deck, with the looks in force on one slide."""
        operations = self.operations_for([Deck(data).slide(slide)])
        return apply(data, operations) if operations else data


def in_force(context: JobContext) -> HouseRules:
    return _of_thread(context.database, context.job.thread_id, feedback_only=False)


def _of_thread(database: Database, thread: int, feedback_only: bool) -> HouseRules:
    """A rule that came with an edit lasts as long as the edit: undo takes both back."""
    with database.read() as session:
        rules = session.scalars(select(Rule).filter_by(thread_id=thread).order_by(Rule.id)).all()
        if not rules:
            return HouseRules()
        versions = session.scalars(select(Version).filter_by(thread_id=thread).order_by(Version.number)).all()
        creations = session.scalars(select(Job.id).filter_by(thread_id=thread, intent=Intent.CREATE)).all()
    # A deck's own rules may have come from cards that have since been forgotten.
    undone = undone_jobs(versions) | set(creations if feedback_only else ())
    # The slide ids of another deck mean nothing in this one.
    stems = stems_of_the_deck(versions, creations)
    firsts = [one for one in versions if one.job_id in creations or one.stem not in stems]
    since = max(version.job_id for version in (versions[0], *firsts))
    kept = [rule for rule in rules if rule.job_id not in undone]
    kept = [rule for rule in kept if rule.kind != RuleKind.LOCK or rule.job_id >= since]
    return HouseRules().after([NewRule(rule.kind, rule.value) for rule in kept])


def looks_of(database: Database, thread: int, feedback_only: bool) -> list[AnySetting]:
    """What a new deck takes from a thread, latest first."""
    rules = _of_thread(database, thread, feedback_only)
    background = [DeckSetting(attribute="background", value=rules.background)] if rules.background else []
    return [*background, *reversed(rules.settings)]


def set_by(lasting: Sequence[AnySetting], locks: Mapping[int, bool] = {}) -> list[NewRule]:
    """The rules to store for an edit. `lasting` holds text styles and backgrounds, and `locks` is by slide id."""
    rules = []
    for setting in lasting:
        if isinstance(setting, Setting):
            rules.append(NewRule(RuleKind.STYLE, setting.model_dump()))
        elif setting.attribute == "background":
            rules.append(NewRule(RuleKind.BACKGROUND, {"color": setting.value}))
    for locked in set(locks.values()):
        slides = [slide for slide in locks if locks[slide] == locked]
        rules.append(NewRule(RuleKind.LOCK, {"slides": slides, "locked": locked}))
    return rules
