"""The figures in a table's cells and in a query's result, each with its row and column."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from workers.guard.figures.facts import Axis, Fact
from workers.guard.figures.prose_facts import facts_of_text
from workers.guard.figures.provenance import Basis
from workers.guard.figures.wording import words_of
from workers.sources.evidence import QueryResult, Table
from workers.sources.evidence.results import Value, text_of
from workers.sources.evidence.sql import Sql
from workers.sources.numbers import decimals_of, exactly, is_power_of_ten, is_year, read_number
from workers.sources.tables import Column, DataTable, Row
from workers.sources.totals import is_total
from workers.sources.units import Unit, scales_in, unit_under

_DASHES = ("-", "–", "—")
_BOOKKEEPING = ("_row", "_total")


def facts_around(table: Table) -> Iterator[Fact]:
    """Those of its titles, headings and footnotes, its number of rows, and a large table's ranges."""
    data, like = table.data, Basis(kind="quoted", value=Decimal(), origin=table.origin, piece=table.id)
    ranges = [column.contents for column in data.columns if data.is_large]
    for fact in facts_of_text("\n".join([table.origin.rpartition("cells ")[0], *data.titles]), like):
        yield replace(fact, subject=None, is_in_a_heading=True)
    lines = [*data.footnotes, *(column.name for column in data.columns), *ranges]
    for fact in facts_of_text("\n".join([*lines, str(data.row_count - len(data.totals))]), like):
        yield replace(fact, subject=None)


def facts_of_rows(table: Table, rows: Sequence[Row]) -> Iterator[Fact]:
    data = table.data
    labelling = [i for i, column in enumerate(data.columns) if _labels_rows(column, i, rows)]
    totals = [cells for number, cells in rows if number in data.totals]
    down = {i: Axis((cells[i] for _, cells in rows), True, (cells[i] for cells in totals)) for i in labelling}
    across = Axis((column.name for i, column in enumerate(data.columns) if i not in down), of_rows=False)
    for index, column in enumerate(data.columns):
        numbers = [read_number(cells[index], column.mark) for _, cells in rows]
        is_signed = len({number.value < 0 for number in numbers if number and number.value}) > 1
        for (row, cells), number in zip(rows, numbers, strict=True):
            labels = data.label_of(cells)
            places = tuple((axis, cells[i]) for i, axis in down.items() if cells[i] and i != index)
            # A column with no heading is named by its letter, and may lie under its neighbour's.
            places += () if index in down or column.name == column.letter else ((across, column.name),)
            basis = _cell_basis(table, row, column, labels)
            context = frozenset(words_of(" ".join([*labels, column.name])))
            if number:
                unit = unit_under([column.name, *labels[:1], *data.unit_headings], number.unit)
                basis.value, basis.unit = number.value, number.unit
                percents = frozenset() if unit else _percents_of_bare(number.value, data)
                yield Fact(number.value, basis, unit, frozenset(), percents, is_signed, places, context=context)
            elif cells[index] in _DASHES:
                yield Fact(Decimal(), basis, places=places, context=context)
            else:
                in_words = basis.model_copy(update={"row": None})
                for fact in facts_of_text(cells[index], in_words):
                    yield replace(fact, subject=None, places=() if index in down else places, context=context)


def _percents_of_bare(value: Decimal, data: DataTable) -> frozenset[int]:
    """0.21 may be 21%. A paper's 78.4 may be 78.4%, as it says so in a caption that is not the table's."""
    may_be_a_score = data.sheet is None and abs(value) <= 100 and decimals_of(value) > 0
    return frozenset([0, 2] if may_be_a_score else [2])


def _labels_rows(column: Column, index: int, rows: Sequence[Row]) -> bool:
    return column.kind != "number" or (index == 0 and all(is_year(cells[0]) for _, cells in rows[:3]))


def _cell_basis(table: Table, row: int, column: Column, labels: list[str]) -> Basis:
    origin = table.data.origin_of(row, column)
    return Basis(
        kind="quoted", value=Decimal(), origin=origin, piece=table.id, row=row, column=column.name, labels=labels
    )


