import re
from dataclasses import replace
from random import Random

import pytest
from pydantic import ValidationError

from core.model.notation import describe
from slides.blocks.base import DoesNotFit
from slides.blocks.chart import Chart
from slides.blocks.context import Context
from slides.charts.fitting.room import Room
from slides.charts.making import fitted
from slides.charts.model import Mark, Reference
from slides.charts.numbers import Pattern, decimals_for, pattern_of, shown
from slides.charts.style import Style
from slides.charts.types import TYPES
from slides.deck import Deck
from slides.look import PLAIN
from slides.package import Package
from slides.snapshot import Box
from slides.xml import find_all
from tests.support.audit import findings
from tests.support.charts import (
    MONTHS,
    QUARTERS,
    SAMPLES,
    chart,
    chart_faults,
    charts_in,
    deck_with,
    first_chart,
    random_chart,
    series,
    workbook_of,
)

PART = "ppt/charts/chart1.xml"


@pytest.fixture(scope="module")
def samples():
    return deck_with(*SAMPLES.values())


def fit(block, width=600, height=320):
    return fitted(Chart.model_validate(block).as_model(Style()), Room(Style(), width, height))


def bridge(*values, **more):
    return chart("waterfall", [f"Step {place}" for place in range(len(values))], series("Profit", list(values)), **more)


def cell_labels(data):
    return [field.text for field in find_all(Package(data).xml(PART), ".//c:dLbl//a:fld/a:t")]


def test_every_type_is_valid_and_its_caches_agree_with_its_workbook(samples):
    assert {block["kind"] for block in SAMPLES.values()} == set(TYPES)
    assert findings(samples) == set() and chart_faults(samples) == set()


def test_every_type_reads_back_as_the_data_that_was_given(samples):
    for block, (_, _, read) in zip(SAMPLES.values(), charts_in(samples), strict=True):
        given = {one["name"]: dict(zip(block["categories"], one["values"], strict=True)) for one in block["series"]}
        assert {one.name: dict(zip(read.categories, one.values, strict=True)) for one in read.series} == given
        assert (read.kind, read.stacking) == (block["kind"], block.get("stacking", "none"))
        lines = tuple(replace(line, color=None) for line in read.references)
        assert lines == tuple(Reference(**line) for line in block.get("references", ()))
        assert len(read.marks) == len(block.get("marks", ())) and bool(read.shading) == ("color_by" in block)


def test_a_workbook_has_no_clock_in_it(samples):
    book = Package(Package(samples).read("ppt/embeddings/chart_data1.xlsx"))
    assert set(re.findall(r"\d{4}-\d\d-\d\d", book.read("docProps/core.xml").decode())) == {"2000-01-01"}
    assert Package(deck_with(SAMPLES["column"])).read(PART) == Package(samples).read(PART)


def test_charts_have_only_the_themes_fonts_and_alt_text_with_their_data(samples):
    package = Package(samples)
    charts = [package.xml(part) for part in package.names if re.fullmatch(r"ppt/charts/chart\d+\.xml", part)]
    assert {face.get("typeface") for root in charts for face in root.iter("{*}latin")} == {"+mn-lt"}
    alt = next(item.alt for item in Deck(samples).slides[0].items if item.kind == "chart")
    assert "Q1 $40; Q2 $44; Q3 $51; Q4 $60" in alt


def test_names_stay_text_in_the_workbook():
    names = ["=1+1", "007", "https://example.org", "R&D\x00 <b>"]
    data = deck_with(chart("column", names, series("=SUM(A1)", [1, 2, 3, 4]), format={"suffix": ' "&;'}))
    sheet = workbook_of(data, PART, formulas=True).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:4]] == [(name, "s") for name in names[:3]]
    assert sheet["B1"].data_type == "s" and first_chart(data).categories[3] == "R&D <b>"


