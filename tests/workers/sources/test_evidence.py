import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.text import estimate_tokens
from slides.deck import Deck
from tests.support.decks import foreign_deck
from tests.support.figures import evidence_of
from tests.support.sources import picture, workbook
from workers.sources.evidence import Evidence, EvidenceError, QueryResult, database
from workers.sources.material import Material

SALES = 'Shop,Sales,Staff,Opened\nYork,"1,200",7,31/01/2020\nBath,950,2,05/02/2021\nHull,ask Jo,1,\nTotal,"2,150",10,'
ORDERS = "Day,Region,Amount\n" + "".join(f"2025-0{n % 3 + 1}-15,{'NS'[n % 2]},{n}\n" for n in range(1, 1001))
REPORT = "\n".join(f"## Depot {n}\n" + f"The night route to town{n} carried {n}00 parcels. " * 12 for n in range(300))


def rows(sql, evidence=None):
    return (evidence or evidence_of(s_csv=SALES)).query(sql).rows


def test_a_small_sheet_is_shown_whole_with_its_addresses_and_oddities():
    assert evidence_of(s_csv=SALES).show(2000).split("\n") == [
        "[t1] s.csv, cells A1:D5: a table of 4 rows",
        'row | A "Shop" | B "Sales" | C "Staff" | D "Opened"',
        "2 | York | 1,200 | 7 | 31/01/2020",
        "3 | Bath | 950 | 2 | 05/02/2021",
        "4 | Hull | ask Jo | 1 | ",
        "5 | Total | 2,150 | 10 | ",
        "Rows that look like totals of others (_total = 1): 5.",
        "Column B holds text among its numbers in 1 cell, such as “ask Jo” in B4.",
    ]


def test_a_large_sheet_is_shown_as_columns_and_samples_and_read_in_parts():
    evidence = evidence_of(o_csv=ORDERS)
    shown = evidence.show(100_000)
    assert 'A "Day": date, 2025-01-15 to 2025-03-15' in shown and 'C "Amount": number, 1 to 1000' in shown
    assert "\n1001 | " in shown and "\n500 | " not in shown and len(evidence.material[0].data.rows) < 10
    assert evidence.read("t1!B500:C501", 500).split("\n")[-2:] == ["500 | S | 499", "501 | N | 500"]
    assert "Read t1!" in evidence.read("t1!2:1001", 500)


@pytest.mark.parametrize("tokens", [300, 2000, 12_000, 150_000])
def test_material_keeps_to_any_budget_and_all_of_it_can_be_reached(tokens):
    evidence = evidence_of("Make it short", report_md=REPORT, o_csv=ORDERS)
    shown = evidence.show(tokens)
    assert estimate_tokens(shown) <= tokens and "o.csv" in shown
    assert ("This is a map" in shown) == (tokens < 150_000)
    assert "27700 parcels" in evidence.search("town277", tokens)
    assert estimate_tokens(evidence.read("p1-p300", tokens)) <= tokens


def test_a_message_its_table_the_deck_and_pictures_all_have_ids():
    message = "Chart this, up 12%:\n\nShop\tSales\nYork\t5\nBath\t6"
    evidence = evidence_of(message, Deck(foreign_deck()).slides, van_png=picture())
    assert [piece.id for piece in evidence.material] == ["i1", "p1", "t1"]
    assert evidence.read("p1", 99).endswith("Chart this, up 12%:") and "p1" not in evidence.show(999, messages=False)
    assert rows("SELECT sum(Sales) FROM t1", evidence) == [[11]]
    assert rows("SELECT Bikes FROM s4t1 WHERE A = 'Leeds'", evidence) == [[120]]
    assert [one.origin for one in evidence.pictures] == ["van.png"]
    with pytest.raises(EvidenceError, match=r'no "p7".*p1 to p1'):
        evidence.read("p7", 99)


def test_material_that_an_earlier_release_stored_is_evidence():
    table = {"header": ["Shop", "Sales"], "rows": [["York", "$5k"], ["Bath", "$6k"]]}
    section = {"heading": "Shops", "depth": 2, "points": [], "table": table, "origin": "a.csv, cells A1:B3", "url": ""}
    evidence = Evidence([Material.model_validate({"sections": [section], "remarks": []})])
    assert rows("SELECT sum(Sales) FROM t1", evidence) == [[11]]


def test_digits_that_a_format_hides_are_kept():
    book = workbook(S=[["Shop", "Share"], ["York", (0.184, "0%")], ["Bath", (0.224, "0%")]])
    assert rows("SELECT sum(Share) FROM t1", evidence_of(a_xlsx=book)) == [[40.8]]


