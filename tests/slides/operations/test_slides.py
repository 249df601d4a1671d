import pytest

from slides.deck import Deck
from slides.edit import OperationError
from tests.support.decks import body, changed_parts, notes, parts, titles
from tests.support.editing import (
    AGENDA,
    CHART,
    COVER,
    SALES,
    TABLE,
    WORRIES,
    changed,
    edited,
    rewritten,
    sample,
    sides,
    slide_of,
)

NEW = {"op": "add_slide", "after": SALES, "title": "Returns", "text": "Fewer\n\tMuch fewer"}
SECTIONS = {"op": "set_sections", "starts": {COVER: "Start", CHART: "Detail"}}


def layout_named(data, name):
    deck = Deck(data)
    return next(layout for layout in deck.layout_parts if deck.name_of(layout) == name)


def test_a_new_slide_has_a_real_title_list_footer_and_number():
    done = edited(sample(), {"op": "set_footers", "slides": "all", "text": "Internal", "number": True}, NEW)
    (new,) = done.outcomes[1].slides
    slide = slide_of(done.data, new)
    assert (slide.number, titles(done.data)[3], body(done.data, 4)) == (4, "Returns", ["Fewer", "Much fewer"])
    assert [line.level for line in slide.with_role("body")[0].paragraphs] == [0, 1]
    assert {item.placeholder for item in slide.items} >= {"ftr", "sldNum"}
    assert "Internal" in slide.text


def test_a_new_slide_with_only_a_title_has_an_empty_list_to_fill():
    data = changed(sample(), NEW | {"text": "", "after": 0, "id": 900})
    assert (Deck(data).slide_ids[0], body(data, 1)) == (900, [""])


def test_a_new_id_does_not_overflow_where_slides_are_numbered_down_from_the_limit():
    data = rewritten(sample(), "ppt/presentation.xml", f'id="{WORRIES}"', 'id="2147483647"')
    assert edited(data, {"op": "duplicate_slide", "slide": SALES}).outcomes[0].slides == [WORRIES]


def test_a_deleted_slides_id_is_not_given_out_again():
    done = edited(sample(), {"op": "delete_slides", "slides": [WORRIES]}, NEW)
    assert done.outcomes[1].slides == [WORRIES + 1]


def test_sections_follow_moves_copies_and_deletions():
    data = changed(
        sample(),
        SECTIONS,
        {"op": "move_slides", "slides": [WORRIES, TABLE], "after": COVER},
        {"op": "duplicate_slide", "slide": CHART, "id": 300},
        {"op": "delete_slides", "slides": [AGENDA]},
    )
    sections = [(section.name, section.slides) for section in Deck(data).sections]
    assert sections == [("Start", (COVER, WORRIES, TABLE, SALES)), ("Detail", (CHART, 300))]
    assert Deck(changed(data, SECTIONS | {"starts": {}})).sections == []


def test_deleting_a_slide_takes_its_parts_and_the_links_to_it():
    link = {"op": "style_text", "slides": [AGENDA], "shapes": [3], "paragraphs": [2], "link": f"slide:{CHART}"}
    done = edited(sample(), link, {"op": "delete_slides", "slides": [CHART]})
    assert not [name for name in parts(done.data) if "chart" in name or name.endswith(".xlsx")]
    assert slide_of(done.data, AGENDA).shape(3).paragraphs == slide_of(sample(), AGENDA).shape(3).paragraphs
    assert f"[{AGENDA}] linked" in str(done.outcomes[1])


def test_a_split_list_goes_on_counting_and_merges_back():
    text = {"op": "set_text", "slide": SALES, "shape": 3, "text": "a\nb\n\tb1\nc\nd"}
    data = changed(sample(), text, {"op": "style_text", "slides": [SALES], "shapes": [3], "marker": "1."})
    split = changed(data, {"op": "split_slide", "slide": SALES, "id": 300})
    assert [(line.text, line.number) for line in slide_of(split, 300).shape(3).paragraphs] == [("c", 3), ("d", 4)]
    merged = changed(
        split,
        {"op": "set_notes", "slides": [300], "text": "Go slowly"},
        {"op": "merge_slides", "slide": SALES, "other": 300},
    )
    assert (slide_of(merged, SALES).shapes, notes(merged, 3)) == (slide_of(data, SALES).shapes, "Go slowly")


def test_a_merge_that_would_lose_a_chart_is_refused():
    with pytest.raises(OperationError, match="hold more than that"):
        changed(sample(), {"op": "merge_slides", "slide": SALES, "other": CHART})


def test_another_layout_moves_the_text_and_offers_its_empty_places():
    data = changed(sample(), {"op": "set_slides", "slides": [SALES], "layout": layout_named(sample(), "Two Content")})
    slide = slide_of(data, SALES)
    assert (slide.layout, slide.text) == ("Two Content", slide_of(sample(), SALES).text)
    assert [sides(item)[0] for item in slide.items[1:]] == [36, 366]


