"""Find earlier sessions by when they were and what they were about. Days are UTC days."""

import calendar
import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import instance_state

from core.tables import Edge, JournalEntry
from core.text import terms
from memory.encoder import Encoder, vectors_of

Searchable = JournalEntry | Edge
_DAY = timedelta(days=1)
_MOST_SEARCHED = 500
_WEEKDAYS = [name.lower() for name in calendar.day_name]
_MONTHS = [name.lower() for name in calendar.month_name][1:]
_ASKS_FOR = {
    "rejected": r"reject|undo|undid|revert|turn(?:ed)? down|t(?:ake|ook) back|rule[d]? out",
    "open": r"\bopen\b(?! (?:the|my|our))|unfinished|pending|outstanding",
    "decided": r"decid|chang|agree|settle",
}
_IDLE_WORDS = frozenset(
    terms(
        """what which did we do make made deck slide presentation like last this week month day ago yesterday today one
        continue same again you me my use before earlier previous time reject decide change still open work"""
    )
    + terms(" ".join(_WEEKDAYS + _MONTHS))
)


def period_in(text: str, now: datetime) -> tuple[datetime, datetime] | None:
    words, today = text.lower(), now.replace(hour=0, minute=0, second=0, microsecond=0)
    monday, first = today - today.weekday() * _DAY, today.replace(day=1)
    named = {
        "yesterday": (today - _DAY, today),
        "today|this (?:morning|afternoon)": (today, today + _DAY),
        "last week": (monday - 7 * _DAY, monday),
        "this week": (monday, today + _DAY),
        "last month": ((first - _DAY).replace(day=1), first),
        "this month": (first, today + _DAY),
    }
    for number, name in enumerate(_WEEKDAYS):
        # Asked on a Friday, "Friday" is a week ago: today would be "today".
        start = today - ((today.weekday() - number) % 7 or 7) * _DAY
        named[name] = start, start + _DAY
    for number, name in enumerate(_MONTHS, 1):
        start = first.replace(year=first.year - (number > first.month), month=number)
        named[f"(?:in|from|last) {name}"] = start, (start + 32 * _DAY).replace(day=1)
    return next((period for name, period in named.items() if re.search(rf"\b(?:{name})\b", words)), None)


def part_asked_for(text: str) -> str | None:
    return next((part for part, cues in _ASKS_FOR.items() if re.search(cues, text, re.IGNORECASE)), None)


def entries(
    session: Session, workspace: str, which: ColumnElement[bool], period: tuple[datetime, datetime] | None = None
) -> list[JournalEntry]:
    found = select(JournalEntry).filter_by(workspace=workspace).where(which).order_by(JournalEntry.ended_at.desc())
    if period:
        found = found.where(JournalEntry.ended_at >= period[0], JournalEntry.created_at < period[1])
    return list(session.scalars(found.limit(_MOST_SEARCHED)))


def is_within(entry: JournalEntry, period: tuple[datetime, datetime] | None) -> bool:
    return period is None or (entry.ended_at >= period[0] and entry.created_at < period[1])


def scored(encoder: Encoder, query: str, found: Sequence[JournalEntry]) -> list[tuple[float, JournalEntry]]:
    """Best first. A name that the query shares with an entry counts on top of their likeness."""
    if not found:
        return []
    wanted = set(terms(query)) - _IDLE_WORDS
    cosines = (vectors_of(encoder, found, lambda entry: entry.text) @ encoder.encode([query])[0]).tolist()
    shared = [len(wanted & set(terms(entry.text))) / max(len(wanted), 1) for entry in found]
    scores = [cosine + share for cosine, share in zip(cosines, shared, strict=True)]
    return sorted(zip(scores, found, strict=True), key=lambda pair: (pair[0], pair[1].ended_at), reverse=True)


def meant_by(encoder: Encoder, query: str, found: Sequence[JournalEntry]) -> list[JournalEntry]:
    """Those about the subject that the query names, best first. If it names none, all of them, latest first."""
    wanted = set(terms(query)) - _IDLE_WORDS
    if not wanted:
        return sorted(found, key=lambda entry: entry.ended_at, reverse=True)
    ranked = scored(encoder, " ".join(word for word in query.split() if set(terms(word)) & wanted), found)
    return [entry for score, entry in ranked if score >= max(encoder.related, ranked[0][0] * 0.6)]


def keep_vectors(session: Session, rows: Sequence[Searchable]) -> None:
    """So that each is made once. The row may have been erased meanwhile."""
    for row in (row for row in rows if instance_state(row).modified and row.id is not None):
        table = type(row)
        same_row = update(table).filter_by(id=row.id, created_at=row.created_at)
        session.execute(same_row.values(vector=row.vector, encoder=row.encoder))
