"""Render a few slides, and fail on any fault in their layout."""

from slides.content import DeckContent
from slides.deck import Deck
from slides.layout_check import layout_faults
from slides.render import render
from templates.catalogue import DEFAULT, load_template


def rendered(*slides, template=None, **options):
    result = render(DeckContent(title="Test", slides=list(slides)), template or load_template(DEFAULT), **options)
    assert layout_faults(Deck(result.data)) == []
    return result
