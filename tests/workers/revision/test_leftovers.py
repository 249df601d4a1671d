import pytest

from slides.deck import Deck
from slides.edit import edit
from slides.operations.delete_slides import DeleteSlides
from slides.operations.duplicate_slide import DuplicateSlide
from slides.operations.replace import Replace
from slides.operations.set_text import SetText
from slides.operations.set_theme import SetTheme
from tests.support.by_hand import SALES, WORRIES, add_text, changed, run
from workers.revision.leftovers import leftovers


def with_link_and_strapline(deck):
    run(deck, 3, 1).hyperlink.address = "https://example.org/Leeds"
    deck.slide_master.shapes._spTree.append(add_text(deck, 6, (0, 500, 300, 30), "Made in Leeds").element)


@pytest.mark.parametrize(
    ("operations", "locked", "left"),
    [
        ([DeleteSlides(slides=[WORRIES])], [], ["Slide 2 still lists “Worries”."]),
        (
            [DeleteSlides(slides=[WORRIES]), SetText(slide=SALES, shape=3, text="Worries\nLate frames")],
            [],
            ["Slide 2 still lists “Worries”."],
        ),
        ([SetText(slide=WORRIES, shape=2, text="Risks")], [], ["Slide 2 still lists “Worries”."]),
        ([DuplicateSlide(slide=WORRIES), DeleteSlides(slides=[WORRIES])], [], []),
        ([SetText(slide=SALES, shape=2, text="Up")], [], []),
        (
            [Replace(old="95", new="99")],
            [],
            ["“95” is still inside a chart or diagram on slide 4. I left that as it is."],
        ),
        (
            [Replace(old="Leeds", new="Hull", slides="all")],
            [WORRIES],
            [
                "“Leeds” is still on slide 6, because of the lock.",
                "“Leeds” is still in a link's address on slide 3.",
                "“Leeds” is still on the slide master, so it shows on the slides.",
            ],
        ),
        ([Replace(old="Leeds", new="Hull", in_links=True)], [], []),
        ([SetTheme(body_font="Georgia")], [], ["Anything that has a colour or font of its own keeps it."]),
    ],
)
def test_what_a_change_leaves_stale_is_named(operations, locked, left):
    data = changed(with_link_and_strapline)
    after = Deck(edit(data, operations, locked=locked).data)
    assert leftovers(Deck(data), after, operations, locked) == left
