import pytest

from core.tables import Message
from slides.deck import Deck
from tests.support.sources import points, read
from workers.sources.encoding import decode
from workers.sources.material import MESSAGE
from workers.sources.text import read_text


def shape_of(text):
    sections = read_text(text, "n.md").sections
    return [(section.heading, ["-" * point.level + point.text for point in section.points]) for section in sections]


@pytest.mark.parametrize(
    "text",
    [
        "## Wins\n- New depot\n  - In Leeds\n\n## Worries\n1. Fuel",
        "Wins\n----\n* New depot\n    * In Leeds\n\nWorries\n-------\nFuel",
        "Wins:\n• New depot\n    ◦ In Leeds\nWorries:\n• Fuel",
        "*Wins*\n• New depot\n    ◦ In Leeds\n*Worries*\n• Fuel",
        "    WINS\n    - New depot\n    \t- In Leeds\n\n    Worries\n    Fuel".replace("WINS", "Wins"),
    ],
)
def test_notes_mean_the_same_however_they_are_typed(text):
    assert shape_of(text) == [("Wins", ["New depot", "-In Leeds"]), ("Worries", ["Fuel"])]


def test_wrapped_prose_becomes_sentences():
    prose = (
        "Dr. Okafor opened the depot in the U.S. in May, which cost 2.5 times\n"
        "what we had planned. It has since paid for itself in fuel alone and\nin fewer late deliveries."
    )
    assert [point[:12] for point in shape_of(prose)[0][1]] == ["Dr. Okafor o", "It has since"]


@pytest.mark.parametrize(
    "lines",
    [
        ["van A: 3.5 t, diesel, 140,000 km, tail lift, new tyres <- sell this one", "van B: 7.5 t, electric"],
        ["agreed: " + "Ana to ring the depot, " * 6 + "then wait", "open: who pays for it?"],
    ],
)
def test_long_jotted_lines_stay_apart(lines):
    assert [point.text for point in read_text("\n".join(lines), "n.txt").sections[0].points] == lines


def test_wrapped_prose_in_a_text_file_is_joined():
    lines = ["The depot opened in May, and has since paid for itself in fuel and in", "fewer late deliveries."]
    assert [point.text for point in read_text("\n".join(lines), "n.txt").sections[0].points] == [" ".join(lines)]


