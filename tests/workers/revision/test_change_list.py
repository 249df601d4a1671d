"""The change list says what differs between two files, whatever made the difference."""

import pytest
from lxml import etree
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml.ns import qn
from pptx.util import Pt

from slides.deck import Deck
from slides.diff import Aspect, Color, Comparison, Difference
from slides.edit import apply
from slides.operations.catalog import read_operations
from tests.support import by_hand as hand
from tests.support.by_hand import before_and_after, run, shape
from tests.support.decks import opened, saved
from tests.support.small_decks import deck_of
from workers.revision.report import MOST_LINES, Entry, abridged, change_list, changed_slides, describe


def paint_titles(deck):
    for number in range(2, 7):
        run(deck, number, 0).font.color.rgb = RGBColor(0, 0, 128)


def bold_one_word(deck):
    run(deck, 6, 1).text = "Rent in "
    word = shape(deck, 6, 1).text_frame.paragraphs[0].add_run()
    word.text, word.font.bold = "Leeds", True


def drop_a_row(deck):
    table = shape(deck, 5, 1).table._tbl
    table.remove(table.tr_lst[1])


def into_cards(deck):
    for number in (1, 2, 3):
        card = hand.add_box(deck, 6, (200 * number - 150, 150, 180, 200), text="A worry")
        deck.slides[5].shapes.add_group_shape([card]).name = f"Card {number}"
    hand.remove(shape(deck, 6, 1))


def new_palette(deck):
    for old, new in (("4F81BD", "008080"), ("C0504D", "FFD700"), ("9BBB59", "008080")):
        hand.retheme(deck, old, new)


def reword_and_describe(deck):
    run(deck, 3, 0).text = "Up"
    shape(deck, 3, 0).element.xpath(".//p:cNvPr")[0].attrib.update({"name": "Up", "descr": "Up"})


def shadow(deck):
    effects = etree.SubElement(shape(deck, 3, 1).element.spPr, qn("a:effectLst"))
    etree.SubElement(effects, qn("a:softEdge"), rad="12700")


def fade(deck):
    etree.SubElement(etree.SubElement(deck.slides[2].element, qn("p:transition")), qn("p:fade"))


def size_on_master(deck):
    deck.slide_master.element.xpath(".//p:titleStyle//a:defRPr")[0].set("sz", "3000")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: setattr(run(d, 3, 0), "text", "Up"), "Slide 3: title “Sales rose 12%” → “Up”"),
        (paint_titles, "Slides 2–6: title is now navy"),
        (
            lambda d: setattr(run(d, 3, 0).font.color, "theme_color", MSO_THEME_COLOR.ACCENT_2),
            "Slide 3: title is now the theme's accent 2 colour",
        ),
        (bold_one_word, "Slide 6: text is now partly bold"),
        (
            lambda d: setattr(shape(d, 6, 1).text_frame.paragraphs[1], "level", 1),
            "Slide 6: text is now partly at level 2",
        ),
        (
            lambda d: setattr(run(d, 6, 1).hyperlink, "address", "https://example.org/rent"),
            "Slide 6: added a link to https://example.org/rent",
        ),
        (drop_a_row, "Slide 5: removed the row “Leeds”"),
        (
            lambda d: hand.paint(shape(d, 5, 1).table.cell(1, 1), "FFD700"),
            "Slide 5: filled cells of the table with gold",
        ),
        (lambda d: setattr(shape(d, 4, 1), "left", Pt(20)), "Slide 4: moved the chart"),
        (
            lambda d: shape(d, 4, 1).element.xpath(".//p:cNvPr")[0].set("descr", "Bikes"),
            "Slide 4: changed the alt text of the chart",
        ),
        (lambda d: hand.add_text(d, 4, (0, 500, 100, 30), "Draft"), "Slide 4: added a box “Draft”"),
        (
            lambda d: d.slides[3].shapes.add_group_shape([shape(d, 4, 1)]),
            "Slide 4: grouped the chart",
        ),
        (
            lambda d: (hand.remove(shape(d, 6, 1)), hand.add_picture(d, 6, (50, 150, 600, 300))),
            "Slide 6: now has a picture instead of text",
        ),
        (into_cards, "Slide 6: now has 3 cards instead of text"),
        (lambda d: d.slides[3].shapes._spTree.append(shape(d, 4, 0).element), "Slide 4: reading order changed"),
        (lambda d: d.slides[2].element.set("show", "0"), "Slide 3: hidden from the show"),
        (fade, "Slide 3: transition is now fade"),
        (shadow, "Slide 3: formatting changed"),
        (
            lambda d: (shadow(d), setattr(run(d, 3, 1), "text", "Sold")),
            "Slide 3: “Gravel bikes sold out” → “Sold”\nSlide 3: formatting changed",
        ),
        (lambda d: hand.move_slide(d, 6, 2), "Slide 2: moved from place 6 (“Worries”)"),
        (lambda d: hand.move_slide(d, 6, 5), "Slides 5 and 6: changed places"),
        (lambda d: setattr(d.slides[2].notes_slide.notes_text_frame, "text", "A\nB\nC"), "Slide 3: notes changed"),
        (lambda d: hand.delete_slide(d, 2), "Removed what was slide 2 (“Agenda”)"),
        (lambda d: hand.retheme(d, "4F81BD", "008080"), "Theme: the accent 1 colour is now teal"),
        (new_palette, "Theme: new colours, among them teal and gold"),
        (reword_and_describe, "Slide 3: title “Sales rose 12%” → “Up”"),
        (
            lambda d: setattr(shape(d, 6, 1), "text", "Rent in Leeds\nA very wet summer"),
            "Slide 6: removed “Late frames”\nSlide 6: “Wet summer” → “A very wet summer”",
        ),
        (size_on_master, "Slide master: title is now 30 pt"),
        (lambda d: setattr(d, "slide_width", Pt(960)), "The slides are now 13.3 × 7.5 inches"),
        (lambda d: setattr(d.core_properties, "title", "Q"), "The file's properties, such as its title, changed"),
        (lambda d: None, ""),
    ],
)
def test_each_change_is_said_once_and_nothing_else(change, said):
    assert describe(*before_and_after(change)) == said


