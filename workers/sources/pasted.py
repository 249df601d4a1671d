"""Find tables pasted from a spreadsheet into text: lines whose cells are parted by tabs."""

import re
from bisect import bisect_left
from itertools import groupby

_LIST_ITEM = re.compile(r"\s*([-*+•◦▪●○‣·–o]|\w{1,3}[.)])[ \t]+[^\t]*")
_FENCE = re.compile(r"\s*(```|~~~)\w*\s*")
PLACEHOLDER = "***"  # a rule, which Markdown reports with its line


def lift_tables(text: str) -> tuple[str, dict[int, list[list[str]]]]:
    """The text with a placeholder for each table, line for line, and the tables by the index of their first line."""
    lines, tables = text.split("\n"), {}
    runs = [list(run) for tabbed, run in groupby(range(len(lines)), lambda n: _has_cells(lines[n])) if tabbed]
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line)]
    for run in runs:
        first, after = run[0], run[-1] + 1
        # A header with an empty corner has a single cell when there is one column of values.
        if first and re.fullmatch(r"\t[^\t]+", lines[first - 1]) and not lines[first].startswith("\t"):
            first -= 1
        if after - first < 2:
            continue
        rows = [[cell.strip() for cell in line.split("\t")] for line in lines[first:after]]
        if len({len(row) for row in rows}) > 1 and any("\t\t" in line for line in lines[first:after]):
            # Typed by hand, with as many tabs as lined the columns up.
            squeezed = [[cell for cell in row if cell] for row in rows]
            rows = squeezed if len({len(row) for row in squeezed}) == 1 else rows
        if bisect_left(fences, first) % 2:
            if not (_FENCE.fullmatch(lines[first - 1]) and after < len(lines) and _FENCE.fullmatch(lines[after])):
                continue
            lines[first - 1] = lines[after] = ""
        tables[first] = rows
        lines[first:after] = [PLACEHOLDER] + [""] * (after - first - 1)
    return "\n".join(lines), tables


def _has_cells(line: str) -> bool:
    return bool(re.search(r"\S *\t", line)) and "|" not in line[:1] and not _LIST_ITEM.fullmatch(line)
