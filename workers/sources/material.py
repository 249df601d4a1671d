"""The user's material, as sections that each know where they came from."""

import re
from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from core.text import clip_tokens, estimate_tokens
from slides.content import Point

_CHUNK_TOKENS = 500


class SourceTable(BaseModel):
    header: list[str]
    rows: list[list[str]]


class Section(BaseModel):
    """A heading with what stands under it. A second table starts a new section."""

    heading: str = ""
    depth: int = 0  # the heading's level; 0 without one
    points: list[Point] = []
    table: SourceTable | None = None
    notes: str = ""
    origin: str

    @property
    def has_content(self) -> bool:
        return bool(self.points or self.table)

    @property
    def text(self) -> str:
        rows = [self.table.header, *self.table.rows] if self.table else []
        points = (f"{'  ' * point.level}- {point.text}" for point in self.points)
        return "\n".join(filter(None, [self.heading, *points, *(" | ".join(row) for row in rows), self.notes]))


class Material(BaseModel):
    sections: list[Section] = []
    remarks: list[str] = []  # what could not be used, in words for the user


def chunked(sections: Sequence[Section]) -> Iterator[Section]:
    """Long sections in pieces small enough for a slide's prompt."""
    for section in sections:
        piece, spent = section.model_copy(update={"points": []}), 0
        for point in section.points:
            spent += (cost := estimate_tokens(point.text))
            if piece.points and spent > _CHUNK_TOKENS:
                yield piece
                piece, spent = Section(heading=section.heading, depth=section.depth, origin=section.origin), cost
            piece.points.append(point)
        yield piece


def within_budget(texts: Sequence[str], tokens: int) -> list[str]:
    """Short texts stay whole, and long ones share what is left equally."""
    costs, left = [estimate_tokens(text) for text in texts], tokens
    for done, cost in enumerate(sorted(costs)):
        share = left // (len(costs) - done)
        if cost > share:
            return [clip_tokens(text, share) for text in texts]
        left -= cost
    return list(texts)


def keywords(text: str) -> set[str]:
    """Words worth matching on. Chinese and Japanese have no spaces, so pairs of characters stand in."""
    pairs = re.findall(r"(?=([\u3040-\u9fff]{2}))", text)
    return {*re.findall(r"[^\W\u3040-\u9fff]{4,}|\d+(?:[.,]\d+)?", text.casefold()), *pairs}


def best_matches(query: str, texts: Sequence[str]) -> list[int]:
    """The indexes of the texts that share words with the query, best first. Rare words count most."""
    wanted = keywords(query)
    shared = [keywords(text) & wanted for text in texts]
    weights = {word: 1 / count for word in wanted if (count := sum(word in words for words in shared))}
    scores = [sum(weights[word] for word in sorted(words)) for words in shared]
    return sorted((index for index, score in enumerate(scores) if score), key=lambda index: -scores[index])
