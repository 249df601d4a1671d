"""200 threads from 50 people, on the Procfile's processes, PostgreSQL and Redis. Slack and the model are stand-ins.

python -m benchmarks.load [rush] [burst] [drawing] [fairness] [throughput] [endurance]

The stand-in reads before it plans or edits, so a new deck and a rewrite each take it several turns.
"""

import argparse
import os
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.gauges import cpu_seconds, megabytes
from benchmarks.verdicts import Verdicts
from tests.support.company import DRAWING, Company, company
from tests.support.loopback import eventually

PEOPLE, THREADS = 50, 200
PROCFILE = ("web", "scheduler", "worker", "editor")
_SECONDS_TO_SETTLE = 6  # a process gives back its free pages every five


def crowd(site: Company, threads: int, seconds: float) -> None:
    """Each thread asks for a deck, and at once for two plain edits of it. One in four also wants a rewrite."""
    dice, start = random.Random(0), time.monotonic()

    def converse(number: int, after: float) -> None:
        time.sleep(max(start + after - time.monotonic(), 0))
        conversation = site.ask_for_a_deck(f"U{number % PEOPLE}")
        site.ask_for_a_plain_edit(conversation)
        if number % 4 == 0:
            site.ask_for_a_rewrite(conversation)
        site.ask_for_a_plain_edit(conversation)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(converse, range(threads), [dice.uniform(0, seconds) for _ in range(threads)]))


def rush(options: argparse.Namespace, verdicts: Verdicts) -> None:
    with company(options.delay, **DRAWING if options.draw else {}) as site:
        site.start(*PROCFILE)
        watcher = site.ask_for_a_deck("UWATCHER")
        site.seconds_to_answer(watcher)

        def edit() -> float:
            site.ask_for_a_plain_edit(watcher)
            return site.seconds_to_answer(watcher)

        idle = statistics.median(edit() for _ in range(7))
        site.acknowledgements.clear()
        started, loaded = time.monotonic(), []
        with ThreadPoolExecutor() as pool:
            arriving = pool.submit(crowd, site, options.threads, options.arrival)
            while not arriving.done() or site.unfinished() > options.threads // 4:
                time.sleep(2)
                loaded.append(edit())
            arriving.result()
        site.wait_until_idle()
        requests = sum(len(conversation.expected) for conversation in site.conversations)
        print(f"{options.threads} threads within {options.arrival:g} s: {requests} requests in {_since(started):.0f} s")
        _judge_acknowledgements(site, verdicts)
        usual, slowest = statistics.median(loaded), max(loaded)
        print(f"plain edit: {idle:.2f} s idle; of {len(loaded)} under load, median {usual:.2f} s, most {slowest:.2f} s")
        verdicts.at_most("plain edit under load / idle, 9 in 10", _percentile(loaded, 90) / idle, 3)
        _audit(site, verdicts)
        print("CPU seconds:", ", ".join(f"{name} {cpu_seconds(process.pid):.0f}" for name, process in site.processes))


def burst(options: argparse.Namespace, verdicts: Verdicts) -> None:
    """100 mentions at random within two seconds, each delivered as two events. Then 100 more, amid the work."""
    with company(options.delay) as site:
        site.start(*PROCFILE)
        site.seconds_to_answer(site.ask_for_a_deck("UWARM"))

        def mention(number: int, at: float) -> None:
            time.sleep(max(at - time.monotonic(), 0))
            site.ask_for_a_deck(f"U{number % PEOPLE}")

        for state in ("idle", "busy"):
            site.acknowledgements.clear()
            start = time.monotonic() + 3
            with ThreadPoolExecutor(100) as pool:
                list(pool.map(mention, range(100), [start + random.uniform(0, 2) for _ in range(100)]))
            print(f"with the workers {state}:")
            _judge_acknowledgements(site, verdicts)
        verdicts.at_most("mentions lost or doubled", abs(site.jobs() - len(site.conversations)), 0)


def drawing(options: argparse.Namespace, verdicts: Verdicts) -> None:
    """One worker makes 16 decks and draws them for the model, while somebody waits for edits and their previews."""
    for processes in (PROCFILE, ("web", "scheduler", "worker")):
        print(f"with {'an' if 'editor' in processes else 'no'} editor:")
        _drawing_on(processes, verdicts)


def _drawing_on(processes: tuple[str, ...], verdicts: Verdicts) -> None:
    with company(0, **DRAWING) as site:
        site.start(*processes)
        watcher = site.ask_for_a_deck("UWATCHER")
        site.wait_until_idle()

        def edit() -> float:
            started, previews = time.monotonic(), len(site.slack.shared(watcher.ts, ".png"))
            site.ask_for_a_plain_edit(watcher)
            eventually(lambda: len(site.slack.shared(watcher.ts, ".png")) > previews, 600)
            return _since(started)

        idle = statistics.median(edit() for _ in range(3))
        started, seen, loaded = time.monotonic(), site.model.pictures, []
        decks = [site.ask_for_a_deck(f"U{number}") for number in range(16)]
        while not all(map(site.answers, decks)):
            loaded.append(edit())
            time.sleep(2)
        crowded = _since(started)
        print(f"the decks took {crowded:.0f} s, and the model saw {site.model.pictures - seen} pictures")
        usual, slowest = statistics.median(loaded), max(loaded)
        print(f"a preview: {idle:.1f} s idle; of {len(loaded)} meanwhile, median {usual:.1f} s, most {slowest:.1f} s")
        verdicts.at_most("the slowest preview / the decks' time", slowest / crowded, 0.25)
        site.wait_until_idle()
        _audit(site, verdicts)


