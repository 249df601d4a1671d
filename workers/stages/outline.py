"""OUTLINE: one message and one kind for each slide. On request, it waits for approval."""

from collections.abc import Sequence

from pydantic import BaseModel, Field, create_model

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.tables import Stage
from core.text import clip_tokens, counted, listed, shorten
from slides.content import Headline, Listing, Point, SlideContent
from workers.context import JobContext
from workers.figures import KnownFigures
from workers.sources.material import Material, Section, best_matches, within_budget
from workers.sources.quantities import charts_whole, number_columns
from workers.stages.arrange import arrange
from workers.stages.requirement import Brief
from workers.stages.storyline import MOST_AGENDA_ITEMS, Assignment, Entry, Kind, Outline
from workers.steps import Advance, Step, Wait

_MATERIAL_TOKENS = 2600
_MOST_SECTIONS = 120
_USUAL_SLIDES, _MOST_UNASKED = 6, 20
_FEWEST_FOR_AGENDA = 4
_NEEDS_MODEL = (
    "Changing the outline from a description needs a model, and none is set up here. "
    "Reply “go” to build it as it is, or “cancel” and send changed notes."
)


class _Slide(BaseModel):
    sources: list[int] = Field([], max_length=6)
    kind: Kind
    topic: str = Field(description="1 to 3 words, for the agenda")
    title: str = Field(min_length=1)


class _Draft(BaseModel):
    title: str = Field(description="of the deck, at most 7 words", min_length=1)
    subtitle: str = ""
    slides: list[_Slide]
    agenda_heading: str = Field("Agenda", description='"Agenda" in the deck\'s language')
    closing_heading: str = Field("Thank you", description='"Thank you" in the deck\'s language')


def run(context: JobContext) -> Step:
    brief, material = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.SEARCH, Material)
    shown = context.stored(Stage.OUTLINE, Outline)
    if context.model:
        outline = _plan(context.model, context, brief, material.sections, shown)
    else:
        slides = arrange(material.sections, brief.topic, brief.slide_count)
        outline = Outline(title=slides[0].title, entries=[Entry(finished=slide) for slide in slides])
        if outline == shown:
            return Wait(_NEEDS_MODEL)
    if brief.outline_first or shown:
        question = f"Here is the outline. Reply “go” to build it, or tell me what to change.\n\n{outline.for_people()}"
        return Wait(question, result=outline)
    return Advance(Stage.SCHEMA, result=outline)


def _plan(
    model: Model, context: JobContext, brief: Brief, sections: Sequence[Section], shown: Outline | None
) -> Outline:
    known = KnownFigures([context.request], sections)
    # Feedback on an outline may add or drop slides, so it outranks the count first asked for.
    total = None if shown else brief.slide_count
    exact = total and total - len(_framing(total))
    if shown:
        feedback = quoted("feedback", clip_tokens(context.messages[-1].text, 300))
        task = f"{quoted('outline', clip_tokens(shown.for_people(), 1000))}\n{feedback}\n"
        task += "Change your outline as the feedback asks, and keep the rest as it is."
    else:
        usual = min(sum(section.has_content for section in sections), 12) or _USUAL_SLIDES
        task = f"Plan exactly {exact} content slides." if exact else f"Plan about {usual} content slides."

    def review(draft: _Draft) -> str | None:
        if exact and len(draft.slides) != exact:
            return f"That is {len(draft.slides)} slides. Plan exactly {exact}."
        if len({slide.title.lower() for slide in draft.slides}) < len(draft.slides):
            return "Two slides have the same title. Give each its own message."
        return known.complaint([draft.title, draft.subtitle, *(f"{s.topic}\n{s.title}" for s in draft.slides)])

    most = exact or _MOST_UNASKED + (len(shown.entries) if shown else 0)
    bounds = Field(min_length=1, json_schema_extra={"minItems": exact or 1, "maxItems": most})
    shape = create_model("Outline", __base__=_Draft, slides=(list[_Slide], bounds))
    question = "\n".join([_quoted_material(sections), context.quoted_request, brief.for_prompt(), task])
    draft = model.ask(shape, instructions(__name__, "outline"), question, review)
    draft.slides = draft.slides[:most]
    return _outline(draft, total, sections, known)


def _framing(total: int) -> list[str]:
    """The slides around the content that a deck of this length has room for."""
    return [kind for kind, fewest in (("cover", 2), ("closing", 5), ("agenda", 7)) if total >= fewest]


def _quoted_material(sections: Sequence[Section]) -> str:
    if not sections:
        return "There is no material."
    stride = -(-len(sections) // _MOST_SECTIONS)
    texts = [f"{n}.{_mark(section)} {section.text}" for n, section in enumerate(sections, 1) if section.has_content]
    return quoted("material", "\n".join(within_budget(texts[::stride], _MATERIAL_TOKENS)))


def _mark(section: Section) -> str:
    return "" if not section.table else " [chart]" if charts_whole(section.table) else " [table]"


def _outline(draft: _Draft, total: int | None, sections: Sequence[Section], known: KnownFigures) -> Outline:
    assignments = [_assignment(slide, sections, known) for slide in draft.slides]
    topics = [slide.title for slide in draft.slides if slide.kind == "section"]
    if len(topics) < 3:
        topics = list(dict.fromkeys(slide.topic or slide.title for slide in draft.slides if slide.kind != "section"))
    framing = _framing(total) if total else ["cover", "closing"]
    if not total and len(assignments) >= _FEWEST_FOR_AGENDA and len(topics) <= MOST_AGENDA_ITEMS + 3:
        framing.append("agenda")
    title = known.marked(draft.title)
    frames: dict[str, SlideContent] = {
        "cover": Headline(kind="cover", title=title, subtitle=known.marked(draft.subtitle)),
        "agenda": Listing(
            kind="agenda", title=draft.agenda_heading, points=[Point(text=known.marked(t)) for t in topics]
        ),
        "closing": Headline(kind="closing", title=draft.closing_heading, subtitle=title),
    }
    before, after = (
        [Entry(finished=frames[k]) for k in kinds if k in framing] for kinds in (("cover", "agenda"), ("closing",))
    )
    entries = [*before, *(Entry(assignment=assignment) for assignment in assignments), *after]
    return Outline(title=title, entries=entries, remarks=_left_out(assignments, sections))


def _assignment(slide: _Slide, sections: Sequence[Section], known: KnownFigures) -> Assignment:
    """The model's choice, corrected where the material can't bear it."""
    sources = list(dict.fromkeys(number - 1 for number in slide.sources if 1 <= number <= len(sections)))
    sources = sources or best_matches(f"{slide.topic} {slide.title}", [section.text for section in sections])[:2]
    tables, kind = [table for index in sources if (table := sections[index].table)], slide.kind
    if kind == "chart" and not any(map(number_columns, tables)):
        kind = "table"
    if kind == "table" and not tables:
        kind = "bullets"
    return Assignment(kind=kind, title=known.marked(slide.title), sources=sources)


def _left_out(assignments: Sequence[Assignment], sections: Sequence[Section]) -> list[str]:
    used = {index for assignment in assignments for index in assignment.sources}
    # A title's own lines end up on the cover.
    unused = [s for i, s in enumerate(sections) if s.has_content and i not in used and (i or s.depth != 1)]
    names = list(dict.fromkeys(f"“{shorten(section.heading or section.origin, 40)}”" for section in unused))
    if len(names) > 4:
        names[3:] = [counted(len(names) - 3, "more part")]
    return [f"From your notes I left out {listed(names)}."] if names else []
