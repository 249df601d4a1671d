import datetime
import io
from dataclasses import replace

import openpyxl
import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Inches

from core.errors import InputError
from core.translation import speaking
from slides.blocks.chart_parts import NumberFormat
from slides.charts.changes import chart_changes
from slides.charts.describe import describe_chart
from slides.charts.markup.data import cached_numbers, freeze
from slides.charts.markup.schema import ensure, insert, set_values
from slides.charts.model import Mark
from slides.charts.numbers import Pattern
from slides.deck import Deck
from slides.edit import apply
from slides.operations.catalog import read_operations
from slides.package import Package
from slides.schema import schema_faults
from slides.xml import attribute, find, find_all, new
from tests.support.charts import (
    QUARTERS,
    SAMPLES,
    chart_faults,
    charts_in,
    deck_with,
    edited,
    first_chart,
    series,
    trials,
    workbook_of,
)
from tests.support.decks import saved

DATA, TYPE, FORMAT, ANNOTATE = "set_chart_data", "set_chart_type", "format_chart", "annotate_chart"


def foreign(kind=XL_CHART_TYPE.COLUMN_CLUSTERED, categories=QUARTERS, dress=None, **values):
    deck, data = Presentation(), CategoryChartData()
    data.categories = categories
    for name, own in (values or {"Sales": [10, -4, 30, 25], "Costs": [8, 9, 12, 14]}).items():
        data.add_series(name, own)
    shapes = deck.slides.add_slide(deck.slide_layouts[5]).shapes
    chart = shapes.add_chart(kind, Inches(1), Inches(2), Inches(8), Inches(4), data).chart
    if dress:
        dress(chart)
    return saved(deck)


def part_of(data):
    deck = Deck(data)
    return deck.chart_parts(deck.slide_ids[0])[0]


def xml_of(data):
    return Package(data).xml(part_of(data))


def after(data, *operations):
    return first_chart(edited(data, *operations).data)


def value(category, number, name=None):
    return DATA, {"values": [{"category": category, "value": number, "series": name}]}


@pytest.mark.parametrize("turn", [0, 1], ids=["foreign", "our own"])
def test_edits_do_what_they_say_and_leave_a_sound_chart(turn):
    """A slice of benchmarks/charts.py."""
    data = deck_with(SAMPLES["stacked"]) if turn else foreign()
    known, declined = set(schema_faults(xml_of(data))), set()
    for name, (op, fields, is_done) in list(trials(first_chart(data)).items())[turn::2]:
        try:
            result = edited(data, (op, fields)).data
        except InputError:
            declined.add(name)
            continue
        assert is_done(first_chart(result)), name
        assert not chart_faults(result) and set(schema_faults(xml_of(result))) <= known, name
    assert declined <= {"pie", "doughnut", "scatter", "waterfall", "funnel", "shares", "totals", "signs"}


def test_a_funnel_shows_its_losses_only_while_they_are_wanted():
    shown = deck_with(SAMPLES["funnel"])
    bare = edited(shown, ("annotate_chart", {"losses": False})).data
    assert first_chart(shown).losses and "73%" in "".join(xml_of(shown).itertext())
    assert first_chart(bare).kind == "funnel" and "73%" not in "".join(xml_of(bare).itertext())
    assert first_chart(edited(bare, ("annotate_chart", {"losses": True})).data).losses and not chart_faults(bare)


def test_a_new_period_takes_over_the_highlight_and_the_mark_and_the_alt_text_follows():
    data = deck_with(SAMPLES["column"])
    result = edited(data, (DATA, {"categories": ["Q2", "Q3", "Q4", "Q5", "Q6"]}), value("Q5", 110)).data
    chart, accent = first_chart(result), first_chart(data).series[0].point_colors[3]
    assert chart.series[0].values == (44, 51, 60, 110, None)
    assert chart.series[0].point_colors == (None, None, None, accent, None) and chart.marks == (Mark(0, 3),)
    assert find(xml_of(result), ".//a:fld/a:t").text.strip() == "+150%"
    assert any("Q5 $110" in item.alt for item in Deck(result).slides[0].items)


