"""Apply operations to a deck."""

import math
from collections.abc import Sequence

from slides import runs
from slides.deck import Deck, paragraph_text, paragraphs_of, text_shapes
from slides.editing import chart_data
from slides.editing.table_grid import Grid
from slides.inheritance import text_pieces
from slides.notes import editable_notes
from slides.operations import (
    InsertColumn,
    InsertLine,
    InsertRow,
    Operation,
    RemoveColumn,
    RemoveLine,
    RemoveRow,
    ReplaceText,
    Restyle,
    ScaleText,
    SetCell,
    SetChartData,
    SetLine,
    SetNotes,
    occurrences,
)
from slides.xml import Element, find, find_all, new, remove


def apply(data: bytes, operations: Sequence[Operation]) -> bytes:
    """The deck after these operations, whose shapes and lines all refer to the deck as given."""
    editor = _Editor(Deck(data))
    # Styles go first so that new lines copy them, and removals last so that every line can still be found.
    removals = RemoveLine | RemoveRow | RemoveColumn
    for operation in sorted(operations, key=lambda op: 0 if isinstance(op, Restyle) else 1 + isinstance(op, removals)):
        editor.apply(operation)
    return editor.deck.package.save()


class _Editor:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._lines: dict[int, list[list[Element]]] = {}
        self._grids: dict[tuple[int, int], Grid] = {}
        self._last_inserted: dict[Element, Element] = {}

    def apply(self, operation: Operation) -> None:
        match operation:
            case SetLine(slide, shape, line, text):
                runs.set_text(self._shape(slide, shape)[line], text)
            case InsertLine(slide, shape, line, text, before, like):
                lines = self._shape(slide, shape)
                self._insert(runs.paragraph_like(lines[line if like is None else like], text), lines[line], before)
            case RemoveLine(slide, shape, line):
                _remove_line(self._shape(slide, shape)[line])
            case ReplaceText(slide, shape, old, fresh):
                for paragraph in paragraphs_of(self._notes(slide)) if shape is None else self._shape(slide, shape):
                    for start, end in reversed(occurrences(paragraph_text(paragraph), old, fresh)):
                        runs.replace_span(paragraph, start, end, fresh)
            case SetNotes(slide, text, append):
                self._set_notes(slide, text, append)
            case Restyle():
                self._restyle(operation)
            case ScaleText(slide, shape, factor):
                self._pin_sizes(slide, shape, factor)
            case SetCell(slide, shape, row, column, text):
                self._grid(slide, shape).set_cell(row, column, text)
            case InsertRow(slide, shape, after, texts):
                self._grid(slide, shape).insert_row(after, texts)
            case RemoveRow(slide, shape, row):
                self._grid(slide, shape).remove_row(row)
            case InsertColumn(slide, shape, after, texts):
                self._grid(slide, shape).insert_column(after, texts)
            case RemoveColumn(slide, shape, column):
                self._grid(slide, shape).remove_column(column)
            case SetChartData(slide, chart, categories, series):
                self.deck.slide(slide)
                chart_data.set_data(self.deck.package, self.deck.chart_parts(slide)[chart], categories, series)

    def _grid(self, slide: int, shape: int) -> Grid:
        if (slide, shape) not in self._grids:
            self._shape(slide, shape)
            self._grids[slide, shape] = Grid(text_shapes(self.deck.package.xml(self.deck.slide_parts[slide]))[shape])
        return self._grids[slide, shape]

    def _shape(self, slide: int, shape: int) -> list[Element]:
        if slide not in self._lines:
            # The snapshot is cached now, while it still shows the slide as it was.
            self.deck.slide(slide)
            root = self.deck.package.edit(self.deck.slide_parts[slide])
            self._lines[slide] = [paragraphs_of(element) for element in text_shapes(root)]
        return self._lines[slide][shape]

    def _notes(self, slide: int) -> Element:
        self.deck.slide(slide)
        return editable_notes(self.deck.package, self.deck.main_part, self.deck.slide_parts[slide])

    def _insert(self, paragraph: Element, anchor: Element, before: bool) -> None:
        if before:
            anchor.addprevious(paragraph)
        else:
            self._last_inserted.get(anchor, anchor).addnext(paragraph)
            self._last_inserted[anchor] = paragraph

    def _set_notes(self, slide: int, text: str, append: bool) -> None:
        if not text and not self.deck.slide(slide).notes:
            return
        body = self._notes(slide)
        old = paragraphs_of(body)
        if append and any(map(paragraph_text, old)):
            old = []
        lines = text.split("\n")
        for paragraph in old[len(lines) :]:
            remove(paragraph)
        for index, line in enumerate(lines):
            if index >= len(old):
                body.append(new("a:p"))
            runs.set_text(old[index] if index < len(old) else body[-1], line)

    def _restyle(self, operation: Restyle) -> None:
        elements = self._shape(operation.slide, operation.shape)
        if operation.setting.attribute == "size" and _font_scale(elements[0]) is not None:
            self._pin_sizes(operation.slide, operation.shape, 1)
        for line, paragraph in enumerate(self.deck.slide(operation.slide).shapes[operation.shape].paragraphs):
            if operation.line in (None, line) and paragraph.text:
                runs.restyle(elements[line], paragraph, operation.setting)

    def _pin_sizes(self, slide: int, shape: int, factor: float) -> None:
        """Write out the sizes that the text appears in, times `factor`, in place of PowerPoint's own shrinking."""
        elements = self._shape(slide, shape)
        for element, paragraph in zip(elements, self.deck.slide(slide).shapes[shape].paragraphs, strict=True):
            for (piece, _), run in zip(text_pieces(element), paragraph.runs, strict=False):
                runs.set_size(piece, run.size if factor == 1 else max(math.floor(run.size * factor), 1))
        if (autofit := _font_scale(elements[0])) is not None:
            del autofit.attrib["fontScale"]


def _font_scale(paragraph: Element) -> Element | None:
    return find(paragraph.getparent(), "a:bodyPr/a:normAutofit[@fontScale]")


def _remove_line(paragraph: Element) -> None:
    if len(find_all(paragraph.getparent(), "a:p")) > 1:
        remove(paragraph)
    else:
        runs.set_text(paragraph, "")
