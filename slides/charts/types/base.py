"""What each type of chart provides."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from slides.charts.fitting.room import Room
from slides.charts.fitting.stage import Stage
from slides.charts.model import Chart
from slides.charts.traces import Build, plot_series

Feature = Literal["stacking", "combining", "references", "marks", "shading", "error bars"]


def _as_it_is(chart: Chart) -> Chart:
    return chart


@dataclass(frozen=True)
class ChartType:
    name: str
    features: tuple[Feature, ...]
    # Fills in the settings that are open.
    choose: Callable[[Chart, Room], Chart]
    # Places the plot and every label.
    arrange: Callable[[Stage], None]
    # Returns the chart with whatever follows from its data. Raises InputError if this type can't show that data.
    complete: Callable[[Chart], Chart] = _as_it_is
    # Adds its traces to a build.
    plot: Callable[[Build], None] = plot_series
    # Given any chart that was read: if it is this type's traces, the chart that they stand for.
    lift: Callable[[Chart], Chart] = _as_it_is
