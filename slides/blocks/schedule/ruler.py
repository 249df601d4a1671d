"""A scale drawn as a band, with the names of its columns."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from slides.blocks.context import Context
from slides.blocks.schedule.scale import Column, Scale
from slides.colors import Ink
from slides.draw.shapes import Shape
from slides.draw.text import Line, least_width, line_count, text_height
from slides.draw.wrapping import safe_width
from slides.snapshot import SCALE_MARK, Box

_MARGIN = 3  # on each side of a column's name


@dataclass(frozen=True)
class Ruler:
    scale: Scale
    width: float
    context: Context

    def offset(self, time: float) -> float:
        """From the ruler's left end, in points."""
        return self.scale.fraction(time) * self.width

    @property
    def is_legible(self) -> bool:
        """Whether each column's name fits on two lines, with no word broken."""
        for column in self.scale.columns:
            line, room = self._line(column), self._room(column)
            if least_width([line]) > room or line_count(line, room) > 2:
                return False
        return True

    @property
    def height(self) -> float:
        return self._height_of(self._headings) + self._height_of(self.scale.columns) + self.context.tight

    def names(self, left: float, top: float, ink: Ink) -> Iterator[Shape]:
        top += self.context.tight / 2
        for columns in (self._headings, self.scale.columns):
            height = self._height_of(columns)
            for column in columns:
                box = Box(
                    left + self.offset(column.start) + _MARGIN * self.context.unit, top, self._room(column), height
                )
                line = self._line(column, ink, bold=columns is self.scale.columns)
                if columns is not self.scale.columns:
                    # A heading stands over the first of its columns.
                    first = next(own for own in self.scale.columns if own.start == column.start)
                    box = replace(box, width=max(self._room(first), safe_width([line])))
                yield Shape(SCALE_MARK + column.label, box, [line], anchor="ctr")
            top += height

    @property
    def _headings(self) -> list[Column]:
        """Those with room for their names: one at an end may span a single narrow column."""
        named = (one if self._fits(one) else replace(one, label=one.short_label) for one in self.scale.headings)
        return [column for column in named if column.label and self._fits(column)]

    def _fits(self, column: Column) -> bool:
        return safe_width([self._line(column)]) <= self._room(column)

    def _line(self, column: Column, ink: Ink | None = None, bold: bool = True) -> Line:
        return self.context.line(column.label, self.context.sizes.small, ink, bold=bold, align="center", literal=True)

    def _room(self, column: Column) -> float:
        return self.offset(column.end) - self.offset(column.start) - 2 * _MARGIN * self.context.unit

    def _height_of(self, columns: list[Column]) -> float:
        return max((text_height([self._line(column)], self._room(column)) for column in columns), default=0)


def legible_ruler(scales: Iterable[Scale], width: float, context: Context) -> Ruler | None:
    """On the first of the scales whose names fit this width."""
    rulers = (Ruler(scale, width, context) for scale in scales)
    return next((ruler for ruler in rulers if ruler.is_legible), None)