def test_markup_is_dropped_and_its_meaning_kept():
    text = "---\ntitle: Plan\n---\n<!-- draft -->\n- **Buy** ~~ten~~ two <b> [vans](https://example.com) ![x](a.png)"
    material = read_text(text, "n.md")
    assert shape_of(text) == [("Plan", ["Buy two <b> vans"])]
    assert material.sections[0].notes == "vans: https://example.com"
    assert "pictures" in material.remarks[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_western_encodings_and_line_ends(encoding):
    text = "# Café\n- Größe: €5 – “naïve” but fine, as the rest of this line shows\n- More plain words here\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding))[0] == text


def test_a_guessed_encoding_is_reported():
    text = "第三四半期の売上は前年より大きく伸びました。\n来期は新しい拠点を開きます。\n"
    decoded, guess = decode(text.encode("shift_jis"))
    assert decoded == text and guess


def test_someone_who_is_mentioned_reaches_the_slides_by_name(desk):
    desk.transport.names["U0123ABCDE"] = "Dana Lee"
    turn = desk.say("make a deck\nOwners:\n- Ask @U0123ABCDE first\n- Then @U0999ZZZZZ")
    words = "\n".join(shape.text for slide in Deck(turn.deck).slides for shape in slide.shapes)
    assert "Ask @Dana Lee first" in words and "Then @U0999ZZZZZ" in words
    assert "Dana" not in desk.rows(Message)[0].text


AS_TYPED = [
    "Crate 60*40*32 cm, or 2**10 and 3**4",
    "Edit __init__.py and max_batch_size",
    r"Copy \\server\share\*.csv to C:\new\_old",
    "> 5 years of service",
    "[1]: https://example.com/study",
    "Write &amp; or &#38; <!-- not hidden --> in <b>",
    "1998. A good year",
    "15. Juni: Umzug",
    "+ 4% on last year",
    "# of visits: 500",
    "From ~5 days to ~10 days",
    "Price* and tax* are net",
]


@pytest.mark.parametrize("name", ["notes.txt", "Minutes v2.1", MESSAGE])
@pytest.mark.parametrize("line", AS_TYPED)
def test_outside_markdown_nothing_that_was_typed_vanishes(line, name):
    material = read_text(f"{line}\n", name)
    assert [point.text for point in points(material)] == [line] and not material.remarks


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_days_in_a_list_and_stars_between_figures_stay(name):
    lines = ["9. Mai: Start", "2. Juni: Ende", "1.", "Box 3*4*5"]
    assert [point.text for point in points(read("".join(f"- {line}\n" for line in lines), name))] == lines


def test_a_cell_with_no_heading_is_kept():
    table = read("| a | b |\n|---|---|\n| 1 | 2 | late |\n", "a.md").sections[0].table
    assert table.rows == [["1", "2", "late"]]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_steps_keep_their_numbers_across_what_interrupts_them(name):
    material = read("## Before\n1. Wash\n2. Dry\n   - Gently\n\n## After\n3. Fold\n", name)
    assert [(p.number, p.text) for p in points(material)] == [(1, "Wash"), (2, "Dry"), (None, "Gently"), (3, "Fold")]


def test_markdown_counts_a_list_of_ones():
    assert [point.number for point in points(read("1. a\n1. b\n1. c", "a.md"))] == [1, 2, 3]


def test_emphasis_follows_its_words_through_wrapping_and_into_sentences():
    prose = "The depot in Leeds opened in May and has since **paid for\nitself** in fuel alone. It runs `v2` *well*"
    first, second = points(read(prose + " and on" * 9 + ".", "a.md"))
    assert first.markup == "The depot in Leeds opened in May and has since **paid for itself** in fuel alone."
    assert second.markup.startswith("It runs `v2` *well* and on")


def test_slacks_marks_mean_what_they_do_in_slack():
    material = read_text("> Well done.\n- *Ship* in ~May~ _June_, see https://example.com/_a_\n```one\ntwo```", MESSAGE)
    assert [(point.text, point.markup) for point in points(material)] == [
        ("Well done.", ""),
        ("Ship in June, see https://example.com/_a_", "**Ship** in *June*, see https://example.com/_a_"),
        ("one", ""),
        ("two", ""),
    ]
    assert material.remarks == ["I left out the struck-out text in your message."]


def test_single_marks_in_a_text_file_are_only_characters():
    assert points(read("A *starred* and ~waved~ _word_.", "a.txt"))[0].text == "A *starred* and ~waved~ _word_."


def test_a_markdown_comment_stays_out_and_is_reported():
    material = read("Offer 10% <!-- 15 if pressed -->", "a.md")
    assert (points(material)[0].text, material.remarks) == ("Offer 10%", ["I left out the comments in a.md."])


def test_bold_and_list_numbers_reach_the_slides(desk):
    notes = (
        b"# Drill\n\n## Inside\n1. Sound the **alarm** twice\n2. Leave\n\n## Outside\n3. Count heads\n4. Repeat step 3"
    )
    slides = Deck(desk.say("a deck", {"drill.md": notes}).deck).slides
    lines = [line for slide in slides for shape in slide.shapes for line in shape.paragraphs if line.number]
    assert [(line.number, line.text.split()[0]) for line in lines] == list(
        enumerate("Sound Leave Count Repeat".split(), 1)
    )
    assert [run.text for run in lines[0].runs if run.bold] == ["alarm"]


def test_jotted_lines_stay_apart_in_markdown_and_after_a_list():
    why = "why: the old scanners failed on 31 days last year, twice at month end"
    text = f"# Scanners\n{why}\nsites\n- Leeds, 4 May\n  - dock first\nold ones off by 30 June\nask Ana"
    lines = [why, "sites", "Leeds, 4 May", "-dock first", "old ones off by 30 June", "ask Ana"]
    assert shape_of(text) == [("Scanners", lines)]


def test_a_list_item_keeps_the_lines_that_wrap_it():
    first = "Replace the scanners at each of the northern depots before the"
    text = f"# Plan\n- {first}\nwinter peak\n- Train\n  the staff"
    assert shape_of(text) == [("Plan", [f"{first} winter peak", "Train the staff"])]


def test_a_quoted_message_loses_its_marks_and_a_comparison_keeps_its_sign():
    quoted = "> The list price is 26,000 a station, with one server for each site,\n> and support at 6,000 a year.\n"
    limits = "> 5% growth\n> 10 sites\n> EUR 5m revenue\n"
    text = "\n".join(section.text for section in read_text(f"{quoted}\n{limits}", "mail.txt").sections)
    assert "each site, and support" in text and "> 5% growth" in text and "> 10 sites" in text
