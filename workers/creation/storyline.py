"""The outline of a deck, whether a model planned it or the notes' own headings did."""

from collections.abc import Iterable

from pydantic import BaseModel, Field

from core.text import shorten
from core.translation import tr, tr_count
from core.translation.wording import in_quotes, joined
from slides.content import SlideContent
from workers.sources.evidence import QueryResult

_SHOWN_KINDS = ("cover", "section", "chart", "table", "timeline", "picture")


class Assignment(BaseModel):
    title: str = Field(min_length=1)
    kind: str = Field(
        description='its main exhibit in a word or two, such as "chart", "table" or "list". '
        'A slide with no body is a "cover", a "closing" or, if it only divides the deck, a "section"'
    )
    content: str = Field(
        "", description="the writer's brief: the exhibit, the points, and the key figures with their formulas"
    )
    evidence: list[str] = Field([], description="ids of the passages, cells, query results and pictures that it needs")
    asks: list[int] = Field([], description="numbers of the asks that it serves")
    copy_of: str = Field("", description="the id of an attached or recalled slide to copy, in place of writing one")

    @property
    def has_body(self) -> bool:
        return self.kind not in ("cover", "section", "closing")


class Entry(BaseModel):
    """A slide that is ready, or one that the model has still to write."""

    finished: SlideContent | None = None
    assignment: Assignment | None = None

    @property
    def slide(self) -> SlideContent | Assignment:
        slide = self.finished or self.assignment
        assert slide is not None
        return slide


class Outline(BaseModel):
    title: str
    entries: list[Entry]
    remarks: list[str] = []
    messages: int = 1  # how many of the job's messages it takes into account
    footer: str = ""
    conventions: str = ""
    assumptions: list[str] = []
    results: list[QueryResult] = []
    was_shown: bool = False  # for approval, so that its titles stand

    def for_people(self) -> str:
        lines = []
        for number, entry in enumerate(self.entries, 1):
            kind = entry.slide.kind
            is_shown = kind in _SHOWN_KINDS or entry.assignment is not None
            lines.append(f"{number}. {entry.slide.title}" + (f" ({kind})" if is_shown else ""))
        return "\n".join(lines)


def left_out(headings: Iterable[str]) -> list[str]:
    """The remark, if any, about parts of the material that got no slide."""
    names = list(dict.fromkeys(in_quotes(shorten(heading, 40)) for heading in headings))
    if len(names) > 4:
        names[3:] = [tr_count("{count} more part", "{count} more parts", len(names) - 3)]
    return [tr("From your material I left out {parts}.", parts=joined(names))] if names else []
