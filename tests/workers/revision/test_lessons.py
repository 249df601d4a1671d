"""Tool memory, with a scripted model: these show what is kept and told, and nothing about whether it helps."""

from datetime import timedelta

import pytest
from pydantic import ValidationError
from sqlalchemy import update

from core.tables import Job, Stage, StoredLesson, now
from memory.lessons import MOST_KEPT, Buffer, Lesson, known_to, write_lessons
from tests.support.decks import foreign_deck
from tests.support.fake_model import Failure, prompt_of

DECK = {"Spring review.pptx": foreign_deck()}
UNDERLINE = "the worries could do with an underlined heading"
REWRITE = {"changes": [{"do": "rewrite", "slides": "6", "part": "body"}]}
STYLE = {"changes": [{"do": "style", "slides": "6", "part": "title", "value": "underline"}]}
TOLD = 'needed "style", not "rewrite"'


def edit(text):
    return {"edits": [{"line": 1, "action": "rewrite", "text": text}]}


def ask(model, desk, request, *plans, **details):
    """The first prompt of a round in a new thread."""
    model.script("Plan", *plans)
    earlier = len(model.asked("Plan"))
    desk.say(request, DECK, thread=f"t{earlier}", **details)
    return prompt_of(model.asked("Plan")[earlier])


def test_a_repaired_plan_is_recalled_for_similar_requests_in_its_workspace_alone(either_database, model, desk):
    assert TOLD not in ask(model, desk, UNDERLINE, REWRITE, STYLE)
    similar = ask(model, desk, "I'd like the worries headed in underlined type", STYLE, person="bo")
    assert similar.index("</request>") < similar.index(TOLD)
    assert TOLD not in ask(model, desk, UNDERLINE, STYLE, workspace="other")
    assert TOLD not in ask(model, desk, "6 is surplus", {"changes": [{"do": "delete_slide", "slides": "6"}]})


def test_a_step_that_was_filled_in_wrongly_teaches_about_that_operation(model, desk):
    def york(value):
        return {"changes": [{"do": "set_value", "slides": "4", "row": "York", "column": "", "value": value}]}

    ask(model, desk, "York sold 101", york("110"), york("101"))
    assert 'If you use "set_value": Copy the new words' in ask(model, desk, "York is at 77", york("77"))


def test_a_guard_failure_is_recalled_before_the_same_operation_and_holds_no_text(model, desk):
    model.script("Edits", edit("Zanzibar rent is up 40%"), edit("Zanzibar rent"), edit("Rent"), edit("Fears"))
    ask(model, desk, "sharpen the Zanzibar worries", REWRITE)
    ask(model, desk, "tidy the worries", REWRITE)
    ask(model, desk, "a sharper heading for 6", {"changes": [{"do": "rewrite", "slides": "6", "part": "title"}]})
    assert ["Add no figure" in prompt_of(call) for call in model.asked("Edits")] == [False, False, True, False]
    (lesson,) = desk.rows(StoredLesson)
    assert not any(word in str(vars(lesson)).lower() for word in ("zanzibar", "rent", "worries", "'ann'"))
    with pytest.raises(ValidationError):
        Lesson(stage=Stage.ACT, scope="round", situation=("Zanzibar rent",), fault="overflow")


def test_nothing_is_learnt_from_a_repair_that_made_no_version(model, desk):
    ask(model, desk, UNDERLINE, REWRITE, REWRITE)
    huge = {"changes": [{"do": "style", "slides": "6", "part": "body", "value": "underline, 120pt"}]}
    ask(model, desk, "the worries should be underlined at 120pt", REWRITE, huge)
    assert len(model.asked("Plan")) == 4 and desk.rows(StoredLesson) == []


def test_a_lesson_that_fails_twice_is_dropped_and_not_learnt_again_for_a_week(model, desk):
    told = [TOLD in ask(model, desk, UNDERLINE, REWRITE, STYLE) for _ in range(5)]
    assert told == [False, True, True, False, False]
    with desk.database.write() as session:
        session.execute(update(StoredLesson).values(dropped_at=now() - timedelta(days=8)))
    assert [TOLD in ask(model, desk, UNDERLINE, REWRITE, STYLE) for _ in range(2)] == [False, True]


def test_a_job_keeps_its_prompt_when_lessons_come_and_go_before_its_retry(model, desk):
    ask(model, desk, UNDERLINE, REWRITE, STYLE)
    assert TOLD in ask(model, desk, UNDERLINE, REWRITE, Failure(401))
    for _ in range(2):
        ask(model, desk, UNDERLINE, REWRITE, STYLE)
    assert desk.rows(StoredLesson)[0].dropped_at
    model.script("Plan", STYLE)
    calls = len(model.requests)
    assert desk.say("retry", thread="t2").outcome == "revised"
    assert len(model.requests) == calls + 1 and model.requests[-1] == model.asked("Plan")[3]


def test_only_so_many_are_kept_and_those_in_use_stay(either_database, desk):
    names = [first + second for first in "abcdefg" for second in "abcdefg"]
    lessons = [Lesson(stage=Stage.ACT, scope="operation", situation=(name,), fault="overflow") for name in names]
    with desk.database.write() as session:
        for lesson in lessons:
            write_lessons(session, "W", Buffer(learnt=[lesson], helped=lessons[:1] * (lesson != lessons[0])))
        known = known_to(session, Job(workspace="W", stage=Stage.ACT, created_at=now()))
    assert set(known) == {lessons[0], *lessons[1 - MOST_KEPT :]}


def test_they_can_be_turned_off(monkeypatch, model, request):
    monkeypatch.setenv("DECKMATE_LESSONS", "off")
    desk = request.getfixturevalue("desk")
    ask(model, desk, UNDERLINE, REWRITE, STYLE)
    assert TOLD not in ask(model, desk, UNDERLINE, STYLE) and desk.rows(StoredLesson) == []
