"""What making a deck does with a model's answers, right and wrong."""

import json

import pytest

from core.tables import Reply, SlideRecord
from memory.preference import Preference
from memory.stating import add
from slides.deck import Deck
from slides.editing.deck_wide import theme_values
from tests.support.decks import notes, parts, titles
from tests.support.desk import WITH_NOTES
from tests.support.fake_model import Failure, Raw, calls, last_said, pictures_in, prompt_of
from tests.support.making import one_slide, plans, text, writes
from tests.support.memory import NAVY, told
from tests.support.memory import titles as title_styles
from tests.support.plain_answers import assigned
from tests.support.servers import program
from tests.support.sources import picture

SALES = {"sales.csv": b"Region,Last year,This year\nNorth,200,250\nSouth,400,380\n"}


def chart(*values):
    series = [{"name": "This year", "values": values}]
    return {"type": "chart", "kind": "column", "categories": ["North", "South"], "series": series}


def test_a_deck_goes_through_every_stage_and_is_looked_at(desk, model, sight):
    program("soffice")
    turn = desk.say("a deck", WITH_NOTES)
    assert turn.outcome == "created" and titles(turn.deck)[3] == "Europe is the largest region"
    assert Deck(turn.deck).slides[3].charts[0].series[0].values == (42, 35, 18)
    assert notes(turn.deck, 4) == "Source: notes.md" and "⚠️" not in turn.text
    assert len(model.requests) == 6 and pictures_in(model.asked("deliver")[0]) == 2
    assert len([record for record in desk.rows(SlideRecord) if "tree" in record.record]) == 6


def test_writers_share_the_start_of_their_prompts_and_progress_counts_slides(desk, model):
    job = desk.accept("a deck of 12 slides", WITH_NOTES)
    assert len(titles(desk.finish(job).deck)) == 12
    starts = {prompt_of(request).partition("</outline>")[0] for request in model.asked("write_slides")}
    assert len(starts) == 1 and sorted(n for r in model.asked("write_slides") for n in assigned(r)) == [*range(1, 13)]
    assert "⏳ Writing slide 4 of 12…" in [reply.text for reply in desk.rows(Reply)]


def test_the_whole_request_is_read_and_its_figures_can_be_charted(desk, model):
    request = "Background. " * 600 + "Chart this year: North 250, South 380."
    turn = one_slide(desk, model, writes("North leads", chart(250, 380)), request=request)
    assert Deck(turn.deck).slides[0].charts[0].series[0].values == (250, 380)
    assert all("South 380" in prompt_of(asked) for asked in model.requests)


def test_a_query_made_for_the_outline_supports_a_writers_figure(desk, model):
    def plan_on_it(request):
        result = last_said(request).partition("[")[2].partition("]")[0]
        model.script("write_slides", writes("North grew 25%", text("South fell"), support={"cites": [result]}))
        return calls(submit_outline={"title": "T", "slides": [{"title": "x", "kind": "list", "evidence": [result]}]})

    growth = 'SELECT "Region", ("This year" / "Last year" - 1) * 100 AS growth FROM t1'
    model.script("submit_outline", calls(query={"sql": growth}), plan_on_it)
    assert titles(desk.say("one slide", SALES).deck) == ["North grew 25%"]
    assert "North | 25" in prompt_of(model.asked("write_slides")[0])


def test_an_outline_of_dividers_alone_goes_back(desk, model):
    dividers = [{"title": "Review", "kind": "cover"}, {"title": "Costs", "kind": "section"}]
    sound = [*dividers, {"title": "Rent rose", "kind": "list"}]
    model.script("submit_outline", *(calls(submit_outline={"title": "Plan", "slides": s}) for s in (dividers, sound)))
    assert titles(desk.say("a deck", WITH_NOTES).deck) == ["Review", "Costs", "Rent rose"]
    assert "divider with no body" in last_said(model.asked("submit_outline")[1])


def test_a_dictated_outline_is_held_to_its_titles_and_gains_nothing(desk, model):
    model.script("Requirement", {"topic": "x", "slide_count": 2, "dictated_titles": ["Why", "How"]})
    model.script("submit_outline", plans("Cover", "Why", "How"), plans("Why", "How we do it"), plans("Why", "How"))
    model.script("write_slides", writes("Why it matters", text("Speed")))
    assert titles(desk.say("exactly these: *why*, and how?").deck) == ["Why", "How"]
    assert "Plan exactly 2" in last_said(model.asked("submit_outline")[1])
    assert "must be exactly: Why" in last_said(model.asked("write_slides")[1])