@pytest.mark.parametrize(
    ("block", "words"),
    [
        (bridge(100, 20, -5, 120), "lead to 115, but “Step 3” is 120: a gap of +5"),
        (bridge(10, 5, -3, 13), "a gap of +1"),
        (bridge(100, None, 120), "“Step 1” has no value"),
        (chart("column", QUARTERS, series("A", [1, 2, 3])), "“A” has 3 values for 4 categories"),
        (chart("pie", ["a", "b"], series("A", [1, -2])), "negative values"),
        (chart("line", ["a", "b"], series("A", [1, 2]), highlight=["c"]), "no category “c”. It has: “a”, “b”"),
        (chart("bar", ["a", "b"], series("A", [1, 2]), marks=[{"start": "a", "end": "b"}]), "can't have a mark"),
        (chart("column", ["a", "b"], series("A", [0, 2]), marks=[{"start": "a", "end": "b"}]), "Mark the difference"),
        (chart("column", ["a", "b"], series("A", [5, 9]), axis_min=6), "would hide the value 5"),
        (chart("column", ["a", "b"], series("A", [5, 9]), color_by="reference"), "needs a reference line"),
        (chart("scatter", ["a", "b"], series("A", [5, 9])), "needs x values"),
    ],
)
def test_a_chart_that_would_mislead_is_refused_with_the_reason(block, words):
    with pytest.raises(ValidationError, match=re.escape(words)):
        Chart.model_validate(block)


def test_a_waterfall_works_out_open_totals_and_allows_for_rounding():
    assert first_chart(deck_with(bridge(50, -80, 10, None))).series[0].values == (50, -80, 10, -20)
    assert cell_labels(deck_with(bridge(7683, 429, -209, 7904))) == ["7,683", "+429", "−209", "7,904"]


def test_a_waterfalls_steps_read_back_exactly_on_a_large_total():
    values = (123_456_789.12, 0.07, -0.1, 123_456_789.09)
    assert first_chart(deck_with(bridge(*values))).series[0].values == values


def test_a_bridge_of_small_steps_gets_a_cut_axis_that_is_shown():
    small, large = fit(bridge(6185, 221, -175, 6231)).build, fit(bridge(100, 80, -120, 60)).build
    assert 5000 < small.chart.value_axis.min < 6185 and small.chart.value_axis.shown and small.with_role("cut")
    assert not large.chart.value_axis.min and not large.chart.value_axis.shown and not large.with_role("cut")
    assert not fit(bridge(100, 30, -5, 125)).build.chart.value_axis.min


@pytest.mark.parametrize(
    ("measure", "label", "text"),
    [("percent", "", "+50%"), ("difference", "", "+$20"), ("compound", "CAGR", "CAGR +14%")],
)
def test_a_marks_figure_is_worked_out(measure, label, text):
    data = deck_with(SAMPLES["column"] | {"marks": [{"start": "Q1", "end": "Q4", "measure": measure, "label": label}]})
    assert [own.strip() for own in cell_labels(data)] == [text]
    assert first_chart(data).marks == (Mark(0, 3, measure, "", label),)


@pytest.mark.parametrize(("lower_is_better", "worse"), [(False, (40, 44, None, None)), (True, (None, None, 51, 60))])
def test_the_worse_side_of_the_reference_is_set_apart(lower_is_better, worse):
    (shading,) = fit(SAMPLES["against"] | {"lower_is_better": lower_is_better}).build.with_role("shading")
    assert shading.series.values == worse


def recalculated(sheet, address):
    """A cell's value, from its formula as a spreadsheet would work it out."""
    content = sheet[address].value
    if not str(content).startswith("="):
        return content
    formula = re.sub(r"([A-Z]+\d+:[A-Z]+\d+)", r"*cells('\1')", content[1:].replace("$", ""))
    formula = re.sub(r"(?<![':A-Z])([A-Z]+\d+)(?![\d:'])", r"cell('\1')", formula)
    names = {
        "cell": lambda own: recalculated(sheet, own) or 0,
        "cells": lambda own: [recalculated(sheet, row[0].coordinate) or 0 for row in sheet[own]],
        "IF": lambda test, then, otherwise: then if test else otherwise,
        "MAX": lambda *numbers: max(numbers),
        "MIN": lambda *numbers: min(numbers),
    }
    return eval(formula, names)


