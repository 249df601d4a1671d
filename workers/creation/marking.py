"""The last resort for what a writer left wrong: a visible gap for an unsupported figure, and no unknown link."""

from collections.abc import Sequence

from slides.deck import Deck
from slides.edit import OperationError, apply
from slides.matching import replaced
from slides.operations.base import Operation
from slides.operations.catalog import read_operations
from slides.operations.delete_shapes import DeleteShapes
from slides.operations.format_shape import FormatShape
from slides.operations.replace import Replace
from slides.operations.set_chart_data import SeriesData, SetChartData
from slides.operations.set_notes import SetNotes
from slides.operations.style_text import StyleText
from slides.snapshot import Slide
from workers.guard.figures import GAP, Gap


def with_gaps_marked(data: bytes, slide_id: int, gaps: Sequence[Gap]) -> bytes:
    slide = Deck(data).slide(slide_id)
    notes = slide.notes.split("\n")
    for gap in gaps:
        if gap.statement.part == "notes":
            notes[gap.statement.line] = gap.marked
    if notes != slide.notes.split("\n"):
        data = apply(data, [SetNotes(slides=[slide_id], text="\n".join(notes))])
    for shape in dict.fromkeys(gap.statement.shape for gap in gaps if gap.statement.part != "notes"):
        own = [gap for gap in gaps if gap.statement.shape == shape and gap.statement.part != "notes"]
        try:
            data = apply(data, [operation for gap in own for operation in _marking(slide, gap)])
        except OperationError:
            # A waterfall, say, can't have a gap.
            data = apply(data, [DeleteShapes(slides=[slide_id], shapes=[shape]), _noting(slide)])
    return _with_alt_text_marked(data, slide_id, gaps)


def unlinking(slide: Slide) -> list[Operation]:
    linked = [shape.id for shape in slide.shapes if any(run.link for line in shape.paragraphs for run in line.runs)]
    return [StyleText(slides=[slide.id], shapes=linked, link="")] if linked else []


def _marking(slide: Slide, gap: Gap) -> list[Operation]:
    statement = gap.statement
    if statement.is_of_an_error_bar:
        chart = next(slide.charts[item.chart or 0] for item in slide.items if item.id == statement.shape)
        every = [SeriesData(name=series.name) for series in chart.series]
        every[statement.column] = SeriesData(name=every[statement.column].name, errors=[])
        return [SetChartData(slide=slide.id, shape=statement.shape, series=every)]
    if statement.part == "chart":
        category, series = statement.labels
        blank = {"category": category, "series": series, "value": None}
        return read_operations(
            [{"op": "set_chart_data", "slide": slide.id, "shape": statement.shape, "values": [blank]}]
        )
    return [Replace(old=figure, new=GAP, slides=[slide.id], shapes=[statement.shape]) for figure in gap.figures]


def _noting(slide: Slide) -> Operation:
    return SetNotes(slides=[slide.id], text=f"A chart was left out: {GAP}", append=True)


def _with_alt_text_marked(data: bytes, slide_id: int, gaps: Sequence[Gap]) -> bytes:
    """A drawing's alt text states its data, so it would still give the figure."""
    figures = [figure for gap in gaps for figure in gap.figures]
    operations: list[Operation] = []
    for item in Deck(data).slide(slide_id).items:
        alt = item.alt
        for figure in figures:
            alt = replaced(alt, figure, GAP)
        if alt != item.alt:
            operations.append(FormatShape(slides=[slide_id], shapes=[item.id], alt=alt))
    return apply(data, operations) if operations else data
