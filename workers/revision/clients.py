"""Redo a deck for another client: the spellings of the old name, the new client's facts, and what is left over."""

import re
from collections.abc import Iterator, Sequence

from core.text import listed, shorten, slides_named
from slides.deck import Deck
from slides.editing.deck_wide import parts_mentioning
from slides.operations import occurrences
from slides.snapshot import Slide
from workers.figures.reading import figures_in
from workers.revision.contract import EVERY_PART, Replacement, Rewrite

_LEGAL_FORM = r",? (?:Corp(?:oration)?|Inc|Ltd|Limited|LLC|LLP|GmbH|AG|SA|BV|plc|Co|Group|Holdings)\b"
_MOST_AMOUNTS = 4


def spellings(change: Replacement, slides: Sequence[Slide]) -> dict[str, str]:
    """Each way that the deck writes the old name, the longest first, with what takes its place."""
    name = _short(change.old)
    # A full stop is the abbreviation's own only if the sentence goes on.
    form = rf"{re.escape(name)}{_LEGAL_FORM}(?:\.(?=,| [a-z]))?"
    found = {change.old, name, *(full for slide in slides for full in re.findall(form, slide.text))}
    longest_first = sorted(found, key=lambda old: (-len(old), old))
    return {case(old): case(change.new) for old in longest_first for case in (str.upper, str)}


def _short(name: str) -> str:
    return re.sub(rf"(?i:{_LEGAL_FORM})\.?$", "", name)


def new_facts(change: Replacement, deck: Deck) -> Rewrite:
    """For a request that brings material about the new client."""

    def is_theirs(slide: Slide) -> bool:
        words = "\n".join(shape.text for shape in slide.with_role("body", "table"))
        return bool(words) and bool(figures_in(f"{words}\n{slide.notes}") or occurrences(words, _short(change.old)))

    task = (
        f"This slide was written for {change.old}. Where the material gives {change.new}'s own figure, price, date, "
        "place or need for the same thing, put that in instead. Leave all other lines as they are."
    )
    return Rewrite(slides=[slide.id for slide in deck.slides if is_theirs(slide)], parts=EVERY_PART, task=task)


def still_theirs(before: Deck, after: Deck, change: Replacement, locked: Sequence[int]) -> Iterator[str]:
    # A name of several words is often shortened to its first.
    first = change.old.split()[0]
    name = first if len(first) > 3 else _short(change.old)
    parts, places = set(parts_mentioning(after.package, name, change.new)), []
    for slide, part in after.slide_parts.items():
        own = after.package.reachable([part], avoiding=("slide", "slideLayout", "notesMaster"))
        if any(found in own or found.replace("_rels/", "").removesuffix(".rels") in own for found in parts):
            places.append(after.slide(slide))
    still = f"“{shorten(name, 60)}” is still"
    if held := [slide.number for slide in places if slide.id in locked]:
        yield f"{still} on {slides_named(held).lower()}, because of the lock."
    if hidden := [slide.number for slide in places if slide.id not in locked]:
        yield f"{still} on {slides_named(hidden).lower()}: spelt otherwise, or in a link, comment or diagram."
    if parts and not places:
        yield f"{still} in the file, outside the slides."
    yield from _old_amounts(before, after)
    drawn = [slide.number for slide in after.slides if {"picture", "chart"} & {*slide.objects}]
    pictures = f", and the charts or pictures on {slides_named(drawn).lower()}" if drawn else ""
    yield f"Check the other facts and figures{pictures}: they may be {shorten(change.old, 60)}'s."


def _old_amounts(before: Deck, after: Deck) -> Iterator[str]:
    """The last client's price is the worst thing to leave, so each sum of money is named."""
    had = {figure.text for slide in before.slides for figure in figures_in(slide.text) if figure.currency}
    left = {slide.number: [f.text for f in figures_in(slide.text) if f.text in had] for slide in after.slides}
    if amounts := list(dict.fromkeys(amount for found in left.values() for amount in found)):
        if len(amounts) > _MOST_AMOUNTS:
            amounts[_MOST_AMOUNTS - 1 :] = ["other sums"]
        where = slides_named(number for number, found in left.items() if found)
        yield f"{where}: the text or notes still say {listed(amounts)}."
