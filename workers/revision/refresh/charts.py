"""Put a match's numbers into its chart, with the labels and lines that state them."""

from calendar import monthrange
from dataclasses import replace
from datetime import date

from core.translation import tr
from slides.charts.model import Reference
from slides.snapshot import Chart, Series, Slide
from workers.revision.refresh.changes import in_style_of
from workers.revision.refresh.findings import Concern, Findings, NewChart, Update
from workers.revision.refresh.labels import period_in
from workers.revision.refresh.matching import Match
from workers.revision.refresh.matrix import Value
from workers.revision.refresh.period_moves import edited
from workers.revision.refresh.traced import TracedSlide, address_of
from workers.sources.numbers import decimals_of, exactly, figures_in, mark_of_text, read_number, rounded
from workers.sources.sheets.formats import shift_of, shown


def refresh_chart(
    slide: Slide, shape: int, chart: Chart, match: Match, traced: TracedSlide, findings: Findings
) -> None:
    rows = match.rows_shown
    series = tuple(_series(slide, one, column, match, findings) for column, one in enumerate(chart.series))
    for position, row in enumerate(rows):
        for column in (column for column in range(len(series)) if (row, column) in match.found):
            findings.sources[slide.id, ("chart", shape, 0, position, column), 0] = match.new.cells[row, column].basis
    names = [_category(chart, match, row) for row in range(len(match.new.rows))]
    references = _references(slide, shape, chart, traced, findings)
    new = replace(chart, categories=tuple(names[row] for row in rows), series=series, references=references)
    before = [*(one.name for one in chart.series), *chart.categories]
    renamed = {was: now for was, now in zip(before, [*match.new.columns, *names], strict=False) if was != now}
    if any(was.error_bars and was.values != now.values for was, now in zip(chart.series, series, strict=True)):
        findings.not_matched(slide, tr("the error bars"), shape)
    if new != chart:
        findings.charts[slide.id, shape] = NewChart(chart, new, renamed, match)


def _series(slide: Slide, series: Series, column: int, match: Match, findings: Findings) -> Series:
    values, labels = [], []
    for row in match.rows_shown:
        was, now = match.old.cells.get((row, column)), match.new.cells.get((row, column))
        value = series.values[row] if was else None
        label = series.typed_labels[row] if row < len(series.typed_labels) else ""
        if now is None:
            value = None
        elif was is None or was.number != now.number:
            value = float(now.number.scaleb(-shift_of(series.number_format)))
            findings.list_value(slide, match, (row, column), shown(value, series.number_format))
            label = _typed_label(slide, label, was, now, findings) if was and label else label
        values.append(value)
        labels.append(label)
    typed = tuple(labels) if series.typed_labels else ()
    return replace(series, name=match.new.columns[column], values=tuple(values), typed_labels=typed)


def _typed_label(slide: Slide, label: str, was: Value, now: Value, findings: Findings) -> str:
    """Words typed over a value's label don't follow the value, so the old value in them is replaced."""
    mark, edits = mark_of_text(label) or ".", []
    figures = [figure for figure in figures_in(label, mark) if not figure.is_year]
    for figure in figures:
        number = read_number(figure.digits, mark)
        shifts = [0, was.scale - figure.unit.scale] if figure.unit.percent == was.percent else []
        fitting = (s for s in shifts if number and rounded(abs(was.number).scaleb(s), number.decimals) == number.value)
        shift = next(fitting, None)
        if shift is not None and (was.number < 0) == (now.number < 0):
            edits.append((figure.start, figure.end, in_style_of(figure.text, abs(now.number).scaleb(shift), mark)))
    fresh = edited(label, edits)
    if len(edits) < len(figures) or not figures:
        findings.warnings.append(
            Concern(
                slide.number, tr("the data label “{label}” was typed by hand, and its value has changed", label=fresh)
            )
        )
    return fresh


def _category(chart: Chart, match: Match, row: int) -> str:
    """On an axis of dates, a new month takes the day that the others have."""
    label, period = match.new.rows[row], period_in(match.new.rows[row])
    if row < len(chart.categories) and label == match.old.rows[row]:
        return chart.categories[row]
    if not chart.dates or period is None or period.kind != "m" or period.year is None:
        return label
    days = [date.fromisoformat(category) for category in chart.categories]
    at_month_end = all(day.day == monthrange(day.year, day.month)[1] for day in days)
    last_day = monthrange(period.year, period.index)[1]
    return date(period.year, period.index, last_day if at_month_end else min(days[-1].day, last_day)).isoformat()


def _references(
    slide: Slide, shape: int, chart: Chart, traced: TracedSlide, findings: Findings
) -> tuple[Reference, ...]:
    references = list(chart.references)
    for statement in traced.statements:
        if (statement.shape, statement.part) != (shape, "chart") or statement.column < len(chart.series):
            continue
        line, retraced = references[statement.row], traced.only_figure(statement)
        if retraced is None:
            name = tr("the line at {value}", value=shown(line.value, chart.number_format))
            findings.not_matched(slide, name, shape)
            continue
        power, old = shift_of(chart.number_format), retraced.old
        value = retraced.number(-1 if line.value < 0 else 1).scaleb(-power)
        if abs(exactly(line.value)).scaleb(power) != abs(old.bases[0].value).scaleb(old.shift):
            # It was rounded, and is again.
            value = rounded(value, max(decimals_of(exactly(one)) for one in [line.value, *chart.series[0].numbers]))
        references[statement.row] = replace(line, value=float(value))
        findings.sources[slide.id, statement.place, 0] = retraced.old.shift, retraced.bases
        was, now = (shown(number, chart.number_format) for number in (line.value, float(value)))
        if was != now:
            findings.updates.append(
                Update(slide.number, line.label or tr("reference line"), was, now, address_of(retraced.bases[0]))
            )
    return tuple(references)
