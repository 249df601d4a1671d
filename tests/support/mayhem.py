"""Seeded faults, dealt to a company while its people work. The seed fixes what happens, though not the timing."""

import random
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import redis

from tests.support.loopback import Hangup, eventually
from tests.support.processes import DECKMATE, procfile

_JUNK = (b"<html>Bad gateway</html>", b"", {}, {"choices": [{"message": {"content": "Sure! {"}}]})


class Mayhem:
    def __init__(self, company, seed, rate, hang_seconds):
        """`rate` is the share of calls to Slack and the model that go wrong."""
        self._company, self._rate, self._hang_seconds = company, rate, hang_seconds
        self._order, self._dice = random.Random(seed), random.Random(seed)
        self._lease = float(company.deployment.settings["DECKMATE_LEASE_SECONDS"])
        self.dealt, self.unclean_exits = Counter(), 0
        self.blows = {
            "kill a worker": lambda: self._one("worker").kill(),
            "kill the editor": lambda: self._one("editor").kill(),
            "kill the bot": lambda: self._one("web").kill(),
            "freeze a worker": self._freeze,
            "drain a worker": self._drain,
            "wipe Redis": self._wipe,
            "restart Redis": lambda: self._restart(company.redis),
            "restart PostgreSQL": lambda: self._restart(company.postgres),
        }

    def run(self, work, blows, pause):
        """Deal each of the named blows, in the seed's order, while `work` runs. Returns when all is quiet."""
        company, done = self._company, threading.Event()
        company.slack.handle = self._unreliable("Slack", company.slack.handle)
        company.model.handle = self._unreliable("model", company.model.handle)
        with ThreadPoolExecutor() as pool:
            supervisor = pool.submit(self._supervise, done)
            try:
                working = pool.submit(work)
                for name in self._order.sample(blows, len(blows)):
                    time.sleep(self._order.uniform(0.5, 1.5) * pause)
                    eventually(lambda: company.unfinished() or working.done())
                    self.dealt[name if company.unfinished() else f"{name} (while idle)"] += 1
                    self.blows[name]()
                working.result()
                company.wait_until_idle()
            finally:
                done.set()
            supervisor.result()

    def _supervise(self, done):
        """As a host would: whatever has stopped is started again."""
        processes = self._company.processes
        while not done.wait(0.2):
            for index, (name, process) in enumerate(processes):
                if process.poll() is not None:
                    processes[index] = name, self._company.deployment.launch([DECKMATE, *procfile(name).split()])

    def _one(self, kind):
        return self._order.choice([process for name, process in self._company.processes if name == kind])

    def _freeze(self):
        worker = self._one("worker")
        worker.send_signal(signal.SIGSTOP)
        time.sleep(self._lease * 2.5)
        worker.send_signal(signal.SIGCONT)

    def _drain(self):
        worker = self._one("worker")
        worker.terminate()
        # One that was still starting has nothing to finish, and dies of the signal.
        self.unclean_exits += worker.wait(300) not in (0, -signal.SIGTERM)

    def _wipe(self):
        with redis.Redis.from_url(self._company.redis.url) as broker:
            broker.flushall()

    def _restart(self, server):
        server.stop()
        time.sleep(self._lease / 2)
        server.start()

    def _unreliable(self, service, handle):
        def unreliably(path, headers, body):
            if self._dice.random() >= self._rate:
                return handle(path, headers, body)
            fault = self._dice.choice(["429", "500", "500 after acting", "hang", "junk", "junk after acting"])
            self.dealt[f"{service}: {fault}"] += 1
            if fault == "hang" or fault.endswith("after acting"):
                handle(path, headers, body)
            if fault == "hang":
                time.sleep(self._hang_seconds)
                raise Hangup
            if fault.startswith("junk"):
                # A download has no form to tell junk by, unless it is a page.
                junk = _JUNK[0] if "/download/" in path else self._dice.choice(_JUNK)
                return 200, {"Content-Type": "text/html"} if isinstance(junk, bytes) else {}, junk
            return (
                int(fault[:3]),
                {"Retry-After": 1},
                {"ok": False, "error": "ratelimited" if fault == "429" else "fatal_error"},
            )

        return unreliably
