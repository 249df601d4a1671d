import pytest

from memory import budget
from memory.offline import sentences
from memory.retention import believed


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Always make the headings bold and teal", ["Titles bold", "Titles in teal"]),
        ("going forward, keep my decks to eight slides or fewer", ["At most 8 slides"]),
        ("I always want line charts, never donut charts", ["Use line charts", "No doughnut charts"]),
        ("from now on keep bullets under 8 words", ["At most 7 words per bullet"]),
        ("can you always write my decks in Dutch?", ["Write in Dutch"]),
        ("make a deck on bees, and always skip the agenda", ["No agenda slide"]),
        ("lectures should always have a light background in my decks", ["Light background (for lectures)"]),
        ("never use red titles", ["Never use red titles"]),
        ("always use navy titles, except on the cover", ["Use navy titles, except on the cover"]),
        ("every deck should cite its sources", ["Every deck should cite its sources"]),
        ("When it's for lawyers, always number the slides", ["Number the slides (When it's for lawyers)"]),
        ("do you always use blue titles?", []),
        ("the projector is always eating my slides", []),
        ("never had a nicer deck", []),
        ("Sam always wants blue titles", []),
        ("from now on in this deck use blue titles", []),
        ("always blue titles on slide 3", []),
        ('add a bullet: "always use blue titles"', []),
        ("I always use blue titles, but just this once go red", []),
        ("remember that lunch is at noon", []),
        ("reset my default font", []),
        ("i take back what i said about always using serif fonts", []),
        ("I no longer need you to always add a summary slide", []),
        ("always use teal titles. hm, scratch that", []),
        ("last bullet should be going forward all tables get reviewed by finance", []),
        ("put this under the chart\nAlways use the approved template", []),
        ("Going forward, we review the summary table weekly", []),
        ("for future reference, the offsite is in Leeds", []),
        ("I can't stand this chart, redo it", []),
        ("I hate Mondays, but the slides look fine", []),
        ("make the titles blue, as always", []),
        ("Going forward, summary reports go to Dana", []),
        ("should I always use bar charts", []),
        ("don't always use bold titles", []),
        ("I used to always want speaker notes", []),
        ("always use navy titles in here", []),
        ("I can't stand the title, give me another", []),
        ("Going forward, cite a source for each table. That's the last bullet", []),
        ("Looks good, thanks! Always cite sources", ["Cite sources"]),
        ("Make a deck about bees. Always cite sources", ["Cite sources"]),
        ("Make the cover a little darker. Always use navy titles", ["Titles in navy"]),
        ("Always use navy titles. That was my predecessor's advice", []),
        ("always put the chart upside down, that'll wake them up", []),
        ("Always label both axes of a chart, goes the old saying", []),
        ("以后图表都用粉色，老板肯定高兴死了", []),
        ("always show charts of actuals, not forecasts", ["Show charts of actuals, not forecasts"]),
        ("I hate it if slides make sense", []),
        ("titles always in navy from here on", ["Titles in navy"]),
        ("Always put the asks on the last slide", ["Put the asks on the last slide"]),
        ("always use red titles on the Risks slide", []),
        ("are my titles blue by default", []),
        ("以后都不要记住我的模板设置", []),
        ("for tomorrow's meeting, always use big titles", []),
        ("never mind what I said about bold headings from now on", []),
        ("remember for next time: no agenda", ["No agenda slide"]),
        ("默认字体是什么", []),
        ("把你记住的关于我的东西都删掉", []),
        ("until the end of March, always make my titles orange", []),
        ("always make my titles orange this quarter", []),
    ],
)
def test_what_is_plainly_lasting(text, wanted):
    heard = sentences.lasting(text)
    assert [str(one).replace(one.action, str(one.setting or one.action)) for one in heard] == wanted


@pytest.mark.parametrize(
    "text", ["a deck on Apple and Orange", "a deck on our deal with Orange", "slides about Georgia"]
)
def test_a_topic_is_no_style(text):
    assert sentences.asked_of_this_deck(text) == []


def test_retention_follows_the_evidence():
    assert [believed(evidence) for evidence in ([], [True], [False], [False, False])] == [
        0.75,
        0.8125,
        0.5625,
        0.421875,
    ]


def test_the_budget_goes_to_the_relevant_layer_and_is_never_exceeded():
    long = [(0.0, "word " * 10)] * 20
    shares = budget.share({"near": [(0.9, "word " * 10), *long], "far": [(0.5, "word " * 10), *long], "no": []}, 140)
    assert len(shares["near"]) > 3 * len(shares["far"]) > 0
    assert sum(len(text.split()) for texts in shares.values() for text in texts) <= 105
    assert len(budget.share({"near": [(0.9, "short")], "far": long}, 140)["far"]) >= 9, "unused room is passed on"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Make a deck from these notes", []),
        ("make slides using the notes", []),
        ("a deck with my notes", []),
        ("a deck with speaker notes", [True]),
        ("remove my speaker notes", [False]),
    ],
)
def test_notes_to_work_from_are_no_wish_for_speaker_notes(text, wanted):
    assert [setting.value for setting in sentences.asked_of_this_deck(text)] == wanted
