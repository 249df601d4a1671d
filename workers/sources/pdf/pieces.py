"""Text on a page. Lengths are in points, and baselines grow down the page."""

from dataclasses import dataclass, field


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


def lines_of(pieces: list[Piece]) -> list[Line]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.baseline):
        if rows and piece.baseline - rows[-1][0].baseline < max(piece.size, rows[-1][0].size) / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [Line(sorted(row, key=lambda piece: piece.left)) for row in rows]
