"""What a refresh changed, read from the two files: the figures with their cells, and whatever else."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from core.translation import spoken, tr
from slides.charts.numbers import with_marks_of
from slides.deck import Deck
from slides.diff import Aspect
from slides.matching import without_footnote_mark
from slides.snapshot import Slide
from workers.guard.figures import Provenance, Statement, statements_of
from workers.guard.figures.provenance import Trace
from workers.revision.refresh.findings import Update, part_name
from workers.revision.report import Entry, change_list, phrases
from workers.sources.numbers import figures_in

_FIGURES = re.compile(r"[\d.,]+")
_LEAST_LIKENESS = 0.6
_WORDS_AROUND = 3


def changes_between(
    before: Deck, after: Deck, provenance: Mapping[int, Provenance]
) -> tuple[list[Update], list[Entry]]:
    """`provenance` is that of the changed slides, by id."""
    pairs = [(before.slide(slide), after.slide(slide)) for slide in provenance]
    updates = [update for was, now in pairs for update in _new_figures(was, now, provenance[now.id])]
    only_revalued = {now.number for was, now in pairs if _without_values(was) == _without_values(now)}
    others = []
    for change in change_list(before, after):
        is_of_values = tr(phrases.GISTS[Aspect.CHART]) in change.gists and only_revalued.issuperset(change.slides)
        if not is_of_values and not _is_among(change, updates):
            others.append(change)
    return updates, others


def _without_values(slide: Slide) -> list[object]:
    return [replace(chart, series=tuple(replace(one, values=()) for one in chart.series)) for chart in slide.charts]


def _is_among(change: Entry, updates: Sequence[Update]) -> bool:
    """Whether only figures changed in its line, and the updates have them all."""
    listed = [" ".join(one.new for one in updates if one.slide == slide) for slide in change.slides]
    return bool(change.new_figures) and all(figure in text for text in listed for figure in change.new_figures)


def _new_figures(before: Slide, after: Slide, provenance: Provenance) -> Iterator[Update]:
    """Those in charts, tables and lines that have as many figures as before. Notes only repeat them."""
    earlier = {_identity(statement): statement for statement in statements_of(before)}
    for statement in (one for one in statements_of(after) if one.part not in ("notes", "footer", "label")):
        was = earlier.get(_identity(statement))
        traces = {trace.start: trace for trace in provenance.traces if trace.is_of(statement)}
        old, new = figures_in(was.text) if was else [], figures_in(statement.text)
        if statement.part == "chart" or (statement.is_in_a_grid and len(new) == 1):
            texts = [_as_written(one) for one in (was, statement)]
            swaps = [(texts[0], texts[1], figure.start) for figure in new[:1]]
        else:
            alike = zip(old, new, strict=True) if was and len(old) == len(new) and _is_like(was, statement) else ()
            swaps = [(gone.text, come.text, come.start) for gone, come in alike if come.start in traces]
        for gone_text, text, start in swaps:
            if gone_text != text:
                address = _address(traces[start], provenance) if start in traces else ""
                yield Update(after.number, _label(statement, start, text), gone_text, text, address)


def _identity(statement: Statement) -> object:
    """Rows may move, and a column's heading may name the new period."""
    if statement.is_in_a_grid and statement.labels:
        return (
            statement.shape,
            without_footnote_mark(statement.labels[0]),
            statement.column,
            statement.is_of_an_error_bar and statement.line,
        )
    return statement.place


def _is_like(old: Statement, new: Statement) -> bool:
    """Whether it is still the same sentence, so that its figures still measure the same things."""
    was, now = (_FIGURES.sub("", statement.text) for statement in (old, new))
    return SequenceMatcher(None, was, now).ratio() >= _LEAST_LIKENESS


def _as_written(statement: Statement | None) -> str:
    """A chart's values come with English marks, whatever the reply's language."""
    if statement is None:
        return ""
    return with_marks_of(spoken(), statement.text) if statement.part == "chart" else statement.text


def _label(statement: Statement, start: int, figure: str) -> str:
    """A figure in a sentence is known by the words around it."""
    before, after = statement.text[:start].split(), statement.text[start + len(figure) :].split()
    if not statement.labels and (before or after):
        return " ".join([*before[-_WORDS_AROUND:], "…", *after[:_WORDS_AROUND]])
    labels = (*statement.labels, tr("the error bars") if statement.is_of_an_error_bar else "")
    return ", ".join(filter(None, labels)) or part_name(statement.part)


def _address(trace: Trace, provenance: Provenance) -> str:
    basis = trace.bases[0]
    _, is_a_cell, cell = basis.origin.rpartition(", cell ")
    if basis.kind == "quoted" and is_a_cell:
        table = provenance.tables.get(basis.piece)
        return f"{table.sheet}!{cell}" if table and table.sheet else cell
    if basis.kind == "quoted" and not basis.piece:
        # Code matched it by label, and gave the file's name and then the address.
        return basis.origin.partition(", ")[2] or basis.origin
    return tr("worked out") if basis.kind in ("worked", "queried") else ""
