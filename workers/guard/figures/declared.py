"""The figures that the model accounts for in its own words, as facts."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import get_args

from core.text import letters
from workers.guard.figures.facts import Fact
from workers.guard.figures.prose_facts import digits_of
from workers.guard.figures.provenance import Basis, Declared
from workers.guard.figures.support import SpeltOut, Support
from workers.sources.evidence import Evidence
from workers.sources.evidence.showing import whole
from workers.sources.numbers import DecimalMark, figures_in

DECLARED: tuple[Declared, ...] = get_args(Declared)


def declared_facts(support: Support, mark: DecimalMark | None) -> Iterator[Fact]:
    for kind in DECLARED:
        for text in getattr(support, kind):
            yield from _facts(text, Basis(kind=kind, value=Decimal()), mark)


class Spellings:
    """Numbers that the material gives in words. The model reads them, and code finds the words."""

    def __init__(self, claims: Sequence[SpeltOut], evidence: Evidence, mark: DecimalMark | None) -> None:
        self.facts: list[Fact] = []
        self.errors: list[str] = []
        texts = {piece: letters(whole(piece)) for piece in evidence.pieces} if claims else {}
        for claim in claims:
            words = letters(claim.words)
            piece = next((piece for piece, text in texts.items() if words and words in text), None)
            if piece is None:
                self.errors.append(f'In spelt_out: the material has no "{claim.words}". Quote it exactly.')
                continue
            origin = f"“{claim.words}” in {piece.origin}"
            like = Basis(kind="spelt_out", value=Decimal(), origin=origin, piece=piece.id)
            self.facts += _facts(claim.shown, like, mark)


def _facts(text: str, like: Basis, mark: DecimalMark | None) -> Iterator[Fact]:
    for figure in figures_in(text, mark):
        for value in figure.readings or [digits_of(figure)]:
            yield Fact(value, like.model_copy(update={"value": value, "unit": figure.unit}), figure.unit)
