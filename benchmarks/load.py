"""200 threads from 50 people, on the Procfile's processes, PostgreSQL and Redis. Slack and the model are stand-ins.

python -m benchmarks.load [rush] [fairness] [throughput] [endurance]
"""

import argparse
import random
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.verdicts import Verdicts
from tests.support.company import Company, company

PEOPLE, THREADS = 50, 200
PROCFILE = ("web", "scheduler", "worker", "editor")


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
    with company(options.delay, DECKMATE_PREVIEWS=options.previews) as site:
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
            arriving = pool.submit(crowd, site, THREADS, options.arrival)
            while not arriving.done() or site.unfinished() > THREADS // 4:
                time.sleep(2)
                loaded.append(edit())
            arriving.result()
        site.wait_until_idle()
        requests = sum(len(conversation.expected) for conversation in site.conversations)
        print(f"{THREADS} threads opened within {options.arrival:g} s: {requests} requests in {_since(started):.0f} s")
        acks = [seconds * 1000 for seconds in site.acknowledgements]
        print(f"{len(acks)} events: median {statistics.median(acks):.0f} ms, slowest {max(acks):.0f} ms")
        verdicts.at_most("acknowledgement, 99th percentile (ms)", statistics.quantiles(acks, n=100)[98], 300)
        usual = statistics.median(loaded)
        print(f"plain edit: {idle:.2f} s idle; under load, median {usual:.2f} s of {len(loaded)}")
        verdicts.at_most("plain edit under load / idle, median", usual / idle, 3)
        verdicts.at_most("plain edit under load / idle, 9 in 10", statistics.quantiles(loaded, n=10)[8] / idle, 3)
        verdicts.at_most("plain edit under load / idle, slowest", max(loaded) / idle, 3)
        _audit(site, verdicts)
        print("CPU seconds:", ", ".join(f"{name} {_cpu_seconds(process.pid):.0f}" for name, process in site.processes))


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
        while jobs < 1000:
            crowd(site, 64, 1)
            site.wait_until_idle()
            jobs = sum(len(conversation.expected) for conversation in site.conversations)
            print(f"after {jobs} jobs: {_megabytes(worker.pid, 'VmRSS'):.0f} MB", flush=True)
        verdicts.at_most("the worker's peak memory (MB)", _megabytes(worker.pid, "VmHWM"), 500)
        _audit(site, verdicts)


def _audit(site: Company, verdicts: Verdicts) -> None:
    failures, wrongs = site.audit()
    for wrong in wrongs[:3]:
        print(wrong)
    verdicts.at_most("threads with anything lost, doubled or reordered", len(wrongs), 0)
    verdicts.at_most("failed requests", failures, 0)


def _since(started: float) -> float:
    return time.monotonic() - started


def _megabytes(pid: int, name: str) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[name].split()[0]) / 1024


def _cpu_seconds(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / 100


def main() -> None:
    parts = {part.__name__: part for part in (rush, fairness, throughput, endurance)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--delay", type=float, default=3, help="seconds for each answer from the model")
    parser.add_argument("--arrival", type=float, default=30, help="seconds over which the rush's threads open")
    parser.add_argument("--previews", default="off", help="DECKMATE_PREVIEWS, for the rush")
    options, verdicts = parser.parse_args(), Verdicts()
    for name in options.parts:
        print(f"\n{name}", flush=True)
        parts[name](options, verdicts)
    sys.exit(verdicts.missed > 0)


if __name__ == "__main__":
    main()
