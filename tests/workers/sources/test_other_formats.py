"""Web pages, JSON, transcripts and email."""

import base64
import json
from email.message import EmailMessage

import pytest

from tests.support.sources import outline, paragraph, picture, points, read, word_document
from workers.sources.files import is_text

PAGE = """<!DOCTYPE html><title>Site</title><style>p {color: red}</style><nav><a href="/">Home</a></nav>
<h1>Fleet &amp; fuel</h1><script>track()</script><!-- to do -->
<h2>Steps</h2><ol start="3"><li>Buy <b>ten vans</b><ul><li>Electric</ul><li><p>Train drivers</ol>
<p>Area: 40 m<sup>2</sup> <span style="display: none">at most</span><p hidden>Draft
<h2>Costs</h2><table><tr><th>Site<th>Item<th>Cost<tr><td rowspan=2>Hull<td>Vans<td>12<tr><td>Fuel<td>3</table>
<img src="https://example.com/a.png"><footer>Cookies</footer>"""


@pytest.mark.parametrize(("name", "encoding"), [("page.html", "utf-8"), ("export.xls", "utf-8"), ("page", "utf-16")])
def test_a_web_page_gives_what_a_reader_sees(name, encoding):
    material = read(PAGE.encode(encoding), name)
    steps = ["Buy ten vans", "-Electric", "Train drivers", "Area: 40 m²"]
    assert outline(material) == [("Fleet & fuel", []), ("Steps", steps), ("Costs", [])]
    assert [(point.number, point.markup) for point in points(material)[:3]] == [
        (3, "Buy **ten vans**"),
        (None, ""),
        (4, ""),
    ]
    assert material.sections[2].table.rows == [["Hull", "Vans", "12"], ["Hull", "Fuel", "3"]]
    assert material.remarks == [
        f"I left out the hidden text in {name}.",
        f"I left out the pictures that {name} links to.",
    ]


def test_a_page_is_read_in_the_encoding_that_it_declares():
    page = '<html><meta charset="windows-1251"><p>Выручка выросла</p>'.encode("cp1251")
    assert points(read(page, "a.htm"))[0].text == "Выручка выросла"


def test_a_table_that_only_lays_out_a_page_is_text_and_its_embedded_picture_is_taken():
    image = f'<img alt="Depot" src="data:image/png;base64,{base64.b64encode(picture()).decode()}">'
    (section,) = read(f"<table><tr><td><h2>News</h2><td>We moved.<tr><td>{image}<td></table>", "a.html").sections
    assert (section.heading, section.points[0].text, section.picture.alt) == ("News", "We moved.", "Depot")


@pytest.mark.parametrize(
    "text",
    [
        '[{"town": "Ayr", "vans": 1.50}, {"town": "Ely", "vans": 2e1}]',
        '{"town": "Ayr", "vans": 1.50}\n{"town": "Ely", "vans": 20}\n',
        '{"town": ["Ayr", "Ely"], "vans": [1.50, 20]}',
        '{"ok": true, "data": [["town", "vans"], ["Ayr", 1.50], ["Ely", 20]]}',
    ],
    ids=["records", "lines", "columns", "rows"],
)
@pytest.mark.parametrize("name", ["fleet.json", "fleet.txt"])
def test_json_records_are_a_table_with_their_digits_as_given(text, name):
    table = read(text, name).sections[-1].table
    assert [table.header, *table.rows] == [["town", "vans"], ["Ayr", "1.50"], ["Ely", "20"]]


def test_nested_json_becomes_sections():
    material = read(
        json.dumps({"name": "Atlas", "risks": ["Late", "Dear"], "team": {"lead": "Kim", "size": 4}}), "a.json"
    )
    assert outline(material) == [("", ["name: Atlas"]), ("risks", ["Late", "Dear"]), ("team", ["lead: Kim", "size: 4"])]


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT\n\nNOTE by a robot\n\nab-1\n0:0:1.5 --> 0:0:4.0 align:start\n<v Li Wei>R&amp;D costs</v>\n\n"
        "00:04.000 --> 00:06.000\n<v Li Wei>fell <i>9%</i>.</v>\n\n00:07:00.000 --> 00:07:02.000\n<v.loud Sam>Good.",
        "1\r\n00:00:01,000 --> 00:00:04,000\r\nLi Wei: R&D costs\r\nfell 9%.\r\n\r\n"
        "2\r\n00:07:00,000 --> 00:07:02,000\r\n{\\an8}[Sam] Good.\r\n",
    ],
    ids=["WebVTT", "SubRip"],
)
def test_a_transcript_says_who_said_what_and_when(text):
    sections = read(text, "call").sections
    said = [(section.source, section.place, [point.text for point in section.points]) for section in sections]
    assert said == [("call", "minute 0", ["Li Wei: R&D costs fell 9%."]), ("call", "minute 7", ["Sam: Good."])]