def test_a_slide_that_is_redrawn_in_the_same_form_has_its_words_compared():
    def redraw(deck):
        hand.add_text(deck, 6, (50, 150, 600, 300), "Rent in Leeds\nLate wheels\nWet summer")
        hand.remove(shape(deck, 6, 1))

    assert describe(*before_and_after(redraw)) == "Slide 6: reworked the text\nSlide 6: “Late frames” → “Late wheels”"


@pytest.mark.parametrize(
    ("operation", "said"),
    [
        ({"op": "set_footers", "slides": "all", "number": True}, "Slides 1–6: added a slide number"),
        (
            {"op": "set_page_size", "width": 960, "height": 540},
            "The slides are now 13.3 × 7.5 inches\nSlides 4 and 5: fitted to the new design",
        ),
    ],
)
def test_a_change_to_every_slide_is_one_line(operation, said):
    assert describe(Deck(hand.original()), Deck(apply(hand.original(), read_operations([operation])))) == said


def test_differences_are_typed_values():
    (first, *_) = Comparison(*before_and_after(paint_titles)).differences
    assert first == Difference(Aspect.STYLE, (Color("000000", "tx1"),), (Color("000080"),), "color", hand.AGENDA, 2)


def test_what_a_slide_inherits_is_no_change_of_its_own():
    def change(deck):
        size_on_master(deck)
        hand.retheme(deck, '<a:latin typeface="Calibri"/>', '<a:latin typeface="Georgia"/>')
        run(deck, 3, 0).text = "Up"

    comparison = Comparison(*before_and_after(change))
    assert [one.aspect for one in comparison.of_slide(hand.SALES)] == [Aspect.WORDS]
    assert comparison.edited == [hand.SALES]


def test_a_long_list_folds_like_changes_together_and_stays_whole_for_a_file():
    def quarter(name):
        def change(deck):
            for number, words in enumerate("Review Agenda Sales Bikes Shops Worries".split(), 1):
                shape(deck, number, 0).text = f"{words} in {name}"
                deck.slides[number - 1].notes_slide.notes_text_frame.text = f"{name * number} is all"

        return change

    before, after = before_and_after(quarter("Q4"), hand.changed(quarter("Q3")))
    assert len(change_list(before, after)) == 12 > MOST_LINES
    assert describe(before, after).splitlines()[0] == "Slides 1–6: “Q3” → “Q4”"
    assert "more changes" not in describe(before, after)


def test_a_folded_line_shows_the_words_that_were_corrected():
    def typed(ending):
        def change(deck):
            for number in (2, 3, 6):
                shape(deck, number, 1).text = "\n".join(f"The {word}{number}{ending} is here" for word in "abc")

        return change

    before, after = (before_and_after(typed(ending))[1] for ending in ("x", "y"))
    said = describe(before, after)
    assert said.startswith("Slides 2, 3 and 6: text changed (“a2x” → “a2y”, “b2x” → “b2y”,")
    assert said.endswith("“c3x” → “c3y”, …)")


def test_only_the_slide_that_differs_is_read(monkeypatch):
    before, after = before_and_after(lambda deck: setattr(run(deck, 3, 0), "text", "Up"))
    read, snapshot = set(), Deck.slide
    monkeypatch.setattr(Deck, "slide", lambda deck, slide: read.add(slide) or snapshot(deck, slide))
    assert [slide.number for slide in changed_slides(before, after)] == [3] and describe(before, after)
    assert read == {hand.SALES}


