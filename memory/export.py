"""Everything remembered of a person, or of a whole workspace, as JSON or as Markdown."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import quote

from sqlalchemy import select
from sqlalchemy.orm import Session, defer

from core.tables import Card, Derived, Dimension, Edge, HouseEntry, JournalEntry, Profile, Signal
from memory import graph, house
from memory.cards import IN_FORCE
from memory.journal import day
from memory.preference import Preference

Kept = TypeVar("Kept", bound=Derived)


@dataclass(frozen=True)
class Export:
    cards: list[Card]
    replaced: dict[int, list[str]]  # by card id: the wordings that it superseded
    requests: list[Signal]
    journal: list[JournalEntry]
    edges: list[Edge]
    house: list[HouseEntry]
    paused: list[str]


def gather(session: Session, workspace: str, person: str | None) -> Export:
    """With no person, everyone's, and the house entries that are still only proposed."""
    whose = {"workspace": workspace} | ({} if person is None else {"person": person})

    def rows(table: Any, *conditions: Any) -> list[Any]:
        wanted = select(table).filter_by(**whose).where(*conditions).options(defer(table.vector))
        return list(session.scalars(wanted.order_by(table.person, table.id)))

    replaced = defaultdict(list)
    for card in rows(Card, Card.superseded_by.is_not(None)):
        replaced[card.superseded_by].append(card.action)
    return Export(
        cards=rows(Card, *IN_FORCE),
        replaced=replaced,
        requests=rows(Signal, Signal.card_id.is_(None)),
        journal=sorted(rows(JournalEntry), key=lambda entry: entry.ended_at),
        edges=rows(Edge),
        house=(house.entries if person is None else house.approved)(session, workspace),
        paused=sorted(session.scalars(select(Profile.person).filter_by(**whose, paused=True))),
    )


def card_json(card: Card) -> dict[str, Any]:
    fields = "condition", "action", "bucket", "dimension", "setting", "status", "stated", "confidence"
    return {"id": card.id, "user": card.person} | _fields(card, fields) | {"created_at": card.created_at.isoformat()}


def as_json(export: Export) -> dict[str, Any]:
    def placed(row: Derived, *names: str) -> dict[str, Any]:
        return {"user": row.person, "channel": row.channel} | _fields(row, names)

    return {
        "cards": [card_json(card) | {"replaced": export.replaced.get(card.id, [])} for card in export.cards],
        "requests": [placed(signal, "action") | {"at": signal.created_at.isoformat()} for signal in export.requests],
        "journal": [placed(entry, "private", "text") | {"at": entry.ended_at.isoformat()} for entry in export.journal],
        "graph": [placed(edge, "subject", "relation", "object", "weight") for edge in export.edges],
        "workspace": [{"text": entry.text, "approved": bool(entry.approved)} for entry in export.house],
        "paused": export.paused,
    }


def _fields(row: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def markdown_files(export: Export) -> dict[str, str]:
    """By relative path: each person's profile and a file for each day of their journal, then the workspace's."""
    cards, requests, edges = _by_person(export.cards), _by_person(export.requests), _by_person(export.edges)
    journal, files = _by_person(export.journal), {}
    for person in sorted({*cards, *requests, *edges, *journal, *export.paused}):
        folder = "people/" + quote(person, safe="@").replace(".", "%2E")
        files[f"{folder}/profile.md"] = _profile(export, person, cards[person], requests[person], edges[person])
        for entry in journal[person]:
            path = f"{folder}/{entry.ended_at:%Y-%m-%d}.md"
            files.setdefault(path, f"# {_escaped(person)}: {day(entry.ended_at)}\n")
            place = _escaped(entry.channel) + (" (private)" if entry.private else "")
            files[path] += _section(f"{entry.ended_at:%H:%M} UTC, {place}", entry.text.splitlines())
    approved = _section("House style and glossary", (entry.text for entry in export.house if entry.approved))
    proposed = _section("Proposed", (entry.text for entry in export.house if not entry.approved))
    return files | {"workspace.md": "# Workspace\n" + (approved + proposed or "\nThere is no house style.\n")}


def as_markdown(export: Export) -> str:
    """The same as one document."""
    return "\n".join(markdown_files(export).values())


def _profile(export: Export, person: str, cards: list[Card], requests: list[Signal], edges: list[Edge]) -> str:
    text = f"# {_escaped(person)}: profile\n"
    text += "\nLearning is paused.\n" if person in export.paused else ""
    text += "" if cards else "\nThere are no preferences yet.\n"
    for dimension in Dimension:
        lines = (_described(card, export.replaced.get(card.id)) for card in cards if card.dimension is dimension)
        text += _section(dimension.capitalize(), lines)
    text += _section("Asked of single decks, and not applied to others", (signal.action for signal in requests))
    return text + _section("Audiences, projects and terms", map(graph.sentence, edges))


def _described(card: Card, replaced: list[str] | None) -> str:
    origin = "Stated" if card.stated else "Inferred from repeated requests"
    history = f" It replaced “{replaced[-1]}”." if replaced else ""
    return f"{str(Preference.of(card)).rstrip('.')}. {origin}, {day(card.created_at)}.{history}"


def _by_person(rows: Sequence[Kept]) -> dict[str, list[Kept]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[row.person].append(row)
    return grouped


def _section(heading: str, lines: Iterable[str]) -> str:
    items = "".join(f"- {_escaped(line)}\n" for line in lines)
    return items and f"\n## {heading}\n\n{items}"


def _escaped(text: str) -> str:
    """People's words stay words in a Markdown viewer."""
    return re.sub(r"[\\`*_\[\]<~]|^[#>+-]|&(?=#?\w+;)|(?<=^\d)[.)](?= )", r"\\\g<0>", " ".join(text.split()))
