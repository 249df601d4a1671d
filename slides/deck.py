"""Open any .pptx and take snapshots of its slides."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from core.errors import InputError
from slides.chart_reading import read_chart
from slides.inheritance import FOOTER_TYPES, TITLE_TYPES, Ancestry, paragraph_text, placeholder_type
from slides.package import Package
from slides.snapshot import Box, Cell, Item, Paragraph, Shape, ShapeRole, Slide
from slides.xml import EMU_PER_POINT, Element, attribute, find, find_all, local_name, number, tag

_GRAPHIC_KINDS = {"chart": "chart", "chartex": "chart", "diagram": "SmartArt", "ole": "embedded object"}
_ITEM_TAGS = tuple(map(tag, ("p:sp", "p:pic", "p:graphicFrame", "p:grpSp", "p:cxnSp", "mc:AlternateContent")))
_DEFAULT_CELL_MARGINS = {"marL": 91440, "marR": 91440, "marT": 45720, "marB": 45720}


class Deck:
    """Slides are read when first asked for, so an edit costs little more on a long deck than on a short one."""

    def __init__(self, data: bytes) -> None:
        self.package = Package(data)
        main = self.package.related("", "officeDocument")
        if main is None or self.package.xml(main).tag != tag("p:presentation"):
            raise InputError("It is not a PowerPoint file in the usual .pptx format.")
        self.main_part = main
        self._root = self.package.xml(main)
        targets = {link.id: link.target for link in self.package.relationships(main)}
        self.slide_parts: dict[int, str] = {}
        for entry in find_all(self._root, "p:sldIdLst/p:sldId"):
            slide_id, part = int(number(entry.get("id"))), targets.get(entry.get(tag("r:id"), ""))
            if part is None or part not in self.package or slide_id in self.slide_parts:
                raise InputError("It is damaged: a slide is missing, or listed twice.")
            self.slide_parts[slide_id] = part
        self.slide_ids = list(self.slide_parts)
        self._snapshots: dict[int, Slide] = {}

    @cached_property
    def page(self) -> Box:
        width, height = (number(attribute(self._root, "p:sldSz", side), 6858000) for side in ("cx", "cy"))
        return Box(0, 0, width / EMU_PER_POINT, height / EMU_PER_POINT)

    @property
    def slides(self) -> list[Slide]:
        return [self.slide(slide_id) for slide_id in self.slide_ids]

    def slide(self, slide_id: int) -> Slide:
        if slide_id not in self._snapshots:
            self._snapshots[slide_id] = self._snapshot(slide_id)
        return self._snapshots[slide_id]

    def ancestry(self, layout: str | None) -> Ancestry:
        return Ancestry(self.package, self._root, layout)

    def chart_parts(self, slide_id: int) -> list[str]:
        part = self.slide_parts[slide_id]
        targets = {link.id: link.target for link in self.package.relationships(part) if link.kind == "chart"}
        frames = self.package.xml(part).iter(tag("c:chart")) if targets else ()
        found = (targets.get(frame.get(tag("r:id"), "")) for frame in frames)
        return [chart for chart in found if chart and chart in self.package]

    def parts_of(self, slide_id: int) -> list[str]:
        """A slide's own part, its notes, and its charts with their workbooks."""
        part, charts = self.slide_parts[slide_id], self.chart_parts(slide_id)
        books = (self.package.related(chart, "package") for chart in charts)
        parts = (part, self.package.related(part, "notesSlide"), *charts, *books)
        return [name for name in parts if name and name in self.package]

    def _snapshot(self, slide_id: int) -> Slide:
        part = self.slide_parts[slide_id]
        root, notes_part = self.package.xml(part), self.package.related(part, "notesSlide")
        ancestry, charts = self.ancestry(self.package.related(part, "slideLayout")), self.chart_parts(slide_id)
        parts, keys = self.parts_of(slide_id), _keys(root)
        notes = notes_body(self.package.xml(notes_part)) if notes_part else None
        shapes = [
            replace(_shape(i, element, ancestry), key=keys[element]) for i, element in enumerate(text_shapes(root))
        ]
        return Slide(
            slide_id,
            self.slide_ids.index(slide_id) + 1,
            frozenset(parts),
            content_hash=hashlib.sha256(b"".join(map(self.package.stored_bytes, parts))).hexdigest(),
            frame_hash=hashlib.sha256(repr(list(_frame(root))).encode()).hexdigest(),
            shapes=tuple(_with_title(shapes, self.page)),
            notes="\n".join(map(paragraph_text, find_all(notes, "a:p"))).strip(),
            objects=tuple(_objects(root)),
            fixed_text="\n".join(self._fixed_text(part)),
            page=self.page,
            charts=tuple(read_chart(index, self.package.xml(chart)) for index, chart in enumerate(charts)),
            items=tuple(
                self._item(index, key, element, part, ancestry) for index, (element, key) in enumerate(keys.items())
            ),
            layout=attribute(ancestry.layout, "p:cSld", "name") or "",
            background=ancestry.color(find(root, "p:cSld/p:bg/p:bgPr/a:solidFill/*")),
            hidden=root.get("show") in ("0", "false"),
        )

    def _item(self, index: int, key: str, element: Element, part: str, ancestry: Ancestry) -> Item:
        name, alt = (attribute(element, "*/p:cNvPr", name) or "" for name in ("name", "descr"))
        image = attribute(element, "p:blipFill/a:blip", tag("r:embed"))
        return Item(
            index,
            key,
            _item_kind(element),
            name,
            alt,
            on_page(element, ancestry.outer_box(element)),
            fill=ancestry.color(find(element, "p:spPr/a:solidFill/*")),
            picture=image
            and next((link.target for link in self.package.relationships(part) if link.id == image), None),
        )

    def _fixed_text(self, part: str) -> Iterator[str]:
        for link in self.package.relationships(part):
            if link.kind in ("chart", "chartEx", "diagramData") and link.target and link.target in self.package:
                words = self.package.xml(link.target).iter(tag("a:t"), tag("c:v"))
                yield from dict.fromkeys(word.text for word in words if word.text)


