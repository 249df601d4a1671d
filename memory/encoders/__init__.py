"""The three ways to turn text into vectors."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.errors import DeckmateError

Vectors = NDArray[np.float32]


class Unavailable(DeckmateError):
    """A model can't be loaded or reached."""


def unit(rows: ArrayLike) -> Vectors:
    matrix = np.asarray(rows, np.float32)
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12), np.float32)
