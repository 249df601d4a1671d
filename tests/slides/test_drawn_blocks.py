"""Gantt charts, timelines, matrices and pyramids."""

import random

import pytest
from pydantic import ValidationError

from slides.blocks.matrix.block import Matrix
from slides.blocks.schedule.gantt import Gantt
from slides.blocks.schedule.timeline import Timeline
from slides.draw.spacing import spread
from slides.geometry import covered, right
from tests.support import random_drawings
from tests.support.drawings import Drawing
from tools.sheet import deck_of


def drawn(block, language="en"):
    drawing = Drawing(deck_of([{"title": "Title", "body": [block]}], "harbour", language))
    assert drawing.faults() == []
    return drawing


def middle(figure):
    return figure.box.left + figure.box.width / 2


def texts(drawing):
    return [figure.text for figure in drawing.texts]


def plan(start, end, **more):
    return {"type": "gantt", "tasks": [{"label": "Build", "start": start, "end": end}], **more}


def timeline(*whens):
    return {"type": "timeline", "events": [{"when": when, "label": f"E{index}"} for index, when in enumerate(whens)]}


def labels_in(value):
    if isinstance(value, dict):
        yield from (value[key] for key in ("label", "head", "text", "owner") if value.get(key))
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from labels_in(part)


@pytest.mark.parametrize("kind", ["gantt", "timeline", "matrix", "pyramid"])
def test_random_blocks_show_and_describe_all_their_words_with_no_collision(kind):
    for seed in range(15):
        language = ("en", "zh", "ar")[seed % 3]
        block = getattr(random_drawings, f"random_{kind}")(random.Random(seed), language)
        drawing = drawn(block, language)
        for label in labels_in(block):
            assert label in "\n".join(texts(drawing)) and label in drawing.alt


def test_a_bar_covers_its_first_and_last_days():
    drawing = drawn(plan("2026-02-01", "2026-09-30", milestones=[{"label": "Audit", "when": "2026-11-15"}]))
    bar = drawing["Bar of Build"]
    assert (bar.box.left, right(bar.box)) == pytest.approx(
        (drawing["Feb"].box.left, right(drawing["Sep"].box)), abs=2.5
    )
    assert bar.text == "1 Feb–30 Sep"
    assert middle(drawing["Mark of Audit"]) == pytest.approx(middle(drawing["Nov"]), abs=2)


@pytest.mark.parametrize(
    ("start", "end", "columns"),
    [
        ("2026-03-30", "2026-04-02", ["30", "31", "1", "2"]),
        ("2026-03-04", "2026-03-24", ["2", "9", "16", "23"]),
        ("2026-11", "2027-02", ["Nov", "Dec", "Jan", "Feb"]),
        ("2026-Q2", "2026-Q4", ["Q2", "Q3", "Q4"]),
        ("2026-01-05", "2031-06-01", ["2026", "2027", "2028", "2029", "2030", "2031"]),
    ],
)
def test_the_scale_suits_the_length_of_the_plan(start, end, columns):
    assert texts(drawn(plan(start, end)))[-2 - len(columns) : -2] == columns


@pytest.mark.parametrize(
    ("language", "month", "dates"),
    [("de", "März", "3. März–9. Aug."), ("zh-Hans", "3月", "3月3日–8月9日"), ("sw", "03", "03-03 – 08-09")],
)
def test_dates_are_in_the_language_of_the_deck(language, month, dates):
    assert {month, dates} <= set(texts(drawn(plan("2026-03-03", "2026-08-09"), language)))


def test_a_plan_without_dates_uses_its_own_periods_and_tasks_of_one_name_share_a_row():
    tasks = [
        {"label": "Web", "start": 1, "end": 2, "note": "Beta"},
        {"label": "Web", "start": 3, "end": 3, "note": "GA"},
    ]
    drawing = drawn({"type": "gantt", "periods": [1, 2, 3, 4], "tasks": tasks})
    beta, release = (figure for figure in drawing.texts if figure.name == "Bar of Web")
    assert beta.box.top == release.box.top
    assert middle(release) == pytest.approx(middle(drawing["3"]), abs=0.1)


