"""What makes a slide look designed, whatever its tree says."""

from dataclasses import replace

import pytest
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.util import Inches, Pt

from slides.blocks.base import DoesNotFit
from slides.colors import distance
from slides.deck import Deck
from slides.draw.markup import Span, escaped, plain, spans_of
from slides.fit import line_count, text_width
from slides.geometry import right
from slides.layout.composer import add_slide
from slides.layout.tree import SlideTree
from slides.snapshot import Run
from templates.catalogue import load_template
from tests.support.charts import QUARTERS, chart, charts_in, deck_with, edited, series
from tests.support.decks import saved
from tests.support.trees import box_of, composed, named, row, text, tree
from tools.sheet import deck_of
from tools.showcase import showcase

ROOM = load_template("harbour").design.content.room


def sizes(shape):
    return {run.size for paragraph in shape.paragraphs for run in paragraph.runs}


@pytest.fixture(scope="module")
def slides():
    return dict(zip(showcase(), composed(*showcase().values()).slides, strict=True))


def test_no_body_leaves_the_bottom_third_of_its_page_empty(slides):
    for name, slide in slides.items():
        if not showcase()[name].is_headline:
            body = [item for item in slide.items if item.name not in ("Source", "Footer", "Slide number")]
            assert max(item.box.bottom for item in body) > 540 * 0.7, name


def test_the_homes_do_not_move():
    fields = {"section": "Part", "takeaway": "So", "source": "Source: us"}
    one, other = composed(
        tree(text("One"), **fields), tree(showcase()["cards"].body[0], title="Long " * 20, footnote="A note", **fields)
    ).slides
    assert box_of(one, "Section label") == box_of(other, "Section label")
    assert box_of(one, "Source").bottom == pytest.approx(box_of(other, "Source").bottom, abs=0.01)
    assert named(other, "Source")[0].text == "A note\nSource: us"


def test_peers_share_their_sizes_and_baselines():
    cards = [
        {"heading": "Short", "value": "4", "text": "One"},
        {"heading": "A heading that is long enough to wrap", "value": "CHF 46.3bn", "text": "Two " * 12},
        {"heading": "Third", "value": "17%", "text": "Three"},
    ]
    slide = composed(tree({"type": "cards", "items": cards})).slides[0]
    for name in ("Heading", "Value", "Text"):
        shapes = named(slide, name)
        assert (len(shapes), len({(shape.box.top, *sizes(shape)) for shape in shapes})) == (3, 1), name
    assert [line_count(shape.paragraphs[0], shape.box.width) for shape in named(slide, "Value")] == [1, 1, 1]


def test_weights_divide_a_row_from_edge_to_edge():
    callout = {"type": "callout", "text": "Words"}
    first, second = (item.box for item in composed(tree(row(callout, callout, weights=[2, 1]))).slides[0].items[1:3])
    assert (first.left, right(second), first.width / second.width) == pytest.approx((ROOM.left, right(ROOM), 2))
    assert (first.top, first.height) == (second.top, second.height)


def test_text_grows_when_there_is_little_and_never_falls_below_fourteen_points():
    few, many = composed(tree(text("One", heading="H")), tree(text(*["A point"] * 15))).slides
    assert min(sizes(named(few, "Content")[0])) >= 22
    assert sizes(named(many, "Content")[0]) == {14}


def test_a_title_never_ends_with_a_word_alone():
    title = "Profit grew faster than sales at every level of the group’s income statement"
    for count in range(8, len(title.split()) + 1):
        words = title.split()[-count:]
        (shape,) = composed(tree(title=" ".join(words))).slides[0].with_role("title")
        (paragraph,) = shape.paragraphs
        shorter = replace(paragraph, runs=(replace(paragraph.runs[0], text=" ".join(words[:-1])),))
        assert line_count(shorter, shape.box.width) == line_count(paragraph, shape.box.width)


def test_titles_have_one_size_through_a_deck(slides):
    usual = [slide for slide in slides.values() if slide.layout in ("Title only", "Title and content")]
    assert len({size for slide in usual for size in sizes(slide.with_role("title")[0])}) == 1