def test_titles_that_nobody_dictated_go_back_and_never_bind_the_outline(desk, model):
    invented = {"topic": "x", "dictated_titles": ["Our mission"], "suitable_theme": "A calm one"}
    model.script("Requirement", invented, invented, invented)
    assert desk.say("a deck", WITH_NOTES).outcome == "created"
    complaint = last_said(model.asked("Requirement")[1])
    assert "not their words: ['Our mission']" in complaint and "`suitable_theme`" in complaint
    assert len(model.asked("submit_outline")) == 1


def test_one_misquoted_title_leaves_the_others_binding_and_is_owned_up_to(desk, model):
    misread = {"topic": "x", "dictated_titles": ["Why", "Our method"]}
    model.script("Requirement", misread, misread, misread)
    model.script("submit_outline", plans("Reasons", "How"), plans("Why", "How"))
    turn = desk.say("exactly these: why, and how")
    assert titles(turn.deck) == ["Why", "How"] and "I may have reworded some of your titles" in turn.text


def test_a_dictated_title_that_never_comes_is_named(desk, model):
    model.script("Requirement", {"topic": "x", "dictated_titles": ["Why", "How"]})
    model.script("submit_outline", *[plans("Why", "Our method")] * 3)
    assert "⚠️ Missing from the titles that you gave: “How”." in desk.say("exactly these: why, and how").text


@pytest.mark.parametrize(
    ("slide", "complaint"),
    [
        (writes("North leads", text(*["A long point that runs on and on, well past the line's end"] * 30)), "body"),
        (writes("North leads by a long way " * 14, text("Good")), "title"),
        (writes("North grew 73%", text("Good")), "73%"),
        (writes("North leads", {"type": "picture", "picture": "i9", "alt": "A map"}), "no picture i9"),
        (writes("North leads", text("[More](https://example.net/x)")), "example.net"),
        (writes("North leads", {"type": "sunburst"}), "sunburst"),
    ],
)
def test_a_fault_goes_straight_back_to_its_writer(desk, model, slide, complaint):
    turn = one_slide(desk, model, slide, writes("North leads", text("Mended")))
    assert complaint in last_said(model.asked("write_slides")[1])
    assert "Mended" in Deck(turn.deck).slides[0].text


def test_the_language_asked_for_is_insisted_on(desk, model):
    chinese = {"language": "zh", "language_name": "Chinese", "language_was_asked": True}
    model.script("Requirement", {"topic": "x", **chinese})
    model.script("submit_outline", plans("North leads"), plans("北方领先"))
    model.script("write_slides", writes("North leads", text("South fell")), writes("北方领先", text("南方下滑")))
    assert titles(desk.say("one slide, in Chinese").deck) == ["北方领先"]
    assert all(
        "Write it in Chinese" in last_said(model.asked(shape)[1]) for shape in ("submit_outline", "write_slides")
    )


def test_what_stays_wrong_is_marked_and_reported(desk, model):
    wrong = writes("North grew 73%", chart(250, 999), takeaway="[More](https://example.net/x)", notes="It made $9M.")
    turn = one_slide(desk, model, *[wrong] * 3, files=SALES)
    (slide,) = Deck(turn.deck).slides
    assert slide.title == "North grew [figure needed]" and slide.charts[0].series[0].values == (250, None)
    assert "$9M" not in slide.notes and b"example.net" not in b"".join(parts(turn.deck).values())
    assert "I wrote [figure needed]" in turn.text


@pytest.mark.parametrize(
    ("errors", "kept"),
    [([12, 19], 2), ([[238, 262], [361, 399]], 2), ([12, 44], 0), ([[238, 262], [333, 399]], 0)],
)
def test_error_bars_are_figures_too(desk, model, errors, kept):
    files = {"sales.csv": b"Region,This year,SD,Low,High\nNorth,250,12,238,262\nSouth,380,19,361,399\n"}
    barred = chart(250, 380)
    barred["series"][0]["errors"] = errors
    turn = one_slide(desk, model, *[writes("South leads", barred)] * 3, files=files)
    (series,) = Deck(turn.deck).slides[0].charts[0].series
    assert (series.values, len(series.error_bars)) == ((250, 380), kept)
    assert ("I left values out of the chart" in turn.text) == (not kept)


