"""Find the captioned figures on a page. Most are drawn, not embedded, so each is a region to be photographed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from workers.sources.composer import CAPTION
from workers.sources.pdf.pieces import Piece

# In points: between the panels of a figure or to its caption, with room for an axis's labels, and to a label.
_PANEL_GAP, _LABEL_GAP = 100, 28
_SMALLEST_SIDE = 40
_PROSE_BYTES = 45


@dataclass(frozen=True, slots=True)
class Area:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, piece: Piece) -> "Area":
        return cls(piece.left, piece.baseline - piece.size * 0.8, piece.right, piece.baseline + piece.size * 0.25)

    def __or__(self, other: "Area") -> "Area":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Area(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def upside_down(self) -> "Area":
        return replace(self, top=-self.bottom, bottom=-self.top)

    def is_near(self, other: "Area", gap: float = 0) -> bool:
        return self.is_in_line_with(other, gap) and self.top - gap < other.bottom and other.top - gap < self.bottom

    def is_in_line_with(self, other: "Area", gap: float = 0) -> bool:
        return self.left - gap < other.right and other.left - gap < self.right


def captions_in(pieces: Sequence[Piece]) -> Iterator[tuple[str, Area]]:
    """The first line of each, and its place. Not "Figure 2 shows", nor a "Figure 2." that ends a sentence."""
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        if (label := CAPTION.match(f"{piece.text} ")) and not label["table"]:
            words, line = piece.text[label.end() :], Area.of(piece)
            if not words and following and abs(following.baseline - piece.baseline) < 1:
                words, line = following.text, line | Area.of(following)
            if words and (":" in label[0] or not words[0].islower()):
                yield f"{label[0].strip()} {words}", line


def figures_on(
    pieces: Sequence[Piece], drawings: Sequence[Area], turned: Sequence[Area]
) -> Iterator[tuple[str, Area | None]]:
    """Each caption with its figure, which stands above it or else just below. `turned` is text that runs upward."""
    captions = {line: text for text, line in captions_in(pieces)}
    prose = {*_prose(pieces, drawings), *captions}
    labels = [*turned, *(area for area in map(Area.of, pieces) if area not in prose)]
    for line, caption in captions.items():
        figure = _above(line, drawings, list(prose), labels)
        if figure is None:
            flipped = ([area.upside_down() for area in areas] for areas in (drawings, prose, labels))
            below = _above(line.upside_down(), *flipped)
            figure = below.upside_down() if below and -below.bottom - line.bottom < _LABEL_GAP else None
        drawings = [drawing for drawing in drawings if not (figure and drawing.is_near(figure))]
        yield caption, figure


def is_long(piece: Piece) -> bool:
    return len(piece.text.encode()) > _PROSE_BYTES


def _prose(pieces: Sequence[Piece], drawings: Sequence[Area]) -> Iterator[Area]:
    """Long lines that aren't on a drawing, and the short ones that end their paragraphs."""
    last = None
    for piece in pieces:
        line = Area.of(piece)
        if is_long(piece) and not any(map(line.is_near, drawings)):
            yield (last := line)
        elif last and 0 < line.top - last.top < 1.5 * line.height and line.left < last.left + line.height:
            yield line


def _above(caption: Area, drawings: Sequence[Area], prose: Sequence[Area], labels: Sequence[Area]) -> Area | None:
    fences = (line.bottom for line in prose if line.is_in_line_with(caption))
    ceiling = max((bottom for bottom in fences if bottom < caption.top - _SMALLEST_SIDE), default=-float("inf"))
    next_column = [line for line in prose if not line.is_in_line_with(caption)]

    def within_reach(areas: Sequence[Area]) -> list[Area]:
        # A drawing's bounds may take in blank space that the page crops away.
        between = (area for area in areas if ceiling < (area.top + area.bottom) / 2 < caption.top)
        cropped = (replace(a, top=max(a.top, ceiling + 3), bottom=min(a.bottom, caption.top - 3)) for a in between)
        return sorted(cropped, key=lambda area: -area.bottom)

    def stays_in_column(area: Area) -> bool:
        return not any(map(area.is_near, next_column))

    parts = within_reach(drawings)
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
    drawn, labels = figure, within_reach(labels)
    # The ticks, and then the axis's name beyond them.
    for _ in range(2):
        for label in [label for label in labels if label.is_near(figure, _LABEL_GAP)]:
            is_title = label.left > drawn.left - _LABEL_GAP and label.is_near(drawn, _LABEL_GAP)
            if (label.bottom > drawn.top or is_title) and stays_in_column(figure | label):
                figure |= label
    return figure
