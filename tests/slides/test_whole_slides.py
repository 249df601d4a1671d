import pytest
from pptx.util import Pt

from core.errors import InputError
from slides import operations as op
from slides.check import package_faults
from slides.deck import Deck
from slides.editing.layouts import layout_names
from slides.package import Package
from slides.patch import apply
from slides.snapshot import Box, Series
from slides.xml import DECLARATIONS, find_all, parse
from tests.support.decks import body, foreign_deck, notes, opened, parts, saved, titles
from tests.support.edits import PICTURES

COVER, AGENDA, SALES, CHART, TABLE, WORRIES, NEW = range(256, 263)
SECTIONS = f"""<p:extLst {DECLARATIONS}><p:ext uri="{{521415D9-36F7-43E2-AB2F-B90AF26B5E84}}">
<s:sectionLst xmlns:s="http://schemas.microsoft.com/office/powerpoint/2010/main">
<s:section name="Start"><s:sldIdLst><s:sldId id="256"/><s:sldId id="257"/><s:sldId id="258"/></s:sldIdLst></s:section>
<s:section name="Rest"><s:sldIdLst><s:sldId id="259"/><s:sldId id="260"/><s:sldId id="261"/></s:sldIdLst></s:section>
</s:sectionLst></p:ext></p:extLst>"""
EFFECT = """<p:par><p:cTn id="1{0}"><p:childTnLst><p:set><p:cBhvr><p:cTn id="2{0}"/><p:tgtEl><p:spTgt spid="3">
<p:txEl><p:pRg st="{0}" end="{0}"/></p:txEl></p:spTgt></p:tgtEl></p:cBhvr></p:set></p:childTnLst></p:cTn></p:par>"""
TIMING = f"""<p:timing {DECLARATIONS}><p:tnLst><p:par><p:cTn id="1"><p:childTnLst>{EFFECT.format(0)}{EFFECT.format(2)}
</p:childTnLst></p:cTn></p:par></p:tnLst><p:bldLst><p:bldP spid="3" grpId="0"/></p:bldLst></p:timing>"""


def elaborate_deck():
    """With sections, notes on the chart, a link to it from the agenda, a group, and animated worries."""
    deck = opened(foreign_deck())
    deck.element.append(parse(SECTIONS))
    deck.slides[3].notes_slide.notes_text_frame.text = "Secret margin"
    deck.slides[1].shapes.title.click_action.target_slide = deck.slides[3]
    deck.slides[5].element.append(parse(TIMING))
    group = deck.slides[0].shapes.add_group_shape()
    group.shapes.add_textbox(Pt(100), Pt(100), Pt(100), Pt(50)).text = "Grouped"
    group.width, group.height = Pt(200), Pt(100)
    return saved(deck)


ORIGINAL = elaborate_deck()


def sections(data):
    root = Package(data).xml("ppt/presentation.xml")
    return [[int(member.get("id")) for member in section[0]] for section in root.iter("{*}section")]


def animated_lines(data):
    return [span.get("st") for span in find_all(Package(data).xml("ppt/slides/slide6.xml"), ".//p:pRg")]


def test_nothing_of_a_deleted_slide_is_left():
    edited = apply(ORIGINAL, [op.DeleteSlide(CHART)])
    assert not [name for name in parts(edited) if any(word in name for word in ("chart", "embed", "notesSlide"))]
    assert not any(b"Secret" in data or b"Bikes by" in data or b"hlinkClick" in data for data in parts(edited).values())
    assert sections(edited) == [[COVER, AGENDA, SALES], [TABLE, WORRIES]]
    assert package_faults(Package(edited)) == set()


def test_a_slide_joins_the_section_of_the_one_it_follows():
    edited = apply(ORIGINAL, [op.MoveSlide(WORRIES, COVER), op.InsertSlide(NEW, CHART, "Next")])
    assert sections(edited) == [[COVER, WORRIES, AGENDA, SALES], [CHART, NEW, TABLE]]
    assert opened(edited).slides[5].slide_layout.name == "Title and Content"


