"""Decks of a few lists, tables and charts, as somebody else would make them."""

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from tests.support.decks import opened, saved

BOX = Inches(1), Inches(2), Inches(8)
REGIONS = ["Europe", "Americas", "Asia"]
REVENUE = ("Europe leads", (REGIONS, {"Revenue": [42, 35, 18]}, '"$"0"M"'))
NEW_REVENUE = "Region,Revenue\nAsia,21\nEurope,44\nAmericas,47\n"


def deck_of(*slides):
    """Each slide is a title with a list of lines, a list of rows, or (categories, series, number format)."""
    deck = Presentation()
    for title, content in slides:
        is_text = isinstance(content, list) and isinstance(content[0], str)
        slide = deck.slides.add_slide(deck.slide_layouts[1 if is_text else 5])
        slide.shapes.title.text = title
        if is_text:
            slide.placeholders[1].text = "\n".join(content)
        elif isinstance(content, list):
            table = slide.shapes.add_table(len(content), len(content[0]), *BOX, Inches(2)).table
            for cell, text in zip(table.iter_cells(), (text for row in content for text in row), strict=True):
                cell.text = text
        else:
            data = CategoryChartData(number_format=content[2])
            data.categories = content[0]
            for name, values in content[1].items():
                data.add_series(name, values)
            slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *BOX, Inches(4), data)
    return saved(deck)


def plotted(data, number):
    plot = next(shape.chart for shape in opened(data).slides[number - 1].shapes if shape.has_chart).plots[0]
    return list(plot.categories), {series.name: list(series.values) for series in plot.series}
