"""Turn one person's new sessions into long-term memory, all or nothing.

The model and the encoder are consulted with no transaction open. What they said is then applied in one that
commits only if nobody changed or erased the person's memory meanwhile.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.database import Database
from core.tables import Card, CardStatus, Signal
from memory import cards, forgetting, graph, habits, house, journal, profiles
from memory.comparing import Judge, Verdict
from memory.journal import Episode
from memory.preference import Preference

_TRIES = 3
# Only the latest requests can found a habit, which bounds the cost of a run.
_LOOSE_REQUESTS = 300


@dataclass
class Backlog:
    episodes: list[Episode]
    finish: Callable[[Session, "Outcome"], None]  # called last, in the same transaction


@dataclass
class Outcome:
    sessions: int = 0
    settled: int = 0
    inferred: list[Card] = field(default_factory=list)


class _Overtaken(Exception):
    pass


def consolidate(
    database: Database, judge: Judge, workspace: str, person: str, read_backlog: Callable[[Session], Backlog]
) -> Outcome | None:
    """None if the person's memory kept changing. Their sessions are then left for the next run."""
    for _ in range(_TRIES):
        with database.read() as session:
            epoch = profiles.epoch(session, workspace, person)
            backlog = read_backlog(session)
            run = _Run(session, workspace, person, backlog.episodes)
        run.consult(judge)
        try:
            with database.write() as session:
                if profiles.touch(session, workspace, person) != epoch:
                    raise _Overtaken
                outcome = run.apply(session)
                backlog.finish(session, outcome)
            return outcome
        except _Overtaken:
            continue
    return None


class _Run:
    def __init__(self, session: Session, workspace: str, person: str, episodes: Sequence[Episode]) -> None:
        self._workspace, self._person, self._episodes = workspace, person, episodes
        self._undone = {job for episode in episodes for job in episode.undone_jobs}
        self._local = {job for episode in episodes for job in episode.local_jobs}
        standing = cards.owned(workspace, person).where(Card.status != CardStatus.SUPERSEDED)
        self._held = list(session.scalars(standing))
        self._provisional = [card for card in self._held if card.status is CardStatus.PROVISIONAL]
        self._requests = [
            source.signal(workspace, person, preference, lasting=False)
            for episode in episodes
            for preference, source in episode.requests
            if source.job_id not in self._undone
        ]
        loose = select(Signal).filter_by(workspace=workspace, person=person, card_id=None).order_by(Signal.id.desc())
        earlier = session.scalars(loose.limit(_LOOSE_REQUESTS)).all() if self._requests else []
        self._loose = [signal for signal in reversed(earlier) if signal.job_id not in self._undone]
        self._verdicts: dict[Card | Signal, list[tuple[Card, Verdict]]] = {}
        self._habits: list[tuple[list[Signal], str]] = []

    def consult(self, judge: Judge) -> None:
        for card in self._provisional:
            older = [other for other in self._held if other.id < card.id and other.bucket is card.bucket]
            self._verdicts[card] = judge.against(card, older)
        worded = [signal for signal in self._requests if not signal.setting]
        for signal in worded:
            self._verdicts[signal] = judge.against(signal, [c for c in self._held if habits.bears_on(signal, c)])
        fresh = [s for s in worded if all(verdict is not Verdict.SAME for _, verdict in self._verdicts[s])]
        free = [*(signal for signal in self._loose if not signal.setting), *fresh]
        for signal in reversed(fresh):
            habit = (
                judge.habit(signal, [s for s in free if s is not signal], habits.FEWEST_THREADS)
                if signal in free
                else None
            )
            if habit and len({member.thread_id for member in habit[0]}) >= habits.FEWEST_THREADS:
                self._habits.append(habit)
                free = [other for other in free if other not in habit[0]]

    def apply(self, session: Session) -> Outcome:
        session.add_all([*self._held, *self._loose])
        undone = select(Signal).filter_by(workspace=self._workspace, person=self._person, lasting=False)
        forgetting.erase_signals(session, session.scalars(undone.where(Signal.job_id.in_(self._undone))).all())
        self._held = [card for card in self._held if card in session]
        said = select(Signal.gist).where(Signal.card_id.in_([card.id for card in self._provisional]))
        gists = {*session.scalars(said), *(signal.gist for signal in self._requests)}
        for card in self._provisional:
            self._settle(session, card)
        founded = [self._weigh(session, signal) for signal in self._requests]
        founded += [habits.found(session, members, rule, self._held) for members, rule in self._habits]
        self._write_journal(session)
        terms = {relation.subject.casefold() for episode in self._episodes for relation in episode.relations}
        house.propose(session, self._workspace, set(filter(None, gists)), terms)
        inferred = [card for card in founded if card and card in self._held and card.confidence > cards.APPLIES_ABOVE]
        return Outcome(len(self._episodes), len(self._provisional), inferred)

    def _settle(self, session: Session, card: Card) -> None:
        card.status = CardStatus.SETTLED
        for older, verdict in self._verdicts[card]:
            if older in self._held and card in self._held:
                self._held.remove(cards.reconcile(session, card, older, same=verdict is Verdict.SAME))

    def _weigh(self, session: Session, signal: Signal) -> Card | None:
        """Count a request for or against the cards that there are. A typed one may also complete a habit."""
        wish = Preference.of(signal)
        # One red title says nothing against navy for the rest.
        may_contradict = signal.job_id not in self._local
        if signal.setting and may_contradict:
            self._drop_earlier_word(session, signal)
        session.add(signal)
        verdicts = dict(self._verdicts.get(signal, []))
        for card in [card for card in self._held if habits.bears_on(signal, card)]:
            held = Preference.of(card)
            if wish.repeats(held) or verdicts.get(card) is Verdict.SAME:
                habits.support(session, card, signal)
            elif may_contradict and (wish.contradicts(held) or verdicts.get(card) is Verdict.OPPOSITE):
                habits.contradict(session, card, signal)
        self._held = [card for card in self._held if card in session]
        if not signal.setting or signal.card_id:
            return None
        self._loose.append(signal)
        same = [one for one in self._loose if one.setting == signal.setting and not one.card_id]
        by_bucket = defaultdict(list)
        for one in same:
            by_bucket[one.bucket].append(one)
        for group in (by_bucket[signal.bucket], same):
            if habit := habits.found(session, group, str(wish.setting), self._held):
                return habit
        return None

    def _drop_earlier_word(self, session: Session, signal: Signal) -> None:
        """Someone who tries red and then settles on blue has asked that deck for blue."""
        wish = Preference.of(signal)
        for earlier in [one for one in self._loose if one.thread_id == signal.thread_id and not one.card_id]:
            if wish.contradicts(Preference.of(earlier)):
                session.flush()
                session.delete(earlier)
                self._loose.remove(earlier)

    def _write_journal(self, session: Session) -> None:
        for episode in self._episodes:
            if episode.entry.text:
                session.add(episode.entry)
            graph.observe(session, episode.entry, episode.relations)
        for channel in {episode.entry.channel for episode in self._episodes}:
            journal.summarise(session, self._workspace, self._person, channel)
