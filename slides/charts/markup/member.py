"""Pair each trace with the element that draws it."""

from dataclasses import dataclass, replace

from slides.charts.markup.plots import PLOTS, series_of, stacking_of
from slides.charts.markup.series import copy_of
from slides.charts.model import Chart, Series, Stacking
from slides.charts.traces import Build, Trace
from slides.xml import Element, new


@dataclass(frozen=True)
class Member:
    trace: Trace
    element: Element
    before: Series | None = None  # as the element had it, with its kind always given
    was_stacked: Stacking = "none"
    is_copy: bool = False  # of another series' element

    @property
    def had_label_cells(self) -> bool:
        return self.before is not None and bool(self.before.cell_labels)

    @property
    def is_converted(self) -> bool:
        """Whether it moves to a plot that draws in another way."""
        return self.before is not None and PLOTS[self.before.kind] != PLOTS[self.trace.series.kind]

    @property
    def keeps_format(self) -> bool:
        return self.before is not None and self.before.number_format == self.trace.series.number_format

    @property
    def changed_values(self) -> dict[int, float | None]:
        pairs = zip(self.before.values if self.before else (), self.trace.series.values, strict=False)
        return {place: now for place, (was, now) in enumerate(pairs) if was != now}

    @property
    def reads_same_cells(self) -> bool:
        before, trace, now = self.before, self.trace, self.trace.series
        if before is None or self.is_copy or (before.name, before.x, before.sizes) != (now.name, now.x, now.sizes):
            return False
        if (PLOTS[before.kind].axes == "numbers") != (PLOTS[now.kind].axes == "numbers"):
            return False
        if before.error_bars != now.error_bars:
            return False
        if trace.label_cells:
            texts = [trace.cell_text(place) for place in range(len(now.values))]
            return tuple(texts) == before.cell_labels
        return not self.had_label_cells or before.typed_labels == now.typed_labels


def members_of(root: Element, plotted: Chart, build: Build) -> list[Member]:
    """A series of the chart's own keeps its element, and a helper takes the one with its name."""
    elements = series_of(root)
    old = [replace(series, kind=plotted.kind_of(series)) for series in plotted.series]
    claimed = {trace.series.origin for trace in build.traces}
    members = []
    for trace in build.traces:
        origin = trace.series.origin
        if origin is None and trace.role != "data":
            origin = next((one.origin for one in old if one.origin not in claimed and _is_twin(one, trace)), None)
            claimed.add(origin)
        model = _model_for(trace, build, old) if origin is None else origin
        if model is None:
            members.append(Member(trace, new("c:ser")))
            continue
        element, plot = elements[model], elements[model].getparent()
        stacking = "none" if plot is None else stacking_of(plot)
        if origin is None:
            before = replace(old[model], point_colors=(), typed_labels=(), cell_labels=())
            members.append(Member(trace, copy_of(element), before, stacking, is_copy=True))
        else:
            members.append(Member(trace, element, old[model], stacking))
    return members


def _is_twin(old: Series, helper: Trace) -> bool:
    now = helper.series
    return (old.name, old.kind, old.invisible, old.trendline) == (now.name, now.kind, now.invisible, now.trendline)


def _model_for(trace: Trace, build: Build, old: list[Series]) -> int | None:
    """The series whose manner a new one copies."""
    if trace.role != "data":
        return None
    origins = [other.series.origin for other in build.with_role("data")]
    alike = [own for own in origins if own is not None and old[own].kind == trace.series.kind]
    return next((own for own in reversed(alike) if not old[own].invisible), None)
