"""What a request is read against."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from slides.deck import Deck
from slides.snapshot import Slide
from workers.revision.contract import Change, Doubt, Unclear


@dataclass(frozen=True)
class Scene:
    deck: Deck
    seen: Deck  # the version that the author was looking at, which is what their slide numbers mean
    request: str = ""
    pictures: Mapping[str, str] = field(default_factory=dict)  # the names of those attached, by digest
    last: Sequence[Change] = ()  # what made the current version
    has_history: bool = False
    answered: bool = False  # the request includes the answer to a question
    doubts: Sequence[Doubt] = ()  # from the last refresh, and still on their slides

    @property
    def length(self) -> int:
        return len(self.seen.slide_ids)

    @property
    def numbered(self) -> dict[int, Slide]:
        """The slides as they are now, under the numbers that the author saw."""
        kept = enumerate(self.seen.slide_ids, 1)
        return {number: self.deck.slide(slide) for number, slide in kept if slide in self.deck.slide_parts}

    def number(self, slide: int) -> int:
        return (self.seen if slide in self.seen.slide_parts else self.deck).slide_ids.index(slide) + 1

    def ids(self, numbers: Iterable[int]) -> list[int]:
        slides = []
        for number in numbers:
            if not 1 <= number <= self.length:
                raise Unclear(f"There is no slide {number}: the deck ends at {self.length}. Which one did you mean?")
            if (slide := self.seen.slide_ids[number - 1]) not in self.deck.slide_parts:
                raise Unclear(f"Slide {number} was deleted just before your message. Which slide did you mean?")
            slides.append(slide)
        return list(dict.fromkeys(slides))