@pytest.mark.parametrize(("language", "words"), [("ar", "الأول"), ("en", "פתחנו סניף חדש")], ids=["said", "seen"])
def test_a_slide_read_from_the_right_is_mirrored(language, words):
    steps = {"type": "cards", "style": "steps", "items": [{"heading": words}, {"heading": words}]}
    slide = composed(tree(row(steps, text(words, "CRM")), title=words), language=language).slides[0]
    assert box_of(slide, "Card 1").left > box_of(slide, "Card 2").left > box_of(slide, "Content").left
    assert all(item.flips[0] for item in slide.items if item.name == "Band")
    paragraphs = [*slide.with_role("title")[0].paragraphs, *named(slide, "Content")[0].paragraphs]
    assert {(paragraph.rtl, paragraph.align) for paragraph in paragraphs} == {(True, "right")}
    assert paragraphs[0].runs[0].language == ("ar" if language == "ar" else "he")


def test_a_built_in_theme_and_its_tables_are_mirrored_too():
    table = {
        "type": "table",
        "header": ["A", "B", "C"],
        "rows": [["x", 1, 2]],
        "groups": [{"label": ""}, {"label": "G", "span": 2}],
    }
    cover, slide = composed(tree(kind="cover"), tree(table), language="he").slides
    assert right(box_of(cover, "Title")) == pytest.approx(right(ROOM))
    assert slide.with_role("table")[0].rows == [["G", "", ""], ["C", "B", "A"], ["2", "1", "x"]]


def test_a_signed_figure_keeps_its_own_direction_on_such_a_slide():
    slide = composed(tree({"type": "figures", "items": [{"value": "+18%"}]}), language="ar").slides[0]
    assert [(one.rtl, one.align) for one in named(slide, "Value")[0].paragraphs] == [(False, "right")]


@pytest.mark.parametrize(
    ("markup", "spans"),
    [
        (
            "a **b** *c* `d*`",
            [Span("a "), Span("b", bold=True), Span(" "), Span("c", italic=True), Span(" "), Span("d*", code=True)],
        ),
        ("**重点：**内容", [Span("重点：", bold=True), Span("内容")]),
        ("[A](https://a.example/x_(y))", [Span("A", link="https://a.example/x_(y)")]),
        ("2*3*4, 5 * 6, **open and [x](file:///y)", [Span("2*3*4, 5 * 6, **open and [x](file:///y)")]),
    ],
)
def test_marks_are_read_only_where_they_are_meant(markup, spans):
    assert list(spans_of(markup)) == spans


@pytest.mark.parametrize("literal", ["**a** *b* `c`", r"C:\dir\*", "[a](https://a.example)", "<br>", r"\[x\]"])
def test_escaped_text_stays_as_it_is(literal):
    assert plain(escaped(literal)) == literal


def test_mixed_chinese_is_measured_as_wide_as_libreoffice_draws_it():
    assert text_width(Run("放入5、8、3、6，先出国", 1, "Calibri")) == pytest.approx(12.97, abs=0.1)


def colors_by_name(data):
    """For each chart, the colour of each of its series or slices."""
    found = []
    for *_, one in charts_in(data):
        slices = zip(one.categories, one.series[0].point_colors, strict=False)
        named = slices if one.is_round else ((own.name, own.color) for own in one.series)
        found.append({name: color.xml for name, color in named})
    return found


def by_quarter(*names, **more):
    return chart("column", QUARTERS, *(series(name, [3, 4, 5, 6]) for name in names), **more)


def test_a_series_keeps_its_colour_through_a_new_deck():
    slices = chart("pie", ["Hire", "Bikes", "Parts"], series("Sales", [5, 3, 2]))
    picked = by_quarter("Bikes", "Hire", highlight=["Hire"])
    data = deck_with(by_quarter("Bikes", "Repairs"), by_quarter("Hire", "Repairs"), slices, picked)
    first, second, third, fourth = colors_by_name(data)
    assert first["Repairs"] == second["Repairs"] and first["Bikes"] == third["Bikes"]
    assert second["Hire"] == third["Hire"] == fourth["Hire"]
    assert all(len(set(colors.values())) == len(colors) for colors in (first, second, third, fourth))


