"""Turn content into a new .pptx, on a template's own layouts and placeholders."""

import io
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.util import Pt

from slides.charts import add_chart
from slides.compose.paginate import Page, paginate
from slides.content import DeckContent, Point
from slides.deck import Deck
from slides.inheritance import placeholder_type
from slides.operations import SetNotes
from slides.patch import apply
from slides.tables import add_table, fit_table
from slides.template import LEVELS, Frame, Template
from slides.xml import find_all, new, remove

_LONGEST_FOOTER = 45


@dataclass(frozen=True)
class Rendered:
    data: bytes
    spilled: list[int]  # the slides whose text goes on in their notes


def render(
    content: DeckContent, template: Template, may_add_slides: bool = True, pictures: Mapping[str, bytes] = {}
) -> Rendered:
    pages = paginate(content.slides, template, may_add_slides)
    builder = _Builder(content, template)
    for number, page in enumerate(pages, 1):
        builder.add(page, number)
    data = builder.save()
    notes = [SetNotes(slide, page.notes) for slide, page in zip(Deck(data).slide_ids, pages, strict=True) if page.notes]
    return Rendered(apply(data, notes), [number for number, page in enumerate(pages, 1) if page.spilled])


class _Builder:
    def __init__(self, content: DeckContent, template: Template) -> None:
        self._content, self._template = content, template
        self._presentation: Any = Presentation(io.BytesIO(template.data))
        self._layouts = {
            layout.part.partname.lstrip("/"): layout
            for master in self._presentation.slide_masters
            for layout in master.slide_layouts
        }

    def add(self, page: Page, number: int) -> None:
        layout = self._template.layouts[page.purpose]
        slide = self._presentation.slides.add_slide(self._layouts[layout.part])
        unused = {placeholder.placeholder_format.idx: placeholder for placeholder in slide.placeholders}
        for slot, points in page.texts.items():
            self._write(unused.pop(layout.slots[slot]), points, self._template.frame(page.purpose, slot))
        if page.chart or page.rows:
            self._add_graphic(slide, page, unused.pop(layout.slots["content"]))
        for placeholder in unused.values():
            remove(placeholder.element)
        self._add_footer(slide, number)

    def save(self) -> bytes:
        properties = self._presentation.core_properties
        properties.title, properties.language = self._content.title[:255], self._content.language
        properties.last_modified_by = "Deckmate"
        properties.created = properties.modified = datetime.now(UTC)
        buffer = io.BytesIO()
        self._presentation.save(buffer)
        return buffer.getvalue()

    def _write(self, placeholder: Any, points: list[Point], frame: Frame) -> None:
        scale = frame.scale_to_fit(points) or 1
        for index, point in enumerate(points):
            paragraph = placeholder.text_frame.add_paragraph() if index else placeholder.text_frame.paragraphs[0]
            paragraph.level = level = min(point.level, LEVELS - 1)
            for styled in frame.paragraph(point, scale).runs:
                run = paragraph.add_run()
                run.text = styled.text
                run.font._rPr.set("lang", self._content.language)
                # Only departures from the layout are written, so that the master still restyles the rest.
                if scale != 1:
                    run.font.size = Pt(styled.size)
                if styled.bold != frame.levels[level].runs[0].bold:
                    run.font.bold = styled.bold

    def _add_graphic(self, slide: Any, page: Page, placeholder: Any) -> None:
        frame = self._template.frame(page.purpose, "content")
        if page.chart:
            graphic = add_chart(slide.shapes, page.chart, frame.outer)
            names = ", ".join(series.name for series in page.chart.series)
            description = f"{page.chart.chart_type.capitalize()} chart of {names}: {', '.join(page.chart.categories)}"
        else:
            grid = fit_table(page.rows, frame)
            assert grid is not None, "pagination leaves only tables that fit"
            graphic = add_table(slide.shapes, page.rows, grid, frame, self._template.table_style)
            description = f"Table of {', '.join(page.rows[0])}"
        find_all(graphic.element, "*/p:cNvPr")[0].set("descr", description)
        find_all(graphic.element, "*/p:nvPr")[0].insert(0, find_all(placeholder.element, "*/p:nvPr/p:ph")[0])
        placeholder.element.addprevious(graphic.element)
        remove(placeholder.element)

    def _add_footer(self, slide: Any, number: int) -> None:
        """PowerPoint shows a layout's footer and slide number only on slides that repeat them."""
        footer = self._content.title if len(self._content.title) <= _LONGEST_FOOTER else ""
        for placeholder in slide.slide_layout.placeholders:
            kind = placeholder_type(placeholder.element)
            if kind != "sldNum" and not (kind == "ftr" and footer):
                continue
            shape = deepcopy(placeholder.element)
            find_all(shape, "*/p:cNvPr")[0].set("id", str(max(other.shape_id for other in slide.shapes) + 1))
            slide.shapes.element.append(shape)
            if kind == "ftr":
                slide.shapes[-1].text_frame.text = footer
            for field in find_all(shape, ".//a:fld"):
                field[:] = [new("a:t")]
                field[0].text = str(number)
