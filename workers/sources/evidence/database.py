"""Tables in an SQLite database of their own, in memory, where a query can read them and reach nothing else."""

import hashlib
import math
import re
import sqlite3
import statistics
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal

from core.text import listed
from workers.sources.evidence.items import EvidenceError
from workers.sources.evidence.results import QueryResult, Read, Value
from workers.sources.evidence.sql import Sql, as_written, quoted_name
from workers.sources.numbers import is_gap, rounded
from workers.sources.periods import date_readings
from workers.sources.tables import Column, DataTable, Row

MOST_ROWS, MOST_SECONDS = 200, 10.0
_LIMITS = {
    sqlite3.SQLITE_LIMIT_LENGTH: 150_000,
    sqlite3.SQLITE_LIMIT_SQL_LENGTH: 100_000,
    sqlite3.SQLITE_LIMIT_ATTACHED: 0,
}
_MOST_CHARACTERS = 200_000  # in a result
_REFUSED_FUNCTIONS = frozenset(["load_extension", "fts3_tokenizer", "random", "randomblob", "zeroblob"])
_TIME = re.compile(r"[ T](\d\d?):(\d\d(?::\d\d)?)$")


class Tables:
    """A table is loaded when a query first names it. Threads take turns."""

    def __init__(self, tables: Mapping[str, DataTable], rows_of: Callable[[DataTable], list[Row]]) -> None:
        self._tables, self._rows_of = tables, rows_of
        self._lock = threading.Lock()
        self._loaded: set[str] = set()
        self._opened: sqlite3.Connection | None = None

    def __del__(self) -> None:
        if self._opened:
            self._opened.close()

    def query(self, text: str) -> QueryResult:
        sql = Sql(text)
        named = [name for name in self._tables if name in sql.names]
        if not named:
            known = ", ".join(list(self._tables)[:40]) or "none"
            raise EvidenceError(f"The query names no table. The tables are: {known}.")
        read: dict[str, set[str]] = {}
        with self._lock:
            for name in named:
                self._load(name)
            try:
                columns, rows = self._run(sql, read)
            except (sqlite3.Error, ValueError) as error:
                raise EvidenceError(self._explained(error, named)) from None
        self._refuse_arithmetic_on_text(sql, read)
        return QueryResult(
            id="q" + hashlib.sha256(sql.normalised.encode()).hexdigest()[:5],
            sql=text.strip(),
            columns=columns,
            rows=rows[:MOST_ROWS],
            has_more=len(rows) > MOST_ROWS,
            reads=[_read(name, self._tables[name], read[name]) for name in named if name in read],
            warnings=[line for name in named if name in read for line in self._warnings(name, read[name], sql)],
        )

    @property
    def _connection(self) -> sqlite3.Connection:
        if self._opened is None:
            self._opened = sqlite3.connect(":memory:", check_same_thread=False, cached_statements=0)
            self._opened.create_function("power", 2, _power, deterministic=True)
            for arguments in (1, 2):
                self._opened.create_function("round", arguments, _round, deterministic=True)
            self._opened.create_aggregate("median", 1, _Median)  # type: ignore[arg-type]
            for limit, value in _LIMITS.items():
                self._opened.setlimit(limit, value)
        return self._opened

    def _load(self, name: str) -> None:
        if name in self._loaded:
            return
        table = self._tables[name]
        rows, totals = self._rows_of(table), set(table.totals)
        columns = [_values(column, [cells[i] for _, cells in rows]) for i, column in enumerate(table.columns)]
        numbers = [number for number, _ in rows]
        kinds = (f"{quoted_name(c.name)} {'NUMERIC' if c.kind == 'number' else 'TEXT'}" for c in table.columns)
        try:
            with self._connection as connection:
                connection.execute(f"DROP TABLE IF EXISTS {name}")
                connection.execute(f"CREATE TABLE {name} (_row INTEGER, _total INTEGER, {', '.join(kinds)})")
                connection.executemany(
                    f"INSERT INTO {name} VALUES (?, ?{', ?' * len(columns)})",
                    zip(numbers, map(totals.__contains__, numbers), *columns, strict=True),
                )
        except sqlite3.Error as error:
            raise EvidenceError(f"{name} can't be queried ({error}). Read its cells instead.") from None
        self._loaded.add(name)

    def _run(self, sql: Sql, read: dict[str, set[str]]) -> tuple[list[str], list[list[Value]]]:
        def authorise(action: int, table: str | None, name: str | None, *_: object) -> int:
            if action == sqlite3.SQLITE_READ and table and table.lower() in self._loaded:
                read.setdefault(table.lower(), set()).add(name or "")
                return sqlite3.SQLITE_OK
            # A subquery whose rows are only counted is read with no column's name.
            allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)
            allowed |= action == sqlite3.SQLITE_READ and not name
            allowed |= action == sqlite3.SQLITE_FUNCTION and name not in _REFUSED_FUNCTIONS
            return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

        deadline = time.monotonic() + MOST_SECONDS
        self._connection.set_authorizer(authorise)
        self._connection.set_progress_handler(lambda: time.monotonic() > deadline, 2000)
        cursor = self._connection.cursor()
        try:
            cursor.execute(sql.safe)
            return [as_written(column[0]) for column in cursor.description], list(_fetched(cursor))
        finally:
            cursor.close()
            self._connection.set_progress_handler(None, 0)
            self._connection.set_authorizer(None)

    def _explained(self, error: Exception, named: Sequence[str]) -> str:
        message = as_written(str(error))
        if "no such column" in message or "syntax error" in message:
            columns = (", ".join(f'"{column.name}"' for column in self._tables[name].columns) for name in named)
            listing = " ".join(f"{name} has {names}." for name, names in zip(named, columns, strict=True))
            return f"{message}. Put a column's heading in double quotes, and text in single quotes. {listing}"
        if "interrupted" in message:
            return f"The query ran for over {MOST_SECONDS:g} seconds. Group each table before joining them."
        if "authoriz" in message or "prohibited" in message or "one statement" in message:
            return f"Only one SELECT over the material's tables is allowed ({message})."
        return f"{message}."

    def _refuse_arithmetic_on_text(self, sql: Sql, read: dict[str, set[str]]) -> None:
        """SQLite would take the text "1,200" for 1, and a date for its year."""
        columns = [column for name in read for column in self._tables[name].columns if column.name in read[name]]
        numeric = {column.name.lower() for column in columns if column.kind == "number"}
        others = {column.name.lower(): column for column in columns if column.name.lower() not in numeric}
        if name := sql.calculated_with(others):
            column = others[name]
            advice = "Use julianday() or strftime()" if column.kind == "date" else "Quote its numbers, or use a working"
            raise EvidenceError(f'"{column.name}" holds {column.kind} ({column.contents}), not numbers. {advice}.')

    def _warnings(self, name: str, read: set[str], sql: Sql) -> Iterator[str]:
        table = self._tables[name]
        if table.totals and sql.aggregates and not {"_total", "_row"} & sql.names:
            yield f"Careful: {name} has total rows, which count twice unless left out, as by WHERE NOT _total."
        for column in (column for column in table.columns if column.name in read and column.doubt):
            result = ", which are NULL here" if column.strays else ""
            yield f'Careful: "{column.name}" {column.doubt}{result}.'


