"""Undo, redo and going back. Old bytes return as the next version, so the newest file is always current."""

from sqlalchemy import select

from core.tables import Intent, Outcome, Reply, ReplyKind, Version
from core.text import shorten
from core.translation import N_, tr, tr_count
from slides.deck import Deck
from workers.jobs.context import JobContext
from workers.jobs.steps import Finish, Step
from workers.jobs.versions import NewVersion, is_same_deck
from workers.revision.report import abridged, change_list, changed_slides

_MOST_LISTED = 12
_UNDONE = N_("Undone: this is version {number} again.")
_REDONE = N_("Redone: this is version {number} again.")
_RESTORED = N_("This is version {number} again.")


def undo(context: JobContext, only_version: int | None = None) -> Step:
    """`only_version` comes from a button, which must not undo some later change."""
    current = context.version
    if current and only_version not in (None, current.number):
        return _unchanged(
            tr(
                "The deck has moved on to v{number}. Reply “undo”, or “history” to pick a version.",
                number=current.number,
            )
        )
    if current is None or (earlier := _version(context, current.undo_to)) is None:
        return _unchanged(tr("There is nothing to undo."))
    return _restore(context, current, earlier, _UNDONE, undo_to=earlier.undo_to, redo_to=current.number)


def redo(context: JobContext) -> Step:
    current = context.version
    if current is None or (later := _version(context, current.redo_to)) is None:
        return _unchanged(tr("There is nothing to redo."))
    return _restore(context, current, later, _REDONE, undo_to=current.number, redo_to=later.redo_to)


def go_back(context: JobContext, number: int | None) -> Step:
    current, wanted = context.version, _version(context, number)
    if current is None:
        return _unchanged(tr("There is no deck in this thread yet."))
    if wanted is None:
        return _unchanged(
            tr("Which version? They run from v1 to v{number}. Reply, say, “back to v1”.", number=current.number)
        )
    if wanted.digest == current.digest:
        return _unchanged(tr("The deck is already the same as v{number}.", number=wanted.number))
    return _restore(context, current, wanted, _RESTORED, undo_to=current.number, redo_to=None)


def history(context: JobContext) -> Step:
    posts = select(Reply.version_id, Reply.text).filter_by(thread_id=context.job.thread_id, kind=ReplyKind.DECK)
    with context.database.read() as session:
        versions = session.scalars(
            select(Version).filter_by(thread_id=context.job.thread_id).order_by(Version.number)
        ).all()
        captions = {post.version_id: post.text for post in session.execute(posts.order_by(Reply.id.desc()))}
    if not versions:
        return _unchanged(tr("There is no deck in this thread yet."))
    unlisted = len(versions) - _MOST_LISTED
    lines = [tr_count("({count} earlier version)", "({count} earlier versions)", unlisted)] if unlisted > 0 else []
    for version in versions[-_MOST_LISTED:]:
        caption = tr("Uploaded") if version.uploaded else captions.get(version.id, "").partition("\n")[0]
        lines.append(f"v{version.number}: {shorten(caption, 80)}")
    return _unchanged(
        "\n".join(
            [*lines, tr("v{number} is current. To return to one, reply “back to v1”.", number=versions[-1].number)]
        )
    )


def _version(context: JobContext, number: int | None) -> Version | None:
    with context.database.read() as session:
        return session.scalar(select(Version).filter_by(thread_id=context.job.thread_id, number=number))


def _restore(
    context: JobContext, current: Version, target: Version, opening: str, undo_to: int | None, redo_to: int | None
) -> Step:
    data = context.load(target.digest)
    before, after = Deck(context.load(current.digest)), Deck(data)
    # Slides of two unrelated decks can share ids, and comparing them line by line would say nothing useful.
    related = target.stem == current.stem or is_same_deck(before, after)
    changes = change_list(before, after, restored=after.slide_ids) if related else []
    text = "\n".join([tr(opening, number=target.number), abridged(changes)]).strip()
    changed = [slide.number for slide in (changed_slides(before, after) if related else after.slides)]
    restored = NewVersion(data, target.stem, undo_to, changed, redo_to=redo_to)
    return Finish(Outcome.REVISED, text, restored, intent=Intent.MODIFY)


def _unchanged(text: str) -> Step:
    return Finish(Outcome.UNCHANGED, text, intent=Intent.MODIFY)
