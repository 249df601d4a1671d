"""Leave out the differences that only follow from others, as a connector's does from a box that moved."""

from collections.abc import Sequence

from slides.diff import Aspect, Difference
from slides.diff.pages import same_place
from slides.snapshot import Box, Item, Slide

_OF_ARRANGEMENT = (Aspect.PLACE, Aspect.LAYOUT, Aspect.READING_ORDER, Aspect.OTHER)
_OF_LOOK = (Aspect.STYLE, Aspect.FILL, Aspect.OUTLINE, Aspect.TABLE, Aspect.CHART)
_OF_CONTENT = (Aspect.WORDS, Aspect.STYLE, Aspect.TABLE)


def worth_saying(differences: Sequence[Difference], old: Slide, new: Slide, is_rearranged: bool) -> list[Difference]:
    """Shapes that came or went are left out too: they are said together.

    On a slide that was rearranged as a whole, so are the places and sizes of the others.
    """
    aspects: dict[int | None, set[Aspect]] = {}
    for difference in differences:
        aspects.setdefault(difference.shape, set()).add(difference.aspect)
    kept = []
    for difference in differences:
        item = new.item(difference.shape or 0)
        is_of_arrangement = difference.aspect in _OF_ARRANGEMENT or difference.detail in ("anchor", "size")
        if difference.aspect is Aspect.SHAPE or (is_rearranged and is_of_arrangement):
            continue
        if old.layout != new.layout and _follows_the_layout(difference, item):
            continue
        if difference.aspect is Aspect.READING_ORDER and any(Aspect.FORM in found for found in aspects.values()):
            continue
        if item is None or not _follows(difference, item, old, new, aspects):
            kept.append(difference)
    return kept


def _follows_the_layout(difference: Difference, item: Item | None) -> bool:
    inherited = (Aspect.PLACE, Aspect.STYLE, Aspect.FILL, Aspect.FORM, Aspect.OTHER)
    return difference.aspect in inherited and (item is None or item.placeholder is not None)


def _follows(
    difference: Difference, item: Item, old: Slide, new: Slide, aspects: dict[int | None, set[Aspect]]
) -> bool:
    own = aspects[item.id]
    match difference:
        case Difference(Aspect.PLACE) if Aspect.TABLE in own and _columns(old, item) != _columns(new, item):
            return True
        case Difference(Aspect.PLACE, Box() as was, Box() as now) if len(own) > 1 and same_place(was, now, within=1):
            # Rounding a table's new column widths shifts its edge that much.
            return True
        case Difference(Aspect.PLACE):
            return _is_carried(difference, item, new, aspects)
        case Difference(Aspect.FORM, was, now, "group"):
            return not all(old.item(group) and new.item(group) for group in (was, now) if isinstance(group, int))
        case Difference(Aspect.FORM, tuple(ends), detail="ends"):
            return any(isinstance(end, int) and new.item(end) is None for end in ends)
        case Difference(Aspect.TABLE, detail="widths"):
            return Aspect.PLACE in own and _width(old, item) != _width(new, item)
        case Difference(Aspect.FORM, detail="name"):
            return len(own) > 1 or len(aspects) > 1
        case Difference(Aspect.OTHER):
            return not own.isdisjoint(_OF_LOOK)
        case Difference(Aspect.ALT_TEXT) if _shows_something_else(item, new, aspects):
            return True
        case Difference(Aspect.PICTURE, detail="crop") | Difference(Aspect.ALT_TEXT) | Difference(Aspect.FORM):
            earlier = old.item(item.id)
            return bool(earlier and earlier.picture != item.picture and Aspect.PICTURE in own)
    return False


def _shows_something_else(item: Item, slide: Slide, aspects: dict[int | None, set[Aspect]]) -> bool:
    """A drawing's alt text states its data, and so changes with it."""
    parts = [item.id, *(member.id for member in slide.items if member.group == item.id)]
    return any(not aspects.get(part, set()).isdisjoint((Aspect.WORDS, Aspect.TABLE, Aspect.CHART)) for part in parts)


def _is_carried(difference: Difference, item: Item, slide: Slide, aspects: dict[int | None, set[Aspect]]) -> bool:
    def is_placed(other: int | None) -> bool:
        return other is not None and Aspect.PLACE in aspects.get(other, ())

    def moves_whole(group: int) -> bool:
        return is_placed(group) and all(is_placed(member.id) for member in slide.items if member.group == group)

    if any(map(is_placed, item.ends)) or (item.group and moves_whole(item.group)):
        return True
    if item.kind == "group":
        return not moves_whole(item.id)
    # A table, or a box that fits its text, grows with what it holds.
    old, new, shape = difference.old, difference.new, slide.shape(item.id)
    if not (isinstance(old, Box) and isinstance(new, Box) and shape and shape.grows):
        return False
    keeps_its_sides = abs(old.left - new.left) + abs(old.width - new.width) <= 1
    return keeps_its_sides and old.height != new.height and not aspects[item.id].isdisjoint(_OF_CONTENT)


def _columns(slide: Slide, item: Item) -> int:
    table = slide.shape(item.id)
    return len(table.column_widths) if table else 0


def _width(slide: Slide, item: Item) -> int:
    version = slide.item(item.id)
    return round(version.box.width) if version and version.box else 0
