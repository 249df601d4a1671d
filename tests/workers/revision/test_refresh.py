from datetime import date
from decimal import Decimal

import pytest
from pptx.opc.constants import RELATIONSHIP_TYPE

from slides.deck import Deck
from tests.support.charts import edited
from tests.support.decks import changed_parts, foreign_deck, opened, saved
from tests.support.desk import WITH_NOTES
from tests.support.office_work import (
    add_footer,
    add_slide,
    add_table,
    edited_by_hand,
    october_workbook,
    presentation,
    september_review,
)
from tests.support.small_decks import NEW_REVENUE, REGIONS, REVENUE, deck_of, plotted
from tests.support.sources import workbook
from workers.revision.refresh.changes import in_style_of
from workers.revision.refresh.refreshing import refresh
from workers.sources.files import read_spreadsheet


def refreshed(deck, sheet, name="new.csv"):
    return refresh(deck, [read_spreadsheet(sheet if isinstance(sheet, bytes) else sheet.encode(), name)])


def lines(data, number):
    return Deck(data).slides[number - 1].with_role("body")[0].text.split("\n")


def rows(data, number):
    return Deck(data).slides[number - 1].with_role("table")[0].rows


def test_rows_are_found_by_label_and_nothing_else_changes():
    deck = foreign_deck()
    done = refreshed(deck, workbook(May=[["Shop", "Staff", "Bikes"], ["York", 4, 101], ["leeds ", 6, 88]]), "m.xlsx")
    assert plotted(done.data, 4) == (["Leeds", "York"], {"Bikes": [88, 101]})
    assert all("chart" in part or "embeddings" in part for part in changed_parts(deck, done.data))
    assert "Slide 4, Leeds: 120 → 88 (May!C3)" in done.text and "Slide 3: 12% and 3.5%" in done.text


def test_text_follows_the_chart_and_keeps_its_format():
    before = ["Revenue was $95.0M", "Europe: $42M, or 44% of revenue", "Asia made 18 million", "Hire 18 drivers"]
    after = ["Revenue was $112.0M", "Europe: $44M, or 39% of revenue", "Asia made 21 million", "Hire 18 drivers"]
    assert lines(refreshed(deck_of(REVENUE, ("Summary", before)), NEW_REVENUE).data, 2) == after


def test_an_old_figure_with_no_label_is_reported_and_left():
    done = refreshed(deck_of(REVENUE, ("Plans", ["The depot costs $35M"])), NEW_REVENUE)
    assert done.changed_slides == [1] and "Slide 2: it still says $35M" in done.text


@pytest.mark.parametrize("errors", [[1, 2, 3], [[40, 45], [31, 36], [17, 20]]])
def test_error_bars_of_the_old_values_are_reported(errors):
    deck = deck_of(REVENUE)
    (name,) = plotted(deck, 1)[1]
    deck = edited(deck, ("set_chart_data", {"series": [{"name": name, "errors": errors}]})).data
    done = refreshed(deck, NEW_REVENUE)
    assert plotted(done.data, 1) != plotted(deck, 1)
    assert "Slide 1: the error bars" in done.text


def test_a_headline_is_flagged_only_if_it_may_have_become_false():
    assert "“Europe leads” may now be false: Americas is now" in refreshed(deck_of(REVENUE), NEW_REVENUE).text
    assert "Europe leads" not in refreshed(deck_of(REVENUE), NEW_REVENUE.replace("44", "50")).text


def test_a_table_keeps_its_formats_and_its_total_adds_up():
    table = [["Shop", "Sales", "Margin", "Result"], ["Köln", "1.200,50 €", "18,0 %", "(5)"]]
    table += [["Bonn", "950,00 €", "7,5 %", "+3"], ["Total", "2.150,50 €", "", ""]]
    sheet = "Shop,Margin,Sales,Result\nBonn,0.081,1010.2,-2\nKoln,0.2,1300,4\n"
    assert rows(refreshed(deck_of(("Shops", table)), sheet).data, 1)[1:] == [
        ["Köln", "1.300,00 €", "20,0 %", "4"],
        ["Bonn", "1.010,20 €", "8,1 %", "-2"],
        ["Total", "2.310,20 €", "", ""],
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "Region,Revenue\nEurope,44000000\nAmericas,47000000\nAsia,21000000",
        'Region,Revenue ($k)\nEurope,"44,000"\nAmericas,"47,000"\nAsia,"21,000"',
        "Measure;Asia;Europe;Americas\nRevenue;21,0;44,0;47,0\nStaff;1;2;3",
        "Revenue by region\n\nRegion,Sep,Oct\nEurope,1,44\nAmericas,2,47\nAsia,3,21",
        "Region,Month,Revenue\n"
        + "".join(f"{r},Sep,1\n{r},Oct,{n}\n" for r, n in zip(REGIONS, (44, 47, 21), strict=True)),
        "Order,Region,Revenue\n"
        + "".join(f"A{n},{'Europe' if n < 44 else 'Americas' if n < 91 else 'Asia'},1\n" for n in range(112)),
    ],
)
def test_the_same_numbers_in_any_unit_or_arrangement(sheet):
    assert plotted(refreshed(deck_of(REVENUE), sheet).data, 1)[1] == {"Revenue": [44, 47, 21]}


