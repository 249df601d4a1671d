"""SCHEMA: typed content for each slide, written concurrently, each from its own facts alone."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from core.errors import ModelError
from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.tables import Stage
from core.text import clip_tokens
from slides.content import ChartType, Column, DeckContent, Headline, Listing, Point, SlideContent, Table, TwoColumns
from slides.template import Template
from workers.context import JobContext
from workers.figures import KnownFigures
from workers.sources.material import Material, Section, within_budget
from workers.sources.quantities import chart_of, number_columns
from workers.stages.arrange import with_sources
from workers.stages.requirement import Brief
from workers.stages.storyline import Assignment, Entry, Outline
from workers.stages.template import chosen_template
from workers.steps import Advance, Step

_MATERIAL_TOKENS = 2400
_MOST_WORDS = 16

# Models add Markdown out of habit, and a slide would show it as it is.
_Plain = Annotated[str, AfterValidator(lambda text: " ".join(re.sub(r"^[-•*]\s+|\*\*", "", text).split()))]


class _Draft(BaseModel):
    pass


class BulletsDraft(_Draft):
    bullets: list[_Plain] = Field(min_length=1, json_schema_extra={"maxItems": 6})
    notes: _Plain = ""


class _ColumnDraft(BaseModel):
    heading: _Plain
    bullets: list[_Plain] = Field(min_length=1, json_schema_extra={"maxItems": 4})


class ColumnsDraft(_Draft):
    left: _ColumnDraft
    right: _ColumnDraft
    notes: _Plain = ""


class TableDraft(_Draft):
    takeaway: _Plain = Field(description="one sentence: what to see in the table")
    notes: _Plain = ""


class ChartDraft(_Draft):
    chart_type: ChartType = Field(description="line for a trend over time, pie for shares of a whole")
    columns: list[str] = Field([], description="names of the table's columns to plot", max_length=4)
    takeaway: _Plain = Field(description="one sentence: what to see in the chart")
    notes: _Plain = ""


Draft = TypeVar("Draft", bound=_Draft)


def run(context: JobContext) -> Step:
    brief, outline = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.OUTLINE, Outline)
    sections, template = context.result(Stage.SEARCH, Material).sections, chosen_template(context)
    others = clip_tokens("; ".join(entry.assignment.title for entry in outline.entries if entry.assignment), 250)
    about_the_deck = f"{context.quoted_request}\n{brief.for_prompt()}\nDeck: {outline.title}\nIts slides: {others}"

    def content(entry: Entry) -> SlideContent:
        if not isinstance(entry.slide, Assignment):
            return entry.slide
        if context.model is None:
            raise ModelError("This outline was planned with a model, and none is set up now.")
        facts = [sections[index] for index in entry.slide.sources]
        known = KnownFigures([context.request, entry.slide.title], facts)
        return _Writer(context.model, about_the_deck, entry.slide, facts, known).write(template)

    slides = context.concurrently(content, outline.entries)
    return Advance(Stage.RENDER, result=DeckContent(title=outline.title, language=brief.language, slides=slides))


class _Writer:
    def __init__(
        self, model: Model, about_the_deck: str, assignment: Assignment, facts: Sequence[Section], known: KnownFigures
    ) -> None:
        self._model, self._about_the_deck, self._facts, self._known = model, about_the_deck, facts, known
        self._kind, self._title = assignment.kind, assignment.title

    def write(self, template: Template) -> SlideContent:
        title, tables = self._title, [section.table for section in self._facts if section.table]
        slide: SlideContent
        match self._kind:
            case "section":
                return Headline(kind="section", title=title)
            case "bullets":
                words = min(template.frame("bullets", "content").words_per_line() * 2, _MOST_WORDS)
                bullets = self._ask(BulletsDraft, f"Write up to 5 bullets of at most {words} words.")
                slide = Listing(kind="bullets", title=title, points=_points(bullets.bullets), notes=bullets.notes)
            case "two_column":
                words = min(template.frame("two_column", "left").words_per_line() * 2, _MOST_WORDS)
                both = self._ask(ColumnsDraft, f"Write two columns, each of up to 3 bullets of at most {words} words.")
                left, right = (Column(heading=c.heading, points=_points(c.bullets)) for c in (both.left, both.right))
                slide = TwoColumns(title=title, left=left, right=right, notes=both.notes)
            case "table":
                caption = self._ask(TableDraft, "The slide shows the table. Write a takeaway of at most 16 words.")
                slide = Table(title=title, **tables[0].model_dump(), **caption.model_dump())
            case "chart":
                table = next(filter(number_columns, tables))
                names = ", ".join(column.name for column in number_columns(table))
                plot = self._ask(ChartDraft, f"The slide shows a chart. Columns: {names}. Takeaway: at most 16 words.")
                slide = chart_of(table, title, plot.columns, plot.chart_type)
                slide.takeaway, slide.notes = plot.takeaway, plot.notes
        slide.notes = with_sources(slide.notes, self._facts)
        return slide

    def _ask(self, shape: type[Draft], task: str) -> Draft:
        texts = within_budget([section.text for section in self._facts], _MATERIAL_TOKENS)
        material = quoted("material", "\n".join(texts)) if texts else "There is no material."
        question = f"{self._about_the_deck}\n{material}\nThis slide's title: {self._title}\n{task}"
        draft = self._model.ask(shape, instructions(__name__, "schema"), question, self._review)
        return shape.model_validate(self._marked(draft.model_dump()))

    def _review(self, draft: _Draft) -> str | None:
        return self._known.complaint(_strings(draft.model_dump()))

    def _marked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._marked(item) for name, item in value.items()}
        return [self._marked(item) for item in value] if isinstance(value, list) else self._known.marked(value)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def _points(bullets: list[str]) -> list[Point]:
    return [Point(text=text) for text in dict.fromkeys(bullets) if text]
