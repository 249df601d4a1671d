"""Logging that holds ids, never people's text."""

import logging
import traceback

# At DEBUG these print whole payloads, and at INFO a line for every task.
_LIBRARIES = ("alembic", "apscheduler", "celery", "httpcore2", "httpx2", "kombu", "markdown_it", "openai", "slack_sdk")


def configure_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(logging.WARNING)


def trace(error: BaseException) -> str:
    """An error's type and stack. Its message is left out, since it may quote a user."""
    return f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
