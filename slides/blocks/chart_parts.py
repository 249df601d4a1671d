"""The parts of a chart's JSON that making and editing share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from core.errors import InputError
from slides.blocks.base import Part
from slides.charts import model
from slides.charts.numbers import Pattern, decimals_for
from slides.charts.table import category_place
from slides.charts.types import TYPES
from slides.draw.paragraphs import printable

# Excel's limits are 255 characters for a series' name, and about as many for a whole number format.
Words = Annotated[str, Field(max_length=250), AfterValidator(printable)]
Affix = Annotated[str, Field(max_length=20), AfterValidator(printable)]
Kind = Literal[*TYPES]  # type: ignore[valid-type]
SeriesKind = Literal["column", "line", "area"]
Error = float | Annotated[list[float], Field(min_length=2, max_length=2)] | None
ERRORS = "error bars: for each value a ± length, or its [low, high]"
_THOUSANDS = {"ones": 0, "thousands": 1, "millions": 2, "billions": 3}


class NumberFormat(Part):
    prefix: Affix | None = None
    suffix: Affix | None = None
    decimals: Annotated[int, Field(ge=0, le=10)] | None = None
    signed: bool | None = None
    percent: bool | None = Field(None, description='0.25 shows as 25%; for 25, use suffix "%"')
    scale: Literal["ones", "thousands", "millions", "billions"] | None = Field(None, description="divides the values")

    def over(self, pattern: Pattern, values: Iterable[float]) -> Pattern:
        """The pattern with what this gives. A new scale brings the decimals that these values need at it."""
        given = self.model_dump(exclude_none=True, exclude={"scale"})
        pattern = self._without_old_unit(pattern)
        fresh = replace(pattern, **given, thousands=_THOUSANDS[self.scale] if self.scale else pattern.thousands)
        if self.decimals is None and fresh.factor != pattern.factor:
            return replace(fresh, decimals=decimals_for(value * fresh.factor for value in values))
        return fresh

    def _without_old_unit(self, pattern: Pattern) -> Pattern:
        """A share has no currency or scale, and an amount is no share: one kind of unit replaces the other."""
        if self.percent or self.suffix == "%":
            return replace(pattern, prefix="", suffix="", thousands=0, percent=pattern.percent and not self.suffix)
        if self.prefix or self.scale:
            return replace(pattern, percent=False, suffix=pattern.suffix.replace("%", ""))
        return pattern


class ReferenceLine(Part):
    """Dashed."""

    value: float
    label: Words = Field("", description="the value is added")

    def as_model(self) -> model.Reference:
        return model.Reference(self.value, self.label)


class ChangeMark(Part):
    """A bracket between two categories, with the change worked out. Not on bars."""

    start: Words
    end: Words
    measure: model.Measure = Field("percent", description="compound = growth per category, as CAGR")
    series: Words = ""
    label: Affix = ""

    def as_model(self, chart: model.Chart) -> model.Mark:
        start, end = category_place(chart, self.start), category_place(chart, self.end)
        series = "" if len(chart.series) == 1 and self.series == chart.series[0].name else self.series
        return model.Mark(start, end, self.measure, series, self.label)


def with_errors(series: model.Series, errors: Sequence[Error]) -> model.Series:
    """The series with these error bars, in place of any that it had."""
    given = [error for error in errors if error is not None]
    if not given:
        return replace(series, error_bars=())
    if len(errors) != len(series.values):
        raise InputError(
            f"“{series.name}” has {len(errors)} errors for {len(series.values)} values. Give null for none."
        )
    if len({isinstance(error, list) for error in given}) > 1:
        raise InputError(f"Give the errors of “{series.name}” all as ± lengths, or all as [low, high].")
    return replace(series, error_bars=tuple(map(_error_bar, series.values, errors)))


def _error_bar(value: float | None, error: Error) -> model.ErrorBar | None:
    if value is None or error is None:
        return None
    if not isinstance(error, list):
        if error < 0:
            raise InputError(f"A ± length can't be negative, as {error:g} is.")
        return model.ErrorBar(error, error)
    low, high = error
    if not low <= value <= high:
        raise InputError(f"The value {value:g} lies outside its error bar, from {low:g} to {high:g}.")
    return model.ErrorBar(model.without_dust(value - low), model.without_dust(high - value), is_range=True)