def test_text_that_never_fits_goes_to_the_notes_when_the_length_is_fixed(desk, model):
    points = [f"Point {chr(65 + n)} runs on and on, well past the end of the line" for n in range(26)]
    turn = one_slide(desk, model, *[writes("North leads", text(*points))] * 3, request="1 slides")
    assert len(titles(turn.deck)) == 1 and points[-1] in notes(turn.deck, 1) and "speaker notes" in turn.text


def test_declared_figures_are_listed_and_the_reply_names_what_is_unmet(desk, model):
    model.script("Requirement", {"topic": "x", "asks": ["Has a video."]})
    model.script("deliver", calls(deliver={"message": "I assumed staff.", "unmet": [{"ask": 1, "why": "No video."}]}))
    turn = one_slide(desk, model, writes("Aim for 30% more", text("Soon"), support={"proposed": ["30%"]}))
    assert turn.text.splitlines()[1:] == [
        "I assumed staff.",
        "⚠️ No video.",
        "🔎 Check these, my proposals: 30% (slide 1).",
    ]
    assert "1. Has a video." in prompt_of(model.asked("deliver")[0])


def test_the_review_mends_but_never_makes_worse(desk, model):
    def redraw(title):
        return "compose", {"slide": {"title": title, "body": [text("Better")]}, "instead_of": 256}

    model.script("deliver", calls(redraw("North grew 73%"), deliver={}), calls(redraw("North is ahead"), deliver={}))
    assert titles(one_slide(desk, model, writes("North leads", text("Plain"))).deck) == ["North is ahead"]
    assert "73%" in last_said(model.asked("deliver")[1])


@pytest.mark.parametrize("is_redrawn", [False, True])
def test_a_remark_on_a_slide_goes_once_the_review_has_redrawn_it(desk, model, is_redrawn):
    redraw = "compose", {"slide": {"title": "North leads", "body": [text("By far")]}, "instead_of": 256}
    model.script("deliver", calls(*[redraw] * is_redrawn, deliver={}))
    turn = one_slide(desk, model, *[writes("North leads", chart(250, 731))] * 3)
    assert ("I left values out of the chart" in turn.text) != is_redrawn


def test_a_failed_review_still_delivers_the_deck(desk, model):
    model.script("deliver", Failure(401))
    turn = desk.say("a deck", WITH_NOTES)
    assert turn.outcome == "created" and "last check" in turn.text


def test_a_failed_writer_is_retried_alone(desk, model):
    def fail_the_second(request):
        return Failure(401) if 4 in assigned(request) else model.usual(request)

    model.script("write_slides", fail_the_second, fail_the_second)
    assert desk.say("a deck", WITH_NOTES).outcome == "failed"
    assert desk.say("retry").outcome == "created" and len(model.asked("write_slides")) == 3


def test_a_model_that_never_plans_fails_clearly_and_starts_afresh(desk, model):
    model.script("submit_outline", *[Raw("Sure!")] * 3)
    assert "wasn't in the form" in desk.say("a deck", WITH_NOTES).text
    assert desk.say("retry").outcome == "created"


def test_an_outline_is_shown_changed_and_built_as_approved(desk, model):
    assert "4. Europe is the largest region (chart)" in desk.say("a deck, outline first", WITH_NOTES).text
    model.script("submit_outline", plans("Only this"))
    assert "1. Only this" in desk.say("just one slide, please").text
    assert titles(desk.say("go").deck) == ["Only this"]


def test_it_asks_only_when_there_is_no_subject(desk, model):
    model.script("Requirement", {"question": "Worum geht es?"})
    assert desk.say("Mach mir Folien").text == "Worum geht es?"
    assert desk.say("Bienen").outcome == "created"


def test_a_mood_derives_a_theme_and_exact_choices_are_applied(desk, model):
    navy_titles = {"of": "title", "name": "color", "value": "navy"}
    look = {"look": {"accent": "7A1FA2"}, "suitable_theme": "folio", "settings": [navy_titles]}
    model.script("Requirement", {"topic": "x", **look})
    turn = desk.say("something regal", WITH_NOTES)
    assert theme_values(Deck(turn.deck))["accent1"] == "7A1FA2" and NAVY in title_styles(turn.deck, "color")


def test_an_unmet_card_is_told_to_its_owner_alone(desk, model):
    with desk.database.write() as session:
        add(session, "W", "ann", Preference("Close with a limerick"))
    indiscreet = calls(deliver={"message": "I tried to close with a limerick."})
    model.script("deliver", indiscreet, calls(deliver={"unmet": [{"ask": 1, "why": "Nothing rhymed."}]}))
    turn = desk.say("a deck", WITH_NOTES)
    assert "limerick" in prompt_of(model.asked("submit_outline")[0])
    assert "limerick" not in turn.text and "rhymed" not in turn.text and "Nothing rhymed." in told(turn)


