"""Try every operation on real decks, and count the validator findings that they add.

python -m benchmarks.soundness FOLDER_OF_DECKS
"""

import re
import sys
from collections import Counter
from pathlib import Path

from core.errors import InputError
from slides.deck import Deck
from slides.patch import apply
from tests.support.audit import findings
from tests.support.edits import PICTURES, content_operations, slide_operations


def kinds_of_finding(data: bytes) -> set[str]:
    """Without numbers, since a copied slide inherits its original's faults under another name."""
    return {re.sub(r"\d+", "", finding) for finding in findings(data)}


def richest_slide(deck: Deck) -> int:
    return max(deck.slides, key=lambda slide: (bool(slide.charts), len({item.kind for item in slide.items}))).id


def main(folder: Path) -> int:
    tally: Counter[str] = Counter()
    for path in sorted(folder.glob("*.pptx")):
        data = path.read_bytes()
        deck, known = Deck(data), kinds_of_finding(data)
        slide = richest_slide(deck)
        for operation in (*slide_operations(deck, slide), *content_operations(deck, slide)):
            try:
                added = kinds_of_finding(apply(data, [operation], PICTURES)) - known
            except InputError:
                tally["declined with a reason"] += 1
                continue
            tally["added a finding" if added else "sound"] += 1
            for finding in added:
                print(f"{path.name}: {type(operation).__name__}: {finding}", flush=True)
    print(dict(tally))
    return bool(tally["added a finding"])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
