"""Find the slides, labels and lines that a step names."""

import re
from collections.abc import Sequence

from core.text import shorten
from slides.operations import occurrences
from slides.snapshot import Shape, Slide
from workers.revision.contract import Fault, Unclear
from workers.revision.scene import Scene
from workers.revision.targets import ORDINAL, ordinal, resolve


def folded(text: str) -> str:
    return " ".join(text.casefold().split()).strip("\"'“”‘’「」.。")


def holds(text: str, words: str) -> bool:
    return bool(occurrences(folded(text), folded(words)))


def is_deck_wide(slides: str) -> bool:
    return folded(slides).startswith(("all", "every", "future"))


def slides_of(slides: str, scene: Scene) -> list[int]:
    """From "3", "2-5", "3,6", "all", "all but 1,4", "future", "last" or a title."""
    slides = folded(slides)
    if slides.startswith("future"):
        return []
    if is_deck_wide(slides):
        excepted = re.split(r"but |except ", slides, maxsplit=1)[1:]
        spared = slides_of(excepted[0], scene) if excepted else []
        return [slide for slide in scene.deck.slide_ids if slide not in spared]
    found = resolve(slides, scene) or resolve(f"the {slides.removeprefix('the ')} slide", scene) if slides else None
    if not found:
        raise Unclear("Which slide do you mean? Its number will do.")
    return found


def place_of(name: str, labels: Sequence[str]) -> int | None:
    """The one label that is this name, or else the one that holds it or is held by it."""
    exact = [place for place, label in enumerate(labels) if folded(label) == folded(name)]
    near = [place for place, label in enumerate(labels) if holds(label, name)]
    within = [place for place, label in enumerate(labels) if holds(name, label)]
    found = exact or near or within
    return found[0] if len(found) == 1 and name.strip() else None


def counted_place(name: str, length: int) -> int | None:
    """From "2", "second" or "last row"."""
    match = re.fullmatch(rf"(?:the )?(?:(?:row|column|bullet) )?({ORDINAL}|\d{{1,3}})(?: [a-z]+)?", folded(name))
    place = (length if match[1] == "last" else ordinal(match[1])) - 1 if match else -1
    return place if 0 <= place < length else None


def moved_to(places: Sequence[int], moving: int, how: str) -> list[int] | None:
    """The order once one of them has gone "first", "last", "up" or "down". None for any other word."""
    was, others = places.index(moving), [place for place in places if place != moving]
    ways = {"first": 0, "top": 0, "up": max(was - 1, 0), "down": was + 1, "last": len(others), "bottom": len(others)}
    now = ways.get(folded(how))
    return None if now is None else [*others[:now], moving, *others[now:]]


def lines_of(slide: Slide) -> list[tuple[Shape, int]]:
    shapes = slide.with_role("subtitle", "body")
    return [(shape, line) for shape in shapes for line, p in enumerate(shape.paragraphs) if p.text.strip()]


def line_named(name: str, slide: Slide) -> tuple[Shape, int] | None:
    lines = lines_of(slide)
    place = place_of(name, [shape.paragraphs[line].text for shape, line in lines])
    if place is None and re.search("bullet|point|line", name):
        lines = [(shape, line) for shape, line in lines if shape.role == "body" and "\n" in shape.text]
        place = counted_place(name, len(lines)) if len({shape.index for shape, _ in lines}) == 1 else None
    return None if place is None else lines[place]


def with_sub_points(shape: Shape, line: int) -> list[int]:
    deeper = [p.level > shape.paragraphs[line].level for p in shape.paragraphs[line + 1 :]]
    return list(range(line, line + 1 + [*deeper, False].index(False)))


def not_found(name: str, slides: Sequence[int], scene: Scene) -> Unclear:
    where = f"on slide {scene.number(slides[0])}" if len(slides) == 1 else "in the deck"
    return Unclear(f"I couldn't tell what “{shorten(name, 60)}” is {where}. How is it written there?", Fault.NOT_FOUND)
