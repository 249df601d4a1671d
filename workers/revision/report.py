"""Say what changed between two versions. It is worked out from the files, so it can't claim what wasn't done."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from core.style import color_name
from core.text import counted, shorten, slides_named
from slides.deck import Deck
from slides.snapshot import Shape, Slide

_MOST_LINES = 8
_NAMES = {"body": "text", "table": "table text"}
_ATTRIBUTES = ("color", "size", "bold", "italic", "underline", "font")


def changed_slides(before: Deck, after: Deck) -> list[Slide]:
    touched = before.package.differences(after.package)
    parts = ((slide, {part, after.package.related(part, "notesSlide")}) for slide, part in after.slide_parts.items())
    suspects = [after.slide(slide) for slide, mine in parts if mine & touched or slide not in before.slide_parts]
    maybe_lost_notes = [
        s for s, part in before.slide_parts.items() if before.package.related(part, "notesSlide") in touched
    ]
    suspects += [after.slide(slide) for slide in maybe_lost_notes if slide in after.slide_parts]
    return sorted({slide.id: slide for slide in suspects}.values(), key=lambda slide: slide.number)


def describe(before: Deck, after: Deck) -> str:
    """A line for each change. The same change on several slides shares one."""
    changes: dict[str, list[int]] = {}
    for slide in changed_slides(before, after):
        for change in _slide_changes(before.slide(slide.id), slide):
            changes.setdefault(change, []).append(slide.number)
    lines = [f"{slides_named(numbers)}: {change}" for change, numbers in changes.items()]
    if len(lines) > _MOST_LINES:
        rest = list(changes.values())[_MOST_LINES - 1 :]
        where = slides_named(number for numbers in rest for number in numbers)
        lines[_MOST_LINES - 1 :] = [f"{where}: {counted(len(rest), 'more change')}"]
    return "\n".join(lines)


def _slide_changes(old: Slide, new: Slide) -> Iterator[str]:
    for was, now in zip(old.shapes, new.shapes, strict=False):
        name = _NAMES.get(was.role, was.role)
        yield from _text_changes(was.text, now.text, "" if was.role in _NAMES else f"{name} ")
        yield from (f"{name} is now {look}" for look in _style_changes(was, now))
    yield from _text_changes(old.notes, new.notes, "notes ")


def _text_changes(old: str, new: str, label: str) -> Iterator[str]:
    was, now = old.splitlines(), new.splitlines()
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
            yield "partly " * partly + " and ".join(sorted(_look(attribute, value) for value in values))


def _looks(shape: Shape) -> dict[str, dict[str, set[object]]]:
    return {
        paragraph.text: {name: {getattr(run, name) for run in paragraph.runs} for name in _ATTRIBUTES}
        | {"align": {paragraph.align}}
        for paragraph in shape.paragraphs
        if paragraph.text.strip()
    }


def _look(attribute: str, value: object) -> str:
    match attribute:
        case "color":
            return color_name(str(value)) if value else "its usual colour"
        case "size":
            return f"{value:.3g} pt"
        case "font":
            return f"in {value}"
        case "align":
            return {"center": "centred", "justify": "justified"}.get(str(value), f"aligned {value}")
        case _:
            return ("" if value else "not ") + ("underlined" if attribute == "underline" else attribute)