def text_shapes(slide: Element) -> list[Element]:
    """Text boxes and tables, in groups too. Those with two renditions (equations) can't be edited safely."""
    return [shape for shape in items_of(slide) if local_name(shape) in ("sp", "graphicFrame") and paragraphs_of(shape)]


def items_of(slide: Element) -> list[Element]:
    """Everything with a place of its own. Something with two renditions is one item."""
    return list(_items(find_all(slide, "p:cSld/p:spTree")))


def _items(groups: list[Element]) -> Iterator[Element]:
    for child in (child for group in groups for child in group.iterchildren(*_ITEM_TAGS)):
        yield child
        if child.tag == tag("p:grpSp"):
            yield from _items([child])


def _keys(slide: Element) -> dict[Element, str]:
    seen: Counter[str] = Counter()
    keys = {}
    for element in items_of(slide):
        name = attribute(element, ".//p:cNvPr", "id") or ""
        seen[name] += 1
        keys[element] = f"{name}.{seen[name]}"
    return keys


def _item_kind(element: Element) -> str:
    match local_name(element):
        case "sp":
            return "text" if any(map(paragraph_text, paragraphs_of(element))) else "shape"
        case "graphicFrame" | "AlternateContent":
            return "table" if find(element, ".//a:tbl") is not None else next(_objects(element), "object")
        case other:
            return {"pic": "picture", "grpSp": "group"}.get(other, "shape")


def paragraphs_of(shape: Element) -> list[Element]:
    return list(shape.iter(tag("a:p")))


def notes_body(notes_slide: Element) -> Element | None:
    shapes = (shape for shape in notes_slide.iter(tag("p:sp")) if placeholder_type(shape) == "body")
    return find(next(shapes, None), "p:txBody")


def shape_role(shape: Element) -> ShapeRole:
    kind = placeholder_type(shape)
    if shape.tag == tag("p:graphicFrame"):
        return "table"
    if kind in TITLE_TYPES:
        return "title"
    return "subtitle" if kind == "subTitle" else "footer" if kind in FOOTER_TYPES else "body"


