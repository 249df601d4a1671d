"""Find the captioned figures on a page. Most are drawn, not embedded, so each is a region to be photographed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from workers.sources.pdf.captions import Caption
from workers.sources.pdf.grids import tables_among
from workers.sources.pdf.pieces import Area, Piece

# In points: between the panels of a figure or to its caption, with room for an axis's labels, and to a label.
_PANEL_GAP, _LABEL_GAP = 100, 28
_SMALLEST_SIDE = 40


@dataclass(frozen=True)
class _Scene:
    drawings: list[Area]
    prose: list[Area]
    labels: list[Area]
    tables: list[Area]

    def upside_down(self) -> "_Scene":
        kinds = self.drawings, self.prose, self.labels, self.tables
        return _Scene(*([area.upside_down() for area in areas] for areas in kinds))

    def without(self, taken: Sequence[Area]) -> "_Scene":
        drawings, labels = (
            [area for area in areas if not any(other.is_near(area, 1) for other in taken)]
            for areas in (self.drawings, self.labels)
        )
        return replace(self, drawings=drawings, labels=labels)

    def fenced_by(self, tables: list[Area]) -> "_Scene":
        return replace(self.without(tables), tables=tables)


def figures_on(
    pieces: list[Piece], captions: Sequence[Caption], drawings: list[Area], turned: Sequence[Area]
) -> tuple[dict[Caption, Area], list[Piece]]:
    """The figures that can be found, and the text that is not their labels. `turned` is text that runs upward."""
    prose = {*_prose(pieces, drawings), *(caption.area for caption in captions)}
    loose = [piece for piece in pieces if not any(caption.area.is_near(Area.of(piece)) for caption in captions)]
    labels = [*turned, *(area for area in map(Area.of, loose) if area not in prose)]
    scene, tables = _Scene(drawings, list(prose), labels, []), tables_among(loose, drawings, captions)
    wanted = [caption for caption in captions if caption.may_be_figure]
    found = _paired(wanted, scene.fenced_by([table.area for table in tables]))
    # A grid with no other figure to its caption is the figure, such as a heat map, or a part of it.
    wanted = [caption for caption in wanted if caption not in found and not caption.may_be_table]
    found |= _paired(wanted, scene.without([*found.values()]).fenced_by([t.area for t in tables if t.captioned]))
    # An axis's numbers would pass for the document's own figures. Paragraphs and rows are the document's own.
    kept = {*_prose(pieces, []), *(area for area in labels if any(table.area.holds(area) for table in tables))}
    dropped = {area for area in labels if area not in kept and any(map(area.is_near, found.values()))}
    return found, [piece for piece in pieces if Area.of(piece) not in dropped]


def _paired(captions: Sequence[Caption], scene: _Scene) -> dict[Caption, Area]:
    """Captions with only one figure to choose from go first, as they settle whose the one between two captions is."""
    found = {}
    choices = {caption: _choices(caption.area, scene) for caption in captions}
    while choices := {caption: areas for caption, areas in choices.items() if areas}:
        caption = min(choices, key=lambda caption: len(choices[caption]))
        figure = found[caption] = choices.pop(caption)[0]
        scene = scene.without([figure])
        for other, areas in choices.items():
            if any(map(figure.is_near, areas)):
                choices[other] = _choices(other.area, scene)
    return found


def _choices(caption: Area, scene: _Scene) -> list[Area]:
    """What stands above the caption and just below it, the nearer first."""
    # A short caption at the margin may end before a centred figure begins.
    column_edge = max(
        (line.right for line in scene.prose if line != caption and line.is_in_line_with(caption)), default=inf
    )
    spans = caption, replace(caption, right=max(caption.right, column_edge))
    flipped = scene.upside_down()
    above = next(filter(None, (_above(span, scene) for span in spans)), None)
    below = next(filter(None, (_above(span.upside_down(), flipped) for span in spans)), None)
    below = below.upside_down() if below and caption.upside_down().distance_to(below) < _LABEL_GAP else None
    return sorted(filter(None, (above, below)), key=caption.distance_to)


def _prose(pieces: Sequence[Piece], drawings: Sequence[Area]) -> Iterator[Area]:
    """Long lines that aren't on a drawing, and the short ones that end their paragraphs."""
    last = None
    for piece in pieces:
        line = Area.of(piece)
        if piece.is_long and not any(map(line.is_near, drawings)):
            yield (last := line)
        elif last and 0 < line.top - last.top < 1.5 * line.height and line.left < last.left + line.height:
            yield line


def _above(caption: Area, scene: _Scene) -> Area | None:
    # Prose just above a caption is a note to the figure.
    fences = [line for line in scene.prose if line.bottom < caption.top - _SMALLEST_SIDE]
    fences += [table for table in scene.tables if table.top < caption.top]
    ceiling = max((fence.bottom for fence in fences if fence.is_in_line_with(caption)), default=-inf)
    next_column = [area for area in (*scene.prose, *scene.tables) if not area.is_in_line_with(caption)]

    def within_reach(areas: Sequence[Area]) -> list[Area]:
        # A drawing's bounds may take in blank space that the page crops away.
        between = (area for area in areas if ceiling < (area.top + area.bottom) / 2 < caption.top)
        cropped = (replace(a, top=max(a.top, ceiling + 3), bottom=min(a.bottom, caption.top - 3)) for a in between)
        return sorted(cropped, key=lambda area: -area.bottom)

    def stays_in_column(area: Area) -> bool:
        return not any(map(area.is_near, next_column))

    parts = within_reach(scene.drawings)
    # A rule that stands alone is the page's.
    seed = next((part for part in parts if part.is_in_line_with(caption) and part.height > 2), None)
    if seed is None or caption.top - seed.bottom > _PANEL_GAP:
        return None
    figure, before = seed, None
    while figure != before:
        before = figure
        for part in parts:
            grown = figure | part
            if grown != figure and part.is_near(figure, _PANEL_GAP if part.height > 2 else 12):
                figure = grown if stays_in_column(grown) else figure
    if min(figure.right - figure.left, figure.height) < _SMALLEST_SIDE:
        return None
    drawn, labels = figure, within_reach(scene.labels)
    # The ticks, and then the axis's name beyond them.
    for _ in range(2):
        for label in [label for label in labels if label.is_near(figure, _LABEL_GAP)]:
            is_title = label.left > drawn.left - _LABEL_GAP and label.is_near(drawn, _LABEL_GAP)
            if (label.bottom > drawn.top or is_title) and stays_in_column(figure | label):
                figure |= label
    return figure
