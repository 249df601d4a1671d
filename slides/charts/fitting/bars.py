"""Where bars and points lie along a plot's two axes, whichever way it is turned."""

import math
from dataclasses import dataclass
from functools import cached_property

from slides.charts.fitting.scales import Scale, foreseen
from slides.charts.traces import Build, Trace

_BAR_KINDS = ("column", "bar")
_LEAST_GAP, _WIDEST_GAP = 45, 400


@dataclass
class Lanes:
    """Positions across the categories are in slots from the plot's start, and along the values from 0 to 1."""

    build: Build

    @cached_property
    def clustered(self) -> list[Trace]:
        """The series that stand side by side in a slot."""
        bars = [trace for trace in self.build.traces if trace.series.kind in _BAR_KINDS and trace.stacking == "none"]
        bars = [trace for trace in bars if not trace.series.secondary]
        own = [trace for trace in bars if trace.role == "data"]
        return bars if len(own) > 1 else own

    @property
    def count(self) -> int:
        return max(len(self.clustered), 1)

    @cached_property
    def first_scale(self) -> Scale:
        return foreseen(self.build.chart.value_axis, self._ends(on_second=False))

    @cached_property
    def second_scale(self) -> Scale:
        return foreseen(self.build.chart.second_axis, self._ends(on_second=True))

    def gap_for(self, slot: float, thickest: float) -> int:
        """The gap between slots' bars, in per cent of a bar, that keeps bars no thicker than this."""
        has_empty_lane = any(trace.role != "data" for trace in self.clustered)
        least = 0 if has_empty_lane else _LEAST_GAP if self.count == 1 else 70
        return round(min(max((slot / thickest - self.count) * 100, least), _WIDEST_GAP))

    def thickness(self, gap: int) -> float:
        return 1 / (self.count + gap / 100)

    def centre(self, trace: Trace, place: int, gap: int) -> float:
        lane = next((lane for lane, other in enumerate(self.clustered) if other is trace), None)
        return place + 0.5 + (0 if lane is None else (lane - (self.count - 1) / 2) * self.thickness(gap))

    def span(self, trace: Trace, place: int) -> tuple[float, float]:
        """Where a bar starts and ends. A point lies at the end."""
        scale = self.second_scale if self._is_on_second(trace) else self.first_scale
        start, end = self._values(trace, place)
        return scale.share(start), scale.share(end)

    def spare_above(self, trace: Trace) -> float:
        """The share of the axis that is surely empty above a trace. Programs differ in the margin that they add."""
        scale = self.second_scale if self._is_on_second(trace) else self.first_scale
        top = max(self._ends(self._is_on_second(trace)))
        high = min(scale.low + math.ceil((top - scale.low) / scale.step - 1e-9) * scale.step, scale.high)
        own = max(self._values(trace, place)[1] for place in self.build.rows)
        return max((high - own) / (high - scale.low), 0) if high > scale.low else 0

    def _is_on_second(self, trace: Trace) -> bool:
        return trace.series.secondary and trace.role == "data"

    def _values(self, trace: Trace, place: int) -> tuple[float, float]:
        value = trace.series.values[place] or 0
        if trace.stacking == "none":
            return 0, value
        stack = [other for other in self.build.traces if other.stacking != "none"]
        values = [other.series.values[place] or 0 for other in stack]
        own = next(index for index, other in enumerate(stack) if other is trace)
        start = sum(other for other in values[:own] if (other < 0) == (value < 0))
        whole = (sum(map(abs, values)) or 1) if trace.stacking == "percent" else 1
        return start / whole, (start + value) / whole

    def _ends(self, on_second: bool) -> list[float]:
        traces = [trace for trace in self.build.traces if self._is_on_second(trace) == on_second]
        ends = [self._values(trace, place)[1] for trace in traces for place in self.build.rows]
        return ends + [end for trace in traces if trace.stacking == "none" for end in trace.series.extremes]
