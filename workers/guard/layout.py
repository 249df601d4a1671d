"""Nothing may be newly off the page, overlapping, overflowing or unreadable. What was ugly already may stay so."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.translation import N_, tr
from core.translation.wording import about_slides
from slides.deck import Deck
from slides.diff import Comparison
from slides.fit import is_measured_exactly, overflow, takes_as_much_room
from slides.layout_check import Flaw, Kind, flaws_of
from slides.nouns import noun
from slides.snapshot import Box, Item, Slide
from workers.guard.faults import Code, Fault, Spot

_TOLERANCE_POINTS = 1
# Text is measured, not drawn, so an overlap or a contrast is worse only if it is clearly so.
_CLEARLY = 1.2
_CODES = {
    Kind.OVERFLOW: Code.OVERFLOW,
    Kind.OFF_PAGE: Code.OFF_PAGE,
    Kind.OVERLAP: Code.OVERLAP,
    Kind.EMPTY: Code.EMPTY_PLACEHOLDER,
    Kind.FAINT: Code.LOW_CONTRAST,
    Kind.TINY: Code.TINY_TEXT,
}
_OVERFLOW = N_("The {thing} on slide {number} would no longer fit. Try less, or smaller, text.")
_FURTHER = N_("the {thing} overflows its box further than it did.")
_ESTIMATED = " Its font's widths are only estimated, so a picture in which it fits overrules this."
_REMARKS = {
    Kind.OVERFLOW: N_("the {thing} now overflows its box."),
    Kind.OFF_PAGE: N_("the {thing} now runs off the slide."),
    Kind.OVERLAP: N_("the {thing} now overlaps the {other}."),
    Kind.EMPTY: N_("a placeholder is empty."),
    Kind.FAINT: N_("some text is now hard to read on its background."),
    Kind.TINY: N_("some text is now too small to read."),
}


def layout_faults(comparison: Comparison) -> Iterator[Fault]:
    before, after = comparison.before, comparison.after
    for slide in after.slide_ids if comparison.restyles_all else comparison.edited:
        flaws = flaws_of(after, slide)
        had = {}
        for origin in _origins(comparison, slide) if flaws else ():
            had = {flaw.key: flaw.amount for flaw in flaws_of(before, origin)}
            flaws = [flaw for flaw in flaws if flaw.key not in had or _is_worse(flaw, had[flaw.key], comparison)]
            pair = before.slide(origin), after.slide(slide)
            flaws = [flaw for flaw in flaws if flaw.key not in had or not _is_only_rewrapped(flaw, *pair)]
            if not flaws:
                break
        for flaw in flaws:
            yield _fault(comparison, after.slide(slide), flaw, had.get(flaw.key, 0))


def _is_worse(flaw: Flaw, was: float, comparison: Comparison) -> bool:
    # A new page size scales everything on the page.
    old, new = comparison.before.page, comparison.after.page
    scales = (new.width / old.width, new.height / old.height, 1)
    growth, shrinkage = max(scales), min(scales)
    match flaw.kind:
        case Kind.OVERFLOW | Kind.OFF_PAGE:
            return flaw.amount > was * growth + _TOLERANCE_POINTS
        case Kind.OVERLAP:
            return flaw.amount > was * growth**2 * _CLEARLY
        case Kind.FAINT:
            return flaw.amount * _CLEARLY < was
        case Kind.TINY:
            return flaw.amount < was * shrinkage - _TOLERANCE_POINTS / 2
    return False


def _is_only_rewrapped(flaw: Flaw, before: Slide, after: Slide) -> bool:
    """Whether it is an overflow of as much text in the same box. A comma can cost a line here that it won't there."""
    old, new = before.shape(flaw.item.id), after.shape(flaw.item.id)
    if flaw.kind is not Kind.OVERFLOW or old is None or new is None or not new.wraps or new.cells:
        return False
    return old.box == new.box and takes_as_much_room(old.paragraphs, new.paragraphs)


