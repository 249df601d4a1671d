"""The Celery app. The database is the truth: a task carries a thread's id, and is harmless if lost or doubled."""

import logging
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, signals
from kombu.exceptions import OperationalError as BrokerError
from sqlalchemy import and_, select

from core.logs import trace
from core.tables import Job, Lane, Lease, Reply, ReplyStatus, Status, Thread, now
from workers.delivery import deliver_replies
from workers.leases import is_free
from workers.machine import run_step
from workers.previews import draw_next, has_drawing
from workers.services import Services

logger = logging.getLogger(__name__)

# Longer waits are left to the sweep: Celery holds delayed tasks in a worker's memory.
_LONGEST_COUNTDOWN = 60
_ALONE: dict[str, Any] = {"without_mingle": True, "without_gossip": True, "without_heartbeat": True}


class Tasks:
    """With no `broker_url` the queue is in this process's memory, and belongs to this object alone."""

    def __init__(self, services: Services, broker_url: str | None) -> None:
        self._services = services
        self.app = Celery("deckmate", broker=broker_url or "memory://localhost/", set_as_current=False)
        self.app.conf.update(
            task_default_queue="deckmate" if broker_url else f"deckmate-{uuid.uuid4().hex}",
            task_ignore_result=True,
            task_publish_retry=False,
            broker_transport_options={"socket_connect_timeout": 5} if broker_url else {"polling_interval": 0.01},
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            # Threads, because the work is mostly waiting for the model.
            worker_pool="threads",
            worker_concurrency=services.settings.deckmate_worker_threads,
            # The in-memory transport sleeps for seconds once a prefetch limit is reached.
            worker_prefetch_multiplier=1 if broker_url else 0,
            worker_enable_remote_control=False,
        )
        for task in (self.advance, self.deliver, self.draw, self.sweep):
            self.app.task(name=task.__name__, shared=False, lazy=False)(_logged(task.__name__, task))

    def enqueue(self, task: str, *ids: int, delay: float | None = 0) -> None:
        if delay is None or delay > _LONGEST_COUNTDOWN:
            return
        try:
            self.app.send_task(task, ids, countdown=delay or None, ignore_result=True)
        except BrokerError:
            logger.warning("broker unreachable, leaving it to the sweep task=%s ids=%s", task, ids)

    def advance(self, thread_id: int) -> None:
        self.enqueue("advance", thread_id, delay=run_step(self._services, thread_id))
        if has_drawing(self._services, thread_id):
            self.enqueue("draw", thread_id)
        self.deliver(thread_id)

    def draw(self, thread_id: int) -> None:
        self.enqueue("draw", thread_id, delay=draw_next(self._services, thread_id))
        self.deliver(thread_id)

    def deliver(self, thread_id: int) -> None:
        self.enqueue("deliver", thread_id, delay=deliver_replies(self._services, thread_id))

    def sweep(self, thread_id: int | None = None) -> None:
        """Requeue work that is due and has no live lease: of one thread, or of all of this front door's."""
        scope = Thread.origin == self._services.transport.origin if thread_id is None else Thread.id == thread_id
        for task, lane, table, unfinished in (
            ("advance", Lane.WORK, Job, Job.status == Status.READY),
            ("deliver", Lane.DELIVERY, Reply, Reply.status == ReplyStatus.PENDING),
            ("draw", Lane.DRAWING, Reply, Reply.status == ReplyStatus.UNDRAWN),
        ):
            due = (
                select(Thread.id).join(table, table.thread_id == Thread.id).where(unfinished, table.not_before <= now())
            )
            unleased = due.join(Lease, and_(Lease.thread_id == Thread.id, Lease.lane == lane)).where(is_free(), scope)
            with self._services.database.read() as session:
                thread_ids = session.scalars(unleased.distinct()).all()
            for stalled in thread_ids:
                self.enqueue(task, stalled)

    def run_worker(self) -> None:
        """Work until SIGTERM or Ctrl-C. Call it on the main thread."""
        # With a receiver here, Celery leaves logging as we configured it.
        signals.setup_logging.connect(lambda **_: None, weak=False)
        self.app.Worker(quiet=True, redirect_stdouts=False, **_ALONE).start()

    @contextmanager
    def worker_in_background(self) -> Iterator[None]:
        # Celery's pool looks tasks up in the default app.
        self.app.set_default()
        worker = self.app.WorkController(**_ALONE)
        threading.Thread(target=worker.start, name="worker", daemon=True).start()
        try:
            yield
        finally:
            worker.terminate()


def _logged(name: str, task: Callable[..., None]) -> Callable[..., None]:
    """Celery's own log of a failure would include the error's message, which may quote a user."""

    def run(*ids: Any) -> None:
        try:
            task(*ids)
        except Exception as error:  # noqa: BLE001
            logger.error("task failed, leaving it to the sweep task=%s ids=%s error=%s", name, ids, trace(error))

    return run
