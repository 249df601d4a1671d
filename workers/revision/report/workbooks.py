"""Say where an edit parted a chart from the workbook that it was linked to."""

from core.translation import N_, tr
from core.translation.wording import about_slides
from slides.deck import Deck
from slides.diff import Comparison

_UNLINKED = N_("the chart now holds its own data, and no longer updates from its linked workbook.")


def cut_workbook_links(before: Deck, after: Deck) -> list[str]:
    """Refreshing from the link would have brought the old data back."""
    cut = []
    for slide in Comparison(before, after).edited:
        unlinked = set(_charts(after, slide)) - _linked_charts(after, slide)
        if slide in before.slide_parts and unlinked & _linked_charts(before, slide):
            cut.append(after.number_of(slide))
    return [f"⚠️ {about_slides(cut, tr(_UNLINKED))}"] if cut else []


def _charts(deck: Deck, slide: int) -> list[str]:
    return deck.package.all_related(deck.slide_parts[slide], "chart")


def _linked_charts(deck: Deck, slide: int) -> set[str]:
    links = ((chart, link) for chart in _charts(deck, slide) for link in deck.package.relationships(chart))
    return {chart for chart, link in links if link.address and link.kind != "hyperlink"}
