"""The guard's faults of look: real ones are found, and what designers do on purpose is not."""

import io

import pytest
from PIL import Image
from pptx.dml.color import RGBColor
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Pt

from slides.deck import Deck
from slides.diff.comparison import addresses_in
from slides.fit import overflow
from slides.layout.composer import add_slide
from tests.support.by_hand import (
    add_box,
    add_picture,
    add_text,
    before_and_after,
    changed,
    paint,
    place,
    remove,
    retheme,
    run,
    shape,
)
from tools.sheet import deck_of
from tools.showcase import showcase, showcase_pictures
from workers.guard.contract import Contract, Standing
from workers.guard.faults import Code
from workers.guard.judge import judge

CARD = (100, 400, 250, 100)  # clear of slide 6's words


def faults(change, data=None):
    return judge(*before_and_after(change, data), Contract(slides="all", master=True, theme=True))


def whiten(deck, number=3):
    run(deck, number, 0).font.color.rgb = RGBColor(255, 255, 255)


def to_the_back(deck, number, thing):
    deck.slides[number - 1].shapes._spTree.insert(2, thing.element)


def over_a_photo(deck):
    whiten(deck, 4)
    to_the_back(deck, 4, add_picture(deck, 4, (0, 0, 720, 540), "navy"))


def clip_art(deck):
    image, buffer = Image.new("RGBA", (100, 100)), io.BytesIO()
    image.paste("teal", (0, 70, 100, 100))
    image.save(buffer, "png")
    deck.slides[5].shapes.add_picture(buffer, Pt(40), Pt(130), Pt(300), Pt(300))


def logo_at(*sides):
    def change(deck):
        picture = add_picture(deck, 6, sides)
        image = deck.slides[5].part.related_part(picture.element.blip_rId)
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/image"
        picture.element.blipFill[0].rEmbed = deck.slide_master.part.relate_to(image, kind)
        deck.slide_master.shapes._spTree.append(picture.element)

    return change


@pytest.mark.parametrize(
    ("change", "code", "amount"),
    [
        (lambda d: setattr(shape(d, 4, 1), "left", Pt(400)), Code.OFF_PAGE, 256),
        (lambda d: setattr(shape(d, 4, 1), "top", Pt(10)), Code.OVERLAP, None),
        (lambda d: add_text(d, 6, (50, 135, 300, 40), "On the first bullet"), Code.OVERLAP, None),
        (lambda d: add_box(d, 6, (30, 120, 300, 100)), Code.OVERLAP, None),
        (lambda d: add_picture(d, 5, (400, 200, 300, 200)), Code.OVERLAP, None),
        (lambda d: (add_box(d, 6, CARD, text="A"), add_box(d, 6, (300, 410, 250, 100), text="B")), Code.OVERLAP, None),
        (logo_at(330, 45, 60, 40), Code.OVERLAP, None),
        (lambda d: setattr(run(d, 3, 1), "text", "word " * 120), Code.OVERFLOW, None),
        (whiten, Code.LOW_CONTRAST, 1),
        (lambda d: paint(d.slides[2].background, "101040"), Code.LOW_CONTRAST, 1.2),
        (lambda d: (add_box(d, 6, CARD, "000080"), add_text(d, 6, CARD, "Dim")), Code.LOW_CONTRAST, 1.3),
        (
            lambda d: retheme(d, '<a:sysClr val="window" lastClr="FFFFFF"/>', '<a:srgbClr val="000000"/>'),
            Code.LOW_CONTRAST,
            1,
        ),
        (lambda d: setattr(run(d, 3, 1).font, "size", Pt(6)), Code.TINY_TEXT, 6),
        (lambda d: setattr(shape(d, 3, 1), "text", ""), Code.EMPTY_PLACEHOLDER, 1),
    ],
)
def test_a_new_flaw_is_a_fault_of_look(change, code, amount):
    found = faults(change)
    assert code in {fault.code for fault in found} <= {code, Code.OVERLAP, Code.OFF_PAGE}
    fault = next(fault for fault in found if fault.code is code)
    assert not fault.is_hard and fault.shape_name in fault.message and fault.amount == (amount or fault.amount) > 0


@pytest.mark.parametrize(
    "change",
    [
        lambda d: (add_box(d, 6, CARD, "000080"), add_text(d, 6, CARD, "A label", "FFFFFF")),
        lambda d: (add_box(d, 6, CARD, text="Card"), add_box(d, 6, (330, 385, 40, 40), "FFD700", "1")),
        lambda d: (add_box(d, 6, CARD, text="Card"), add_picture(d, 6, (105, 405, 30, 30))),
        lambda d: [add_box(d, 6, (x, 400, 200, 60), text="Step", form=MSO_SHAPE.CHEVRON) for x in (50, 230)],
        lambda d: to_the_back(d, 6, add_box(d, 6, (0, 0, 720, 200), "EEF4FF")),
        lambda d: add_picture(d, 6, (450, 300, 200, 150)),
        lambda d: add_text(d, 4, (300, 200, 120, 30), "Record month"),
        lambda d: place(shape(d, 6, 1), 36, 126, 900, 600),
        over_a_photo,
        clip_art,
        logo_at(640, 25, 60, 40),
    ],
    ids="label badge icon chevrons wash beside-a-list annotation roomy-box photo clip-art logo".split(),
)
def test_what_is_laid_on_something_on_purpose_is_no_fault(change):
    assert faults(change) == []


def test_an_ugly_slide_stays_editable_but_may_not_get_worse():
    def ugly(deck):
        whiten(deck, 4)
        shape(deck, 4, 1).top = Pt(70)
        add_text(deck, 4, (650, 500, 200, 30), "Far too long for the page", size=7)

    def move_both(deck):
        place(shape(deck, 4, 0), 41, 31.6, 648, 90)
        place(shape(deck, 4, 1), 77, 80, 576, 288)

    data = changed(ugly)
    assert len(faults(ugly)) == 4
    assert faults(move_both, data) == faults(lambda deck: remove(shape(deck, 4, 2)), data) == []
    assert [fault.code for fault in faults(lambda d: setattr(shape(d, 4, 1), "top", 0), data)] == [Code.OVERLAP]


def test_text_that_overflowed_is_worse_only_if_there_is_more_of_it():
    def saying(text):
        return lambda deck: setattr(shape(deck, 3, 1).text_frame, "text", text)

    def spill(data):
        slide = Deck(data).slides[2]
        return max(overflow(one, slide.page) for one in slide.shapes)

    texts = ["More words than fit, " * 30 + "a " * count for count in range(40)]
    spills = [spill(changed(saying(text))) for text in texts]
    last_on_its_line = next(place for place in range(39) if spills[place + 1] > spills[place] > 0)
    data = changed(saying(texts[last_on_its_line]))
    assert faults(saying(texts[last_on_its_line + 1]), data) == []
    (fault,) = faults(saying(texts[last_on_its_line] + "and a good many more " * 4), data)
    assert fault.remark == "the text overflows its box further than it did."


def test_the_composers_slides_raise_no_alarm_even_under_an_enforced_brand():
    data = deck_of([{"kind": "cover", "title": "Review"}])
    draft = Deck(data)
    for tree in showcase().values():
        add_slide(draft, tree, after=draft.slide_ids[-1], pictures=showcase_pictures(), language="en")
    after = Deck(draft.package.save())
    assert judge(Deck(data), after, Contract(add=True), Standing(brand="ours", addresses=addresses_in(after))) == []