def test_percentages_in_a_chart_stay_fractions():
    deck = deck_of(("Churn", (REGIONS, {"Churn": [0.02, 0.03, 0.04]}, "0.0%")))
    done = refreshed(deck, "Region,Churn\nEurope,2.5%\nAmericas,3%\nAsia,5%")
    assert plotted(done.data, 1)[1] == {"Churn": [0.025, 0.03, 0.05]} and "2.0% → 2.5%" in done.text


def test_periods_move_on_and_growth_is_worked_out_again():
    deck = deck_of(
        ("September review", ["Europe grew 25% on August", "Asia grew 20%", "September revenue was $110M"]),
        ("Revenue in September", [["$M", "Aug", "Sep"], ["Europe", "64", "80"], ["Asia", "25", "30"]]),
    )
    done = refreshed(deck, "Region,October\nEurope,88\nAsia,27")
    assert rows(done.data, 2) == [["$M", "Sep", "Oct"], ["Europe", "80", "88"], ["Asia", "30", "27"]]
    assert lines(done.data, 1) == ["Europe grew 10% on September", "Asia fell 10%", "October revenue was $115M"]
    assert Deck(done.data).slides[1].title == "Revenue in October"
    assert "“Asia fell 10%” has changed direction" in done.text
    assert Deck(done.data).slides[0].title == "October review" and "still say" not in done.text


def test_growth_that_no_one_word_can_turn_round_is_left_and_reported():
    table = [["$M", "Aug", "Sep"], ["Europe", "64", "80"], ["Asia", "25", "30"]]
    done = refreshed(deck_of(("Notes", ["Asia growth: 20%"]), ("Revenue", table)), "Region,Oct\nEurope,88\nAsia,27")
    assert lines(done.data, 1) == ["Asia growth: 20%"] and "the wrong way round: it is -10%" in done.text


def test_a_monthly_review_is_redated_but_no_event_or_false_headline_is():
    done = refreshed(september_review(), october_workbook(), "october.xlsx")
    cover, brief, chart, *_ = Deck(done.data).slides
    assert "October 2026" in cover.text and brief.title == "October in brief"
    revenue, *_, event = lines(done.data, 2)
    assert (revenue, event) == ("Revenue was $4.4M, down 4% on September", "The Leeds depot opened in September")
    assert chart.title == "Revenue grew again in September" and f"“{chart.title}” may now be false" in done.text
    assert "Slides 2 and 3 still say September" in done.text


def test_a_day_on_the_cover_is_not_moved_to_another_month():
    done = refreshed(edited_by_hand(september_review(), 1, "Review, 30 September"), october_workbook(), "o.xlsx")
    assert Deck(done.data).slides[0].title == "Review, 30 September" and "Slides 1–3 still say" in done.text


@pytest.mark.parametrize(
    ("place", "line", "now"),
    [
        ("subtitle", "Presenter: April Chen", None),
        ("subtitle", "With thanks to Mary April", None),
        ("subtitle", "30-Apr-2026", None),
        ("footer", "Source: customer survey, April 2026", None),
        ("title", "Revenue since the April outage", None),
        ("title", "What the April storm cost", None),
        ("subtitle", "April Review", "May Review"),
        ("subtitle", "Board Pack April 2026", "Board Pack May 2026"),
        ("footer", "Finance | April", "Finance | May"),
        ("title", "April Revenue by Region", "May Revenue by Region"),
    ],
)
def test_a_month_moves_on_as_a_label_but_not_as_a_name_a_day_or_an_event(place, line, now):
    texts = {"subtitle": "Finance", "title": "Revenue", "footer": "Internal", place: line}
    deck = presentation(("Operating review", texts["subtitle"]))
    slide = add_slide(deck, texts["title"])
    add_table(slide, ["Region", "Mar", "Apr"], ["North", "10", "12"], ["South", "20", "22"])
    add_footer(slide, texts["footer"])
    done = refreshed(saved(deck), "Region,May\nNorth,13\nSouth,25")
    shown = [shape.text for slide in Deck(done.data).slides for shape in slide.with_role(place)]
    assert shown[-1] == (now or line) and ("still says" in done.text) == (now is None)


