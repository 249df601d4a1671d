"""Deliver the workers' replies to Slack."""

from typing import Any

from bot.slack.api import SlackApi, SlackRefusal
from bot.slack.buttons import undo_button
from bot.slack.events import ORIGIN
from bot.slack.files import SlackFiles
from bot.slack.markup import message_fields
from core.errors import NotYet
from core.settings import Settings
from core.tables import ReplyKind
from workers.transport import Delivery, Receipt

_METADATA_TYPE = "deckmate_reply"


class SlackTransport:
    origin = ORIGIN

    def __init__(self, settings: Settings) -> None:
        self._api = SlackApi(settings)
        self._files = SlackFiles(self._api, settings)

    def fetch(self, locator: dict[str, Any], max_bytes: int) -> bytes:
        return self._files.download(locator, max_bytes)

    def deliver(self, delivery: Delivery, receipt: Receipt) -> None:
        if delivery.kind is ReplyKind.REACTION:
            self._react(delivery)
        elif delivery.only_for:
            place = {"channel": delivery.channel, "thread_ts": delivery.thread, "user": delivery.only_for}
            self._api.call("chat.postEphemeral", **place, **message_fields(delivery.text))
        elif ts := delivery.replaces.get("ts"):
            self._api.call("chat.update", channel=delivery.channel, ts=ts, **message_fields(delivery.text))
        else:
            if delivery.data:
                self._files.upload(delivery, receipt)
            if delivery.text:
                self._post(delivery, receipt)

    def _react(self, delivery: Delivery) -> None:
        try:
            self._api.call("reactions.add", channel=delivery.channel, timestamp=delivery.message_ts, name="eyes")
        except SlackRefusal as refusal:
            # The press of a button is stored as a message, but has none to react to.
            if refusal.code not in ("already_reacted", "message_not_found"):
                raise

    def _post(self, delivery: Delivery, receipt: Receipt) -> None:
        """Slack has no idempotency key, so a post whose fate is unknown is looked for before it is repeated."""
        if receipt.get("ts"):
            return
        if receipt.get("tried") and (ts := self._find(delivery)):
            receipt.note(ts=ts)
            return
        receipt.note(tried=True)
        try:
            posted = self._api.call(
                "chat.postMessage",
                channel=delivery.channel,
                thread_ts=delivery.thread,
                metadata={"event_type": _METADATA_TYPE, "event_payload": {"key": delivery.key}},
                mrkdwn=False,
                unfurl_links=False,
                unfurl_media=False,
                **message_fields(delivery.text, undo_button(delivery.undoable) if delivery.undoable else None),
            )
        except NotYet:
            receipt.note(tried=False)
            raise
        receipt.note(ts=posted["ts"])

    def _find(self, delivery: Delivery) -> str | None:
        place = {"channel": delivery.channel, "ts": delivery.thread, "oldest": delivery.message_ts}
        cursor = None
        while True:
            try:
                page = self._api.call("conversations.replies", **place, include_all_metadata=True, cursor=cursor)
            except SlackRefusal:
                # Saying it twice is better than never.
                return None
            for message in page["messages"]:
                if (message.get("metadata") or {}).get("event_payload", {}).get("key") == delivery.key:
                    return str(message["ts"])
            if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
                return None
