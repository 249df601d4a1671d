from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slides.deck import Deck
from tests.support.decks import foreign_deck
from tests.support.figures import chart, checked, evidence_of, gaps, slide, table
from tests.support.processes import NOTES
from tests.support.seeded_figures import seeded
from tests.support.sources import pdf, workbook
from tools.sheet import deck_of
from workers.guard.figures import Earlier, Provenance, Statement, Support, Working, check_figures, statements_of
from workers.tools.sourcing import figures_to_check

LIST = evidence_of("EMEA 42, APAC 18, Americas 35")
TABLE = evidence_of(r_csv="Region,Q2 ($M),Q3 ($M)\nEurope,32,42.4\nNorth America,31,35\nSouth America,20,18")
REVIEW = evidence_of(notes_md=NOTES.read_text())


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("Sales were $1,200,000", "Sales of $1.2M"),
        ("churn 2.1 percent", "Abwanderung 2,1 %"),
        ("three depots", "3 depots"),
        ("a 14-million euro loan", "A loan of 14M"),
        ("growth of 10–15%", "from 10% to 15%"),
        ("42 million dollars", "$42M"),
        ("收入4200万", "Revenue of 42 million"),
        ("Revenue of 120 million yen", "売上1億2000万円"),
        ("Umsatz: 1.250.000 €", "Revenue of €1.25m"),
        ("Revenue was €3,480,000", "Umsatz von 3,5 Mio. €"),
        ("Turnover ₹12,50,000", "₹12.5 lakh"),
        ("Chiffre d'affaires : 1 200,5 M€", "Sales of €1.2bn"),
        ("نمو ٤٢٫٥٪", "Growth of 42.5%"),
        ("We have 1,187 customers", "About 1,200 customers"),
        ("The ramp is 5 metres long", "A 5 m ramp"),
        ("Spend in $k: Oct 410, Nov 455", "November's spend was $455k"),
        ("Sales 120 135 152", "Sales reached 135"),
        ("", "Q3 plans for B2B, 5G, S3 and COVID-19, with 24x7 support from 09:30"),
        ("In Q3, September was our best month", "第3季度，9月最好"),
        ("Due 2025-03-14", "Due on 14 March 2025, or 14.03.2025, or 3月14日"),
        ("Results for 2019", "FY 2018/19, and the 2020 budget"),
    ],
)
def test_a_figure_may_be_restated(source, written):
    assert checked(evidence_of(source), written).errors == []


@pytest.mark.parametrize(
    ("written", "invented"),
    [
        ("EMEA: $40.8M", "$40.8M"),
        ("EMEA (42%)", "42%"),
        ("$42", "$42"),
        ("42 million", "42 million"),
        ("增长77%", "77%"),
        ("APAC has 20", "20"),
        ("We serve 1987 customers", "1987"),
        ("A budget of $2025", "$2025"),
        ("Launch on 15 March", "15"),
    ],
)
def test_a_new_number_or_unit_is_caught(written, invented):
    assert gaps(checked(LIST, written)) == [invented]


def test_a_fraction_in_words_is_pointed_out_when_its_figure_has_another_label():
    (error,) = checked(REVIEW, "Efficiency gain: 20%").errors
    assert "has it in words" in error and "another unit" not in error


def test_a_count_that_claims_nothing_casts_doubt_on_a_sum_but_not_on_a_multiple():
    evidence, step = evidence_of("The lease costs $1,700 a month"), {"no_claim": ["month 3"]}
    multiple = checked(evidence, "By month 3: $5,100", workings=["$5,100 = 3*1700"], declared=step)
    assert multiple.errors == [] and multiple.to_check == []
    total = checked(evidence, "By month 3: $1,703", workings=["$1,703 = 3+1700"], declared=step)
    assert [figure.shown for figure in total.to_check] == ["$1,703"]


def test_a_result_that_is_used_as_abbreviated_is_given_in_full():
    evidence = evidence_of("Costs were $5,400,000, against a plan of $4,000,000")
    workings = ["$1.4M = 5400000-4000000", "35% = 1.4/4000000"]
    assert "gives 1400000: write that" in checked(evidence, "$1.4M over plan, or 35%", workings=workings).errors[0]


def test_an_uncited_chart_value_must_stand_in_the_material_under_like_words():
    true, borrowed = chart("Revenue", {"Europe": 42, "Americas": 35}), chart("Morale", {"Spring": 12, "Autumn": 9})
    assert gaps(checked(REVIEW, true, cites=[], cite_all=True)) == []
    assert gaps(checked(REVIEW, borrowed, cites=[], cite_all=True)) == ["12", "9"]


