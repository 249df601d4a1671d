"""Find the arrangement and the scale at which a drawn slide holds its text."""

from collections.abc import Callable, Sequence
from functools import partial

from slides.compose.cards import draw_cards, draw_comparison, draw_figures, draw_quote
from slides.compose.divide import Item, divide
from slides.compose.page import Page
from slides.compose.pen import Pen
from slides.compose.sequences import process_across, process_down, timeline_across, timeline_down
from slides.content import Comparison, Items, KeyFigures, Quote
from slides.geometry import covered
from slides.scene import Block
from slides.snapshot import Box
from slides.template import Template

Diagram = KeyFigures | Comparison | Items | Quote
# A way to draw some items, which may decline by drawing nothing, and the most that it takes.
Arrangement = tuple[Callable[[Pen, Box, Sequence[Item]], list[Block]], int]

# Every arrangement is tried at the larger scales before any is tried at the smaller.
_SCALES = ((1, 0.9, 0.8), (0.7,))


def diagram_pages(slide: Diagram, template: Template, may_add_slides: bool) -> list[Page]:
    """No pages, if there is too much text for this kind of slide."""
    match slide:
        case KeyFigures():
            in_a_row, in_two = (partial(draw_figures, takeaway=slide.takeaway, row_count=count) for count in (1, 2))
            return _pages(slide.figures, [(in_a_row, 4), (in_two, 8)], template, may_add_slides)
        case Comparison():
            return _pages(slide.columns, [(partial(draw_comparison, takeaway=slide.takeaway), 4)], template, False)
        case Quote():
            return _pages([slide], [(lambda pen, area, quotes: draw_quote(pen, area, quotes[0]), 1)], template, False)
        case Items(kind="cards"):
            return _pages(slide.items, [(draw_cards, 8)], template, may_add_slides)
        case Items(kind="timeline"):
            return _pages(slide.items, [(timeline_across, 5), (timeline_down, 10)], template, may_add_slides)
        case _:
            steps = list(enumerate(slide.items, 1))
            return _pages(steps, [(process_across, 5), (process_down, 9)], template, may_add_slides)


def _pages(
    items: Sequence[Item], arrangements: Sequence[Arrangement[Item]], template: Template, may_add_slides: bool
) -> list[Page]:
    room = template.frame("title_only", "content")

    def draw(run: Sequence[Item]) -> list[Block]:
        for scales in _SCALES:
            for arrange, most in arrangements:
                for scale in scales if 0 < len(run) <= most else ():
                    blocks = arrange(Pen(template.look, room.unit, scale), room.inner, run)
                    blocks = [block for block in blocks if block.lines or block.fill]
                    if blocks and all(_fits(block, room.inner) for block in blocks):
                        return blocks
        return []

    drawings = [draw(items)]
    if not drawings[0] and may_add_slides:
        runs = divide(items, lambda run: bool(draw(run)))
        # A list is better than a slide for each item.
        drawings = [draw(run) for run in runs] if 2 * len(runs) <= len(items) else []
    return [Page("title_only", blocks=blocks) for blocks in drawings] if all(drawings) else []


def _fits(block: Block, room: Box) -> bool:
    return not block.lines or (covered(block.box, room) > 0.99 and block.holds_its_text())
