"""Where things go on a slide. The request gives a direction in words, and the coordinates are worked out here."""

import re
from dataclasses import replace

from slides.fit import text_height
from slides.snapshot import Box, Slide

_MARGIN, _NUDGE, _SCALE = 0.05, 0.06, 1.2
_LEAST_ROOM = 0.22


def moved(box: Box, how: str, page: Box) -> Box | None:
    """None if `how` says nothing of size or place. The result stays on the page."""
    words, margin = set(re.findall(r"[a-z]+", how.lower())), page.height * _MARGIN
    factor = _SCALE if words & {"bigger", "larger"} else 1 / _SCALE if "smaller" in words else 1
    if not box.width or not box.height:
        factor = 1
    elif factor > 1:
        factor = max(min(factor, page.width / box.width, page.height / box.height), 1)
    width = min(
        box.width * factor * (_SCALE if "wider" in words else 1 / _SCALE if "narrower" in words else 1),
        max(page.width, box.width),
    )
    height = box.height * factor
    left, top = box.left + (box.width - width) / 2, box.top + (box.height - height) / 2
    if words & {"center", "centre", "middle"}:
        left = (page.width - width) / 2
    if words & {"left", "right"}:
        left = margin if "left" in words else page.width - width - margin
    if words & {"top", "bottom"}:
        top = margin if "top" in words else page.height - height - margin
    if words & {"up", "down"}:
        top += page.height * _NUDGE * (1 if "down" in words else -1)
    known = "bigger larger smaller wider narrower center centre middle left right top bottom up down".split()
    if words.isdisjoint(known):
        return None
    return Box(max(min(left, page.width - width), 0), max(min(top, page.height - height), 0), width, height)


def corner(how: str, page: Box) -> Box | None:
    """A small room, as for a logo, if `how` names a corner."""
    if re.search("top|bottom", how.lower()) and re.search("left|right", how.lower()):
        return moved(Box(0, 0, page.height * 0.2, page.height * 0.14), how, page)
    return None


def free_room(slide: Slide) -> Box | None:
    """The largest clear space beside or below what the slide shows."""
    page, margin = slide.page, slide.page.height * _MARGIN
    top = max((shape.box.bottom for shape in slide.with_role("title") if shape.box), default=0) + margin / 2
    area = Box(margin, top, page.width - 2 * margin, page.height - top - 2 * margin)
    taken = [box for box in _occupied(slide) if box.bottom > area.top]
    right = max((box.left + box.width + margin for box in taken), default=area.left)
    bottom = max((box.bottom + margin / 2 for box in taken), default=area.top)
    rooms = [
        replace(area, left=right, width=area.left + area.width - right),
        replace(area, top=bottom, height=area.bottom - bottom),
    ]
    rooms = [room for room in rooms if min(room.width, room.height) >= page.height * _LEAST_ROOM]
    return max(rooms, key=lambda room: min(room.width, room.height * 1.5), default=None)


def is_within(box: Box, outer: Box) -> bool:
    sides = (
        box.left - outer.left,
        box.top - outer.top,
        outer.left + outer.width - box.left - box.width,
        outer.bottom - box.bottom,
    )
    return min(sides) > -1


def halves(box: Box) -> tuple[Box, Box]:
    return replace(box, width=box.width * 0.52), replace(box, left=box.left + box.width * 0.55, width=box.width * 0.45)


def _occupied(slide: Slide) -> list[Box]:
    """A list takes up only the height of its text."""
    texts = {shape.key: shape for shape in slide.shapes}
    boxes = []
    for item in slide.items:
        shape = texts.get(item.key)
        if item.box is None or (
            shape and (shape.role in ("title", "footer") or (shape.is_placeholder and not shape.text))
        ):
            continue
        if shape and shape.box and shape.role == "body" and shape.is_placeholder and shape.starts_at_top:
            boxes.append(replace(shape.box, height=text_height(shape.paragraphs, shape.box.width)))
        else:
            boxes.append(item.box)
    return boxes
