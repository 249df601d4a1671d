"""Slides of a new deck that are copied from an attached deck or an earlier one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from core.errors import InputError
from slides.edit import edit
from slides.operations.base import Operation
from slides.operations.delete_slides import DeleteSlides
from slides.operations.import_slides import ImportSlides
from slides.operations.set_notes import SetNotes
from slides.snapshot import Slide
from workers.creation.attached_decks import AttachedDeck
from workers.jobs.context import JobContext
from workers.jobs.material import is_powerpoint
from workers.tools.earlier_decks import EarlierDeck, opened_by


class Lender(Protocol):
    @property
    def slides(self) -> dict[str, Slide]:
        """By the id that the model gives."""

    @property
    def to_copy_from(self) -> bytes: ...


@dataclass(frozen=True)
class Original:
    deck: Lender
    slide: Slide


def how_to_copy(deck: EarlierDeck) -> str:
    return (
        f"To reuse a slide as it is, with its charts and pictures, give its id ({deck.key}s…) as copy_of. "
        "If it needs changes, have it written anew from that evidence."
    )


def attached_decks(context: JobContext) -> Iterator[AttachedDeck]:
    """An edition has none, as nothing of the last one may pass for new."""
    files = [] if context.messages[0].edition else filter(is_powerpoint, context.attachments)
    for number, file in enumerate(files, 1):
        # One that can't be read has been reported already.
        with suppress(InputError):
            yield AttachedDeck(f"a{number}", file, context.fetch(file))


def originals(context: JobContext, wanted: Iterable[str]) -> dict[str, Original]:
    """Of the slides with these ids, those that the job can copy."""
    names = set(filter(None, wanted))
    decks: list[Lender] = [*opened_by(context), *attached_decks(context)] if names else []
    return {name: Original(deck, slide) for deck in decks for name, slide in deck.slides.items() if name in names}


def with_copies(data: bytes, copies: Mapping[int, Original], keeps_notes: bool) -> tuple[bytes, dict[int, int]]:
    """Puts each in the place of the stand-in whose slide id it is given by. Also returns the new id of each."""
    new_ids = {}
    for stand_in, original in copies.items():
        bringing = ImportSlides(file="earlier", numbers=[original.slide.number], after=stand_in)
        done = edit(data, [bringing], {"earlier": original.deck.to_copy_from})
        (new_ids[stand_in],) = done.outcomes[0].slides
        data = done.data
    tidying: list[Operation] = [DeleteSlides(slides=list(copies))]
    tidying += [] if keeps_notes else [SetNotes(slides=list(new_ids.values()), text="")]
    return edit(data, tidying).data, new_ids
