"""Say what changed between two versions. It is worked out from the files, so it can't claim what wasn't done."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from core.style import color_code, color_name
from core.text import counted, listed, shorten, slides_named
from slides.deck import Deck
from slides.editing.deck_wide import theme_values
from slides.package import relationships_part
from slides.snapshot import Chart, Item, Shape, Slide

MOST_LINES, _MOST_TITLES = 8, 6
_NAMES = {"body": "text", "table": "table text"}
_ATTRIBUTES = ("color", "size", "bold", "italic", "underline", "font")


class Entry(NamedTuple):
    change: str
    slides: list[int]

    def __str__(self) -> str:
        return f"{slides_named(self.slides)}: {self.change}" if self.slides else self.change


def changed_slides(before: Deck, after: Deck) -> list[Slide]:
    """The slides of `after` that are new, were moved, or differ."""
    touched, moved = before.package.differences(after.package), _moved(before, after)

    def differs(slide: int) -> bool:
        old, new = before.parts_of(slide), after.parts_of(slide)
        if old == new and touched.isdisjoint([*new, relationships_part(new[0])]):
            return False
        was, now = before.slide(slide), after.slide(slide)
        return (was.content_hash, was.layout, was.items) != (now.content_hash, now.layout, now.items)

    return [after.slide(s) for s in after.slide_ids if s not in before.slide_parts or s in moved or differs(s)]


def describe(before: Deck, after: Deck) -> str:
    """As much of `change_list` as fits a phone."""
    return abridged(change_list(before, after))


def abridged(changes: Sequence[Entry]) -> str:
    lines = list(map(str, changes))
    if len(lines) > MOST_LINES:
        rest = changes[MOST_LINES - 1 :]
        where = [number for entry in rest for number in entry.slides]
        lines[MOST_LINES - 1 :] = [str(Entry(counted(len(rest), "more change"), where))]
    return "\n".join(lines)


def change_list(before: Deck, after: Deck) -> list[Entry]:
    """The same change on several slides is one entry."""
    changes: dict[str, list[int]] = {}
    moved = _moved(before, after)
    removed = [before.slide(slide) for slide in before.slide_ids if slide not in after.slide_parts]
    for slide in changed_slides(before, after):
        if slide.id not in before.slide_parts:
            found = [f"new slide {_named(slide)}".strip()]
        else:
            old = before.slide(slide.id)
            found = [f"moved from place {old.number} {_named(slide)}".strip()] if slide.id in moved else []
            found += _slide_changes(old, slide, removed)
        for change in found or ["formatting or links changed"]:
            changes.setdefault(change, []).append(slide.number)
    of_the_deck = [Entry(change, []) for change in _deck_changes(before, after, removed)]
    return of_the_deck + [Entry(change, numbers) for change, numbers in changes.items()]


def _moved(before: Deck, after: Deck) -> set[int]:
    """The fewest slides whose moving explains the new order."""
    old = [slide for slide in before.slide_ids if slide in after.slide_parts]
    new = [slide for slide in after.slide_ids if slide in before.slide_parts]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return set(new).difference(*(new[block.b : block.b + block.size] for block in blocks))


def _named(slide: Slide) -> str:
    return f"(“{shorten(slide.title, 50)}”)" if slide.title else ""


def _deck_changes(before: Deck, after: Deck, removed: Sequence[Slide]) -> Iterator[str]:
    if removed:
        where = slides_named(slide.number for slide in removed).lower()
        titles = [f"“{shorten(slide.title, 50)}”" for slide in removed if slide.title]
        yield f"Removed what was {where}" + (f" ({', '.join(titles)})" if 0 < len(titles) <= _MOST_TITLES else "")
    if any("/theme" in part for part in before.package.differences(after.package)):
        old = theme_values(before)
        for slot, value in theme_values(after).items():
            if value != old.get(slot):
                yield (
                    f"Theme: the {slot} is now {value}"
                    if "font" in slot
                    else f"Theme: the {slot.replace('accent', 'accent ')} colour is now {color_name(value)}"
                )


def _slide_changes(old: Slide, new: Slide, removed: Sequence[Slide]) -> Iterator[str]:
    shapes = {shape.key: shape for shape in new.shapes}
    for was, now in ((shape, shapes[shape.key]) for shape in old.shapes if shape.key in shapes):
        name = _NAMES.get(was.role, was.role)
        if was.rows and now.rows:
            yield from _grid_changes(was.rows, now.rows)
        else:
            yield from _text_changes(was.text, now.text, "" if was.role in _NAMES else f"{name} ")
        if old.layout == new.layout:
            yield from (f"{name} is now {style}" for style in _style_changes(was, now))
    added = new.notes.removeprefix(old.notes).strip().partition("\n")[0] if new.notes.startswith(old.notes) else ""
    if added and added in _lines([old, *removed]) - _lines([new]):
        yield "what was cut is now in the notes"
    else:
        yield from _text_changes(old.notes, new.notes, "notes ")
    for chart, redrawn in zip(old.charts, new.charts, strict=False) if len(old.charts) == len(new.charts) else ():
        yield from _chart_changes(chart, redrawn)
    if old.background != new.background:
        yield f"background is now {look('color', new.background)}"
    if old.layout != new.layout:
        yield f"layout is now “{new.layout}”"
    else:
        yield from _item_changes(old, new)


def _lines(slides: Sequence[Slide]) -> set[str]:
    return {" ".join(p.text.split()) for slide in slides for shape in slide.shapes for p in shape.paragraphs}


def _item_changes(old: Slide, new: Slide) -> Iterator[str]:
    was, now = ({item.key: item for item in slide.items} for slide in (old, new))
    yield from (f"removed the {_called(item, old)}" for key, item in was.items() if key not in now)
    for key, item in now.items():
        if (earlier := was.get(key)) is None:
            yield f"added a {_called(item, new)}"
        elif earlier.picture != item.picture and earlier.alt != item.alt:
            yield "replaced the picture"
        elif earlier.fill != item.fill:
            yield f"the {_called(item, new)} is now filled with {look('color', item.fill)}"
        elif earlier.alt != item.alt:
            yield f"changed the {item.kind}'s alt text"
        elif earlier.box and item.box and earlier.box != item.box:
            resized = abs(earlier.box.width - item.box.width) > 1
            if resized or (earlier.box.left, earlier.box.top) != (item.box.left, item.box.top):
                yield f"{'resized' if resized else 'moved'} the {_called(item, new)}"


def _called(item: Item, slide: Slide) -> str:
    words = next((shape.text for shape in slide.shapes if shape.key == item.key), "")
    return f"box “{shorten(words, 40)}”" if item.kind == "text" else item.kind


def _chart_changes(old: Chart, new: Chart) -> Iterator[str]:
    if old.kind != new.kind:
        yield f"{old.kind} chart → {new.kind} chart"
    else:
        for name, was, now in (
            ("value labels", old.has_labels, new.has_labels),
            ("legend", old.has_legend, new.has_legend),
        ):
            yield from [f"{'added' if now else 'removed'} the chart's {name}"] * (was != now)
        if old.colors != new.colors and old.rows == new.rows:
            fresh = [
                color_name(color)
                for color in dict.fromkeys(new.colors)
                if color_code(color) and color not in old.colors
            ]
            yield f"the chart now uses {listed(fresh)}" if fresh else "the chart's colours changed"
    yield from _text_changes(old.title, new.title, "chart title ")
    old_axes, new_axes = ("\n".join(line for line in c.headings if line not in c.title) for c in (old, new))
    yield from _text_changes(old_axes, new_axes, "axis title ")
    yield from (
        f"chart: {change}" for change in _grid_changes(old.rows, new.rows, ("category", "series"), labelled=True)
    )


def _grid_changes(
    old: list[list[str]], new: list[list[str]], names: Sequence[str] = ("row", "column"), labelled: bool = False
) -> Iterator[str]:
    if old != new and sorted(old) == sorted(new):
        yield f"the order is now {shorten(', '.join(row[0] for row in new[1:]), 80)}"
        return
    pairings = []
    for name, was, now in zip(names, ([row[0] for row in old], old[0]), ([row[0] for row in new], new[0]), strict=True):
        pairs = _paired(was, now)
        pairings.append([(i, j) for i, j in pairs if i is not None and j is not None])
        yield from (f"removed the {name} {_excerpt(was[i], '')}" for i, j in pairs if j is None and i is not None)
        yield from (f"added the {name} {_excerpt(now[j], '')}" for i, j in pairs if i is None and j is not None)
    for row, new_row in pairings[0]:
        for column, new_column in pairings[1]:
            was_text, now_text = (
                "".join(cells[c : c + 1]) for cells, c in ((old[row], column), (new[new_row], new_column))
            )
            if was_text != now_text and labelled and row and column:
                label = new[new_row][0] + (f" ({new[0][new_column]})" if len(new[0]) > 2 else "")
                yield f"{shorten(label, 60)} {was_text or 'nothing'} → {now_text or 'nothing'}"
            else:
                yield from _text_changes(was_text, now_text, "")


def _paired(old: list[str], new: list[str]) -> list[tuple[int | None, int | None]]:
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [pair for _, a, b, c, d in changes for pair in zip_longest(range(a, b), range(c, d))]


def _text_changes(old: str, new: str, label: str) -> Iterator[str]:
    was, now = old.splitlines(), new.splitlines()
    if was != now and sorted(was) == sorted(now):
        yield f"{label or 'lines '}reordered, starting with {_excerpt(now[0], '')}"
        return
    for change, start, end, new_start, new_end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        for gone, come in zip_longest(was[start:end], now[new_start:new_end]) if change != "equal" else ():
            if gone and come:
                yield f"{label}{_excerpt(gone, come)} → {_excerpt(come, gone)}"
            elif gone or come:
                place = f" {'to' if come else 'from'} the {label.strip()}" if label else ""
                yield f"{'added' if come else 'removed'} {_excerpt(come or gone, '')}{place}"


def _excerpt(text: str, other: str) -> str:
    """A long line is shown from just before the place where it differs."""
    words = text.split(" ")
    same = next((i for i, pair in enumerate(zip_longest(words, other.split(" "))) if pair[0] != pair[1]), 0)
    skipped = max(same - 2, 0) if max(len(text), len(other)) > 80 else 0
    return f"“{'…' * bool(skipped)}{shorten(' '.join(words[skipped:]), 80)}”"


def _style_changes(was: Shape, now: Shape) -> Iterator[str]:
    old, new = _looks(was), _looks(now)
    for attribute in (*_ATTRIBUTES, "align"):
        # Lines that stayed show a restyling best. If none did, a look that is new to the shape does.
        kept = [text for text in new if text in old]
        values = {
            value for text in kept if old[text][attribute] != new[text][attribute] for value in new[text][attribute]
        }
        seen = {value for looks in old.values() for value in looks[attribute]}
        values |= {value for looks in new.values() for value in looks[attribute] - seen if seen}
        if values:
            partly = any(not looks[attribute] <= values for looks in new.values())
            yield "partly " * partly + " and ".join(sorted(look(attribute, value) for value in values))


def _looks(shape: Shape) -> dict[str, dict[str, set[object]]]:
    return {
        paragraph.text: {name: {getattr(run, name) for run in paragraph.runs} for name in _ATTRIBUTES}
        | {"align": {paragraph.align}}
        for paragraph in shape.paragraphs
        if paragraph.text.strip()
    }


def look(attribute: str, value: object) -> str:
    match attribute:
        case "color":
            return color_name(str(value)) if value else "its usual colour"
        case "size":
            return value if isinstance(value, str) else f"{value:.3g} pt"
        case "font":
            return f"in {value}"
        case "align":
            return {"center": "centred", "justify": "justified"}.get(str(value), f"aligned {value}")
        case _:
            return ("" if value else "not ") + ("underlined" if attribute == "underline" else attribute)
