"""Lay a tree out in a design. Nothing is written, so this is also how a tree is checked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from slides.blocks.base import DoesNotFit
from slides.blocks.context import Context, Existing
from slides.blocks.picture import bitmap_named
from slides.design.model import SECTION_LABEL, Design, Layout
from slides.draw.direction import direction_and_language
from slides.draw.shapes import Drawn
from slides.layout.aside import aside_shapes, is_a_short_list
from slides.layout.body import Body, fit_body, layout_for
from slides.layout.headline import headline_shapes
from slides.layout.homes import Room, title_and_label, title_frame
from slides.layout.photo import on_a_photo
from slides.layout.picture_layouts import in_picture_frame, picture_for
from slides.layout.titles import common_title_size
from slides.layout.tree import SlideTree, blocks_in
from slides.pictures import Bitmap
from slides.snapshot import Box


@dataclass(frozen=True)
class Materials:
    """What a tree may refer to, and the language that it is written in."""

    pictures: Mapping[str, Bitmap]
    existing: Mapping[int, Existing]
    language: str


@dataclass(frozen=True)
class Page:
    layout: Layout
    blocks: Sequence[Sequence[Drawn]]  # in reading order; connectors are glued within a block
    context: Context
    background: Bitmap | None = None  # not yet cropped to the page


def lay_out(
    tree: SlideTree,
    design: Design,
    materials: Materials,
    title_size: float | None = None,
    only_step: int | None = None,
) -> Page:
    """`title_size` is the deck's, if that has been settled. `only_step` is the one type scale to try."""
    right_to_left, language = direction_and_language(" ".join(tree.texts()), materials.language)
    context = Context(
        design.look,
        only_step or 0,
        design.unit,
        language,
        right_to_left,
        materials.pictures,
        materials.existing,
        large_type=tree.large_type,
    )
    if tree.background:
        return _on_its_photo(tree, design, context, title_size)
    return _page(tree, design, context, title_size)


def lay_out_in(box: Box, body: Body, design: Design, materials: Materials) -> Page:
    """Blocks alone, in no placeholder, for a box on a slide that has other content."""
    words = " ".join(block.describe() for _, block in blocks_in(body))
    right_to_left, language = direction_and_language(words, materials.language)
    context = Context(design.look, 0, design.unit, language, right_to_left, materials.pictures, materials.existing)
    layout = replace(design.content, bodies=())
    placed = fit_body(body, box, layout, replace(design, follows_slides=True), context, design.content.title.size)
    return Page(layout, [block.shapes for block in placed], context)


def title_size_for(trees: Sequence[SlideTree], design: Design) -> float:
    """One size for the titles of all these slides."""
    titles = []
    for tree in trees:
        if not tree.is_headline:
            frame, _ = title_frame(design.content, bool(tree.section), design.unit)
            titles.append((tree.title, frame))
    return common_title_size(titles, design)


def _on_its_photo(tree: SlideTree, design: Design, context: Context, title_size: float | None) -> Page:
    photo, cover = bitmap_named(tree.background, context, "background"), design.picture_cover
    if cover and tree.is_headline and tree.kind != "section":
        with suppress(DoesNotFit):
            picture = in_picture_frame(photo, tree.title, cover)
            return Page(cover, [headline_shapes(tree, cover, context), [picture]], context)
    design, wash = on_a_photo(design)
    page = _page(tree, design, replace(context, look=design.look), title_size)
    return replace(page, blocks=[[wash], *page.blocks], background=photo)


def _page(tree: SlideTree, design: Design, context: Context, title_size: float | None) -> Page:
    """On a special layout if one suits the tree and holds it, and otherwise on an ordinary one."""
    if tree.is_headline:
        layout = design.section if tree.kind == "section" else design.cover
        return Page(layout, [headline_shapes(tree, layout, context)], context)
    if design.aside and is_a_short_list(tree, design.aside):
        with suppress(DoesNotFit):
            return Page(design.aside, [aside_shapes(tree, design.aside, context)], context)
    size = title_size or title_size_for([tree], design)
    for layout in design.with_pictures:
        with suppress(DoesNotFit):
            if page := _beside_a_picture(tree, layout, design, context, size):
                return page
    return _content(tree, layout_for(tree.body, design), design, context, size)


def _content(tree: SlideTree, layout: Layout, design: Design, context: Context, size: float) -> Page:
    """`size` is the title's. Each home takes its share of the room, and the body gets the rest."""
    room = Room(layout, context)
    above = title_and_label(tree, layout, size, context)
    if tree.section.strip() and not any(shape.name == SECTION_LABEL for shape in above):
        above.append(room.label(tree.section))
    if tree.subtitle.strip():
        above.append(room.subtitle(tree.subtitle, size))
    foot = [room.foot(tree.footnote, tree.source)] if (tree.footnote + tree.source).strip() else []
    takeaway = room.takeaway(tree.takeaway) if tree.takeaway.strip() else []
    placed = fit_body(tree.body, room.box, layout, design, context, size) if tree.body else []
    return Page(layout, [above, *(block.shapes for block in placed), takeaway, foot], context)


def _beside_a_picture(tree: SlideTree, layout: Layout, design: Design, context: Context, size: float) -> Page | None:
    parts = picture_for(tree, layout, context.right_to_left)
    if parts is None:
        return None
    picture, rest = parts
    # The layout's own sizes hold, as they would among slides that use it.
    design = replace(design, follows_slides=True)
    page = _content(rest, layout, design, context, min(size, layout.title.size))
    bitmap = bitmap_named(picture.picture, context, "picture")
    return replace(page, blocks=[*page.blocks, [in_picture_frame(bitmap, picture.describe(), layout)]])
