import pytest

from workers.sources.material import SourceTable
from workers.sources.quantities import chart_of, charts_whole, number_columns


def table(*cells, labels="ABCDEFG"):
    return SourceTable(header=["Name", "Value"], rows=[list(row) for row in zip(labels, cells, strict=False)])


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        (["1,200", "950"], [1200, 950], ("", "")),
        (["1.200,5", "2,25"], [1200.5, 2.25], ("", "")),
        (["1 200", "−3", "n/a"], [1200, -3, None], ("", "")),
        (["$4.2M", "-$1M"], [4.2, -1], ("$", "M")),
        (["18%", "+7 %"], [18, 7], ("", "%")),
    ],
)
def test_numbers_as_people_write_them(cells, values, unit):
    (column,) = number_columns(table(*cells))
    assert (column.values, column.unit) == (values, unit)


@pytest.mark.parametrize("cells", [["1.2M", "900k"], ["5", "many", "7"], ["2019", "2024"], ["1.2.3", "4"], ["5"]])
def test_what_a_chart_would_misstate_stays_a_table(cells):
    assert not charts_whole(table(*cells))


def test_a_total_is_not_charted_beside_its_parts():
    assert chart_of(table("1", "2", "3", labels=["A", "B", "Total"]), "", []).categories == ["A", "B"]


@pytest.mark.parametrize(
    ("data", "wanted", "drawn"),
    [
        (table("60%", "40%"), None, "pie"),
        (table("31%", "12%"), "pie", "column"),
        (table("5", "-2"), "pie", "column"),
        (table("5", "2"), "line", "column"),
        (table("5", "2"), "doughnut", "doughnut"),
        (table("5", "2"), "area", "column"),
        (table("5", "2", "3", "4"), "scatter", "column"),
        (table("5", "2", labels=["Q1", "Q2"]), "area", "area"),
        (table("5", "n/a", "2", labels=["Q1", "Q2", "Q3"]), "area", "line"),
        (table(*"12345", labels=["Jan", "Feb", "March", "Apr", "May"]), None, "line"),
    ],
)
def test_the_chart_type_suits_the_data(data, wanted, drawn):
    assert chart_of(data, "", [], wanted).chart_type == drawn


def test_a_scatter_chart_plots_one_column_against_another():
    rows = [[name, str(n), f"${n * 900}"] for n, name in enumerate("ABCD", 1)]
    chart = chart_of(SourceTable(header=["Shop", "Staff", "Sales"], rows=rows), "", [], "scatter")
    assert (chart.category_name, chart.x_values, chart.prefix) == ("Staff", [1, 2, 3, 4], "$")
    assert [series.name for series in chart.series] == ["Sales"]


def test_months_across_the_top_run_along_the_axis():
    months = ["Jan", "Feb", "Mar", "Apr", "May"]
    chart = chart_of(SourceTable(header=["Shop", *months], rows=[["Leeds", *"12345"], ["York", *"54321"]]), "", [])
    assert (chart.chart_type, chart.categories, chart.series[1].name) == ("line", months, "York")
