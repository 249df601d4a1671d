"""One use of a command, button, form or the Home: who it was, and the ways to answer them."""

import json
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from bot.slack.api import SlackApi, SlackRefusal
from bot.slack.blocks import Block, modal, section
from bot.slack.files import SlackFiles
from bot.slack.markup import message_fields
from bot.slack.waking import Waker
from core.caching import fetched_property
from core.database import Database
from core.errors import DeckmateError, InputError
from core.logs import trace
from core.tables import Job, Status
from core.text import storable
from core.translation import speaking, tr
from workers.jobs.language import known_language
from workers.jobs.services import Services
from workers.messaging.intake import Incoming, accept
from workers.runtime.tasks import Tasks

logger = logging.getLogger(__name__)

# Slack waits three seconds for a form's answer.
_PATIENCE_SECONDS = 1.5
_LOCALE_PATIENCE_SECONDS = 0.5
Answer = dict[str, Any] | None


class FieldError(InputError):
    """Shown under one field of a form, which stays open."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


class Door:
    """What all of the bot's listeners share."""

    def __init__(self, services: Services, tasks: Tasks) -> None:
        self.services = services
        self.api = SlackApi(services.settings)
        self.files = SlackFiles(self.api, services.settings)
        self._waker = Waker(tasks)
        self.errands = ThreadPoolExecutor(16, thread_name_prefix="errand")

    @cached_property
    def team(self) -> str:
        """The workspace that the app is installed in."""
        return str(self.api.call("auth.test")["team_id"])

    def receive(self, incoming: Incoming | None) -> None:
        if incoming:
            job = accept(self.services.database, incoming)
            starts_thread = incoming.addressed and incoming.thread == incoming.ts
            self.wake(job, reacts=incoming.addressed, starts_thread=starts_thread)

    def wake(self, job: Job | None, reacts: bool = True, starts_thread: bool = False) -> None:
        if job is None:
            return
        logger.info("message accepted job=%s thread=%s", job.id, job.thread_id)
        if starts_thread:
            self._waker.wake_at_a_lull(job.thread_id)
        else:
            self._waker.wake(job.thread_id, has_replies=reacts or job.status is not Status.READY)


