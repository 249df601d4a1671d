"""Figures that are drawn on a PDF's pages, and the tables and lists that must not pass for them."""

import io

import pytest
from PIL import Image

from tests.support.office_work import paper
from tests.support.sources import bars, pdf
from workers.sources import files

WIDE = "This is a line of ordinary prose that is long enough to be seen as prose by the reader."
CHART = bars(120, 230, [90, 60, 30])


def figures_of(data):
    stored = []
    material = files.read_file(data, "paper.pdf", lambda png: stored.append(png) or "digest")
    return material, [Image.open(io.BytesIO(png)) for png in stored]


def test_a_drawn_figure_is_taken_with_its_caption_and_its_axes_are_no_facts():
    material, (image,) = figures_of(paper())
    (figure,) = [section for section in material.sections if section.picture]
    assert (figure.heading, figure.origin) == ("Mean night temperature by canopy cover", "paper.pdf, page 2")
    # The bars and their labels, and none of the prose above them.
    assert 1.6 < image.width / image.height < 1.9 and image.convert("RGB").getpixel((300, 500))[0] < 50
    text = "\n".join(section.text for section in material.sections)
    assert "22" not in text and "was not significant" in text


def test_a_figure_keeps_to_its_column_and_may_stand_under_its_caption():
    beside = [(330, 100 + 12 * n, 8, f"Line {n} of the prose that runs on in the right-hand column") for n in range(20)]
    material, (image,) = figures_of(pdf([(60, 100, 9, "Fig. 2. Costs"), bars(60, 110, [90, 60, 30]), *beside]))
    assert image.width / image.height < 2 and "Line 19" in "".join(section.text for section in material.sections)


def test_a_figure_that_cannot_be_found_is_reported_but_a_mention_of_one_is_not():
    assert figures_of(pdf([(60, 100, 10, WIDE), (60, 200, 10, "Figure 3 shows the depots.")]))[0].remarks == []
    material, images = figures_of(pdf([(60, 100, 10, WIDE), (60, 200, 10, "Figure 3: Depots")]))
    assert not images and "couldn't take 1 picture from paper.pdf" in material.remarks[0]


def page(*middle):
    return [(60, 70, 10, WIDE), *middle, (60, 400, 10, WIDE)]


def grid(top, rows):
    return [(100 + 120 * c, top + 18 * r, 10, cell) for r, row in enumerate(rows) for c, cell in enumerate(row)]


@pytest.mark.parametrize("table_caption", [[], [(60, 110, 9, "Table 1: Sales by region")]])
@pytest.mark.parametrize("caption_top", [225, 375])
def test_a_bordered_table_beside_a_figure_stays_a_table(table_caption, caption_top):
    rows = [["Region", "Sales", "Margin"], ["North", "412", "31%"], ["South", "388", "27%"], ["West", "150", "12%"]]
    borders = "q 0.9 g 90 664 380 18 re f 90 628 380 18 re f Q 90 610 380 72 re S"
    figure = [bars(120, 235, [90, 60, 30]), (60, caption_top, 9, "Figure 1: Costs by year")]
    material, (image,) = figures_of(pdf(page(*table_caption, borders, *grid(130, rows), *figure)))
    assert 1.7 < image.width / image.height < 2
    assert any("South | 388 | 27%" in section.text for section in material.sections)


def test_a_legend_in_rows_and_columns_belongs_to_its_figure():
    legend = grid(180, [["Basic", "Pooled"], ["Random", "Robust"], ["Mixed", "Fixed"]])
    keys = " ".join(f"{x} {620 - 18 * row} 6 6 re f" for x in (90, 210) for row in range(3))
    material, (image,) = figures_of(pdf(page(*legend, keys, CHART, (60, 375, 9, "Figure 1: Costs"))))
    assert image.width / image.height < 1.6 and not any(section.table for section in material.sections)


@pytest.mark.parametrize("label", ["FIGURE 1.", "Fig 1.", "Fig. 1 |", "Exhibit 1:", "Figura 1:", "Figure S1:"])
def test_a_short_caption_at_the_margin_is_found_however_it_is_labelled(label):
    material, images = figures_of(pdf(page(CHART, (60, 375, 9, f"{label} Costs"))))
    assert len(images) == 1 and [section.heading for section in material.sections if section.picture] == ["Costs"]


def test_a_list_of_figures_uses_up_no_pictures():
    entries = [(60, 90 + 20 * n, 10, f"Figure {n}: Costs of depot {n} ............... {n + 1}") for n in range(1, 32)]
    material, images = figures_of(pdf(entries, page(CHART, (60, 375, 9, "Figure 1: Costs of depot 1"))))
    assert len(images) == 1 and material.remarks == []


def test_a_figure_on_a_turned_page_is_reported():
    data = pdf(page(CHART, (60, 375, 9, "Figure 1: Costs"))).replace(b"/MediaBox", b"/Rotate 90/MediaBox")
    assert "couldn't take 1 picture" in figures_of(data)[0].remarks[0]
