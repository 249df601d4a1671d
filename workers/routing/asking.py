"""Have the model read a message: one small call, which also plans an edit."""

import hashlib
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.tables import Attachment, Role
from core.text import clip_tokens
from memory.proposals import Taste, is_said_in
from workers.creation.file_roles import unsettled
from workers.discussions.pointing import Places, Read, local_time
from workers.jobs.reading import Plan, Reading, Wish
from workers.learning.talk import open_offer
from workers.revision.listing import listing
from workers.routing.situation import Situation

_EARLIER_TURNS = 4
_LISTING_TOKENS = 2500
_MEANINGS = {
    Wish.APPROVE: "accepts your outline as it is",
    Wish.AGREE: "says yes to your question",
    Wish.ANSWER: "answers your question, wants your outline changed, or gives you material for it",
    Wish.CANCEL: "calls off the request that is waiting",
    Wish.EDIT: "wants anything in the deck changed, added or removed, or the deck cut, translated, restyled, moved to "
    "another template or redone for another client; gives a correction or new figures; wants part of an earlier "
    "version back",
    Wish.QUESTION: "asks about this deck, its figures, sources or versions, or for your opinion of it, and no change",
    Wish.REFRESH: "wants the deck's figures brought up to date from a spreadsheet, as for a new period",
    Wish.UNDO: "wants the whole of your last change taken back",
    Wish.GO_BACK: "wants an earlier version of the whole deck, by its number",
    Wish.PDF: "wants the deck as a PDF",
    Wish.NEW_DECK: "wants a new deck, or gives a topic or material for one. If there is a deck: a second, separate one",
    Wish.UPLOAD: "only hands you the attached file as the current version of the deck",
    Wish.WRONG_FILE: "says that the file was attached by mistake",
    Wish.RETRY: "wants you to try the stopped request again",
    Wish.REMEMBER: "only tells you their own taste for decks in general, or takes a preference back",
    Wish.MEMORY: "asks what you remember of them, or wants it all forgotten, or learning paused or resumed",
    Wish.PAST_WORK: "asks about decks, decisions or facts from other threads, or wants an earlier deck found",
    Wish.LEARN_STYLE: "wants you to learn their style from decks of theirs",
    Wish.SCHEDULE: "wants a deck made or refreshed regularly, or is about such a schedule",
    Wish.HELP: "asks what you can do, or how to use you",
    Wish.CHAT: "asks nothing of you",
}
_ABOUT_THE_DECK = (Wish.EDIT, Wish.QUESTION)


class FileRole(BaseModel):
    """deck: the one to work on. template: only its look is wanted. source: its content is material."""

    file: str
    role: Literal["deck", "template", "source", "unclear"]


def ask_model(model: Model, situation: Situation, wishes: list[Wish] | None = None) -> Reading:
    """Also settles what each attached PowerPoint file is for, where the message says."""
    context, wishes = situation.context, wishes or _possible(situation)
    files = unsettled(context.attachments)
    shown = situation.deck_in_view if Wish.EDIT in wishes else None
    menu = "\n".join(f"{wish}: {_MEANINGS[wish]}" for wish in wishes)
    question = [context.quoted_history(_EARLIER_TURNS)]
    if shown:
        slides = listing(shown.deck, min(_LISTING_TOKENS, model.share(0.2, quick=True)))
        question.insert(0, quoted("slides", slides))
    places = Places.of(context)
    question += [places.for_prompt()] if places.links else []
    question += [_facts(situation), quoted("message", clip_tokens(situation.message.text, model.share(0.3, True)))]

    def review(answer: Any) -> str | None:
        plan = getattr(answer, "plan", None)
        if shown and answer.wants == Wish.EDIT and plan is None:
            return "An edit needs a plan."
        if fault := _fault_in_tastes(answer, situation) or places.fault_in(getattr(answer, "read", None) or []):
            return fault
        unknown = {one.file for one in getattr(answer, "files", [])} - {file.name for file in context.attachments}
        return f"No file is called {min(unknown)}." if unknown else None

    answer: Any = model.ask(
        _shape(tuple(wishes), has_deck=shown is not None, has_files=bool(files), has_places=bool(places.links)),
        instructions(__name__, "route").replace("{menu}", menu),
        question,
        review,
        branch=f"route-{hashlib.sha256(menu.encode()).hexdigest()[:8]}",
        quick=True,
    )
    wish, read = Wish(answer.wants), getattr(answer, "read", None)
    if wish not in (Wish.CHAT, Wish.LEARN_STYLE):
        _assign_roles(situation, files, getattr(answer, "files", []))
    return Reading(
        wish=wish,
        language=answer.language,
        plan=getattr(answer, "plan", None) if wish in _ABOUT_THE_DECK else None,
        planned_on=shown.digest if shown else "",
        version=getattr(answer, "version", None),
        reply=answer.reply,
        pointers=None if read is None else places.chosen(read),
        draws_on_earlier=answer.reuses,
        tastes=answer.tastes,
        mood=answer.mood,
    )


