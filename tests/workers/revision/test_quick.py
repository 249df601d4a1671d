import pytest

from slides.deck import Deck
from tests.support.decks import foreign_deck
from workers.revision import quick
from workers.revision.contract import Dictation, Replacement

DECK = Deck(foreign_deck())


def reading(text):
    (change,) = quick.read(text, DECK)
    slides = [DECK.slide(slide).number for slide in change.slides]
    if isinstance(change, Dictation):
        return slides, change.action, change.part, change.bullet, change.text
    if isinstance(change, Replacement):
        return slides, change.old, change.new
    return slides, *(f"{setting.role} {setting.attribute} {setting.value}" for setting in change.settings)


@pytest.mark.parametrize(
    "text",
    [
        "change the title of slide 3 to Europe leads",
        "Could you set slide three's heading to “Europe leads”, please?",
        "slide 3 title: Europe leads.",
        "On slide 3, change the title to *Europe leads*",
        "rename the third slide to 'Europe leads'",
    ],
)
def test_ways_to_dictate_a_title(text):
    assert reading(text) == ([3], "set", "title", None, "Europe leads")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ('change the title of slide 3 to "Blue"', ([3], "set", "title", None, "Blue")),
        ("add a bullet to the worries slide: Theft", ([6], "add", "body", None, "Theft")),
        ("remove the last bullet from slide 3", ([3], "remove", "body", -1, "")),
        ("speaker notes for slide 2: keep it short", ([2], "add", "notes", None, "keep it short")),
        ("replace Leeds with Hull on slides 5-6", ([5, 6], "Leeds", "Hull")),
        ("change the title of slide 3 to dark blue", ([3], "title color 00008B")),
        ("all titles #112233 except the cover", ([2, 3, 4, 5, 6], "title color 112233")),
        ("make the text on slides 2 and 6 a bit smaller", ([2, 6], "body size smaller")),
        ("last slide: title bold, 30pt", ([6], "title size 30.0", "title bold True")),
    ],
)
def test_plain_requests(text, meaning):
    assert reading(text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "change the title of slide 3 to something punchier",
        "change the title of slide 3 to match the agenda",
        "change the title of slide 3 to French",
        "change the title of slide 3 to Title Case",
        "change the title of slide 3 to Europe leads and delete the chart",
        'change the title of slide 3 to "A" and slide 4 to "B"',
        "change the title of slide 3 to Europe leads. Thanks, and shorten the rest",
        "don't make the titles red",
        "should the title on slide 3 be red?",
        "the title on slide 3 is red",
        "make the title red",
        "on slide 3, make the title red and make the bullets blue",
        "should we delete slide 3?",
        "delete slide 3 bullets",
        "don't delete slide 3",
        "make the red titles blue",
        "change Leeds to Hull in the table",
        "change Leeds to Bold",
        "from now on make titles green",
    ],
)
def test_it_abstains_unless_it_accounts_for_everything(text):
    assert quick.read(text, DECK) is None
