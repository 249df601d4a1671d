"""Figures and slides from earlier threads, in new decks and in edits."""

from datetime import UTC, datetime
from functools import cache

import pytest

from core.tables import Recollection, SlideRecord, Stage, StageResult
from slides.deck import Deck
from slides.edit import edit
from slides.editing.deck_wide import theme_values
from slides.operations.catalog import read_operations
from tests.support.decks import foreign_deck, parts
from tests.support.edits import png
from tests.support.fake_model import calls, last_said, prompt_of
from tests.support.memory import new_deck, short_deck, small_deck
from tests.support.revising import Editor, edits, finishes
from workers.guard.figures import GAP
from workers.purge.erasure import purge
from workers.purge.scope import Scope

PHOTO = png(color="purple")
FIGURE, ORIGIN = "120 against 113", "pitch-v2.pptx of 2 Nov 2026, slide 2"
ROWS = [["", "Bikes"], ["Leeds", "120"], ["York", "95"]]
OPEN = calls(recall={"thread": 1})


@cache
def pitch():
    """A cover, and a slide with a chart, its goal and a photograph."""
    data = foreign_deck()
    others = Deck(data).slide_ids[1:]
    slide = others.pop(2)
    chart = next(item.id for item in Deck(data).slide(slide).items if item.kind == "chart")
    operations = [
        {"op": "delete_slides", "slides": others},
        {"op": "annotate_chart", "slide": slide, "shape": chart, "references": [{"value": 113, "label": "Goal"}]},
        {"op": "add_picture", "slides": [slide], "file": "photo", "box": [620, 445, 80, 40], "alt": "The shop"},
    ]
    return edit(data, read_operations(operations), {"photo": PHOTO}).data


def earlier_pitch(desk, **place):
    """Thread 1, whose latest version has the id 2."""
    place = {"thread": "pitch", "private": False, "sent_at": datetime(2026, 11, 2, tzinfo=UTC)} | place
    desk.say("change the title of slide 1 to Zebra pitch", {"pitch.pptx": pitch()}, **place)


def plan(*slides):
    return calls(submit_outline={"title": "New", "slides": [{"title": "New", "kind": "cover"}, *slides]})


def quoting(cites):
    slide = {"title": "As before", "body": [{"type": "text", "items": [f"It stood at {FIGURE}"]}]}
    return {"slide": slide, "support": {"cites": cites}}


def write_quoting(model, times=1):
    cover = {"number": 1, "slide": {"kind": "cover", "title": "New"}}
    turn = calls(write_slides={"slides": [cover, {"number": 2, **quoting(["d2s2"])}]})
    model.script("write_slides", *[turn] * times)


def test_a_new_deck_quotes_an_earlier_figure_and_copies_a_slide_into_its_own_look(desk, model):
    earlier_pitch(desk, channel="other")
    name = "d2s2"
    slides = (
        {"title": "As before", "kind": "list", "evidence": [name]},
        {"title": "x", "kind": "chart", "copy_of": name},
    )
    model.script("Reading", {"wants": "new_deck", "reuses": True})
    model.script("submit_outline", plan(*slides), OPEN, plan(*slides))
    write_quoting(model)
    turn = new_deck(desk, "a deck with last week's numbers and chart", files=None)

    first, second, _ = model.asked("submit_outline")
    assert "Zebra pitch" in prompt_of(first) and "attached or opened with recall" in last_said(second)
    assert f"[{name}t1]" in prompt_of(model.asked("write_slides")[0])
    deck = Deck(turn.deck)
    _, quoted, copied = deck.slides
    assert (FIGURE in quoted.text, quoted.notes) == (True, f"Source: {ORIGIN}")
    assert (copied.title, copied.charts[0].rows) == ("Bikes by shop", ROWS)
    assert copied.notes.endswith(f"Copied from {ORIGIN}")
    assert len(deck.master_parts) == 1 and theme_values(deck) != theme_values(Deck(pitch()))
    assert PHOTO in parts(turn.deck).values()
    assert "New" in [shape.text for shape in copied.with_role("footer")]
    assert GAP not in turn.text


def test_an_edit_does_both_too(desk, model):
    earlier_pitch(desk)
    editor = Editor(desk, model, short_deck(desk).deck)
    last = editor.deck.slide_ids[-1]
    copying = {"op": "import_slides", "file": "d2", "numbers": [2], "after": last}
    writing = {"op": "set_notes", "slides": [last], "text": f"It stood at {FIGURE}"}
    both = edits(copying, writing, support={"cites": ["d2s2"]})
    turn = editor.ask({"change": [len(editor.deck.slides)], "add": True}, OPEN, both)
    quoted, copied = Deck(turn.deck).slides[-2:]
    assert (FIGURE in quoted.notes, copied.charts[0].rows) == (True, ROWS)
    assert copied.notes.endswith(f"Copied from {ORIGIN}")
    assert (PHOTO in parts(turn.deck).values(), len(copied.with_role("footer"))) == (True, 2)


@pytest.mark.parametrize("place", [{"channel": "D", "private": True}, {"channel": "other", "person": "bob"}])
def test_what_this_channel_may_not_see_can_be_neither_found_nor_opened_nor_copied(desk, model, place):
    earlier_pitch(desk, **place)
    editor = Editor(desk, model, small_deck())
    copying = {"op": "import_slides", "file": "d2", "numbers": [1], "after": 0}
    prying = calls(("recall", {"words": "zebra pitch"}), ("recall", {"thread": 1}), edit={"operations": [copying]})
    turn = editor.ask({"add": True}, prying, finishes(unmet=["I couldn't find it."]))
    assert "There is no thread 1 that you may open" in last_said(editor.turns[1])
    assert ("Zebra" in last_said(editor.turns[1]), turn.outcome) == (False, "unchanged")


@pytest.mark.parametrize(
    ("either_database", "is_finished"), [("postgres", False), ("sqlite", True)], indirect=["either_database"]
)
def test_a_purge_of_its_author_reaches_the_job_that_recalled_it(either_database, desk, model, is_finished):
    earlier_pitch(desk, person="bob")
    model.script("submit_outline", OPEN, plan({"title": "As before", "kind": "list", "content": "Zebra"}))
    write_quoting(model, times=is_finished)
    job = desk.accept("a deck with Bob's numbers")
    while Stage.OUTLINE not in {row.stage for row in desk.rows(StageResult)}:
        desk.step(job)
    if is_finished:
        desk.finish(job)
        assert "pitch-v2" in str([row.record for row in desk.rows(SlideRecord)])
    purge(desk.database, Scope(workspace="W", person="bob"), "admin")
    kept = str([row.result for row in desk.rows(StageResult)] + [row.record for row in desk.rows(SlideRecord)])
    assert ("Zebra" in kept, "pitch-v2" in kept, desk.rows(Recollection)) == (False, False, [])
    model.script("submit_outline", plan())
    assert desk.finish(job).outcome == "created"
