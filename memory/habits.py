"""The gate between a request for one deck and a card: the same person must make it in three threads."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.tables import Bucket, Card, CardStatus, Signal
from memory import cards
from memory.preference import Preference
from memory.retention import AT_FIRST, believed

FEWEST_THREADS = 3


def bears_on(signal: Signal, card: Card) -> bool:
    return card.bucket in (Bucket.ANY, signal.bucket) and not card.condition


def support(session: Session, card: Card, signal: Signal) -> None:
    signal.card_id = card.id
    reweigh(session, card)


def contradict(session: Session, card: Card, signal: Signal) -> None:
    """By a copy, since the request itself may yet found a card of its own. Only a statement ends a stated card."""
    if not card.stated:
        place = {"thread_id": signal.thread_id, "job_id": signal.job_id, "created_at": signal.created_at}
        words = Preference.of(signal).columns()
        session.add(Signal(**signal.lineage(), **place, **words, lasting=False, supports=False, card_id=card.id))
        reweigh(session, card)


def found(session: Session, signals: Sequence[Signal], wording: str, held: list[Card]) -> Card | None:
    """A card, if these requests for one thing come from enough threads. `held` is the person's cards, and gains it."""
    if len({signal.thread_id for signal in signals}) < FEWEST_THREADS:
        return None
    buckets = {signal.bucket for signal in signals}
    card = cards.card_from(signals[-1])
    card.action, card.bucket = wording, buckets.pop() if len(buckets) == 1 else Bucket.ANY
    habit = Preference.of(card)
    rivals = [one for one in held if (other := Preference.of(one)).scope == habit.scope and habit.contradicts(other)]
    if any(rival.stated for rival in rivals):
        return None
    card.status, card.stated, card.confidence = CardStatus.SETTLED, False, AT_FIRST
    session.add(card)
    session.flush()
    for signal in signals:
        signal.card_id = card.id
    for rival in rivals:
        cards.supersede(rival, card)
        held.remove(rival)
    held.append(card)
    reweigh(session, card)
    return card


def reweigh(session: Session, card: Card) -> bool:
    """Work a card out again from its evidence. False if that is no longer enough, and the card has gone."""
    signals = session.scalars(select(Signal).filter_by(card_id=card.id).order_by(Signal.created_at, Signal.id)).all()
    # A thread counts once, by its last word.
    by_thread = list({signal.thread_id: signal.supports for signal in signals if not signal.lasting}.values())
    card.stated = any(signal.lasting for signal in signals)
    if not card.stated and sum(by_thread) < FEWEST_THREADS:
        for signal in signals:
            signal.card_id = None if signal.supports else card.id
        cards.withdraw(session, card)
        return False
    founded = [place for place, supports in enumerate(by_thread) if supports][:FEWEST_THREADS]
    card.confidence = 1.0 if card.stated else believed(by_thread[founded[-1] + 1 :])
    card.source_messages = sorted({message for signal in signals for message in signal.source_messages})
    card.channel = next(signal.channel for signal in signals if signal.supports)
    return True
