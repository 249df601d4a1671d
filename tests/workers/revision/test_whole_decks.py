"""A deck cut down, translated, or redone for another client. The model is scripted."""

import re

import pytest

from core.tables import Version
from slides.deck import Deck
from slides.editing.deck_wide import parts_mentioning
from tests.support import office_work
from tests.support.decks import body, opened, saved, titles
from tests.support.fake_model import last_said, prompt_of
from tests.support.revising import Editor, edits, finishes

PITCH = {"pitch.pptx": office_work.acme_pitch()}


def upload(deck):
    return {"talk.pptx": saved(deck)}


def test_every_form_of_the_old_name_goes_and_the_old_price_is_named(desk):
    desk.say("lock slide 6", PITCH)
    turn = desk.say("redo this for Globex instead of Acme")
    deck = Deck(turn.deck)
    assert deck.slides[0].title == "Tidewater for Globex" and office_work.LEGAL in deck.slides[5].text
    assert list(parts_mentioning(deck.package, "Acme")) == ["ppt/slides/slide6.xml"]
    assert turn.text.startswith(
        "Slides 1, 2, 4 and 5: “Acme Corp” and “Acme” → “Globex”\n“Acme” is still on slide 6, because of the lock"
    )
    assert "Slide 5: the text or notes still say $48,000." in turn.text


@pytest.mark.parametrize(
    ("old", "line", "redone", "doubt"),
    [
        ("Next plc", "Next steps", "Next steps", "Next"),
        ("Sprint Corp", "Sprint goals for each sprint", "Sprint goals for each sprint", "Sprint"),
        ("Acme", "Acme Co-innovation lab", "Globex Co-innovation lab", None),
        ("Acme Ltd", "Acme runs trucks", "Globex runs trucks", None),
        ("Northwind Traders", "Northwind runs trucks", "Northwind runs trucks", "Northwind"),
        ("First Capital Bank", "We start with the first depot", "We start with the first depot", None),
    ],
)
def test_a_word_that_may_not_mean_the_client_is_left_and_named(desk, old, line, redone, doubt):
    deck = office_work.presentation((f"Pitch for {old}", "Proposal"), ("Plan", line))
    turn = desk.say(f'redo this for Globex instead of "{old}"', upload(deck))
    assert (titles(turn.deck)[0], body(turn.deck, 2)) == ("Pitch for Globex", [redone])
    assert re.findall(r"“(\w+)” is still", turn.text) == ([doubt] if doubt else [])
    if doubt:
        advice = re.search("say: (.*)", turn.text)[1]
        assert body(desk.say(advice).deck, 2)[0].startswith("Globex ")


@pytest.fixture
def editor(desk, model):
    editor = Editor(desk, model, PITCH["pitch.pptx"])
    desk.say("lock slide 6")
    return editor


def test_a_cut_keeps_slides_as_they_are_and_moves_the_rest_to_their_notes(editor):
    cut = {"op": "delete_slides", "slides": [editor.id(3), editor.id(4)], "into_notes": True}
    turn = editor.ask({"change": "all", "remove": True}, edits(cut, untouched="rest"))
    heard = Deck(turn.deck).slides[1]
    assert titles(turn.deck) == ["Tidewater for Acme Corp", "What we heard from Acme", "Pricing", "Legal notice"]
    assert "Every parcel is tracked" in heard.notes and heard.shapes == editor.deck.slides[1].shapes
    assert turn.text.startswith("Removed what was slides 3 and 4") and "⚠️" not in turn.text


def test_a_translation_may_reformat_a_figure_but_not_change_it(editor):
    wrong, right = (editor.set_text(5, "body", f"Acme zahlt {price} $ im Jahr") for price in ("84.000", "48.000"))
    turn = editor.ask({"change": [5], "translate_into": "de"}, edits(wrong), edits(right))
    assert "84.000" in last_said(editor.turns[1]) and body(turn.deck, 5) == ["Acme zahlt 48.000 $ im Jahr"]


def test_a_lost_caveat_goes_back_unless_firmer_words_were_asked_for(editor):
    editor.desk.say("change the title of slide 3 to “Night routes may reduce fuel use”")
    firmer = editor.set_text(3, "title", "Night routes reduce fuel use")
    assert editor.ask({"change": [3]}, edits(firmer), finishes(unmet=["It needs its caveat."])).outcome == "unchanged"
    assert "Keep its caveat" in last_said(editor.turns[1])
    assert editor.ask({"change": [3]}, edits(firmer, support={"drops_caveats": True})).outcome == "revised"


def test_what_is_left_of_the_old_client_is_shown_to_the_model_and_then_the_person(editor):
    names = [{"op": "replace", "old": old, "new": "Globex"} for old in ("Acme Corp", "Acme")]
    done = {"new_client": {"old": "Acme Corp", "new": "Globex"}, "untouched": "rest"}
    plan, notes = {"change": "all", "design": True}, {"call.md": office_work.CALL_NOTES}
    turn = editor.ask(plan, edits(*names, **done), finishes(**done), files=notes)
    assert "220 trucks" in prompt_of(editor.turns[0])
    assert "$48,000" in last_said(editor.turns[1]) and "still say $48,000" in turn.text
    assert "“Acme” is still on slide 6" in turn.text


def test_a_price_that_the_model_vouches_for_is_no_leftover(editor):
    client = {"old": "Acme Corp", "new": "Globex", "same_amounts": ["$48,000"]}
    done = {"new_client": client, "untouched": "rest"}
    rename = edits({"op": "replace", "old": "Acme Corp", "new": "Globex"}, **done)
    turn = editor.ask({"change": "all", "design": True}, rename, finishes(**done))
    assert turn.outcome == "revised" and "still say" not in last_said(editor.turns[-1]) + turn.text


@pytest.mark.parametrize(("name", "stem"), [("", "acme-pitch"), ("Globex pitch.pptx", "globex-pitch")])
def test_a_file_named_for_the_old_client_is_renamed_or_pointed_out_and_keeps_its_locks(editor, name, stem):
    editor.desk.say("", {"acme-pitch.pptx": office_work.edited_by_hand(editor.data, 3, "Our routes")})
    editor.desk.say("lock slide 6")
    done = {"new_client": {"old": "Acme Corp", "new": "Globex"}, "untouched": "rest", "file_name": name}
    rename = edits({"op": "replace", "old": "Acme Corp", "new": "Globex"}, **done)
    turn = editor.ask({"change": "all", "design": True}, rename, finishes(**done))
    assert editor.desk.rows(Version)[-1].stem == stem
    assert ("The file's name still says “Acme”" in turn.text) == (not name)
    assert "locked" in editor.desk.say("delete slide 6").text
    editor.desk.say("undo")
    assert "locked" in editor.desk.say("delete slide 6").text


def test_a_change_to_every_slide_may_reach_the_files_title_which_the_model_is_shown(editor):
    rename = edits({"op": "replace", "old": "Acme Corp", "new": "Globex"}, untouched="rest")
    title = opened(editor.data).core_properties.title
    turn = editor.ask({"change": "all"}, rename, finishes(untouched="rest"))
    assert "Acme Corp" in title and f'File properties: title "{title}"' in prompt_of(editor.turns[0])
    assert opened(turn.deck).core_properties.title == title.replace("Acme Corp", "Globex")
