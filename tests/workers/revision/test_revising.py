import pytest
from PIL import ExifTags, Image

from core.tables import Job, Stage
from tests.support.decks import body, changed_parts, foreign_deck, notes, opened, titles
from tests.support.desk import WITH_NOTES
from tests.support.fake_model import Failure, calls, last_said, prompt_of
from tests.support.revising import Editor, edits, finishes
from tests.support.sources import picture

ORIGINAL = foreign_deck()
DECK = {"Spring review.pptx": ORIGINAL}


@pytest.mark.parametrize(
    ("request_", "reply", "slides"),
    [
        ("slide 3 title: “Up again”", "Slide 3: title “Sales rose 12%” → “Up again”", [3]),
        ("add a bullet to slide 6: “Theft”", "Slide 6: added “Theft”", [6]),
        ("delete bullet 2 on slide 6", "Slide 6: removed “Late frames”", [6]),
        ('replace "June" with "July"', "Slide 5: “June” → “July”", [5]),
        ("make all titles navy but the cover", "Slides 2–6: title is now navy", [2, 3, 4, 5, 6]),
        ("slide 6 bullets 20pt", "Slide 6: text is now 20 pt", [6]),
    ],
)
def test_a_plain_edit_changes_its_slides_alone_and_says_how(model, desk, request_, reply, slides):
    turn = desk.say(request_, DECK)
    assert (turn.outcome, turn.text, turn.changed_slides, turn.version) == ("revised", reply, slides, 2)
    assert changed_parts(ORIGINAL, turn.deck) == [f"ppt/slides/slide{number}.xml" for number in slides]
    assert model.requests == []


def test_undo_walks_back_to_the_very_same_bytes(desk):
    second = desk.say("slide 3 title: Second", DECK).deck
    desk.say("notes for slide 2: Third")
    undone = desk.say("undo")
    assert (undone.deck, undone.version, undone.changed_slides) == (second, 4, [2])
    assert undone.text == "Undone: this is version 2 again.\nSlide 2: speaker notes removed"
    assert desk.say("undo that").deck == ORIGINAL
    assert desk.say("undo").text == "There is nothing to undo."


@pytest.mark.parametrize(
    ("request_", "outcome", "words"),
    [
        ("make the title of slide 14 red", "question", "no slide 14"),
        ('replace "Paris" with "Lyon"', "question", "couldn't find “Paris”"),
        ("add a bullet to slide 4: More", "question", "Slide 4 has no list"),
        ("slide 2 title: Agenda", "unchanged", "already that way"),
        ("make the titles black", "unchanged", "already that way"),
        ("slide 3 bullets 120pt", "unchanged", "would no longer fit"),
        ("shorten slide 3", "unchanged", "needs a model"),
        ("make it pop", "unchanged", "needs a model"),
    ],
)
def test_done_is_never_said_of_nothing(desk, request_, outcome, words):
    turn = desk.say(request_, DECK)
    assert (turn.outcome, turn.deck) == (outcome, ORIGINAL) and words in turn.text


def test_a_replacement_reaches_the_labels_of_charts(desk):
    turn = desk.say("replace Leeds with Hull", DECK)
    assert turn.changed_slides == [4, 5, 6] and "Slide 4: chart: “Leeds” → “Hull”" in turn.text


def test_longer_text_is_shrunk_to_fit_or_refused(desk):
    desk.say("a deck", WITH_NOTES)
    assert "smaller so that it fits" in desk.say(f'slide 3 title: "{"Europe leads again " * 8}"').text
    assert "would no longer fit" in desk.say(f'slide 3 title: "{"Europe leads again " * 25}"').text


def test_a_deck_shared_in_passing_does_not_replace_the_threads(desk):
    ours = desk.say("a deck", WITH_NOTES).deck
    assert desk.say("fyi, last year's", DECK, person="bo", addressed=False).deck == ours
    assert titles(desk.say("slide 1 title: Mine now", DECK).deck)[:3] == ["Mine now", "Agenda", "Sales rose 12%"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a PowerPoint file"),
        (ORIGINAL[:5000], "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "password"),
    ],
    ids=["text", "truncated", "encrypted"],
)
def test_a_bad_deck_is_refused_with_its_cause(desk, data, cause):
    turn = desk.say("make all titles red", {"bad.pptx": data})
    assert turn.outcome == "failed" and "I can't read bad.pptx" in turn.text and cause in turn.text


def test_the_model_can_reword_add_and_drop_lines_at_once(model, desk):
    editor = Editor(desk, model, ORIGINAL)
    turn = editor.ask({"change": [6]}, edits(editor.set_text(6, "body", ["Rent", "Rates", 2])))
    assert body(turn.deck, 6) == ["Rent", "Rates", "Late frames"]
    assert changed_parts(ORIGINAL, turn.deck) == ["ppt/slides/slide6.xml"]


def test_the_model_can_edit_cells_and_notes(model, desk):
    editor = Editor(desk, model, ORIGINAL)
    cell = {"op": "replace", "old": "June", "new": "July", "slides": [editor.id(5)]}
    note = {"op": "set_notes", "slides": [editor.id(5)], "text": "York moved"}
    turn = editor.ask({"change": [5]}, edits(cell, note))
    table = next(shape.table for shape in opened(turn.deck).slides[4].shapes if shape.has_table)
    assert (table.cell(2, 1).text, notes(turn.deck, 5)) == ("July", "York moved")


@pytest.mark.parametrize(
    ("text", "complaint", "reason"),
    [
        ([9], "9", "I couldn't make one of the changes"),
        ("Rent is up 40%", "40%", "40%, for which I have no source"),
        ("Rent and more rent " * 200, "more room", "would no longer fit"),
    ],
    ids=["no such line", "invented", "too long"],
)
def test_a_bad_edit_that_is_never_mended_makes_no_version(model, desk, text, complaint, reason):
    editor = Editor(desk, model, ORIGINAL)
    turn = editor.ask({"change": [6]}, edits(editor.set_text(6, "body", text)), *[finishes()] * 3)
    assert (turn.outcome, turn.deck, len(editor.turns)) == ("unchanged", ORIGINAL, 4)
    assert complaint in last_said(editor.turns[1]) and reason in turn.text


def test_a_stopped_edit_starts_again_from_a_deck_that_has_since_changed(model, desk):
    editor = Editor(desk, model, ORIGINAL)
    stale = calls(edit={"operations": [editor.set_text(6, "body", ["Stale"])]})
    editor.ask({"change": [6]}, stale, Failure(401), edits(editor.set_text(6, "body", ["Rent", 2, 3, 4])))
    desk.say("add a bullet to slide 6: “Theft”")
    with desk.database.write() as session:
        job = session.get_one(Job, 2)
        assert job.stage is Stage.ACT
        job.status = "ready"
    assert body(desk.finish(job).deck, 6) == ["Rent", "Late frames", "Wet summer", "Theft"]
    assert "Theft" in prompt_of(editor.turns[-1])


def test_a_photo_added_by_an_edit_loses_its_camera_data(model, desk):
    exif = Image.Exif()
    exif[ExifTags.Base.Make] = "Secretcam"
    editor = Editor(desk, model)
    photo = {"op": "add_picture", "slides": [editor.id(1)], "file": "i1", "alt": "A shop", "box": [0, 0, 80, 60]}
    turn = editor.ask({"change": [1]}, edits(photo), files={"shop.jpg": picture(kind="JPEG", exif=exif)})
    assert "added a picture" in turn.text and b"Secretcam" not in turn.deck
