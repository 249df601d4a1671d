"""What a slide says, in pieces that can each be checked."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from slides.snapshot import SCALE_MARK, Chart, Shape, Slide
from workers.sources.numbers import exactly, figures_in, is_number
from workers.sources.sheets.formats import shown

# A "label" is a chart's category, series name, title or typed label, and "drawing" the words of SmartArt.
Part = Literal["title", "text", "cell", "chart", "label", "drawing", "notes", "footer"]

Place = tuple[Part, int, int, int, int]  # a statement's part, shape, line, row and column


@dataclass(frozen=True)
class Statement:
    text: str
    part: Part = "text"
    labels: tuple[str, ...] = ()  # its row and column, its category and series, or its caption
    heading: str = ""  # a table's corner or an error bar's series, which may name the unit
    shape: int = 0  # an id
    line: int = 0  # which of the shape's paragraphs, or of the notes' lines; in a chart, which end of an error bar
    row: int = 0  # or a chart's category
    column: int = 0  # or a chart's series

    @property
    def is_in_a_grid(self) -> bool:
        return self.part in ("cell", "chart")

    @property
    def is_of_an_error_bar(self) -> bool:
        return self.part == "chart" and self.line > 0

    @property
    def place(self) -> Place:
        return self.part, self.shape, self.line, self.row, self.column

    @property
    def key(self) -> tuple[str, tuple[str, ...]]:
        """The same for as long as it says the same, wherever it is moved."""
        return self.text, self.labels


def statements_of(slide: Slide) -> list[Statement]:
    statements: list[Statement] = []
    scale_marks = {item.id for item in slide.items if item.name.startswith(SCALE_MARK)}
    for shape in (shape for shape in slide.shapes if shape.id not in scale_marks):
        statements += _of_table(shape) if shape.role == "table" else _of_text(shape)
    for item in slide.items:
        if item.chart is not None:
            statements += _of_chart(slide.charts[item.chart], item.id)
        elif item.kind == "SmartArt":
            statements += [Statement(text, "drawing", shape=item.id, line=n) for n, text in enumerate(item.words)]
    statements += [Statement(text, "notes", line=number) for number, text in enumerate(slide.notes.split("\n"))]
    return [statement for statement in statements if statement.text.strip()]


def _of_text(shape: Shape) -> Iterator[Statement]:
    texts = [paragraph.text for paragraph in shape.paragraphs]
    lone = [text for text in texts if is_number(text)]
    for line, paragraph in enumerate(shape.paragraphs):
        # PowerPoint fills in the slide's number and today's date.
        if shape.role == "footer" and (any(run.field_type for run in paragraph.runs) or paragraph.text.isdigit()):
            continue
        is_key_figure = lone == [paragraph.text]
        caption = tuple(text for text in texts if text.strip() and text not in lone) if is_key_figure else ()
        part: Part = "title" if shape.role == "title" else "footer" if shape.role == "footer" else "text"
        yield Statement(paragraph.text, part, caption[:2], shape=shape.id, line=line)


def _of_table(shape: Shape) -> Iterator[Statement]:
    texts = {(cell.row, cell.column): " ".join(shape.paragraphs[n].text for n in cell.lines) for cell in shape.cells}
    headers = 2 if any(cell.row == 0 and cell.column_span > 1 for cell in shape.cells) else 1
    spread = dict(texts)
    for cell in shape.cells:
        for row in range(cell.row, cell.row + cell.row_span):
            for column in range(cell.column, cell.column + cell.column_span):
                spread[row, column] = spread.get((row, column)) or texts[cell.row, cell.column]
    for cell in shape.cells:
        above = dict.fromkeys(spread.get((row, cell.column), "") for row in range(min(headers, cell.row)))
        is_value = cell.row > 0 and cell.column > 0
        labels = (spread.get((cell.row, 0), ""), " ".join(above).strip()) if is_value else ()
        corner = texts.get((0, 0), "") if is_value else ""
        for line in cell.lines:
            yield Statement(shape.paragraphs[line].text, "cell", labels, corner, shape.id, line, cell.row, cell.column)


def _of_chart(chart: Chart, shape: int) -> Iterator[Statement]:
    """A reference line counts as a value of one more series. What the chart works out itself is not included."""
    names = [*(series.name for series in chart.series), *(line.label for line in chart.references)]
    typed = [label for series in chart.series for label in series.typed_labels]
    for line, text in enumerate([*chart.headings, *names, *chart.categories, *typed]):
        yield Statement(text, "label", shape=shape, line=line)
    for column, series in enumerate(chart.series):
        for row, (category, value) in enumerate(zip(chart.categories, series.values, strict=True)):
            if value is not None and not series.invisible:
                text = value_text(value, series.number_format)
                yield Statement(text, "chart", (category, series.name), shape=shape, row=row, column=column)
        for row, (value, bar) in series.barred.items():
            for line, number in enumerate(bar.as_given(value), 1):
                # A source has it under a heading of its own, such as "SD", and not under the series' name.
                text, labels = value_text(number, series.number_format), (chart.categories[row], "")
                yield Statement(text, "chart", labels, series.name, shape, line, row, column)
    for row, reference in enumerate(chart.references):
        text = value_text(reference.value, chart.number_format)
        yield Statement(text, "chart", (reference.label, ""), shape=shape, row=row, column=len(chart.series))


def value_text(value: float, number_format: str) -> str:
    """A chart's value with all its digits, and the unit that its format shows."""
    text = shown(value, number_format, exact=True) if value else "0"
    if len(figures_in(text)) != 1:
        return f"{exactly(value):f}"
    # The format may add zeros, which would claim digits that the value doesn't have.
    digits = figures_in(text)[0].digits
    return text.replace(digits, digits.rstrip("0").rstrip(".")) if "." in digits else text
