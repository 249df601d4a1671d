"""The figures of a slide that we made, each taken again exactly as it was taken before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from slides.snapshot import Chart, Slide
from workers.guard.figures import Earlier, Statement, statements_of
from workers.guard.figures.mentions import mark_on
from workers.guard.figures.provenance import Basis, Trace
from workers.guard.figures.table_facts import label_columns, result_labels
from workers.revision.refresh.labels import period_in, worded_like
from workers.revision.refresh.matching import Match
from workers.revision.refresh.matrix import Matrix, Value
from workers.revision.refresh.retracing import Retracer, oriented
from workers.sources.numbers import decimals_of, figures_in, rounded


@dataclass(frozen=True)
class Retraced:
    old: Trace
    bases: list[Basis]

    def number(self, shown_sign: int) -> Decimal:
        return oriented(self.bases[0], self.old.bases[0], self.old.shift, shown_sign)

    def value(self, was: Value) -> Value:
        number = self.number(-1 if was.number < 0 else 1)
        return replace(was, number=number, address=address_of(self.bases[0]), source=(self.old.shift, self.bases))


class TracedSlide:
    def __init__(self, slide: Slide, retracer: Retracer) -> None:
        self.retracer, self.statements = retracer, statements_of(slide)
        self.mark = mark_on(self.statements)
        self._earlier = Earlier(provenance=retracer.provenance)

    def trace(self, statement: Statement, start: int) -> Trace | None:
        return next((trace for trace in self._earlier.traces_of(statement) if trace.start == start), None)

    def figure(self, statement: Statement, start: int) -> Retraced | None:
        """None if it was typed since, or can't be followed into the new file."""
        trace = self.trace(statement, start)
        bases = self.retracer.again(trace.bases) if trace else []
        return Retraced(trace, bases) if trace and bases else None

    def only_figure(self, statement: Statement) -> Retraced | None:
        figures = figures_in(statement.text)
        return self.figure(statement, figures[0].start) if len(figures) == 1 else None

    def match(self, old: Matrix, shape: int, chart: Chart | None = None) -> Match | None:
        """A chart or table with its new values. None if it is better matched by its labels."""
        part, header = ("chart", 0) if chart else ("cell", 1)
        values = (s for s in self.statements if (s.shape, s.part) == (shape, part) and not s.is_of_an_error_bar)
        own = {(s.row - header, s.column): s for s in values}
        statements = {cell: own[cell] for cell in old.cells if cell in own}
        match = self._whole_result(old, statements) if chart and chart.kind != "waterfall" else None
        match = match or self._cell_by_cell(old, statements)
        if match and chart:
            _round_as_before(match, self._was_rounded(old, statements))
        return match

    def _cell_by_cell(self, old: Matrix, statements: dict[tuple[int, int], Statement]) -> Match | None:
        match = Match(old, replace(old, rows=list(old.rows), columns=list(old.columns), cells=dict(old.cells)), old)
        for cell, statement in statements.items():
            if retraced := self.only_figure(statement):
                match.new.cells[cell] = retraced.value(old.cells[cell])
                match.found.add(cell)
        leaves = [leaf for trace in self._traces(statements) for leaf in trace.bases[0].leaves()]
        # Where the new file has gone on to later periods, labels decide which of them are shown.
        is_in_time = any(period_in(label) for leaf in leaves for label in leaf.labels)
        if not match.found or (is_in_time and len(match.found) < len(statements)):
            return None
        match.extra_rows = list(dict.fromkeys(self._added_rows({leaf.piece for leaf in leaves})))
        return match

    def _added_rows(self, pieces: set[str]) -> Iterator[str]:
        queries = self.retracer.provenance.queries
        pieces |= {read.table for name in pieces if name in queries for read in queries[name].reads}
        for name, same in self.retracer.tables.items():
            is_raw_data = any(len(labels) > 1 for labels in same.old.labels.values())
            yield from same.new_rows if name in pieces and not is_raw_data else ()

    def _whole_result(self, old: Matrix, statements: dict[tuple[int, int], Statement]) -> Match | None:
        """A chart of every row of one query shows every row again, whichever they now are."""
        traces = {cell: trace for cell, one in statements.items() for trace in self._earlier.traces_of(one)}
        bases = {cell: trace.bases[0] for cell, trace in traces.items()}
        names = {basis.piece for basis in bases.values()}
        if len(bases) < len(old.cells) or len(names) != 1 or not names <= self.retracer.results.keys():
            return None
        (name,) = names
        result, row_of = self.retracer.results[name], {tuple(b.labels): row for (row, _), b in bases.items()}
        series = {column: traces[row, column] for row, column in traces}
        is_regular = all(
            (basis.column, row_of[tuple(basis.labels)]) == (series[column].bases[0].column, row)
            for (row, column), basis in bases.items()
        )
        if not is_regular or not len(row_of) == len(old.rows) == len(self.retracer.provenance.queries[name].rows) > 1:
            return None
        match = Match(old, Matrix(old.about, list(old.rows), list(old.columns), {}), old)
        match.order = []
        for index, values in enumerate(result.rows):
            labels = result_labels(values, label_columns(result))
            if tuple(labels) not in row_of:
                row_of[tuple(labels)] = len(match.new.rows)
                match.new.rows.append(worded_like(old.rows[-1], ", ".join(labels)))
            match.order.append(row := row_of[tuple(labels)])
            for column, trace in series.items():
                like = next(old.cells[cell] for cell, one in traces.items() if one is trace)
                if basis := self.retracer.result_cell(name, index, trace.bases[0].column):
                    match.new.cells[row, column] = Retraced(trace, [basis]).value(like)
                    match.found.add((row, column))
        _keep_the_order(match)
        return match if match.found else None

    def _traces(self, statements: dict[tuple[int, int], Statement]) -> list[Trace]:
        return [trace for statement in statements.values() for trace in self._earlier.traces_of(statement)]

    def _was_rounded(self, old: Matrix, statements: dict[tuple[int, int], Statement]) -> set[int]:
        """The series whose values had fewer digits than their sources."""
        return {
            cell[1]
            for cell, statement in statements.items()
            for trace in self._earlier.traces_of(statement)
            if abs(trace.bases[0].value).scaleb(trace.shift) != abs(old.cells[cell].number)
        }


