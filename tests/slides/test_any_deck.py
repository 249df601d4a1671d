"""Operations on decks that others made. `python -m benchmarks.soundness` tries more, with a second validator."""

import random
import re

import pytest

from core.errors import InputError
from slides import operations as op
from slides.check import package_faults
from slides.deck import Deck
from slides.package import Package
from slides.patch import apply
from tests.support.audit import findings
from tests.support.decks import foreign_deck, opened, parts
from tests.support.edits import PICTURES, content_operations, slide_operations
from tests.support.processes import SHARED_DATA

PUBLIC_DECKS = sorted((SHARED_DATA / "files" / "decks").glob("*.pptx"))


def faults(data, check=lambda data: package_faults(Package(data))):
    """Without numbers, since a copied slide inherits its original's faults under another name."""
    return {re.sub(r"\d+", "", fault) for fault in check(data)}


@pytest.mark.parametrize("path", PUBLIC_DECKS, ids=lambda path: path.stem)
def test_slide_operations_leave_a_real_deck_sound_and_its_other_slides_untouched(path):
    original = path.read_bytes()
    deck = Deck(original)
    first, last, fresh = deck.slide_ids[0], deck.slide_ids[-1], max(deck.slide_ids) + 1
    operations = [
        op.DuplicateSlide(last, fresh),
        op.InsertSlide(fresh + 1, first, "Added", ("One",)),
        op.MoveSlide(fresh, None),
        op.DeleteSlide(last),
    ]
    edited = apply(original, operations)
    assert [slide.slide_id for slide in opened(edited).slides] == op.order_after(deck.slide_ids, operations)
    assert faults(edited) <= faults(original)
    assert Deck(edited).slide(fresh).text == deck.slide(last).text
    old, new = parts(original), parts(edited)
    assert deck.slide_parts[last] not in new
    linking = [link.target for part in deck.slide_parts.values() for link in deck.package.relationships(part)]
    if deck.slide_parts[last] not in linking:
        assert all(old[part] == new[part] for slide, part in deck.slide_parts.items() if slide != last)


@pytest.mark.parametrize("seed", range(6))
def test_random_sequences_of_operations_change_only_their_own_slides(seed):
    chance, original = random.Random(seed), foreign_deck()
    data = original
    for _ in range(12):
        deck = Deck(data)
        slide = chance.choice(deck.slide_ids)
        operation = chance.choice(list(chance.choice([slide_operations, content_operations])(deck, slide)))
        try:
            edited = apply(data, [operation], PICTURES)
        except InputError:
            continue
        after, old, new = Deck(edited), parts(data), parts(edited)
        assert after.slide_ids == op.order_after(deck.slide_ids, [operation])
        bystanders = (set(deck.slide_ids) & set(after.slide_ids)) - {slide}
        assert all(old[part] == new[part] for other in bystanders for part in deck.parts_of(other)), operation
        assert after.package.reachable() >= {name for name in new if not name.endswith((".rels", "].xml"))}, operation
        data = edited
    assert faults(data, findings) <= faults(original, findings)
