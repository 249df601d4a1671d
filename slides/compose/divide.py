"""Divide or shorten what is too long for one slide."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from core.errors import InputError
from slides.content import Point
from slides.frame import Frame

MAX_SLIDES = 200
Item = TypeVar("Item")


def divide(items: Sequence[Item], fits: Callable[[Sequence[Item]], bool]) -> list[list[Item]]:
    """The fewest runs that fit, evened out so that the last is not a lone item."""

    def fill(most: int) -> list[list[Item]]:
        runs: list[list[Item]] = []
        for item in items:
            if runs and len(runs[-1]) < most and fits([*runs[-1], item]):
                runs[-1].append(item)
            else:
                runs.append([item])
                check_length(len(runs))
        return runs

    if items and fits(items):
        return [list(items)]
    full = fill(len(items))
    even = fill(math.ceil(len(items) / len(full))) if len(full) > 1 else full
    return even if len(even) == len(full) else full


def trim(points: list[Point], frame: Frame) -> tuple[list[Point], list[str]]:
    """The points that fit, and the full text of those that don't."""

    def fit(run: list[Point]) -> bool:
        return frame.fullness(run, frame.smallest) <= 1

    if fit(points):
        return points, []
    count = 0
    while fit(points[: count + 1]):
        count += 1
    shown, length = points[:count], min(len(points[0].text), 2000)
    while not shown and length:
        length = length * 9 // 10
        opening = [Point(text=cut(points[0].text, length), level=points[0].level)]
        shown = opening if fit(opening) else []
    return shown, [point.text for point in points[count:]]


def cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0] + "…"


def check_length(slides: int) -> None:
    if slides > MAX_SLIDES:
        raise InputError(f"That is over the limit of {MAX_SLIDES} slides. Say how many you want, or send it in parts.")