def test_an_attached_picture_is_seen_and_placed(desk, model, sight):
    placed = writes("North leads", {"type": "picture", "picture": "i1", "alt": "The depot"})
    turn = one_slide(desk, model, placed, files={"depot.png": picture()})
    assert pictures_in(model.asked("submit_outline")[0]) == 1 and "picture" in Deck(turn.deck).slides[0].objects


@pytest.mark.parametrize("rule", ["context", "cuts_at"])
@pytest.mark.parametrize("filler", ["Orders rose by 12,345 in week 17. ", "第三季度的订单数量明显增长。"])
def test_a_small_plain_server_makes_a_deck_from_long_notes(desk, model, rule, filler):
    setattr(model.rules, rule, 8192)
    model.rules.lacks = {"tools", "pictures"}
    long_notes = "".join(f"## Part {number}\n{filler * 60}\n\n" for number in range(60))
    turn = desk.say("a deck", {"notes.md": long_notes.encode()})
    assert turn.outcome == "created" and len(titles(turn.deck)) == 6 and len(model.refused) <= 2
    assert model.asked("write_slide")[0]["response_format"]["type"] == "json_schema"


@pytest.fixture
def small_desk(model, monkeypatch, request):
    monkeypatch.setenv("DECKMATE_MODEL_CONTEXT", "8192")
    model.rules.lacks = {"tools", "pictures"}
    return request.getfixturevalue("desk")


def columns(*series):
    return {"kind": "chart", "chart_type": "column", "categories": ["North"], "series": series}


@pytest.mark.parametrize(
    ("preset", "complaint"),
    [
        (columns({"name": "This year", "values": [250, 380]}), "2 values for 1 categories"),
        ({"kind": "table", "header": ["Region"], "rows": [["North", "250"]]}, "2 cells, and the header 1"),
        (columns(), "nothing to show"),
    ],
)
def test_a_ragged_or_bare_preset_goes_back_and_is_at_last_written_as_a_list(small_desk, model, preset, complaint):
    model.script("submit_outline", plans("Sales"))
    model.script("write_slide", *[calls(write_slide={"slide": {"title": "Sales", **preset}})] * 3)
    turn = small_desk.say("a deck", SALES)
    assert complaint in last_said(model.asked("write_slide")[1])
    last_form = json.dumps(model.asked("write_slide")[3]["response_format"])
    assert "chart_type" not in last_form and '"required": ["title", "first_point"' in last_form
    assert Deck(turn.deck).slides[0].text.count("Europe grew fastest") == 1


def test_a_slide_that_stays_bare_is_reported(small_desk, model):
    model.script("submit_outline", plans("Sales"))
    model.script(
        "write_slide", *[calls(write_slide={"slide": {"title": "Sales", "kind": "bullets", "points": []}})] * 9
    )
    assert "Slide 1: the model gave me only a title." in small_desk.say("a deck", SALES).text


def test_a_small_model_is_offered_only_what_it_can_use(small_desk, model):
    small_desk.say("a deck of 2 slides", WITH_NOTES)

    form = model.asked("ShortRequirement")[-1]["response_format"]["json_schema"]["schema"]
    assert "asks" not in form["properties"] and "look" in form["properties"].keys() - form.get("required", [])
    offered = {min(assigned(one)): json.dumps(one["response_format"]) for one in model.asked("write_slide")[-2:]}
    assert '"cover"' in offered[1] and "key_figures" not in offered[1]
    assert '"cover"' not in offered[2] and "key_figures" in offered[2] and "markup" not in offered[2]


def test_three_decks_cost_one_refusal_of_the_temperature(model, monkeypatch, request):
    monkeypatch.setenv("DECKMATE_MODEL", "other")
    model.rules.lacks, desk = {"temperature"}, request.getfixturevalue("desk")
    assert {desk.say("a deck of 2 slides", WITH_NOTES, thread=name).outcome for name in "abc"} == {"created"}
    assert len(model.refused) == 1


def test_a_value_that_is_left_out_of_a_chart_is_reported(desk, model):
    invented = writes("North leads", chart(250, 999))
    turn = one_slide(desk, model, invented, invented, invented, request="Chart North 250, South 380.", files=None)

    assert Deck(turn.deck).slides[0].charts[0].series[0].values == (250, None)
    assert "Slide 1: I left values out of the chart" in turn.text
