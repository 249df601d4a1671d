"""Text as vectors, so that wishes can be compared by meaning.

Loading or calling an encoder can take seconds, so neither may happen inside a write transaction.
"""

import logging
import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeVar

import numpy as np

from core.errors import TemporaryError
from core.settings import Settings
from memory.encoders import Unavailable, Vectors
from memory.encoders.endpoint import EndpointEncoder
from memory.encoders.local import LocalEncoder
from memory.encoders.words import WordEncoder

if TYPE_CHECKING:
    from core.tables.memory import Embedded

log = logging.getLogger(__name__)
EmbeddedRow = TypeVar("EmbeddedRow", bound="Embedded")
# Vectors of two encoders can't be compared, so the one that failed is tried again only after a lull.
_LULL_SECONDS = 300


class Encoder(Protocol):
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


class ConfiguredEncoder:
    """The encoder that the settings name, or word matching while that can't be had. Any use of it loads it."""

    def __init__(self, load: Callable[[], Encoder]) -> None:
        self._load, self._lock = load, threading.Lock()
        self._chosen: Encoder | None = None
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

    def _encoder(self) -> Encoder:
        with self._lock:
            if self._chosen is None or (self._problem and time.monotonic() - self._last_used > _LULL_SECONDS):
                try:
                    self._chosen, self._problem = self._load(), None
                except Unavailable as error:
                    self._chosen = self._fall_back(error)
            self._last_used = time.monotonic()
            return self._chosen

    def _fall_back(self, error: Unavailable) -> Encoder:
        self._problem = f"{error} Memory is matching words instead of meanings."
        log.warning("%s", self._problem)
        self._chosen, self._last_used = WordEncoder(), time.monotonic()
        return self._chosen


def open_encoder(settings: Settings) -> ConfiguredEncoder:
    if settings.deckmate_embeddings_model:
        return ConfiguredEncoder(lambda: EndpointEncoder(settings))
    if settings.deckmate_encoder == WordEncoder.name:
        return ConfiguredEncoder(WordEncoder)
    return ConfiguredEncoder(lambda: LocalEncoder(settings.deckmate_encoder))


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
