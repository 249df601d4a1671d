"""Choose the size of a body's text, and the placeholders that its blocks fill."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from slides.blocks.base import Block, DoesNotFit
from slides.blocks.context import SMALLEST_STEP, Context
from slides.blocks.text import Text
from slides.design.model import Design, Layout
from slides.draw.frame import Frame
from slides.draw.shapes import Drawn, Graphic, Picture
from slides.layout.place import Placed, Placer
from slides.layout.tree import Split, blocks_in
from slides.snapshot import Box

Body = Sequence[Split | Block]
_STEP_FOR_SEVERAL = 2  # blocks that share a slide start no larger than this
_AIRY = 0.72  # the largest text is only for a body that needs no more than this share of its room
_SPARSE = 0.6  # a list that can't be spread over this share of its room is set on a panel


def layout_for(body: Body, design: Design) -> Layout:
    """The one with as many placeholders as the body can fill."""
    if design.columns and _are_two_texts(body):
        return design.columns
    fills = any(isinstance(block, Text) for _, block in blocks_in(body)) or _is_one_exhibit(body, design.content)
    return design.content if fills else design.title_only


def fit_body(
    body: Body, room: Box, layout: Layout, design: Design, context: Context, title_size: float
) -> list[Placed]:
    """In the largest text at which it sits well. Raises DoesNotFit if even the smallest is too large."""
    frames = _text_frames(body, layout, design, context.right_to_left)
    cramped: list[Placer] = []
    fault = DoesNotFit("It has no room.", "body")
    for trial in _trials(body, layout, design, context, title_size):
        try:
            placer = Placer(body, room, trial, frames)
            is_cramped = placer.size.ideal > room.height * (1 if trial.step else _AIRY)
            if is_cramped and trial.step < SMALLEST_STEP - 1 and not context.large_type:
                cramped.append(placer)
                continue
            if not design.follows_slides and _wants_panels(body, placer, room):
                return _on_panels(body, room, trial, frames) or placer.place()
            return _in_placeholder(placer.place(), body, layout)
        except DoesNotFit as error:
            fault = error
    # A block may fail in small text, and yet be drawn in a larger one.
    for placer in reversed(cramped):
        try:
            return _in_placeholder(placer.place(), body, layout)
        except DoesNotFit:
            continue
    raise fault


def _trials(body: Body, layout: Layout, design: Design, context: Context, title_size: float) -> Iterator[Context]:
    """From the largest text down, unless the context has its step already."""
    blocks = [block for _, block in blocks_in(body)]
    if context.step or context.large_type:
        yield context
        return
    first = _STEP_FOR_SEVERAL if len(blocks) > 1 else 0
    contexts = [replace(context, step=step) for step in range(first, SMALLEST_STEP + 1)]
    # Text must not outgrow the title.
    largest = max(title_size * 0.93, context.points(18))
    contexts = [trial for trial in contexts if trial.sizes.body <= largest]
    if len(blocks) == 1 and isinstance(blocks[0], Text) and layout.bodies:
        own = layout.bodies[0].size
        if own >= context.points(12) if design.follows_slides else context.points(18) <= own <= largest:
            yield replace(contexts[0], list_size=own, step=min(max(contexts[0].step, 1), SMALLEST_STEP - 2))
            contexts = [trial for trial in contexts[:-1] if trial.sizes.body < own] + contexts[-1:]
    yield from contexts


def _text_frames(body: Body, layout: Layout, design: Design, right_to_left: bool) -> dict[str, Frame]:
    """Every text is styled as the template's lists are, and the first ones get its placeholders."""
    paths = [path for path, block in blocks_in(body) if isinstance(block, Text)]
    holders = layout.bodies[::-1] if right_to_left else layout.bodies
    loose = replace(design.content.bodies[0], name="Text", placeholder=None)
    return dict.fromkeys(paths, loose) | dict(zip(paths, holders, strict=False))


def _are_two_texts(body: Body) -> bool:
    row = body[0] if len(body) == 1 else None
    return isinstance(row, Split) and row.type == "row" and [type(item) for item in row.items] == [Text, Text]


def _is_one_exhibit(body: Body, layout: Layout) -> bool:
    """A placeholder for text alone can't hold a chart, a table or a picture."""
    holder = layout.bodies[0].placeholder if layout.bodies else None
    kinds = [getattr(block, "type", "") for _, block in blocks_in(body)]
    return bool(holder and holder.type == "obj") and kinds in (["chart"], ["table"], ["picture"])


def _in_placeholder(placed: list[Placed], body: Body, layout: Layout) -> list[Placed]:
    if not _is_one_exhibit(body, layout):
        return placed
    shapes: list[Drawn] = list(placed[0].shapes)
    for index, shape in enumerate(shapes):
        if isinstance(shape, Graphic | Picture):
            shapes[index] = replace(shape, placeholder=layout.bodies[0].placeholder)
            break
    return [replace(placed[0], shapes=shapes)]


def _wants_panels(body: Body, placer: Placer, room: Box) -> bool:
    blocks = [block for _, block in blocks_in(body)]
    are_bare_texts = len(body) == 1 and all(isinstance(block, Text) and not block.tone for block in blocks)
    return are_bare_texts and placer.size.most < room.height * (_SPARSE if len(blocks) == 1 else 0.9)


def _on_panels(body: Body, room: Box, context: Context, frames: dict[str, Frame]) -> list[Placed] | None:
    """A few short points would leave most of the page blank."""
    try:
        return Placer([_toned(node) for node in body], room, context, frames).place()
    except DoesNotFit:
        return None


def _toned(node: Split | Block) -> Split | Block:
    if isinstance(node, Split):
        return node.model_copy(update={"items": [_toned(item) for item in node.items]})
    return node.model_copy(update={"tone": "muted"})