@pytest.mark.parametrize("step", [-200, -80, 0, 300])
def test_a_waterfall_whose_step_is_edited_in_its_workbook_is_still_a_waterfall(step):
    edited = workbook_of(deck_with(bridge(50, 30, 10, 45, None)), PART, formulas=True).active
    edited["B4"] = step
    made = workbook_of(deck_with(bridge(50, 30, step, 45, None)), PART).active
    for cell in (cell for row in made.iter_rows(min_row=2, min_col=2) for cell in row):
        assert (recalculated(edited, cell.coordinate) or 0) == (cell.value or 0), cell.coordinate
    assert recalculated(edited, "B6") == 125 + step


def test_lines_that_end_together_have_their_names_moved_apart():
    result = fit(chart("line", QUARTERS, series("Web", [1, 5, 9, 66]), series("App", [9, 9, 9, 65.8])))
    web, app = (trace.point_labels[3] for trace in result.build.traces)
    assert result.build.chart.legend == "direct" and web.content == ("name", "value")
    assert (app.shift[1] - web.shift[1]) * 320 > 14


def test_crowded_names_are_thinned_if_they_are_periods_and_turned_if_not():
    months = [f"{month} {year}" for year in (2023, 2024, 2025) for month in MONTHS]
    timed = fit(chart("column", months, series("A", [1234] * 36)))
    assert timed.arrangement.skip > 1 and timed.build.chart.value_axis.shown and not timed.build.chart.has_labels
    named = fit(chart("column", [f"Department {month}" for month in MONTHS], series("A", [1] * 12))).arrangement
    assert (named.turn, named.skip, named.problems) == (-45, 1, [])


def test_too_little_room_is_reported_with_what_to_do():
    many = chart("bar", [f"Shop {place}" for place in range(60)], series("A", list(range(60))))
    with pytest.raises(DoesNotFit, match=r"Show \d+ fewer of its 60 bars"):
        deck_with(many)
    first, second = Chart.model_validate(many | {"sort": "desc"}).halves()
    assert first.series[0].values + second.series[0].values == list(range(59, -1, -1))


def test_a_chart_that_is_read_from_the_right_is_mirrored():
    model = Chart.model_validate(SAMPLES["lines"]).as_model(Style())
    plain, mirrored = (fitted(replace(model, mirrored=flag), Room(Style(), 600, 320)) for flag in (False, True))
    assert mirrored.arrangement.plot.left == pytest.approx(
        600 - plain.arrangement.plot.left - plain.arrangement.plot.width
    )
    assert mirrored.build.traces[0].point_labels[3].position == "l"
    assert first_chart(deck_with(SAMPLES["signs"], language="ar")).mirrored


@pytest.mark.parametrize("language", ["en", "zh", "ar"])
def test_a_random_chart_can_be_drawn_at_the_least_height_that_it_measures(language):
    random, drawn = Random(language), 0
    context = Context(PLAIN, language=language, right_to_left=language == "ar")
    for _ in range(40):
        block, width = Chart.model_validate(random_chart(random, language)), random.choice([420, 840])
        try:
            size = block.measure(width, context)
        except DoesNotFit:
            continue
        drawn += len(block.draw(Box(0, 0, width, size.least), context))
    assert drawn > 30


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (-1234.5, Pattern("$", "m").code, "−$1,235m"),
        (0.171, Pattern(decimals=1, signed=True, percent=True).code, "+17.1%"),
        (0, Pattern(signed=True).code, "0"),
        (2_450_000, Pattern(suffix="m", decimals=1, thousands=2).code, "2.5m"),
        (-7, r"#,##0_);[Red]\(#,##0\)", "(7)"),
        (-7.25, "[$€-407] 0.00", "-€ 7.25"),
        (0.1 + 0.2, "General", "0.3"),
    ],
)
def test_numbers_are_shown_as_excel_would(value, code, text):
    assert shown(value, code) == text


