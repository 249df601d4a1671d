"""Score texts against a query with BM25, in any script."""

import math
from collections import Counter
from collections.abc import Sequence

from core.text import terms

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75


def relevance(query: str, texts: Sequence[str]) -> list[float]:
    """A score for each text, which is zero if it shares no term with the query."""
    counts = [Counter(terms(text)) for text in texts]
    lengths = [count.total() for count in counts]
    usual_length = sum(lengths) / len(texts) if any(lengths) else 1
    scores = [0.0] * len(texts)
    for term in sorted(set(terms(query))):
        holders = [index for index, count in enumerate(counts) if term in count]
        rarity = math.log(1 + (len(texts) - len(holders) + 0.5) / (len(holders) + 0.5))
        for index in holders:
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths[index] / usual_length)
            scores[index] += rarity * counts[index][term] * (_SATURATION + 1) / (counts[index][term] + damping)
    return scores
