"""Find where a page's tables stand, so that their borders and shading don't pass for a figure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workers.sources.numbers import is_number
from workers.sources.pdf.blocks import tables_in
from workers.sources.pdf.captions import Caption
from workers.sources.pdf.layout import columns_of
from workers.sources.pdf.pieces import Area, Piece, lines_of

# In points: from a table's text to its border, and from the table to its caption.
_PADDING, _CAPTION_GAP = 20, 28


@dataclass(frozen=True)
class Table:
    area: Area  # with its borders and shading
    captioned: bool


def tables_among(pieces: list[Piece], drawings: Sequence[Area], captions: Sequence[Caption]) -> list[Table]:
    """Whatever has a table's caption, and grids that stand on their own and hold numbers or are ruled."""
    areas = {
        area: sum(map(is_number, cells)) >= len(cells) / 4 or any(_spans(drawing, grid) for drawing in drawings)
        for grid, cells in _grids_in(pieces)
        if (area := _with_borders(grid, drawings))
    }
    captioned = []
    for caption in (caption.area for caption in captions if not caption.may_be_figure):
        near = (area for area in areas or drawings if area.is_near(caption, _CAPTION_GAP))
        if nearest := min(near, key=caption.distance_to, default=None):
            captioned.append(nearest if areas else _with_touching(nearest, drawings))
    plain = [area for area, is_table in areas.items() if is_table and area not in captioned]
    return [Table(area, area in captioned) for area in [*captioned, *plain]]


def _grids_in(pieces: list[Piece]) -> Iterator[tuple[Area, list[str]]]:
    """Rows and columns of text. The ticks of charts side by side line up too, but have no words to head them."""
    for column in columns_of(lines_of(pieces)):
        for start, end, rows in tables_in(column):
            full = [index for index in range(start, end) if len(column[index].pieces) > 1]
            cells = [cell for row in rows for cell in row]
            headed = any(sum(map(_has_words, edge)) >= len(edge) / 2 for edge in (rows[0], [row[0] for row in rows]))
            if full and headed and sum(map(bool, cells)) >= len(cells) * 2 / 3:
                lines = column[full[0] : full[-1] + 1]
                yield Area.around(Area.of(piece) for line in lines for piece in line.pieces), cells


def _spans(drawing: Area, grid: Area) -> bool:
    """As a rule does, unlike the keys of a legend."""
    return drawing.is_near(grid, _PADDING / 2) and drawing.left < grid.left + 2 and drawing.right > grid.right - 2


def _has_words(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _with_borders(grid: Area, drawings: Sequence[Area]) -> Area | None:
    def fits(drawing: Area) -> bool:
        return grid.top - _PADDING < drawing.top and drawing.bottom < grid.bottom + _PADDING

    if any(drawing.is_near(grid) and not fits(drawing) for drawing in drawings):
        return None
    return _with_touching(grid, list(filter(fits, drawings)), _PADDING / 2)


def _with_touching(area: Area, drawings: Sequence[Area], gap: float = 2) -> Area:
    while (grown := Area.around([area, *(drawing for drawing in drawings if drawing.is_near(area, gap))])) != area:
        area = grown
    return area
