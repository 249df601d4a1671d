"""Put a tree on a slide of any deck, in that deck's own layouts and look. Making a deck starts from an empty one.

Each function raises DoesNotFit before it changes anything.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from pptx.opc.constants import CONTENT_TYPE

from core.errors import InputError
from slides.blocks.base import DoesNotFit
from slides.deck import Deck
from slides.design.model import Design
from slides.design.study import study
from slides.draw.direction import direction_and_language
from slides.draw.paragraphs import printable
from slides.editing.slide_list import enlist
from slides.layout.body import Body
from slides.layout.homes import with_room_for_labels
from slides.layout.keeping import existing_shapes, pictures_on
from slides.layout.page import Materials, Page, lay_out, lay_out_in, title_size_for
from slides.layout.series_colors import with_series_colors
from slides.layout.tree import SlideTree
from slides.layout.writing import SlideWriter
from slides.notes import write_notes
from slides.pictures import Bitmaps
from slides.properties import set_properties
from slides.shapes import next_id
from slides.snapshot import Box
from slides.template import Template
from slides.themes.mirror import facing_right
from slides.xml import DECLARATIONS, parse

__all__ = ["DoesNotFit", "add_blocks", "add_slide", "check", "make_deck", "replace_slide"]

_FIRST_SLIDE_ID = 256
_EMPTY_SLIDE = (
    f'<p:sld {DECLARATIONS}><p:cSld><p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/>'
    "</p:nvGrpSpPr><p:grpSpPr/></p:spTree></p:cSld></p:sld>"
)


def check(tree: SlideTree, design: Design, pictures: Mapping[str, bytes] = {}, language: str | None = None) -> None:
    """Raise DoesNotFit unless the tree can go on a new slide. Safe to call from several threads."""
    lay_out(tree, design, Materials(Bitmaps(pictures), {}, language or design.language))


def make_deck(
    trees: Sequence[SlideTree],
    template: Template,
    language: str = "en",
    title: str | None = None,
    pictures: Mapping[str, bytes] = {},
    footer: str = "",
) -> bytes:
    """`title` goes in the file's properties, and is the first slide's by default. `footer` is the title by default."""
    right_to_left, language = direction_and_language(" ".join(tree.title for tree in trees), language)
    template = facing_right(template) if right_to_left else template
    deck, materials = Deck(template.data), Materials(Bitmaps(pictures), {}, language)
    title = next((tree.title for tree in trees), "") if title is None else title
    design = replace(template.design, look=with_series_colors(template.design.look, trees))
    for tree, page in zip(trees, _pages(trees, design, materials), strict=True):
        last = deck.slide_ids[-1] if deck.slide_ids else None
        _fill(deck, _empty_slide(deck, last, next_id(deck.slide_parts, _FIRST_SLIDE_ID)), page, tree, footer or title)
    set_properties(deck.package, printable(title), language)
    return deck.package.save()


def add_slide(
    deck: Deck,
    tree: SlideTree,
    after: int | None,
    pictures: Mapping[str, bytes] = {},
    language: str | None = None,
    design: Design | None = None,
    slide_id: int | None = None,
) -> int:
    """Insert a slide after the one with this id, or first for None. Returns its id, which is `slide_id` if given."""
    if after is not None:
        _must_have(deck, after)
    design = design or study(deck, after or next(iter(deck.slide_ids), None))
    page = lay_out(tree, design, Materials(Bitmaps(pictures), {}, language or design.language))
    slide_id = _empty_slide(deck, after, slide_id or next_id(deck.slide_parts, _FIRST_SLIDE_ID))
    _fill(deck, slide_id, page, tree, design.deck_title)
    return slide_id


def replace_slide(
    deck: Deck,
    slide_id: int,
    tree: SlideTree,
    pictures: Mapping[str, bytes] = {},
    language: str | None = None,
    design: Design | None = None,
    used_ids: Collection[int] = (),
) -> None:
    """Give a slide new content. It keeps its id, comments, transition and hidden state, and its notes unless given.

    Its own pictures have the keys "shape-" and their ids. No new shape takes one of `used_ids`.
    """
    _must_have(deck, slide_id)
    design = design or study(deck, slide_id, replacing=True)
    bitmaps = Bitmaps({**pictures_on(deck, slide_id), **pictures})
    materials = Materials(bitmaps, existing_shapes(deck.slide(slide_id)), language or design.language)
    _fill(deck, slide_id, lay_out(tree, design, materials), tree, design.deck_title, used_ids)


def add_blocks(
    deck: Deck, slide_id: int, body: Body, box: Box, pictures: Mapping[str, bytes] = {}, used_ids: Collection[int] = ()
) -> None:
    """Draw blocks within a box on a slide, and leave all else on it as it is."""
    _must_have(deck, slide_id)
    design = study(deck, slide_id, replacing=True)
    page = lay_out_in(box, body, design, Materials(Bitmaps(pictures), {}, design.language))
    SlideWriter(deck, slide_id, used_ids).add(page)
    deck.forget_snapshots()


def _pages(trees: Sequence[SlideTree], design: Design, materials: Materials) -> Iterator[Page]:
    """With their titles in one place and size. A slide that fits only as it was checked, alone, is set that way."""
    has_labels = any(tree.section and not tree.is_headline for tree in trees)
    shared = with_room_for_labels(design) if has_labels else design
    title_size = title_size_for(trees, shared)
    for index, tree in enumerate(trees):
        with suppress(DoesNotFit):
            yield lay_out(tree, shared, materials, title_size)
            continue
        try:
            yield lay_out(tree, design, materials)
        except DoesNotFit as fault:
            raise fault.inside(f"slides[{index}]") from None


def _must_have(deck: Deck, slide_id: int) -> None:
    if slide_id not in deck.slide_parts:
        raise InputError(f"No slide has the id {slide_id}. In order, the ids are {deck.slide_ids}.")


def _empty_slide(deck: Deck, after: int | None, slide_id: int) -> int:
    part = deck.package.add("ppt/slides/slide{}.xml", parse(_EMPTY_SLIDE), CONTENT_TYPE.PML_SLIDE)
    enlist(deck, slide_id, part, after)
    deck.slide_ids.insert(0 if after is None else deck.slide_ids.index(after) + 1, slide_id)
    return slide_id


def _fill(deck: Deck, slide_id: int, page: Page, tree: SlideTree, footer: str, used_ids: Collection[int] = ()) -> None:
    SlideWriter(deck, slide_id, used_ids).write(page, footer)
    if tree.notes is not None:
        write_notes(deck.package, deck.main_part, deck.slide_parts[slide_id], printable(tree.notes))
    deck.forget_snapshots()
