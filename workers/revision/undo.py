"""Undo: an earlier version's bytes come back as the next version, so the newest file is always the current one."""

from sqlalchemy import select

from core.tables import Intent, Outcome, Version
from slides.deck import Deck
from workers.context import JobContext
from workers.revision.report import changed_slides, describe
from workers.steps import Finish, Step
from workers.versions import NewVersion


def undo(context: JobContext) -> Step:
    current = context.version
    if current is None or current.undo_to is None:
        return Finish(Outcome.UNCHANGED, "There is nothing to undo.", intent=Intent.MODIFY)
    with context.database.read() as session:
        earlier = session.scalars(select(Version).filter_by(thread_id=current.thread_id, number=current.undo_to)).one()
    data = context.load(earlier.digest)
    before, after = Deck(context.load(current.digest)), Deck(data)
    # Slides of two unrelated decks can share ids, and comparing them line by line would say nothing useful.
    same_deck = before.slide_ids == after.slide_ids and earlier.stem == current.stem
    text = f"Undone: this is version {earlier.number} again.\n{describe(before, after) if same_deck else ''}".strip()
    changed = [slide.number for slide in changed_slides(before, after)]
    return Finish(Outcome.REVISED, text, NewVersion(data, earlier.stem, earlier.undo_to, changed), intent=Intent.MODIFY)
