"""Steps that change a table or a chart. A chart's categories are its rows, and its series are its columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import get_args

from slides import operations as op
from slides.snapshot import Chart, Series, Shape, Slide
from workers.revision.binding.finding import counted_place, folded, holds, not_found, place_of, slides_of
from workers.revision.contract import Change, Direct, Unclear
from workers.revision.scene import Scene
from workers.revision.vocabulary import Replace, SetValue, Text

_KIND_NAMES = {"donut": "doughnut", "horizontal": "bar", "vertical": "column"}


def amount(text: str) -> float | None:
    """The number in "1,200", "19,5", "$42M" or "-3%", without its unit."""
    if not (match := re.fullmatch(r"\D{0,4}?([-−]?)\D?(\d[\d,. ]*)\D{0,12}", text.strip())):
        return None
    digits = re.sub(r" |,(?=\d{3}\b)", "", match[2]).replace(",", ".").rstrip(".")
    return float("-" * bool(match[1]) + digits) if digits.count(".") <= 1 else None


@dataclass
class _Sheet:
    """A table or a chart as rows of text, the first of which is the header."""

    slide: Slide
    source: Shape | Chart
    rows: list[list[str]]
    operations: list[op.Operation] = field(default_factory=list)
    as_given: list[list[str]] = field(default_factory=list)

    def row(self, name: str) -> int | None:
        labels = [row[0] for row in self.rows[1:]]
        for place in (place_of(name, labels), place_of(name, [" | ".join(row) for row in self.rows[1:]])):
            if place is not None:
                return place + 1
        return None

    def column(self, name: str) -> int | None:
        return place_of(name, self.rows[0])


class DataEdits:
    """Gathers the steps, since a chart takes all of its new data at once."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._sheets: dict[int, list[_Sheet]] = {}

    def changes(self) -> Iterator[Change]:
        for sheet in (sheet for sheets in self._sheets.values() for sheet in sheets):
            operations = [*sheet.operations]
            if isinstance(sheet.source, Chart) and sheet.rows != sheet.as_given:
                operations.insert(0, _chart_data(sheet, sheet.source))
                operations[1:1] = _legend(sheet, sheet.source)
            if operations:
                part = "chart" if isinstance(sheet.source, Chart) else "body"
                yield Direct(slides=[sheet.slide.id], every_slide=True, parts=[part], operations=list(operations))

    def set_value(self, step: SetValue) -> None:
        def cell(sheet: _Sheet) -> tuple[int, int] | None:
            for row_name, column_name in ((step.row, step.column), (step.column, step.row)):
                row, column = sheet.row(row_name), sheet.column(column_name)
                if column is None and len(sheet.rows[0]) == 2:
                    column = 1
                if row is not None and column is not None:
                    return row, column
            heading = sheet.column(step.column)
            return (
                (0, heading)
                if heading is not None and folded(step.row) in ("", "header", folded(step.column))
                else None
            )

        sheet = self._one(step.slides, f"{step.row} {step.column}".strip(), lambda sheet: cell(sheet) is not None)
        self._write(sheet, *(cell(sheet) or (0, 0)), step.value)

    def replace(self, step: Replace) -> bool:
        """Takes on a replacement whose figure is one value of a chart, and nowhere in the text."""
        old, slides = amount(step.old), slides_of(step.slides, self._scene)
        texts = (shape.text for slide in slides for shape in self._scene.deck.slide(slide).shapes)
        if old is None or not step.old[0].isdigit() or any(holds(text, step.old) for text in texts):
            return False
        cells = [
            (sheet, row, column)
            for sheet in self._on(slides)
            for row, values in enumerate(sheet.rows[1:], 1)
            for column, value in enumerate(values[1:], 1)
            if amount(value) == old
        ]
        if len(cells) == 1:
            self._write(*cells[0], step.new)
        return len(cells) == 1

    def change(self, step: Text) -> None:
        cells = [cell.strip() for cell in step.text.split("|")]
        match step.do:
            case "chart_type" | "chart_title":
                self._redraw(step)
            case "sort":
                _sort(self._one(step.slides, "", lambda _: True), step.text)
            case "add_row" | "add_column":
                _add(self._one(step.slides, "", lambda _: True), cells, as_row=step.do == "add_row")
            case _:
                for name in [step.text] if self._names_one(step) else re.split(r"\s*[,|]\s*", step.text):
                    self._delete(step, name)

    def _names_one(self, step: Text) -> bool:
        """Whether the text is one row, perhaps copied whole, and not a list of several."""
        rows = (row for sheet in self._on(slides_of(step.slides, self._scene)) for row in sheet.rows[1:])
        pieces = re.split(r"\s*[,|]\s*", step.text)
        return any(all(holds(" | ".join(row), piece) for piece in pieces) for row in rows)

    def _delete(self, step: Text, name: str) -> None:
        def line(sheet: _Sheet) -> tuple[bool, int] | None:
            """The name decides between row and column: a chart's "column" is as often a category as a series."""
            as_row = step.do == "delete_row"
            found = {True: sheet.row(name), False: sheet.column(name)}
            if found[True] is None and found[False] is None:
                counted = counted_place(name, len(sheet.rows) - 1 if as_row else len(sheet.rows[0]))
                found[as_row] = None if counted is None else counted + as_row
            return next(((way, place) for way in (as_row, not as_row) if (place := found[way]) is not None), None)

        sheet = self._one(step.slides, name, lambda sheet: line(sheet) is not None)
        is_row, place = line(sheet) or (True, 0)
        if isinstance(sheet.source, Shape):
            removal = op.RemoveRow if is_row else op.RemoveColumn
            sheet.operations.append(removal(sheet.slide.id, sheet.source.index, place))
        elif is_row:
            del sheet.rows[place]
        else:
            sheet.rows = [row[:place] + row[place + 1 :] for row in sheet.rows]

    def _redraw(self, step: Text) -> None:
        slides = slides_of(step.slides, self._scene)
        charts = [sheet for sheet in self._on(slides) if isinstance(sheet.source, Chart)]
        if len(slides) == 1 or not charts or step.do == "chart_title":
            charts = [self._one(step.slides, "", lambda sheet: isinstance(sheet.source, Chart))]
        words = [_KIND_NAMES.get(word, word) for word in re.findall(r"[a-z]+", step.text.lower())]
        kind = next((kind for word in words for kind in get_args(op.ChartKind) if word.rstrip("s") == kind), None)
        for sheet in charts:
            if step.do == "chart_title":
                sheet.operations.append(op.LabelChart(sheet.slide.id, sheet.source.index, title=step.text))
            elif kind is None:
                raise Unclear("I can make it a column, bar, line, area, pie or doughnut chart. Which would you like?")
            else:
                sheet.operations.append(op.SetChartKind(sheet.slide.id, sheet.source.index, kind))

    def _write(self, sheet: _Sheet, row: int, column: int, value: str) -> None:
        if isinstance(sheet.source, Shape):
            sheet.operations.append(op.SetCell(sheet.slide.id, sheet.source.index, row, column, value))
        else:
            sheet.rows[row][column] = value

    def _on(self, slides: Sequence[int]) -> list[_Sheet]:
        for slide in map(self._scene.deck.slide, slides):
            if slide.id not in self._sheets:
                tables = [_Sheet(slide, table, table.rows) for table in slide.with_role("table")]
                self._sheets[slide.id] = tables + [_Sheet(slide, c, c.rows, [], c.rows) for c in slide.charts]
        return [sheet for slide in slides for sheet in self._sheets[slide]]

    def _one(self, phrase: str, name: str, fits: Callable[[_Sheet], bool]) -> _Sheet:
        slides = slides_of(phrase, self._scene)
        found = list(filter(fits, self._on(slides)))
        if len(found) > 1:
            # The request may tell them apart, by calling one a table or by its title.
            found = [sheet for sheet in found if holds(self._scene.request, _name(sheet))] or found
        if len(found) > 1:
            raise Unclear("Several charts or tables fit that. Which one do you mean? Name its slide or its title.")
        if not found and name and self._on(slides):
            raise not_found(name, slides, self._scene)
        if not found:
            raise Unclear("I found no such chart or table there. Which slide do you mean?")
        return found[0]