def test_a_format_reads_back_and_takes_its_decimals_from_the_data():
    pattern = Pattern("CHF ", "m", 2, signed=True, thousands=1)
    assert pattern_of(pattern.code) == pattern
    assert [decimals_for(values) for values in ([3, 40], [17.1, 20], [1 / 3], [45580.37])] == [0, 1, 3, 0]


def test_its_documentation_is_short():
    assert len(describe({"Chart": Chart})) / 4 < 700


@pytest.mark.parametrize("kind", ["bar", "column"])
def test_a_label_moves_into_its_bar_to_clear_a_reference_line(kind):
    block = chart(kind, ["a", "b", "c"], series("A", [30, 19.5, 8]), references=[{"value": 20}])
    (bars,) = fit(block).build.with_role("data")

    assert [bars.label_at(place).position for place in range(3)] == ["outEnd", "inEnd", "outEnd"]


def test_a_label_inside_a_shaded_bar_reads_on_its_shade():
    values = series("A", [30, 19.5, 8])
    build = fit(chart("bar", ["a", "b", "c"], values, references=[{"value": 20}], color_by="reference")).build
    (bars,) = build.with_role("data")

    assert bars.label_at(1).ink == build.style.ink_on(build.style.grey) != build.style.ink_on(bars.series.color)


@pytest.mark.parametrize("asked", [False, True])
def test_a_labelled_chart_shows_its_two_axes_only_when_asked(asked):
    both = series("A", [30, 20]), series("B", [1, 2], kind="line", second_axis=True)
    drawn = fit(chart("column", ["a", "b"], *both, show_axes=asked)).build.chart

    assert (drawn.value_axis.shown, drawn.second_axis.shown) == (asked, asked)


@pytest.mark.parametrize(("asked", "labels"), [(None, "percent"), ("values", "values")])
def test_slices_show_shares_of_bare_counts_unless_values_are_asked_for(asked, labels):
    block = chart("doughnut", ["Moved", "Left"], series("Apps", [31, 9]), slice_labels=asked)
    assert first_chart(deck_with(block)).series[0].labels == labels


def test_a_heading_shrinks_a_little_rather_than_wrap():
    def title_size(words):
        block = chart("column", ["a", "b"], series("A", [3, 2]), heading="Deliveries " * words + "in all")
        package = Package(deck_with(block))
        part = next(name for name in package.names if re.fullmatch(r"ppt/charts/chart\d+\.xml", name))
        return int(find_all(package.xml(part), "c:chart/c:title//a:defRPr")[0].get("sz"))

    assert title_size(11) < title_size(1) == title_size(20)


def test_a_scale_that_its_labels_would_not_show_is_refused():
    chart = {"kind": "column", "categories": ["Hull"], "series": [{"values": [2100]}]}
    with pytest.raises(ValueError, match="needs a `suffix`"):
        Chart.model_validate(chart | {"format": {"scale": "thousands"}})
    assert Chart.model_validate(chart | {"format": {"scale": "thousands", "suffix": "k"}}).format.suffix == "k"


def test_an_axis_may_be_given_an_end_that_hides_nothing():
    shares = chart("bar", ["Hull", "York"], series("Agree", [67, 42]))
    assert first_chart(deck_with(shares | {"axis_max": 100})).value_axis.max == 100
    with pytest.raises(ValidationError, match="would hide the value 67"):
        Chart.model_validate(shares | {"axis_max": 50})


def test_an_axis_holds_the_ends_of_error_bars():
    axis = first_chart(deck_with(SAMPLES["intervals"])).value_axis
    assert axis.shown and axis.min <= -5 and axis.max >= 81
