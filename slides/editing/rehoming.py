"""Move a slide onto another design's layouts, with everything that it says and shows."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from slides import geometry
from slides.design.model import Layout
from slides.editing import properties, reframing, restyling, text_scaling
from slides.editing.autofit import pin_sizes
from slides.editing.canvas import Canvas
from slides.editing.destination import Destination
from slides.editing.placeholders import make_plain, slots_of
from slides.editing.placing import write_transform
from slides.editing.relayout import Seating, filled_placeholders, is_empty_placeholder, move_in, seat
from slides.editing.swapping import swap
from slides.inheritance import FOOTER_TYPES, NO_SLOT, TITLE_TYPES, placeholder_type
from slides.look import CODE_FONT
from slides.placement import Placement
from slides.shapes import written_id
from slides.snapshot import Box, Item, Shape, Slide
from slides.xml import Element, find, find_all, new, remove

_LONGEST_TITLE, _LONGEST_FAREWELL = 120, 80
_BACKDROP_SHARE = 0.85
# Content that would shrink by more than this to fit under a cover's title goes on an ordinary layout.
_LEAST_COVER_SCALE = 0.55


@dataclass(frozen=True)
class Report:
    overflowing: list[int]  # shape ids
    lost_footers: bool


def repeated_places(slides: Sequence[Slide]) -> set[Box]:
    """The boxes of the small wordless shapes that most slides repeat, such as a logo or a rule."""
    counts: Counter[Box] = Counter()
    for slide in slides:
        wordless = [item for item in _free_items(slide) if item.kind in ("picture", "shape", "connector", "group")]
        counts.update({item.box for item in wordless if item.box and _share(item.box, slide.page) < 0.1})
    return {box for box, count in counts.items() if count > max(len(slides) / 2, 2)}


def usual_fonts(slides: Sequence[Slide]) -> dict[str, str]:
    """The font that most of the titles have, and the one that most other text has, each with its role.

    One that is both counts as the body's, since titles take the template's own look in any case.
    """
    fonts: dict[str, str] = {}
    for role, is_title in (("heading", True), ("body", False)):
        shapes = (shape for slide in slides for shape in slide.shapes if (shape.role == "title") == is_title)
        counts = Counter(run.font for shape in shapes for line in shape.paragraphs for run in line.runs)
        del counts[CODE_FONT.name]
        fonts |= {font: role for font, _ in counts.most_common(1)}
    return fonts


class Rehoming:
    """`was` is the slide as it looked on its old page. Its old layout must still be linked."""

    def __init__(
        self, canvas: Canvas, was: Slide, destination: Destination, furniture: Collection[Box], fonts: Mapping[str, str]
    ) -> None:
        self._canvas, self._was, self._destination, self._fonts = canvas, was, destination, fonts
        self._design, self._page = destination.design, destination.design.page
        self._title = _title_of(was)
        free = [item for item in _free_items(was) if self._title is None or item.id != self._title.id]
        self._scenery = [item for item in free if item.box in furniture or _is_scenery(item, was.page)]
        self._free = [item for item in free if item not in self._scenery]
        seated = [item for item in was.items if item.placeholder not in (None, *TITLE_TYPES, *FOOTER_TYPES)]
        self._seated = [item for item in seated if item.bounds and not is_empty_placeholder(canvas.item(item.id))]

    def run(self) -> Report:
        canvas, was = self._canvas, self._was
        old_grounds = restyling.grounds_of(canvas, was)
        self._make_placeholders()
        layout = self._choose_layout()
        self._free_side_texts(layout)
        self._shed_old_look()
        part, seating = self._seating(layout)
        move_in(canvas, seating, part)
        restyling.keep_markers(canvas, was)
        self._place(layout, seating)
        overflowing = restyling.keep_fitting(canvas, was, self._room(layout).bottom)
        restyling.keep_readable(canvas, was, old_grounds)
        lost_footers = len(seating.unseated) < len(seating.standing)
        return Report(overflowing, lost_footers and layout is not self._design.cover)

    def _make_placeholders(self) -> None:
        """A text box that serves as the title, or is all of the content, becomes a placeholder to follow the design."""
        if self._title and not self._title.is_placeholder:
            _mark(self._canvas.item(self._title.id), "title")
        if len(self._free) == 1 and not self._seated:
            (item,) = self._free
            if item.kind == "text" and not (item.fill or item.outline or item.rotation):
                _mark(self._canvas.item(item.id), "body")
                self._free, self._seated = [], [replace(item, placeholder="body")]

    def _choose_layout(self) -> Layout:
        design, content = self._design, self._free + self._seated
        if self._is_headline():
            is_between = 1 < self._canvas.deck.number_of(self._canvas.id) < len(self._canvas.deck.slide_ids)
            layout = design.section if is_between else design.cover
            scale = reframing.even_scale(self._old_room(), self._room(layout)) if self._free else 1
            if scale >= _LEAST_COVER_SCALE * reframing.even_scale(self._was.page, self._page):
                return layout
        if len(self._seated) == len(content) == 2 and design.columns and _are_columns(*content):
            return design.columns
        return design.content if self._seated else design.title_only

    def _is_headline(self) -> bool:
        """A cover, divider or farewell: its layout says so, or it has few words and is last or has a low title."""
        title = self._was.item(self._title.id) if self._title else None
        if title is None or title.box is None:
            return False
        layout = self._canvas.ancestry.layout
        if title.placeholder == "ctrTitle" or (layout is not None and layout.get("type") in ("title", "secHead")):
            return True
        others = [shape for shape in self._was.with_role("subtitle", "body") if shape is not self._title]
        lines = [line for shape in others for line in shape.paragraphs if line.text.strip()]
        if self._was.charts or self._was.with_role("table") or any(line.bullet for line in lines):
            return False
        is_last = self._was.number == len(self._canvas.deck.slide_ids) > 2
        if is_last and not self._free and len(self._seated) <= 1 and len(others) == len(self._seated):
            return sum(len(line.text) for line in lines) <= _LONGEST_FAREWELL
        is_low = title.box.center[1] > self._was.page.height * 0.3
        return is_low and len(lines) <= 2 if self._was.number > 1 else is_low or 0 < len(lines) <= 4

    def _seating(self, layout: Layout) -> tuple[str, Seating]:
        deck, filled = self._canvas.deck, filled_placeholders(self._canvas)
        is_as_laid_out = not self._free and all(shape.is_placeholder for shape in self._was.shapes if not shape.cells)
        match = self._destination.close_match(deck, self._was, filled) if is_as_laid_out else None
        part = self._destination.part_of(layout)
        return match or (part, seat(filled, slots_of(deck, part), self._was.page, self._page))

    def _free_side_texts(self, layout: Layout) -> None:
        """Captions and panels that the new layout has no place for become text boxes that look as they did.

        So does the main text, if it has an equal among them.
        """
        standing = {written_id(one.item) for one in self._seating(layout)[1].standing}
        main = max(self._seated, key=_area, default=None)
        freed = [item for item in self._seated if item is not main and item.id in standing and item.kind == "text"]
        if main and main.kind == "text" and any(_area(item) > _area(main) / 2 for item in freed):
            freed = [item for item in self._seated if item.kind == "text"]
        for item in freed:
            element = self._canvas.item(item.id)
            placement = self._canvas.placement(element)
            make_plain(element, self._canvas.ancestry)
            write_transform(element, placement)
            self._seated.remove(item)
            self._free.append(replace(item, placeholder=None))

    def _shed_old_look(self) -> None:
        canvas, ancestry = self._canvas, self._canvas.ancestry
        for shape in self._was.shapes:
            if placeholder_type(canvas.item(shape.id)) and not shape.cells:
                restyling.inherit_look(canvas.item(shape.id), shape)
        fonts = {ancestry.theme_font("major"): "heading", ancestry.theme_font("minor"): "body"}
        swap(canvas, self._destination.recoloring(canvas.deck, ancestry.palette), fonts | dict(self._fonts))
        if find(canvas.root, "p:cSld/p:bg//a:blipFill") is None:
            properties.drop_children(find_all(canvas.root, "p:cSld")[0], "bg")
        properties.drop_children(canvas.root, "clrMapOvr")
        canvas.root.attrib.pop("showMasterSp", None)

    def _place(self, layout: Layout, seating: Seating) -> None:
        """Placeholders alone take the layout's places. With anything else, all keep their places among each other."""
        content = self._free + self._seated
        keeps_places = bool(self._free)
        for one in seating.standing:
            if one.kind in FOOTER_TYPES:
                remove(one.item)
            elif one.kind in TITLE_TYPES:
                write_transform(one.item, Placement(layout.title.box))
            elif len(content) == 1 and one.content == "text" and layout.bodies:
                write_transform(one.item, Placement(layout.bodies[0].box))
            else:
                keeps_places = True
        self._carry(self._scenery, self._was.page, self._page)
        if keeps_places:
            self._carry(content, self._old_room(), self._room(layout))
        else:
            self._scale_text(content, reframing.even_scale(self._was.page, self._page))

    def _old_room(self) -> Box:
        """The area that the content had: its own extent where it fills most of the page, or else usual margins."""
        page = self._was.page
        used = geometry.enclosing(item.bounds for item in self._free + self._seated if item.bounds)
        title = self._was.item(self._title.id) if self._title else None
        if title and title.box and title.box.center[1] > used.top:
            return used
        top = title.box.bottom if title and title.box else page.height * 0.1
        usual = geometry.between(page.width * 0.06, top, page.width * 0.94, page.height * 0.92)
        wide = used if used.width > page.width * 0.7 else geometry.enclosing([used, usual])
        tall = used if used.height > usual.height * 0.7 else geometry.enclosing([used, usual])
        return Box(wide.left, tall.top, wide.width, tall.height)

    def _room(self, layout: Layout) -> Box:
        design = self._design
        if layout is not design.cover and layout is not design.section:
            return layout.room
        return replace(layout.room, height=layout.room.height + layout.footroom * 0.8)

    def _carry(self, items: list[Item], source: Box, target: Box) -> None:
        if not items:
            return
        # Placeholders have left their old boxes already, so the new ones are worked out from the snapshot.
        reframing.move_to(self._canvas, reframing.new_boxes(self._was, [item.id for item in items], source, target))
        factor = min(reframing.even_scale(source, target), reframing.even_scale(self._was.page, self._page))
        self._scale_text(items, factor)

    def _scale_text(self, items: list[Item], factor: float) -> None:
        """But for the text of placeholders, which has the new layout's sizes."""
        canvas = self._canvas
        elements = [canvas.item(item.id) for item in items if item.kind != "text" or not item.placeholder]
        shapes = []
        for element in elements:
            inside = {written_id(one) for one in element.iter("{*}sp", "{*}graphicFrame")}
            shapes += [shape for shape in self._was.shapes if shape.id in inside]
        for shape in shapes:
            pin_sizes(canvas.item(shape.id), shape)
        for element in elements:
            text_scaling.scale_written_sizes(element, factor)
        text_scaling.scale_inherited_sizes(canvas, shapes, factor)
        if any(item.kind == "chart" for item in items):
            text_scaling.scale_charts(canvas, factor)


