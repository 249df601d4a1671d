"""Every operation that makes sense on a slide of any deck, for tests that try them all."""

import io
from dataclasses import replace

from PIL import Image

from core.style import Setting
from slides import operations as op
from slides.editing.layouts import layout_names
from slides.snapshot import Box, Series


def png(width=40, height=20, color="teal"):
    buffer = io.BytesIO()
    Image.new("RGB", (width, height), color).save(buffer, "png")
    return buffer.getvalue()


PICTURES = {"new": png()}
ROOM = Box(40, 40, 200, 120)


def slide_operations(deck, slide_id):
    fresh = max(deck.slide_ids) + 1
    others = [other for other in deck.slide_ids if other != slide_id]
    yield op.InsertSlide(fresh, slide_id, "New & <old>", ("One", "Two"))
    yield op.DuplicateSlide(slide_id, fresh)
    yield op.SplitSlide(slide_id, fresh)
    yield op.SetLayout(slide_id, list(layout_names(deck, slide_id).values())[-2:][0])
    if others:
        yield op.DeleteSlide(slide_id)
        yield op.MoveSlide(slide_id, None if slide_id == deck.slide_ids[-1] else others[-1])
        yield op.MergeSlides(slide_id, others[-1])


def content_operations(deck, slide_id):
    slide = deck.slide(slide_id)
    yield op.SetNotes(slide_id, "Said aloud")
    yield op.SetBackground(slide_id, "FFF8E7")
    yield op.PutPicture(slide_id, "new", ROOM, "A swatch")
    yield op.AddShape(slide_id, "arrow", ROOM, "Next")
    for shape in slide.shapes[-2:]:
        yield op.SetLine(slide_id, shape.index, 0, "A & B")
        yield op.RemoveLine(slide_id, shape.index, 0)
        yield op.Restyle(slide_id, shape.index, Setting(role="body", attribute="color", value="teal"))
    for table in slide.with_role("table")[:1]:
        yield op.InsertRow(slide_id, table.index, 0, ("a",))
        yield op.InsertColumn(slide_id, table.index, 0, ("a",))
        yield op.RemoveRow(slide_id, table.index, 0)
        yield op.RemoveColumn(slide_id, table.index, 0)
    for chart in slide.charts[:1]:
        longer = [replace(series, values=(*series.values, 7)) for series in chart.series]
        added = Series("=More", (1,) * (len(chart.categories) + 1))
        yield op.SetChartData(slide_id, 0, (*chart.categories, "=Extra"), (*longer, added))
        ones = tuple(replace(series, values=(1,) * len(series.values)) for series in chart.series)
        yield op.SetChartData(slide_id, 0, chart.categories, ones)
        yield from (op.SetChartKind(slide_id, 0, kind) for kind in ("bar", "line", "area", "doughnut"))
        yield op.LabelChart(slide_id, 0, not chart.has_labels, not chart.has_legend, "Retitled")
        yield op.PaintChart(slide_id, 0, 0, "008080", 0)
    for item in {item.kind: item for item in slide.items}.values():
        yield op.RemoveItem(slide_id, item.index)
        yield op.PlaceItem(slide_id, item.index, ROOM)
        if item.kind == "picture":
            yield op.PutPicture(slide_id, "new", ROOM, "A swatch", item.index)