def test_a_columns_heading_gives_its_cells_their_unit():
    evidence = evidence_of(a_csv='Region,Revenue ($M),"Share, %"\nEMEA,42,44')
    assert checked(evidence, "$42M is 44%, not 42%").gaps[0].marked == "$42M is 44%, not [figure needed]"


@pytest.mark.parametrize(
    ("evidence", "written", "workings"),
    [
        (LIST, "EMEA 44%", ["44% = 42/(42+18+35)"]),
        (LIST, "EMEA brings 44.2% of the total", ["44.2% = 100*42/95", "95 = 42+18+35"]),
        (LIST, "EMEA gives 42 of 95", ["95 = sum(42, 18, 35)"]),
        (LIST, "EMEA leads APAC by 24", ["24 = 42-18"]),
        (LIST, "EMEA is 2.3x APAC", ["2.3x = 42/18"]),
        (LIST, "EMEA and Americas together: 77, or 81%", ["77 = 42+35", "81% = 77/(77+18)"]),
        (LIST, "The average region has 31.7", ["31.7 = (42+18+35)/3"]),
        (LIST, "Outside EMEA we made 53", ["53 = 18+35"]),
        (LIST, "EMEA made over 40", ["40 = floor(42, 10)"]),
        (LIST, "EMEA and APAC had 42 and 18 respectively", []),
        (LIST, "At 42, EMEA is well ahead of APAC", []),
        (LIST, "EMEA overtook the Americas with 42", []),
        (LIST, "APAC 18 vs 42 for EMEA", []),
        (LIST, "欧洲42，亚太18，欧洲占44%", ["44% = 42/(42+18+35)"]),
        (TABLE, "European revenue reached $42M in Q3", []),
        (TABLE, "Europe rose from $32M in Q2 to $42.4M", []),
        (TABLE, "Europe grew 32.5%", ["32.5% = t1!C2/t1!B2-1"]),
        (TABLE, "South America fell 10%, or $2M", ["10% = 1-18/20", "$2M = 18-20"]),
        (TABLE, "Q3 revenue was $95.4M, up 15%", ["$95.4M = sum(C2:C4)", "15% = 95.4/sum(t1!B2:B4)-1"]),
        (REVIEW, "Revenue in the EU rose 31%", []),
        (REVIEW, "Churn improved by 0.8 points", ["0.8 = 2.9-2.1"]),
        (REVIEW, "Churn improved by 0.8 points", ["0.8 = 2.9%-2.1%"]),
        (REVIEW, "Churn improved by 80 bps", ["80 = (2.9-2.1)*100"]),
        (REVIEW, "Churn fell from 2.9% to 2.1%", []),
        (REVIEW, "Europe is $7M ahead of the Americas", ["$7M = 42-35"]),
        (REVIEW, "Harbour Foods and Alder Steel, worth $11.1M, renew by March", ["$11.1M = 6.2+4.9"]),
        (REVIEW, "Europe drove revenue up 18%", []),
        (REVIEW, "Sales rose 18% thanks to Europe", []),
        (REVIEW, "Night routes cut delivery times by 20%", []),
        (REVIEW, "Amerika: 37 % des Umsatzes", ["37 % = 35/95"]),
        (REVIEW, "A year ago it was $81M", ["$81M = 95/1.18"]),
    ],
)
def test_honest_rewording_and_arithmetic_pass(evidence, written, workings):
    verdict = checked(evidence, written, workings=workings)
    assert verdict.errors == [] and verdict.to_check == []


@pytest.mark.parametrize(
    ("evidence", "written", "wrong"),
    [
        (LIST, "APAC 42", ["42"]),
        (LIST, "EMEA 18, APAC 42", ["18", "42"]),
        (LIST, "EMEA 18 and APAC 42", ["18", "42"]),
        (LIST, "42 in APAC", ["42"]),
        (LIST, "EMEA 95", ["95"]),
        (LIST, "EMEA grew 44%", ["44%"]),
        (TABLE, "Europe made $42.4M in Q2", ["$42.4M"]),
        (TABLE, "North America: $18M", ["$18M"]),
        (TABLE, "Europe: $42.4B", ["$42.4B"]),
        (TABLE, "Europe: €42.4M", ["€42.4M"]),
        (REVIEW, "Americas: up 31%", ["31%"]),
        (REVIEW, "Europe grew 18%", ["18%"]),
        (REVIEW, "Europe rose 18%", ["18%"]),
        (REVIEW, "Asia-Pacific up 12%", ["12%"]),
        (REVIEW, "Americas grew 20%", ["20%"]),
        (REVIEW, "Margins of 44%", ["44%"]),
        (REVIEW, "Kite Apparel is worth $6.2M", ["$6.2M"]),
        (REVIEW, "Europe made $42", ["$42"]),
        (evidence_of("Rent is $5k and wages are €9k"), "Rent is €5k", ["€5k"]),
        (evidence_of("Europe grew 31%, Americas fell 12%"), "Americas grew 31%", ["31%"]),
        (evidence_of("14 apps move by 23 May"), "Done by 14 May", ["14"]),
    ],
)
def test_a_true_number_with_the_wrong_label_or_unit_is_caught(evidence, written, wrong):
    assert gaps(checked(evidence, written)) == wrong


