"""The versions of a thread's deck."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from sqlalchemy import and_, bindparam, func, or_, select
from sqlalchemy.orm import Session

from core.database import run_prepared
from core.filenames import is_deck_name
from core.files import store_file
from core.tables import Job, Reply, ReplyStatus, Version
from core.text import shorten, storable
from slides.deck import Deck

_LONGEST_TITLE = 150
_CURRENT = select(Version).filter_by(thread_id=bindparam("thread")).order_by(Version.number.desc()).limit(1)
_LAST_POSTED = (
    select(func.max(Version.number))
    .outerjoin(Reply, and_(Reply.thread_id == bindparam("thread"), Reply.version_id == Version.id))
    .where(Version.thread_id == bindparam("thread"))
    # A purge takes a version's replies, and may leave the version.
    .where(or_(Reply.status == ReplyStatus.SENT, and_(Reply.id.is_(None), ~Version.uploaded)))
)


@dataclass(frozen=True)
class NewVersion:
    data: bytes
    stem: str
    undo_to: int | None
    changed_slides: list[int] = field(default_factory=list)
    uploaded: bool = False
    redo_to: int | None = None


def current_version(session: Session, thread_id: int) -> Version | None:
    return session.scalar(_CURRENT, {"thread": thread_id})


def last_posted(session: Session, thread_id: int) -> int | None:
    """The number of the newest version that people can have seen."""
    number: int | None = run_prepared(session, _LAST_POSTED, thread=thread_id).scalar()
    return number


def add_version(session: Session, job: Job, new: NewVersion) -> Version:
    current = current_version(session, job.thread_id)
    version = Version(
        thread_id=job.thread_id,
        job_id=job.id,
        number=current.number + 1 if current else 1,
        undo_to=new.undo_to,
        redo_to=new.redo_to,
        uploaded=new.uploaded,
        stem=new.stem,
        title=_title_of(new.data),
        digest=store_file(session, job.workspace, new.data),
        changed_slides=new.changed_slides,
        **job.lineage(),
    )
    session.add(version)
    session.flush()
    return version


def _title_of(data: bytes) -> str:
    deck = Deck(data)
    title = deck.slide(deck.slide_ids[0]).title if deck.slide_ids else ""
    return shorten(storable(title), _LONGEST_TITLE)


def undone_jobs(versions: Sequence[Version]) -> set[int]:
    """Of a thread's versions, in order: the jobs that made those which the current one did not grow from."""
    by_number, standing = {version.number: version for version in versions}, set()
    version = versions[-1] if versions else None
    while version is not None:
        standing.add(version.digest)
        version = by_number.pop(version.undo_to or 0, None)
    return {version.job_id for version in versions if version.digest not in standing and not version.uploaded}


def stems_of_the_deck(versions: Sequence[Version], creations: Collection[int]) -> set[str]:
    """Of a thread's versions, in order: each name that the current deck has had, as a revision may rename it."""
    renames, seen = [], set()
    for earlier, later in pairwise(versions):
        seen.add(earlier.digest)
        if not (later.uploaded or later.job_id in creations or later.digest in seen):
            renames.append({earlier.stem, later.stem})
    stems = {versions[-1].stem}
    while linked := [pair for pair in renames if pair & stems and pair - stems]:
        stems = stems.union(*linked)
    return stems


def likeness(one: Deck, other: Deck) -> float:
    """From 0 to 1: the share of their lines that two decks have in common, slide for slide."""
    lines = [{(slide.id, line) for slide in deck.slides for line in slide.text.split("\n")} for deck in (one, other)]
    return len(lines[0] & lines[1]) / max(len(lines[0] | lines[1]), 1)


def is_same_deck(one: Deck, other: Deck) -> bool:
    return likeness(one, other) > 0.3


def file_stem(name: str) -> str:
    """A name that is safe on any file system, from a deck's title or its file's name."""
    if is_deck_name(name):
        name = re.sub(r"(-v\d+(-\d+| ?\(\d+\))?)?\.\w+$", "", name.lower())
    bare = re.sub("['’]", "", name.lower())
    return "-".join(re.findall(r"[^\W_]+", bare))[:48].strip("-") or "deck"
