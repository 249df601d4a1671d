from core.text import estimate_tokens
from slides.content import Point
from workers.sources.material import Section, SourceTable
from workers.sources.retrieval import abridged, facts_for


def sections(*texts):
    return [Section(points=[Point(text=text)], origin=str(index)) for index, text in enumerate(texts)]


SHORT = sections("Fuel prices rose", "We hedged fuel", "欧洲收入增长很快", "The office moved")
LONG = SHORT + sections(*["Words about the weather and nothing else"] * 60)


def chosen(query, material, cited, tokens=200):
    return [section.origin for section in facts_for(query, material, cited, tokens)]


def test_short_material_is_searched_only_when_nothing_is_cited():
    assert chosen("fuel hedging", SHORT, [3]) == ["3"]
    assert chosen("hedging", SHORT, []) == ["1"]


def test_long_material_adds_the_best_matches_while_the_budget_lasts():
    assert chosen("hedged fuel prices rose", LONG, [3]) == ["3", "0", "1"]
    assert chosen("hedged fuel prices rose", LONG, [3], tokens=12) == ["3", "0"]
    assert chosen("欧洲的收入", LONG, []) == ["2"]


def test_an_abridged_table_says_how_many_rows_it_lacks():
    table = SourceTable(header=["Shop", "Sales"], rows=[[f"Shop {n}", "10"] for n in range(50)])
    text = abridged(Section(table=table, origin=""), 60)
    *shown, last = text.split("\n")[1:]
    assert last == f"({50 - len(shown)} more rows not shown)" and shown and estimate_tokens(text) <= 60