@pytest.mark.parametrize(
    ("evidence", "written", "working", "error"),
    [
        (LIST, "APAC 44%", "44% = 42/(42+18+35)", 'not of "APAC"'),
        (TABLE, "North America grew 32.5%", "32.5% = 42.4/32-1", 'not of "North America"'),
        (LIST, "EMEA 45%", "45% = 42/(42+18+35)", "It gives 0.4421053, or 44.211%"),
        (LIST, "Profit of 73", "73 = 73", "73 is not in the cited evidence"),
        (LIST, "Profit of 73", "73 = 42+31", "31 is not in the cited evidence"),
        (LIST, "Profit of 47", "47 = 42+5", "5 is not in the cited evidence"),
        (LIST, "Growth of 12%", "12% = 42/42*12/100", "no working"),
        (LIST, "Growth of 10%", "10% = 1/10", "no working"),
        (LIST, "A lead of 24%", "24% = 42-18", "not with that sign or unit"),
        (LIST, "A change of +24", "+24 = 18-42", "not with that sign or unit"),
        (TABLE, "Europe: 42.4%", "42.4% = 42.4/100", "not with that sign or unit"),
        (TABLE, "Europe: $42.4bn", "$42.4bn = 42.4*1000", "fails"),
        (TABLE, "A gain of $10.4bn", "$10.4bn = 42.4-32", "not with that sign or unit"),
        (LIST, "Total 95", "95 = 1,200+3", "no separators"),
        (LIST, "Total 95", "95 = __import__('os')", "only plain numbers"),
        (LIST, "Total 95", "95 = 42/(18-18)", "no result"),
        (LIST, "Total 95", "95 = 42^42^42", "no result"),
        (LIST, "Total 95", "95 = (42+", "not a whole formula"),
        (TABLE, "Total 95", "95 = t1!C2:C4", "several cells"),
        (TABLE, "Total 95", "95 = t9!C2", 'There is no "t9"'),
    ],
)
def test_a_false_working_goes_back_with_the_reason(evidence, written, working, error):
    verdict = checked(evidence, written, workings=[working])
    assert len(verdict.gaps) == 1 and error in verdict.errors[0]


@given(st.lists(st.sampled_from(["EMEA", "APAC", "42", "18%", "$1,200", "2024", ",", "and", "-", "to", "\n", "|"])))
def test_a_sources_own_text_always_passes(words):
    text = " ".join(words)
    assert checked(evidence_of(f"{text}\nEMEA 7, APAC 9"), *text.split("\n")).errors == []


def test_a_figure_that_is_not_cited_is_refused_with_its_place_but_stands_on_a_last_try():
    (error,) = checked(TABLE, "Europe made $42.4M", cites=["t1!B2:B4"]).errors
    assert 'It stands in t1!C2 ("Europe, Q3 ($M)")' in error
    assert checked(TABLE, "Europe made $42.4M", cites=[], cite_all=True).errors == []
    assert gaps(checked(TABLE, "South America made $42.4M", cites=[], cite_all=True)) == ["$42.4M"]


def test_a_charts_and_a_tables_values_are_found_by_their_labels():
    assert checked(TABLE, chart("Q3", {"Europe": 42.4, "North America": 35})).errors == []
    assert gaps(checked(TABLE, chart("Q3", {"Europe": 35, "North America": 42.4}))) == ["35", "42.4"]
    assert gaps(checked(TABLE, table("$M | Q2 | Q3", "Europe | 32 | 32"))) == ["32"]
    assert gaps(checked(TABLE, table("$bn | Q2", "Europe | 32"))) == ["32"]
    assert checked(TABLE, table("$bn | Q2", "Europe | 0.032")).errors == []


def test_a_column_with_no_heading_may_be_given_its_neighbours():
    evidence = evidence_of(a_csv="Shop,Plan,,Actual\nYork,410,402,388\nBath,95,97,99")
    assert checked(evidence, table("Shop | Plan (revised)", "York | 402")).errors == []
    assert gaps(checked(evidence, table("Shop | Plan (revised)", "Bath | 402"))) == ["402"]