def with_slide(data, block):
    deck = Deck(data)
    add_slide(deck, SlideTree.model_validate({"title": "More", "body": [block]}), deck.slide_ids[-1])
    return deck.package.save()


def test_a_new_chart_follows_the_colours_of_the_decks_own():
    data = deck_with(by_quarter("Bikes", "Repairs"))
    data = edited(data, ("format_chart", {"colors": [{"series": "Repairs", "color": "#AA3377"}]})).data
    old, new = colors_by_name(with_slide(data, by_quarter("Repairs", "Hire", "Bikes")))
    assert old.items() < new.items() and len(set(new.values())) == 3


@pytest.mark.parametrize("by_hand", [False, True], ids=["a table style", "filled by hand"])
def test_a_new_table_has_the_header_and_bands_of_the_decks_own(by_hand):
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[5])
    slide.shapes.title.text = "Prices"
    table = slide.shapes.add_table(5, 2, Inches(1), Inches(2), Inches(8), Inches(3)).table
    for place, cell in enumerate(table.iter_cells()):
        cell.text = "Tea"
        cell.text_frame.paragraphs[0].runs[0].font.size = Pt(14)
        if by_hand:
            cell.fill.solid()
            cell.fill.fore_color.rgb = RGBColor.from_string(["5B2333", *["FFFFFF", "F7EEDD"] * 2][place // 2])
    block = {"type": "table", "header": ["Item", "Price"], "rows": [["Cake", 3], ["Bun", 2], ["Pie", 4], ["Jam", 1]]}
    slides = Deck(with_slide(saved(presentation), block)).slides
    old, new = ([cell.fill for cell in one.with_role("table")[0].cells] for one in slides)
    assert by_hand or distance(new[2], "D0D8E8") < 0.02  # as PowerPoint shows its default style's first band
    assert slides[1].with_role("table")[0].paragraphs[0].runs[0].color == "FFFFFF"
    assert sizes(slides[1].with_role("table")[0]) == sizes(slides[0].with_role("table")[0])
    assert len(set(new)) == 3 and all(distance(was, now) < 0.05 for was, now in zip(old, new, strict=True))


def test_highlighted_slices_differ_though_one_has_a_colour_from_elsewhere():
    slices = chart("pie", ["Parts", "Bikes", "Other"], series("Sales", [5, 3, 2]), highlight=["Parts", "Bikes"])
    columns, pie = colors_by_name(deck_with(by_quarter("Bikes", "Hire"), slices))
    assert pie["Bikes"] == columns["Bikes"] and len(set(pie.values())) == 3


@pytest.mark.parametrize(("language", "space"), [("fr", "\u00a0"), ("en", " ")])
def test_no_line_breaks_within_an_amount_where_spaces_group_its_digits(language, space):
    (slide,) = Deck(deck_of([{"title": "En 2026 12 salles, soit 32 400 €"}], language=language)).slides
    assert slide.shapes[0].text == f"En 2026 12 salles, soit 32{space}400{space}€"


def test_large_type_reaches_charts_and_labels_or_the_slide_does_not_fit():
    figures = {"type": "figures", "items": [{"value": "70%", "label": "agree"}, {"value": "9", "label": "sites"}]}
    body = [row(by_quarter("Bikes"), figures)]
    (slide,) = Deck(deck_of([{"title": "Up", "body": body, "takeaway": "Go", "large_type": True}])).slides
    assert slide.charts[0].text_size == 20
    assert min(size for shape in slide.with_role("body") for size in sizes(shape)) >= 20
    wordy = {"title": "Up", "body": [text(*["A point that takes some words to make"] * 13)]}
    assert deck_of([wordy])
    with pytest.raises(DoesNotFit):
        deck_of([wordy | {"large_type": True}])


def test_one_key_figure_in_the_accent_stands_out():
    items = [{"value": "70%", "tone": "accent"}, {"value": "52%"}]
    (slide,) = Deck(deck_with({"type": "figures", "items": items})).slides
    inks = {shape.text: shape.paragraphs[0].runs[0].color for shape in slide.shapes if shape.text}
    assert inks["70%"] != inks["52%"]


def test_an_italic_symbol_may_have_a_subscript():
    assert spans_of("*T*₆₀") == (Span("T", italic=True), Span("₆₀"))
