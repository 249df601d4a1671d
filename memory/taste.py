"""A person's long-term and short-term vectors, learned from how they answer what was recalled for them.

Both are sums of cards' vectors, so each is held as a weight per card. A card that is forgotten drops out of the sum,
and a new encoder inherits what the old one learned.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from itertools import pairwise

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.tables import Intent, Job, Message, TasteUpdate
from memory.profiles import is_paused

LONG_WEIGHT, SHORT_WEIGHT = 2.0, 5.0
# From `benchmarks/recall.py --tune`. The rates in VARS, 0.01 and 0.05, are too small to change a choice here.
LONG_RATE, SHORT_RATE = 1.0, 1.0
SHORT_DECAY, BASELINE_RATE = 0.9, 0.05
# Bounds both the cost of a recall and how far the long-term vector can grow.
_MAX_UPDATES = 300
_IDLE = timedelta(minutes=30)

_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|`[^`]*`')
_CLAUSE_END = re.compile(r"[.,;:!?\n]| [-–—] |\bbut\b")
_GOOD = (
    "(?:good|great|perfect|excellent|brilliant|lovely|nice|awesome|better|right|spot on"
    "|what i (?:wanted|meant|asked for|needed))"
)
_VERY = "(?:(?:very|really|so|much|just|exactly|quite|all|still|totally) )*"
# A verdict is a clause of its own. Elsewhere these words are part of a request: "no more than 3", "a nice chart".
_SUBJECT = "(?:(?:that|this|it|these|they)(?:'s|'re| is| are| looks?)? |looks )?"
_COMPLAINT = re.compile(
    rf"{_SUBJECT}{_VERY}(?:no|nope|ugh|wrong|bad|worse|awful|terrible|ugly|(?:not|no|isn't|aren't) {_VERY}{_GOOD})"
    r"(?: at all| again)?$"
    r"|.*\b(?:i (?:already |just )?told you|i (?:didn't|did not|never) ask|i (?:don't|do not) like|i hate)\b"
)
_APPROVAL = re.compile(
    rf"(?!right$){_SUBJECT}{_VERY}{_GOOD}(?: (?:job|work|now|thanks|thank you))?$"
    r"|(?:i )?love (?:it|this|that)$|lgtm$|ship it$"
)
_THANKS = re.compile(r"(?:ok |okay |many )?(?:thanks|thank you|thx|cheers)\b|.* (?:thanks|thx)$(?<!no thanks)")
_CHEER = re.compile(r"👍|🎉|:(?:\+1|thumbsup|tada):")


def reward(text: str, undone: bool = False, restated: bool = False, new_topic: bool = False) -> float:
    """From -1 to 1: what a message suggests of the answer before it."""
    said = _QUOTED.sub(" ", text).casefold().replace("’", "'")
    clauses = [" ".join(re.findall(r"[\w']+", clause)) for clause in _CLAUSE_END.split(said)]
    if undone or restated or any(map(_COMPLAINT.match, clauses)):
        value = -1.0
    elif any(map(_APPROVAL.match, clauses)):
        value = 1.0
    else:
        value = 0.5 if any(map(_THANKS.match, clauses)) or _CHEER.search(said) else 0.0
    return value / 2 if new_topic else value


def gate(reward: float, match: float) -> float:
    """How much of a reward is owed to recall. A complaint about well-matched cards is probably about the writing."""
    if reward < -0.5 and match < 0.2:
        return 0.9
    if reward < -0.5 and match > 0.5:
        return 0.2
    if reward > 0.5:
        return 0.6 if match > 0.4 else 0.3
    return 0.5


def learn(session: Session, job: Job, text: str, undone: bool, restated: bool) -> None:
    """Score what was last recalled for this person in this thread, if this job's message is their next."""
    mine = select(TasteUpdate).filter_by(workspace=job.workspace, person=job.person, thread_id=job.thread_id)
    update = session.scalar(mine.where(TasteUpdate.job_id < job.id).order_by(TasteUpdate.job_id.desc()).limit(1))
    if update is None or update.reward is not None:
        return
    if is_paused(session, job.workspace, job.person):
        session.delete(update)
        return
    update.reward = reward(text, undone, restated, new_topic=job.intent is Intent.CREATE)
    update.source_messages = [*update.source_messages, job.message_id]


def leaning(session: Session, workspace: str, person: str, thread_id: int | None) -> dict[int, float]:
    """Both vectors, weighted and added, as a weight by card id."""
    mine = select(TasteUpdate).filter_by(workspace=workspace, person=person).where(TasteUpdate.reward.is_not(None))
    updates = session.scalars(mine.order_by(TasteUpdate.job_id.desc()).limit(_MAX_UPDATES)).all()
    current = _session_messages(session, thread_id) if updates and thread_id is not None else set()
    return _replay(reversed(updates), current)


def _replay(updates: Iterable[TasteUpdate], session_messages: set[int]) -> dict[int, float]:
    long: dict[int, float] = defaultdict(float)
    short: dict[int, float] = {}
    baseline = 0.0
    for update in updates:
        value = update.reward or 0.0
        size = gate(value, update.match) * (value - baseline)
        baseline += BASELINE_RATE * (value - baseline)
        step = {int(card): size * weight for card, weight in update.weights.items()}
        for card, change in step.items():
            long[card] += LONG_RATE * change
        if update.source_messages[-1] in session_messages:
            short = {card: SHORT_DECAY * short.get(card, 0) + SHORT_RATE * step.get(card, 0) for card in short | step}
    return {card: LONG_WEIGHT * weight + SHORT_WEIGHT * short.get(card, 0) for card, weight in long.items()}


def _session_messages(session: Session, thread_id: int) -> set[int]:
    """The thread's messages since it was last idle."""
    newest_first = select(Message.id, Message.sent_at).filter_by(thread_id=thread_id).order_by(Message.id.desc())
    messages = session.execute(newest_first).all()
    ids = {message.id for message in messages[:1]}
    for later, earlier in pairwise(messages):
        if later.sent_at - earlier.sent_at > _IDLE:
            break
        ids.add(earlier.id)
    return ids
