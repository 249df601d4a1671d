"""The lines of a change list, and how a long list is folded to fit a phone."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.translation import tr, tr_count
from core.translation.wording import about_slides, comma_separated
from slides.diff import Aspect
from workers.revision.report import phrases

MOST_LINES = 8
_MOST_SWAPS, _MOST_OF_NOTES = 6, 2


class Entry(NamedTuple):
    change: str
    slides: list[int]  # their numbers
    gists: tuple[str, ...] = ()  # vaguer and vaguer ways to say it, which like changes share
    swap: str = ""  # the few words that changed, if that is all
    new_figures: tuple[str, ...] = ()  # if nothing but figures changed

    def __str__(self) -> str:
        if not self.slides:
            return self.change
        return about_slides(self.slides, self.change)


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """One entry for each change, with all of its slides."""
    found: dict[str, Entry] = {}
    for entry in entries:
        first = found.setdefault(entry.change, entry._replace(slides=[]))
        if entry.swap and entry.gists != first.gists:
            # The same swap in a title and in a footer is no news about titles.
            shared = tuple(gist for gist in first.gists if gist in entry.gists)
            first = found[entry.change] = first._replace(gists=shared or (tr(phrases.WORDS_CHANGED),))
        first.slides.extend(number for number in entry.slides if number not in first.slides)
    return list(found.values())


def abridged(changes: Sequence[Entry]) -> str:
    """At most MOST_LINES lines. Like changes are folded together before any is left out."""
    entries, of_notes = list(changes), tr(phrases.GISTS[Aspect.NOTES])
    if sum(of_notes in entry.gists and not entry.swap for entry in entries) > _MOST_OF_NOTES:
        entries = merged(_folded(entry, of_notes) for entry in entries)
    while len(entries) > MOST_LINES and (gist := _best_gist(entries)):
        entries = merged(_folded(entry, gist) for entry in entries)
    entries = [_with_swaps(entry, changes) for entry in entries]
    if len(entries) > MOST_LINES:
        rest = entries[MOST_LINES - 1 :]
        where = [number for entry in rest for number in entry.slides]
        entries[MOST_LINES - 1 :] = [Entry(tr_count(*phrases.MORE_CHANGES, len(rest)), where)]
    return "\n".join(map(str, entries))


def _with_swaps(entry: Entry, changes: Sequence[Entry]) -> Entry:
    """A vague line shows the first of the small rewordings that were folded into it."""
    folded = [change for change in changes if entry.change in change.gists and entry.change != change.swap]
    swaps = list(dict.fromkeys(change.swap for change in folded if change.swap))[:_MOST_SWAPS]
    if not swaps:
        return entry
    more = ["…"] if any(change.swap not in swaps for change in folded) else []
    return entry._replace(change=f"{entry.change} ({comma_separated([*swaps, *more])})")


def _best_gist(entries: Sequence[Entry]) -> str | None:
    """Of those that save a line, the most exact, and then the one that saves most."""
    counts = Counter(gist for entry in entries for gist in entry.gists)
    exactness = {gist: len(entry.gists) - place for entry in entries for place, gist in enumerate(entry.gists)}
    shared = [gist for gist, count in counts.items() if count > 1]
    return max(shared, key=lambda gist: (exactness[gist], counts[gist]), default=None)


def _folded(entry: Entry, gist: str) -> Entry:
    if gist not in entry.gists:
        return entry
    return Entry(gist, entry.slides, entry.gists[entry.gists.index(gist) + 1 :], gist if gist == entry.swap else "")
