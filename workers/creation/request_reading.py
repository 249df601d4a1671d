"""Have the model read the whole request for a deck. It sees no attachment."""

from collections.abc import Collection

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.style import Chosen
from core.tables import Role, Stage
from core.text import clip_tokens, letters
from core.translation import N_, tr
from slides.deck import Deck
from slides.themes.derive import ThemeWish
from templates.catalogue import describe_themes
from workers.admin.templates import on_offer
from workers.creation.brief import Brief, Request
from workers.jobs.context import JobContext
from workers.jobs.reading import Reading
from workers.learning.reconciling import Conditions

_NEEDS_TOPIC = N_("What should the deck be about? A sentence is enough, or attach your notes.")


class Requirement(BaseModel):
    topic: str = ""
    audience: str = ""
    purpose: str = ""
    asks: list[str] = Field(
        [], description="each thing that the deck must have, do or avoid, worded so that it can be checked"
    )
    slide_count: int | None = Field(
        None,
        description="of the whole deck, only if they give one number or dictate every slide; a range is an ask",
    )
    dictated_titles: list[str] = Field([], description="if they dictate the slides: their titles, word for word")
    language: str = Field(
        "en",
        description="ISO code of the deck's: the one asked for, or else the request's own",
        pattern=r"^[a-z]{2,3}(-[A-Za-z]{2,4})*$",
    )
    language_name: str = Field("English", description="in English", pattern=r"^\w[\w ]{0,30}$")
    language_was_asked: bool = False
    outline_first: bool = Field(False, description="they want to approve the outline before slides are made")
    template: str = Field("", description="one of <templates>, if they name it")
    suitable_theme: str = Field("", description="the one of <themes> that best suits this deck")
    look: ThemeWish | None = Field(None, description="only if they speak of colours, fonts or a mood")
    settings: list[Chosen] = Field(
        [], description="other exact choices that they make, such as the colour of titles, a limit, or no notes"
    )
    from_this_deck: bool = Field(False, description="it is to be made from the deck that this thread already has")
    like_deck: str = Field("", description="their words for a deck from another thread whose look or plan to follow")
    needs_research: bool = Field(False, description="it needs current public facts that they haven't supplied")
    conditions_met: list[int] = Field([], description="numbers of any <conditions> that this deck meets")
    question: str = Field(
        "",
        description="only if there is no subject at all, or it rests on a file or link that wasn't attached "
        "(you can't open links): one short question, in their language",
    )


class ShortRequirement(Requirement):
    # A small model fills the list with a plan of its own. Each later stage reads the request itself.
    asks: SkipJsonSchema[list[str]] = []


def read_request(context: JobContext, model: Model) -> Request:
    with context.database.read() as session:
        templates = on_offer(session, context.job.workspace)
    themes = {name: line for name, line in describe_themes().items() if name in templates} or describe_themes()
    options = [
        quoted("themes", "\n".join(f"{name}: {line}" for name, line in themes.items())),
        quoted("templates", ", ".join(templates)),
        Conditions.of(context).for_prompt(),
    ]
    said = [*_about_the_thread(context), context.quoted_request]
    answer = model.ask(
        ShortRequirement if model.is_small else Requirement,
        instructions(__name__, "requirement"),
        [*options, *said],
        lambda answer: _problem(answer, templates, themes, said),
        branch="requirement",
    )
    brief = Brief(
        **answer.model_dump(include=set(Brief.model_fields) & set(Requirement.model_fields)),
        language_asked=answer.language_name if answer.language_was_asked else "",
        reference=answer.like_deck,
    )
    brief.template = answer.template.lower() if answer.template.lower() in templates else ""
    brief.suitable_theme = answer.suitable_theme if answer.suitable_theme in themes else ""
    misquoted = _never_dictated(answer, said)
    brief.dictated_titles = [title for title in answer.dictated_titles if title not in misquoted]
    brief.has_misquoted_titles = bool(misquoted and brief.dictated_titles)
    is_last_chance = len(context.messages) > 1
    lacks_topic = not answer.topic and not answer.asks
    return Request(
        brief,
        words=f"{answer.topic}. {answer.audience}. {answer.purpose}",
        settings=[chosen.setting for chosen in answer.settings if chosen.setting],
        conditions_met=answer.conditions_met,
        is_from_this_deck=answer.from_this_deck,
        question=(answer.question or tr(_NEEDS_TOPIC)) if lacks_topic else "" if is_last_chance else answer.question,
    )


def _about_the_thread(context: JobContext) -> list[str]:
    parts = [context.quoted_history(4)]
    if context.version:
        titles = "\n".join(slide.title for slide in Deck(context.load(context.version.digest)).slides)
        parts.append(f"This thread already has a deck:\n{quoted('titles', clip_tokens(titles, 400))}")
    files = [f"{file.name}{' (the template)' * (file.role is Role.TEMPLATE)}" for file in context.attachments]
    parts.append(quoted("attached", "\n".join(files)) if files else "Nothing is attached.")
    reading = context.stored(Stage.INIT, Reading)
    if reading and reading.draws_on_earlier:
        parts.append("The planner can fetch figures and slides from earlier threads, so don't ask for those.")
    if context.job.question and len(context.messages) > 1:
        asked = quoted("question", clip_tokens(context.job.question, 300))
        parts.append(f"The end of the request answers this:\n{asked}")
    return parts


def _problem(answer: Requirement, templates: Collection[str], themes: Collection[str], said: list[str]) -> str | None:
    """All of them at once, since the tries are few."""
    problems = [chosen.problem for chosen in answer.settings]
    if invented := _never_dictated(answer, said):
        problems.append(f"These are not their words: {invented}. `dictated_titles` holds only what they wrote.")
    if answer.template and answer.template.lower() not in templates:
        problems.append("`template` is not one of <templates>. Leave it empty unless they name one of those.")
    if answer.suitable_theme and answer.suitable_theme not in themes:
        problems.append(f"`suitable_theme` must be one of these names: {', '.join(themes)}.")
    return "\n".join(filter(None, problems)) or None


def _never_dictated(answer: Requirement, said: list[str]) -> list[str]:
    words = letters(" ".join(said))
    return [title for title in answer.dictated_titles if letters(title) not in words]
