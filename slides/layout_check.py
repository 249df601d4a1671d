"""Faults in how a finished slide is laid out, read back from the file."""

from collections.abc import Iterator
from itertools import combinations

from slides.deck import Deck
from slides.fit import overflow
from slides.geometry import covered, overlaps
from slides.inheritance import placeholder_type
from slides.xml import attribute, find_all, local_name


def layout_faults(deck: Deck) -> list[str]:
    """Text that overflows, shapes that overlap or leave the page, empty placeholders, and missing alt text."""
    return [f"slide {slide.number}: {fault}" for slide in deck.slides for fault in _faults(deck, slide.id)]


def _faults(deck: Deck, slide_id: int) -> Iterator[str]:
    for shape in deck.slide(slide_id).shapes:
        if overflow(shape, deck.page) > 1:
            yield f"the {shape.role} text overflows"
    part = deck.slide_parts[slide_id]
    ancestry, boxes = deck.ancestry(deck.package.related(part, "slideLayout")), []
    for element in find_all(deck.package.xml(part), "p:cSld/p:spTree/*"):
        kind, name = local_name(element), attribute(element, "*/p:cNvPr", "name")
        is_graphic = kind in ("pic", "graphicFrame")
        has_text = any((text.text or "").strip() for text in element.iter("{*}t"))
        if is_graphic and not attribute(element, "*/p:cNvPr", "descr"):
            yield f"{name} has no alt text"
        if kind == "sp" and placeholder_type(element) and not has_text:
            yield f"{name} is an empty placeholder"
        if (is_graphic or has_text) and (box := ancestry.outer_box(element)):
            boxes.append((name, box))
            if covered(box, deck.page) < 0.98:
                yield f"{name} runs off the slide"
    for (name, box), (other_name, other) in combinations(boxes, 2):
        if overlaps(box, other):
            yield f"{name} overlaps {other_name}"
