import pytest
from pptx.dml.color import RGBColor
from pptx.util import Pt

from slides.check import package_faults
from slides.deck import Deck
from slides.edit import OperationError
from slides.package import Package
from tests.support.audit import new_findings
from tests.support.decks import parts
from tests.support.editing import (
    CHART,
    FIRST,
    SALES,
    TABLE,
    add_box,
    add_image,
    changed,
    edited,
    one_slide,
    sample,
    sides,
    slide_of,
)

WIDE = {"op": "set_page_size", "width": 960, "height": 540}


def sizes(data, slide):
    return [shape.paragraphs[0].runs[0].size for shape in slide_of(data, slide).shapes]


def test_a_wider_page_widens_text_and_tables_through_the_layouts():
    data = changed(sample(), WIDE)
    assert (Deck(data).page.width, sizes(data, SALES)) == (960, sizes(sample(), SALES))
    assert sides(slide_of(data, SALES).item(2)) == [48, 22, 864, 90]
    assert sum(slide_of(data, TABLE).shape(3).column_widths) == pytest.approx(768)
    assert parts(data)["ppt/slides/slide3.xml"] == parts(sample())["ppt/slides/slide3.xml"]
    assert b"screen4x3" not in parts(data)["ppt/presentation.xml"]


def test_a_smaller_page_has_smaller_text():
    data = changed(sample(), WIDE | {"width": 360, "height": 270})
    assert (sizes(data, SALES), sizes(data, TABLE)) == ([22, 16], [22, 9])


def test_pictures_keep_their_shape_their_labels_and_their_corner():
    def build(slide):
        add_image(slide.shapes, 100, 200, 400, 200)
        add_box(slide.shapes, 120, 220, 60, 30, text="Here")
        add_image(slide.shapes, 670, 10, 40, 20)

    items = slide_of(changed(one_slide(build), WIDE), FIRST).items
    assert [sides(item) for item in items] == [[200, 200, 400, 200], [220, 220, 60, 30], [910, 10, 40, 20]]


def dark_template():
    """Wide, with its own colours, fonts and sample slides."""
    theme = {"colors": {"bg1": "#101828", "tx1": "#F5F5F5", "accent1": "#FF6B1A"}, "heading_font": "Georgia"}
    return changed(sample(), WIDE, {"op": "set_theme", **theme}, {"op": "set_footers", "slides": "all", "number": True})


def on_template(data):
    return changed(data, {"op": "apply_template", "file": "new.potx"}, files={"new.potx": dark_template()})


def test_a_deck_moves_onto_a_template_with_all_that_it_holds():
    before = changed(
        sample(),
        {"op": "set_notes", "slides": [SALES], "text": "Pause"},
        {"op": "style_text", "slides": [SALES], "shapes": "title", "font": "Impact", "size": 60},
    )
    data = on_template(before)
    old, new = Deck(before), Deck(data)
    assert [(s.id, s.text, s.charts[:1] and s.charts[0].rows) for s in new.slides] == [
        (s.id, s.text, s.charts[:1] and s.charts[0].rows) for s in old.slides
    ]
    assert (new.page.width, len(new.master_parts), new.slide(FIRST).layout) == (960, 1, "Title Slide")
    title = new.slide(SALES).shapes[0].paragraphs[0].runs[0]
    assert (title.font, title.size, title.color) == ("Georgia", 44, "F5F5F5")
    assert len([name for name in parts(data) if "slideMasters/slide" in name]) == 1
    assert new_findings(before, data) == set()


def test_loose_content_stays_undistorted_readable_and_below_the_title():
    def build(slide):
        slide.shapes.title.text = "Depots"
        add_image(slide.shapes, 40, 130, 400, 200)
        caption = slide.shapes.add_textbox(Pt(40), Pt(340), Pt(400), Pt(30)).text_frame
        caption.text = "Seen from above"
        caption.paragraphs[0].runs[0].font.color.rgb = RGBColor(0x20, 0x20, 0x20)

    slide = slide_of(on_template(one_slide(build, layout=5)))
    title, picture, caption = (item.box for item in slide.items)
    assert picture.width / picture.height == pytest.approx(2, abs=0.01)
    assert title.bottom <= picture.top < picture.bottom <= caption.top
    assert slide.shapes[1].paragraphs[0].runs[0].color == "F5F5F5"


def test_a_font_that_was_set_by_hand_throughout_gives_way_to_the_templates():
    def build(slide):
        for place, font in enumerate(["Trebuchet MS", "Trebuchet MS", "Trebuchet MS", "Courier New"]):
            frame = slide.shapes.add_textbox(Pt(40), Pt(200 + 50 * place), Pt(400), Pt(30)).text_frame
            frame.text = "Seen from above"
            frame.paragraphs[0].runs[0].font.name = font
        slide.shapes.title.text = "Depots"

    shapes = slide_of(on_template(one_slide(build, layout=5))).shapes
    assert [shape.paragraphs[0].runs[0].font for shape in shapes] == ["Georgia", *["Calibri"] * 3, "Courier New"]


def test_slides_from_another_deck_arrive_in_this_decks_look_with_charts_of_their_own():
    other = changed(
        sample(),
        {"op": "set_notes", "slides": [CHART], "text": "Leeds leads"},
        {"op": "style_text", "slides": [CHART], "shapes": "title", "link": f"slide:{SALES}"},
    )
    before = dark_template()
    operation = {"op": "import_slides", "file": "other.pptx", "numbers": [4, 5], "after": FIRST}
    done = edited(before, operation, files={"other.pptx": other})
    deck = Deck(done.data)
    chart, table = map(deck.slide, done.outcomes[0].slides)
    assert (chart.number, chart.notes, chart.charts[0].rows) == (2, "Leeds leads", deck.slide(CHART).charts[0].rows)
    assert (table.shapes[0].paragraphs[0].runs[0].font, len(table.with_role("footer"))) == ("Georgia", 1)
    assert len(deck.slide_ids) == 8
    assert len([name for name in parts(done.data) if "slideMasters/slide" in name]) == 1
    assert new_findings(before, done.data) == set()


def test_a_slide_comes_back_from_an_earlier_version_whether_changed_or_deleted():
    link = {"op": "style_text", "slides": [SALES], "shapes": "title", "link": f"slide:{CHART}"}
    earlier = changed(sample(), link, {"op": "set_notes", "slides": [CHART], "text": "Leeds leads"})
    later = changed(
        earlier, {"op": "replace", "old": "Leeds", "new": "Hull"}, {"op": "delete_slides", "slides": [SALES]}
    )
    restore = [{"op": "restore_slide", "file": "v1", "slide": slide} for slide in (SALES, CHART)]
    data = changed(later, *restore, files={"v1": earlier})
    assert Deck(data).slide_ids == Deck(earlier).slide_ids
    for slide in (SALES, CHART):
        now, was = slide_of(data, slide), slide_of(earlier, slide)
        assert (now.shapes, now.text, now.layout) == (was.shapes, was.text, was.layout)
    assert "Hull" in slide_of(data, TABLE).text
    assert len([name for name in parts(data) if name.endswith(".xlsx")]) == 1
    assert package_faults(Package(data)) == set()


def test_a_file_that_is_missing_or_is_no_deck_is_named():
    with pytest.raises(OperationError, match=r"no file called “x”. The files are: logo.png"):
        changed(sample(), {"op": "apply_template", "file": "x"})
    with pytest.raises(OperationError, match=r"“logo.png” can't be used. It is not a PowerPoint file"):
        changed(sample(), {"op": "apply_template", "file": "logo.png"})
