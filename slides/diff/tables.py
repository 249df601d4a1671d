"""Differences in a table: its rows and columns, and the words and fills of the cells that stayed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from slides.diff.model import Aspect, Color, Difference, Value
from slides.diff.text import line_differences
from slides.matching import without_footnote_mark
from slides.snapshot import Shape

Grid = list[tuple[str, ...]]
Pairs = list[tuple[int, int]]
# Rows with nothing in common still pair up where that costs no better match: they were rewritten.
_FOR_PAIRING = 0.01


def table_differences(old: Shape, new: Shape) -> Iterator[Difference]:
    was, now = _grid(old), _grid(new)
    for name, before, after in (("row", was, now), ("column", _turned(was), _turned(now))):
        if before != after and sorted(before) == sorted(after):
            yield Difference(Aspect.TABLE, _labels(before), _labels(after), f"{name} order")
            yield from _new_fills(old, new)
            return
    is_reordered = False
    if (ranked := _ordered_like(was, now)) != was:
        yield Difference(Aspect.TABLE, _labels(was), _labels(now), "row order")
        was, is_reordered = ranked, True
    rows, columns = _paired(was, now), _paired(_turned(was), _turned(now))
    reshaped = [*_come_and_gone("row", was, now, rows), *_come_and_gone("column", _turned(was), _turned(now), columns)]
    yield from reshaped
    covered = {(cell.row, cell.column) for cell in new.cells if cell.is_covered}
    for row, new_row in rows:
        for column, new_column in columns:
            if (new_row, new_column) not in covered:
                cell = _cell_name(now, new_row, new_column)
                for difference in line_differences(_lines(was[row][column]), _lines(now[new_row][new_column])):
                    yield replace(difference, cell=cell)
    if reshaped:
        return
    yield from _grid_differences(old, new)
    fill_differences = _new_fills if is_reordered else _refilled
    yield from fill_differences(old, new)


def _grid(table: Shape) -> Grid:
    """Its text, row by row. A merged cell's stands in every place that it covers."""
    width = max((cell.column + 1 for cell in table.cells), default=0)
    grid = [[""] * width for _ in table.row_heights]
    rows = table.rows
    for cell in table.cells:
        if cell.is_covered:
            continue
        for row in grid[cell.row : cell.row + cell.row_span]:
            for column in range(cell.column, min(cell.column + cell.column_span, width)):
                row[column] = rows[cell.row][cell.column]
    return [tuple(row) for row in grid]


def _turned(grid: Grid) -> Grid:
    return list(zip(*grid, strict=True))


def _lines(cell: str) -> list[str]:
    return [line for line in cell.split("\n") if line.strip()]


def _labels(grid: Grid) -> tuple[str, ...]:
    return tuple(line[0] for line in grid)


def _bare_labels(grid: Grid) -> list[str]:
    """A footnote's mark makes no new row."""
    return list(map(without_footnote_mark, _labels(grid)))


def _ordered_like(old: Grid, new: Grid) -> Grid:
    """The old rows, with those that kept their labels in their new order."""
    was, now = _bare_labels(old), _bare_labels(new)
    kept = [label for label in now if label and was.count(label) == now.count(label) == 1]
    rows = (old[was.index(label)] for label in kept)
    return [next(rows) if label in kept else line for label, line in zip(was, old, strict=True)]


def _paired(old: Grid, new: Grid) -> Pairs:
    """The places of the rows that stayed, chosen so that they keep their order and share the most cells."""
    counts = [Counter(filter(None, line)) for line in new]
    labels, new_labels = _bare_labels(old), _bare_labels(new)
    best: list[tuple[float, Pairs]] = [(0, [])] * (len(new) + 1)
    for place, line in enumerate(old):
        cells = Counter(filter(None, line))
        above, best = best, [(0, [])]
        for new_place, others in enumerate(counts):
            score, pairs = above[new_place]
            likeness = (cells & others).total() + (line == new[new_place]) + _FOR_PAIRING
            likeness += len(line) * bool(labels[place] and labels[place] == new_labels[new_place])
            together = score + likeness, [*pairs, (place, new_place)]
            best.append(max(above[new_place + 1], best[-1], together, key=lambda option: option[0]))
    return best[-1][1]


def _come_and_gone(name: str, old: Grid, new: Grid, pairs: Pairs) -> Iterator[Difference]:
    for place in sorted(set(range(len(old))) - {place for place, _ in pairs}):
        yield Difference(Aspect.TABLE, _label(old, place), None, name)
    for place in sorted(set(range(len(new))) - {place for _, place in pairs}):
        yield Difference(Aspect.TABLE, None, _label(new, place), name)


def _label(grid: Grid, place: int) -> str:
    """The first cell that is this row's own, and not a heading merged with its neighbour's."""
    neighbours: Sequence[tuple[str, ...]] = grid[max(place - 1, 0) : place] + grid[place + 1 : place + 2]
    filled = [(index, cell) for index, cell in enumerate(grid[place]) if cell.strip()]
    own = [cell for index, cell in filled if all(other[index] != cell for other in neighbours)]
    return next(iter(own or [cell for _, cell in filled]), "")


def _grid_differences(old: Shape, new: Shape) -> Iterator[Difference]:
    if _merges(old) != _merges(new):
        yield Difference(Aspect.TABLE, _merges(old), _merges(new), "merges")
    if [round(width) for width in old.column_widths] != [round(width) for width in new.column_widths]:
        yield Difference(Aspect.TABLE, old.column_widths, new.column_widths, "widths")


def _refilled(old: Shape, new: Shape) -> Iterator[Difference]:
    pairs = zip(old.cells, new.cells, strict=False)
    return _fill_differences((now.fill for was, now in pairs if was.fill != now.fill), new)


def _new_fills(old: Shape, new: Shape) -> Iterator[Difference]:
    """Where cells have changed places, only a fill that the table didn't have is news."""
    known = {None, *(cell.fill for cell in old.cells)}
    return _fill_differences((cell.fill for cell in new.cells if cell.fill not in known), new)


def _fill_differences(fills: Iterable[str | None], new: Shape) -> Iterator[Difference]:
    for fill in dict.fromkeys(fills):
        partly = any(cell.fill != fill for cell in new.cells)
        yield Difference(Aspect.FILL, None, Color(fill) if fill else None, partly=partly)


def _merges(table: Shape) -> tuple[Value, ...]:
    merged = [cell for cell in table.cells if cell.row_span > 1 or cell.column_span > 1]
    return tuple((cell.row, cell.column, cell.row_span, cell.column_span) for cell in merged)


def _cell_name(grid: Grid, row: int, column: int) -> tuple[str, ...]:
    return tuple(filter(None, (grid[row][0], grid[0][column]))) if row and column else ()