def test_the_three_silent_traps_are_closed():
    assert rows("SELECT Staff / 2, 7 / 2 FROM t1 WHERE Shop = 'York'") == [[3.5, 3.5]]
    assert rows("SELECT sum(Sales) FROM t1 WHERE NOT _total") == [[2150]]
    with pytest.raises(EvidenceError, match=r'no such column: Slaes.*t1 has "Shop", "Sales"'):
        rows('SELECT sum("Slaes") FROM t1')
    with pytest.raises(EvidenceError, match=r'"Opened" holds date.*julianday'):
        rows("SELECT Opened - 1 FROM t1")
    with pytest.raises(EvidenceError, match='"Shop" holds text'):
        rows("SELECT sum(t1.Shop) FROM t1")


def test_dates_are_sortable_and_mixed_scales_comparable():
    assert rows("SELECT max(Opened) FROM t1") == [["2021-02-05"]]
    assert rows("SELECT sum(Cost) FROM t1", evidence_of(a_csv="Item,Cost\nVan,$1.2M\nCar,$300k")) == [[1_500_000]]


def test_a_result_warns_of_totals_and_text_names_its_cells_and_is_the_same_anywhere():
    result = evidence_of(s_csv=SALES).query("SELECT sum(Sales) FROM t1")
    assert "has total rows" in result.shown() and "ask Jo" in result.shown()
    assert result.reads[0].origin == "s.csv, cells B2:B5"
    again = evidence_of(s_csv=SALES).query("select  SUM(sales) from t1;")
    assert again.id == result.id and QueryResult.model_validate_json(result.model_dump_json()) == result


def test_sheets_are_joined_and_pivoted():
    evidence = evidence_of(o_csv=ORDERS, names_csv="Code,Name\nN,North\nS,South")
    sql = """WITH sums AS (SELECT Name, sum(Amount) FILTER (WHERE Day < '2025-02') AS Jan, count(*) AS n
        FROM t1 JOIN t2 ON Code = Region GROUP BY Name) SELECT Name, Jan, n / sum(n) OVER () FROM sums"""
    assert rows(sql, evidence) == [["North", sum(range(6, 1001, 6)), 0.5], ["South", sum(range(3, 1001, 6)), 0.5]]


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM t1",
        "DROP TABLE t1",
        "UPDATE t1 SET Sales = 0",
        "SELECT 1 FROM t1; DELETE FROM t1",
        "CREATE TEMP TABLE t2 AS SELECT * FROM t1",
        "ATTACH '{path}' AS t1",
        "VACUUM INTO '{path}' || t1",
        "PRAGMA table_info(t1)",
        "SELECT sql FROM sqlite_master, t1",
        "SELECT * FROM pragma_database_list, t1",
        "SELECT load_extension('{path}') FROM t1",
        "SELECT zeroblob(1e9) FROM t1",
        "SELECT 73",
    ],
)
def test_a_query_can_only_read_the_tables(sql, tmp_path):
    evidence = evidence_of(s_csv=SALES)
    with pytest.raises(EvidenceError):
        evidence.query(sql.format(path=tmp_path / "out.db"))
    assert not list(tmp_path.iterdir()) and rows("SELECT sum(Staff) FROM t1", evidence) == [[20]]


def test_a_query_is_limited_in_time_and_size(monkeypatch):
    evidence = evidence_of(o_csv=ORDERS)
    result = evidence.query("SELECT * FROM t1")
    assert result.has_more and len(result.rows) == 200 and estimate_tokens(result.shown(300)) <= 300
    with pytest.raises(EvidenceError, match="too big"):
        evidence.query("SELECT group_concat(a.Day) FROM t1 a, t1 b")
    monkeypatch.setattr(database, "MOST_SECONDS", 0.05)
    with pytest.raises(EvidenceError, match="ran for over"):
        evidence.query("SELECT count(*) FROM t1 a, t1 b, t1 c, t1 d")


def test_a_heading_stays_text_in_sql():
    evidence = evidence_of(a_csv='Shop,"x`); DROP TABLE t1; --""a/b"\nYork,5\nBath,6')
    assert rows('SELECT sum("x`); DROP TABLE t1; --""a/b") FROM t1', evidence) == [[11]]


def test_threads_share_one_load(monkeypatch):
    evidence, opened, connect = evidence_of(o_csv=ORDERS), [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: opened.append(1) or connect(*args, **options))
    with ThreadPoolExecutor(8) as pool:
        counts = pool.map(lambda n: rows(f"SELECT count(*) FROM t1 WHERE Amount <= {n}", evidence), range(16))
    assert list(counts) == [[[n]] for n in range(16)] and opened == [1]


def test_a_half_rounds_up_as_in_a_spreadsheet():
    evidence = evidence_of(a_csv="Name,Old,New\nAll,7200,7830")
    assert rows("SELECT round((New * 1.0 / Old - 1) * 100, 1), round(2.5), round(NULL) FROM t1", evidence) == [
        [8.8, 3, None]
    ]
