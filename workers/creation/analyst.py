"""Have the model read the material, query it and plan the slides."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from core.errors import ModelError
from core.model.client import REPAIRS, Model
from core.model.messages import Part, Prompt
from core.model.prompts import instructions, quoted
from core.model.tools import Arguments, Result, Tool, ToolError
from core.style import MOST_SLIDES
from core.tables import Stage
from core.text import clip_tokens
from core.translation import tr
from slides.layout.capacity import describe_room
from workers.creation.brief import Brief
from workers.creation.reuse import attached_decks, how_to_copy, originals
from workers.creation.storyline import Assignment, Entry, Outline
from workers.creation.template import TemplateChoice, chosen_template
from workers.jobs.context import JobContext
from workers.sources.evidence import Passage
from workers.tools.recall import Recaller
from workers.tools.sources import Sources

_TURNS, _FEWER_TURNS = 8, 4
_MATERIAL_SHARE, _SMALL_MATERIAL_SHARE = 0.55, 0.35
_ATTACHED_SHARE, _MOST_ATTACHED_TOKENS = 0.05, 4000


class Submit(Arguments):
    """Hand your outline to the writers."""

    title: str = Field(description="of the deck, short enough for a footer", min_length=1)
    slides: list[Assignment] = Field(description="all of them, in order", min_length=1, max_length=MOST_SLIDES)
    conventions: str = Field("", description="for all writers: terms, units, tone, and what to leave out")
    assumptions: list[str] = Field([], description="for the person: what you assumed, proposed or could not serve")


class _SubmitOnATemplate(Submit):
    __doc__ = Submit.__doc__

    footer: str = Field(
        "",
        description="in place of the title: the template's slides' own, if it holds for this deck too, as a mark of "
        "confidentiality does",
        max_length=120,
    )


class Analyst:
    def __init__(
        self, context: JobContext, model: Model, brief: Brief, sources: Sources, shown: Outline | None
    ) -> None:
        """`shown` is an outline that the person has seen and wants changed."""
        self._context, self._model, self._brief, self._sources, self._shown = context, model, brief, sources, shown
        self._submitted: Submit | None = None
        self._refusals = 0
        self._recaller = Recaller(context, model, sources, how_to_copy)
        self._attached = [] if model.is_small else list(attached_decks(context))

    def plan(self) -> Outline:
        model = self._model
        tools: list[Tool[Any]] = [] if model.is_small else [*self._sources.tools(), *self._recaller.tools]
        form = _SubmitOnATemplate if any(deck.is_template and deck.slides for deck in self._attached) else Submit
        tools.append(Tool("submit_outline", form, self._submit, is_final=True))
        model.work("outline", self._prompt(), tools, _FEWER_TURNS if model.is_small else _TURNS)
        if self._submitted is None:
            model.give_up("outline")
            raise ModelError(tr("The model never settled on an outline."))
        return Outline(
            entries=[Entry(assignment=slide) for slide in self._submitted.slides],
            results=self._sources.results,
            **self._submitted.model_dump(exclude={"slides"}),
        )

    def _prompt(self) -> Prompt:
        context, brief = self._context, self._brief
        room = self._model.share(_SMALL_MATERIAL_SHARE if self._model.is_small else _MATERIAL_SHARE)
        material = self._sources.shown(room, self._sources.evidence.pictures)
        notes = self._recaller.opening()
        task: list[Part] = [brief.quoted_background(), notes, context.quoted_request, brief.for_prompt(context.today)]
        task += self._notices()
        if self._shown:
            slides = "\n".join(entry.slide.model_dump_json(exclude_defaults=True) for entry in self._shown.entries)
            task.append(quoted("outline", clip_tokens(slides, self._model.share(0.15))))
            task.append("They have seen that outline. Change it as the end of the request asks, and keep the rest.")
        elif brief.slide_count:
            task.append(f"Plan exactly {brief.slide_count} slides in all.")
        lack = "Nothing is attached." if notes else "The request is the only material."
        return Prompt(instructions(__name__, "outline"), task, material or [lack])

    def _notices(self) -> Iterator[str]:
        choice = self._context.result(Stage.TEMPLATE, TemplateChoice)
        if choice.digest:
            yield f"The deck will be in their own template:\n{quoted('template', choice.name)}"
        room = min(self._model.share(_ATTACHED_SHARE), _MOST_ATTACHED_TOKENS)
        if listings := list(filter(None, (deck.for_prompt(room) for deck in self._attached))):
            yield from listings
            yield "To have one of those slides word for word, with its charts and pictures, give its id as copy_of."
        yield describe_room(chosen_template(self._context).design)
        pieces = self._sources.evidence.material
        if self._brief.needs_research and not any(isinstance(piece, Passage) and piece.url for piece in pieces):
            yield "Nothing could be looked up on the web. Tell them what may be out of date."

    def _submit(self, call: Submit) -> Result:
        problems = list(self._problems(call))
        self._submitted = call
        if problems and self._refusals < REPAIRS:
            self._refusals += 1
            raise ToolError("\n".join(problems))
        return Result("Accepted.", ends=True)

    def _problems(self, call: Submit) -> Iterator[str]:
        brief, count = self._brief, len(call.slides)
        titles = [slide.title for slide in call.slides]
        # Feedback on an outline may add, drop or rename slides, so it outranks what was first asked for.
        if not self._shown:
            if brief.slide_count and count != brief.slide_count:
                yield f"That is {count} slides. Plan exactly {brief.slide_count}, counting any cover."
            if count > (brief.count("max_slides") or count):
                yield f"That is {count} slides. The most is {brief.count('max_slides')}."
            if missing := [title for title in brief.dictated_titles if title not in titles]:
                yield f"These dictated titles are missing or reworded: {missing}"
        has_dividers = any(slide.kind == "section" for slide in call.slides)
        if has_dividers and not any(slide.has_body for slide in call.slides):
            yield 'A "section" is a divider with no body, and no other slide has a body. Set `kind` to an exhibit.'
        if complaint := brief.language_complaint(titles):
            yield complaint
        copyable = originals(self._context, (slide.copy_of for slide in call.slides))
        for number, slide in enumerate(call.slides, 1):
            if slide.copy_of and slide.copy_of not in copyable:
                yield f"Slide {number}: {slide.copy_of} is no slide of a deck that is attached or opened with recall."
            if unknown := self._sources.unknown(slide.evidence):
                yield f"Slide {number}: {unknown}"