def _name(sheet: _Sheet) -> str:
    return sheet.source.title or "chart" if isinstance(sheet.source, Chart) else "table"


def _chart_data(sheet: _Sheet, chart: Chart) -> op.SetChartData:
    # Values that stay must keep every digit.
    exact = {
        shown: value
        for series, column in zip(chart.series, list(zip(*sheet.as_given, strict=True))[1:], strict=True)
        for shown, value in zip(column[1:], series.values, strict=True)
    }

    def value(text: str) -> float | None:
        if text in exact or not text:
            return exact.get(text)
        if (number := amount(text)) is None:
            raise Unclear(f"A chart needs a number, and “{text}” isn't one. What should the value be?")
        return number / 100 if chart.in_percent else number

    labels, *columns = zip(*sheet.rows, strict=True)
    series = tuple(Series(name, tuple(map(value, values))) for name, *values in columns)
    return op.SetChartData(sheet.slide.id, chart.index, labels[1:], series)


def _legend(sheet: _Sheet, chart: Chart) -> list[op.LabelChart]:
    """A second series needs telling from the first, whose name can no longer head the chart."""
    if len(chart.series) > 1 or len(sheet.rows[0]) <= 2 or chart.has_legend:
        return []
    title = "" if chart.title == chart.series[0].name else None
    return [op.LabelChart(sheet.slide.id, chart.index, legend=True, title=title)]


