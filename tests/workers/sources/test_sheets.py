from datetime import date, timedelta

import pytest

from core.errors import InputError
from tests.support.sources import read, workbook
from workers.sources.quantities import number_columns
from workers.sources.sheets import grid
from workers.sources.sheets.formats import shown


def numbers(material):
    (table,) = (section.table for section in material.sections if section.table)
    return [row[0] for row in table.rows], {column.name: column.values for column in number_columns(table)}


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", "Shop,Sales\nKöln,1200.5\nBonn,-950\n"),
        ("a.csv", "Shop;Sales\r\nKöln;1.200,5\r\nBonn;-950\r\n".encode("cp1252")),
        ("a.csv", 'sep=,\nShop, Sales,,\nKöln, "1,200.50",,\n\nBonn,(950),,\n'),
        ("a.csv", "Sales report;;\nExported: 3 May;;\n\n;Shop;Sales\n;Köln;1 200,5\n;Bonn;950-\n\nSource: tills"),
        ("a.csv", "Shop;Sales\nKöln;1.200,5\nBonn;-950\nNote: Bonn was shut;see the minutes\nDraft only.;"),
        ("a.txt", "Shop\tSales\nKöln\t1'200.5\nBonn\t−950\n".encode("utf-16")),
        ("a.csv", "Shop,Sales\nKöln,１２００．５\nShop,Sales\nBonn,-950\n"),
        ("a.md", "Some words\n\nShop\tSales\nKöln\t1,200.5\nBonn\t-950\n"),
        ("a.md", "```\nShop\tSales\nKöln\t1,200.5\nBonn\t-950\n```"),
        (
            "a.xlsx",
            workbook(
                S=[
                    ["Report"],
                    [],
                    [None, "Shop", "Sales"],
                    [None, "Köln", (1200.5, "#,##0.00")],
                    [None, "Bonn", "-950"],
                ]
            ),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 7 else "",
)
def test_a_table_is_the_same_however_it_was_saved(name, data):
    assert numbers(read(data, name)) == (["Köln", "Bonn"], {"Sales": [1200.5, -950]})


def test_tables_that_share_a_sheet_keep_their_titles_and_addresses():
    rows = [["Sales"], ["Shop", "Units", None, "Van", "Miles"], ["Leeds", 5, None, "Red", 70], ["York", 6], []]
    sections = read(workbook(May=[*rows, ["Staff"], ["Role", "People"], ["Driver", 3]]), "m.xlsx").sections
    assert [(section.heading, section.origin.removeprefix("m.xlsx, sheet “May”, ")) for section in sections] == [
        ("Sales", "cells A2:B4"),
        ("May", "cells D2:E3"),
        ("Staff", "cells A7:B8"),
    ]


@pytest.mark.parametrize(
    ("text", "header", "first_row"),
    [
        ("Shop,Sales,,Costs\n,Q1,Q2,Q1\nA,1,2,3", ["Shop", "Sales Q1", "Sales Q2", "Costs Q1"], ["A", "1", "2", "3"]),
        ("Part,Mass,Ratio\n,kg,-\nA,1,3\nB,2,4", ["Part", "Mass (kg)", "Ratio"], ["A", "1", "3"]),
        ("Shop,2024,2025\nA,1,2", ["Shop", "2024", "2025"], ["A", "1", "2"]),
        ("A,1\nB,2", ["Column A", "Column B"], ["A", "1"]),
        ("Date,Units\n45306,1\n45307,2", ["Date", "Units"], ["2024-01-15", "1"]),
        ("By:,Ann\nShop,Units,Cost\nA,1,2", ["Shop", "Units", "Cost"], ["A", "1", "2"]),
    ],
)
def test_headers(text, header, first_row):
    table = read(text, "a.csv").sections[0].table
    assert (table.header, table.rows[0]) == (header, first_row)


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.185, "0%", "19%"),
        (0.1 + 0.2, "General", "0.3"),
        (-1200, '_("$"* #,##0_);_("$"* \\(#,##0\\)', "-$1,200"),
        (1200.5, "#,##0.00\\ [$€-407]", "1,200.50 €"),
        (4_250_000, '$0.0,,"M"', "$4.3M"),
        (4_250_000, "#,##0,", "4,250,000"),
        (742, "00000", "00742"),
        (date(2025, 3, 1), "mmm-yy", "Mar 2025"),
        (date(2025, 3, 1), "m/d/yy", "2025-03-01"),
    ],
)
def test_number_formats(value, code, text):
    assert shown(value, code) == text


