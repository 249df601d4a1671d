"""An admin's changes to house style. The audit log names entries by id, since they hold words."""

from sqlalchemy.orm import Session

from memory import house
from workers.admin import audit


def save(session: Session, workspace: str, actor: str, text: str, replacing: int | None = None) -> None:
    old = None if replacing is None else house.remove(session, workspace, replacing)
    session.flush()
    for entry in house.add(session, workspace, text):
        audit.record(session, workspace, actor, audit.Act.HOUSE_EDIT if old else audit.Act.HOUSE_ADD, entry=entry.id)


def decide(session: Session, workspace: str, actor: str, entry_id: int, approved: bool) -> None:
    if (house.approve if approved else house.remove)(session, workspace, entry_id):
        act = audit.Act.HOUSE_APPROVE if approved else audit.Act.HOUSE_REMOVE
        audit.record(session, workspace, actor, act, entry=entry_id)
