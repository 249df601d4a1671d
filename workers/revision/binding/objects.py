"""Steps that change pictures, shapes, single lines, the look of charts, backgrounds and the theme."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.style import color_code
from slides import operations as op
from slides.snapshot import Box, Item, Shape, Slide
from workers.revision.binding import placing, text
from workers.revision.binding.cells import adjust_table
from workers.revision.binding.finding import (
    counted_place,
    folded,
    holds,
    is_deck_wide,
    line_named,
    moved_to,
    not_found,
    place_of,
    slides_of,
    with_sub_points,
)
from workers.revision.contract import Change, Direct, Part, StyleChange, Unclear
from workers.revision.scene import Scene
from workers.revision.vocabulary import Adjust, Text, Theme

_KINDS = {
    "picture": "picture|image|photo|logo|screenshot|icon",
    "chart": "chart|graph",
    "table": "table",
    "shape": "shape|box|card|rectangle|circle|arrow",
    "group": "group",
    "SmartArt": "smartart|diagram",
}
_REMOVE = ("remove", "delete", "hide", "off")
_EDGE_POINTS = 8
_FIGURES: dict[str, op.Figure] = {"box": "box", "rectangle": "box", "circle": "circle", "arrow": "arrow"}
_SLOTS: dict[str, list[op.ThemeSlot]] = {
    "accent": ["accent1"],
    "second accent": ["accent2"],
    "text": ["text"],
    "background": ["background"],
    "fonts": ["heading font", "body font"],
    "heading font": ["heading font"],
    "body font": ["body font"],
}


def theme(step: Theme) -> Change:
    if "font" in step.what and dict(text.looks(step.value)).keys() != {"font"}:
        raise Unclear("Which font should the theme use?")
    value = str(text.settings(("body",), step.value)[0].value) if "font" in step.what else _color(step.value)
    return Direct(slides=[], operations=[op.SetTheme(slot, value) for slot in _SLOTS[step.what]])


def add(step: Text, scene: Scene) -> Change:
    slides, wide = slides_of(step.slides, scene), is_deck_wide(step.slides)
    operations: list[op.AnyOperation] = []
    for slide in map(scene.deck.slide, slides):
        if step.do == "background":
            operations.append(op.SetBackground(slide.id, _color(step.text)))
        elif step.do == "add_picture":
            operations += _add_picture(slide, step.text, scene)
        else:
            operations.append(_add_shape(slide, step.text))
    lasting = _color(step.text) if wide and step.do == "background" else None
    return Direct(
        slides=slides, every_slide=not wide, parts=["objects"], operations=operations, lasting_background=lasting
    )


def adjust(step: Adjust, scene: Scene) -> list[Change]:
    slides, what, how = slides_of(step.slides, scene), folded(step.what), step.how.strip()
    if what.endswith("notes") and folded(how) in _REMOVE:
        return text.dictate(Text(do="set_notes", slides=step.slides, text=""), scene)
    changes = []
    for slide in map(scene.deck.slide, slides):
        change = (
            _adjust_chart(slide, what, how)
            or _adjust_line(slide, what, how)
            or adjust_table(slide, what, how)
            or _adjust_item(slide, what, how, scene)
        )
        if change:
            changes.append(change.model_copy(update={"every_slide": len(slides) == 1}))
    if not changes:
        raise not_found(step.what, slides, scene)
    return changes


def _color(name: str) -> str:
    if code := color_code(name):
        return code
    raise Unclear("Which colour? A name or a hex code such as #1F5FBF will do.")


def _direct(slide: Slide, parts: Sequence[Part], operations: Sequence[op.Operation]) -> Change | None:
    return Direct(slides=[slide.id], parts=parts, operations=list(operations)) if operations else None


def _adjust_chart(slide: Slide, what: str, how: str) -> Change | None:
    operations: list[op.Operation] = []
    shown, color = folded(how) not in _REMOVE, color_code(how)
    for chart in slide.charts:
        series, point = place_of(what, [s.name for s in chart.series]), place_of(what, chart.categories)
        if re.search("legend|label|values", what) and (not shown or folded(how) in ("show", "add", "on")):
            labelling = op.LabelChart(slide.id, chart.index)
            operations.append(
                replace(labelling, legend=shown) if "legend" in what else replace(labelling, values=shown)
            )
        elif color and series is not None:
            operations.append(op.PaintChart(slide.id, chart.index, series, color))
        elif color and (point is not None or re.search("chart|graph|bar|line|column|series", what)):
            if len(chart.series) > 1:
                raise Unclear(f"That chart has {len(chart.series)} series. Which one should change colour?")
            operations.append(op.PaintChart(slide.id, chart.index, 0, color, point))
    return _direct(slide, ["chart"], operations)


def _adjust_line(slide: Slide, what: str, how: str) -> Change | None:
    if _kind_named(what) or not (found := line_named(what, slide)):
        return None
    shape, line = found
    alone = shape.text == shape.paragraphs[line].text
    # A box with one line stands for that line, except in how its text looks.
    if alone and not shape.is_placeholder and (folded(how) in _REMOVE or "font" in dict(text.looks(how))):
        return None
    if folded(how) in _REMOVE:
        removals = [op.RemoveLine(slide.id, shape.index, one) for one in with_sub_points(shape, line)]
        return _direct(slide, ["subtitle", "body"], removals)
    if order := moved_to(_equals(shape, line), line, how):
        lines = tuple(one for place in order for one in with_sub_points(shape, place))
        return _direct(slide, ["subtitle", "body"], [op.OrderLines(slide.id, shape.index, lines)])
    settings = text.settings(("subtitle" if shape.role == "subtitle" else "body",), how)
    return StyleChange(slides=[slide.id], settings=settings, lines=[(shape.index, line)])


def _equals(shape: Shape, line: int) -> list[int]:
    """A point moves among its equals, and takes its sub-points with it."""
    level = shape.paragraphs[line].level
    parent = max((place for place in range(line) if shape.paragraphs[place].level < level), default=None)
    family = range(len(shape.paragraphs)) if parent is None else with_sub_points(shape, parent)
    return [place for place in family if shape.paragraphs[place].level == level and shape.paragraphs[place].text]


def _kind_named(what: str) -> str | None:
    return next((kind for kind, words in _KINDS.items() if re.search(rf"\b({words})(s|es)?$", what)), None)


def _adjust_item(slide: Slide, what: str, how: str, scene: Scene) -> Change | None:
    operations: list[op.Operation] = []
    for item in _items_named(slide, what):
        if folded(how) in _REMOVE:
            operations += [op.RemoveItem(slide.id, one.index) for one in (item, *_trimmings(slide, item))]
        elif folded(how) == "replace" and item.kind == "picture" and item.box:
            key, alt = _picture(scene)
            operations.append(op.PutPicture(slide.id, key, item.box, alt, item.index))
        elif item.box and (box := placing.moved(item.box, how, slide.page)):
            operations.append(op.PlaceItem(slide.id, item.index, box))
        elif what in ("title", "subtitle"):
            settings = text.settings(("title" if what == "title" else "subtitle",), how)
            return StyleChange(slides=[slide.id], settings=settings)
        elif color := color_code(how):
            operations.append(op.FillItem(slide.id, item.index, color))
        else:
            raise Unclear(f"What should I do with the {item.kind}? I can move it, resize it or remove it.")
    return _direct(slide, ["objects"], operations)


def _trimmings(slide: Slide, card: Item) -> list[Item]:
    """The plain shapes drawn on a text box or along its top, such as a card's coloured edge."""
    if card.kind != "text" or card.box is None:
        return []
    edged = replace(card.box, top=card.box.top - _EDGE_POINTS, height=card.box.height + _EDGE_POINTS)
    shapes = (item for item in slide.items[max(card.index - 1, 0) :] if item.kind == "shape")
    return [item for item in shapes if item.box and placing.is_within(item.box, edged)]


