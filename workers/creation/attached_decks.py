"""A PowerPoint file that came with the request for a new deck, whose slides that deck may copy."""

from core.caching import fetched_property
from core.model.prompts import quoted
from core.tables import Attachment, Role
from core.text import clip_tokens, shorten
from slides.deck import Deck
from slides.edit import apply
from slides.operations.set_notes import SetNotes
from slides.snapshot import Slide

_MOST_SLIDES, _MOST_CHARACTERS = 60, 600
_OF_A_TEMPLATE = (
    "That file gives the deck its look. Its slides are no evidence, and may be about someone else: "
    "take from them only what the request asks for."
)


class AttachedDeck:
    def __init__(self, key: str, file: Attachment, data: bytes) -> None:
        self._key, self._name, self._data, self._deck = key, file.name, data, Deck(data)
        self.is_template = file.role is Role.TEMPLATE

    @fetched_property
    def slides(self) -> dict[str, Slide]:
        """Those that are shown, by the id that the model gives, such as a1s3."""
        first = map(self._deck.slide, self._deck.slide_ids[:_MOST_SLIDES])
        return {f"{self._key}s{slide.number}": slide for slide in first if not slide.hidden}

    @fetched_property
    def to_copy_from(self) -> bytes:
        """A template's notes were written for another occasion, and stay behind."""
        if not self.is_template:
            return self._data
        return apply(self._data, [SetNotes(slides=self._deck.slide_ids, text="")])

    def for_prompt(self, tokens: int) -> str:
        """A source's words are in the material, so its titles will do. Empty if it has no slides."""
        lines = [f"{name}: {self._words_of(slide)}" for name, slide in self.slides.items()]
        if not lines:
            return ""
        listing = quoted("slides", clip_tokens("\n".join([self._name, *lines]), tokens))
        return f"{listing}\n{_OF_A_TEMPLATE}" if self.is_template else listing

    def _words_of(self, slide: Slide) -> str:
        if not self.is_template:
            return slide.title
        body = " / ".join(shape.text for shape in slide.shapes if shape.text and shape.role not in ("title", "footer"))
        footers = [f"[footer] {shape.text}" for shape in slide.with_role("footer") if shape.text.strip("0123456789")]
        objects = [f"[{kind}]" for kind in slide.objects]
        return " | ".join(filter(None, [slide.title, shorten(body, _MOST_CHARACTERS), *objects, *footers]))
