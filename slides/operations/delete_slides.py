from collections import Counter
from typing import ClassVar, Literal

from core.errors import InputError
from slides.editing import slide_list
from slides.editing.draft import Draft
from slides.notes import write_notes
from slides.operations.base import Group, Ids, Operation
from slides.snapshot import Slide


class DeleteSlides(Operation):
    """Delete slides. into_notes: their words, data and notes go to the notes of the slide before, or of notes_of."""

    op: Literal["delete_slides"] = "delete_slides"
    group: ClassVar[Group] = "slides"
    slides: Ids
    into_notes: bool = False
    notes_of: int | None = None

    def apply(self, draft: Draft) -> None:
        leaving = draft.slide_ids(self.slides)
        if self.notes_of in leaving:
            raise InputError(f"Slide {self.notes_of} is to be deleted, so it can't take the others' words.")
        if self.into_notes or self.notes_of:
            _move_to_notes(draft, leaving, draft.slide_ids([self.notes_of] if self.notes_of else "all"))
        linking = slide_list.parts_linking_to(draft.package, {draft.deck.slide_parts[slide] for slide in leaving})
        for slide in leaving:
            slide_list.delete(draft.deck, slide)
        if unlinked := [slide for slide, part in draft.deck.slide_parts.items() if part in linking]:
            draft.remark(f"Slides {unlinked} linked to what was deleted, and have lost those links.")


def _move_to_notes(draft: Draft, leaving: list[int], candidates: list[int]) -> None:
    """Those of the nearest candidate before that is shown, where the speaker would have come to it."""
    deck = draft.deck
    staying = [slide for slide in candidates if slide not in leaving]
    hosts = [slide for slide in staying if not deck.slide(slide).hidden] or staying
    # A footer that was typed in a text box is on most slides, and is nothing to say.
    uses = Counter(text for slide in deck.slides for text in set(_contents(slide)))
    repeated = {text for text, count in uses.items() if count > max(len(deck.slides) / 2, 2)}
    for slide in sorted(map(deck.slide, leaving), key=lambda slide: slide.number):
        earlier = [host for host in hosts if deck.number_of(host) < slide.number]
        lines = [line for line in (*_contents(slide), slide.notes) if line and line not in repeated]
        is_divider = not lines and not slide.objects
        for host in [] if is_divider else earlier[-1:] or hosts[:1]:
            text = "\n".join(filter(None, (slide.title, *lines)))
            write_notes(draft.package, deck.main_part, deck.slide_parts[host], text, append=True)


def _contents(slide: Slide) -> list[str]:
    grids = [table.rows for table in slide.with_role("table")] + [chart.rows for chart in slide.charts]
    return [
        *(shape.text for shape in slide.with_role("subtitle", "body")),
        *(" | ".join(row) for grid in grids for row in grid),
        *(words for item in slide.items for words in item.words),
    ]