def facts_of_result(result: QueryResult, tables: Mapping[str, DataTable]) -> Iterator[Fact]:
    """A number that the query merely states is not among them."""
    sql, units = Sql(result.sql), _units_read(result, tables)
    stated = {Decimal(constant) for constant in sql.constants()}
    labelling = label_columns(result)
    labels_of = {index: [text_of(row[index]) for row in result.rows] for index in labelling}
    down = {index: Axis(labels, True, filter(is_total, labels)) for index, labels in labels_of.items()}
    across = Axis((name for i, name in enumerate(result.columns) if i not in down), of_rows=False, informal=True)
    for index, name in enumerate(result.columns):
        like = _column_like(name, units, sql, stated)
        values = [row[index] for row in result.rows]
        is_signed = len({value < 0 for value in values if isinstance(value, int | float) and value}) > 1
        for number, row in enumerate(result.rows if name not in _BOOKKEEPING else []):
            labels, value = result_labels(row, labelling), row[index]
            basis = result_basis(result, number, name, labels)
            if isinstance(value, str) and not any(value == text for text in sql.texts):
                for fact in facts_of_text(value, basis.model_copy(update={"row": None})):
                    yield replace(fact, subject=None)
            elif isinstance(value, int | float) and not _is_stated(exactly(value), name, units, stated):
                basis.value = exactly(value)
                places = tuple((axis, text_of(row[i])) for i, axis in down.items() if row[i] and i != index)
                places += () if index in down else ((across, name),)
                context = frozenset(words_of(" ".join([*labels, name])))
                yield replace(like, value=basis.value, basis=basis, is_signed=is_signed, places=places, context=context)


def result_basis(result: QueryResult, row: int, column: str, labels: list[str]) -> Basis:
    origin = "; ".join(read.origin for read in result.reads)
    return Basis(kind="queried", value=Decimal(), origin=origin, piece=result.id, row=row, column=column, labels=labels)


def label_columns(result: QueryResult) -> list[int]:
    """Those of text, and a first column of years."""
    columns = list(zip(*result.rows, strict=True))
    worded = [index for index, values in enumerate(columns) if any(isinstance(value, str) for value in values)]
    has_years = len(columns) > 1 and 0 not in worded and all(is_year(text_of(value)) for value in columns[0])
    return [0] * has_years + worded


def result_labels(row: Sequence[Value], labelling: Sequence[int]) -> list[str]:
    return [text_of(row[index]) for index in labelling]


def _is_stated(value: Decimal, name: str, units: Mapping[str, Unit], stated: set[Decimal]) -> bool:
    # Small constants are too often also true results.
    return abs(value) in stated and abs(value) > 12 and value != 100 and name not in units


def _units_read(result: QueryResult, tables: Mapping[str, DataTable]) -> dict[str, Unit]:
    """The unit of each column of numbers that it read, as the query saw it."""
    units = {}
    for read in (read for read in result.reads if read.table in tables):
        data = tables[read.table]
        for column in (column for column in data.columns if column.name in read.columns and column.kind == "number"):
            units[column.name] = data.unit_of(column)
    return units


def _column_like(name: str, units: Mapping[str, Unit], sql: Sql, stated: set[Decimal]) -> Fact:
    """The units that a result's column may have. Which it has is known only if it is a table's column unchanged."""
    blank = Basis(kind="queried", value=Decimal())
    powers = {constant.adjusted() for constant in stated if constant >= 1000 and is_power_of_ten(constant)}
    if name in units and not powers and not sql.divides:
        return Fact(Decimal(), blank, units[name], percents=frozenset() if units[name] else frozenset([2]))
    own = [unit for column, unit in units.items() if column == name] or list(units.values())
    scales = {unit.scale for unit in own} | scales_in(name.replace("_", " "))
    scales |= {scale + way * power for scale in scales for power in powers for way in (1, -1)}
    is_a_rate = sql.divides and unit_under([name.replace("_", " ")]).percent
    percents = {0} if is_a_rate or any(unit.percent for unit in own) else set()
    if sql.divides:
        scales.add(0)
        percents |= {0, 2} if 100 in stated else {2}
    elif not any(own):
        percents.add(2)
    currencies = {unit.currency for unit in own if unit.currency}
    has_a_rate = any(not is_power_of_ten(constant) for constant in stated)
    named = unit_under([name.replace("_", " ")], Unit()).currency
    if currencies and named and has_a_rate:
        currencies = {named}
    unit = Unit(currency=currencies.pop() if len(currencies) == 1 else "")
    return Fact(Decimal(), blank, unit, frozenset(scales), frozenset(percents))