def _fault_in_tastes(answer: Any, situation: Situation) -> str | None:
    message = situation.message
    tastes: list[Taste] = answer.tastes
    for taste in tastes:
        if not is_said_in(taste.quote, message.text):
            return f"“{taste.quote}” is not among the writer's own words in this message."
        if taste.until and taste.until < local_time(situation.context).date():
            return f"{taste.until} has passed."
        if taste.problem:
            return taste.problem
    if answer.wants == Wish.REMEMBER and all(taste.lasts == "once" for taste in tastes):
        return "remember needs a taste that lasts, or one that is taken back."
    return None


@cache
def _shape(wishes: tuple[Wish, ...], has_deck: bool, has_files: bool, has_places: bool) -> type[BaseModel]:
    """Only the choices and fields that make sense just now."""
    choice: Any = Literal[tuple(wish.value for wish in wishes)]
    fields: dict[str, Any] = {
        "wants": (choice, ...),
        "language": (str, Field("en", description="ISO code of the language that the writer is using", max_length=12)),
        "tastes": (list[Taste], Field([], max_length=20)),
        "mood": (
            Literal["pleased", "displeased"] | None,
            Field(None, description="only for outright praise or complaint"),
        ),
        "reuses": (bool, Field(False, description="they want figures or slides from a deck in another thread")),
    }
    if has_deck:
        fields["plan"] = (Plan | None, Field(None, description="for edit and question"))
    if Wish.GO_BACK in wishes:
        fields["version"] = (int | None, Field(None, description="for go_back", ge=0, lt=10**6))
    if has_files:
        fields["files"] = (list[FileRole], Field([], description="for each attached PowerPoint file"))
    if has_places:
        about_places = (
            "the places whose messages or files they want used. Left out, a new deck takes any discussion that you "
            "were called into, and linked messages and files"
        )
        fields["read"] = (list[Read] | None, Field(None, description=about_places))
    about_help = (
        "for help only: a brief answer in their language. You make decks from a topic, files or pictures, on any "
        "template, or from a Slack thread or channel, also on a schedule; change anything in any .pptx; "
        "refresh figures from a spreadsheet; remember lasting preferences; "
        'and know "undo", "history" and "pdf"'
    )
    fields["reply"] = (str, Field("", description=about_help))
    return create_model("Reading", **fields)


def _possible(situation: Situation) -> list[Wish]:
    version, has_deck = situation.context.version, situation.has_deck
    is_a_chat = situation.context.chat is not None
    has_history = bool(version and version.undo_to)
    conditions = {
        Wish.APPROVE: situation.awaits_approval,
        Wish.AGREE: situation.awaits_consent,
        Wish.ANSWER: situation.waiting is not None and not situation.awaits_consent,
        Wish.CANCEL: situation.waiting is not None,
        Wish.QUESTION: has_deck,
        Wish.REFRESH: has_deck and (situation.has_spreadsheet or is_a_chat),
        Wish.SCHEDULE: is_a_chat,
        Wish.UNDO: has_history,
        Wish.GO_BACK: has_history,
        Wish.PDF: has_deck,
        # As a new request, an answer about files would have lost them.
        Wish.NEW_DECK: not situation.asked_about_files,
        Wish.UPLOAD: situation.attached_deck is not None,
        Wish.WRONG_FILE: situation.was_asked_about,
        Wish.RETRY: situation.stopped is not None,
    }
    return [wish for wish in _MEANINGS if conditions.get(wish, True)]


def _facts(situation: Situation) -> str:
    context = situation.context
    facts = ["The message is addressed to you." if situation.message.addressed else "The message doesn't mention you."]
    facts.append("Its writer started this thread." if situation.from_the_owner else "Its writer is a colleague.")
    facts.append(f"It was sent on {local_time(context):%A %Y-%m-%d}.")
    if open_offer(context):
        facts.append("You have offered to remember some preferences of the writer's. An answer to that is memory.")
    if context.version:
        facts.append(f"The thread's deck is at v{context.version.number}.")
    elif not situation.has_deck:
        facts.append("This thread has no deck yet.")
    if situation.waiting:
        asked = quoted("question", clip_tokens(situation.waiting.question or "", 200))
        facts.append(f"You are waiting for a reply to:\n{asked}")
    if situation.was_asked_about:
        first = quoted("first", clip_tokens(context.messages[0].text, 200))
        facts.append(f"You asked what the attachment is for, which came with:\n{first}")
    if context.attachments:
        facts.append(quoted("attached", clip_tokens("\n".join(file.name for file in context.attachments), 300)))
    return "\n".join(facts)


def _assign_roles(situation: Situation, files: list[Attachment], answers: list[FileRole]) -> None:
    roles = {answer.file: Role(answer.role) for answer in answers if answer.role != "unclear"}
    for file in files:
        if file.name in roles:
            situation.assign(file, roles[file.name])
