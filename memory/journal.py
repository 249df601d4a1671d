"""The journal: what each session made, decided, rejected and left open, and a rolling summary of it."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import ColumnElement, and_, delete, or_, select
from sqlalchemy.orm import Session

from core.tables import JournalEntry, RollingSummary
from core.text import shorten
from memory.cards import Source
from memory.graph import Relation
from memory.preference import Preference

PARTS = {"deck": "Deck", "made": "Made", "decided": "Changed", "rejected": "Rejected", "open": "Still open"}
_NEWEST_CHARACTERS, _DECAY, _FEWEST_CHARACTERS, _SESSIONS = 400, 0.7, 40, 7


@dataclass
class Episode:
    """One person's part in one session, as read from their messages and what came of them."""

    entry: JournalEntry  # not yet stored. Its text is empty if there is nothing to record
    relations: list[Relation] = field(default_factory=list)
    requests: list[tuple[Preference, Source]] = field(default_factory=list)  # what may be a habit
    local_jobs: set[int] = field(default_factory=set)  # those that were about one slide
    undone_jobs: list[int] = field(default_factory=list)


def written(facts: dict[str, list[str]]) -> str:
    return "\n".join(f"{label}: {'; '.join(facts[part])}" for part, label in PARTS.items() if facts.get(part))


def day(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b %Y}"


def visible(person: str, channel: str, in_private: bool) -> ColumnElement[bool]:
    """What happened in a DM or a private channel is used only there, or in a private answer to its author."""
    mine = JournalEntry.person == person
    return or_(JournalEntry.channel == channel, mine if in_private else and_(mine, JournalEntry.private.is_(False)))


def summarise(session: Session, workspace: str, person: str, channel: str) -> None:
    """Each older session gets less room. Made afresh from the entries, so that it keeps nothing that they don't."""
    place = {"workspace": workspace, "person": person, "channel": channel}
    latest = select(JournalEntry).filter_by(**place).order_by(JournalEntry.ended_at.desc(), JournalEntry.id.desc())
    entries = session.scalars(latest.limit(_SESSIONS)).all()
    session.execute(delete(RollingSummary).filter_by(**place))
    lines = [
        f"{day(entry.ended_at)}: {shorten(entry.text, max(int(_NEWEST_CHARACTERS * _DECAY**age), _FEWEST_CHARACTERS))}"
        for age, entry in enumerate(entries)
    ]
    if entries:
        messages = sorted({message for entry in entries for message in entry.source_messages})
        private = any(entry.private for entry in entries)
        session.add(RollingSummary(**place, private=private, text="\n".join(lines), source_messages=messages))
