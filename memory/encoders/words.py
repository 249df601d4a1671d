"""Word matching, in any script, with nothing to download."""

import hashlib
from collections.abc import Sequence

import numpy as np

from core.text import terms
from memory.encoders import Vectors, unit

_DIMENSIONS = 512
# A term is spread over several places, so that one collision with another term counts for little.
_PLACES = 8
# Nearly every wish has some of these, so they would make "add a slide on risks" like "add a slide on costs".
_FILLER = frozenset(
    terms(
        "add all always any deck each every give have include keep like make me my need now please prefer presentation "
        "put should show slide use want would write"
    )
)


class WordEncoder:
    name, alike, related = "words", 0.55, 0.2

    def encode(self, texts: Sequence[str]) -> Vectors:
        rows = np.zeros((len(texts), _DIMENSIONS), np.float32)
        for row, text in zip(rows, texts, strict=True):
            digests = (_digest(term) for term in set(terms(text)) - _FILLER or {text})
            numbers = np.frombuffer(b"".join(digests), "<i2")
            np.add.at(row, numbers % _DIMENSIONS, np.where(numbers < 0, -1, 1))
        return unit(rows)


def _digest(term: str) -> bytes:
    return hashlib.blake2b(term.encode(errors="replace"), digest_size=2 * _PLACES).digest()
