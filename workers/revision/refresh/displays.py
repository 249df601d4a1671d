"""Refresh a slide's charts and tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from core.text import listed, shorten
from slides.operations import Operation, SetCell, SetChartData
from slides.snapshot import Chart, Series, Shape, Slide
from workers.revision.refresh.changes import Update, in_style_of
from workers.revision.refresh.matching import Ambiguous, Match, best_match
from workers.revision.refresh.matrix import Matrix, label_columns, of_chart, of_table
from workers.sources.material import SourceTable
from workers.sources.numbers import is_year
from workers.sources.sheets.formats import shift_of, shown

_MOST_NAMES = 4


@dataclass
class Findings:
    """What a refresh comes to, as it goes through the deck."""

    operations: list[Operation] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    matches: list[tuple[Slide, Match]] = field(default_factory=list)
    confirmed: int = 0  # figures found in the spreadsheet, changed or not
    unmatched: dict[int, list[str]] = field(default_factory=dict)  # by slide number
    warnings: list[tuple[int, str]] = field(default_factory=list)
    turned: set[str] = field(default_factory=set)  # lines in which "up" became "down", or the like

    def not_matched(self, slide: Slide, what: str) -> None:
        self.unmatched.setdefault(slide.number, []).append(what)


def refresh_displays(slide: Slide, sources: Sequence[Matrix], findings: Findings) -> None:
    for chart in slide.charts:
        old = of_chart(chart, f"{slide.title} {chart.title}")
        if not chart.editable:
            findings.not_matched(slide, "the chart (its data is not one plain table)")
        elif match := _matched(slide, "chart", old, sources, findings):
            findings.operations += _chart_operations(slide, chart, match, findings)
    for shape in slide.with_role("table"):
        header, *rows = ([" ".join(cell.split()) for cell in row] for row in shape.rows)
        if rows and all(len(row) == len(header) for row in rows):
            table = SourceTable(header=header, rows=rows)
            old = of_table(table, slide.title, label_columns(table)[0])
            amounts = any(not is_year(value.text) for value in old.cells.values())
            if amounts and (match := _matched(slide, "table", old, sources, findings)):
                findings.operations += _table_operations(slide, shape, match, findings)


def _matched(slide: Slide, noun: str, old: Matrix, sources: Sequence[Matrix], findings: Findings) -> Match | None:
    try:
        match = best_match(old, sources, may_grow=noun == "chart")
    except Ambiguous as cells:
        findings.not_matched(slide, f"the {noun} ({cells} both fit it)")
        return None
    if match is None:
        findings.not_matched(slide, f"the {noun}")
        return None
    findings.matches.append((slide, match))
    findings.confirmed += len(match.found)
    if match.missing:
        findings.not_matched(slide, f"{_some(match.missing)} in the {noun}")
    if match.extra_rows:
        findings.warnings.append(
            (slide.number, f"the spreadsheet also has {_some(match.extra_rows)}, not in the {noun}")
        )
    if match.rescaled:
        findings.warnings.append((slide.number, f"I took the {noun} to be in other units than the spreadsheet"))
    for was, now in zip(old.columns, match.new.columns, strict=True):
        if was != now:
            findings.updates.append(Update(slide.number, "", f"“{was}”", f"“{now}”", ""))
    return match


def _chart_operations(slide: Slide, chart: Chart, match: Match, findings: Findings) -> Iterator[Operation]:
    new, series = match.new, []
    for column, name in enumerate(new.columns):
        values = [*chart.series[column].values, *[None] * (len(new.rows) - len(chart.categories))]
        for row, value in new.column(column).items():
            was = match.old.cells.get((row, column))
            if was is None or was.number != value.number:
                values[row] = float(value.number.scaleb(-shift_of(chart.number_format)))
                _list(findings, slide, match, (row, column), shown(values[row], chart.number_format))
        series.append(Series(name, tuple(values)))
    if tuple(series) != chart.series:
        yield SetChartData(slide.id, chart.index, tuple(new.rows), tuple(series))


def _table_operations(slide: Slide, shape: Shape, match: Match, findings: Findings) -> Iterator[Operation]:
    for column, (was, now) in enumerate(zip(match.old.columns, match.new.columns, strict=True)):
        if was != now:
            yield SetCell(slide.id, shape.index, 0, column, now)
    for (row, column), value in sorted(match.new.cells.items()):
        text = in_style_of(value.text, value.number, value.mark)
        old = match.old.cells.get((row, column))
        if old is None or (old.number != value.number and text != old.text):
            _list(findings, slide, match, (row, column), text)
            yield SetCell(slide.id, shape.index, row + 1, column, text)


def _list(findings: Findings, slide: Slide, match: Match, cell: tuple[int, int], text: str) -> None:
    (row, column), old = cell, match.old.cells.get(cell)
    label = match.new.rows[row] + (f", {match.new.columns[column]}" if len(match.old.filled_columns) > 1 else "")
    findings.updates.append(Update(slide.number, label, old.text if old else "", text, match.new.cells[cell].address))


def _some(labels: Sequence[str]) -> str:
    names = [f"“{shorten(label, 30)}”" for label in labels]
    return listed(names if len(names) <= _MOST_NAMES else [*names[:3], f"{len(names) - 3} more"])
