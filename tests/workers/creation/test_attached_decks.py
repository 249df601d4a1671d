"""A new deck can have an attached deck's slide word for word, and nothing else of a template's."""

import pytest

from slides.deck import Deck
from tests.support.decks import foreign_deck, parts
from tests.support.editing import changed
from tests.support.fake_model import calls, last_said, prompt_of
from tests.support.making import text, writes

WORRIES = 261
PITCH = changed(
    foreign_deck(),
    {"op": "set_footers", "slides": "all", "text": "Prepared for Orchard"},
    {"op": "set_notes", "slides": [WORRIES], "text": "Ask Hester who signs"},
)


def make(desk, model, role, *plans, first="North leads", pitch=PITCH):
    model.script("Reading", {"wants": "new_deck", "files": [{"file": "pitch.pptx", "role": role}]})
    model.script("submit_outline", *plans)
    model.script("write_slides", *[writes(first, text("South fell"))] * 3)
    return desk.say("a new pitch, ending on the same worries", {"pitch.pptx": pitch})


def copying(name, **more):
    slides = [{"title": "North leads", "kind": "list"}, {"title": "Worries", "kind": "list", "copy_of": name}]
    return calls(submit_outline={"title": "For Globex", "slides": slides, **more})


@pytest.mark.parametrize("role", ["template", "source"])
def test_its_slide_is_copied_under_the_new_decks_footer(desk, model, role):
    turn = make(desk, model, role, copying("a1s9"), copying("a1s6"))
    first, second = model.asked("submit_outline")
    assert "a1s6: Worries" in prompt_of(first) and "a1s9 is no slide" in last_said(second)
    copy = Deck(turn.deck).slides[1]
    assert copy.with_role("body")[0].text == "Rent in Leeds\nLate frames\nWet summer"
    assert "For Globex" in [shape.text for shape in copy.with_role("footer")]
    assert ("Hester" in copy.notes) == (role == "source")
    assert not any(b"Orchard" in part for part in parts(turn.deck).values())


def test_a_templates_figures_are_no_evidence(desk, model):
    turn = make(desk, model, "template", copying("a1s6"), first="Sales rose 12%")
    assert "Sales rose 12%" in prompt_of(model.asked("submit_outline")[0])
    assert Deck(turn.deck).slides[0].title == "Sales rose [figure needed]"


def test_the_planner_sees_a_templates_footer_and_may_keep_one(desk, model):
    turn = make(desk, model, "template", copying("a1s6", footer="Confidential"))
    assert "[footer] Prepared for Orchard" in prompt_of(model.asked("submit_outline")[0])
    assert all("Confidential" in [one.text for one in slide.with_role("footer")] for slide in Deck(turn.deck).slides)


def test_a_slide_with_no_footer_of_its_own_gets_the_decks(desk, model):
    turn = make(desk, model, "template", copying("a1s6"), pitch=foreign_deck())
    assert "For Globex" in [shape.text for shape in Deck(turn.deck).slides[1].with_role("footer")]