def _round_as_before(match: Match, columns: set[int]) -> None:
    for row, column in (cell for cell in match.found if cell[1] in columns):
        decimals = max(decimals_of(value.number.normalize()) for value in match.old.column(column).values())
        value = match.new.cells[row, column]
        match.new.cells[row, column] = replace(value, number=rounded(value.number, decimals))


def _keep_the_order(match: Match) -> None:
    """A ranking is ranked again. Anything else that has the same rows keeps them where they were."""
    assert match.order is not None
    was, now = ({row: v.number for row, v in matrix.column(0).items()} for matrix in (match.old, match.new))
    values = list(was.values())
    is_ranked = len(values) > 2 and values in (sorted(values), sorted(values, reverse=True))
    if is_ranked and not all(map(period_in, match.old.rows)):
        match.order.sort(key=lambda row: now.get(row, 0), reverse=values[0] > values[-1])
    elif sorted(match.order) == list(range(len(match.old.rows))):
        match.order.sort()


def address_of(basis: Basis) -> str:
    """For the change list: a cell, or how the figure was worked out."""
    if basis.kind == "worked":
        return basis.formula if len(basis.formula) <= 40 else "worked out again"
    sheet = basis.origin.partition("sheet “")[2].partition("”, cell")[0]
    if basis.kind == "queried":
        return f"query of {sheet or basis.origin.partition(', cells')[0]}"
    return "!".join(filter(None, [sheet, basis.origin.rpartition("cell ")[2]]))