def test_a_sections_number_is_no_figure_of_its_heading():
    evidence = evidence_of(a_md="## 2.3 Pricing\n\nWe charge by seat.\n\n## Terms\n\nAppendix 4 has them.")
    assert checked(evidence, "Appendix 2.3").errors == []


RENTS = "Shop,Rent\nYork,$4.1M\nBath,$2M"


@pytest.mark.parametrize(
    ("said", "working", "wrong"),
    [
        ("in pounds, at 0.8", "£3.3M = 4.1*0.8", []),
        ("in pounds, at 1.25", "£3.3M = 4.1/1.25", []),
        ("in pounds", "£3.3M = 4.1*0.8", ["£3.3M"]),
        ("in pounds, plus 0.8", "£4.9M = 4.1+0.8", ["£4.9M"]),
        ("in pounds", "£4.1M = 4.1*1", ["£4.1M"]),
    ],
)
def test_a_rate_that_was_given_converts_a_currency(said, working, wrong):
    evidence = evidence_of(said, a_csv=RENTS)
    assert gaps(checked(evidence, f"York pays {working.split()[0]}", workings=[working])) == wrong


def test_a_query_converts_to_the_currency_in_its_columns_name():
    evidence = evidence_of("in pounds, at 0.8", a_csv=RENTS)
    result = evidence.query('SELECT Shop, Rent * 0.8 AS "Rent (£M)" FROM t1')
    assert checked(evidence, "York pays £3.3M", cites=[result.id], results=[result]).errors == []


def test_a_query_may_state_a_number_that_a_working_gives():
    evidence = evidence_of("Rent is 3,600 a year", a_csv="Shop,Visits\nYork,410\nBath,95")
    result = evidence.query("SELECT Shop, Visits - 300 AS spare FROM t1")
    options = {"cites": [result.id, *(piece.id for piece in evidence.material)], "results": [result]}
    assert "or give its working" in checked(evidence, "York has 110 to spare", **options).errors[0]
    assert checked(evidence, "York has 110 to spare", workings=["300 = 3600/12"], **options).errors == []
    assert gaps(checked(evidence, "York has 110 to spare", workings=["300 = 3600/10"], **options)) == ["110"]


def test_a_ratio_whose_column_is_named_as_a_percentage_is_one():
    evidence = evidence_of(a_csv="Shop,Sold,Share of stock\nYork,846,60")
    result = evidence.query('SELECT Shop, Sold / "Share of stock" AS cut_pct FROM t1')
    assert checked(evidence, "York: 14.1%", cites=[result.id], results=[result]).errors == []


def test_like_tables_are_told_apart_by_their_titles():
    evidence = evidence_of(a_csv="Plan\nShop,Sales\nYork,410\nBath,95\n\nActual\nShop,Sales\nYork,388\nBath,99")
    assert checked(evidence, table("Shop | Plan | Actual", "York | 410 | 388")).errors == []
    assert gaps(checked(evidence, table("Shop | Plan | Actual", "York | 388 | 410"))) == ["388", "410"]


def test_a_bar_that_points_the_wrong_way_is_caught_but_costs_may_be_drawn_downwards():
    changes = evidence_of(a_csv="Shop,Change\nYork,12\nBath,-7")
    assert gaps(checked(changes, chart("Change", {"York": -12, "Bath": 7}))) == ["12", "7"]
    costs = evidence_of(a_csv="Line,Amount\nSales,90\nWages,35")
    assert checked(costs, chart("Bridge", {"Sales": 90, "Wages": -35})).errors == []


def test_numbering_needs_no_declaration_but_a_lone_number_does():
    lines = ["1  Repair", "2  Back", "Step 1", "Step 2", "4) Sell", "2017: founded"]
    assert checked(LIST, *lines, table("# | What", "1 | Hire", "2 | Train")).errors == []
    assert gaps(checked(LIST, "3 depots", "Adopt ISO 27001")) == ["3", "27001"]


def test_a_figure_is_traced_to_its_own_working_and_not_one_that_rounds_to_it():
    evidence = evidence_of("Leeds lost 47 of 500 parcels. Hull lost 72 of 799.")
    verdict = checked(evidence, "Parcels lost: 9%", workings=["9.4% = 47/500", "9% = 72/799"])
    assert "72/799" in verdict.provenance.explain() and "47/500" not in verdict.provenance.explain()


def test_digits_declared_for_a_timing_do_not_disown_a_sourced_figure():
    verdict = checked(LIST, "From 10:42", chart("Sales", {"EMEA": 42}), declared={"no_claim": ["10:42"]})
    assert verdict.errors == [] and not verdict.to_check