def _shape(index: int, element: Element, ancestry: Ancestry) -> Shape:
    role, box = shape_role(element), on_page(element, ancestry.outer_box(element))
    styles = ancestry.text_styles(element) if role != "table" else []
    paragraphs = tuple(ancestry.paragraph(paragraph, styles) for paragraph in paragraphs_of(element))
    if role == "table":
        return _table(index, element, paragraphs, box)
    autofit = ancestry.autofit(element)
    scale = max(number(attribute(autofit, ".", "fontScale"), 100_000), 1000) / 100_000
    return Shape(
        index,
        role,
        tuple(paragraph.scaled(scale) for paragraph in paragraphs),
        box and ancestry.text_box(element, box),
        is_placeholder=placeholder_type(element) is not None,
        wraps=ancestry.body_setting(element, "wrap") != "none",
        starts_at_top=ancestry.body_setting(element, "anchor") in (None, "t"),
        grows=autofit is not None and local_name(autofit) == "spAutoFit",
    )


def on_page(element: Element, box: Box | None) -> Box | None:
    """A grouped shape's box is in its group's own coordinates."""
    for group in element.iterancestors(tag("p:grpSp")):
        transform = find(group, "p:grpSpPr/a:xfrm")
        left, top, inner_left, inner_top, width, height, inner_width, inner_height = (
            number(attribute(transform, f"a:{name}", axis)) / EMU_PER_POINT
            for name, axes in (("off", "xy"), ("chOff", "xy"), ("ext", ("cx", "cy")), ("chExt", ("cx", "cy")))
            for axis in axes
        )
        if box and inner_width and inner_height:
            x, y = width / inner_width, height / inner_height
            left, top = left + (box.left - inner_left) * x, top + (box.top - inner_top) * y
            box = Box(left, top, box.width * x, box.height * y)
    return box


def _table(index: int, element: Element, paragraphs: tuple[Paragraph, ...], box: Box | None) -> Shape:
    widths = [number(column.get("w")) / EMU_PER_POINT for column in element.iter(tag("a:gridCol"))]
    rows, cells, line = list(element.iter(tag("a:tr"))), [], 0
    for row, row_element in enumerate(rows):
        for column, cell in enumerate(find_all(row_element, "a:tc")):
            left, right, top, bottom = (
                number(attribute(cell, "a:tcPr", side), default) / EMU_PER_POINT
                for side, default in _DEFAULT_CELL_MARGINS.items()
            )
            width = sum(widths[column : column + int(number(cell.get("gridSpan"), 1))])
            lines = range(line, line := line + len(paragraphs_of(cell)))
            cells.append(Cell(row, column, width - left - right, top + bottom, lines))
    heights = tuple(number(row.get("h")) / EMU_PER_POINT for row in rows)
    return Shape(index, "table", paragraphs, box, grows=True, cells=tuple(cells), row_heights=heights)


def _with_title(shapes: list[Shape], page: Box) -> list[Shape]:
    """Many slides have a plain text box for a title: the one with the largest text, if it is near the top."""
    texts = [shape for shape in shapes if shape.role == "body" and shape.text]
    if not texts or any(shape.role == "title" for shape in shapes):
        return shapes
    largest = max(texts, key=lambda shape: max(run.size for p in shape.paragraphs for run in p.runs))
    if largest.box is None or largest.box.top > page.height / 4 or "\n" in largest.text or len(largest.text) > 120:
        return shapes
    return [replace(shape, role="title") if shape is largest else shape for shape in shapes]


def _objects(slide: Element) -> Iterator[str]:
    for graphic in slide.iter(tag("a:graphicData")):
        if kind := _GRAPHIC_KINDS.get(graphic.get("uri", "").rpartition("/")[2]):
            yield kind
    if find(slide, ".//p:pic") is not None:
        yield "picture"


def _frame(element: Element) -> Iterator[object]:
    if element.tag == tag("p:graphicFrame") and find(element, ".//a:tbl") is not None:
        yield "table", attribute(element, "p:xfrm/a:off", "x"), attribute(element, "p:xfrm/a:off", "y")
    elif element.tag not in (tag("a:p"), tag("a:normAutofit")):
        yield element.tag, sorted(element.items())
        for child in element.iterchildren("{*}*"):
            yield from _frame(child)
