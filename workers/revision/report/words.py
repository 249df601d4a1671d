"""Say how a paragraph changed."""

import re
from difflib import SequenceMatcher
from itertools import zip_longest

from core.text import shorten
from core.translation import tr
from core.translation.wording import comma_separated, in_quotes
from slides.diff import Aspect, Difference
from slides.nouns import noun
from workers.revision.report import phrases
from workers.revision.report.entries import Entry
from workers.sources.numbers import figures_in

_LONGEST_EXCERPT, _LONGEST_SWAP = 80, 40
_LONGEST_VALUE, _LONGEST_LABEL = 16, 24
_NUMBER = re.compile(r"[-−+]?\d[\d.,]*")
_TOKEN = re.compile(r"\w+(?:[.,]\d+)*|\W")


def words_entry(difference: Difference, role: str, slides: list[int]) -> Entry:
    """`role` is that of the shape, or "notes"."""
    part = noun(role) if role in phrases.PARTS else None
    gist = phrases.TITLES_CHANGED if role == "title" else phrases.WORDS_CHANGED
    gists: tuple[str, ...] = (tr(phrases.GISTS[Aspect.NOTES] if role == "notes" else gist),)
    old = new = swap = ""
    match difference.old, difference.new:
        case _, (str(new), *_):
            phrase = phrases.PART_REORDERED if part else phrases.REORDERED
        case str(old), str(new):
            phrase = phrases.PART_REWORDED if part else phrases.REWORDED
            swap = _swap(old, new)
            gists = (swap, *gists) if swap else gists
        case str(old), _:
            phrase = phrases.PART_REMOVED if part else phrases.REMOVED
        case _:
            phrase, new = phrases.PART_ADDED if part else phrases.ADDED, str(difference.new)
    change = tr(phrase, part=part, old=excerpt(old, new), new=excerpt(new, old))
    # A bare number says nothing of itself.
    if difference.cell and figures_in(new) and len(new) <= _LONGEST_VALUE:
        labels = comma_separated([shorten(label, _LONGEST_LABEL) for label in difference.cell])
        change = tr(phrases.IN_CELL, change=change, labels=labels)
    return Entry(change, slides, gists, swap, _new_figures(old, new))


def _new_figures(old: str, new: str) -> tuple[str, ...]:
    """Empty if any word changed too."""
    if _NUMBER.sub("", old) != _NUMBER.sub("", new):
        return ()
    kept = {figure.text for figure in figures_in(old)}
    return tuple(figure.text for figure in figures_in(new) if figure.text not in kept)


def excerpt(text: str, other: str = "") -> str:
    """In quotes. A long line is shown from just before the place where it differs from the other."""
    words, skipped = text.split(" "), 0
    if max(len(text), len(other)) > _LONGEST_EXCERPT:
        pairs = enumerate(zip_longest(words, other.split(" ")))
        skipped = max(next((place for place, (one, two) in pairs if one != two), 0) - 2, 0)
    shown = shorten(" ".join(words[skipped:]), _LONGEST_EXCERPT)
    return in_quotes(f"…{shown}" if skipped else shown)


def _swap(old: str, new: str) -> str:
    """As in “Q3” → “Q4”, if one such swap is all that happened to the line."""
    was, now = _TOKEN.findall(old), _TOKEN.findall(new)
    swaps = set()
    for change, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        if change != "equal":
            swaps.add(("".join(was[start:end]), "".join(now[new_start:new_end])))
    if len(swaps) != 1:
        return ""
    ((gone, come),) = swaps
    if not (gone.strip() and come.strip()) or max(len(gone), len(come)) > _LONGEST_SWAP:
        return ""
    return tr(phrases.REWORDED, old=excerpt(gone), new=excerpt(come))