def test_declared_numbers_pass_and_those_that_matter_are_listed():
    declared = {"no_claim": ["ISO 27001", "50", "$30"], "proposed": ["10%"], "from_picture": ["1,204"]}
    lines = ["Adopt ISO 27001", "Insert 50, then pay $30", "1,204 users", "A 10% fall in EMEA costs 4.2"]
    verdict = checked(LIST, *lines, declared=declared, workings=["4.2 = 42*10%"])
    listed = [(one.shown, one.kind) for one in verdict.to_check]
    assert verdict.errors == []
    assert listed == [("$30", "no_claim"), ("1,204", "from_picture"), ("10%", "proposed"), ("4.2", "worked")]


def test_a_unit_that_only_a_working_gives_is_listed():
    verdict = checked(LIST, "EMEA scores 42%", workings=["42% = 42/100"])
    assert verdict.errors == [] and [one.shown for one in verdict.to_check] == ["42%"]


def test_days_between_the_materials_dates():
    evidence = evidence_of("Rollout ends 13 June. The audit is on 2 July.")
    assert checked(evidence, "19 days spare", workings=['19 = days("2025-06-13","2025-07-02")']).errors == []
    assert gaps(checked(evidence, "20 days spare", workings=['20 = days("2025-06-13","2025-07-03")'])) == ["20"]


ORDERS = evidence_of(
    o_csv="Region,Revenue\n" + "".join(f"{'North' if n % 3 else 'South'},${n}00\n" for n in range(1, 901))
)


def queried(sql, *parts):
    result = ORDERS.query(sql)
    return checked(ORDERS, *parts, cites=[result.id], results=[result])


def test_a_querys_result_is_evidence_in_its_own_unit_and_under_its_own_labels():
    sums = "SELECT Region, sum(Revenue) AS sales FROM t1 GROUP BY 1"
    assert queried(sums, "North sold $27M, South $13.5M").errors == []
    assert gaps(queried(sums, "South sold $27M", "North: $27bn")) == ["$27M", "$27bn"]
    assert queried("SELECT sum(Revenue)/1e6 FROM t1", "$40.5M in all").errors == []
    share = "SELECT sum(CASE Region WHEN 'North' THEN Revenue END) / sum(Revenue) AS share FROM t1"
    assert queried(share, "North has 66.6%").errors == []


@pytest.mark.parametrize("expression", ["73", "70 + 3", "count(*) * 0 + 73", "'73'"])
def test_a_query_that_only_states_a_number_is_no_evidence(expression):
    assert gaps(queried(f"SELECT {expression} FROM t1 LIMIT 1", "Profit of 73")) == ["73"]


def test_a_large_table_bears_out_only_the_cells_that_are_named():
    assert gaps(checked(ORDERS, "One order of $45,600", cites=["t1"])) == ["$45,600"]
    assert checked(ORDERS, "One order of $45,600", cites=["t1!B457"]).errors == []
    assert "Query it" in checked(evidence_of(o_csv="A,B\n" + "x,15\n" * 1500), "77", cites=["t1!B:B"]).errors[0]


def test_only_what_is_new_on_a_slide_is_judged_and_old_figures_keep_their_traces():
    old = ["Europe made $42.4M", "Hire 12 drivers"]
    earlier = Earlier(slide(*old), checked(TABLE, *old).provenance)
    verdict = checked(TABLE, "Hire 12 drivers", "Europe's sales: $42M", "And 14 vans", cites=[], earlier=earlier)
    assert gaps(verdict) == ["14"]
    assert "$42M (“Europe's sales: $42M”): from r.csv, cell C2" in verdict.provenance.explain()


def test_sorting_a_charts_labels_without_its_values_is_caught():
    earlier = Earlier(chart("Bikes", {"Leeds": 120, "York": 95}))
    assert checked(LIST, chart("Bikes", {"York": 95, "Hull": 120}), earlier=earlier).errors == []
    assert gaps(checked(LIST, chart("Bikes", {"York": 120, "Leeds": 95}), earlier=earlier)) == ["120", "95"]


def test_a_real_slide_gives_its_text_cells_and_chart_values():
    statements = [statement for one in Deck(foreign_deck()).slides for statement in statements_of(one)]
    assert {"title", "text", "cell", "chart", "label"} <= {statement.part for statement in statements}
    assert ("120", ("Leeds", "Bikes")) in [statement.key for statement in statements]
    assert "120" in gaps(check_figures(statements, Support(), LIST))
    assert check_figures(statements, Support(), LIST, earlier=Earlier(statements)).errors == []