def _origins(comparison: Comparison, slide: int) -> Iterable[int]:
    """The earlier slides whose flaws this one may have: itself, or any that it is a copy or a half of."""
    before, after = comparison.before, comparison.after
    if slide in before.slide_parts:
        return [slide]
    copy, layout = after.slide(slide), _layout_part(after, slide)
    nearest_first = sorted(enumerate(before.slide_ids, 1), key=lambda pair: abs(pair[0] - copy.number))
    alike = (before.slide(other) for _, other in nearest_first if _layout_part(before, other) == layout)
    return (other.id for other in alike if _is_copy(copy, other))


def _layout_part(deck: Deck, slide: int) -> str | None:
    return deck.package.related(deck.slide_parts[slide], "slideLayout")


def _is_copy(copy: Slide, original: Slide) -> bool:
    shapes, others = ({(item.id, item.name) for item in slide.items} for slide in (copy, original))
    lines, other_lines = (set(slide.text.splitlines()) for slide in (copy, original))
    return len(shapes & others) > len(shapes) / 2 and (bool(lines & other_lines) or lines == other_lines)


def _fault(comparison: Comparison, slide: Slide, flaw: Flaw, was: float) -> Fault:
    other = _thing(slide, flaw.other) if flaw.other else ""
    thing = _thing(slide, flaw.item)
    remark = tr(_FURTHER if was and flaw.kind is Kind.OVERFLOW else _REMARKS[flaw.kind], thing=thing, other=other)
    refusal = tr(_OVERFLOW, thing=thing, number=slide.number)
    summary = refusal if flaw.kind is Kind.OVERFLOW else about_slides([slide.number], remark)
    # An overflow's amount is what must be saved to leave it no worse than it was.
    amount = flaw.amount - was if flaw.kind is Kind.OVERFLOW else flaw.amount
    spot = Spot.of(comparison, slide.id, flaw.item.id)
    is_estimate = _is_estimate(slide, flaw)
    problem = _problem(slide, flaw, amount) + (_ESTIMATED if is_estimate else "")
    return replace(spot.fault(_CODES[flaw.kind], problem, summary, amount), remark=remark, is_estimate=is_estimate)


def _is_estimate(slide: Slide, flaw: Flaw) -> bool:
    """Whether it comes of text that outruns its box, in a font whose widths we can only overestimate."""
    if flaw.kind not in (Kind.OVERFLOW, Kind.OVERLAP):
        return False
    shapes = (slide.shape(item.id) for item in (flaw.item, flaw.other) if item)
    lines = [line for shape in shapes if shape and overflow(shape, slide.page) for line in shape.paragraphs]
    return not all(is_measured_exactly(run.font) for line in lines for run in line.runs)


def _problem(slide: Slide, flaw: Flaw, amount: float) -> str:
    match flaw:
        case Flaw(Kind.OVERFLOW):
            return f"its text needs {amount:.0f} pt more room. Cut words, enlarge the box or use a smaller size."
        case Flaw(Kind.OFF_PAGE):
            page = f"{slide.page.width:.0f} × {slide.page.height:.0f}"
            return f"at {_sides(flaw.item.bounds)} it runs {amount:.0f} pt off the {page} page. Move or shrink it."
        case Flaw(Kind.OVERLAP, other=Item() as other, area=Box() as area):
            named = f"shape {other.id} “{other.name}”" if other.id > 0 else f"the template's picture “{other.name}”"
            size = f"{area.width:.0f} × {area.height:.0f} pt"
            return f"it overlaps {named} by {size}, at {_sides(area)}. Move or shrink one of them."
        case Flaw(Kind.FAINT, colors=(ink, ground)):
            return f"text in #{ink} on #{ground} has a contrast of {amount:.1f}. Choose colours that reach 4.5."
        case Flaw(Kind.TINY):
            return f"its text is {amount:g} pt, too small to read. Use a larger size, with fewer words if need be."
    return "this placeholder is empty, and shows its prompt in the editor. Fill it or delete it."


def _sides(box: Box | None) -> str:
    return str([round(side) for side in (box.left, box.top, box.width, box.height)] if box else [])


def _thing(slide: Slide, item: Item) -> str:
    shape = slide.shape(item.id)
    if item.id < 0:
        return noun("logo")
    return noun(shape.role if shape and shape.role != "body" else item.kind)
