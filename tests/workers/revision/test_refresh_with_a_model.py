"""Code begins a refresh, and the model finishes it."""

import pytest
from sqlalchemy import select

from core.tables import SlideRecord, Version
from slides.deck import Deck
from tests.support.fake_model import Raw, calls, last_said, prompt_of
from tests.support.revising import finishes
from tests.support.small_decks import NEW_REVENUE, REVENUE, deck_of, plotted
from workers.guard.figures import Provenance

DEPOTS = ("Depots", [["Depot", "Sales (£k)", "Budget (£k)"], ["Hull", "410", "400"], ["York", "290", "300"]])
STAFF = ("Staff", [["Team", "People"], ["Drivers", "140"], ["Office", "35"]])
CLOSE = "Depot,Budget,Actual\nHull,420000,385000\nYork,310000,330000"


def refresh(model, desk, sheet, *slides):
    model.script("Reading", {"wants": "refresh"})
    return desk.say("same deck, new numbers", {"deck.pptx": deck_of(*slides or [REVENUE]), "new.csv": sheet.encode()})


def edits(operation, support=None, **done):
    edit = {"operations": [{"slide": 256, **operation}], "support": support}
    return calls(edit=edit, finish={"untouched": "rest", **done})


def retitles(title, **support):
    return edits({"op": "set_text", "shape": 2, "text": title}, support)


def fills_in_sales(hull, york, **done):
    cells = {"op": "set_cells", "shape": 3, "row": 2, "column": 2, "cells": [[hull], [york]]}
    return edits(cells, {"cites": ["t1"]}, **done)


def test_a_file_that_matches_nothing_goes_to_the_editor_as_material(model, desk):
    model.script("finish", finishes(unmet=["Orders.csv has no regions."]))
    turn = refresh(model, desk, "Order,Units,Price\nA-1,17,250\nA-2,4,900")
    assert turn.outcome == "unchanged" and turn.text.startswith("I changed nothing.\n⚠️ Orders.csv has no regions.")
    assert not model.asked("Plan") and "A-2" in prompt_of(model.asked("finish")[0])


def test_a_false_headline_is_reworded_under_the_figure_check(model, desk):
    working = {"shown": "$3M", "formula": "47-44"}
    model.script("finish", retitles("Americas leads by $5M"), retitles("Americas leads by $3M", workings=[working]))
    turn = refresh(model, desk, NEW_REVENUE)

    first, second = model.asked("finish")
    assert "“Europe leads” may now be false" in prompt_of(first) and "$5M" in last_said(second)
    assert plotted(turn.deck, 1)[1] == {"Revenue": [44, 47, 21]}
    assert "“Europe leads” → “Americas leads by $3M”" in turn.text and "may now be false" not in turn.text
    assert "(B4)" in turn.text
    with desk.database.read() as session:
        (record,) = session.scalars(select(SlideRecord.record))
    assert "47-44, where 47 is from new.csv" in Provenance.model_validate(record["figures"]).explain()


def test_a_headline_that_code_can_disprove_is_reported_if_the_model_leaves_it(model, desk):
    model.script("finish", finishes(untouched="rest"))
    assert "“Europe leads” may now be false" in refresh(model, desk, NEW_REVENUE).text


def test_the_model_fills_what_code_could_not_match_and_the_rest_is_still_named(model, desk):
    unmet = ["The file has no staff numbers for slide 2."]
    model.script("finish", fills_in_sales("358", "330"), fills_in_sales("385", "330", unmet=unmet))
    turn = refresh(model, desk, CLOSE, DEPOTS, STAFF)

    first, second = model.asked("finish")
    assert "not matched: “Sales (£k)” in the table" in prompt_of(first) and "[v1s1t1]" in prompt_of(first)
    assert "Nothing in this call was applied" in last_said(second)
    (table,) = Deck(turn.deck).slides[0].with_role("table")
    assert [list(row) for row in table.rows[1:]] == [["Hull", "385", "420"], ["York", "330", "310"]]
    assert f"⚠️ {unmet[0]}" in turn.text and turn.text.startswith("I updated 4 figures")
    assert "Hull, Sales (£k): 410 → 385 (C2)" in turn.text and turn.text.endswith("Budget (£k): 300 → 310 (B3)")
    assert "Not matched, so left as it was:\n• Slide 2: the table\n\n" in turn.text