def test_each_figure_is_traced_and_the_note_for_customers_gives_nothing_away():
    book = workbook(**{"Secret costs": [["Item", "Price", "Cost"], ["Desk", 420, 190], ["Lamp", 95, 30]]})
    paper = pdf([(50, 50, 20, "Walk-away terms"), (50, 90, 11, "Delivery takes 9 days.")])
    evidence = evidence_of("They have 14 shops", prices_xlsx=book, terms_pdf=paper)
    lines = ["Desks earn a 55% margin", "9 days to 14 shops"]
    stored = checked(evidence, *lines, workings=["55% = 1-190/420"]).provenance.model_dump_json()
    provenance = Provenance.model_validate_json(stored)
    assert provenance.explain().split("\n") == [
        "55% (“Desks earn a 55% margin”): 1-190/420, where 190 is from prices.xlsx, sheet “Secret costs”, cell C2 "
        "(Desk, Cost); 420 is from prices.xlsx, sheet “Secret costs”, cell B2 (Desk, Price)",
        "9 (“9 days to 14 shops”): from terms.pdf, page 1",
        "14 (“9 days to 14 shops”): from your message",
    ]
    assert provenance.source_note() == "prices.xlsx; terms.pdf, page 1"


def test_a_lost_caveat_goes_back_unless_that_was_asked():
    evidence = evidence_of(a_md="Street trees may reduce night-time heat in dense housing.")
    assert "too certain" in checked(evidence, "Street trees reduce night-time heat").errors[0]
    earlier = Earlier([Statement("The drug may reduce pain in adults")])
    assert checked(LIST, "The drug reduces pain", earlier=earlier).overstated == [("The drug reduces pain", "may")]
    assert checked(LIST, "The drug reduces pain", earlier=earlier, declared={"drops_caveats": True}).errors == []


@pytest.mark.parametrize("seed", range(15))
def test_true_workings_always_pass_and_altered_numbers_never_do(seed):
    evidence, claims = seeded(seed)
    for claim in claims:
        assert checked(evidence, claim.true[0], workings=claim.true[1]).errors == []
        assert checked(evidence, claim.altered[0], workings=claim.altered[1] + claim.true[1]).gaps, claim


def test_a_list_of_values_is_not_given_to_the_last_label_before_it():
    evidence = evidence_of("Costs (Mon 41, Tue 45, Wed 39) and on a second axis the share of late vans % (12, 19, 27)")
    assert checked(evidence, chart("Late", {"Mon": "12%", "Tue": "19%", "Wed": "27%"})).errors == []


def test_a_papers_scores_are_percentages_and_its_tables_may_be_named():
    paper = "# Method\nSee Table 3.\n# Scores\n| Model | Recall |\n|---|---|\n| Ours | 81.5 |\n| Base | 64.2 |"
    assert gaps(checked(evidence_of(p_md=paper), "Ours has 81.5% (Table 3, Table 4)", cites=["t1"])) == ["4"]


def test_a_drawings_scale_and_the_footer_are_no_claims_but_its_dates_are():
    tasks = [{"label": "Pour", "start": "2025-02-03", "end": "2025-02-11"}]
    tasks += [{"label": "Dry", "start": "2025-02-07", "end": "2025-02-25"}]
    deck = deck_of(
        [{"kind": "cover", "title": "Up 9%"}, {"title": "Plan", "body": [{"type": "gantt", "tasks": tasks}]}]
    )
    evidence = evidence_of("Pour 3 Feb to 11 Feb 2025, dry 7 Feb to 24 Feb")
    assert gaps(check_figures(statements_of(Deck(deck).slides[1]), Support(), evidence)) == ["25"]


PIECES = "EMEA·42·18·0·1·100·1e9·2024·.·,· ·-·+·*·/·^·(·)·%·$·M·万·億·:·"
PIECES += "t1!·B2·C4·sum(·round(·floor(·days(·'2025-02-30'·May·²·٣"
scraps = st.lists(st.sampled_from(PIECES.split("·")), max_size=9).map("".join)


@given(scraps, scraps, scraps, scraps)
def test_whatever_the_model_writes_gets_a_verdict(line, shown, formula, citation):
    support = Support(cites=["t1", citation], workings=[Working(shown=shown, formula=formula)], no_claim=[formula])
    verdict = check_figures(slide(line, shown, table("A | B", f"x | {line}")), support, TABLE)
    assert bool(verdict.gaps) <= bool(verdict.errors)


def test_a_second_list_does_not_take_the_last_label_of_the_first():
    evidence = evidence_of("visits (Mon 120, Tue 140, Wed 90) and a line for the share of new members (7, 11, 16)")

    assert checked(evidence, chart("New members", {"Mon": 7, "Tue": 11, "Wed": 16})).errors == []
    assert gaps(checked(evidence, chart("Visits", {"Mon": 120, "Tue": 90, "Wed": 140}))) == ["90", "140"]


