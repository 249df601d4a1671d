"""The text, colour and fill of each of a table's cells."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from slides.blocks.context import Context
from slides.blocks.table.schema import ColumnFormat, HeaderGroup, Status, Value
from slides.blocks.table.values import natural_alignment, printed
from slides.colors import Ink, readable
from slides.draw.shapes import Stroke
from slides.draw.text import Align, Line
from slides.look import Tone

# For each of the type scales. Tables may be denser than prose.
_SIZES = (20, 20, 18, 16, 14, 12)


@dataclass(frozen=True)
class Content:
    """A table with its names resolved."""

    header: Sequence[str]
    groups: Sequence[HeaderGroup]
    columns: Sequence[Sequence[Value]]
    formats: Sequence[ColumnFormat | None]
    marks: Sequence[tuple[int | None, int | None, Tone | None]]  # the row, the column and the tone
    total: bool


@dataclass(frozen=True)
class Cell:
    lines: Sequence[Line]
    fill: Ink | None = None
    below: Stroke | None = None
    span: int = 1  # 0 for a cell that the one before it covers
    is_status: bool = False


def styled_cells(content: Content, context: Context) -> list[list[Cell]]:
    """Row by row, the headers first."""
    stylist = _Stylist(content, context)
    columns = [stylist.column(index) for index in range(len(content.columns))]
    rows = [list(row) for row in zip(*columns, strict=True)]
    return [stylist.groups(), *rows] if content.groups else rows


class _Stylist:
    def __init__(self, content: Content, context: Context) -> None:
        self._content, self._context, self._look = content, context, context.look
        self._size = context.points(_SIZES[context.step])
        if context.look.table and not context.large_type:
            self._size = min(self._size, max(context.look.table.text_size, context.points(_SIZES[-2])))

    def groups(self) -> list[Cell]:
        cells = []
        for group in self._content.groups:
            cell = self._heading(group.label, "center", None)
            rule = Stroke(cell.lines[0].ink, 0.5) if group.label else None
            cells.append(replace(cell, span=group.span, below=rule))
            cells += [replace(self._heading("", "center", None), span=0, below=rule)] * (group.span - 1)
        return cells

    def column(self, index: int) -> list[Cell]:
        content = self._content
        values, form = content.columns[index], content.formats[index]
        align = self._alignment(index)
        texts = printed(values, form, self._context.language)
        cells = [self._cell(row, index, text, align) for row, text in enumerate(texts)]
        if not content.header:
            return cells
        tones = [tone for row, column, tone in content.marks if row is None and column == index]
        return [self._heading(content.header[index], align, tones[-1] if tones else None), *cells]

    def _alignment(self, index: int) -> Align:
        form = self._content.formats[index]
        if form and (form.align or form.color == "heat"):
            return form.align or "center"
        # The first column names the rows, even when it does so with numbers.
        return natural_alignment(self._content.columns[index]) if index else "start"

    def _heading(self, text: str, align: Align, tone: Tone | None) -> Cell:
        look = self._look
        if tone and tone != "muted":
            swatch = look.tone(tone)
            return Cell(self._lines(text, align, swatch.on_fill, True), swatch.fill)
        if look.table:
            return Cell(self._lines(text, align, look.table.on_header, True), look.table.header)
        if look.cards == "rule":
            return Cell(self._lines(text, align, look.strong, True), below=Stroke(look.tone("strong").fill, 1.5))
        swatch = look.tone("strong")
        return Cell(self._lines(text, align, swatch.on_fill, True), swatch.fill)

    def _cell(self, row: int, column: int, text: str, align: Align) -> Cell:
        content, context, look = self._content, self._context, self._look
        value, count = content.columns[column][row], len(content.columns[column])
        tones = [tone for at_row, at, tone in content.marks if at_row in (None, row) and at in (None, column)]
        is_total = content.total and row == count - 1
        tone = next(filter(None, reversed(tones)), "muted" if is_total else None)
        fill = (context.ground_of(tone) or look.panel) if tone else None
        ink_tone = self._tone_of_sign(value, column) or (tone if tone != "muted" else None)
        ink = look.tone(ink_tone).ink if ink_tone else look.strong if tones or is_total else look.text
        ink = context.ink_on(tone, ink) if tone else ink
        if fill is None and look.table and not any(marked is not None and tone for marked, _, tone in content.marks):
            # Bands would hide a tinted row among them.
            fill = look.table.bands[row % 2]
            ink = readable([ink], [fill.rgb]) if fill else ink
        if solid := self._solid_fill(value, column, is_total):
            fill, ink = solid, look.ink_on(solid)
        is_bold = bool(tones) or is_total or isinstance(value, Status)
        is_above_total = content.total and row == count - 2
        rule = Stroke(look.tone("strong").ink, 1.25) if is_above_total else Stroke(look.rule, 0.75)
        if isinstance(value, Status):
            rule = Stroke(look.ground, 3)
        return Cell(
            self._lines(text, align, ink, is_bold, is_plain=fill is None),
            fill,
            rule,
            is_status=isinstance(value, Status),
        )

    def _tone_of_sign(self, value: Value, column: int) -> Tone | None:
        form = self._content.formats[column]
        if not form or form.color not in ("up_is_good", "down_is_good") or not isinstance(value, float) or not value:
            return None
        return "good" if (value > 0) == (form.color == "up_is_good") else "bad"

    def _solid_fill(self, value: Value, column: int, is_total: bool) -> Ink | None:
        form = self._content.formats[column]
        if isinstance(value, Status):
            return self._look.tone(value.tone).fill
        if form is None or form.color != "heat" or not isinstance(value, float) or is_total:
            return None
        # Columns that were given their format together share one scale.
        shared = [
            values for values, other in zip(self._content.columns, self._content.formats, strict=True) if other == form
        ]
        rows = slice(-1 if self._content.total else None)
        numbers = [number for values in shared for number in values[rows] if isinstance(number, float)]
        return self._heat(value, min(numbers), max(numbers))

    def _heat(self, value: float, lowest: float, highest: float) -> Ink:
        tone: Tone = "accent"
        if lowest < 0 < highest:
            tone, share = "bad" if value < 0 else "good", abs(value) / max(highest, -lowest)
        else:
            share = (value - lowest) / (highest - lowest) if highest > lowest else 0.5
        return self._look.tone(tone).fill.faded(self._look.panel.rgb, 0.04 + 0.96 * share)

    def _lines(self, text: str, align: Align, ink: Ink, bold: bool, is_plain: bool = False) -> list[Line]:
        context = self._context
        first, *later = text.split("\n")
        size, second_ink = min(context.sizes.small, self._size), self._look.muted if is_plain else ink
        lines = [context.line(first, self._size, ink, bold=bold, align=align)]
        return lines + [context.line(line, size, second_ink, align=align) for line in later]