def test_text_that_a_layout_has_no_place_for_stays_as_it_looked():
    done = edited(sample(), {"op": "set_slides", "slides": [SALES], "layout": layout_named(sample(), "Title Only")})
    assert slide_of(done.data, SALES).shapes == slide_of(sample(), SALES).shapes
    assert "no place for shapes [3]" in str(done.outcomes[0])


def test_settings_of_a_slide_are_set_and_taken_back():
    here = {"op": "set_slides", "slides": [SALES]}
    data = changed(sample(), here | {"hidden": True, "background": "bg2", "transition": "fade", "advance": 4})
    slide = slide_of(data, SALES)
    assert (slide.hidden, slide.background, slide.transition, slide.advance_seconds) == (True, "EEECE1", "fade", 4)
    back = changed(data, here | {"hidden": False, "background": "none", "transition": "none", "advance": 0})
    assert changed_parts(sample(), back) == []


def test_a_theme_change_touches_only_the_theme():
    data = changed(sample(), {"op": "set_theme", "colors": {"tx1": "#0B1F3A"}, "heading_font": "Georgia"})
    run = slide_of(data, SALES).shapes[0].paragraphs[0].runs[0]
    assert (run.color, run.font, changed_parts(sample(), data)) == ("0B1F3A", "Georgia", ["ppt/theme/theme1.xml"])


def test_colours_and_fonts_set_by_hand_are_swapped():
    by_hand = {"op": "style_text", "slides": [SALES], "shapes": "title", "color": "#FF0000", "font": "Impact"}
    swap = {"op": "swap_styles", "slides": "all", "colors": {"#ff0000": "accent1"}, "fonts": {"impact": "heading"}}
    run = slide_of(changed(sample(), by_hand, swap), SALES).shapes[0].paragraphs[0].runs[0]
    assert (run.color_name, run.font) == ("accent1", "Calibri")


def test_footers_take_the_layouts_places_once_and_can_be_removed():
    footers = {"op": "set_footers", "slides": [SALES], "text": "R&D", "number": True}
    data = changed(sample(), footers, footers)
    shown = [
        (shape.text, shape.paragraphs[0].runs[0].field_type) for shape in slide_of(data, SALES).with_role("footer")
    ]
    assert shown == [("R&D", ""), ("3", "slidenum")]
    assert changed_parts(sample(), changed(data, footers | {"text": "", "number": False})) == []


def with_comments(comments):
    package = Deck(sample()).package
    part = package.add("ppt/comments/comment1.xml", comments.encode(), "application/vnd.ms-powerpoint.comments+xml")
    package.relate("ppt/slides/slide3.xml", part, "comments")
    return package.save()


def test_comments_are_read_resolved_and_deleted():
    said = '<txBody><a:p xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><a:r><a:t>{}</a:t></a:r></a:p></txBody>'
    data = with_comments(
        '<cmLst xmlns="http://schemas.microsoft.com/office/powerpoint/2018/8/main">'
        f'<cm id="a"><replyLst><reply>{said.format("Agreed")}</reply></replyLst>{said.format("Too long")}</cm>'
        f'<cm id="b">{said.format("Source?")}</cm></cmLst>'
    )
    close = {"op": "close_comments", "slides": [SALES]}
    comments = slide_of(changed(data, close | {"comments": [1]}), SALES).comments
    assert [(one.text, one.replies, one.resolved) for one in comments] == [
        ("Too long", (("", "Agreed"),), True),
        ("Source?", (), False),
    ]
    assert not [name for name in parts(changed(data, close | {"delete": True})) if "comment" in name]


def test_what_deleted_slides_said_can_go_to_the_notes_before_them():
    cut = {"op": "delete_slides", "slides": [TABLE, CHART], "into_notes": True}
    lines = notes(changed(sample(), cut, locked={SALES}), 2).splitlines()
    assert lines[:1] + lines[2:5] == ["Bikes by shop", "Leeds | 120", "York | 95", "Shops"]


def test_what_a_deleted_slide_said_can_go_to_a_later_slides_notes():
    data = changed(sample(), {"op": "delete_slides", "slides": [CHART], "notes_of": TABLE})
    assert slide_of(data, TABLE).notes.startswith("Bikes by shop") and "Bikes" not in slide_of(data, SALES).notes


def test_a_new_slide_can_be_on_a_chosen_layout():
    divider = NEW | {"layout": layout_named(sample(), "Section Header"), "text": "Part **two**", "id": 300}
    slide = slide_of(changed(sample(), divider), 300)
    assert (slide.layout, slide.text) == ("Section Header", "Returns\nPart two")
    with pytest.raises(OperationError, match="no place for the text"):
        changed(sample(), divider | {"layout": layout_named(sample(), "Title Only")})


def test_a_footer_on_the_master_is_on_every_slide_and_layout():
    deck = Deck(changed(sample(), {"op": "set_footers", "slides": "master", "text": "Internal"}))
    assert all("Internal" in deck.slide(own).text for own in (*deck.slide_ids, *deck.layout_parts))
    assert b'ftr="1"' in deck.package.read("ppt/slideMasters/slideMaster1.xml")
