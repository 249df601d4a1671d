"""Have the model word the changes to one slide. It sees that slide alone, so it can't edit another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, Field

from core.errors import InputError
from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.text import estimate_tokens
from slides.operations import InsertLine, Operation, RemoveLine, SetLine, SetNotes
from slides.snapshot import Shape, Slide
from workers.revision.contract import Fault, Part, Refusal
from workers.revision.selection import shapes_in

_SLIDE_TOKENS = 3000


class _Edit(BaseModel):
    line: int
    action: Literal["rewrite", "add_after", "delete"]
    text: str = ""


class Edits(BaseModel):
    edits: list[_Edit] = Field(json_schema_extra={"maxItems": 80})


@dataclass(frozen=True)
class _Line:
    label: str
    text: str
    shape: Shape | None  # None for the notes
    index: int


def word_changes(
    model: Model,
    slide: Slide,
    number: int,
    parts: Sequence[Part],
    background: str,
    review: Callable[[Callable[[], list[Operation]]], str | None],
) -> list[Operation]:
    """`number` is the slide's number as the request means it. The function that `review` is given may raise Refusal."""
    lines = dict(enumerate(_lines(slide, parts), 1))
    if not lines:
        return []
    listing = "\n".join(f"{place}. ({line.label}) {line.text}" for place, line in lines.items())
    if estimate_tokens(listing) > _SLIDE_TOKENS:
        raise InputError(f"Slide {slide.number} has too much text for me to reword at once. Name one part of it.")
    others = [shape.text for shape in slide.with_role("title", "body") if shape not in shapes_in(slide, parts)]
    context = quoted("rest_of_slide", "\n".join(others)[:1200]) + "\n" if others else ""
    question = f"This is slide {number}.\n{context}{quoted('lines', listing)}\n{background}"

    answer = model.ask(
        Edits, instructions(__name__, "act"), question, lambda edits: review(lambda: _operations(edits, slide, lines))
    )
    return _operations(answer, slide, lines) if all(edit.line in lines for edit in answer.edits) else []


def _lines(slide: Slide, parts: Sequence[Part]) -> Iterator[_Line]:
    for shape in shapes_in(slide, parts):
        for cell in shape.cells:
            for index in cell.lines:
                label = f"table row {cell.row + 1}, column {cell.column + 1}"
                yield _Line(label, shape.paragraphs[index].text, shape, index)
        if shape.role not in ("table", "footer"):
            for index, paragraph in enumerate(shape.paragraphs):
                if paragraph.text.strip() or (shape.is_placeholder and not shape.text and index == 0):
                    yield _Line(shape.role, paragraph.text.replace("\n", " "), shape, index)
    if "notes" in parts:
        for index, text in enumerate(slide.notes.split("\n")):
            yield _Line("speaker notes", text, None, index)


def _operations(answer: Edits, slide: Slide, lines: dict[int, _Line]) -> list[Operation]:
    if unknown := [edit.line for edit in answer.edits if edit.line not in lines]:
        raise Refusal(f"There is no line {unknown[0]}. The lines are 1 to {len(lines)}.", Fault.NO_SUCH_LINE)
    operations: list[Operation] = []
    notes = [[text] for text in slide.notes.split("\n")]
    for edit in answer.edits:
        line = lines[edit.line]
        texts = [text.strip() for text in edit.text.removeprefix(f"({line.label})").split("\n") if text.strip()]
        if edit.action == "rewrite" and not texts and line.label == "title":
            raise Refusal("That would leave the slide with no title.", Fault.UNCHANGED)
        if edit.action == "delete" or (edit.action == "rewrite" and not texts):
            texts = []
        elif edit.action == "add_after" and line.text:
            texts = [line.text, *texts]
        if line.shape is None:
            notes[line.index] = notes[line.index] + texts[1:] if edit.action == "add_after" and line.text else texts
            continue
        place = slide.id, line.shape.index, line.index
        if not texts:
            operations.append(RemoveLine(*place))
        elif texts[0] != line.text:
            operations.append(SetLine(*place, texts[0]))
        operations += [InsertLine(*place, text) for text in texts[1:]]
    if (written := "\n".join(text for group in notes for text in group)) != slide.notes:
        operations.append(SetNotes(slide.id, written))
    return operations
