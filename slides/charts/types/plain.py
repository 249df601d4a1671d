"""Columns, bars, lines and areas."""

from slides.charts.fitting import sideways, upright
from slides.charts.fitting.choices import choose
from slides.charts.types.base import ChartType

COLUMN = ChartType(
    "column", ("stacking", "combining", "references", "marks", "shading", "error bars"), choose, upright.arrange
)
BAR = ChartType("bar", ("stacking", "references", "shading", "error bars"), choose, sideways.arrange)
LINE = ChartType("line", ("combining", "references", "marks", "error bars"), choose, upright.arrange)
AREA = ChartType("area", ("stacking", "combining", "references", "marks"), choose, upright.arrange)
