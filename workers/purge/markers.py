"""Keep an erased message from coming back, as it would when Slack sends it again or someone edits it."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.database import insert_if_new
from core.tables import PurgeMarker


def mark(
    session: Session, workspace: str, until: datetime | None, person: str = "", channel: str = "", ts: str = ""
) -> None:
    """`until` is when the last erased message was sent. That is the sender's clock, so ours may differ."""
    key = {"workspace": workspace, "person": person, "channel": channel, "ts": ts}
    insert_if_new(session, PurgeMarker, **key, scrubbed=False)
    marker = session.scalars(select(PurgeMarker).filter_by(**key).with_for_update()).one()
    marker.until, marker.scrubbed = max(filter(None, [marker.until, until]), default=None), False


def was_erased(session: Session, workspace: str, person: str, channel: str, ts: str, sent_at: datetime) -> bool:
    covering = select(PurgeMarker.id).where(
        PurgeMarker.workspace == workspace,
        PurgeMarker.person.in_(["", person]),
        PurgeMarker.channel.in_(["", channel]),
        PurgeMarker.ts.in_(["", ts]),
        PurgeMarker.until >= sent_at,
    )
    return session.scalar(covering.limit(1)) is not None
