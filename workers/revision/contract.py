"""What a revision may change. Slides are named by id, which survives reordering."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from core.style import Setting, TextRole
from slides.deck import Deck

Part = TextRole | Literal["notes", "chart"]
EVERY_PART: tuple[Part, ...] = ("title", "subtitle", "body", "notes")


class _Change(BaseModel):
    slides: list[int]
    # With "all the titles", a slide without one is passed over. With "the title of slide 4", it is an error.
    every_slide: bool = False


class StyleChange(_Change):
    kind: Literal["style"] = "style"
    settings: list[Setting]
    containing: str = ""  # only the lines that hold these words

    @property
    def parts(self) -> Sequence[Part]:
        return [setting.role for setting in self.settings]


class Replacement(_Change):
    kind: Literal["replace"] = "replace"
    old: str
    new: str
    parts: Sequence[Part] = EVERY_PART


class Dictation(_Change):
    """The user's own words, for a place that they named."""

    kind: Literal["dictate"] = "dictate"
    part: Part
    action: Literal["set", "add", "remove"]
    text: str = ""
    bullet: int | None = None  # counted from 1, or -1 for the last

    @property
    def parts(self) -> Sequence[Part]:
        return [self.part]


class Rewrite(_Change):
    """A change that the model must word."""

    kind: Literal["rewrite"] = "rewrite"
    parts: Sequence[Part]
    instruction: str


class Direct(_Change):
    """Operations that code worked out."""

    kind: Literal["direct"] = "direct"
    parts: Sequence[Part]


Change = StyleChange | Replacement | Dictation | Rewrite | Direct


class Unclear(Exception):
    """The request can't be bound to the deck. The message is the question to ask."""


class Contract(BaseModel):
    changes: list[Annotated[Change, Field(discriminator="kind")]]
    hashes: dict[int, str]  # of each target as it was when the plan was made

    @classmethod
    def binding(cls, deck: Deck, changes: Sequence[Change]) -> "Contract":
        targets = {slide for change in changes for slide in change.slides}
        return cls(changes=list(changes), hashes={slide: deck.slide(slide).content_hash for slide in sorted(targets)})

    def holds_for(self, deck: Deck) -> bool:
        return all(s in deck.slide_parts and deck.slide(s).content_hash == seen for s, seen in self.hashes.items())

    def parts_of(self, slide: int) -> set[Part]:
        return {part for change in self.changes if slide in change.slides for part in change.parts}

    def rewrites_of(self, slide: int) -> list[Rewrite]:
        return [change for change in self.changes if isinstance(change, Rewrite) and slide in change.slides]


def slide_ids(deck: Deck, numbers: Sequence[int]) -> list[int]:
    for number in numbers:
        if not 1 <= number <= len(deck.slide_ids):
            raise Unclear(
                f"There is no slide {number}: the deck ends at {len(deck.slide_ids)}. Which one did you mean?"
            )
    return [deck.slide_ids[number - 1] for number in dict.fromkeys(numbers)]
