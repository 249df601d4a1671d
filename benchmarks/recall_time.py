"""The time of one recall among 100 and 10,000 conditional cards, against a bare search of vectors in memory.

python -m benchmarks.recall_time
"""

import itertools
import statistics
import time
from typing import Any

import numpy as np

from benchmarks.scratch import WORKSPACE, card, scratch_desk
from core.tables import Bucket, Card
from memory.encoder import vectors_of, wording
from memory.recall import keep_vectors, recall

SUBJECTS = "pricing hiring churn security budgets research logistics marketing audits partners".split()
PLACES = "Europe Brazil Japan Canada India Kenya Mexico Norway Spain Chile".split()
VERBS = "Show Explain Chart Summarise Compare List Skip Highlight Tabulate Forecast".split()
THINGS = "costs risks owners trends targets dates rivals savings lessons options".split()
QUERIES = [f"a deck on {subject} in {place}" for subject, place in zip(SUBJECTS, PLACES, strict=True)] * 3


def measure(desk: Any, count: int) -> float:
    person, encoder = str(count), desk.services.encoder
    wordings = itertools.islice(itertools.product(VERBS, THINGS, SUBJECTS, PLACES), count)
    with desk.database.write() as session:
        session.add_all(card(person, f"{verb} {what}", f"{topic} in {place}") for verb, what, topic, place in wordings)

    def ours(query: str) -> Any:
        with desk.database.read() as session:
            return recall(session, encoder, WORKSPACE, person, query, Bucket.ANY)

    started = time.perf_counter()
    first = ours(QUERIES[0])
    with desk.database.write() as session:
        keep_vectors(session, first)
    embedding = time.perf_counter() - started
    vectors = vectors_of(encoder, [row for row in desk.rows(Card) if row.person == person], wording)

    def bare(query: str) -> Any:
        return np.argsort(-(vectors @ encoder.encode([query])[0]))[:3]

    rounds = [[milliseconds(work, query) for work in (ours, bare)] for query in QUERIES]
    whole, least = map(statistics.median, zip(*rounds, strict=True))
    print(f"{count:,} cards: {whole:.1f} ms; bare search {least:.1f} ms; the first, which embeds, {embedding:.1f} s")
    return float(whole)


def milliseconds(work: Any, query: str) -> float:
    started = time.perf_counter()
    work(query)
    return (time.perf_counter() - started) * 1000


if __name__ == "__main__":
    with scratch_desk() as desk:
        print(f"Encoder: {desk.services.encoder.name}")
        few, many = measure(desk, 100), measure(desk, 10_000)
    print(f"A hundred times the cards take {many / few:.1f} times as long.")