def test_a_highlight_in_a_ranking_stays_with_its_category():
    data = deck_with(SAMPLES["signs"] | {"highlight": ["Bath"]})
    names = [*first_chart(data).categories, "Ely"]
    chart = after(data, (DATA, {"categories": names}), value("Ely", 40), (DATA, {"sort": "desc"}))
    assert [name for name, color in zip(chart.categories, chart.series[0].point_colors, strict=True) if color] == [
        "Bath"
    ]


def test_a_waterfalls_total_follows_its_steps_unless_it_is_given():
    data = deck_with(SAMPLES["waterfall"])
    assert after(data, value("Volume", 20)).series[0].values == (50, 30, 20, 45, 145)
    renewed = {"categories": ["2025", "Price", "Tax", "2026"], "series": [series("Profit", [15, 9, -4, 20])]}
    assert after(data, (DATA, renewed)).totals == (0, 3)
    with pytest.raises(InputError, match="lead to 15, but “2025” is 99"):
        edited(data, value("2025", 99))


def test_what_was_asked_for_outlasts_a_refresh_and_what_was_chosen_is_chosen_again():
    data = deck_with(SAMPLES["stacked"])
    wishes = (
        FORMAT,
        {"legend": "bottom", "value_axis": {"max": 500}, "colors": [{"series": "Hire", "color": "#112233"}]},
    )
    chart = after(data, wishes, value("Q4", 200, "Bikes"))
    assert (chart.legend, chart.value_axis.max, chart.series[2].color.base) == ("bottom", 500, "112233")
    assert "stack totals: [68,74,90,232]" in describe_chart(chart)
    assert after(data, (TYPE, {"stacking": "none"})).legend == "top"
    assert after(data, wishes, value("Q4", 900, "Bikes")).value_axis.max is None


def test_formatting_added_in_powerpoint_outlasts_a_refresh():
    package = Package(deck_with(SAMPLES["column"]))
    find(package.edit("ppt/charts/chart1.xml"), ".//c:barChart/c:ser/c:spPr").append(new("a:effectLst"))
    assert find(xml_of(edited(package.save(), value("Q1", 5)).data), ".//c:ser/c:spPr/a:effectLst") is not None


def test_each_series_keeps_its_format_and_axis_when_the_data_grows():
    more = {"categories": [*QUARTERS, "Q5"], "series": [series("Bikes", [1] * 5), series("Margin", [0.3] * 5)]}
    chart = after(deck_with(SAMPLES["combined"]), (DATA, more))
    assert chart.rows[-1] == ["Q5", "1", "30"] and (chart.series[1].kind, chart.series[1].secondary) == ("line", True)


def test_our_chart_is_arranged_again_when_it_is_resized():
    data = deck_with(SAMPLES["lines"])
    slide, shape, _ = charts_in(data)[0]
    narrow = apply(data, read_operations([{"op": "place", "slides": [slide], "shapes": [shape], "width": 380}]))
    before, now = (float(attribute(xml_of(own), ".//c:plotArea/c:layout//c:w", "val")) for own in (data, narrow))
    assert now < before - 0.1


def test_dates_stay_dates_until_a_category_is_not_one():
    data = foreign(XL_CHART_TYPE.LINE, [datetime.date(2025, month, 1) for month in (1, 2)], Sales=[1, 2])
    longer = edited(data, (DATA, {"categories": ["2025-01-01", "2025-02-01", "2025-03-01"]})).data
    assert first_chart(longer).dates and workbook_of(longer, part_of(longer)).active["A4"].value.month == 3
    assert find(xml_of(edited(data, (DATA, {"rename": {"2025-02-01": "Later"}})).data), ".//c:dateAx") is None


def test_a_typed_label_is_read_named_when_stale_and_can_be_set():
    def type_one(chart):
        chart.series[0].points[2].data_label.text_frame.text = "30 (record)"

    data = foreign(dress=type_one)
    assert first_chart(data).series[0].typed_labels == ("", "", "30 (record)", "")
    assert "“30 (record)”" in str(edited(data, value("Q3", 12, "Sales")).outcomes[0])
    retyped = {"series": [{"name": "Sales", "typed_labels": ["first", "", "", ""]}, {"name": "Costs"}], "sort": "asc"}
    assert after(data, (DATA, retyped)).series[0].typed_labels == ("", "first", "", "")


