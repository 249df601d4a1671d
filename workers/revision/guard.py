"""GUARD: apply a revision, and accept it only if the resulting file keeps the contract."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from core.text import listed, shorten, slides_named
from slides.check import package_faults
from slides.deck import Deck
from slides.fit import overflow
from slides.operations import Operation, ScaleText, occurrences
from slides.package import CONTENT_TYPES, relationships_part
from slides.patch import apply
from slides.snapshot import Shape, Slide
from workers.figures import KnownFigures
from workers.revision.contract import EVERY_PART, Contract, Direct, Part, Replacement, Rewrite, StyleChange
from workers.revision.selection import operations_for, shapes_in

_SHRINK_STEPS = (0.92, 0.85, 0.77, 0.7)
_SMALLEST_POINTS = 12
_TOLERANCE_POINTS = 1


class Refusal(Exception):
    """Why there is no new version, in words for the user and for the model's repair try."""


@dataclass(frozen=True)
class Revision:
    data: bytes
    changed_slides: list[int]
    remarks: list[str]


def carry_out(
    data: bytes, contract: Contract, worded: Mapping[int, Sequence[Operation]], known: KnownFigures | None = None
) -> Revision:
    """`worded` holds the model's operations for each slide, and `known` the figures that they may use."""
    before = Deck(data)
    direct = [operation for change in contract.changes for operation in operations_for(change, before)]
    revised = apply(data, [*direct, *(operation for operations in worded.values() for operation in operations)])
    revised, shrunk = _shrink_to_fit(before, revised, contract)
    after = Deck(revised)
    check(before, after, contract, known)
    changed = [
        after.slide(slide).number for slide in contract.hashes if _differs(before.slide(slide), after.slide(slide))
    ]
    remarks = [f"{slides_named(shrunk)}: I made the text smaller so that it fits."] if shrunk else []
    return Revision(revised, sorted(changed), remarks + list(_leftovers(before, after, contract)))


def carry_out_operations(data: bytes, operations: Sequence[Operation], known: KnownFigures | None = None) -> Revision:
    """Guard operations that were worked out elsewhere. Only the slides that they name may change."""
    slides = list(dict.fromkeys(operation.slide for operation in operations))
    contract = Contract.binding(Deck(data), [Direct(slides=slides, parts=[*EVERY_PART, "chart"])])
    return carry_out(data, contract, {s: [op for op in operations if op.slide == s] for s in slides}, known)


def check(before: Deck, after: Deck, contract: Contract, known: KnownFigures | None) -> None:
    """Judged from the two files alone, so it also catches a fault in our own operations."""
    if after.slide_ids != before.slide_ids:
        raise Refusal("The edit would have added, removed or moved slides.")
    touched = before.package.differences(after.package)
    if touched - _permitted_parts(before, after, contract):
        raise Refusal("The edit would have changed more of the file than you asked for.")
    if package_faults(after.package, touched) - package_faults(before.package, touched):
        raise Refusal("The edit would have damaged the file.")
    for slide in contract.hashes:
        old, new = before.slide(slide), after.slide(slide)
        _check_scope(old, new, contract.parts_of(slide))
        if overflowing := _newly_overflowing(old, new):
            raise Refusal(
                f"The {_name(overflowing[0])} on slide {new.number} would no longer fit. Try less, or smaller, text."
            )
        if known and (invented := known.unsourced(new.text)):
            raise Refusal(f"Slide {new.number} would have said {listed(invented[:3])}, for which I have no source.")
    _check_coverage(before, after, contract)


def _permitted_parts(before: Deck, after: Deck, contract: Contract) -> set[str]:
    permitted = {part for slide in contract.hashes for part in after.slide(slide).parts}
    for slide in [slide for slide in contract.hashes if "chart" in contract.parts_of(slide)]:
        charts = after.chart_parts(slide)
        permitted |= {CONTENT_TYPES, *before.package.reachable(charts), *map(relationships_part, charts)}
    first_notes = [slide for slide in contract.hashes if after.slide(slide).parts > before.slide(slide).parts]
    if first_notes:
        # A slide's first notes bring new parts, and the lists that name them.
        permitted |= set(after.package.names) - set(before.package.names)
        permitted |= {CONTENT_TYPES, *(relationships_part(after.slide_parts[slide]) for slide in first_notes)}
        if before.package.related(before.main_part, "notesMaster") is None:
            permitted |= {before.main_part, relationships_part(before.main_part)}
    return permitted


