"""What a message teaches at once: the preferences that it states or takes back, and a verdict on the last answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.tables import Card, Job, Origin, Outcome, Reply, ReplyKind, Unconsolidated, now
from core.translation import N_, tr
from memory import cards, comparing, stating, taste
from memory.cards import Source
from memory.offline import sentences
from memory.offline.verdicts import verdict_in
from memory.preference import Preference
from memory.profiles import is_paused
from memory.proposals import is_said_in
from memory.stating import Added, Kinship
from workers.jobs.context import JobContext
from workers.jobs.reading import Reading, Wish
from workers.jobs.steps import Write
from workers.messaging.outbox import add_notice
from workers.offline.messages import split_message

PAUSED = N_("Learning is paused, so I didn't keep that. Say “resume learning” to turn it on.")
_MAY_STATE_PLAINLY = (Wish.REMEMBER, Wish.NEW_DECK, Wish.EDIT, Wish.ANSWER, Wish.REFRESH, Wish.CHAT, Wish.HELP)
# Jobs that make or edit a deck are queued when they end. These may give a reason or a decision all the same.
_WORTH_READING = (Wish.CHAT, Wish.ANSWER, Wish.REMEMBER, Wish.CANCEL, Wish.GO_BACK, Wish.UNDO)
_MOODS = {"pleased": 1.0, "displeased": -1.0, None: 0.0}
# A message beyond these sizes may hold pasted text.
_MOST_LINES, _MOST_CHARACTERS, _OPENING_CHARACTERS = 3, 1200, 400


@dataclass
class Heard:
    stated: list[Preference] = field(default_factory=list)
    dropped: list[Preference] = field(default_factory=list)
    doubtful: list[Preference] = field(default_factory=list)  # pasted text or a misreading perhaps, so only offered

    def __bool__(self) -> bool:
        return bool(self.stated or self.dropped or self.doubtful)


def hear(context: JobContext, reading: Reading) -> Heard:
    """Also notes in the reading what consolidation must know of the message."""
    heard = _from_the_model(context, reading) if reading.language else _from_patterns(context, reading)
    reading.stated = bool(heard.stated)
    reading.about_taste = [one.quote for one in (*heard.stated, *heard.dropped, *heard.doubtful)]
    reading.just_once = [one.quote for one in reading.tastes if one.lasts == "once"]
    with context.database.read() as session:
        reading.off_record = is_paused(session, context.job.workspace, context.job.person)
    return heard


def _from_the_model(context: JobContext, reading: Reading) -> Heard:
    message, heard = context.messages[-1], Heard()
    opening = _surely_their_own(message.text, reading.wish)
    # A small model finds rules in plain requests, so it is believed only of a message that does nothing else.
    is_believed = reading.wish is Wish.REMEMBER or not (context.model and context.model.routes_small)
    for one in reading.tastes:
        is_outright = is_believed and is_said_in(one.quote, opening)
        if one.lasts == "always" and is_said_in(one.quote, message.text):
            (heard.stated if is_outright else heard.doubtful).append(one.stated)
        elif one.lasts == "no_longer" and is_outright and reading.wish is not Wish.MEMORY:
            heard.dropped.append(one.stated)
    return heard


def _surely_their_own(text: str, wish: Wish) -> str:
    """Nothing marks where pasted text begins, so in a message that may bring some, it is only the first line."""
    lines = [line for line in text.split("\n") if line.strip()]
    may_bring_notes = len(text) > _MOST_CHARACTERS or (wish is not Wish.REMEMBER and len(lines) > _MOST_LINES)
    return lines[0][:_OPENING_CHARACTERS] if may_bring_notes else text


def _from_patterns(context: JobContext, reading: Reading) -> Heard:
    message = context.messages[-1]
    is_for_a_colleague = not message.addressed and message.text.startswith(("@", "<@"))
    if context.model or reading.wish not in _MAY_STATE_PLAINLY or is_for_a_colleague:
        return Heard()
    return Heard(sentences.lasting(message.text if reading.wish is Wish.REMEMBER else split_message(message.text)[0]))


def learning_from(context: JobContext, reading: Reading, heard: Heard) -> Write:
    """Makes and drops cards, and tells their owner. A contradiction must supersede now, so it is judged now."""
    stated = [] if reading.off_record else heard.stated
    kinships = _compared(context, stated, heard.dropped) if reading.language and heard else []
    source = source_of(context, by_a_model=reading.language is not None)
    verdict = _MOODS[reading.mood] if reading.language else verdict_in(context.messages[-1].text)

    def write(session: Session, job: Job) -> None:
        whose = job.workspace, job.person
        if heard.dropped:
            _drop(session, job, kinships[len(stated) :], was_all_they_said=reading.wish is Wish.REMEMBER and not stated)
        paused, added = reading.off_record or is_paused(session, *whose), Added()
        if paused and heard.stated:
            add_notice(session, job, tr(PAUSED))
        elif stated and reading.language:
            added = stating.add_compared(session, *whose, list(zip(stated, kinships, strict=False)), source)
        elif stated:
            added = stating.add(session, *whose, *stated, source=source)
        if added.cards:
            _tell_of(session, job, added)
        if heard.doubtful and not paused:
            offering(session, job, tr("Shall I remember this for your decks?"), heard.doubtful, source)
        # Having to say again what is already on a card counts against what was recalled.
        is_a_complaint = reading.wish is Wish.UNDO or len(added.new) < len(set(added.cards))
        taste.learn(session, job, -1.0 if is_a_complaint else verdict)
        if not paused and (reading.hand_edits or (reading.language and reading.wish in _WORTH_READING)):
            session.merge(Unconsolidated(workspace=job.workspace, job_id=job.id, person=job.person, created_at=now()))

    return write


def _compared(context: JobContext, stated: Sequence[Preference], dropped: Sequence[Preference]) -> list[Kinship]:
    assert context.model, "it has read the message"
    job = context.job
    with context.database.read() as session:
        held = cards.cards_of(session, job.workspace, job.person, context.messages[-1].sent_at)
    return comparing.compare(context.model, context.encoder, held, stated, dropped)


def _drop(session: Session, job: Job, kinships: Sequence[Kinship], was_all_they_said: bool) -> None:
    meant = [card for kinship in kinships for card in (*kinship.opposite, *kinship.same)]
    gone = cards.forget(session, job.workspace, job.person, meant)
    if gone:
        add_notice(session, job, "\n".join([tr("Forgotten:"), *bulleted(gone)]))
    elif was_all_they_said:
        add_notice(session, job, tr("I don't have a preference like that for you."))


def _tell_of(session: Session, job: Job, added: Added) -> None:
    new = [card for card in added.new if card not in added.superseded]
    lines = [tr("I'll remember this for your decks:"), *bulleted(new)] if new else [tr("I have that already.")]
    lines += [tr("It replaces “{preference}”.", preference=Preference.of(card).shown) for card in added.superseded]
    lines += [tr("To take it back, say “forget that”.")] if new else []
    add_notice(session, job, "\n".join(lines), {"remembered": [card.id for card in new]} if new else {})


def offering(session: Session, job: Job, question: str, preferences: Sequence[Preference], source: Source) -> None:
    offered = stating.offer(session, job.workspace, job.person, preferences, source)
    lines = [question]
    for number, preference in enumerate(preferences, 1):
        seen = f" ({preference.quote})" if source.origin is Origin.DECKS else ""
        lines.append(f"{number}. {preference.shown}{seen}")
    lines.append(tr("Say “remember those”, or tell me which.") if len(offered) > 1 else tr("If so, say “remember it”."))
    add_notice(session, job, "\n".join(lines), {"offered": [card.id for card in offered]})


def just_remembered(context: JobContext) -> tuple[list[int], bool]:
    """The cards that the thread's last request made, if it was this person's, and whether it also changed the deck."""
    job = context.job
    earlier = select(Job).where(Job.thread_id == job.thread_id, Job.id < job.id, Job.outcome != Outcome.IGNORED)
    with context.database.read() as session:
        last = session.scalar(earlier.order_by(Job.id.desc()).limit(1))
        if last is None or last.person != job.person:
            return [], False
        notices = session.scalars(select(Reply.details).filter_by(job_id=last.id, kind=ReplyKind.NOTICE))
        return [card for details in notices for card in details.get("remembered", [])], last.outcome is Outcome.REVISED


def taking_back(card_ids: Sequence[int]) -> Write:
    def write(session: Session, job: Job) -> None:
        gone = cards.take_back(session, job.workspace, job.person, card_ids)
        add_notice(
            session, job, "\n".join([tr("Forgotten:"), *bulleted(gone)]) if gone else tr("That is forgotten already.")
        )

    return write


def source_of(context: JobContext, by_a_model: bool, origin: Origin = Origin.WORDS) -> Source:
    job, message = context.job, context.messages[-1]
    is_public = not context.thread.private
    return Source(job.channel, [message.id], job.thread_id, job.id, is_public, message.sent_at, origin, by_a_model)


def bulleted(some: Sequence[Card]) -> list[str]:
    return [f"• {Preference.of(card).shown}" for card in some]
