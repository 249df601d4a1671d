"""Steps that add, remove, move or reshape whole slides."""

import itertools
import re

from core.text import listed
from slides import operations as op
from slides.editing.layouts import layout_names
from workers.revision.binding.finding import folded, place_of, slides_of
from workers.revision.contract import Change, Direct, Unclear
from workers.revision.scene import Scene
from workers.revision.vocabulary import AddSlide, Place, Text, Whole

_FIRST_SLIDE_ID = 256


class Rearrangement:
    """Each step's numbers mean the deck as the author saw it, whatever the steps before it did."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._order = scene, list(scene.deck.slide_ids)
        highest = max([_FIRST_SLIDE_ID - 1, *self._order, *scene.seen.slide_ids])
        self._fresh = itertools.count(highest + 1)

    def change(self, step: Whole | Place | AddSlide | Text) -> Change:
        slides = [] if isinstance(step, AddSlide) else slides_of(step.slides, self._scene)
        if set(slides) - set(self._order):
            raise Unclear("That would both remove a slide and keep it. What should happen to it?")
        operations = self._operations(step, slides)
        self._order = op.order_after(self._order, operations)
        if not self._order:
            raise Unclear("That would leave the deck with no slides. Which ones should go?")
        # Copying a slide leaves it as it is.
        targets = [] if step.do == "copy_slide" else slides
        return Direct(slides=targets, every_slide=True, operations=list(operations))

    def _operations(self, step: Whole | Place | AddSlide | Text, slides: list[int]) -> list[op.SlideOperation]:
        match step:
            case AddSlide():
                return [op.InsertSlide(next(self._fresh), self._after(step.to, []), step.title, tuple(step.bullets))]
            case Place(do="move_slide"):
                return _lined_up(slides, self._after(step.to, slides))
            case Place():
                copies = [op.DuplicateSlide(slide, next(self._fresh)) for slide in slides]
                after = self._after(step.to, []) if step.to else slides[-1]
                return [*copies, *_lined_up([copy.copy for copy in copies], after)]
            case Text():
                return [op.SetLayout(slide, self._layout(step.text, slide)) for slide in slides]
            case Whole(do="delete_slide"):
                return [op.DeleteSlide(slide) for slide in slides]
            case Whole(do="split_slide"):
                return [op.SplitSlide(slide, next(self._fresh)) for slide in slides]
            case Whole(do="merge_slides") if len(slides) > 1:
                return [op.MergeSlides(slides[0], other) for other in slides[1:]]
            case Whole(do="swap_slides") if len(slides) == 2:
                first, second = sorted(slides, key=self._order.index)
                before_first, before_second = self._before(first, []), self._before(second, [])
                moves: list[op.SlideOperation] = [op.MoveSlide(second, before_first)]
                return moves if before_second == first else [*moves, op.MoveSlide(first, before_second)]
        raise Unclear("Which two slides do you mean?")

    def _after(self, place: str, moving: list[int]) -> int | None:
        """The slide to follow, or None to come first."""
        place, staying = folded(place), [slide for slide in self._order if slide not in moving]
        if place in ("start", "first", "beginning") or not staying:
            return None
        if place in ("end", "last", "", f"before {self._scene.length + 1}", "after end"):
            return staying[-1]
        if position := re.fullmatch(r"(?:slide |position )?(\d{1,4})", place):
            return [None, *staying][min(max(int(position[1]) - 1, 0), len(staying))]
        side, _, other = place.partition(" ")
        anchor = slides_of(other, self._scene)[0]
        if side not in ("before", "after") or anchor not in staying:
            raise Unclear("Where should it go? Tell me which slide it should follow.")
        return anchor if side == "after" else self._before(anchor, moving)

    def _before(self, slide: int, moving: list[int]) -> int | None:
        return next((other for other in reversed(self._order[: self._order.index(slide)]) if other not in moving), None)

    def _layout(self, name: str, slide: int) -> str:
        layouts = dict(reversed(layout_names(self._scene.deck, slide).items()))
        place = place_of(
            re.sub(r"[-_]", " ", name).removesuffix("s"), [re.sub(r"[-_]", " ", n).removesuffix("s") for n in layouts]
        )
        if place is None:
            raise Unclear(f"Which layout do you mean? This deck has {listed(f'“{n}”' for n in list(layouts)[:14])}.")
        return list(layouts.values())[place]


def _lined_up(slides: list[int], after: int | None) -> list[op.SlideOperation]:
    return [op.MoveSlide(slide, previous) for slide, previous in zip(slides, [after, *slides], strict=False)]
