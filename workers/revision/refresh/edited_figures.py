"""The figures that a model changed in a refresh, as lines of the change list, read from the files and the traces."""

from collections.abc import Iterator

from core.translation import tr
from slides.snapshot import Slide
from workers.guard.figures import Provenance, Statement, statements_of
from workers.guard.figures.provenance import Trace
from workers.revision.refresh.findings import Update, part_name
from workers.sources.numbers import figures_in


def edited_figures(before: Slide, after: Slide, provenance: Provenance) -> Iterator[Update]:
    """Those in charts, tables and lines that have as many figures as before. Notes only repeat them."""
    earlier = {_identity(statement): statement for statement in statements_of(before)}
    for statement in (one for one in statements_of(after) if one.part not in ("notes", "footer", "label")):
        was = earlier.get(_identity(statement))
        traces = {trace.start: trace for trace in provenance.traces if trace.is_of(statement)}
        old, new = figures_in(was.text) if was else [], figures_in(statement.text)
        if statement.is_in_a_grid and len(new) == 1 and new[0].start in traces:
            if was is None or was.text != statement.text:
                address = _address(traces[new[0].start], provenance)
                yield Update(after.number, _label(statement), was.text if was else "", statement.text, address)
        elif len(old) == len(new):
            for gone, come in zip(old, new, strict=True):
                if gone.text != come.text and come.start in traces:
                    address = _address(traces[come.start], provenance)
                    yield Update(after.number, _label(statement), gone.text, come.text, address)


def _identity(statement: Statement) -> object:
    """Rows may move, and a column's heading may name the new period."""
    if statement.is_in_a_grid and statement.labels:
        return statement.shape, statement.labels[0], statement.column
    return statement.place


def _label(statement: Statement) -> str:
    return ", ".join(filter(None, statement.labels)) or part_name(statement.part)


def _address(trace: Trace, provenance: Provenance) -> str:
    basis = trace.bases[0]
    _, is_a_cell, cell = basis.origin.rpartition(", cell ")
    if basis.kind == "quoted" and is_a_cell:
        table = provenance.tables.get(basis.piece)
        return f"{table.sheet}!{cell}" if table and table.sheet else cell
    return tr("worked out") if basis.kind in ("worked", "queried") else ""
