"""Tool memory: what failed in a workspace's earlier rounds, and what then worked.

A lesson is a handful of codes. The stage that learns it turns it into a sentence of its own, so nothing that a
person or a model wrote can pass from one thread to another this way.
"""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints
from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from core.database import insert_if_new
from core.tables import Job, Stage, StoredLesson, now

Code = Annotated[str, StringConstraints(pattern=r"^[a-z_]{0,24}$")]
Scope = Literal["round", "operation"]

MOST_KEPT = 40  # for each stage of a workspace
_MOST_RECALLED = 2
_LEAST_LIKENESS = 0.6
# The profile's retention rule. A new lesson survives one failure, and one that has long helped survives two.
_FIRST_WORTH, _LEAST_WORTH, _INERTIA = 0.75, 0.5, 3
# A dropped lesson stays this long, so that it isn't learnt again at once and an older job's prompt stays the same.
_REST = timedelta(days=7)


class Lesson(BaseModel, frozen=True):
    stage: Stage
    scope: Scope
    situation: tuple[Code, ...]  # the traits of a round's request, or the name of an operation
    fault: Code
    tried: Code = ""
    worked: Code = ""

    @property
    def codes(self) -> str:
        return self.model_dump_json(exclude={"stage"})


class Buffer(BaseModel):
    """What a round has shown so far. It is written when the round ends."""

    learnt: list[Lesson] = []
    helped: list[Lesson] = []
    failed: list[Lesson] = []


@dataclass
class Notebook:
    known: Sequence[Lesson] = ()  # newest first
    buffer: Buffer = field(default_factory=Buffer)

    def before_round(self, traits: Collection[str]) -> list[Lesson]:
        def likeness(lesson: Lesson) -> float:
            return len({*lesson.situation} & {*traits}) / max(len({*lesson.situation, *traits}), 1)

        alike = [lesson for lesson in self.known if lesson.scope == "round" and likeness(lesson) >= _LEAST_LIKENESS]
        return sorted(alike, key=likeness, reverse=True)[:_MOST_RECALLED]

    def before_operations(self, names: Collection[str]) -> list[Lesson]:
        about = [lesson for lesson in self.known if lesson.scope == "operation" and {*lesson.situation} <= {*names}]
        return about[:_MOST_RECALLED]

    def judge(self, shown: Iterable[Lesson], helped: bool) -> None:
        """A lesson has helped if the answer that followed it needed no repair."""
        (self.buffer.helped if helped else self.buffer.failed).extend(shown)


def known_to(session: Session, job: Job) -> list[Lesson]:
    """Its stage's lessons as they were when it arrived, since its stored replies are found by the prompt's hash."""
    standing = or_(StoredLesson.dropped_at.is_(None), StoredLesson.dropped_at > job.created_at)
    rows = select(StoredLesson.codes).filter_by(workspace=job.workspace, stage=job.stage)
    rows = rows.where(StoredLesson.created_at < job.created_at, standing)
    stored = session.scalars(rows.order_by(StoredLesson.created_at.desc(), StoredLesson.codes))
    return [Lesson(stage=job.stage, **json.loads(codes)) for codes in stored]


def write_lessons(session: Session, workspace: str, buffer: Buffer) -> None:
    """Call it in the transaction that ends the round, so that each round counts once."""
    if buffer.learnt:
        session.execute(
            delete(StoredLesson).filter_by(workspace=workspace).where(StoredLesson.dropped_at < now() - _REST)
        )
    mine = update(StoredLesson).filter_by(workspace=workspace, dropped_at=None)
    evidence = dict.fromkeys(buffer.helped, 1) | dict.fromkeys(buffer.failed, 0)
    # In one order, so that two rounds can't each wait for a row that the other holds.
    for lesson in sorted({*evidence, *buffer.learnt}, key=repr):
        key = {"stage": lesson.stage, "codes": lesson.codes}
        if lesson in evidence:
            worth = (evidence[lesson] + _INERTIA * StoredLesson.worth) / (1 + _INERTIA)
            session.execute(mine.filter_by(**key).values(worth=worth, used_at=now()))
            session.execute(mine.filter_by(**key).where(StoredLesson.worth <= _LEAST_WORTH).values(dropped_at=now()))
        else:
            insert_if_new(session, StoredLesson, workspace=workspace, worth=_FIRST_WORTH, used_at=now(), **key)
    for stage in sorted({lesson.stage for lesson in buffer.learnt}):
        live = select(StoredLesson.codes).filter_by(workspace=workspace, stage=stage, dropped_at=None)
        idlest = live.order_by(StoredLesson.used_at.desc(), StoredLesson.codes).offset(MOST_KEPT)
        session.execute(mine.filter_by(stage=stage).where(StoredLesson.codes.in_(idlest)).values(dropped_at=now()))
