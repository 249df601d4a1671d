import pytest

from workers.sources.encoding import decode
from workers.sources.markdown import read_markdown


def shape_of(text):
    sections = read_markdown(text, "n.md").sections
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


def test_markup_is_dropped_and_its_meaning_kept():
    text = "---\ntitle: Plan\n---\n<!-- draft -->\n- **Buy** ~~ten~~ two <b> [vans](https://example.com) ![x](a.png)"
    material = read_markdown(text, "n.md")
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
