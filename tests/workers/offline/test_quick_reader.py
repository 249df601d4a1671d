"""The quick reader's operations are applied and judged here, and each case gives the change list that results."""

import re
import subprocess
import sys

import pytest
from lxml import etree
from pptx.oxml.ns import qn
from pptx.util import Pt

from core.style import DeckSetting, Setting
from slides.deck import Deck
from tests.support import by_hand as hand
from tests.support.by_hand import SALES, WORRIES, changed, original, run, shape
from tests.support.decks import body, opened, titles
from workers.guard.contract import Standing
from workers.offline.edits.cues import LONGEST_MESSAGE
from workers.offline.edits.outcomes import NeedsModel, PlainEdit, Question, Refusal
from workers.offline.edits.reader import is_plain_edit, read, read_new_client
from workers.offline.edits.scene import Scene
from workers.revision.applying import carry_out
from workers.revision.leftovers import leftovers
from workers.revision.report import describe

DECK = Deck(original())
RETITLED = "Slide 3: title “Sales rose 12%” → “Europe leads”"


def reading(text, deck=DECK, seen=None, **scene):
    return read(text, Scene(deck, seen or deck, **scene))


def revised(text, data=None, **scene):
    data = data or original()
    deck = Deck(data)
    edit = reading(text, deck, **scene)
    assert isinstance(edit, PlainEdit), repr(edit)
    revision = carry_out(data, deck, edit.operations, edit.contract, Standing(scene.get("locked", ())))
    assert revision.obstacles == []
    return revision


def said(text, data=None, **scene):
    return describe(Deck(data or original()), revised(text, data, **scene).deck)


ONE_WAY = [
    ("change the title of slide 3 to Europe leads", RETITLED),
    ("Could you set slide three's heading to “Europe leads”, please?", RETITLED),
    ('slide 3 title: "Europe leads"', RETITLED),
    ("On slide 3, change the title to *Europe leads*", RETITLED),
    ("rename the third slide to 'Europe leads'", RETITLED),
    ('change the title of slide 3 to "Blue **[a](b)**"', "Slide 3: title “Sales rose 12%” → “Blue **[a](b)**”"),
    ('add a bullet to the worries slide: "Theft"', "Slide 6: added “Theft”"),
    ("remove the last bullet from slide 3", "Slide 3: removed “Returns fell to 3.5%”"),
    ('notes for slide 2: "keep it short"', "Slide 2: added “keep it short” to the notes"),
    ("replace York with Hull on slides 5-6", "Slide 5: “York” → “Hull”"),
    ("change the title of slide 3 to dark blue", "Slide 3: title is now darkblue"),
    ("all titles #112233 except the cover", "Slides 2–6: title is now navy (#112233)"),
    ("last slide: title bold, 30pt", "Slide 6: title is now 30 pt\nSlide 6: title is now bold"),
    ("make the background of slide 2 ivory", "Slide 2: background is now ivory"),
    ("make the chart on slide 4 a line chart", "Slide 4: column chart → line chart"),
    ('remove the "Lease ends" column on slide 5', "Slide 5: removed the column “Lease ends”"),
    ("delete slide 4", "Removed what was slide 4 (“Bikes by shop”)"),
    ("move slide 5 before slide 2", "Slide 2: moved from place 5 (“Shops”)"),
    ("duplicate slide 4", "Slide 5: new slide (“Bikes by shop”)"),
    ('add a slide called "Appendix" at the end', "Slide 7: new slide (“Appendix”)"),
]
# With no model the likeliest reading is taken. A model may know better.
LIKELY = [
    ("slide 3 title: Europe leads.", RETITLED),
    ("slide 3 title: Too long", "Slide 3: title “Sales rose 12%” → “Too long”"),
    ("change the title of slide 3 to Swahili", "Slide 3: title “Sales rose 12%” → “Swahili”"),
    ("change the title of slide 3 to Open Sans", "Slide 3: title “Sales rose 12%” → “Open Sans”"),
    ("set the title of slide 3 to Up and tidy the rest", "Slide 3: title “Sales rose 12%” → “Up and tidy the rest”"),
    ("change the title of slide 3 to Orange", "Slide 3: title is now orange"),
    ("slide 3 title: bold", "Slide 3: title is now bold"),
    ("add a bullet to slide 6: Mention theft", "Slide 6: added “Mention theft”"),
    ("notes for slide 3: write me a script", "Slide 3: added “write me a script” to the notes"),
    ("change June to July", "Slide 5: “June” → “July”"),
    ("make the text on slides 2 and 6 a bit smaller", "Slides 2 and 6: text is now 28 pt"),
    ('delete the "Leeds" row', "Slide 5: removed the row “Leeds”"),
    ("delete the York column on slide 4", "Slide 4: chart: removed the category “York”"),
    ("delete the agenda", "Removed what was slide 2 (“Agenda”)"),
    ("split slide 6", "Slide 6: removed “Wet summer”\nSlide 7: new slide (“Worries”)"),
]


