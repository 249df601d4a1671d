"""Who did what, with ids and counts alone."""

from collections.abc import Sequence
from enum import StrEnum

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.tables import AuditEntry

# Actors other than people.
SCHEDULE, COMMAND_LINE = "(schedule)", "(command line)"


class Act(StrEnum):
    """Stored by name. The value is how the log words it."""

    PURGE = "erased data"
    RETENTION = "erased expired data"
    DEPARTURE = "started a grace period"
    RETURN = "called off an erasure"
    POLICY = "changed the settings"
    TEMPLATE_ADD = "uploaded a template"
    TEMPLATE_RETIRE = "retired a template"
    TEMPLATE_DEFAULT = "set the default template"
    TEMPLATE_ENFORCE = "enforced a template"
    TEMPLATE_RELEASE = "cleared the default template"
    HOUSE_ADD = "added house style"
    HOUSE_EDIT = "reworded house style"
    HOUSE_APPROVE = "approved house style"
    HOUSE_REMOVE = "removed house style"
    REFUSED = "was refused an admin action"


def record(session: Session, workspace: str, actor: str, act: Act, **details: str | int | None) -> None:
    session.add(AuditEntry(workspace=workspace, actor=actor, action=act.name.lower(), details=details))


def count(session: Session, workspace: str) -> int:
    return session.scalar(select(func.count()).select_from(AuditEntry).filter_by(workspace=workspace)) or 0


def newest(session: Session, workspace: str, skip: int, limit: int) -> Sequence[AuditEntry]:
    entries = select(AuditEntry).filter_by(workspace=workspace).order_by(AuditEntry.id.desc())
    return session.scalars(entries.offset(skip).limit(limit)).all()


def wording(entry: AuditEntry) -> str:
    return Act[entry.action.upper()].value