@dataclass
class Interaction:
    door: Door
    workspace: str
    person: str
    payload: dict[str, Any] = field(default_factory=dict)
    value: str = ""  # of the button, or the words after the command
    _slow_work: Future[Block] | None = None

    @property
    def database(self) -> Database:
        return self.door.services.database

    @property
    def channel(self) -> str | None:
        return self.payload.get("channel_id") or (self.payload.get("channel") or {}).get("id")

    @property
    def ids(self) -> list[int]:
        """Those in the value. Anyone can send any, so they prove nothing about whose they are."""
        return ids_in(self.value.split(","))

    @cached_property
    def state(self) -> dict[str, Any]:
        """What the form or the Home was given to bring back."""
        return dict(json.loads((self.payload.get("view") or {}).get("private_metadata") or "{}"))

    @fetched_property
    def is_admin(self) -> bool:
        """Asked of Slack each time. Someone may be an admin of another organisation, which counts for nothing."""
        try:
            user = self.door.api.call("users.info", user=self.person)["user"]
        except SlackRefusal as refusal:
            if refusal.code in ("user_not_found", "user_not_visible"):
                return False
            raise
        teams = [user.get("team_id"), *((user.get("enterprise_user") or {}).get("teams") or [])]
        barred = any(map(user.get, ("is_restricted", "is_ultra_restricted", "is_stranger", "is_bot", "deleted")))
        ranked = any(map(user.get, ("is_admin", "is_owner", "is_primary_owner")))
        return ranked and not barred and self.workspace == self.door.team and self.workspace in teams

    @fetched_property
    def language(self) -> str | None:
        """The last that they wrote in, or else their Slack's, if Slack is quick to say."""
        services = self.door.services
        known, chat = known_language(services, self.workspace, self.person), services.transport.chat
        if known or chat is None:
            return known
        asking = self.door.errands.submit(chat.locale_of, self.person)
        return asking.result() if wait([asking], _LOCALE_PATIENCE_SECONDS).done else None

    def in_their_language(self) -> AbstractContextManager[None]:
        return speaking(lambda: self.language)

    def entered(self, name: str) -> Any:
        """A form's field: text, an id, a list of either or of files, or None if it was left empty."""
        given = self.payload["view"]["state"]["values"].get(name, {}).get(name, {})
        found = next((value for key, value in given.items() if key != "type" and value), None)
        if given.get("selected_options"):
            return [chosen["value"] for chosen in given["selected_options"]]
        if isinstance(found, dict):
            return found["value"]
        return storable(found).strip() or None if isinstance(found, str) else found

    def open(self, view: Block) -> None:
        self.door.api.call("views.open", trigger_id=self.payload["trigger_id"], view=self._sendable(view))

    def next_view(self, view: Block) -> Answer:
        """A form's answer that replaces it."""
        return {"response_action": "update", "view": self._sendable(view)}

    def slowly(self, title: str, work: Callable[[], Block]) -> Answer:
        """Replace the form with the work's result, which may come after Slack's deadline."""

        def outcome() -> Block:
            try:
                return work()
            except Exception as error:  # noqa: BLE001
                return modal(title, [section(explained(error))])

        pending = self._slow_work = self.door.errands.submit(copy_context().run, outcome)
        try:
            return self.next_view(pending.result(_PATIENCE_SECONDS))
        except TimeoutError:
            self.later(lambda: self._show_late(pending))
            return self.next_view(
                modal(title, [section(tr("⏳ This is taking a while. The result will appear here."))])
            )

    def promptly(self, work: Callable[[], object]) -> None:
        """Do a form's work, but answer Slack in time. An early failure is raised, and a late one is told."""
        pending = self.door.errands.submit(copy_context().run, work)
        if wait([pending], _PATIENCE_SECONDS).done:
            pending.result()
        else:
            self.later(pending.result)

    def _show_late(self, pending: Future[Block]) -> None:
        # Our answer to the form must land first, or it would replace the result.
        time.sleep(_PATIENCE_SECONDS)
        view = pending.result()
        try:
            self.door.api.call("views.update", view_id=self.payload["view"]["id"], view=self._sendable(view))
        except SlackRefusal:
            # They closed it. A result is still worth having, but not a question.
            if "submit" not in view:
                channel = self.door.api.direct_channel(self.person)
                self.door.api.call(
                    "chat.postMessage", channel=channel, text=view["title"]["text"], blocks=view["blocks"]
                )

    def say(self, text: str, *last_blocks: Block) -> None:
        """To this person alone: where they are if possible, and otherwise in a direct message."""
        fields = message_fields(text, *last_blocks)
        if self.channel:
            thread = (self.payload.get("message") or {}).get("thread_ts")
            place = {"channel": self.channel, "user": self.person, "thread_ts": thread}
            try:
                self.door.api.call("chat.postEphemeral", **place, **fields)
                return
            except SlackRefusal as refusal:
                logger.info("answering in a direct message cause=%s", refusal.code)
        self.door.api.call("chat.postMessage", channel=self.door.api.direct_channel(self.person), **fields)

    def later(self, work: Callable[[], object]) -> None:
        """After the acknowledgement. The person hears of a failure."""

        def run() -> None:
            with self.in_their_language():
                attempt()

        def attempt() -> None:
            try:
                work()
            except Exception as error:  # noqa: BLE001
                try:
                    self.say(explained(error))
                except DeckmateError as second:
                    logger.warning("nobody told of a failure person=%s error=%s", self.person, type(second).__name__)

        self.door.errands.submit(run)

    def afterwards(self, work: Callable[[], object]) -> None:
        """As `later`, once any work that was given to `slowly` is done."""
        if self._slow_work:
            self._slow_work.add_done_callback(lambda _: self.later(work))
        else:
            self.later(work)

    def _sendable(self, view: Block) -> Block:
        """Each form carries the Home's tab and page along, so that the Home can be shown again as it was."""
        state = {name: self.state[name] for name in ("tab", "page") if name in self.state} | view["state"]
        return {name: part for name, part in view.items() if name != "state"} | {"private_metadata": json.dumps(state)}


def ids_in(values: list[str]) -> list[int]:
    return [int(value) for value in values if value.isdecimal() and len(value) < 10]


def explained(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, DeckmateError):
        return tr("{error} Please try again.", error=error)
    logger.error("interaction failed error=%s", trace(error))
    return tr("Something went wrong on my side. Please try again, and tell an admin if it keeps happening.")