@pytest.mark.parametrize("with_model", [False, True])
@pytest.mark.parametrize(("text", "changes"), ONE_WAY)
def test_what_can_be_read_one_way_needs_no_model(text, changes, with_model):
    assert said(text, with_model=with_model) == changes


@pytest.mark.parametrize(("text", "changes"), LIKELY)
def test_what_a_pattern_could_misread_is_left_to_a_model_if_there_is_one(text, changes):
    assert said(text) == changes
    assert reading(text, with_model=True) is None


@pytest.mark.parametrize(
    "text",
    [
        "change the title of slide 3 to something punchier",
        "change the title of slide 3 to match the agenda",
        "change the title of slide 3 to French",
        "change the title of slide 3 to Title Case",
        "change the title of slide 3 to Europe leads in red",
        "change the title of slide 3 to Europe leads and delete the chart",
        'change the title of slide 3 to "A" and slide 4 to "B"',
        "change the title of slide 3 to Europe leads. Thanks, and shorten the rest",
        "don't make the titles red",
        "should the title on slide 3 be red?",
        "the title on slide 3 is red",
        "make the title red",
        "on slide 3, make the title red and make the bullets blue",
        "should we delete slide 3?",
        "delete slide 3 bullets",
        "don't delete slide 3",
        "make the red titles blue",
        "change Leeds to Hull in the table",
        "change Leeds to Bold",
        "from now on make titles green",
        "on slide 6 the first point is fine, lose the one about summer",
        "replace York with Hull everywhere on slide 5",
        "slide 5 is nearly a duplicate of 4, move it to the end",
        "the title on slide 6 is fine, the list should be red",
        "make the chart on slide 4 stacked",
        "Nice! Center the titles",
    ],
)
def test_it_abstains_unless_it_accounts_for_everything(text):
    assert reading(text) is None and reading(text, with_model=True) is None


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("make the title of slide 14 red", Question, "no slide 14"),
        ('replace "Paris" with "Lyon"', Question, "couldn't find “Paris”"),
        ('replace "95" with "99"', Question, "only a chart's value"),
        ('add a bullet to slide 4: "More"', Question, "Slide 4 has no list"),
        ("delete bullet 7 on slide 6", Question, "ends at bullet 3"),
        ("delete slides 1-6", Question, "no slides"),
        ("delete slide 2 and move slide 2 to the end", Question, "both remove a slide and keep it"),
        ("delete the York column on slide 5", Question, "no column “York”"),
        ("shorten slide 3", NeedsModel, ""),
        ("delete slide 2 and translate slide 4 into French", NeedsModel, ""),
    ],
)
def test_what_it_cannot_settle_gets_a_question_or_goes_to_the_model(text, kind, words):
    assert isinstance(reading(text), kind) and words in str(reading(text))
    assert is_plain_edit(text, DECK, with_model=False) and not is_plain_edit(text, DECK, with_model=True)


def test_every_request_in_a_message_means_the_deck_as_it_was():
    text = 'delete bullet 1 on slide 6, change bullet 3 on slide 6 to "Rain" and add a bullet to slide 6: Theft'
    assert body(revised(text).data, 6) == ["Late frames", "Rain", "Theft"]
    moved = revised("delete slide 2, swap slides 3 and 6 and copy slide 4 to the start").data
    assert titles(moved) == ["Bikes by shop", "Spring review", "Worries", "Bikes by shop", "Shops", "Sales rose 12%"]
    table = revised("delete the Leeds row on slide 5 and delete the York row on slide 5").deck.slides[4].shapes[1]
    assert table.rows == [["Shop", "Lease ends"]]


def test_numbers_mean_the_slides_and_bullets_that_the_author_saw():
    current = revised("delete slide 2 and delete bullet 1 on slide 6").data
    assert body(revised("delete bullet 2 on slide 6", current, seen=DECK).data, 5) == ["Wet summer"]
    assert "was deleted just before" in str(reading("delete slide 2", Deck(current), seen=DECK))


def test_dictated_words_keep_the_look_of_those_that_they_replace():
    def dress(deck):
        run(deck, 3, 0).font.bold = run(deck, 6, 1, 1).font.italic = True
        shape(deck, 6, 1).text_frame.paragraphs[1].level = 1

    data = changed(dress)
    assert said("slide 3 title: Europe leads", data) == RETITLED
    assert said("change bullet 2 on slide 6 to Rain", data) == "Slide 6: “Late frames” → “Rain”"
    assert reading("delete bullet 2 on slide 6", Deck(data), with_model=True) is None


def test_a_follow_up_goes_on_from_the_last_style():
    last = reading("make the title of slide 3 red").stylings
    assert said("same on 5", last=last) == "Slide 5: title is now red"
    assert said("a bit smaller", last=last) == "Slide 3: title is now 38.5 pt"
    assert reading("same on 5") is None and reading("same on 5", last=last, with_model=True) is None


