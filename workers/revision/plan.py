"""PLAN: turn a message into a contract."""

from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.style import Attribute, Setting, TextRole
from core.tables import Outcome, Stage
from core.text import clip_tokens, shorten
from slides.deck import Deck
from slides.snapshot import Slide
from workers.context import JobContext
from workers.figures import KnownFigures
from workers.revision import quick
from workers.revision.contract import (
    EVERY_PART,
    Change,
    Contract,
    Part,
    Replacement,
    Rewrite,
    StyleChange,
    Unclear,
    slide_ids,
)
from workers.revision.selection import operations_for
from workers.sources.material import best_matches, within_budget
from workers.steps import Advance, Finish, Step, Wait

_NEEDS_MODEL = (
    "That needs a model, and none is set up here, so I changed nothing. I can make plain edits, such as:\n"
    "• change the title of slide 3 to “Europe leads”\n"
    "• replace “Q3” with “Q4”\n"
    "• make all titles navy"
)
_TITLES_TOKENS, _DETAIL_TOKENS, _DETAILED_SLIDES = 2000, 1200, 14
_TEXT_ROLES: tuple[TextRole, ...] = ("title", "subtitle", "body")


class _Style(BaseModel):
    do: Literal["style"]
    slides: list[int]
    part: TextRole | Literal["all"]
    attribute: Attribute
    value: str = Field(description="English colour name or hex; points, bigger or smaller; on or off; font; alignment")
    only_line: str | None = Field(None, description="words from one line, if only that line is meant")


class _Replace(BaseModel):
    do: Literal["replace"]
    slides: list[int]
    old: str = Field(min_length=1)
    new: str


class _Write(BaseModel):
    do: Literal["write"]
    slides: list[int]
    part: Part | Literal["all"]
    instruction: str


class _Other(BaseModel):
    do: Literal["other"]


class _Ask(BaseModel):
    do: Literal["ask"]
    question: str


class Plan(BaseModel):
    changes: list[_Style | _Replace | _Write | _Other | _Ask] = Field(min_length=1, max_length=12)


class _Unsupported(Exception):
    pass


def run(context: JobContext) -> Step:
    assert context.version is not None, "INIT sends a message here only when the thread has a deck"
    deck = Deck(context.load(context.version.digest))
    try:
        changes = quick.read(context.messages[-1].text, deck)
        if isinstance(changes, Unclear):
            raise changes
        by_model = changes is None
        if changes is None:
            if context.model is None:
                return Finish(Outcome.UNCHANGED, _NEEDS_MODEL, private=_may_be_chat(context))
            changes = _ask(context.model, context, deck)
        for change in changes:
            operations_for(change, deck)
    except Unclear as question:
        return Wait(str(question))
    except _Unsupported:
        limit = "I can change wording, speaker notes and the style of text, but not slides, charts, pictures or layout."
        return Finish(Outcome.UNCHANGED, f"{limit} I changed nothing.")
    return Advance(Stage.ACT, announce=by_model, result=Contract.binding(deck, changes))


def _may_be_chat(context: JobContext) -> bool:
    return not context.messages[0].addressed and context.job.person != context.thread.owner


def _ask(model: Model, context: JobContext, deck: Deck) -> list[Change]:
    known = KnownFigures([context.request, *(slide.text for slide in deck.slides)])

    def review(plan: Plan) -> str | None:
        try:
            for change in _changes(plan, deck, known):
                operations_for(change, deck)
        except Unclear as problem:
            return None if any(isinstance(step, _Ask) for step in plan.changes) else f"{problem} Correct it, or ask."
        except _Unsupported:
            pass
        return None

    asked = f"\nYou asked: {context.job.question}" if len(context.messages) > 1 else ""
    question = f"{_overview(deck, context.request)}\n{context.quoted_history(2)}{context.quoted_request}{asked}"
    return _changes(model.ask(Plan, instructions(__name__, "plan"), question, review), deck, known)


def _overview(deck: Deck, request: str) -> str:
    """Every title, and the text of the slides most likely meant, so that the prompt barely grows with the deck."""
    slides = deck.slides
    likely = best_matches(request, [f"{slide.number}\n{slide.text}" for slide in slides])
    detailed = range(len(slides)) if len(slides) <= _DETAILED_SLIDES else likely[: _DETAILED_SLIDES // 2]
    details = dict(zip(detailed, within_budget([_gist(slides[i]) for i in detailed], _DETAIL_TOKENS), strict=True))
    headings = within_budget([_heading(slide) for slide in slides], _TITLES_TOKENS)
    lines = (f"{heading}: {details[i]}" if details.get(i) else heading for i, heading in enumerate(headings))
    return quoted("deck", clip_tokens("\n".join(lines), _TITLES_TOKENS + _DETAIL_TOKENS + 300))


def _heading(slide: Slide) -> str:
    holds = dict.fromkeys([*slide.objects, *(shape.role for shape in slide.with_role("table"))])
    return f'{slide.number}. "{shorten(slide.title, 90)}"' + (f" [{', '.join(holds)}]" if holds else "")


def _gist(slide: Slide) -> str:
    return " | ".join(
        shape.text.replace("\n", " | ") for shape in slide.with_role("subtitle", "body", "table") if shape.text
    )


def _changes(plan: Plan, deck: Deck, known: KnownFigures) -> list[Change]:
    """All of the plan or none of it."""
    changes: list[Change] = []
    for step in plan.changes:
        if isinstance(step, _Other):
            raise _Unsupported
        if isinstance(step, _Ask):
            raise Unclear(shorten(step.question, 300) or "Which slide did you mean?")
        slides = slide_ids(deck, step.slides) or deck.slide_ids
        # A long list is the model's way of saying "all but a few".
        named = bool(step.slides) and (len(slides) <= 3 or len(slides) < len(deck.slide_ids) / 2)
        if isinstance(step, _Style):
            changes.append(
                StyleChange(slides=slides, every_slide=named, settings=_settings(step), containing=step.only_line or "")
            )
        elif isinstance(step, _Write):
            parts = EVERY_PART if step.part == "all" else [step.part]
            changes.append(Rewrite(slides=slides, every_slide=named, parts=parts, instruction=step.instruction))
        elif invented := known.unsourced(step.new):
            raise Unclear(f"I have no source for {invented[0]}. What should the figure be?")
        else:
            changes.append(Replacement(slides=slides, old=step.old, new=step.new))
    return changes


def _settings(step: _Style) -> list[Setting]:
    roles = _TEXT_ROLES if step.part == "all" else [step.part]
    try:
        return [Setting(role=role, attribute=step.attribute, value=step.value) for role in roles]
    except ValidationError as error:
        raise Unclear(f"I can't apply that: {error.errors()[0]['ctx']['error']}. What should it be?") from None