def _check_scope(old: Slide, new: Slide, parts: set[Part]) -> None:
    open_shapes = {shape.index for shape in shapes_in(old, list(parts))}
    strayed = old.frame_hash != new.frame_hash or ("notes" not in parts and old.notes != new.notes)
    pairs = zip(old.shapes, new.shapes, strict=False)
    if strayed or any(was.paragraphs != now.paragraphs for was, now in pairs if was.index not in open_shapes):
        raise Refusal(f"The edit would have changed more of slide {old.number} than you asked for.")


def _check_coverage(before: Deck, after: Deck, contract: Contract) -> None:
    for change in contract.changes:
        missed = []
        for slide in change.slides:
            old, new = before.slide(slide), after.slide(slide)
            if isinstance(change, Rewrite):
                done = not change.every_slide or _words(old, change.parts) != _words(new, change.parts)
            else:
                done = not isinstance(change, StyleChange) or _has_style(old, new, change)
            missed += [] if done else [old.number]
        if missed:
            raise Refusal(f"The change wasn't made on {slides_named(missed).lower()}. Try giving me the exact words.")


def _has_style(old: Slide, new: Slide, change: StyleChange) -> bool:
    for setting in change.settings:
        for shape in shapes_in(old, [setting.role]):
            lines = [
                p for p in new.shapes[shape.index].paragraphs if p.text and change.containing.lower() in p.text.lower()
            ]
            if setting.attribute == "size" and isinstance(setting.value, str):
                complies = not lines or new.shapes[shape.index].paragraphs != shape.paragraphs
            else:
                holders = (
                    lines
                    if setting.attribute == "align"
                    else [run for line in lines for run in line.runs if run.text.strip()]
                )
                complies = all(getattr(holder, setting.attribute) == setting.value for holder in holders)
            if not complies:
                return False
    return True


def _words(slide: Slide, parts: Sequence[Part]) -> list[str]:
    return [shape.text for shape in shapes_in(slide, parts)] + [slide.notes] * ("notes" in parts)


def _differs(old: Slide, new: Slide) -> bool:
    return (old.shapes, old.notes, old.charts) != (new.shapes, new.notes, new.charts)


def _newly_overflowing(old: Slide, new: Slide) -> list[Shape]:
    pairs = zip(old.shapes, new.shapes, strict=False)
    return [now for was, now in pairs if overflow(now, new.page) > overflow(was, old.page) + _TOLERANCE_POINTS]


def _shrink_to_fit(before: Deck, revised: bytes, contract: Contract) -> tuple[bytes, list[int]]:
    """The one repair that code can make. It is not made where the size itself was asked for."""
    after, scalings = Deck(revised), []
    styles = [change for change in contract.changes if isinstance(change, StyleChange)]
    sized = {
        slide for change in styles for slide in change.slides if any(s.attribute == "size" for s in change.settings)
    }
    for slide in [slide for slide in contract.hashes if slide not in sized]:
        old, new = before.slide(slide), after.slide(slide)
        for shape in _newly_overflowing(old, new):
            smallest = min(run.size for paragraph in shape.paragraphs for run in paragraph.runs)
            allowed = overflow(old.shapes[shape.index], old.page) + _TOLERANCE_POINTS
            for factor in [step for step in _SHRINK_STEPS if smallest * step >= _SMALLEST_POINTS]:
                if (
                    overflow(replace(shape, paragraphs=tuple(p.scaled(factor) for p in shape.paragraphs)), new.page)
                    <= allowed
                ):
                    scalings.append(ScaleText(slide, shape.index, factor))
                    break
    shrunk = [after.slide(scaling.slide).number for scaling in scalings]
    return apply(revised, scalings) if scalings else revised, shrunk


def _leftovers(before: Deck, after: Deck, contract: Contract) -> Iterator[str]:
    """What the user may expect to have changed, but did not."""
    for change in contract.changes:
        if isinstance(change, Replacement):
            slides = (after.slide(slide) for slide in change.slides)
            if fixed := [slide.number for slide in slides if occurrences(slide.fixed_text, change.old, change.new)]:
                where = slides_named(fixed).lower()
                yield f"“{shorten(change.old, 60)}” is still inside a chart or diagram on {where}, which I can't edit."
    renamed = {before.slide(s).title for s in contract.hashes if before.slide(s).title != after.slide(s).title}
    # An agenda comes early, and reading no further keeps an edit to a long deck quick.
    for slide in map(after.slide, after.slide_ids[:3] if renamed else []):
        for line in sorted(renamed & {p.text for shape in slide.with_role("body") for p in shape.paragraphs if p.text}):
            yield f"Slide {slide.number} still lists “{shorten(line, 60)}”."


def _name(shape: Shape) -> str:
    return "text" if shape.role == "body" else shape.role
