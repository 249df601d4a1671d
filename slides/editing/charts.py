"""Change a chart where it stands on a slide."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from core.errors import InputError
from slides.charts.describe import alt_text
from slides.charts.fitting.room import Room
from slides.charts.reading import read_chart
from slides.charts.revising import Change, is_ours, revise
from slides.charts.style import Style
from slides.design.model import page_unit
from slides.design.study import study
from slides.editing.canvas import Canvas
from slides.shapes import identities
from slides.xml import attribute, number

_SLOTS = ("tx1", "bg1", "tx2", "bg2", *(f"accent{place}" for place in range(1, 7)))
_USUAL_SIZE = 14


def room_of(canvas: Canvas, shape: int) -> Room:
    """The room that a chart has, with its slide's colours and its own text size."""
    deck, box = canvas.deck, canvas.placement(canvas.item(shape)).box
    root = deck.package.xml(canvas.chart_part(shape))
    unit = page_unit(deck.page)
    sizes = (attribute(root, path, "sz") for path in ("c:chart/c:title//a:rPr[@sz]", "c:txPr//a:defRPr"))
    size = number(next(filter(None, sizes), None)) / 100 or round(_USUAL_SIZE * unit)
    theme = {slot: canvas.ancestry.palette.ink(slot).base for slot in _SLOTS}
    design = study(deck, near=canvas.id if canvas.is_slide else None, replacing=True)
    return Room(Style(design.look, size, unit, design.language, theme=theme), max(box.width, 1), max(box.height, 1))


def change_chart(canvas: Canvas, shape: int, room: Room, change: Change, rearrange: bool = False) -> list[str]:
    """Returns remarks on what else happened. Alt text that stated the old data states the new."""
    package, part = canvas.deck.package, canvas.chart_part(shape)
    old_alt = alt_text(read_chart(0, package.xml(part)))
    remarks = revise(package, part, room, change, rearrange)
    for identity in identities(canvas.item(shape)):
        if identity.get("descr") == old_alt:
            identity.set("descr", alt_text(read_chart(0, package.xml(part))))
    return remarks


@contextmanager
def rearranging(canvas: Canvas) -> Iterator[None]:
    """Arrange our own charts again if their size or words change meanwhile. Others are their authors' to arrange."""
    before = _own_charts(canvas)
    yield
    for shape, state in _own_charts(canvas).items() if before else ():
        if before.get(shape, state) != state:
            rearrange_chart(canvas, shape)


def rearrange_chart(canvas: Canvas, shape: int) -> None:
    """If it is our own. One that was left in a state that we can't draw stays as it is."""
    with suppress(InputError):
        if shape in _own_charts(canvas):
            change_chart(canvas, shape, room_of(canvas, shape), lambda chart: chart, rearrange=True)


def _own_charts(canvas: Canvas) -> dict[int, object]:
    """The size and content of each chart that we arranged, by shape id."""
    found: dict[int, object] = {}
    if not canvas.deck.chart_parts(canvas.id):
        return found
    slide = canvas.snapshot()
    for item in slide.items:
        if item.chart is not None and item.part and item.box:
            chart = slide.charts[item.chart]
            if is_ours(canvas.package.xml(item.part), chart):
                found[item.id] = round(item.box.width), round(item.box.height), chart
    return found
