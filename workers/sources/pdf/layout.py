"""Put a page's lines in reading order, without its running headers, footers and page numbers."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from workers.sources.pdf.pieces import Line, Piece, lines_of

_PAGE_NUMBER = re.compile(
    r"[-–— ]*(page |p\. ?|seite |第 ?)?(\d{1,4}|[ivx]{1,5})( ?(/|of|von) ?\d+)?[-–— 页]*", re.IGNORECASE
)
_PROSE_BYTES = 28
_FEWEST_LINES_IN_A_COLUMN = 3
_BAND_GAP = 4  # font sizes


def without_furniture(pages: list[list[Line]], body_size: float) -> list[list[Line]]:
    margins = [[line for line in _margins(lines) if line.size <= body_size * 1.15] for lines in pages]
    repeats = Counter(pattern for lines in margins for pattern in set(map(_pattern, lines)))
    often = 2 if len(pages) < 6 else 3
    kept = []
    for lines, margin in zip(pages, margins, strict=True):
        furniture = [line for line in margin if repeats[_pattern(line)] >= often or _has_page_number(line)]
        kept.append([line for line in lines if not any(line is other for other in furniture)])
    return kept


def _margins(lines: list[Line]) -> list[Line]:
    """Up to two lines at the top and at the bottom, if they stand apart from the rest."""
    if len(lines) < 2:
        return []
    gaps = [below.baseline - above.baseline for above, below in pairwise(lines)]
    apart = min(median(gaps) * 1.4, median(line.size for line in lines) * 3)
    top = next((count for count, gap in enumerate(gaps[:2], 1) if gap > apart), 0)
    bottom = next((count for count, gap in enumerate(gaps[:-3:-1], 1) if gap > apart), 0)
    return lines[:top] + lines[len(lines) - bottom :]


def _pattern(line: Line) -> str:
    """The line without its page number. Other numbers count, or lines that differ only in figures would be lost."""
    return re.sub(r"^\d+\b|\b\d+( ?(/|of) ?\d+)?$|\bpage \d+", "", line.text.lower()).strip()


def _has_page_number(line: Line) -> bool:
    last, first = line.pieces[-1], line.pieces[0]
    # A number before a bold line is a heading's.
    return len(line.pieces) <= 2 and any(
        _PAGE_NUMBER.fullmatch(piece.text) for piece in ([last] if last.bold else [first, last])
    )


def columns_of(lines: list[Line]) -> list[list[Line]]:
    """Stretches of lines that are each read from top to bottom, in the order in which they are read."""
    for gutter in _gutters(lines):
        runs = [(crossed, list(run)) for crossed, run in groupby(lines, lambda line: _crosses(line, gutter))]  # noqa: B023
        for index, (crossed, run) in enumerate(runs):
            if not crossed and all(map(_is_prose, _sides(run, gutter))):
                above, below = (
                    [line for _, part in rest for line in part] for rest in (runs[:index], runs[index + 1 :])
                )
                sides = [side for band in _bands(run) for side in _sides(band, gutter)]
                return [column for part in (above, *sides, below) for column in columns_of(part)]
    return [lines] if lines else []


def _gutters(lines: list[Line]) -> list[float]:
    """Places well inside the text at which several long pieces start."""
    if not lines:
        return []
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    starts = Counter(round(piece.left) for line in lines for piece in line.pieces if _is_long(piece))
    inside = [
        start for start, _ in starts.most_common(8) if left + (right - left) / 4 < start < right - (right - left) / 5
    ]
    return [start - 2.0 for start in sorted(inside)]


def _crosses(line: Line, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right for piece in line.pieces)


def _sides(lines: list[Line], gutter: float) -> tuple[list[Line], list[Line]]:
    pieces = [piece for line in lines for piece in line.pieces]
    return lines_of([p for p in pieces if p.left < gutter]), lines_of([p for p in pieces if p.left >= gutter])


def _is_prose(lines: list[Line]) -> bool:
    """As opposed to some columns of a table."""
    long = sum(len(line.pieces) == 1 and _is_long(line.main) for line in lines)
    return long >= max(_FEWEST_LINES_IN_A_COLUMN, len(lines) / 3)


def _is_long(piece: Piece) -> bool:
    return len(piece.text.encode()) >= _PROSE_BYTES


def _bands(lines: list[Line]) -> list[list[Line]]:
    """Columns start afresh below a wide gap across the page."""
    bands = [lines[:1]]
    for above, line in pairwise(lines):
        if line.baseline - above.baseline > _BAND_GAP * max(line.size, above.size):
            bands.append([])
        bands[-1].append(line)
    return bands
