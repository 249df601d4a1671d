"""A thread as a source. As an attachment it is quoted data, so nothing in it can instruct or become a preference."""

import re
from itertools import islice

from bot.slack.api import SlackApi, SlackRefusal
from bot.slack.markup import plain_text
from bot.slack.tables import pasted_tables
from core.errors import InputError

_MOST_MESSAGES = 1000


def read_transcript(api: SlackApi, channel: str, ts: str, latest: str) -> bytes:
    """What people had written by `latest`, without their ids, which would mean nothing on a slide."""
    try:
        messages = list(islice(api.messages("conversations.replies", channel=channel, ts=ts), _MOST_MESSAGES))
    except SlackRefusal as refusal:
        raise InputError(str(refusal)) from None
    paragraphs = [
        paragraph
        for message in messages
        if not message.get("bot_id") and float(message["ts"]) <= float(latest)
        for paragraph in (_words(message.get("text") or ""), *pasted_tables(message))
    ]
    return "\n\n".join(filter(None, paragraphs)).encode()


def _words(markup: str) -> str:
    return plain_text(re.sub(r"<@\w+(\|[^<>]*)?>[:,]? ?", "", markup), "")
