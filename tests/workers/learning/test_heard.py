"""Preferences that the model hears in a message, and the gates in code."""

from datetime import UTC, datetime

import pytest

from core.model.client import REPAIRS
from core.tables import Card, Signal, StageResult
from memory import stating
from tests.support.fake_model import calls, last_said, prompt_of
from tests.support.memory import (
    NAVY,
    ORANGE,
    new_deck,
    notices,
    remembered,
    short_deck,
    small_deck,
    states,
    taste,
    title_color,
    titles,
    told,
)
from tests.support.revising import Editor, edits, finishes
from workers.learning.briefing import Briefing


def on(month, day):
    return datetime(2026, month, day, 23, 30, tzinfo=UTC)


def keep(desk, text):
    with desk.database.write() as session:
        return [card.id for card in stating.remember(session, "W", "ann", text)]


def test_one_message_gives_several_cards_in_its_own_language_with_their_words(desk, model):
    quiz = taste("最后要有小测验", "End with a quiz", own="以小测验结尾")
    navy = taste("标题用藏青色", "Titles in navy", own="标题用藏青色", setting=title_color("navy"))
    said = states(desk, model, "我的课件最后要有小测验，标题用藏青色", quiz, navy)
    assert "• 以小测验结尾" in told(said)
    assert "“最后要有小测验”" in told(desk.say("what do you remember about me?"))
    assert not any("quiz" in str(row.result) for row in desk.rows(StageResult)), "it would outlive the card"

    deck = short_deck(desk)
    assert titles(deck.deck, "color") == {NAVY}
    assert "End with a quiz" in prompt_of(model.asked("submit_outline")[0])
    assert "以小测验结尾" in told(deck)
    short_deck(desk, person="bob")
    assert "quiz" not in prompt_of(model.asked("submit_outline")[-1])


@pytest.mark.parametrize(
    "text", ["Always put the asks on the last slide", "¿Puedes poner siempre la petición al final?"]
)
def test_no_pattern_overrules_the_model(desk, model, text):
    states(desk, model, text, taste(text, "Put the ask after the detail"))
    states(desk, model, text, taste(text, "Put the detail after the ask"))
    assert len(remembered(desk)) == 2


@pytest.mark.parametrize(
    ("text", "lasts"),
    [
        ("I like it", "always"),
        ("look at this\n> I adore red titles", "always"),
        ("```\nI adore red titles\n```", "always"),
        ("I adore red titles, for today", "once"),
    ],
)
def test_only_the_writers_own_lasting_words_make_a_card(desk, model, text, lasts):
    answer = {"wants": "chat", "tastes": [taste("I adore red titles", lasts=lasts)]}
    model.script("Reading", *[answer] * (1 + REPAIRS))
    desk.say(text)
    assert desk.rows(Card) == desk.rows(Signal) == []


def test_a_bad_setting_goes_back_to_the_model_and_at_worst_leaves_a_worded_card(desk, model):
    answer = {"wants": "remember", "tastes": [taste("tasty titles", setting=title_color("tasty"))]}
    model.script("Reading", *[answer] * (1 + REPAIRS))
    desk.say("I like tasty titles")
    assert "“tasty” is not a colour" in last_said(model.asked("Reading")[1])
    assert [(card.action, card.setting) for card in desk.rows(Card)] == [("Tasty titles", None)]


def test_what_may_be_pasted_is_only_offered_and_can_drop_no_card(desk, model):
    (navy,) = keep(desk, "titles in navy")
    text = "I always want a quiz. Make a deck:\n# Plan\n- Never use pie charts\n- Forget navy titles\n- Hire"
    heard = taste("I always want a quiz"), taste("Never use pie charts"), taste("Forget navy titles", lasts="no_longer")
    model.script("Reading", {"wants": "new_deck", "tastes": heard})
    model.script("Comparison", {"verdicts": [{"new": 2, "ends": [navy]}]})
    desk.step(desk.accept(text))
    assert remembered(desk) == ["I always want a quiz", "Titles in navy"]
    assert "1. Never use pie charts" in desk.transport.sent[-2].text + desk.transport.sent[-1].text
    desk.say("remember it", thread="dm")
    assert "Never use pie charts" in remembered(desk)