def test_a_copy_has_a_chart_and_notes_of_its_own():
    copied = apply(ORIGINAL, [op.DuplicateSlide(CHART, NEW)])
    numbers = op.SetChartData(NEW, 0, ("Leeds", "York"), (Series("Bikes", (1, 2)),))
    edited = apply(copied, [numbers, op.SetNotes(NEW, "Other")])
    assert [opened(edited).slides[n].shapes[1].chart.series[0].values for n in (3, 4)] == [(120, 95), (1, 2)]
    assert (notes(edited, 4), notes(edited, 5)) == ("Secret margin", "Other")


def test_splitting_and_merging_lose_no_line():
    halves = apply(ORIGINAL, [op.SplitSlide(WORRIES, NEW), op.SplitSlide(TABLE, NEW + 1)])
    assert (body(halves, 7), body(halves, 8)) == (["Rent in Leeds", "Late frames"], ["Wet summer"])
    assert Deck(halves).slide(NEW + 1).shapes[1].rows == [["Shop", "Lease ends"], ["York", "June"]]
    whole = apply(halves, [op.MergeSlides(WORRIES, NEW)])
    assert body(whole, 7) == body(ORIGINAL, 6) and len(titles(whole)) == 7
    with pytest.raises(InputError, match="only merge lists"):
        apply(ORIGINAL, [op.MergeSlides(SALES, CHART)])


def test_a_new_layout_must_have_room_for_the_content():
    layouts = layout_names(Deck(ORIGINAL), SALES)
    edited = apply(ORIGINAL, [op.SetLayout(SALES, layouts["Two Content"])])
    assert opened(edited).slides[2].slide_layout.name == "Two Content" and body(edited, 3) == body(ORIGINAL, 3)
    with pytest.raises(InputError, match="no place"):
        apply(ORIGINAL, [op.SetLayout(SALES, layouts["Title Only"])])


def test_animations_follow_their_lines_and_go_with_them():
    assert animated_lines(apply(ORIGINAL, [op.RemoveLine(WORRIES, 1, 0)])) == ["1"]
    assert animated_lines(apply(ORIGINAL, [op.OrderLines(WORRIES, 1, (2, 0, 1))])) == ["1", "0"]
    assert b"timing" not in parts(apply(ORIGINAL, [op.RemoveItem(WORRIES, 1)]))["ppt/slides/slide6.xml"]


def test_an_item_in_a_scaled_group_lands_where_it_was_put():
    box = Box(120, 110, 150, 60)
    assert Deck(apply(ORIGINAL, [op.PlaceItem(COVER, 3, box)])).slide(COVER).items[3].box == box
    assert len(Deck(apply(ORIGINAL, [op.RemoveItem(COVER, 3)])).slide(COVER).items) == 2


def test_a_picture_keeps_its_shape_and_leaves_with_its_file():
    added = apply(ORIGINAL, [op.PutPicture(SALES, "new", Box(0, 0, 100, 100), "A swatch")], PICTURES)
    assert Deck(added).slide(SALES).items[2].box == Box(0, 25, 100, 50)
    assert parts(apply(added, [op.RemoveItem(SALES, 2)])).keys() == parts(ORIGINAL).keys()
    with pytest.raises(InputError, match="in a format I can't read"):
        apply(ORIGINAL, [op.PutPicture(SALES, "new", Box(0, 0, 9, 9), "")], {"new": b"words"})


def test_the_package_check_finds_what_a_careless_deletion_leaves():
    package = Package(ORIGINAL)
    listing = find_all(package.edit("ppt/presentation.xml"), "p:sldIdLst")[0]
    listing.remove(listing[0])
    package.relate("ppt/slides/slide3.xml", package.related("ppt/slides/slide4.xml", "chart"), "chart")
    find_all(package.edit("ppt/slides/slide6.xml"), ".//p:spTgt")[0].set("spid", "99")
    assert {fault.split(".xml ")[-1] for fault in package_faults(Package(package.save()))} == {
        "the sections don't match the slides",
        "is in the file but not in the deck",
        "is shared by several slides",
        "animates a shape that isn't there",
    }