def test_a_new_month_joins_a_trend():
    deck = deck_of(("Orders keep growing", (["Oct", "Nov", "Dec"], {"Orders": [5, 6, 8]}, "0")))
    done = refreshed(deck, "Month,Orders\nDecember,8\nJanuary,7\nFebruary,")
    assert plotted(done.data, 1) == (["Oct", "Nov", "Dec", "Jan"], {"Orders": [5, 6, 8, 7]})
    assert "“Orders keep growing” may now be false: it fell 12.5%" in done.text


def test_figures_that_only_the_text_shows():
    deck = deck_of(("Health", ["Churn: 2.1%", "1,204", "Customers", "Churn target: 2%", "Win 50 customers"]))
    done = refreshed(deck, "Measure,Value\nChurn,2.44%\nCustomers,1310")
    assert lines(done.data, 1) == ["Churn: 2.4%", "1,310", "Customers", "Churn target: 2%", "Win 50 customers"]


def test_missing_and_new_rows_are_named():
    deck = deck_of(REVENUE, ("Summary", ["Revenue was $95M"]))
    done = refreshed(deck, "Region,Revenue\nEurope,44\nAmericas,36\nAfrica,3")
    assert plotted(done.data, 1)[1] == {"Revenue": [44, 36, 18]} and done.changed_slides == [1]
    assert "“Asia” in the chart" in done.text and "also has “Africa”" in done.text and "$95M" in done.text


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Region,Staff\nEurope,44\nAmericas,47\nAsia,21", "no figure in the deck matches"),
        ("Region,Revenue\nEurope,€44M\nAmericas,€47M\nAsia,€21M", "no figure in the deck matches"),
        ("Region,Revenue\nEurope,42\nAmericas,35\nAsia,18", "already in the deck"),
        (f"Plan\n{NEW_REVENUE}\nActual\n{NEW_REVENUE.replace('44', '45')}", "B4 and B10 both fit"),
    ],
)
def test_no_version_is_made_on_a_guess_or_for_nothing(sheet, said):
    done = refreshed(deck_of(REVENUE), sheet)
    assert not done.changed_slides and said in done.text


@pytest.mark.parametrize(
    ("text", "number", "written"),
    [
        ("$4.2M", "4.25", "$4.3M"),
        ("950", "1200", "1,200"),
        ("1200", "1300", "1300"),
        ("3%", "0.2", "0.2%"),
        ("−$5", "-6", "−$6"),
    ],
)
def test_a_new_number_is_written_like_the_old(text, number, written):
    assert in_style_of(text, Decimal(number), ".") == written


def test_a_deck_of_ours_is_refreshed_in_its_thread(desk):
    desk.say("a deck", WITH_NOTES)
    sheet = b"Region,Q4 revenue\nAmericas,$47M\nEurope,$44M\nAsia-Pacific,$21M\n"
    turn = desk.say("same deck, new numbers", {"q4.csv": sheet})
    assert (turn.outcome, turn.version) == ("revised", 2)
    assert "$95M → $112M" in turn.text and "Americas is now the highest" in turn.text


def test_a_charts_alt_text_is_refreshed_too():
    deck = opened(deck_of(REVENUE))
    deck.slides[0].shapes[1]._element.xpath(".//p:cNvPr")[0].set("descr", "Column chart. Europe made $42M.")
    done = refreshed(saved(deck), NEW_REVENUE)
    assert Deck(done.data).slides[0].items[1].alt == "Column chart. Europe made $44M."


def test_a_long_list_of_changes_is_posted_whole(desk):
    def sheet(base):
        rows = (f"Shop {letter},{base + n},{base * 2 + n}" for n, letter in enumerate("ABCDEFGHIJ"))
        return {"shops.csv": "\n".join(["Shop,Bikes,Repairs", *rows]).encode()}

    desk.say("a deck", sheet(100))
    (changes,) = [sent for sent in desk.say("new numbers", sheet(130)).sent if sent.filename.endswith("-changes.txt")]
    assert changes.data.decode().count("→") == 20


def test_a_locked_slide_keeps_its_figures_and_the_reply_says_so(desk):
    before = desk.say("a deck", WITH_NOTES).deck
    desk.say("lock slide 3")
    turn = desk.say("new numbers", {"new.csv": b"Region,Q3 revenue\nEurope,44\nAmericas,37\nAsia-Pacific,20"})
    assert 4 in turn.changed_slides and "ppt/slides/slide3.xml" not in changed_parts(before, turn.deck)
    assert "Slide 3: locked" in turn.text