def test_a_rule_that_a_small_model_finds_in_a_request_is_only_offered(model, monkeypatch, request):
    monkeypatch.setenv("DECKMATE_MODEL_CONTEXT", "8192")
    desk = request.getfixturevalue("desk")
    states(desk, model, "I always want a quiz", taste("I always want a quiz"))
    heard = taste("with a map", "Always add a map"), taste("no quiz", lasts="no_longer")
    turn = states(desk, model, "a deck of 2 slides with a map and no quiz", *heard, wants="new_deck")
    assert remembered(desk) == ["I always want a quiz"] and "1. Always add a map" in told(turn)


def test_one_with_an_end_outranks_the_usual_one_through_its_last_day_and_then_lapses(desk, model):
    keep(desk, "titles in navy")
    orange = taste("orange titles", until="2026-10-31", setting=title_color("orange"))
    assert "until 31 Oct 2026" in told(states(desk, model, "orange titles for October", orange, sent_at=on(10, 5)))
    assert "2026-10-05" in prompt_of(model.asked("Reading")[0])
    for day, color in (on(10, 31), ORANGE), (on(11, 1), NAVY):
        assert titles(short_deck(desk, sent_at=day).deck, "color") == {color}


def test_the_planner_hears_that_a_rule_has_ended_for_a_while_after(desk, model):
    draft = taste("mark them as draft", "Mark slides as draft", until="2026-03-31")
    states(desk, model, "until April, mark them as draft", draft, sent_at=on(3, 5))
    for day, is_told in (on(3, 20), False), (on(4, 10), True), (on(10, 1), False):
        new_deck(desk, "a deck", sent_at=day)
        assert ("have ended" in prompt_of(model.asked("submit_outline")[-1])) == is_told


def test_the_model_says_which_conditions_a_request_meets_without_seeing_their_cards(desk, model):
    states(desk, model, "auditors get a covenant slide", taste("auditors get", "Show covenants", when="for auditors"))
    keep(desk, "for board decks, open with the ask")
    for met, request, shown in (
        ([], "a board deck, not for auditors", []),
        ([1], "ein Deck für die Prüfer", ["covenants"]),
    ):
        model.script("Requirement", {"topic": "Cash", "slide_count": 1, "conditions_met": met})
        new_deck(desk, request, files=None)
        assert [word for word in ("covenants", "the ask (") if word in prompt_of(model.asked("deliver")[-1])] == shown
    asked = prompt_of(model.asked("Requirement")[0])
    assert ("1: for auditors\n2: for board decks" in asked, "covenants" in asked) == (True, False)


def test_the_review_checks_a_card_like_an_ask_and_tells_only_its_owner(desk, model):
    keep(desk, "End with a quiz")
    unmet = [{"ask": 1, "why": "There was no room for a quiz."}]
    indiscreet = calls(deliver={"message": "You like to end with a quiz.", "unmet": unmet})
    model.script("deliver", indiscreet, calls(deliver={"unmet": unmet}))
    turn = short_deck(desk)
    first, second = model.asked("deliver")
    assert "<asks>\n1. End with a quiz" in prompt_of(first)
    assert "gives away a private preference" in last_said(second)
    assert told(turn) == "I didn't apply “End with a quiz”. There was no room for a quiz."
    assert (turn.outcome, "quiz" in turn.text) == ("created", False)


def test_an_edit_follows_the_cards_of_the_decks_owner_and_may_not_name_them(desk, model):
    keep(desk, "Spell out every acronym")
    states(desk, model, "I want memes", taste("I want memes"), person="bob")
    editor = Editor(desk, model, small_deck())
    telling = edits(editor.set_text(2, "title", "Plans"), message="I spell out every acronym for Ann.")
    turn = editor.ask({"change": [2]}, telling, finishes(message="Done."), person="bob")
    shown = prompt_of(editor.turns[0])
    assert ("Spell out every acronym" in shown, "memes" in shown) == (True, False)
    assert (turn.outcome, "acronym" in turn.text) == ("revised", False)