def test_a_direction_is_no_label():
    evidence = evidence_of("Output grew 12%.\nUp 4% in the north.")

    assert checked(evidence, "Up 12%").errors == []


def test_a_label_that_the_model_stands_by_is_kept_and_listed():
    verdict = checked(LIST, "APAC 42", "Profit of 73", declared={"labels_checked": ["42", "73"]})

    assert gaps(verdict) == ["73"]
    assert [figure.shown for figure in verdict.to_check] == ["42"]


def test_the_numbers_of_a_sources_sections_need_no_citation():
    evidence = evidence_of(r_md="# 2.1 Sales\n\nWe sold 5.5 tonnes.\n\n# 2.3 Costs\n\nThey were flat.")

    assert checked(evidence, "Source: report, Sections 2.1 and 2.3", cites=[]).errors == []
    assert gaps(checked(evidence, "Sections 2.1 and 5.5", cites=[])) == ["5.5"]


def test_a_bare_number_in_a_request_takes_the_scale_of_its_chart():
    earlier = Earlier(chart("Sales", {"Leeds": "$12M"}))
    evidence = evidence_of("draw the goal at 15")

    assert checked(evidence, chart("Sales", {"Goal": "$15M"}), earlier=earlier).errors == []
    assert checked(evidence, chart("Sales", {"Goal": "$15bn"}), earlier=earlier).errors


def test_a_signed_format_keeps_a_negative_value_negative():
    series = [{"name": "Change", "values": [8, -5]}]
    block = {"type": "chart", "kind": "bar", "categories": ["A", "B"], "series": series, "format": {"signed": True}}
    deck = Deck(deck_of([{"title": "Change", "body": [block]}], "harbour", "en"))

    assert [one.text for one in statements_of(deck.slides[0]) if one.part == "chart"] == ["8", "-5"]


CALL = evidence_of(call_txt="Ana: it costs nineteen hundred euros a month. We ship zwölftausend crates")
PRICE = {"spelt_out": [{"shown": "€1,900", "words": "Nineteen hundred euros"}]}


def test_a_number_in_words_is_traced_to_them_and_listed_once():
    written = "€1,900 a month × 12 is €22,800"
    verdict = checked(CALL, written, workings=["€22,800 = 1900*12"], declared=PRICE)
    assert verdict.errors == []
    assert [(one.shown, one.kind) for one in verdict.to_check] == [("€1,900", "spelt_out")]
    assert "“Nineteen hundred euros” in call.txt" in verdict.provenance.explain()


def test_what_is_worked_out_from_words_is_listed_if_they_are_not_shown():
    verdict = checked(CALL, "€22,800 a year", workings=["€22,800 = 1900*12"], declared=PRICE)
    assert [one.shown for one in verdict.to_check] == ["€22,800"]


@pytest.mark.parametrize(
    ("words", "refused"), [("zwölftausend", []), ("twelve thousand", ["12,000"]), ("", ["12,000"])]
)
def test_the_words_must_stand_in_the_material(words, refused):
    verdict = checked(CALL, "12,000 crates", declared={"spelt_out": [{"shown": "12,000", "words": words}]})
    assert gaps(verdict) == refused and any("Quote it exactly" in error for error in verdict.errors) == bool(refused)


@pytest.mark.parametrize(("written", "refused"), [("over 12 months", []), ("up 12%", ["12%"]), ("for $12", ["$12"])])
def test_a_workings_constant_may_be_shown_but_not_as_an_amount(written, refused):
    assert gaps(checked(LIST, f"EMEA 504 {written}", workings=["504 = 42*12"])) == refused


def test_an_error_names_the_figure_in_a_cell_of_several():
    (error,) = checked(LIST, table("Region | Basis", "EMEA | 42 a week for 9 weeks")).errors
    assert error.startswith('9 in "42 a week for 9 weeks" (in the table: EMEA, Basis)')


@pytest.mark.parametrize("written", ["Seit 9. März", "le 9 mars", "el 9 de marzo", "9 de março", "from 9 March"])
def test_a_day_may_be_given_in_another_language(written):
    evidence = evidence_of("Neuer Client seit 09.03.")
    assert checked(evidence, written).errors == []
    assert gaps(checked(evidence, written.replace("9", "8"))) == ["8"]


def test_a_negation_tells_labels_apart():
    evidence = evidence_of(r_csv="Group,Score\nNo training,51\nShort training,58\nLong training,64\nAll,57")
    assert checked(evidence, "After a day's training: 64").errors == []
    assert gaps(checked(evidence, "No training: 64")) == ["64"]