def _title_of(slide: Slide) -> Shape | None:
    """An opening slide may have its title anywhere: it is the largest text."""
    on_top = {item.id for item in slide.items if item.group is None}
    texts = [shape for shape in slide.with_role("title", "body") if shape.text and shape.id in on_top]
    titles = [shape for shape in texts if shape.role == "title"]
    if titles or slide.number != 1:
        return next(iter(titles), None)
    short = [shape for shape in texts if len(shape.text) < _LONGEST_TITLE and not shape.is_placeholder]
    return max(short, key=lambda shape: max(run.size for run in shape.paragraphs[0].runs), default=None)


def _mark(text_box: Element, kind: str) -> None:
    find_all(text_box, "*/p:nvPr")[0].insert(0, new("p:ph", type=kind, idx=str(NO_SLOT)))
    find_all(text_box, "*/p:cNvSpPr")[0].attrib.pop("txBox", None)


def _area(item: Item) -> float:
    return geometry.area(item.box) if item.box else 0


def _free_items(slide: Slide) -> list[Item]:
    return [item for item in slide.items if item.bounds and not item.placeholder and not item.group]


def _is_scenery(item: Item, page: Box) -> bool:
    """What goes with the page rather than with the content: a backdrop, or anything that can't be seen."""
    box = geometry.inset(item.bounds or page, (-1, -1, -1, -1))
    is_blank = item.kind == "shape" and item.geometry == "rect" and not item.fill and not item.outline
    is_backdrop = item.kind == "shape" and _share(box, page) > _BACKDROP_SHARE
    return item.hidden or is_blank or is_backdrop or geometry.covered(box, page) < 0.3


def _share(box: Box, page: Box) -> float:
    return geometry.covered(page, box)


def _are_columns(one: Item, other: Item) -> bool:
    """Side by side, and not a wide one with a narrow note."""
    if one.box is None or other.box is None:
        return False
    narrow, wide = sorted((one.box.width, other.box.width))
    return abs(one.box.center[0] - other.box.center[0]) > wide / 2 and narrow > wide / 2
