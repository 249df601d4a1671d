"""The graph: audiences, projects, templates and terms, and how they relate."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from core.tables import Edge, JournalEntry
from memory.retention import believed

# A project may have several audiences. An audience has one template, and a term one name.
FOR, GETS, CALLED = "is presented to", "gets the template", "is called"


class Relation(NamedTuple):
    subject: str
    relation: str
    object: str


def sentence(edge: Edge) -> str:
    return f"“{edge.subject}” {edge.relation} “{edge.object}”."


def observe(session: Session, entry: JournalEntry, relations: Sequence[Relation]) -> None:
    """Take in what one session showed."""
    place = {"workspace": entry.workspace, "person": entry.person, "channel": entry.channel}
    seen = {"messages": entry.source_messages, "at": entry.created_at.timestamp()}
    for subject, relation, target in dict.fromkeys(relations):
        edges = list(session.scalars(select(Edge).filter_by(**place, subject=subject.casefold(), relation=relation)))
        if not any(edge.object.casefold() == target.casefold() for edge in edges):
            triple = {"subject": subject.casefold(), "relation": relation, "object": target}
            edges.append(Edge(**place, **triple, private=entry.private, evidence=[]))
        for edge in edges:
            supports = edge.object.casefold() == target.casefold()
            if supports or relation != FOR:
                edge.private = edge.private or entry.private
                _weigh(edge, [*edge.evidence, seen | {"supports": supports}])
                session.add(edge)


def retract(session: Session, edge: Edge, is_erased: Callable[[dict[str, Any]], bool]) -> None:
    surviving = [seen for seen in edge.evidence if not is_erased(seen)]
    while surviving and not surviving[0]["supports"]:
        del surviving[0]
    if surviving:
        _weigh(edge, surviving)
    else:
        session.delete(edge)


def _weigh(edge: Edge, evidence: list[dict[str, Any]]) -> None:
    edge.evidence, edge.weight = evidence, believed(seen["supports"] for seen in evidence[1:])
    edge.source_messages = sorted({message for seen in evidence for message in seen["messages"]})


def usable(session: Session, workspace: str, person: str, channel: str) -> list[Edge]:
    """The person's edges that a deck in this channel may draw on."""
    mine = select(Edge).filter_by(workspace=workspace, person=person).where(Edge.weight > 0.5)
    return list(session.scalars(mine.where(or_(Edge.private.is_(False), Edge.channel == channel)).order_by(Edge.id)))
