import pytest

from workers.figures import KnownFigures
from workers.sources.material import Section, SourceTable


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("Sales were $1,200,000", "Sales of $1.2M"),
        ("churn 2.1 percent", "Abwanderung 2,1 %"),
        ("three depots", "3 depots"),
        ("growth of 10–15%", "from 10% to 15%"),
        ("42 million dollars", "$42M"),
        ("收入4200万", "Revenue of 42 million"),
        ("", "Q3 plans for B2B, 5G and COVID-19"),
    ],
)
def test_a_figure_may_be_restated(source, written):
    assert KnownFigures([source]).unsourced(written) == []


@pytest.mark.parametrize(
    ("written", "invented"),
    [
        ("EMEA: $40.8M", "$40.8M"),
        ("EMEA (42%)", "42%"),
        ("$42", "$42"),
        ("42 million", "42 million"),
        ("增长77%", "77%"),
    ],
)
def test_a_new_number_or_unit_is_caught(written, invented):
    assert KnownFigures(["EMEA 42, APAC 18, Americas 35"]).unsourced(written) == [invented]


def test_a_columns_heading_gives_its_cells_their_unit():
    table = SourceTable(header=["Region", "Revenue ($M)", "Share, %"], rows=[["EMEA", "42", "44"]])
    known = KnownFigures([], [Section(table=table, origin="")])
    assert known.marked("$42M is 44%, not 42%") == "$42M is 44%, not [figure needed]"
