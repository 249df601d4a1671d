"""The Bolt app: store each message, then let Slack have its acknowledgement."""

import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from slack_bolt import Ack, App, BoltContext, BoltResponse
from slack_bolt.error import BoltError, BoltUnhandledRequestError

from bot.slack.api import web_client
from bot.slack.buttons import UNDO_ACTION, read_undo
from bot.slack.events import read_event
from core.errors import ConfigError
from core.logs import trace
from workers.intake import Incoming, accept
from workers.services import Services
from workers.tasks import Tasks

logger = logging.getLogger(__name__)


def build_app(services: Services, tasks: Tasks) -> App:
    app = _authorized_app(services)
    # Off the path of the acknowledgement, which must wait for neither the broker nor the Web API.
    background = ThreadPoolExecutor(8, thread_name_prefix="wake")

    def receive(incoming: Incoming | None) -> None:
        if job := incoming and accept(services.database, incoming):
            logger.info("message accepted job=%s thread=%s", job.id, job.thread_id)
            background.submit(tasks.enqueue, "advance", job.thread_id)
            # Sent from here so that the reaction is prompt even when every worker is busy.
            background.submit(tasks.deliver, job.thread_id)

    @app.event("app_mention")
    @app.event("message")
    def on_message(body: dict[str, Any], context: BoltContext) -> None:
        receive(read_event(body, context.bot_user_id or ""))

    @app.action(UNDO_ACTION)
    def on_undo(ack: Ack, body: dict[str, Any]) -> None:
        receive(read_undo(body, services.database))
        ack()

    @app.error
    def on_error(error: Exception, body: dict[str, Any]) -> BoltResponse:
        if isinstance(error, BoltUnhandledRequestError):
            return BoltResponse(status=200, body="")
        logger.error("event not stored, so Slack will retry event=%s error=%s", body.get("event_id"), trace(error))
        return BoltResponse(status=500, body="")

    return app


def _authorized_app(services: Services) -> App:
    secret = services.settings.slack_signing_secret
    bolt_logger = logging.getLogger("slack_bolt")
    # Below this level Bolt logs whole request bodies.
    bolt_logger.setLevel(logging.ERROR)
    try:
        return App(
            client=web_client(services.settings),
            logger=bolt_logger,
            signing_secret=secret.get_secret_value() if secret else "",
            request_verification_enabled=secret is not None,
            process_before_response=True,
            raise_error_for_unhandled_request=True,
        )
    except BoltError:
        raise ConfigError("Slack didn't accept SLACK_BOT_TOKEN. It should be the app's xoxb- token.") from None
    except OSError as error:
        raise ConfigError(f"Can't reach Slack at {services.settings.slack_api_url}: {error}") from None