def test_a_look_for_the_whole_deck_is_a_rule_and_one_for_a_slide_is_not():
    assert reading("make all titles navy").lasting == [Setting(role="title", attribute="color", value="navy")]
    assert reading("set the background of every slide to ivory").lasting == [
        DeckSetting(attribute="background", value="ivory")
    ]
    assert reading("make the title of slide 2 navy").lasting == []
    later = reading("make titles bold on new slides")
    assert (later.operations, len(later.lasting)) == ([], 1) and "from now on" in later.remarks[0]


def test_a_locked_slide_is_passed_over_or_refused_unless_the_message_unlocks_it():
    assert said("make all titles red", locked=[SALES]) == "Slides 1, 2 and 4–6: title is now red"
    assert reading("replace Leeds with Hull", locked=[WORRIES]).remarks == ["Slide 6: locked, so left alone."]
    refusal = reading("delete slide 3", locked=[SALES], with_model=True)
    assert isinstance(refusal, Refusal) and str(refusal) == "Slide 3 is locked. Say “unlock slide 3” first."
    assert reading("make the title of slide 3 red and unlock slide 3", locked=[SALES]).locks == {SALES: False}


def test_a_new_client_needs_the_old_name_and_what_is_left_of_it_is_said():
    def pitch(deck):
        run(deck, 1, 1).text = "For Acme Corp"
        run(deck, 3, 1).text = "ACME pays $48,000"
        run(deck, 6, 1).text = "Rent at Acme"

    data = changed(pitch)
    scene = Scene(Deck(data), Deck(data), locked=[WORRIES])
    assert str(read_new_client("redo this for Globex", None, scene)) == "Which name should “Globex” replace?"
    edit = read_new_client("redo this for Globex", "Acme Corp.", scene)
    after = carry_out(data, scene.deck, edit.operations, edit.contract, Standing(scene.locked))
    assert (body(after.data, 1), body(after.data, 3)[0], after.faults) == (["For Globex"], "GLOBEX pays $48,000", [])
    assert leftovers(scene.deck, after.deck, edit.operations, scene.locked, edit.client)[:2] == [
        "“Acme” is still on slide 6, because of the lock.",
        "Slide 3: the text or notes still say $48,000.",
    ]


def test_a_column_under_a_merged_heading_is_deleted_and_no_row_is():
    def two_headings(deck):
        hand.remove(shape(deck, 5, 1))
        table = deck.slides[4].shapes.add_table(3, 3, Pt(50), Pt(150), Pt(500), Pt(90)).table
        table.cell(0, 1).merge(table.cell(0, 2))
        for cell, text in zip(table.iter_cells(), "Depot,2025,,,Vans,Staff,Leeds,4,30".split(","), strict=True):
            cell.text = text

    data = changed(two_headings)
    assert said("remove the Vans column on slide 5", data) == "Slide 5: removed the column “Vans”"
    assert revised("remove the Vans column", data).deck.slides[4].shapes[1].rows == [
        ["Depot", "2025"],
        ["", "Staff"],
        ["Leeds", "30"],
    ]


def test_a_link_follows_the_address_that_it_shows():
    def link(deck):
        run(deck, 6, 1).text = run(deck, 6, 1).hyperlink.address = "https://example.org/spring"

    after = revised('replace "example.org/spring" with "example.org/autumn"', changed(link))
    assert run(opened(after.data), 6, 1).hyperlink.address == "https://example.org/autumn"


def test_a_replacement_reaches_words_on_the_master_but_not_its_prompts():
    def strapline(deck):
        deck.slide_master.shapes._spTree.append(hand.add_text(deck, 6, (0, 500, 300, 30), "Budget FY25").element)

    assert said('replace "FY25" with "FY26"', changed(strapline)) == "Slide master: “Budget FY25” → “Budget FY26”"
    assert isinstance(reading('replace "Click" with "Tap"'), Question)


def test_a_split_list_goes_on_counting():
    def number(deck):
        for paragraph in shape(deck, 6, 1).text_frame.paragraphs:
            etree.SubElement(paragraph._p.get_or_add_pPr(), qn("a:buAutoNum"), type="arabicPeriod")

    halves = revised("split slide 6", changed(number)).deck.slides[5:]
    assert [[line.number for line in half.shapes[1].paragraphs] for half in halves] == [[1, 2], [3]]


@pytest.mark.parametrize("unit", [" ", ", ", "please ", "slide 1, ", "the ", "and ", "'a' ", "1 to ", "a bit "])
def test_a_message_too_long_to_be_plain_meets_no_pattern(unit, monkeypatch):
    assert reading(f"delete slide 1 {unit * (LONGEST_MESSAGE // len(unit) - 20)}x") is None
    monkeypatch.setattr(re, "fullmatch", None)
    assert reading(f"delete slide 1{unit * 15_000}") is None


def test_the_front_doors_cue_imports_no_slides():
    code = "import sys, workers.offline.edits.cues; sys.exit('slides' in sys.modules or 'pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
