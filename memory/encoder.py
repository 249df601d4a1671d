"""Text as vectors, so that wishes can be compared by meaning.

Loading or calling an encoder can take seconds, so neither may happen inside a write transaction.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np

from core.errors import TemporaryError
from core.settings import Settings
from core.tables.memory import Embedded, Worded
from memory.encoders import Unavailable, Vectors
from memory.encoders.endpoint import EndpointEncoder
from memory.encoders.local import CrossEncoder, LocalEncoder
from memory.encoders.words import WordEncoder

log = logging.getLogger(__name__)
EmbeddedRow = TypeVar("EmbeddedRow", bound=Embedded)
# Vectors of two encoders can't be compared, so the one that failed is tried again only after a lull.
_LULL_SECONDS = 300


class _Embedder(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def alike(self) -> float:
        """From this cosine up, two texts are probably one wish in other words. Its opposite scores as high."""

    @property
    def related(self) -> float:
        """From this cosine up, two texts are about the same thing."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """A float32 row of unit length for each text."""


class Encoder(_Embedder, Protocol):
    def rerank(self, query: str, texts: Sequence[str]) -> Vectors | None:
        """A cross-encoder's score for each text, or None if there is no cross-encoder."""


class ConfiguredEncoder:
    """The encoder that the settings name, or word matching while that can't be had. Any use of it loads it."""

    def __init__(self, load: Callable[[], _Embedder], reranker: str | None = None) -> None:
        self._load, self._reranker, self._lock = load, reranker, threading.Lock()
        self._chosen: _Embedder | None = None
        self._problem: str | None = None
        self._last_used = -math.inf

    @property
    def name(self) -> str:
        return self._encoder().name

    @property
    def alike(self) -> float:
        return self._encoder().alike

    @property
    def related(self) -> float:
        return self._encoder().related

    @property
    def problem(self) -> str | None:
        """Why words are being matched instead, if they are."""
        self._encoder()
        return self._problem

    def encode(self, texts: Sequence[str]) -> Vectors:
        if not texts:
            return np.zeros((0, 0), np.float32)
        try:
            return self._encoder().encode(texts)
        except Unavailable as error:
            with self._lock:
                self._fall_back(error)
            # The caller may hold vectors from before, so it has to start again.
            raise TemporaryError(str(error)) from None

    def rerank(self, query: str, texts: Sequence[str]) -> Vectors | None:
        return self._cross_encoder.score(query, texts) if texts and self._cross_encoder else None

    @cached_property
    def _cross_encoder(self) -> CrossEncoder | None:
        try:
            return CrossEncoder(self._reranker) if self._reranker else None
        except Unavailable as error:
            log.warning("%s Memory is ranking without it.", error)
            return None

    def _encoder(self) -> _Embedder:
        with self._lock:
            if self._chosen is None or (self._problem and time.monotonic() - self._last_used > _LULL_SECONDS):
                try:
                    self._chosen, self._problem = self._load(), None
                except Unavailable as error:
                    self._chosen = self._fall_back(error)
            self._last_used = time.monotonic()
            return self._chosen

    def _fall_back(self, error: Unavailable) -> _Embedder:
        self._problem = f"{error} Memory is matching words instead of meanings."
        log.warning("%s", self._problem)
        self._chosen, self._last_used = WordEncoder(), time.monotonic()
        return self._chosen


def open_encoder(settings: Settings) -> ConfiguredEncoder:
    def load() -> _Embedder:
        if settings.deckmate_embeddings_model:
            return EndpointEncoder(settings)
        name = settings.deckmate_encoder
        return WordEncoder() if name == WordEncoder.name else LocalEncoder(name)

    return ConfiguredEncoder(load, settings.deckmate_reranker)


def wording(row: Worded) -> str:
    """The text that a card's or a signal's vector stands for."""
    return f"{row.condition}: {row.action}" if row.condition else row.action


def vectors_of(encoder: Encoder, rows: Sequence[EmbeddedRow], text_of: Callable[[EmbeddedRow], str]) -> Vectors:
    """The rows' vectors. Those that are missing, or from another encoder, are made and set on the rows."""
    if not rows:
        return np.zeros((0, 0), np.float32)
    name = encoder.name
    stale = [row for row in rows if row.vector is None or row.encoder != name]
    if stale:
        for row, vector in zip(stale, encoder.encode([text_of(row) for row in stale]), strict=True):
            row.vector, row.encoder = vector.tobytes(), name
    return stacked([row.vector or b"" for row in rows])


def stacked(stored: Sequence[bytes]) -> Vectors:
    return np.frombuffer(b"".join(stored), np.float32).reshape(len(stored), -1)
