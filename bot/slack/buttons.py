"""The Undo button. Pressing it is the same as replying in the thread."""

from typing import Any

from sqlalchemy import select

from bot.slack.events import ORIGIN
from core.database import Database
from core.tables import Thread
from workers.intake import Incoming

UNDO_ACTION = "undo"


def undo_button(version: int) -> dict[str, Any]:
    label = {"type": "plain_text", "text": "Undo"}
    return {
        "type": "actions",
        "elements": [{"type": "button", "action_id": UNDO_ACTION, "text": label, "value": str(version)}],
    }


def read_undo(body: dict[str, Any], database: Database) -> Incoming | None:
    action, channel, name = body["actions"][0], body["channel"]["id"], body["message"].get("thread_ts")
    # The payload may name the presser's team, which in a shared channel is not ours. The thread knows.
    with database.read() as session:
        thread = session.scalar(select(Thread).filter_by(origin=ORIGIN, channel=channel, name=name).limit(1))
    if thread is None:
        return None
    return Incoming(
        origin=ORIGIN,
        workspace=thread.workspace,
        channel=channel,
        thread=thread.name,
        ts=action["action_ts"],
        person=body["user"]["id"],
        text=f"undo v{action['value']}",
        addressed=True,
        opens_thread=False,
    )