def _items_named(slide: Slide, what: str) -> list[Item]:
    shapes, kind = {shape.key: shape for shape in slide.shapes}, _kind_named(what)
    found = [item for item in slide.items if item.key in shapes and shapes[item.key].role == what]
    if kind:
        drawn = [
            i
            for i in slide.items
            if i.kind in ("shape", "text") and not (i.key in shapes and shapes[i.key].is_placeholder)
        ]
        found = drawn if kind == "shape" else [item for item in slide.items if item.kind == kind]
    if len(found) == 1 or (kind and what.endswith("s")):
        return found
    words = {
        item: f"{item.name} | {item.alt} | {shapes[item.key].text if item.key in shapes else ''}"
        for item in found or slide.items
    }
    names = [what, what.rpartition(" ")[0]] if kind else [what]
    described = [item for item, said in words.items() if any(holds(said, name) for name in names)]
    if len(described) == 1 or not found:
        return described[:1] if len(described) == 1 else []
    across = sorted(found, key=lambda item: (item.box.left, item.box.top) if item.box else (0, 0))
    place = counted_place(what.replace("left", "first").replace("right", "last"), len(across))
    if place is None:
        raise Unclear(f"Slide {slide.number} has {len(found)} of those. Which one, counting from the left?")
    return [across[place]]


def _picture(scene: Scene) -> tuple[str, str]:
    """Its key and its alt text."""
    if not scene.pictures:
        raise Unclear("Which picture? Attach it to your reply.")
    named = [key for key, name in scene.pictures.items() if holds(scene.request, name.rpartition(".")[0])]
    if len(keys := named or list(scene.pictures)) > 1:
        raise Unclear("Several pictures are attached. Which one? Its file name will do.")
    return keys[0], re.sub(r"[-_]+", " ", scene.pictures[keys[0]].rpartition(".")[0])


def _add_picture(slide: Slide, where: str, scene: Scene) -> list[op.Operation]:
    key, alt = _picture(scene)
    room = placing.corner(where, slide.page) or placing.free_room(slide)
    lists = {shape.key for shape in slide.with_role("body") if shape.is_placeholder and shape.text}
    content = [item for item in slide.items if item.key in lists or item.kind in ("chart", "table", "picture")]
    if (room is None or room.height < slide.page.height * 0.4) and len(content) == 1 and content[0].box:
        left, right = placing.halves(content[0].box)
        if content[0].kind != "picture" and not placing.corner(where, slide.page):
            return [op.PlaceItem(slide.id, content[0].index, left), op.PutPicture(slide.id, key, right, alt)]
    if room is None:
        raise Unclear(f"Slide {slide.number} has no free space. Shall I put it in a corner, such as the top right?")
    return [op.PutPicture(slide.id, key, room, alt)]


def _add_shape(slide: Slide, said: str) -> op.AddShape:
    """From "arrow", "box: Draft" or plain words, which get a text box."""
    name, _, words = said.partition(":")
    figure = _FIGURES.get(folded(name), "text")
    page = slide.page
    room = placing.free_room(slide) or Box(page.width * 0.05, page.height * 0.84, page.width * 0.9, page.height * 0.08)
    height = min(room.height, page.height * (0.2 if figure == "circle" else 0.12))
    width = room.width if figure == "text" else height if figure == "circle" else min(room.width, page.width * 0.3)
    box = Box(room.left + (room.width - width) / 2, room.top, width, height)
    return op.AddShape(slide.id, figure, box, said if figure == "text" else words.strip())
