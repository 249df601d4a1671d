"""Tell the workers of new jobs, off the path of the acknowledgement. Any call that is lost is made up by the sweep."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

from workers.runtime.tasks import Tasks

_SENDERS = 8
_GLANCE_SECONDS, _MOST_GLANCES = 0.2, 25
_A_BURST = 4  # new threads in one glance


class Waker:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._senders = ThreadPoolExecutor(_SENDERS, thread_name_prefix="wake")
        self._lock = threading.Lock()
        self._held: dict[int, None] = {}  # threads, in order

    def wake(self, thread_id: int, has_replies: bool) -> None:
        self._senders.submit(self._tasks.enqueue, "advance", thread_id)
        if has_replies:
            self._senders.submit(self._tasks.deliver_soon, thread_id)

    def wake_at_a_lull(self, thread_id: int) -> None:
        """For a new thread, which can wait a moment.

        A mention's two events then make one call. In a burst, workers that share our cores stay out of its way.
        """
        with self._lock:
            if not self._held:
                self._senders.submit(self._wait_for_a_lull)
            self._held[thread_id] = None

    def _wait_for_a_lull(self) -> None:
        for _ in range(_MOST_GLANCES):
            held_before = len(self._held)
            time.sleep(_GLANCE_SECONDS)
            if len(self._held) - held_before < _A_BURST:
                break
        with self._lock:
            threads, self._held = self._held, {}
        # On this thread, because the pool takes nothing new once the process is stopping.
        for thread_id in threads:
            self._tasks.enqueue("advance", thread_id)
        for thread_id in threads:
            self._senders.submit(self._tasks.deliver_soon, thread_id)