def first_chart(deck):
    return next(shape.chart for shape in deck.slides[0].shapes if shape.has_chart)


def test_each_series_keeps_its_own_format():
    deck = opened(deck_of(("Yield", (["Q1", "Q2"], {"Tonnes": [80, 90], "Waste": [0.05, 0.04]}, "0"))))
    first_chart(deck)._chartSpace.xpath("//c:val//c:formatCode")[1].text = "0%"
    done = refreshed(saved(deck), "Quarter,Tonnes,Waste\nQ1,80,5%\nQ2,93,6%\nQ3,99,3%")
    assert plotted(done.data, 1)[1] == {"Tonnes": [80, 93, 99], "Waste": [0.05, 0.06, 0.03]}


@pytest.mark.parametrize("code", ["mmm yy", "yyyy-mm-dd"])
@pytest.mark.parametrize("categories", [[date(2025, 11, 30), date(2025, 12, 31)], ["Nov 2025", "Dec 2025"]])
def test_months_match_whether_they_are_dates_or_words(categories, code):
    days = [date(2025, 11, 1), date(2025, 12, 1), date(2026, 1, 1), date(2026, 2, 1)]
    sheet = workbook(S=[["Month", "Visits"], *([(day, code), 70 + n] for n, day in enumerate(days))])
    done = refreshed(deck_of(("Traffic", (categories, {"Visits": [70, 68]}, "0"))), sheet, "s.xlsx")
    chart = Deck(done.data).slides[0].charts[0]
    assert chart.series[0].values == (70, 71, 72, 73) and chart.categories[-1] in ("2026-02-28", "Feb 2026")


def test_typed_data_labels_follow_their_values_or_are_named():
    deck = opened(deck_of(REVENUE))
    for point, text in zip(first_chart(deck).plots[0].series[0].points, ["$42M (est.)", "Best ever"], strict=False):
        point.data_label.text_frame.text = text
    done = refreshed(saved(deck), NEW_REVENUE)
    assert Deck(done.data).slides[0].charts[0].series[0].typed_labels == ("$44M (est.)", "Best ever", "")
    assert "the data label “Best ever” was typed by hand" in done.text


@pytest.mark.parametrize(
    "sheet",
    [
        "Region,City,Revenue\nEurope,Rome,20\n,Oslo,24\nAmericas,Lima,40\n,Reno,7\nAsia,Pune,21",
        "Region,City,Revenue\nEurope,Rome,20\nEurope,Oslo,24\nEurope Total,,44\nAmericas,Lima,40\nAmericas,Reno,7\n"
        "Americas Total,,47\nAsia,Pune,9\nAsia,Kobe,12\nAsia Total,,21",
    ],
)
def test_a_group_is_the_sum_of_its_rows_and_not_its_first_row(sheet):
    assert plotted(refreshed(deck_of(REVENUE), sheet).data, 1)[1] == {"Revenue": [44, 47, 21]}


def test_a_plan_and_its_actuals_are_not_added_together():
    sheet = "Region,Case,Revenue\n" + "".join(f"{region},Plan,20\n{region},Actual,21\n" for region in REGIONS)
    done = refreshed(deck_of(REVENUE), sheet)
    assert not done.changed_slides or 41 not in plotted(done.data, 1)[1]["Revenue"]


def test_a_chart_that_loses_its_linked_workbook_says_so():
    deck = opened(deck_of(REVENUE))
    part = deck.slides[0].shapes[1].chart.part
    link = part.chart._chartSpace.externalData
    part.rels.pop(link.rId)
    link.rId = part.relate_to("file:///C:/Sales.xlsx", RELATIONSHIP_TYPE.OLE_OBJECT, is_external=True)
    assert "no longer updates from its linked workbook" in refreshed(saved(deck), NEW_REVENUE).text
    assert "linked workbook" not in refreshed(deck_of(REVENUE), NEW_REVENUE).text


def test_counts_do_not_pass_for_shares():
    deck = deck_of(("Fleet", [["Depot", "Vans online"], ["Hull", "99%"], ["York", "98%"], ["Bath", "97%"]]))
    done = refreshed(deck, "Depot,Vans online\nHull,198\nYork,86\nBath,96")
    assert not done.changed_slides
    assert rows(refreshed(deck, "Depot,Vans online\nHull,1.62\nYork,0.9\nBath,1").data, 1)[1] == ["Hull", "162%"]
    shares = refreshed(deck, "Depot,Vans online\nHull,100\nYork,86\nBath,96")
    assert [row[1] for row in rows(shares.data, 1)[1:]] == ["100%", "86%", "96%"]