def test_a_figure_in_a_table_is_named_by_its_row_and_column():
    before, after = (Deck(deck_of(("Costs", [["Depot", "Rent"], ["Hull", rent]]))) for rent in ("410", "385"))
    assert describe(before, after) == "Slide 1: “410” → “385” (Hull, Rent)"


def test_a_line_that_changed_its_place_is_not_said_to_come_and_go():
    lists = ["Fuel", "Rent", "Wages", "Tax"], ["Wages", "Fuel", "Rent"]
    before, after = (Deck(deck_of(("Costs", lines))) for lines in lists)
    assert describe(before, after).splitlines() == ["Slide 1: moved the line “Wages”", "Slide 1: removed “Tax”"]


def test_emptied_notes_are_said_to_be_removed():
    bare = deck_of(("Costs", ["Fuel"]))
    noted = apply(bare, read_operations([{"op": "set_notes", "slides": [256], "text": "Our floor\nis lower"}]))
    assert describe(Deck(noted), Deck(bare)) == "Slide 1: speaker notes removed"


def test_rows_that_are_ranked_anew_with_new_figures_are_still_the_same_rows():
    was = [["Depot", "Rent"], ["Hull", "410"], ["York", "290"]]
    now = [["Depot", "Rent"], ["York", "500"], ["Hull*", "385"], ["Bath", "90"]]
    said = describe(*(Deck(deck_of(("Costs", rows))) for rows in (was, now)))
    assert "added the row “Bath”" in said and "“290” → “500” (York, Rent)" in said and "removed" not in said


def test_a_swap_in_titles_and_in_text_is_not_folded_into_the_titles():
    swap = "“May” → “June”"
    changes = [Entry(f"in slide {n}", [n], (swap, gist), swap) for n, gist in ((1, "title reworded"), (2, "other"))]
    changes += [Entry("a new title", [3], ("title reworded",)), *(Entry(f"more {n}", [4]) for n in range(7))]
    assert abridged(changes).startswith(f"Slides 1 and 2: {swap}\n")


def test_a_footer_in_a_text_box_is_not_moved_to_the_notes():
    deck = opened(deck_of(*[(f"Part {n}", [f"Point {n}"]) for n in range(4)]))
    for slide in deck.slides:
        slide.shapes.add_textbox(0, 0, Pt(200), Pt(20)).text = "Tarn Ltd | Private"
    cut = apply(saved(deck), read_operations([{"op": "delete_slides", "slides": [257], "into_notes": True}]))
    assert Deck(cut).slides[0].notes == "Part 1\nPoint 1"


def changes_by(data, *operations):
    return describe(Deck(data), Deck(apply(data, read_operations(list(operations)))))


def test_a_table_that_is_sorted_and_coloured_at_once_is_reported_as_both():
    data = deck_of(("Risks", [["Risk", "Rating"], ["Fuel", "Low"], ["Frost", "High"]]))
    table = {"slide": 256, "shape": 3}
    sorting = {"op": "set_cells", **table, "row": 2, "column": 1, "cells": [["Frost", "High"], ["Fuel", "Low"]]}
    painting = {"op": "format_cells", "slides": [256], "shapes": [3], "rows": [2], "columns": [2], "fill": "#FF0000"}
    assert changes_by(data, sorting, painting).splitlines() == [
        "Slide 1: the order is now Frost, Fuel",
        "Slide 1: filled cells of the table with red (#FF0000)",
    ]


def test_a_number_that_another_row_had_brings_no_news_of_style():
    data = deck_of(("Loads", [["Depot", "28"], ["Hull", "31"], ["York", "17"]]))
    cells = [["Depot", "40"], ["Hull", "28"], ["York", "31"]]
    changes = changes_by(data, {"op": "set_cells", "slide": 256, "shape": 3, "row": 1, "column": 1, "cells": cells})
    assert "40" in changes and "table text" not in changes


def test_a_row_that_is_renamed_and_restyled_is_reported_as_both():
    data = deck_of(("Loads", [["Depot", "Vans"], ["Hull", "31"], ["York", "17"]]))
    renaming = {"op": "set_cells", "slide": 256, "shape": 3, "row": 3, "column": 1, "cells": [["York East"]]}
    changes = changes_by(
        data, renaming, {"op": "style_text", "slides": [256], "shapes": [3], "words": "17", "size": 30}
    )
    assert "York East" in changes and "30 pt" in changes


@pytest.mark.parametrize(
    ("code", "name"),
    [("C00000", "red"), ("E8600A", "orange"), ("6E6E6E", "grey"), ("12284B", "navy"), ("0B7285", "teal")],
)
def test_a_colour_with_no_name_is_called_by_the_nearest(code, name):
    painting = {"op": "style_text", "slides": [256], "shapes": "title", "color": f"#{code}"}
    assert changes_by(deck_of(("Loads", ["Up"])), painting) == f"Slide 1: title is now {name} (#{code})"