def fairness(options: argparse.Namespace, verdicts: Verdicts) -> None:
    with company(options.delay) as site:
        site.start(*PROCFILE)
        site.seconds_to_answer(site.ask_for_a_deck("UWARM"))
        alone = site.seconds_to_answer(site.ask_for_a_deck("UALONE"))
        backlog = [site.ask_for_a_deck("UHEAVY") for _ in range(100)]
        others = [site.ask_for_a_deck(f"U{number}") for number in range(4)]
        slowest = max(map(site.seconds_to_answer, others))
        done = sum(bool(site.answers(conversation)) for conversation in backlog)
        print(f"behind one person's 100 decks, four others took {slowest:.1f} s, when {done} of the 100 were done")
        verdicts.at_most("their time / a deck alone", slowest / alone, 2)


def throughput(options: argparse.Namespace, verdicts: Verdicts) -> None:
    with company(options.delay) as site:
        site.start(*PROCFILE)
        site.model.delay = 0
        work = [site.seconds_to_answer(site.ask_for_a_deck("U0")) for _ in range(3)][-1]
        site.model.delay = options.delay
        waited = site.seconds_to_answer(site.ask_for_a_deck("U0"))
        print(f"twelve slides: {waited:.1f} s with d = {options.delay:g} s, and {work:.1f} s with d = 0")
        verdicts.at_most("time beyond rendering and posting, in d", (waited - work) / options.delay, 7)
        for workers in (1, 2):
            site.start(*["worker"] * (workers - 1))
            started, calls = time.monotonic(), site.model.calls
            decks = [site.ask_for_a_deck(f"U{number % PEOPLE}") for number in range(64)]
            site.wait_until_idle()
            seconds, in_flight = _since(started), (site.model.calls - calls) * options.delay / _since(started)
            print(
                f"{workers} worker(s): {len(decks) * 60 / seconds:.0f} decks a minute, {in_flight:.0f} calls in flight"
            )
        _audit(site, verdicts)


def endurance(options: argparse.Namespace, verdicts: Verdicts) -> None:
    """One worker does it all, with the default encoder and the previews that need no LibreOffice."""
    with company(0.1, DECKMATE_PREVIEWS="approximate", DECKMATE_ENCODER="") as site:
        site.start("web", "scheduler", "worker")
        worker, jobs = site.processes[-1][1], 0
        sizes: dict[int, float] = {}
        while jobs < options.jobs:
            crowd(site, 64, 1)
            site.wait_until_idle()
            time.sleep(_SECONDS_TO_SETTLE)
            jobs = sum(len(conversation.expected) for conversation in site.conversations)
            sizes[jobs] = megabytes(worker.pid, "VmRSS")
            print(f"after {jobs} jobs: {sizes[jobs]:.0f} MB", flush=True)
        if len(later := list(sizes)[len(sizes) // 2 :]) > 1:
            slope = statistics.linear_regression(later, [sizes[count] for count in later]).slope
            verdicts.at_most("growth in the second half (MB in 200 jobs)", slope * 200, 2)
        verdicts.at_most("the worker's peak memory (MB)", megabytes(worker.pid, "VmHWM"), 500)
        _audit(site, verdicts)


def _judge_acknowledgements(site: Company, verdicts: Verdicts) -> None:
    acks = [seconds * 1000 for seconds in site.acknowledgements]
    print(f"{len(acks)} events: median {statistics.median(acks):.0f} ms, slowest {max(acks):.0f} ms")
    verdicts.at_most("acknowledgement, 99th percentile (ms)", _percentile(acks, 99), 300)


def _percentile(values: list[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def _audit(site: Company, verdicts: Verdicts) -> None:
    failures, wrongs = site.audit()
    for wrong in wrongs[:3]:
        print(wrong)
    verdicts.at_most("threads with anything lost, doubled or reordered", len(wrongs), 0)
    verdicts.at_most("failed requests", failures, 0)


def _since(started: float) -> float:
    return time.monotonic() - started


def main() -> None:
    parts = {part.__name__: part for part in (rush, burst, drawing, fairness, throughput, endurance)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--delay", type=float, default=3, help="seconds for each answer from the model")
    parser.add_argument("--threads", type=int, default=THREADS, help="how many the rush opens")
    parser.add_argument("--jobs", type=int, default=1000, help="how many the worker endures")
    parser.add_argument("--arrival", type=float, default=30, help="seconds over which the rush's threads open")
    parser.add_argument("--draw", action="store_true", help="have LibreOffice draw previews and reviews in the rush")
    options, verdicts = parser.parse_args(), Verdicts()
    for name in options.parts:
        print(f"\n{name}, begun at a load average of {os.getloadavg()[0]:.1f}", flush=True)
        parts[name](options, verdicts)
    sys.exit(verdicts.missed > 0)


if __name__ == "__main__":
    main()