def test_the_numbers_are_delivered_even_if_the_model_gives_no_answer(model, desk):
    model.script("finish", *[Raw("No.")] * 3)
    turn = refresh(model, desk, NEW_REVENUE)
    assert turn.outcome == "revised" and "“Europe leads” may now be false" in turn.text


@pytest.fixture
def small_desk(model, monkeypatch, request):
    monkeypatch.setenv("DECKMATE_MODEL_CONTEXT", "8192")
    return request.getfixturevalue("desk")


def test_a_small_model_leaves_a_refresh_to_code(model, small_desk):
    turn = refresh(model, small_desk, NEW_REVENUE)
    assert plotted(turn.deck, 1)[1] == {"Revenue": [44, 47, 21]} and not model.asked("finish")


def test_a_figure_that_the_model_puts_back_is_not_listed_as_changed(model, desk):
    back = {"op": "set_cells", "shape": 3, "row": 2, "column": 3, "cells": [["400"]]}
    model.script("finish", edits(back, {"cites": ["v1s1t1"]}, file_name="Depots in May"))
    turn = refresh(model, desk, CLOSE, DEPOTS)
    assert turn.text.endswith("Changed:\n• Slide 1, York, Budget (£k): 300 → 310 (B3)")
    assert desk.rows(Version)[-1].stem == "depots-in-may"


def with_a_summary(*lines):
    return REVENUE, ("Summary", list(lines))


def rewords(*lines, **done):
    operation = {"op": "set_text", "slide": 257, "shape": 3, "text": "\n".join(lines)}
    return edits(operation, {"cites": ["t1", "s1t1"]}, **done)


def not_matched(turn):
    return turn.text.partition("Not matched")[2].partition("\n\n")[0]


def test_a_figure_that_the_model_has_accounted_for_is_not_listed_as_unmatched(model, desk):
    kept = [{"slide_number": 2, "shown": "96%"}, {"slide_number": 1, "shown": "$3M"}]
    done = finishes(untouched="rest", still_right=kept, unmet=["Slide 2 still has last month's $7M of rent."])
    model.script("finish", done)
    turn = refresh(model, desk, NEW_REVENUE, *with_a_summary("Our target is 96%", "Rent was $7M", "Fuel was $3M"))
    assert not_matched(turn).endswith("• Slide 2: $3M")


def test_a_figure_that_changed_is_not_found_inside_a_longer_one(model, desk):
    model.script("finish", rewords("Spare seats: 21", "Room for 1,290 people"))
    turn = refresh(model, desk, NEW_REVENUE, *with_a_summary("Spare seats: 90", "Room for 1,290 people"))
    assert not_matched(turn).endswith("• Slide 2: 1,290")
    assert "Slide 2, Spare seats: …: 90 → 21" in turn.text


def test_figures_of_two_unrelated_sentences_are_not_paired(model, desk):
    model.script("finish", rewords("Asia brought in $21M"))
    turn = refresh(model, desk, NEW_REVENUE, *with_a_summary("Rent was $7M"))
    assert "$7M → $21M" not in turn.text and "“Rent was $7M” → “Asia brought in $21M”" in turn.text


def test_a_doubt_about_a_figure_that_the_model_vouches_for_is_dropped(model, desk):
    slides = with_a_summary("The depot costs $35M")
    model.script("finish", finishes(untouched="rest", still_right=[{"slide_number": 2, "shown": "$35M"}]))
    turn = refresh(model, desk, NEW_REVENUE, *slides)
    assert "it still says $35M" in prompt_of(model.asked("finish")[0]) and "it still says" not in turn.text
