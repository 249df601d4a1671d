"""Only what the contract declares may change."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from core.translation import N_, tr
from slides.diff import Aspect, Comparison, Difference
from slides.snapshot import SLIDE_LINK, Box, Chart
from workers.guard.contract import Contract
from workers.guard.faults import Code, Fault, Spot

_TEXT = (Aspect.WORDS, Aspect.NOTES, Aspect.ALT_TEXT)
_OF_MASTERS = (Aspect.MASTERS, Aspect.PAGE_SIZE, Aspect.PROPERTIES)
_STRAYED = N_("The edit would have changed more of the file than you asked for.")


def scope_faults(comparison: Comparison, contract: Contract, locked: Collection[int] = ()) -> Iterator[Fault]:
    """Locked slides are left to the check of locks."""
    yield from _of_the_list(comparison, contract, locked)
    yield from _of_the_deck(comparison, contract)
    for slide in comparison.rewritten:
        if not contract.opens(slide) and slide not in locked:
            yield from _of_slide(comparison, slide, text_is_open=slide in contract.text_slides)


def own_changes(comparison: Comparison, slide: int) -> list[Difference]:
    """How a slide differs, but for its place in the deck and its links to slides that have gone."""
    dead_links = [f"{SLIDE_LINK}{gone}" for gone in comparison.removed]
    changes = []
    for difference in comparison.of_slide(slide):
        follows = difference.aspect is Aspect.LINK and difference.old in dead_links
        if difference.aspect is not Aspect.SLIDE and not follows:
            changes.append(difference)
    return changes


def aspects_named(changes: list[Difference]) -> str:
    return ", ".join(dict.fromkeys(change.aspect.replace("_", " ") for change in changes))


def _of_the_list(comparison: Comparison, contract: Contract, locked: Collection[int]) -> Iterator[Fault]:
    for slide in [] if contract.add else comparison.added:
        problem = "it is new, but the contract has no `add`."
        yield Spot.of(comparison, slide).fault(Code.SLIDE_ADDED, problem, tr("The edit would have added a slide."))
    for slide in comparison.removed:
        if not (contract.remove and contract.opens(slide)) and slide not in locked:
            spot = Spot.of(comparison, slide)
            problem = "it was deleted, which needs `remove` in the contract and its id in `slides`."
            yield spot.fault(
                Code.SLIDE_REMOVED, problem, tr("The edit would have deleted slide {number}.", number=spot.number)
            )
    for slide in [] if contract.move else sorted(comparison.moved)[:1]:
        problem = "the slides' order changed, but the contract has no `move`."
        yield Spot.of(comparison, slide).fault(Code.SLIDE_MOVED, problem, tr("The edit would have moved slides."))


def _of_the_deck(comparison: Comparison, contract: Contract) -> Iterator[Fault]:
    faults: dict[Code, Fault] = {}
    for difference in comparison.differences:
        aspect = difference.aspect
        if aspect is Aspect.PROPERTIES and contract.slides == "all":
            # What changes on every slide, such as a name or a period, is often in the file's title too.
            continue
        if (difference.in_template or aspect in _OF_MASTERS) and not contract.master:
            code, problem = Code.MASTER_CHANGED, f"{aspects_named([difference])} changed, which needs `master`"
        elif aspect is Aspect.THEME and not contract.theme:
            code, problem = Code.THEME_CHANGED, "the theme changed, which needs `theme`"
        elif aspect is Aspect.SECTIONS and not (contract.move or contract.master):
            code, problem = Code.SLIDE_MOVED, "the sections changed, which needs `move`"
        elif aspect is Aspect.FILE and not contract.master:
            code, problem = Code.FILE_CHANGED, f"the part {difference.detail} changed, which needs `master`"
        else:
            continue
        spot = Spot.of(comparison, difference.slide, difference.shape)
        faults.setdefault(code, spot.fault(code, f"{problem} in the contract.", tr(_STRAYED)))
    yield from faults.values()


def _of_slide(comparison: Comparison, slide: int, text_is_open: bool) -> Iterator[Fault]:
    changes = own_changes(comparison, slide)
    if text_is_open:
        reworded = {change.shape for change in changes if change.aspect is Aspect.WORDS}
        changes = [change for change in changes if not _is_of_text(comparison, change, change.shape in reworded)]
    if not changes:
        return
    spot, what = Spot.of(comparison, slide, changes[0].shape), aspects_named(changes)
    if text_is_open:
        problem = f"the contract lets only this slide's words change, but these did too: {what}."
        summary = tr("The edit would have changed more of slide {number} than you asked for.", number=spot.number)
        yield spot.fault(Code.MORE_THAN_TEXT, problem, summary)
    else:
        problem = f"the slide is not in the contract, but these changed: {what}."
        summary = tr("The edit would have changed slide {number}, which you didn't ask for.", number=spot.number)
        yield spot.fault(Code.SLIDE_OUT_OF_SCOPE, problem, summary)


def _is_of_text(comparison: Comparison, change: Difference, is_reworded: bool) -> bool:
    """New words bring their own emphasis and links, and a box that fits its text grows with them."""
    match change:
        case Difference(Aspect.STYLE | Aspect.LINK):
            return is_reworded
        case Difference(Aspect.PLACE, Box() as old, Box() as new, slide=int(slide), shape=int(shape)):
            text = comparison.after.slide(slide).shape(shape)
            return is_reworded and bool(text and text.grows) and (old.left, old.width) == (new.left, new.width)
        case Difference(Aspect.CHART, Chart() as old, Chart() as new):
            return _drawing(old) == _drawing(new)
    return change.aspect in _TEXT


def _drawing(chart: Chart) -> object:
    """What a chart shows, whatever its labels say."""
    series = [replace(one, name="", typed_labels=()) for one in chart.series]
    lines, marks = [line.value for line in chart.references], [(mark.start, mark.end) for mark in chart.marks]
    return (
        chart.kind,
        chart.stacking,
        chart.totals,
        chart.stack_totals,
        chart.losses,
        chart.shading,
        lines,
        marks,
        series,
        chart.has_legend,
    )
