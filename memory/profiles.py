"""A person's switch for learning, and the fence around changes to their memory."""

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from core.database import insert_if_new
from core.tables import Profile


def is_paused(session: Session, workspace: str, person: str) -> bool:
    return bool(session.scalar(select(Profile.paused).filter_by(workspace=workspace, person=person)))


def set_paused(session: Session, workspace: str, person: str, paused: bool) -> None:
    """What is already remembered goes on applying."""
    touch(session, workspace, person)
    session.execute(update(Profile).filter_by(workspace=workspace, person=person).values(paused=paused))


def epoch(session: Session, workspace: str, person: str) -> int:
    return session.scalar(select(Profile.epoch).filter_by(workspace=workspace, person=person)) or 0


def touch(session: Session, workspace: str, person: str) -> int:
    """Call it before any change. It locks the person's memory, and returns the epoch that it ends."""
    insert_if_new(session, Profile, workspace=workspace, person=person)
    raised = update(Profile).filter_by(workspace=workspace, person=person).values(epoch=Profile.epoch + 1)
    return session.execute(raised.returning(Profile.epoch)).scalar_one() - 1