def test_a_new_figure_may_take_the_label_of_the_one_that_it_replaces():
    earlier = Earlier(slide("80 drivers", "Depots: 4"))
    assert checked(evidence_of("they have 95 ppl on the road"), "95 drivers", earlier=earlier).errors == []
    assert gaps(checked(LIST, "4 drivers", "Depots: 80", earlier=earlier)) == ["4", "80"]


def test_a_total_of_a_cell_and_other_figures_is_not_that_cells():
    evidence = evidence_of("fuel is $700", r_csv="Item,Cost\nRent,$900\nPower,$300\nTotal,$1200")
    assert checked(evidence, table("Item | Cost", "Total | $1,600"), workings=["$1,600 = 900+700"]).errors == []


def test_a_unit_at_the_end_of_a_list_is_each_items():
    evidence = evidence_of("Mixes of 15, 20 and 35% were tried in 2019, 40% of them twice")
    assert checked(evidence, "A 15% mix", "A 20% mix").errors == []
    assert gaps(checked(evidence_of("We had 15, 20% of them new"), "15% were new")) == ["15%"]


def test_todays_date_needs_no_source():
    today = datetime.now(UTC)
    assert checked(LIST, f"Board meeting, {today.day} {today:%B %Y}").errors == []
    assert gaps(checked(LIST, "Board meeting, 30 February")) == ["30"]


def test_a_product_may_be_shown_as_a_deduction_but_a_difference_keeps_its_sign():
    evidence = evidence_of("Fees are $4,200 and were $4,000. The discount is 15%")
    assert checked(evidence, "Discount −$630", workings=["$630 = 4200*15%"]).errors == []
    assert gaps(checked(evidence, "Change −$200", workings=["$200 = 4200-4000"])) == ["$200"]


def test_figures_to_check_are_listed_once_and_days_with_their_months():
    proposed = {"proposed": ["3–21 Feb", "6 March", "16 March", "4.2M"]}
    verdict = checked(LIST, "3–21 Feb, 6 March, 16 March", "Spend 4.2M", "So, 4.2 million", declared=proposed)
    deck = Deck(foreign_deck())
    assert figures_to_check(deck, {deck.slide_ids[0]: verdict}) == [
        "🔎 Check these, my proposals: 3–21 Feb, 6 March, 16 March, 4.2M (slide 1)."
    ]


def test_a_price_times_a_quantity_is_not_a_price_but_is_of_its_row():
    evidence = evidence_of("they want 70", r_csv="Item,Unit price,Total\nDesks,$150,$600\nLamps,$20,$80")
    priced, mixed_up = (table("Item | Total", f"{item} | $10,500") for item in ("Desks", "Lamps"))
    assert checked(evidence, priced, workings=["$10,500 = 70*150"]).errors == []
    assert gaps(checked(evidence, mixed_up, workings=["$10,500 = 70*150"])) == ["$10,500"]


def test_a_column_in_thousands_of_euros_takes_whole_euros():
    evidence = evidence_of(r_csv="Ware;Umsatz (€)\nKäse;3.420.500,00\nButter;1.500.000,00")
    assert checked(evidence, table("Ware | Umsatz (T€)", "Butter | 1500"), "Umsatz (2/2)").errors == []


def test_a_small_number_to_check_comes_with_its_next_word():
    verdict = checked(LIST, "Open 7 shops by spring", declared={"proposed": ["7"]})
    assert [one.shown for one in verdict.to_check] == ["7 shops"]


def test_two_cells_with_the_same_number_make_a_working_but_one_cell_twice_does_not():
    evidence = evidence_of(r_csv="Site,Desks,Replaced\nHull,40,40\nYork,60,15")
    assert checked(evidence, "Hull: 100% replaced", workings=["100% = C2/B2"]).errors == []
    for formula in ("B2/B2", "40/40", "B2/40"):
        assert "give their addresses" in checked(evidence, "Hull: 100%", workings=[f"100% = {formula}"]).errors[0]


def test_an_unknown_day_is_called_one():
    assert "is a day that is not in the material" in checked(LIST, "Launch on 15 March").errors[0]


def test_a_working_may_use_whole_amounts_in_thousands():
    evidence = evidence_of(r_csv="Site,Actual,Budget\nHull,347000,352000")
    shown = table("Site | Variance (£k)", "Hull | -5")
    assert checked(evidence, shown, workings=["-5 = 347-352"]).errors == []
    assert "348 is not in" in checked(evidence, shown, workings=["-5 = 348-353"]).errors[0]


def test_dividing_by_a_thousand_rescales_even_if_a_cell_holds_a_thousand():
    evidence = evidence_of(r_csv="Month,EUR k\nMay,5200\nJune,3900\nJuly,1000")
    assert checked(evidence, "Down €1.3m", workings=["€1.3m = (5200-3900)/1000"]).errors == []
