"""Logging that holds ids, never people's text.

A line is a few fixed words and then `name=%s` fields: `logger.info("reply sent reply=%s", reply.id)`.
"""

import json
import logging
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from types import MappingProxyType
from typing import Any

# At DEBUG these print whole payloads, and at INFO a line for every task.
_LIBRARIES = ("alembic", "apscheduler", "celery", "httpcore2", "httpx2", "kombu", "markdown_it", "openai", "slack_sdk")
_FIELD = re.compile(r" (\w+)=%[.\d]*[sdf]")
_about: ContextVar[Mapping[str, object]] = ContextVar("about", default=MappingProxyType({}))


def configure_logging(level: str, as_json: bool = False) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter(as_json))
    logging.basicConfig(level=level, handlers=[handler])
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(logging.WARNING)
    # It warns of every request that waits for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)


@contextmanager
def logging_about(**ids: object) -> Iterator[None]:
    """Every line in the block carries these, whichever module writes it."""
    token = _about.set({**_about.get(), **ids})
    try:
        yield
    finally:
        _about.reset(token)


def trace(error: BaseException) -> str:
    """An error's type and stack. Its message is left out, since it may quote a user."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"


class Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        event, own = _parts(record)
        fields = {**_about.get(), **own}
        if record.exc_info and record.exc_info[1]:
            fields["error"] = trace(record.exc_info[1])
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        if self._as_json:
            line = {"time": time, "level": record.levelname, "logger": record.name, "event": event}
            return json.dumps(line | fields, default=str)
        return " ".join([time, record.levelname, record.name, event, *(f"{n}={v}" for n, v in fields.items())])


def _parts(record: logging.LogRecord) -> tuple[str, dict[str, Any]]:
    names, event = _FIELD.findall(str(record.msg)), _FIELD.sub("", str(record.msg))
    if isinstance(record.args, tuple) and len(names) == len(record.args) and "%" not in event:
        return event, dict(zip(names, record.args, strict=True))
    return record.getMessage(), {}
