"""What whoever edits a chart should know beside the change itself."""

from slides.charts import workbook
from slides.charts.checks import reaches
from slides.charts.model import Chart, Series
from slides.charts.numbers import pattern_of, shown

# A label may be this far from its value, as a share of it, and pass for rounding.
_FAIR_ROUNDING = 0.05


def on_workbook(old: Chart, book: bytes | None) -> list[str]:
    """For a workbook that was replaced. The formulas of our own helper series are no loss."""
    has_helpers = old.references or old.marks or old.stack_totals or old.shading or old.stacking == "percent"
    lists = sum(1 + bool(series.x) + bool(series.sizes) + 2 * bool(series.error_bars) for series in old.series)
    cells = (len(old.categories) + 1) * (lists + 1 + len(old.groups))
    if book is None or has_helpers or not workbook.holds_more(book, cells):
        return []
    return ["The chart's workbook had formulas or other cells. It now holds only the chart's own data."]


def on_labels(old: Chart, new: Chart) -> list[str]:
    """Labels that don't show a value's change."""
    before = {series.origin: series for series in old.series}
    stale, coarse = [], []
    for series in new.series:
        was = before.get(series.origin)
        for row, (origin, value) in enumerate(zip(new.origins, series.values, strict=True)):
            if value is None or (was and origin is not None and was.values[origin] == value):
                continue
            typed = series.typed_labels[row] if series.typed_labels else ""
            if typed and was and typed in was.typed_labels:
                stale.append(f"“{typed}”")
            elif not typed and series.labels != "none" and _is_lost_in_rounding(value, series):
                coarse.append(f"{value:g} shows as {shown(value, series.number_format)}")
    remarks = [f"These typed labels stayed, though their values changed: {', '.join(stale)}."] if stale else []
    return remarks + [f"The number format needs more decimals: {one}." for one in coarse[:1]]


def on_error_bars(old: Chart, new: Chart) -> list[str]:
    """Those that were worked out for another value."""
    before = {series.origin: series.barred for series in old.series}
    stale = []
    for series in new.series:
        for row, (value, bar) in series.barred.items():
            origin = new.origins[row]
            was = None if origin is None else before.get(series.origin, {}).get(origin)
            if was and was[0] != value and was[1] == bar:
                stale.append(f"“{new.categories[row]}”")
    names = ", ".join(dict.fromkeys(stale))
    return [f"These error bars kept their lengths, though their values changed: {names}."] if stale else []


def on_limits(old: Chart, new: Chart) -> list[str]:
    """New limits of an axis that hide values."""
    remarks = []
    for name, values in reaches(new).items():
        was, now = getattr(old, name), getattr(new, name)
        below = [value for value in values if now.min not in (None, was.min) and value < now.min]
        above = [value for value in values if now.max not in (None, was.max) and value > now.max]
        remarks += [f"The axis's new range cuts off the value {value:g}." for value in (below + above)[:1]]
    return remarks


def _is_lost_in_rounding(value: float, series: Series) -> bool:
    pattern = pattern_of(series.number_format, series.numbers)
    exact = value * pattern.factor
    return abs(round(exact, pattern.decimals) - exact) > _FAIR_ROUNDING * abs(exact)
