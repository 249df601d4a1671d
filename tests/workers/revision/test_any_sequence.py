"""Random conversations of edits, undo and redo, held against a plain stack of files."""

import random

import pytest

from slides.deck import Deck
from tests.support.decks import foreign_deck

REQUESTS = (
    "slide {a} title: Take {turn}",
    "add a bullet to slide {a}: Point {turn}",
    "notes for slide {a}: aside {turn}",
    "make all titles navy",
    "make the chart a pie",
    "delete slide {a}",
    "duplicate slide {a}",
    "swap slides {a} and {b}",
    "split slide {a}",
    "merge slides {a} and {b}",
    'add a slide called "Extra {turn}" after slide {a}',
)


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_restore_every_byte_after_any_edits(desk, seed):
    chance, original = random.Random(seed), foreign_deck()
    done, undone = [original, desk.say("slide 1 title: Start", {"deck.pptx": original}).deck], []
    for turn in range(14):
        a, b = chance.sample(range(1, len(Deck(done[-1]).slide_ids) + 1), 2)
        request = chance.choice(["undo", "undo", "redo", *chance.sample(REQUESTS, 4)]).format(a=a, b=b, turn=turn)
        answer = desk.say(request)
        if request == "undo" and len(done) > 1:
            undone.append(done.pop())
        elif request == "redo" and undone:
            done.append(undone.pop())
        elif request not in ("undo", "redo") and answer.outcome == "revised":
            done, undone = [*done, answer.deck], []
        elif answer.outcome == "question":
            desk.say("cancel")
        assert answer.outcome != "failed" and answer.deck == done[-1], request
    assert len(done) > 1
    assert [desk.say("undo").deck for _ in done[1:]] == done[-2::-1]
