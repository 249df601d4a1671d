"""Tell people where figures came from: briefly in a new slide's notes, and in the reply where they need checking."""

from collections import defaultdict
from collections.abc import Mapping

from core.filenames import is_deck_name
from core.translation import N_, tr, tr_count
from core.translation.wording import about_slides, comma_separated
from slides.deck import Deck
from slides.edit import apply
from slides.matching import occurrences
from slides.operations.set_notes import SetNotes
from workers.guard.figures import Verdict
from workers.sources.material import MESSAGE, Material
from workers.sources.numbers import figures_in

_MOST_SLIDES, _MOST_ON_A_SLIDE = 6, 5
_WARNINGS = {
    "from_picture": N_("Check these, read from a picture: {figures}."),
    "spelt_out": N_("Check these, which your source gives in words: {figures}."),
    "general_knowledge": N_("Check these, from general knowledge: {figures}."),
    "proposed": N_("Check these, my proposals: {figures}."),
    "no_claim": N_("Check these, only illustrative: {figures}."),
    "worked": N_("Check these, worked out from unchecked figures: {figures}."),
}
_UNDER_ANOTHER_LABEL = N_("Check these, whose labels I couldn't match to the source: {figures}.")


def with_source_notes(data: bytes, verdicts: Mapping[int, Verdict]) -> bytes:
    notes = {slide: verdict.provenance.source_note() for slide, verdict in verdicts.items()}
    operations = [SetNotes(slides=[s], text=f"Source: {note}", append=True) for s, note in notes.items() if note]
    return apply(data, operations) if operations else data


def figures_to_check(deck: Deck, verdicts: Mapping[int, Verdict]) -> list[str]:
    """A line for each kind of figure that no source bears out."""
    by_kind: dict[str, dict[int, list[str]]] = defaultdict(lambda: defaultdict(list))
    for slide in filter(verdicts.__contains__, deck.slide_ids):
        for figure in verdicts[slide].to_check:
            by_kind[figure.kind][deck.number_of(slide)].append(figure.shown)
    return [
        "🔎 " + tr(_WARNINGS.get(kind, _UNDER_ANOTHER_LABEL), figures=_by_slide(found))
        for kind, found in by_kind.items()
    ]


def drawn_from_old_decks(deck: Deck, verdicts: Mapping[int, Verdict], material: Material) -> list[str]:
    """A line for each deck that is one source among others, as it may carry over what was said to someone else."""
    sources = list(dict.fromkeys(section.source for section in material.sections if section.source != MESSAGE))
    if len(sources) < 2:
        return []
    lines = []
    for old in filter(is_deck_name, sources):
        numbers = [
            deck.number_of(slide)
            for slide, verdict in verdicts.items()
            if any(citation.source == old for citation in verdict.provenance.citations)
        ]
        if numbers:
            remark = tr("drawn from {deck}, so check for names and prices that were meant for others.", deck=old)
            lines.append(about_slides(numbers, remark))
    return lines


def _by_slide(found: Mapping[int, list[str]]) -> str:
    numbers = list(found)
    parts = [
        tr("{figures} (slide {number})", figures=_some(found[number]), number=number)
        for number in numbers[:_MOST_SLIDES]
    ]
    if rest := numbers[_MOST_SLIDES:]:
        parts.append(
            tr_count(
                "and those on slide {numbers}",
                "and those on slides {numbers}",
                len(rest),
                numbers=comma_separated(rest),
            )
        )
    return "; ".join(parts)


def _some(figures: list[str]) -> str:
    figures = _distinct(figures)
    shown, more = comma_separated(figures[:_MOST_ON_A_SLIDE]), len(figures) - _MOST_ON_A_SLIDE
    if more <= 0:
        return shown
    return tr_count("{items} and {count} other", "{items} and {count} others", more, items=shown)


def _distinct(figures: list[str]) -> list[str]:
    """Of "4.2M" and "4.2 million", the first. Of "3–21 Feb" and "21 Feb", the longer."""
    kept: dict[object, str] = {}
    for text in figures:
        if amount := next((one for one in figures_in(text) if one.text == text), None):
            kept.setdefault((amount.readings or text, amount.unit), text)
        elif not any(other != text and occurrences(other, text) for other in figures):
            kept[text] = text
    return list(kept.values())