def test_of_many_periods_only_some_are_named_and_the_bar_says_its_own():
    shown = texts(drawn(plan("Week 4", "Week 20", periods=[f"Week {number}" for number in range(1, 53)])))
    assert {"Week 1", "Week 4–Week 20"} <= set(shown) and "Week 2" not in shown


@pytest.mark.parametrize(
    ("block", "error"),
    [
        (plan("2026-05-01", "2026-04"), r"tasks\[0\]: it ends \(2026-04\) before it starts"),
        (plan("2026-02-30", "2026-04"), '"2026-02-30" is not in the calendar'),
        (plan("Week 1", "Week 2"), '"Week 2" is not a date .* Or list `periods`'),
        (plan("W1", "W3", periods=["W1", "W2"]), '"W3" is not among the periods: W1, W2'),
    ],
)
def test_a_wrong_time_is_named(block, error):
    with pytest.raises(ValidationError, match=error):
        Gantt.model_validate(block)


def test_dated_events_are_sorted_and_to_scale():
    drawing = drawn(timeline("2020", "2010", "2012"))
    last, first, second = (middle(drawing[f"Mark of E{index}"]) for index in range(3))
    assert (second - first) / (last - first) == pytest.approx(0.2, abs=0.005)


def test_events_with_any_free_label_are_evenly_spaced_as_given():
    drawing = drawn(timeline("2020", "Soon", "2012"))
    first, second, last = (middle(drawing[f"Mark of E{index}"]) for index in range(3))
    assert second - first == pytest.approx(last - second, abs=0.1) and first < last


def test_events_that_crowd_one_end_keep_their_labels_apart():
    assert len(drawn(timeline(*(f"2026-01-0{day}" for day in range(1, 9)), "2031-01-01")).wires) >= 9


def test_an_impossible_date_is_refused_not_shown_as_words():
    with pytest.raises(ValidationError, match="not in the calendar"):
        Timeline.model_validate(timeline("2026-13", "2027"))


def test_labels_move_as_little_as_they_must():
    assert spread([10, 50, 52, 99], [10] * 4, 2, 0, 100) == [10, 45, 57, 95]


def test_a_point_is_plotted_in_its_quadrant():
    axes = {"x": {"label": "Effort"}, "y": {"label": "Value"}}
    drawing = drawn({"type": "matrix", **axes, "points": [{"label": "Search", "x": 0.2, "y": 0.9}]})
    assert covered(drawing["Mark of Search"].box, drawing["Quadrant 1"].box) > 0.99


def test_a_matrix_needs_four_quadrants():
    with pytest.raises(ValidationError, match="give four, not 1"):
        Matrix.model_validate({"quadrants": [{"head": "Strengths"}]})


def test_a_pyramid_widens_downwards_and_puts_labels_beside_it_when_they_are_long():
    long = "A label that is far too long to stand in the tip of any pyramid, however blunt it is made, " * 2
    drawing = drawn({"type": "pyramid", "levels": [{"label": long}, *({"label": name} for name in "BCD")]})
    assert drawing[long].text == "1" and drawing[f"Text of {long}"].text == long
    assert drawing["B"].box.width < drawing["C"].box.width < drawing["D"].box.width


@pytest.mark.parametrize("end", ["2027-02-20", "2027-06-20"])
def test_a_plan_may_leave_its_year_out(end):
    def years(**more):
        return [text for text in texts(drawn(plan("2027-02-03", end, **more))) if "2027" in text]

    assert years()
    assert not years(show_year=False)


def test_a_month_with_little_room_is_named_without_its_year():
    tasks = [{"label": "旧サーバーの停止と撤去の作業", "start": "2027-01-05", "end": "2027-04-09"}]
    assert "4月" in texts(drawn({"type": "gantt", "tasks": tasks}, "ja"))


def test_a_timeline_of_days_names_its_months():
    assert {"Jan", "Feb"} <= set(texts(drawn(timeline("2027-01-12", "2027-01-26", "2027-02-24"))))
