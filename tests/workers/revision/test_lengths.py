"""How long a cut deck is, and what becomes of the slides that go. The model is scripted."""

import io

import pytest
from pptx.util import Inches

from slides.deck import Deck
from tests.support.decks import body, notes, saved, titles
from tests.support.office_work import add_slide, presentation
from tests.support.sources import picture
from workers.revision.binding.lengths import cutting
from workers.revision.contract import Unclear
from workers.revision.scene import Scene

COVER = ("Talk", "Trees")
LONG = Deck(saved(presentation(COVER, *[("Topic", "Words")] * 35)))


@pytest.mark.parametrize(
    ("request_", "words", "slides"),
    [
        ("I only have 1 hour", "1 hour", 60),
        ("cut it to half an hour", "half an hour", 30),
        ("they gave me a quarter of an hour", "15 minutes", 15),
        ("an hour and a half is all we get", "an hour and a half", 90),
        ("cut it to twenty-five minutes", "twenty-five minutes", 25),
        ("a 180 second pitch", "180 seconds", 3),
        ("halve it", "half", 18),
        ("cut it by a third", "a third", 24),
        ("make it 25% shorter", "25%", 27),
        ("cut 2 slides please", "2 slides", 34),
        ("I'm five minutes over", "5 minutes", 31),
        ("fewer than that: cut it from 36 slides to 10 slides", "10 slides", 10),
    ],
)
def test_a_length_says_what_stays_or_what_goes(request_, words, slides):
    assert cutting(words, Scene(LONG, LONG, request_)).length == slides


@pytest.mark.parametrize("request_", ["cut 40 slides", "cut it to 1 slide", "cut it down"])
def test_a_length_that_leaves_no_deck_is_asked_about(request_):
    with pytest.raises(Unclear):
        cutting(request_, Scene(LONG, LONG, request_))


def test_a_cut_picture_leaves_its_finding_and_caveat_in_the_notes(model, desk):
    deck = presentation(COVER, ("Method", "We logged streets"))
    slide = add_slide(deck, "Cooling is strongest on still nights", notes="Only 16 streets in each group.")
    slide.shapes.add_picture(io.BytesIO(picture()), Inches(1), Inches(2))
    add_slide(deck, "End", "Plant trees")
    model.script("Cut", {"keep": [2, 4]})
    turn = desk.say("cut it to 3 slides", {"talk.pptx": saved(deck)})
    assert notes(turn.deck, 2) == "Cooling is strongest on still nights\nOnly 16 streets in each group."


def test_a_hidden_slide_is_neither_counted_nor_moved_into_the_notes(model, desk):
    deck = presentation(COVER, ("Method", "Loggers"), ("Result", "Cooler"), ("End", "Plant"), ("Floor", "$30,000"))
    deck.slides[4]._element.set("show", "0")
    model.script("Cut", {"keep": [3, 4]})
    turn = desk.say("cut it to 3 slides", {"talk.pptx": saved(deck)})
    assert titles(turn.deck) == ["Talk", "Result", "End", "Floor"]
    assert [slide.number for slide in Deck(turn.deck).slides if "$30,000" in slide.text] == [4]


def test_an_agenda_keeps_a_line_while_one_of_its_slides_stays(model, desk):
    topics = ["Results", "Risks", "Hiring", "Budget", "Outlook", "Questions"]
    slides = [(title, "Words") for title in ["Results: Europe", "Results: Asia", *topics[1:]]]
    model.script("Cut", {"keep": [2, 3, 5, 6, 7, 8, 9]})
    turn = desk.say("cut it to 8 slides", {"talk.pptx": saved(presentation(COVER, ("Agenda", *topics), *slides))})
    assert "Results: Asia" not in titles(turn.deck) and body(turn.deck, 2) == topics
