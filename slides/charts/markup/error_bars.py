"""Read and write error bars that reach both ways by a length of their own. Any other kind is kept as it is."""

from slides.charts.markup import data, schema
from slides.charts.markup.plots import PLOTS
from slides.charts.markup.schema import ensure, set_values, value_of
from slides.charts.model import ErrorBar
from slides.charts.style import Style
from slides.charts.traces import Trace
from slides.xml import Element, find

_WIDTH = 1.5


def read(series: Element, kind: str, count: int) -> tuple[ErrorBar | None, ...]:
    """Bars that take both lengths from the same cells were given as ±, and others by their ends."""
    bars = find(series, "c:errBars")
    is_custom = (value_of(bars, "c:errBarType"), value_of(bars, "c:errValType")) == ("both", "cust")
    if not is_custom or PLOTS[kind].axes != "categories":
        return ()
    minus, plus = find(bars, "c:minus"), find(bars, "c:plus")
    if count > 1 and 1 in (len(data.cached_numbers(minus)), len(data.cached_numbers(plus))):
        return ()  # one length stands for every point, also for those still to come
    below, above = _lengths(minus, count), _lengths(plus, count)
    is_range = below != above or data.address_of(minus) != data.address_of(plus)
    found = tuple(
        None if down is None and up is None else ErrorBar(down or 0, up or 0, is_range)
        for down, up in zip(below, above, strict=True)
    )
    return found if any(found) else ()


def write(series: Element, trace: Trace, style: Style) -> None:
    """Bars that are there already keep their look."""
    if trace.error_lengths is None:
        return
    is_new = find(series, "c:errBars") is None
    bars = ensure(series, "c:errBars")
    direction = None if trace.series.kind in ("column", "bar") else "y"
    set_values(bars, errDir=direction, errBarType="both", errValType="cust", val=None)
    for side, column in zip(("minus", "plus"), trace.error_lengths, strict=True):
        data.bind(bars, side, column)
    if is_new:
        set_values(bars, noEndCap=False)
        schema.set_line(bars, style.look.text, _WIDTH * style.unit)


def _lengths(source: Element | None, count: int) -> list[float | None]:
    lengths = data.cached_numbers(source)
    return [*lengths[:count], *[None] * (count - len(lengths))]
