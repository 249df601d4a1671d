"""Score texts against a query with BM25, in any script."""

import math
import re
from collections import Counter
from collections.abc import Sequence

# Chinese, Japanese and Thai have no spaces, and Korean glues endings to words, so pairs of characters stand in.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af"
_PAIR = re.compile(f"(?=([{_UNSPACED}]{{2}}))")
_WORD = re.compile(rf"\d+(?:[.,]\d+)?|[^\W{_UNSPACED}]{{2,}}")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|(?<!s)s|e)$")
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
STOP_WORDS = frozenset(
    "a an and are as at be been but by can did do does for from had has have how if in into is it its no not of on "
    "or our so than that the their them then there these they this to us was we were what when which while who why "
    "will with you your".split()
)


def terms(text: str) -> list[str]:
    """Words worth matching on, without their commonest English endings."""
    words = (word for word in _WORD.findall(text.casefold()) if word not in STOP_WORDS)
    return [*(_ENDING.sub("", word) for word in words), *_PAIR.findall(text)]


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
