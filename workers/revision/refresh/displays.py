"""Refresh a slide's charts and tables: by their traces where they have them, and otherwise by their labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.text import shorten
from core.translation import N_, tr
from core.translation.wording import in_quotes, joined
from slides.snapshot import Chart, Shape, Slide
from workers.revision.refresh.changes import in_style_of
from workers.revision.refresh.charts import refresh_chart
from workers.revision.refresh.findings import Concern, Findings
from workers.revision.refresh.matching import Ambiguous, Match, best_match
from workers.revision.refresh.matrix import Matrix, label_columns, of_chart, of_table
from workers.revision.refresh.period_moves import Calendar
from workers.revision.refresh.traced import TracedSlide
from workers.sources.material import SourceTable
from workers.sources.numbers import is_year

_NAMES = {"chart": N_("the chart"), "table": N_("the table")}
_MISSING = {"chart": N_("{labels} in the chart"), "table": N_("{labels} in the table")}
_EXTRA = {
    "chart": N_("the spreadsheet also has {labels}, not in the chart"),
    "table": N_("the spreadsheet also has {labels}, not in the table"),
}
_RESCALED = {
    "chart": N_("I took the chart to be in other units than the spreadsheet"),
    "table": N_("I took the table to be in other units than the spreadsheet"),
}
_MOST_NAMES = 4


@dataclass
class Displays:
    sources: Sequence[Matrix]
    calendar: Calendar
    findings: Findings

    def refresh(self, slide: Slide, traced: TracedSlide) -> None:
        for item in slide.items:
            if item.chart is not None:
                self._chart(slide, traced, item.id, slide.charts[item.chart])
        for shape in slide.with_role("table"):
            self._table(slide, traced, shape)

    def _chart(self, slide: Slide, traced: TracedSlide, shape: int, chart: Chart) -> None:
        old = of_chart(chart, f"{slide.title} {chart.title}")
        if not chart.editable:
            self.findings.not_matched(slide, tr("the chart"), shape, tr("its data is not one plain table"))
        elif match := self._matched(slide, shape, "chart", old, traced.match(old, shape, chart)):
            refresh_chart(slide, shape, chart, match, traced, self.findings)

    def _table(self, slide: Slide, traced: TracedSlide, shape: Shape) -> None:
        header, *rows = ([" ".join(cell.split()) for cell in row] for row in shape.rows)
        if not rows or any(len(row) != len(header) for row in rows):
            return
        table = SourceTable(header=header, rows=rows)
        old = of_table(table, slide.title, label_columns(table)[0])
        has_amounts = any(not is_year(value.text) for value in old.cells.values())
        match = self._matched(slide, shape.id, "table", old, traced.match(old, shape.id)) if has_amounts else None
        if match is None:
            return
        cells = [s for s in traced.statements if s.part == "cell" and s.shape == shape.id]
        for statement in (statement for statement in cells if statement.row == 0):
            was, now = old.columns[statement.column], match.new.columns[statement.column]
            whole = now if " ".join(statement.text.split()) == was else self.calendar.moved(statement.text)
            self.findings.rewrite(slide, statement, whole if was != now else statement.text)
        for statement in cells:
            cell = (statement.row - 1, statement.column)
            if cell not in old.cells or match.new.cells[cell] is old.cells[cell]:
                continue
            value = match.new.cells[cell]
            text = in_style_of(value.text, value.number, value.mark)
            self.findings.sources[slide.id, statement.place, 0] = value.basis
            if value.number != old.cells[cell].number and text != old.cells[cell].text:
                self.findings.list_value(slide, match, cell, text)
                self.findings.rewrite(slide, statement, text)

    def _matched(self, slide: Slide, shape: int, noun: str, old: Matrix, match: Match | None) -> Match | None:
        """`match` is what its traces gave."""
        findings = self.findings
        if match:
            findings.retraced.add((slide.id, shape))
            match.new.columns[:] = map(self.calendar.moved, match.new.columns)
            match.new.rows[: len(old.rows)] = map(self.calendar.moved, old.rows) if noun == "chart" else old.rows
        try:
            match = match or best_match(old, self.sources, may_grow=noun == "chart")
        except Ambiguous as cells:
            findings.not_matched(slide, tr(_NAMES[noun]), shape, tr("{cells} both fit it", cells=cells))
            return None
        if match is None:
            findings.not_matched(slide, tr(_NAMES[noun]), shape)
            return None
        findings.matches.append((slide, match))
        findings.confirmed += len(match.found)
        self._report(slide, shape, noun, match)
        return match

    def _report(self, slide: Slide, shape: int, noun: str, match: Match) -> None:
        findings = self.findings
        if match.missing:
            findings.not_matched(slide, tr(_MISSING[noun], labels=_some(match.missing)), shape)
        if match.extra_rows:
            others = _some(match.extra_rows)
            findings.warnings.append(Concern(slide.number, tr(_EXTRA[noun], labels=others)))
        if match.rescaled:
            findings.warnings.append(Concern(slide.number, tr(_RESCALED[noun])))
        old, new = [*match.old.columns, *match.old.rows], [*match.new.columns, *match.new.rows]
        for was, now in zip(old, new, strict=False):
            findings.list_label(slide, match, was, now)
        for row in sorted(set(range(len(match.old.rows))) - set(match.rows_shown)):
            findings.list_label(slide, match, match.old.rows[row], "")


def _some(labels: Sequence[str]) -> str:
    names = [in_quotes(shorten(label, 30)) for label in labels]
    return joined(names if len(names) <= _MOST_NAMES else [*names[:3], tr("{number} more", number=len(names) - 3)])
