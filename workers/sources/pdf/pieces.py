"""Text and areas on a page. Lengths are in points, and baselines grow down the page."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce

_PROSE_BYTES = 45


@dataclass(slots=True)
class Piece:
    """Words on one line with no wide gap between them: a line of a paragraph, or of a cell."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    bold: bool
    wide_spaces: list[tuple[int, float]] = field(default_factory=list)  # the index and place of the word after each

    @property
    def is_long(self) -> bool:
        """Too long for a label in a figure."""
        return len(self.text.encode()) > _PROSE_BYTES

    def parts(self) -> list[tuple[str, float]]:
        """Its text cut at the wide spaces, with where each part starts."""
        starts = [(0, self.left), *self.wide_spaces]
        ends = [index for index, _ in self.wide_spaces] + [len(self.text)]
        return [(self.text[start:end].strip(), left) for (start, left), end in zip(starts, ends, strict=True)]


@dataclass(slots=True)
class Line:
    """The pieces that share a baseline, from left to right."""

    pieces: list[Piece]

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def main(self) -> Piece:
        return max(self.pieces, key=lambda piece: len(piece.text))

    @property
    def left(self) -> float:
        return self.pieces[0].left

    @property
    def right(self) -> float:
        return self.pieces[-1].right

    @property
    def baseline(self) -> float:
        return self.main.baseline

    @property
    def size(self) -> float:
        return self.main.size


@dataclass(frozen=True, slots=True)
class Area:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def of(cls, piece: Piece) -> "Area":
        return cls(piece.left, piece.baseline - piece.size * 0.8, piece.right, piece.baseline + piece.size * 0.25)

    @classmethod
    def around(cls, areas: Iterable["Area"]) -> "Area":
        return reduce(cls.__or__, areas)

    def __or__(self, other: "Area") -> "Area":
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Area(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def upside_down(self) -> "Area":
        return replace(self, top=-self.bottom, bottom=-self.top)

    def distance_to(self, other: "Area") -> float:
        """Up or down the page."""
        return max(self.top - other.bottom, other.top - self.bottom, 0)

    def holds(self, other: "Area") -> bool:
        return self | other == self

    def is_near(self, other: "Area", gap: float = 0) -> bool:
        return self.is_in_line_with(other, gap) and self.top - gap < other.bottom and other.top - gap < self.bottom

    def is_in_line_with(self, other: "Area", gap: float = 0) -> bool:
        return self.left - gap < other.right and other.left - gap < self.right


def lines_of(pieces: list[Piece]) -> list[Line]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < max(piece.size, rows[-1][0].size) / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [Line(sorted(row, key=lambda piece: piece.left)) for row in rows]