def test_words_with_no_name_are_not_given_to_the_last_speaker():
    text = "00:01.000 --> 00:02.000\nAna: It is done.\n\n00:02.000 --> 00:03.000\n(laughs) Is it?"
    assert [point.text for point in points(read(text, "a.srt"))] == ["Ana: It is done.", "(laughs) Is it?"]


def test_rolling_captions_are_not_doubled():
    cues = ["we<00:00:01.200><c> grew</c>", "we grew\nby half", "by half\nlast year"]
    text = "WEBVTT\n" + "".join(f"\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n" for n, cue in enumerate(cues))
    assert [point.text for point in points(read(text, "a.vtt"))] == ["we grew by half last year"]


def mail(subject, body):
    message = EmailMessage()
    message["Subject"], message["From"] = subject, "Zoë <zoe@example.com>"
    message.set_content(body, charset="latin-1", cte="quoted-printable")
    return message


def test_an_email_gives_its_words_and_its_attachments():
    message = mail("Café figures", "Größe rose 4%.")
    message.add_attachment(
        word_document(paragraph("Plan for May.")), "application", "octet-stream", filename="plan.docx"
    )
    message.add_attachment(mail("Earlier", "Rent is due."))
    message.add_attachment(b"\0\1\2" * 99, "audio", "mpeg", filename="call.mp3")
    material = read(message.as_bytes(), "saved")
    assert outline(material) == [
        ("Café figures", ["Größe rose 4%."]),
        ("", ["Plan for May."]),
        ("Earlier", ["Rent is due."]),
    ]
    assert material.sections[0].notes == "From: Zoë <zoe@example.com>"
    assert material.sections[1].source == "plan.docx"
    assert material.remarks[0].startswith("I can't read call.mp3, which is attached to saved. It is a recording.")


def test_an_emails_html_is_read_in_place_of_its_plain_copy():
    message = mail("Vans", "Town Vans Ayr 3")
    message.add_alternative("<table><tr><td>Town<td>Vans<tr><td>Ayr<td>3</table>", subtype="html")
    (section,) = read(message.as_bytes(), "a.eml").sections
    assert (section.heading, section.points, section.table.rows) == ("Vans", [], [["Ayr", "3"]])


def test_emails_within_emails_end_somewhere():
    message = mail("0", "Core.")
    for depth in range(1, 5):
        message, inner = mail(str(depth), "Layer."), message
        message.add_attachment(inner)
    material = read(message.as_bytes(), "a.eml")
    assert [section.heading for section in material.sections] == ["4", "3", "2"]
    assert "Attach it by itself" in material.remarks[0]


def test_even_a_small_email_is_read_under_the_caps():
    assert not is_text(mail("A", "b").as_bytes(), "a.eml")


def test_a_silence_parts_unpunctuated_speech_and_a_long_role_is_part_of_a_name():
    cues = {
        "00:00 --> 00:04": "Ana: what does it cost",
        "00:04 --> 00:08": "Ben Ode (Tarn Ltd, Head of Field Sales): it went",
        "00:08 --> 00:10": "Ben Ode (Tarn Ltd, Head of Field Sales): up",
        "00:20 --> 00:24": "Ben Ode (Tarn Ltd, Head of Field Sales): ten seats are free",
    }
    text = "WEBVTT\n" + "".join(f"\n{timing}\n{cue}\n" for timing, cue in cues.items())
    said = [point.text.partition(": ")[2] for point in points(read(text, "a.vtt"))]
    assert said == ["what does it cost", "it went up", "ten seats are free"]
