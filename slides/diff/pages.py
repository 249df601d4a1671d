"""Differences between two versions of one slide, layout or master."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from slides.deck import Deck
from slides.diff.fingerprints import Fingerprints
from slides.diff.model import Aspect, Color, Difference, Value
from slides.diff.tables import table_differences
from slides.diff.text import line_differences, lines_of, link_differences, style_differences
from slides.shapes import items_by_id
from slides.snapshot import Box, Item, Slide
from slides.xml import find

_ITEMS = ("sp", "pic", "graphicFrame", "grpSp", "cxnSp", "AlternateContent")
_FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill")
# The elements of a shape and of a slide that their snapshots describe.
_TEXT = ("p", "normAutofit", "lstStyle")
_FRAME = ("xfrm", "ln", "prstGeom", "stCxn", "endCxn", "hlinkClick")
_OF_SHAPES = (*_ITEMS, *_FILLS, *_TEXT, *_FRAME, "graphic")
_OF_SLIDES = ("spTree", "bg", "transition", "AlternateContent", "timing", "txStyles", "sldLayoutIdLst", "commentRel")
_SAME_PLACE_POINTS = 0.05


class PageComparison:
    def __init__(self, before: Deck, after: Deck, page: int, touched: Collection[str]) -> None:
        self._page = page
        self._old, self._new = before.slide(page), after.slide(page)
        self._old_root, self._new_root = (deck.package.xml(deck.part_of(page)) for deck in (before, after))
        self._old_items, self._new_items = items_by_id(self._old_root), items_by_id(self._new_root)
        self._was, self._now = (Fingerprints(deck, deck.part_of(page), touched) for deck in (before, after))

    def differences(self) -> list[Difference]:
        found = [*self._of_items(), *_of_slide(self._old, self._new)]
        found += self._undescribed(found)
        return [replace(difference, slide=self._page) for difference in found]

    def _of_items(self) -> Iterator[Difference]:
        old, new = ({item.id: item for item in slide.items} for slide in (self._old, self._new))
        kept = items_in_both(self._old, self._new)
        for item in old.values():
            if item.id not in kept:
                yield Difference(Aspect.SHAPE, item.kind, None, shape=item.id)
        for item in new.values():
            if item.id not in kept:
                yield Difference(Aspect.SHAPE, None, item.kind, shape=item.id)
            else:
                yield from (replace(one, shape=item.id) for one in self._of_item(old[item.id], item))
        was, now = tuple(key for key in old if key in kept), tuple(key for key in new if key in kept)
        if was != now:
            yield Difference(Aspect.READING_ORDER, was, now)

    def _of_item(self, old: Item, new: Item) -> list[Difference]:
        found = [*self._of_content(old, new), *_of_frame(old, new)]
        if old.picture and new.picture and self._was.of_part(old.picture) != self._now.of_part(new.picture):
            found.append(Difference(Aspect.PICTURE, old.picture, new.picture, "image"))
        # Where something was found, the rest of the shape may have changed as well.
        members = _ITEMS if new.kind == "group" else ()
        described = _OF_SHAPES if found else members
        if self._was.of(self._old_items[old.id], described) != self._now.of(self._new_items[new.id], described):
            found.append(Difference(Aspect.OTHER))
        return found

    def _of_content(self, old: Item, new: Item) -> Iterator[Difference]:
        was, now = self._old.shape(old.id), self._new.shape(new.id)
        if was and now and was.cells and now.cells:
            yield from table_differences(was, now) if was != now else ()
        else:
            yield from line_differences([*lines_of(was), *old.words], [*lines_of(now), *new.words])
        if was and now:
            yield from style_differences(was, now)
        yield from link_differences(_links(self._old, old), _links(self._new, new))
        if old.chart is not None and new.chart is not None:
            chart, redrawn = self._old.charts[old.chart], self._new.charts[new.chart]
            if replace(chart, index=redrawn.index) != redrawn:
                yield Difference(Aspect.CHART, chart, redrawn)

    def _undescribed(self, found: list[Difference]) -> list[Difference]:
        rest = []
        aspects = {difference.aspect for difference in found}
        # Animations follow the shapes and paragraphs that they are attached to.
        if self._differs("p:timing") and not aspects & {Aspect.SHAPE, Aspect.WORDS, Aspect.FORM}:
            rest.append(Difference(Aspect.ANIMATION))
        if self._differs("p:cSld/p:bg") and Aspect.BACKGROUND not in aspects:
            rest.append(Difference(Aspect.BACKGROUND, detail="other"))
        if found or rest:
            differs = self._differs(".", _OF_SLIDES)
        else:
            differs = self._differs(".") or self._was.of_links() != self._now.of_links()
        return [*rest, Difference(Aspect.OTHER)] if differs else rest

    def _differs(self, path: str, without: Collection[str] = ()) -> bool:
        return self._was.of(find(self._old_root, path), without) != self._now.of(find(self._new_root, path), without)


def items_in_both(one: Slide, other: Slide) -> set[int]:
    """Their ids. Other programs give a deleted shape's id to the next new one, so the kinds must agree too."""
    kinds = [{(item.id, item.kind.replace("text", "shape")) for item in slide.items} for slide in (one, other)]
    return {item for item, _ in kinds[0] & kinds[1]}


