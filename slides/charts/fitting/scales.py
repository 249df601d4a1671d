"""Choose an axis's range and step, and foresee where a value will be drawn.

The top is left open wherever it can be, so that a value which is later raised in PowerPoint is not cut off.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from slides.charts.model import Axis, without_dust
from slides.charts.numbers import Pattern, decimals_for, shown

# PowerPoint leaves this share of the range free beyond the outermost value.
_MARGIN = 0.05
# It leaves zero out when all values are within a sixth of each other. This errs on the safe side.
_CLOSE = 0.7
_FINE_STEPS = 30


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    step: float

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def tick_texts(self, code: str | None) -> list[str]:
        return [shown(value, code or "General") for value in (self.low, self.low + self.step, self.high)]


def foreseen(axis: Axis, values: Sequence[float]) -> Scale:
    """The scale that PowerPoint gives an axis with these settings."""
    lowest = min([0, *values]) if axis.min is None else axis.min
    highest = max([0, *values]) if axis.max is None else axis.max
    span = highest - lowest if highest > lowest else abs(lowest) or 1
    step = axis.step or _nice(span / 5)
    if axis.min is None and lowest < 0:
        lowest = math.floor((lowest - _MARGIN * span) / step) * step
    if axis.max is None and highest > 0:
        highest = lowest + math.ceil((highest + _MARGIN * span - lowest) / step) * step
    return Scale(lowest, highest if highest > lowest else lowest + span, step)


def from_zero(axis: Axis, values: Sequence[float], always: bool = False) -> Axis:
    """Bars that don't start at zero misstate their ratios."""
    lowest, highest = min(values, default=0), max(values, default=0)
    if axis.min is None and lowest >= 0 and (always or lowest > _CLOSE * highest):
        return replace(axis, min=0)
    if axis.max is None and highest < 0 and (always or highest < _CLOSE * lowest):
        return replace(axis, max=0)
    return axis


def close_floor(values: Sequence[float], margin: float) -> float | None:
    """A round number below values that lie far from zero, by about `margin` times their spread."""
    lowest, highest = min(values, default=0), max(values, default=0)
    if lowest <= 0 or highest == lowest:
        return None
    step = _nice((highest - lowest) * (1 + margin) / 6)
    floor = without_dust(math.floor((lowest - margin * (highest - lowest)) / step) * step)
    return floor if floor > 0 else None


def around(axis: Axis, values: Sequence[float], margin: float) -> Axis:
    """Round limits on both sides of the values, with `margin` times their spread to spare."""
    lowest, highest = min(values, default=0), max(values, default=0)
    spread = highest - lowest or abs(highest) or 1
    step = _nice(spread * (1 + 2 * margin) / 7)
    low = math.floor((lowest - margin * spread) / step) * step
    high = math.ceil((highest + margin * spread) / step) * step
    if lowest >= 0 and low <= step and (margin < 0.1 or lowest > margin * spread):
        low = 0
    limits = replace(axis, min=without_dust(low) if axis.min is None else axis.min)
    return replace(limits, max=without_dust(high) if axis.max is None else axis.max)


def with_steps(axis: Axis, values: Sequence[float], pattern: Pattern, most: int = 6) -> Axis:
    """The axis with a step and a number format. One that nobody sees has fine steps, which waste no room."""
    bare = foreseen(replace(axis, step=None), values)
    lowest = min([0, *values]) if axis.min is None else axis.min
    span = (max([0, *values]) if axis.max is None else axis.max) - lowest
    span = span if span > 0 else bare.high - bare.low
    if axis.step or axis.logarithmic:
        step = axis.step
    elif axis.shown or axis.gridlines:
        step = _best_step(axis, values, span, most)
    else:
        step = _nice(span / _FINE_STEPS)
    ticks = [(axis.min or 0) * pattern.factor, (step or 1) * pattern.factor]
    decimals = max(decimals_for([tick]) for tick in ticks) if axis.shown else pattern.decimals
    return replace(axis, step=step, number_format=axis.number_format or replace(pattern, decimals=decimals).code)


def with_intervals(axis: Axis, highest: float, count: int) -> Axis:
    """An axis from zero whose numbers stand on another's gridlines."""
    least = highest * (1 + _MARGIN) / count
    power = 10.0 ** math.floor(math.log10(least))
    step = next(factor * power for factor in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10) if factor * power >= least * 0.999)
    return replace(axis, step=without_dust(step), max=without_dust(step * count))


def _best_step(axis: Axis, values: Sequence[float], span: float, most: int) -> float:
    """Of the round steps that give few enough lines, one that meets the limits and leaves least room empty."""

    def cost(step: float) -> tuple[bool, float]:
        scale = foreseen(replace(axis, step=step), values)
        misses = any(abs(limit / step - round(limit / step)) > 1e-6 for limit in (scale.low, scale.high))
        lines = (scale.high - scale.low) / step
        return misses, (scale.high - scale.low) / span + 0.15 * max(
            lines - most, min(4, most) - lines, 0
        ) + 0.01 * lines

    return min({_nice(span / count) for count in (2, 3, 4, 6, 8, 10)}, key=lambda step: (cost(step), step))


def _nice(least: float) -> float:
    """The first of 1, 2, 5, 10... that is no smaller."""
    power = 10.0 ** math.floor(math.log10(least))
    return without_dust(next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least * (1 - 1e-9)))