def test_losing_an_authors_formulas_is_remarked_on():
    package = Package(foreign())
    book = workbook_of(package.save(), part_of(package.save()))
    book.active["B7"] = "=SUM(B2:B5)"
    book.save(buffer := io.BytesIO())
    package.write(package.related(part_of(package.save()), "package"), buffer.getvalue())
    assert "had formulas" in str(edited(package.save(), value("Q1", 11, "Sales")).outcomes[0])
    recolored = edited(package.save(), (ANNOTATE, {"highlight": ["Sales"]})).data
    kept = Package(recolored).read(package.related(part_of(recolored), "package"))
    assert openpyxl.load_workbook(io.BytesIO(kept)).active["B7"].value == "=SUM(B2:B5)"


def test_a_recolored_negative_bar_is_not_drawn_white():
    result = edited(foreign(), (FORMAT, {"colors": [{"series": "Sales", "category": "Q2", "color": "red"}]})).data
    assert attribute(xml_of(result), ".//c:dPt/c:invertIfNegative", "val") == "0"


def test_a_reference_line_stays_out_of_the_legend_and_leaves_no_trace_when_removed():
    data = edited(foreign(), (FORMAT, {"legend": "top"})).data
    lined = edited(data, (ANNOTATE, {"references": [{"value": 20, "label": "Plan"}]})).data
    assert [entry.get("val") for entry in find_all(xml_of(lined), ".//c:legendEntry/c:idx")] == ["2", "3"]
    bare = edited(lined, (ANNOTATE, {"references": []})).data
    assert first_chart(bare) == first_chart(data) and find(xml_of(bare), ".//c:legendEntry") is None


def test_an_edit_that_changes_nothing_changes_no_byte():
    data = deck_with(SAMPLES["against"])
    assert not Package(edited(data, value("Leeds", 40)).data).differences(Package(data))