def _add(sheet: _Sheet, cells: list[str], as_row: bool) -> None:
    room = len(sheet.rows[0]) if as_row else len(sheet.rows)
    if len(cells) == 1 and cells[0].count(", ") == room - 1:
        cells = cells[0].split(", ")
    if len(cells) > room or (isinstance(sheet.source, Chart) and len(cells) < room):
        raise Unclear(
            f"That needs a name and {room - 1} more, one for each {'column' if as_row else 'row'}. What are they?"
        )
    if isinstance(sheet.source, Chart):
        sheet.rows = [*sheet.rows, cells] if as_row else [[*r, cell] for r, cell in zip(sheet.rows, cells, strict=True)]
    elif as_row:
        sheet.operations.append(op.InsertRow(sheet.slide.id, sheet.source.index, _last_item(sheet), tuple(cells)))
    else:
        sheet.operations.append(
            op.InsertColumn(sheet.slide.id, sheet.source.index, len(sheet.rows[0]) - 1, tuple(cells))
        )


def _last_item(sheet: _Sheet) -> int:
    """A row of totals stays at the foot."""
    return len(sheet.rows) - 1 - bool(re.match(r"(grand )?total|sum|gesamt|合计|总计", folded(sheet.rows[-1][0])))


def _sort(sheet: _Sheet, how: str) -> None:
    end = _last_item(sheet) + 1
    rows = sheet.rows[1:end]
    numeric = [c for c in range(len(sheet.rows[0])) if all(amount(row[c]) is not None or not row[c] for row in rows)]
    column = sheet.column(how)
    if column is None:
        column = 0 if re.search("alpha|name|a-z", how.lower()) else next((c for c in numeric if c), 0)
    if any(row[column] for row in rows) and column in numeric:
        rows.sort(key=lambda row: _magnitude(row[column]), reverse="desc" in how.lower())
    else:
        rows.sort(key=lambda row: folded(row[column]), reverse="desc" in how.lower())
    if isinstance(sheet.source, Chart):
        sheet.rows[1:end] = rows
        return
    for place, row in enumerate(rows, 1):
        sheet.operations += [
            op.SetCell(sheet.slide.id, sheet.source.index, place, c, text) for c, text in enumerate(row)
        ]


def _magnitude(text: str) -> float:
    unit = re.search(r"\d ?(k|m|b)", text.lower())
    return (amount(text) or 0) * ({"k": 1e3, "m": 1e6, "b": 1e9}[unit[1]] if unit else 1)
