import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pptx.util import Pt

from core.style import Setting
from slides.check import package_faults
from slides.deck import Deck
from slides.operations import InsertLine, RemoveLine, ReplaceText, Restyle, SetLine, SetNotes, occurrences
from slides.package import Package
from slides.patch import apply
from slides.xml import new
from tests.support.audit import findings
from tests.support.decks import body, changed_parts, foreign_deck, notes, opened, saved
from tests.support.processes import SHARED_DATA

SLIDE = 258
PUBLIC_DECKS = sorted((SHARED_DATA / "files" / "decks").glob("*.pptx"))


def with_runs(*texts):
    """The deck, with slide 3's first bullet in runs that alternate between bold and plain."""
    deck = opened(foreign_deck())
    paragraph = deck.slides[2].placeholders[1].text_frame.paragraphs[0]
    paragraph.clear()
    for index, text in enumerate(texts):
        if text == "\n":
            paragraph.add_line_break()
        else:
            run = paragraph.add_run()
            run.text, run.font.bold, run.font.size = text, index % 2 == 0, Pt(20)
    return saved(deck)


def runs(data, line=0):
    return [(run.text, run.bold) for run in Deck(data).slide(SLIDE).shapes[1].paragraphs[line].runs]


def test_rewording_keeps_the_formatting_of_words_that_stay():
    edited = apply(with_runs("Europe: ", "grew fast"), [SetLine(SLIDE, 1, 0, "Europe: slowed down a lot")])
    assert runs(edited) == [("Europe: ", True), ("slowed down a lot", False)]


def test_a_replacement_reaches_across_runs():
    edited = apply(with_runs("Call Ac", "me Ltd, then Acme"), [ReplaceText(SLIDE, 1, "Acme Ltd", "Kite")])
    assert runs(edited) == [("Call ", True), ("Kite, then Acme", False)]


def test_a_new_line_takes_its_neighbours_main_formatting():
    edited = apply(
        with_runs("A: ", "a longer plain part"), [InsertLine(SLIDE, 1, 0, "B"), InsertLine(SLIDE, 1, 0, "C")]
    )
    assert (runs(edited, 1), runs(edited, 2)) == ([("B", False)], [("C", False)])


TEXTS = st.text("ab <&>é字", min_size=1, max_size=6)


@settings(max_examples=60, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(TEXTS | st.just("\n"), max_size=4), st.lists(TEXTS | st.just("\n"), max_size=4).map("".join))
def test_a_line_ends_up_saying_exactly_what_was_set(pieces, text):
    edited = apply(with_runs(*pieces), [SetLine(SLIDE, 1, 0, text)])
    assert body(edited, 3)[0].replace("\v", "\n") == text


@pytest.mark.parametrize(
    ("text", "old", "new_", "count"),
    [
        ("20 of 2020, 1.20, 20.5, 20M", "20", "", 2),
        ("Acme Corp, Acme, Acmes", "Acme", "Acme Corp", 1),
        ("续约时间", "续约", "", 1),
    ],
)
def test_matches_are_whole_words_and_numbers(text, old, new_, count):
    assert len(occurrences(text, old, new_)) == count


def test_every_style_and_first_notes_leave_a_valid_file():
    values = {
        "font": "Georgia",
        "color": "teal",
        "size": 21,
        "bold": "on",
        "italic": "on",
        "underline": "on",
        "align": "right",
    }
    styles = [Restyle(SLIDE, 1, Setting(role="body", attribute=name, value=value)) for name, value in values.items()]
    original = foreign_deck()
    edited = apply(original, [*styles, SetNotes(SLIDE, "One\nTwo"), *(RemoveLine(257, 1, line) for line in range(3))])
    font = opened(edited).slides[2].placeholders[1].text_frame.paragraphs[2].runs[0].font
    assert (font.name, str(font.color.rgb), font.size.pt) == ("Georgia", "008080", 21)
    assert font.bold and font.italic and font.underline
    assert (notes(edited, 3), body(edited, 2)) == ("One\nTwo", [""])
    assert findings(edited) <= findings(original)


def test_the_package_check_finds_faults():
    package = Package(foreign_deck())
    package.relate("ppt/slides/slide1.xml", "ppt/media/gone.png", "image")
    package.add("ppt/slides/slide99.xml", new("p:sld"))
    assert package_faults(Package(package.save())) == {
        "ppt/slides/slide1.xml links to the missing part ppt/media/gone.png",
        "ppt/slides/slide99.xml has no content type",
        "ppt/slides/slide99.xml is in the file but not in the deck",
    }


@pytest.mark.parametrize("path", PUBLIC_DECKS, ids=lambda path: path.stem)
def test_a_text_edit_to_a_real_deck_rewrites_one_part(path):
    original = path.read_bytes()
    deck = Deck(original)
    lines = [(slide.id, shape.index) for slide in deck.slides for shape in slide.shapes]
    if not lines:
        assert changed_parts(original, apply(original, [])) == []
        return
    edited = apply(original, [SetLine(*lines[-1], 0, "Changed & <checked>")])
    assert changed_parts(original, edited) == [deck.slide_parts[lines[-1][0]]]
    assert "Changed & <checked>" in Deck(edited).slide(lines[-1][0]).text
