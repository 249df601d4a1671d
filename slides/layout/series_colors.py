"""Give each thing that several of a new deck's charts show one colour throughout."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from slides.blocks.chart import Chart
from slides.charts.style import Style
from slides.colors import Ink
from slides.layout.tree import SlideTree, blocks_in
from slides.look import Look


def with_series_colors(look: Look, trees: Sequence[SlideTree]) -> Look:
    """Each takes the first colour that nothing beside it has, in any chart."""
    charts = [block for tree in trees for _, block in blocks_in(tree.body) if isinstance(block, Chart)]
    groups = [names for names in map(_coloured_names, charts) if len(names) > 1]
    counts = Counter(name for names in groups for name in names)
    colors: dict[str, Ink] = {}
    for name in counts:
        beside = {other for names in groups if name in names for other in names}
        colors[name] = Style(look).next_color(colors.get(other) for other in beside)
    return replace(look, named=tuple((name, color) for name, color in colors.items() if name and counts[name] > 1))


def _coloured_names(chart: Chart) -> list[str]:
    """The names of what it gives colours of their own."""
    if chart.kind in ("pie", "doughnut"):
        return list(chart.as_model(Style()).categories)
    return [series.name for series in chart.series]