def _values(column: Column, cells: Sequence[str]) -> list[Value]:
    filled = [cell for cell in set(cells) if not is_gap(cell)]
    values: dict[str, Value] = {cell: cell for cell in set(cells) if cell}
    if column.kind == "number":
        values = {cell: column.number(cell) for cell in filled}
    elif column.kind == "date":
        # A total's label may stand among the dates.
        dates = date_readings([cell for cell in filled if date_readings([cell])])
        values |= {cell: day.isoformat() + _time_of(cell) for reading in dates[:1] for cell, day in reading.items()}
    return list(map(values.get, cells))


def _time_of(cell: str) -> str:
    match = _TIME.search(cell)
    return f" {int(match[1]):02}:{match[2]}" if match else ""


def _fetched(cursor: sqlite3.Cursor) -> Iterator[list[Value]]:
    characters = 0
    for _, row in zip(range(MOST_ROWS + 1), cursor, strict=False):
        values = [_plain(value) for value in row]
        characters += sum(len(str(value)) for value in values)
        if characters > _MOST_CHARACTERS:
            raise EvidenceError("The result is too large. Ask for fewer rows or columns.")
        yield values


def _plain(value: Value | bytes) -> Value:
    if isinstance(value, float):
        return float(f"{value:.15g}") if math.isfinite(value) else None
    return value.hex() if isinstance(value, bytes) else value


def _read(name: str, table: DataTable, read: set[str]) -> Read:
    columns = [column for column in table.columns if column.name in read]
    origin = f"{table.source}, {table.place}".rstrip(", ")
    if table.sheet is not None and columns and table.rows:
        first, last = table.rows[0][0], table.rows[-1][0]
        cells = listed(f"{column.letter}{first}:{column.letter}{last}" for column in columns)
        origin = f"{origin.rpartition('cells ')[0]}cells {cells}"
    return Read(table=name, columns=[column.name for column in columns], origin=origin)


def _power(base: float | None, exponent: float | None) -> float | None:
    return None if base is None or exponent is None else math.pow(base, exponent)


def _round(value: float | None, decimals: int | None = 0) -> float | None:
    """SQLite's own rounds 8.75 down if binary arithmetic has left it at 8.7499999."""
    return None if value is None or decimals is None else float(rounded(Decimal(f"{value:.13g}"), int(decimals)))


class _Median:
    def __init__(self) -> None:
        self._values: list[float] = []

    def step(self, value: float | None) -> None:
        if value is not None:
            self._values.append(value)

    def finalize(self) -> float | None:
        return statistics.median(self._values) if self._values else None
