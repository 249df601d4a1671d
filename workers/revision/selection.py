"""Turn the changes that need no wording into operations on shapes and lines."""

from collections.abc import Iterator, Sequence

from core.text import shorten, slides_named
from slides.deck import Deck
from slides.operations import (
    AnyOperation,
    InsertLine,
    Operation,
    RemoveLine,
    ReplaceInFile,
    ReplaceInObjects,
    ReplaceText,
    Restyle,
    SetLine,
    SetNotes,
    occurrences,
)
from slides.snapshot import Shape, Slide
from workers.revision import clients
from workers.revision.contract import (
    Change,
    Dictation,
    Direct,
    Fault,
    Part,
    Replacement,
    SeveralBlocks,
    StyleChange,
    Unclear,
)

_PART_NAMES = {"title": "title", "subtitle": "subtitle", "body": "body text", "notes": "notes"}


def shapes_in(slide: Slide, parts: Sequence[Part]) -> list[Shape]:
    """The body is all text but the title, subtitle and footers. Footers belong only to the slide as a whole."""
    roles = {*parts, *(["table"] if "body" in parts else []), *(["footer"] if {"title", "body"} <= {*parts} else [])}
    return [shape for shape in slide.shapes if shape.role in roles]


def operations_for(change: Change, deck: Deck) -> Sequence[AnyOperation]:
    """Raises Unclear if the change names something that isn't there. A Rewrite has none until it is worded."""
    slides = [deck.slide(slide_id) for slide_id in change.slides]
    match change:
        case StyleChange():
            return _restyles(change, slides) if slides else []
        case Replacement():
            return _replacements(change, slides)
        case Dictation():
            return [operation for slide in slides for operation in _dictated(change, slide)]
        case Direct():
            return change.operations
        case _:
            return []


def _restyles(change: StyleChange, slides: list[Slide]) -> list[Operation]:
    found: list[Operation] = [
        Restyle(slide.id, shape.index, setting, line)
        for slide in slides
        for setting in change.settings
        for shape in shapes_in(slide, [setting.role])
        for line in _lines_of(shape, change)
    ]
    bare = [slide.number for slide in slides if not any(operation.slide == slide.id for operation in found)]
    if not found or (bare and change.every_slide):
        what = _PART_NAMES[change.settings[0].role]
        raise Unclear(f"I found no {what} on {slides_named(bare).lower()}. Which text did you mean?")
    return found


def _lines_of(shape: Shape, change: StyleChange) -> Sequence[int | None]:
    if change.lines:
        return [line for index, line in change.lines if index == shape.index]
    return [None] if shape.text else []


def _replacements(change: Replacement, slides: list[Slide]) -> list[AnyOperation]:
    found: list[AnyOperation] = []
    spellings = clients.spellings(change, slides) if change.whole_file else {change.old: change.new}
    for old, new in spellings.items():
        found += [operation for slide in slides for operation in _replaced_on(slide, change.parts, old, new)]
    if found:
        return found + [ReplaceInFile(old, new) for old, new in spellings.items() if change.whole_file]
    old = shorten(change.old, 60)
    if fixed := [slide.number for slide in slides if occurrences(slide.fixed_text, change.old)]:
        where = slides_named(fixed).lower()
        raise Unclear(f"“{old}” is only a chart's value or inside a diagram ({where}). Which value should change?")
    where = slides_named(slide.number for slide in slides).lower()
    raise Unclear(f"I couldn't find “{old}” on {where}. How is it written there?", Fault.NOT_FOUND)


def _replaced_on(slide: Slide, parts: Sequence[Part], old: str, new: str) -> Iterator[Operation]:
    for shape in shapes_in(slide, parts):
        if any(occurrences(paragraph.text, old, new) for paragraph in shape.paragraphs):
            yield ReplaceText(slide.id, shape.index, old, new)
    if "notes" in parts and occurrences(slide.notes, old, new):
        yield ReplaceText(slide.id, None, old, new)
    # A figure is most often a value, which is changed by its label and not by a search.
    if "chart" in parts and occurrences(object_words(slide), old, new) and not old.replace(".", "").isdigit():
        yield ReplaceInObjects(slide.id, old, new)


def object_words(slide: Slide) -> str:
    """Alt text, and the words of charts."""
    charts = (word for c in slide.charts for word in (*c.headings, *c.categories, *(one.name for one in c.series)))
    return "\n".join([*charts, *(item.alt for item in slide.items)])


def bullets_of(slide: Slide) -> list[str]:
    return [line.text for line in only_shape(slide, "body").paragraphs if line.text.strip()]


def _dictated(change: Dictation, slide: Slide) -> Iterator[Operation]:
    if change.part == "notes":
        yield SetNotes(slide.id, change.text, append=change.action == "add")
        return
    shape = only_shape(slide, change.part)
    filled = [line for line, paragraph in enumerate(shape.paragraphs) if paragraph.text.strip()]
    if change.bullet is not None:
        if not (1 <= change.bullet <= len(filled) or (change.bullet == -1 and filled)):
            raise Unclear(f"The list on slide {slide.number} ends at bullet {len(filled)}. Which one did you mean?")
        filled = [filled[change.bullet - 1 if change.bullet > 0 else -1]]
    if change.action == "remove":
        yield from (RemoveLine(slide.id, shape.index, line) for line in filled)
    elif change.action == "add" and filled:
        top = [line for line in filled if shape.paragraphs[line].level == shape.paragraphs[filled[0]].level]
        yield InsertLine(slide.id, shape.index, filled[-1], change.text, like=top[-1])
    else:
        yield SetLine(slide.id, shape.index, filled[0] if filled else 0, change.text)
        yield from (RemoveLine(slide.id, shape.index, line) for line in filled[1:])


def only_shape(slide: Slide, part: Part) -> Shape:
    shapes = [shape for shape in slide.shapes if shape.role == part]
    shapes = [shape for shape in shapes if shape.text] or shapes
    shapes = [shape for shape in shapes if shape.is_placeholder] or shapes
    if not shapes:
        what = "list" if part == "body" else part
        raise Unclear(f"Slide {slide.number} has no {what}. Did you mean another slide?")
    # Beside a list there may be a caption or a takeaway, of one line.
    shapes = [shape for shape in shapes if "\n" in shape.text] or shapes
    if len(shapes) > 1 and part == "body":
        raise SeveralBlocks(f"Slide {slide.number} has several blocks of text. Quote the words that should change.")
    return shapes[0]
