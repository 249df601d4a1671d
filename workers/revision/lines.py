"""A slide as the numbered lines that a model edits, and its edits as operations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal

from pydantic import BaseModel

from core.text import terms
from slides.operations import InsertLine, Operation, Relabel, RemoveLine, SetLine, SetNotes
from slides.snapshot import Shape, Slide
from workers.revision.contract import Fault, Part, Refusal
from workers.revision.selection import object_words, shapes_in

NOTES, _LABEL = "speaker notes", "label"
_NEARLY, _UNLIKE = 0.8, 0.4
# In a footer it is a field, which typing over would freeze.
_DATE = re.compile(r"\b\d\d?\b\D+\d{4}$")


class LineEdit(BaseModel):
    line: int
    action: Literal["rewrite", "add_after", "delete"]
    text: str = ""


@dataclass(frozen=True)
class Line:
    label: str
    text: str
    shape: Shape | None = None  # None for the notes, and for the words of charts and alt text
    index: int = 0


def lines_in(slide: Slide, parts: Sequence[Part]) -> Iterator[Line]:
    """A slide as a whole, with its charts, also has the words of its footer."""
    for shape in shapes_in(slide, parts):
        for cell in shape.cells:
            for index in cell.lines:
                label = f"table row {cell.row + 1}, column {cell.column + 1}"
                yield Line(label, shape.paragraphs[index].text, shape, index)
        if shape.role != "table" and (shape.role != "footer" or ("chart" in parts and not _DATE.search(shape.text))):
            for index, paragraph in enumerate(shape.paragraphs):
                if paragraph.text.strip() or (shape.is_placeholder and not shape.text and index == 0):
                    yield Line(shape.role, paragraph.text.replace("\n", " "), shape, index)
    if "notes" in parts:
        yield from (Line(NOTES, text, None, index) for index, text in enumerate(slide.notes.split("\n")))
    if "chart" in parts:
        yield from (Line(_LABEL, text) for text in dict.fromkeys(object_words(slide).split("\n")) if text)


def renumbered(edits: Sequence[LineEdit], lines: Mapping[int, Line]) -> list[LineEdit]:
    """A rewrite that is nearly another line, and nothing like its own, has the wrong number."""
    untouched = lines.keys() - {edit.line for edit in edits}

    def meant(edit: LineEdit) -> int:
        likeness = {number: SequenceMatcher(None, line.text, edit.text).ratio() for number, line in lines.items()}
        twins = [n for n in untouched if likeness[n] > _NEARLY and lines[n].label == lines[edit.line].label]
        return twins[0] if len(twins) == 1 and likeness[edit.line] < _UNLIKE else edit.line

    return [e.model_copy(update={"line": meant(e)}) if e.action == "rewrite" and e.line in lines else e for e in edits]


def operations_of(
    edits: Sequence[LineEdit], slide: Slide, lines: Mapping[int, Line], language: str = ""
) -> list[Operation]:
    """`language` is the code that new text is marked with, for spelling checks and East Asian fonts."""
    if unknown := [edit.line for edit in edits if edit.line not in lines]:
        raise Refusal(f"There is no line {unknown[0]}. The lines are 1 to {len(lines)}.", Fault.NO_SUCH_LINE)
    operations: list[Operation] = []
    notes, labels = [[text] for text in slide.notes.split("\n")], {}
    for edit in edits:
        line = lines[edit.line]
        texts = _texts(edit, line)
        if line.label == _LABEL:
            labels[line.text] = " ".join(texts) or line.text
        elif line.shape is None:
            notes[line.index] = notes[line.index] + texts[1:] if edit.action == "add_after" and line.text else texts
        else:
            place = slide.id, line.shape.index, line.index
            if not texts:
                operations.append(RemoveLine(*place))
            elif texts[0] != line.text:
                operations.append(SetLine(*place, texts[0], language))
            operations += [InsertLine(*place, text) for text in texts[1:]]
    if (written := "\n".join(text for group in notes for text in group)) != slide.notes:
        operations.append(SetNotes(slide.id, written))
    if renamed := tuple((old, new) for old, new in labels.items() if old != new):
        operations.append(Relabel(slide.id, renamed))
    return operations


def _texts(edit: LineEdit, line: Line) -> list[str]:
    """The lines that stand in this one's place afterwards."""
    texts = [text.strip() for text in edit.text.removeprefix(f"({line.label})").split("\n") if text.strip()]
    if edit.action == "rewrite" and not texts and line.label == "title":
        raise Refusal("That would leave the slide with no title.", Fault.UNCHANGED)
    if edit.action == "delete":
        return []
    return [line.text, *texts] if edit.action == "add_after" and line.text else texts


def cut_by(edits: Sequence[LineEdit], slide: Slide, lines: Mapping[int, Line]) -> list[str]:
    """The lines of the body that lose more than a word, as they were."""
    edited = {edit.line: edit.text * (edit.action == "rewrite") for edit in edits if edit.action != "add_after"}
    return [
        line.text
        for number, line in lines.items()
        if line.label == "body" and number in edited and line.text and line.text not in slide.notes
        if not edited[number] or len(terms(line.text)) - len(terms(edited[number])) > 1
    ]
