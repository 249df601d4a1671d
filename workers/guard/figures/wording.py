"""The words around a figure, which may say what it is a figure of. None of them is understood: they are compared."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.text import terms
from workers.sources.numbers import DecimalMark, Figure, figures_in
from workers.sources.periods import MONTH

Terms = frozenset[str]
_CLAUSE_END = re.compile(
    r"[;|•，；。、]|[,.!?](?= |$)| [–—] |\b(?:and|but|while|whereas|vs|versus|against|than|und|et)\b", re.IGNORECASE
)
_MONTH = re.compile(rf"\b(?:{MONTH})\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_SHORTEST_STEM = 4
_NEGATIONS = frozenset({"no", "not"})  # often all that tells one label from another
_DIRECTIONS = frozenset({"up", "down"})  # a key figure's change starts with one, where a label would stand


@dataclass(frozen=True)
class Clause:
    text: str
    start: int
    figures: tuple[Figure, ...]

    def before(self, figure: Figure) -> str:
        """Its text up to the figure, from the one before. Years are part of the text."""
        ends = (other.end for other in self.figures if other.end <= figure.start and not other.is_year)
        return self.text[max(ends, default=self.start) - self.start : figure.start - self.start]

    def after(self, figure: Figure) -> str:
        starts = (other.start for other in self.figures if other.start >= figure.end and not other.is_year)
        return self.text[figure.end - self.start : min(starts, default=self.start + len(self.text)) - self.start]

    @property
    def has_amounts(self) -> bool:
        return not all(figure.is_year for figure in self.figures)


def clauses_of(line: str, mark: DecimalMark | None = None) -> Iterator[Clause]:
    figures = figures_in(line, mark)
    start, position = 0, 0
    for end, following in [*(match.span() for match in _CLAUSE_END.finditer(line)), (len(line), len(line))]:
        first = position
        while position < len(figures) and figures[position].start < end:
            position += 1
        if position and figures[position - 1].end > end:
            # The stop in "3 Mio. €" ends nothing.
            position = first
            continue
        yield Clause(line[start:end], start, tuple(figures[first:position]))
        start = following


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """In order. "US" and the "B" of "Plan B" count, and a month is the same however it is shortened."""
    words: list[str] = []
    for word in _WORD.findall(_MONTH.sub(lambda month: month[0][:3], text)):
        counts_anyway = word.casefold() in _NEGATIONS or (word.isupper() and (word != "A" or bool(words)))
        words += terms(word) or [word.casefold()] * counts_anyway
    return tuple(words)


def label_words(text: str) -> tuple[str, ...]:
    """The words that could say what a figure is a figure of. Years count, and other numbers don't."""
    for figure in reversed(figures_in(text)):
        text = text if figure.is_year else f"{text[: figure.start]} {text[figure.end :]}"
    return tuple(word for word in words_of(text) if word not in _DIRECTIONS)


def label_terms(text: str) -> Terms:
    return frozenset(label_words(text))


def mentions(words: Terms, term: str) -> bool:
    """Whether the term is among the words, give or take an ending: "European" mentions "Europe"."""
    if term in words or len(term) < _SHORTEST_STEM or not term.isalpha():
        return term in words
    return any(word.startswith(term) or (len(word) >= _SHORTEST_STEM and term.startswith(word)) for word in words)


def names(words: Terms, name: Terms | Sequence[str]) -> bool:
    return bool(name) and all(mentions(words, term) for term in name)


def is_abbreviated_in(words: Terms, label: str) -> bool:
    """Whether one of the words is made of the label's initials, as "UTOP" or "NA" is."""
    initials = "".join(word[0] for word in re.findall(r"[^\W\d_]{2,}", label.casefold()) if terms(word))
    return len(initials) > 1 and any(len(word) > 1 and word in initials for word in words)
