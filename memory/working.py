"""Working memory: the last turns of a thread, word for word."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.tables import Job, Message, Outcome, Reply, ReplyKind


@dataclass(frozen=True)
class Turn:
    said: str
    answered: str


def last_turns(session: Session, job: Job, count: int) -> list[Turn]:
    """The exchanges before this job, oldest first. Colleagues' chat is not part of them."""
    earlier = session.execute(
        select(Job.id, Message.text)
        .join(Message, Message.id == Job.message_id)
        .where(Job.thread_id == job.thread_id, Job.id < job.id, Job.outcome != Outcome.IGNORED)
        .order_by(Job.id.desc())
        .limit(count)
    ).all()
    spoken = Reply.kind.in_([ReplyKind.TEXT, ReplyKind.DECK]), Reply.private.is_(False)
    answers = select(Reply.text).where(*spoken).order_by(Reply.id.desc()).limit(1)
    return [Turn(text, session.scalar(answers.where(Reply.job_id == id_)) or "") for id_, text in reversed(earlier)]
