"""Erased memory may have been quoted in other threads: in a notice, or in the brief of a deck that is not done."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.tables import Card, Job, Reply, ReplyKind, ReplyStatus, Stage, StageResult, Status


def blank_notices(
    session: Session, workspace: str, people: Collection[str], threads: Collection[tuple[str, str]]
) -> None:
    """Those sent to these people, or about these threads, given as channel and name. Nothing reads them again."""
    notices = select(Reply).filter_by(workspace=workspace, kind=ReplyKind.NOTICE).where(Reply.text != "")
    for notice in session.scalars(notices.where(Reply.status != ReplyStatus.PENDING)):
        about = ((thread["channel"], thread["thread"]) for thread in notice.details.get("threads", []))
        if notice.person in people or any(thread in threads for thread in about):
            notice.text = ""


def blank_briefs(session: Session, workspace: str, people: Collection[str]) -> None:
    briefs = select(StageResult).filter_by(workspace=workspace, stage=Stage.REQUIREMENT).join(Job)
    for brief in session.scalars(briefs.where(Job.status != Status.SUCCESS)).all():
        habits = brief.result.get("habits") or {}
        # A brief that follows an earlier deck may be following a colleague's.
        if brief.person in people or brief.result.get("reference"):
            held = set(session.scalars(select(Card.id).where(Card.id.in_(list(map(int, habits))))))
            kept = {card: action for card, action in habits.items() if int(card) in held}
            brief.result = brief.result | {"habits": kept, "background": ""}
