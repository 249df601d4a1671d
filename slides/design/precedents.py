"""The look that a deck's own tables and charts have, for new ones to follow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from slides.charts.coloring import automatic
from slides.colors import READABLE, Ink, chroma, contrast, distance
from slides.deck import Deck
from slides.design.brand import from_theme
from slides.design.neighbours import usual
from slides.look import Look, TableLook
from slides.palette import Palette
from slides.snapshot import Chart, Shape, Slide
from slides.xml import find

_MOST_SLIDES = 20
_USUAL_SIZE = 18
_SLOTS = ("bg1", "tx1", "bg2", "tx2", *(f"accent{number}" for number in range(1, 7)))
_SAME = 0.04  # the distance at which two colours pass for one
_GREY = 0.1  # in chroma
_LEAST_FOR_BOLD = 2.5  # contrast


def following(look: Look, deck: Deck, near: int, palette: Palette) -> Look:
    """The look with the colours of the exhibits nearest to this slide."""
    place = deck.slide_ids.index(near)
    nearest = sorted(enumerate(deck.slide_ids), key=lambda pair: abs(pair[0] - place))[:_MOST_SLIDES]
    slides = [deck.slide(slide) for _, slide in nearest if _has_an_exhibit(deck, slide)]
    tables = (_table_look(table, look, palette) for slide in slides for table in slide.with_role("table"))
    return replace(look, table=next(filter(None, tables), None), named=_series_colors(slides, look, palette))


def _has_an_exhibit(deck: Deck, slide: int) -> bool:
    return find(deck.package.xml(deck.slide_parts[slide]), ".//p:graphicFrame") is not None


def _table_look(table: Shape, look: Look, palette: Palette) -> TableLook | None:
    rows = sorted({cell.row for cell in table.cells})
    header, *body = [usual(cell.fill for cell in table.cells if cell.row == row) for row in rows] or [None]
    if header is None or len(body) < 2 or header in body[:2]:
        return None
    # The last row may be a total.
    repeats = all(fill == body[row % 2] for row, fill in enumerate(body[:-1]))
    reads = all(fill is None or contrast(fill, look.text.rgb) >= READABLE for fill in body[:2])
    is_banded = repeats and reads and body[0] != body[1] and len(body) > 2
    bands = [_as_ink(fill, look, palette) if fill and is_banded else None for fill in body[:2]]
    size = usual([run.size for line in table.paragraphs for run in line.runs if run.text.strip()] or [_USUAL_SIZE])
    fill = _as_ink(header, look, palette)
    return TableLook(size, fill, _on_header(table, fill, look, palette), (bands[0], bands[1]))


def _on_header(table: Shape, fill: Ink, look: Look, palette: Palette) -> Ink:
    lines = (table.paragraphs[line] for cell in table.cells if cell.row == 0 for line in cell.lines)
    color = usual([run.color for line in lines for run in line.runs] or [None])
    if color is None or contrast(color, fill.rgb) < _LEAST_FOR_BOLD:
        return look.ink_on(fill)
    return _as_ink(color, look, palette)


def _series_colors(slides: Sequence[Slide], look: Look, palette: Palette) -> tuple[tuple[str, Ink], ...]:
    """Grey only says that a chart is about something else."""
    known: dict[str, Ink] = {}
    for name, color in (pair for slide in slides for chart in slide.charts for pair in _told_apart(chart)):
        ink = replace(color, base=palette.ink(color.slot).base) if color.slot else color
        if name and chroma(ink.rgb) > _GREY and distance(ink.rgb, look.tone("muted").fill.rgb) > _SAME:
            known.setdefault(name, ink)
    return tuple(known.items())


def _told_apart(chart: Chart) -> Iterator[tuple[str, Ink]]:
    if chart.is_round and chart.series:
        slices = zip(chart.categories, chart.series[0].point_colors, strict=False)
        yield from ((name, color) for name, color in slices if color)
    elif len(chart.series) > 1:
        yield from ((one.name, one.color or automatic(one)) for one in chart.series if not one.invisible)


def _as_ink(color: str, look: Look, palette: Palette) -> Ink:
    """Tied to the theme, if it is a shade of one of its colours."""
    theme = [palette.ink(slot) for slot in _SLOTS]
    inks = [look.tone("strong").fill, *theme, *(ink.faded(color, 0) for ink in theme)]
    return from_theme(color, inks, _SAME)