@pytest.mark.parametrize(
    ("name", "data", "remark"),
    [
        ("a.csv", "Shop;Sales\nA;1.200\nB;950", "B2 holds “1.200”, which I read as 1.2."),
        ("a.csv", "Shop;Sales\nA;1,200\nB;950", "which I read as 1200."),
        ("a.csv", "Shop,Sales\nA,1\nB,2\nC,about 3\nD,4", "B4 is not a number"),
        ("a.xlsx", workbook(S=[["Shop", "Sales"], ["A", 1], ["B", "=B2*2"]]), "no saved result, starting at S!B3"),
        ("a.xlsx", workbook(S=[["Shop", "Sales"], ["A", 1]], Hidden=[["Pay", 9]]), "hidden sheets of a.xlsx: Hidden"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubt_is_named(name, data, remark):
    assert remark in " ".join(read(data, name).remarks)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Shop,Sales\nA,1,200\nB,950\n", "Row 2 has more cells.*1,200"), ('Shop,Sales\n"A,1\nB,2\n', "Line 2 opens")],
)
def test_a_file_that_would_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "a.csv")


def test_rows_are_limited(monkeypatch):
    monkeypatch.setattr(grid, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="more than 3 rows"):
        read("a,1\n" * 4, "a.csv")


def orders(day):
    lines = (f"{n + 500},{day(n)},{'North' if n % 3 else 'South'},{2 + n % 2},$10" for n in range(90))
    return "\n".join(["Order ID,Date,Region,Price,Revenue", *lines, "Total,,,,$900"])


def test_a_long_table_is_summarised_and_the_arithmetic_named():
    material = read(orders(lambda n: date(2025, 1, 1) + timedelta(n)), "o.csv")
    overview, by_month, by_region, top = material.sections
    assert overview.table.rows == [["Revenue", "$900", "$10.0", "$10", "$10"], ["Price", "", "2.5", "2", "3"]]
    assert by_month.table.rows == [["Jan 2025", "$310"], ["Feb 2025", "$280"], ["Mar 2025", "$310"]]
    assert by_region.table.rows == [["North", "$600"], ["South", "$300"]]
    assert by_region.origin == "o.csv, cells A1:E92 (sum of Revenue by Region)"
    assert len(top.table.rows) == 10 and "summarised" in material.remarks[0]


def test_dates_that_read_both_ways_are_not_grouped():
    material = read(orders(lambda n: f"{n % 3 + 1:02}/{n % 5 + 1:02}/2025"), "o.csv")
    assert "can't tell the day from the month" in material.remarks[-1]
    assert not any("month" in section.heading for section in material.sections)


def test_a_wide_table_is_parted_and_keeps_its_labels():
    header = ["Name", *(f"A long heading {letter}" for letter in "abcdefghij")]
    sections = read(f"{','.join(header)}\nAnn{',1' * 10}", "w.csv").sections
    assert len(sections) > 1 and all(section.table.rows[0][0] == "Ann" for section in sections)
    assert [name for section in sections for name in section.table.header[1:]] == header[1:]


def test_a_lone_row_under_a_table_is_not_lost():
    rows = [["Month", "Cash"], ["May", 3400], ["June", 2300], []]
    (section,) = read(workbook(Cash=[*rows, ["Lowest allowed", 2000]]), "a.xlsx").sections
    assert section.table.rows[-1] == ["Lowest allowed", "2000"]
    material = read(workbook(Cash=[*rows, ["Lowest allowed", "ask the bank"]]), "a.xlsx")
    assert "Lowest allowed · ask the bank" in material.sections[-1].text and material.remarks == []


def test_a_zero_is_no_evidence_that_a_row_is_a_total():
    (section,) = read("Team,Faults\nEast,15\nWest,9\nNorth,6\nSouth,0", "a.csv").sections
    assert section.data.totals == []