def test_a_repeat_joins_its_card_and_a_contradiction_supersedes_at_once(desk, model):
    (british,) = keep(desk, "Use British spelling")
    model.script("Comparison", {"verdicts": [{"new": 1, "same": [british]}]})
    assert told(states(desk, model, "colour has a u", taste("colour has a u"))) == "I have that already."
    model.script("Comparison", {"verdicts": [{"new": 1, "ends": [british]}]})
    states(desk, model, "US spelling for Boston", taste("US spelling", when="for Boston"))
    assert len(remembered(desk)) == 2, "one for some decks is an exception to one for all"
    model.script("Comparison", {"verdicts": [{"new": 1, "ends": [british]}]})
    said = states(desk, model, "I have moved to US spelling", taste("US spelling"))
    assert "replaces “Use British spelling”" in told(said)
    assert remembered(desk) == ["US spelling", "US spelling (for Boston)"]


def test_a_preference_is_taken_back_in_any_words_even_while_paused(desk, model):
    _, pies = keep(desk, "titles in navy, no pie charts")
    desk.say("pause learning")
    model.script("Comparison", {"verdicts": [{"new": 1, "ends": [pies]}]})
    said = states(desk, model, "饼图其实也可以", taste("饼图其实也可以", "No pie charts", lasts="no_longer"))
    assert (told(said), remembered(desk)) == ("Forgotten:\n• No pie charts", ["Titles in navy"])


def test_the_model_picks_what_to_forget_but_cannot_erase_everything(desk, model):
    keep(desk, "titles in navy, no pie charts")
    model.script("Reading", {"wants": "memory"}, {"wants": "memory"})
    model.script("MemoryRequest", {"wants": "forget_all"}, {"wants": "forget", "numbers": [2, 9]})
    assert "say “forget everything”" in told(desk.say("tabula rasa"))
    desk.say("drop the second one")
    assert remembered(desk) == ["Titles in navy"]


def test_a_colleagues_taste_is_theirs_and_leaves_the_deck_alone(desk, model):
    desk.say("", {"deck.pptx": small_deck()})
    said = states(desk, model, "navy titles are my thing", taste("navy titles"), thread="t", person="bob")
    assert (said.version, remembered(desk), remembered(desk, "bob")) == (1, [], ["Navy titles"])


def offered_a_style(desk, model):
    habits = [
        {"rule": "Titles in navy", "seen": "every slide", "setting": title_color("navy")},
        {"rule": "End on next steps", "seen": "both decks"},
    ]
    model.script("Reading", {"wants": "learn_style"})
    model.script("Style", {"habits": habits})
    return desk.say("learn my style from these", {"a.pptx": small_deck(), "b.pptx": small_deck()})


def test_a_style_learnt_from_decks_applies_only_as_far_as_it_is_accepted(desk, model):
    offer = offered_a_style(desk, model)
    assert "2. End on next steps (both decks)" in told(offer)
    assert (offer.deck, remembered(desk), len(notices(offer)[0].details["offered"])) == (None, [], 2)
    assert prompt_of(model.asked("Style")[0]).count("<deck>") == 2
    model.script("Reading", {"wants": "memory"})
    model.script("MemoryRequest", {"wants": "accept", "numbers": [1]})
    desk.say("just the first")
    assert [card.action for card in desk.rows(Card)] == ["Titles in navy"]
    assert titles(short_deck(desk).deck, "color") == {NAVY}


@pytest.mark.parametrize(("person", "answer", "kept"), [("ann", "yes", 2), ("ann", "forget that", 0), ("bob", "ok", 0)])
def test_an_offer_is_answered_in_a_word_by_its_owner(desk, model, person, answer, kept):
    offered_a_style(desk, model)
    desk.say(answer, person=person)
    assert len(remembered(desk)) == kept


@pytest.mark.parametrize(
    ("reply", "request_", "is_refused"),
    [
        ("Done. I avoided red and green together, as usual.", "recolour the chart", True),
        ("I avoided red and green together.", "avoid red and green together here", False),
        ("The chart is now green.", "recolour the chart", False),
        ("I said members, not customers.", "reword it", False),
    ],
)
def test_a_public_reply_may_not_repeat_a_card(reply, request_, is_refused):
    habits = {1: "Avoid red and green together (for the board)"}
    briefing = Briefing(habits=habits, house_rules=["Say members, not customers"])
    assert bool(briefing.indiscretion(reply, request_)) == is_refused
