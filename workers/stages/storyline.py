"""The outline of a deck, whether a model planned it or the notes' own headings did."""

from typing import Literal

from pydantic import BaseModel

from slides.content import SlideContent

Kind = Literal[
    "section",
    "bullets",
    "two_column",
    "comparison",
    "cards",
    "process",
    "timeline",
    "key_figures",
    "actions",
    "quote",
    "picture",
    "table",
    "chart",
]
FEWEST_FOR_AGENDA, MOST_AGENDA_ITEMS = 4, 10


class Assignment(BaseModel):
    """A slide that the model has still to write."""

    kind: Kind
    title: str
    sources: list[int]  # indexes into the material's sections


class Entry(BaseModel):
    """Holds one of the two."""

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

    def for_people(self) -> str:
        labels = {kind: f" ({kind})" for kind in ("cover", "section", "chart", "table", "timeline", "picture")}
        slides = enumerate((entry.slide for entry in self.entries), 1)
        return "\n".join(f"{number}. {slide.title}{labels.get(slide.kind, '')}" for number, slide in slides)