def _links(slide: Slide, item: Item) -> list[str]:
    shape = slide.shape(item.id)
    paragraphs = shape.paragraphs if shape else ()
    return [item.link, *(run.link for paragraph in paragraphs for run in paragraph.runs)]


def _of_frame(old: Item, new: Item) -> Iterator[Difference]:
    if not same_place(old.box, new.box):
        yield Difference(Aspect.PLACE, old.box, new.box, "box")
    if (old.fill, old.opacity) != (new.fill, new.opacity):
        yield Difference(Aspect.FILL, _color(old.fill, old.fill_name), _color(new.fill, new.fill_name))
    if old.outline != new.outline:
        was, now = _color(old.outline, old.outline_name), _color(new.outline, new.outline_name)
        yield Difference(Aspect.OUTLINE, was, now, "color")
    elif old.outline_width != new.outline_width:
        yield Difference(Aspect.OUTLINE, old.outline_width, new.outline_width, "width")
    yield from _unequal(Aspect.PLACE, round(old.rotation, 1), round(new.rotation, 1), "rotation")
    yield from _unequal(Aspect.PLACE, old.flips, new.flips, "flips")
    yield from _unequal(Aspect.PICTURE, old.crop, new.crop, "crop")
    yield from _unequal(Aspect.ALT_TEXT, old.alt, new.alt)
    yield from _unequal(Aspect.HIDDEN, old.hidden, new.hidden)
    for detail in ("geometry", "name", "group", "ends"):
        yield from _unequal(Aspect.FORM, getattr(old, detail), getattr(new, detail), detail)


def _of_slide(old: Slide, new: Slide) -> Iterator[Difference]:
    was, now = ([line for line in slide.notes.split("\n") if line.strip()] for slide in (old, new))
    yield from line_differences(was, now, Aspect.NOTES)
    yield from _unequal(Aspect.BACKGROUND, _color(old.background), _color(new.background))
    yield from _unequal(Aspect.LAYOUT, old.layout, new.layout)
    yield from _unequal(Aspect.HIDDEN, old.hidden, new.hidden)
    yield from _unequal(Aspect.TRANSITION, old.transition, new.transition, "effect")
    yield from _unequal(Aspect.TRANSITION, old.advance_seconds, new.advance_seconds, "seconds")
    yield from _of_comments(old, new)


def _of_comments(old: Slide, new: Slide) -> Iterator[Difference]:
    was, now = ({(one.author, one.text): replace(one, number=0) for one in slide.comments} for slide in (old, new))
    for key in was | now:
        yield from _unequal(Aspect.COMMENT, was.get(key), now.get(key))


def _unequal(aspect: Aspect, old: Value, new: Value, detail: str = "") -> Iterator[Difference]:
    if old != new:
        yield Difference(aspect, old, new, detail)


def _color(rgb: str | None, name: str = "") -> Color | None:
    return Color(rgb, name) if rgb else None


def same_place(old: Box | None, new: Box | None, within: float = _SAME_PLACE_POINTS) -> bool:
    if old is None or new is None:
        return old is new
    shifts = (old.left - new.left, old.top - new.top, old.width - new.width, old.height - new.height)
    return max(map(abs, shifts)) <= within