@pytest.mark.parametrize(
    ("operation", "words"),
    [
        (value("Q9", 1, "Sales"), "no category “Q9”. It has: “Q1”"),
        (value("Q1", 1), "Say which series: “Sales”, “Costs”"),
        ((DATA, {"series": [series("Sales", [1])]}), "has 1 values for 4 categories"),
        ((DATA, {"series": [series("Sales", [1])], "sort": "asc"}), "has 1 values for 4 categories"),
        ((TYPE, {"kind": "pie"}), "A pie shows one series"),
        ((FORMAT, {"second_axis": {"max": 5}}), "No series is on a second axis"),
        ((FORMAT, {"value_axis": {"logarithmic": True}}), "can't show zero or anything below"),
        ((FORMAT, {"label_place": "above"}), "Places: outside, inside, center, base"),
        ((ANNOTATE, {"stack_totals": True}), "Only a stacked chart"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(operation, words):
    with pytest.raises(InputError, match=words):
        edited(foreign(), operation)


@pytest.mark.parametrize(
    ("operation", "changes"),
    [
        (value("Q2", 6, "Sales"), ["chart: Q2 (Sales) -4 → 6"]),
        ((DATA, {"categories": ["Q2", "Q3", "Q4"]}), ["chart: removed the category “Q1”"]),
        ((DATA, {"rename": {"Costs": "Spend"}}), ["chart: “Costs” → “Spend”"]),
        ((TYPE, {"stacking": "stacked"}), ["column chart → stacked column chart"]),
        ((FORMAT, {"value_axis": {"gridlines": False}}), ["removed the value axis's gridlines"]),
        ((FORMAT, {"series": ["Sales"], "format": {"prefix": "€"}}), ["Sales's numbers now read like €10"]),
        ((FORMAT, {"colors": [{"series": "Costs", "color": "red"}]}), ["the chart now uses red for Costs"]),
        ((ANNOTATE, {"references": [{"value": 20, "label": "Plan"}]}), ["added a reference line: Plan at 20"]),
    ],
)
def test_a_change_is_told_in_plain_words(operation, changes):
    data = foreign()
    assert chart_changes(first_chart(data), after(data, operation)) == changes


def test_a_series_that_is_renamed_and_moved_is_known_by_its_values():
    old = first_chart(foreign())
    sales, costs = old.series
    new = replace(old, series=(replace(costs, name="Plan"), replace(sales, name="Actual")))
    assert chart_changes(old, new)[0] == "chart: “Costs” → “Plan” and “Sales” → “Actual”"


@pytest.mark.parametrize(
    ("before", "wish", "after"),
    [
        (Pattern("$", "M", thousands=2), {"percent": True, "decimals": 0}, Pattern(percent=True)),
        (Pattern("$", "M"), {"suffix": "%"}, Pattern(suffix="%")),
        (Pattern(percent=True), {"prefix": "€", "decimals": 0}, Pattern("€")),
        (Pattern("$", "M"), {"decimals": 1}, Pattern("$", "M", decimals=1)),
    ],
)
def test_a_new_kind_of_unit_replaces_the_old_one(before, wish, after):
    assert NumberFormat(**wish).over(before, [1, 2]) == after


def test_an_automatic_title_outlasts_a_reference_line():
    data = foreign(Sales=[10, 14, 30, 25])
    lined = edited(data, (ANNOTATE, {"references": [{"value": 20, "label": "Goal"}]})).data
    assert first_chart(data).title == first_chart(lined).title == "Sales"


def test_labels_that_are_stored_as_text_keep_their_decks_number_marks():
    steps = [{"values": [12000, 3500, None]}]
    data = deck_with(
        {"type": "chart", "kind": "waterfall", "categories": ["A", "B", "C"], "series": steps}, language="de"
    )
    changed = edited(data, (DATA, {"values": [{"category": "B", "value": 4500}, {"category": "C", "value": 16500}]}))
    for deck, label in ((data, b"+3.500<"), (changed.data, b"+4.500<")):
        package = Package(deck)
        assert any(label in package.read(part) for part in package.names if "charts/chart" in part)


def barred(*errors):
    return DATA, {"series": [{"name": "Sales", "errors": list(errors)}, {"name": "Costs"}]}


def test_error_bars_are_added_read_back_and_removed():
    before = foreign()
    data = edited(before, barred(2, 1.5, None, 12)).data
    chart = first_chart(data)
    assert "errors [2,1.5,null,12]" in describe_chart(chart)
    assert chart.value_axis == first_chart(before).value_axis
    assert "added the error bars" in chart_changes(first_chart(before), chart)
    assert chart_faults(data) == set() and schema_faults(xml_of(data)) <= schema_faults(xml_of(foreign()))
    bare = edited(data, barred()).data
    assert find(xml_of(bare), ".//c:errBars") is None
    assert "removed the error bars" in chart_changes(chart, first_chart(bare))


def test_an_interval_keeps_its_ends_through_sorting_and_a_new_type():
    before = edited(foreign(), barred([8, 12], [-4.1, 0.3], [20, 31], [25, 26])).data
    data = edited(before, (DATA, {"sort": "desc"}), (TYPE, {"kind": "line"})).data
    ends = [bar.as_given(value) for value, bar in first_chart(data).series[0].barred.values()]
    assert ends == [(20, 31), (25, 26), (8, 12), (-4.1, 0.3)]
    assert chart_faults(data) == set() and schema_faults(xml_of(data)) <= schema_faults(xml_of(foreign()))


def test_error_bars_survive_a_change_of_type_that_keeps_the_workbook():
    before = edited(foreign(), barred(1, 2, 3, 4)).data
    for kind in ("line", "bar"):
        data = edited(before, (TYPE, {"kind": kind})).data
        assert first_chart(data).series[0].error_bars == first_chart(before).series[0].error_bars


def test_a_new_value_under_an_old_error_bar_is_remarked_on():
    before = edited(foreign(), barred(1, 2, 3, 4)).data
    result = edited(before, (DATA, {"values": [{"category": "Q3", "series": "Sales", "value": 28}]}))
    assert any("kept their lengths" in remark and "Q3" in remark for remark in result.outcomes[0].remarks)


@pytest.mark.parametrize(
    ("errors", "reason"),
    [
        ([1, 2], "2 errors for 4 values"),
        ([1, [-5, 0], 1, 1], "all as ± lengths"),
        ([-1, 1, 1, 1], "can't be negative"),
        ([[11, 12], None, None, None], "10 lies outside"),
    ],
)
def test_error_bars_that_cannot_be_true_are_refused(errors, reason):
    with pytest.raises(InputError, match=reason):
        edited(foreign(), barred(*errors))


@pytest.mark.parametrize("deck", [foreign, lambda: deck_with(SAMPLES["column"])])
def test_a_reference_line_takes_a_colour_and_keeps_it_when_moved(deck):
    plain = edited(deck(), (ANNOTATE, {"references": [{"value": 20, "label": "Goal"}]})).data
    red = edited(plain, (FORMAT, {"colors": [{"reference": "Goal", "color": "#C00000"}]})).data
    assert [change for change in chart_changes(first_chart(plain), first_chart(red)) if change.endswith("for Goal")]
    moved = edited(red, (ANNOTATE, {"references": [{"value": 25, "label": "Aim"}]})).data
    (line,) = first_chart(moved).references
    assert (line.value, line.color.base) == (25, "C00000")


def labelled(chart):
    chart.plots[0].has_data_labels = True
    chart.plots[0].data_labels.show_value = True


def test_labels_that_make_way_for_error_bars_get_an_ink_for_their_bar():
    before = foreign(dress=labelled)
    data = edited(before, barred(1, 1, 1, 1)).data
    assert find(xml_of(data), ".//c:ser/c:dLbls//a:defRPr/a:solidFill") is not None
    assert not any("uses" in change for change in chart_changes(first_chart(before), first_chart(data)))


def test_a_labelled_pie_becomes_bars_with_no_value_axis():
    bars = after(foreign(XL_CHART_TYPE.PIE, dress=labelled, Sales=[4, 3, 2, 1]), (TYPE, {"kind": "bar"}))
    assert bars.has_labels and not bars.value_axis.shown and not bars.value_axis.gridlines


def with_bars_by_hand(data, *bars):
    """Each is a direction, and the lengths."""
    package = Package(data)
    element = find(package.edit(part_of(data)), ".//c:ser")
    for direction, lengths in bars:
        own = insert(element, new("c:errBars"))
        set_values(own, errDir=direction, errBarType="both", errValType="cust")
        for side in ("c:plus", "c:minus"):
            freeze(ensure(own, side), lengths)
    return package.save()


def test_a_scatters_error_bars_do_not_become_a_columns():
    before = with_bars_by_hand(deck_with(SAMPLES["scatter"]), ("x", [0.1] * 4), ("y", [4, 5, 6, 7]))
    assert find(xml_of(edited(before, (TYPE, {"kind": "column"})).data), ".//c:errBars") is None


def test_one_length_for_every_point_stays_so():
    data = edited(with_bars_by_hand(foreign(), ("y", [2])), (DATA, {"categories": [*QUARTERS, "Q5"]})).data
    assert cached_numbers(find(xml_of(data), ".//c:errBars/c:plus")) == [2]


def test_error_bars_and_stacks_do_not_go_together():
    with pytest.raises(InputError, match="can't be read on a stack"):
        edited(foreign(), barred(1, 1, 1, 1), (TYPE, {"stacking": "stacked"}))


def test_a_point_that_returns_to_its_series_automatic_colour_is_reported():
    def painted(data, color):
        return edited(data, (FORMAT, {"colors": [{"series": "Sales", "category": "Q3", "color": color}]})).data

    red = painted(foreign(), "#C00000")
    changes = chart_changes(first_chart(red), first_chart(painted(red, "accent1")))
    assert changes == ["the chart now uses accent colour 1 for Q3 in Sales"]


def test_a_changed_value_is_written_with_the_marks_of_the_replys_language():
    before = foreign()
    with speaking("de"):
        (change,) = chart_changes(first_chart(before), after(before, value("Q3", 14200.5, "Sales")))
    assert change.endswith("30 → 14.200,5")
