"""Say what changed between two versions. It is worked out from the files, so it can't claim what wasn't done."""

from collections.abc import Collection, Iterator, Sequence

from core.text import shorten
from core.translation import tr, tr_count
from core.translation.wording import comma_separated, in_quotes, joined, slide_numbers
from slides.deck import Deck
from slides.diff import Aspect, Color, Comparison, Difference
from slides.snapshot import Box, Slide
from workers.revision.report import phrases
from workers.revision.report.entries import MOST_LINES, Entry, abridged, merged
from workers.revision.report.looks import color_words, look, slot_words
from workers.revision.report.page import PageReport

__all__ = ["MOST_LINES", "Entry", "abridged", "change_list", "changed_slides", "describe", "look", "merged"]

_MOST_TITLES = 6
_MOST_THEME_COLORS, _MOST_NAMED_COLORS = 2, 4
_POINTS_PER_INCH = 72


def changed_slides(before: Deck, after: Deck) -> list[Slide]:
    """The slides of `after` that are new, were moved, or differ."""
    comparison = Comparison(before, after)
    changed = {*comparison.added, *comparison.moved}
    for was, now in ((before.slide(slide), after.slide(slide)) for slide in comparison.rewritten):
        if (was.content_hash, was.layout, was.items) != (now.content_hash, now.layout, now.items):
            changed.add(now.id)
    return [after.slide(slide) for slide in after.slide_ids if slide in changed]


def describe(before: Deck, after: Deck) -> str:
    """As much of `change_list` as fits a phone."""
    return abridged(change_list(before, after))


def change_list(before: Deck, after: Deck, restored: Collection[int] = ()) -> list[Entry]:
    """Every change. The same change on several slides is one entry. Slides with the `restored` ids are not new."""
    comparison = Comparison(before, after)
    entries = [*_of_removals(comparison)]
    entries += _of_the_design(comparison)
    for slide in after.slide_ids:
        if slide in restored and slide in comparison.added:
            entries.append(_of_a_return(after.slide(slide)))
        elif comparison.of_slide(slide):
            entries += PageReport(comparison, slide).entries()
    # What the audience will see comes first.
    return sorted(merged(entries), key=lambda entry: entry.change == tr(phrases.OF_THE_DECK[Aspect.PROPERTIES]))


def _of_a_return(slide: Slide) -> Entry:
    title = in_quotes(shorten(slide.title, 50))
    return Entry(
        tr("restored ({title})", title=title) if slide.title else tr("restored"), [slide.number], (tr("restored"),)
    )


def _of_removals(comparison: Comparison) -> Iterator[Entry]:
    removed = [comparison.before.slide(slide) for slide in comparison.removed]
    if not removed:
        return
    numbers = slide_numbers(slide.number for slide in removed)
    titles = [in_quotes(shorten(slide.title, 50)) for slide in removed if slide.title]
    phrase = phrases.REMOVED_TITLED_SLIDES if 0 < len(titles) <= _MOST_TITLES else phrases.REMOVED_SLIDES
    yield Entry(tr_count(*phrase, len(removed), numbers=numbers, titles=comma_separated(titles)), [])


def _of_the_design(comparison: Comparison) -> Iterator[Entry]:
    """A new page size or template reworks the masters and the file's settings throughout, which goes without saying."""
    differences = comparison.differences
    if comparison.is_redesigned:
        differences = [one for one in differences if not one.in_template and one.aspect is not Aspect.FILE]
    if comparison.has_new_masters:
        differences = [one for one in differences if one.aspect is not Aspect.THEME]
    colors = [one for one in differences if one.aspect is Aspect.THEME and isinstance(one.new, Color)]
    if len(colors) > _MOST_THEME_COLORS:
        differences = [one for one in differences if one not in colors]
        yield Entry(tr(phrases.THEME_COLORS, colors=_palette(colors)), [], (tr(phrases.THEME_CHANGED),))
    for difference in differences:
        if difference.slide is None:
            gists = (tr(phrases.THEME_CHANGED),) if difference.aspect is Aspect.THEME else ()
            yield Entry(_of_the_deck(difference), [], gists)
    for page in dict.fromkeys(one.slide for one in differences if one.in_template and one.slide):
        for entry in PageReport(comparison, page).entries():
            yield Entry(tr(phrases.ON_MASTER, change=entry.change), [], (tr(phrases.MASTER_CHANGED),))


def _palette(colors: Sequence[Difference]) -> str:
    """The names of the new colours, the accents first."""
    in_order = sorted(colors, key=lambda one: not one.detail.startswith("accent"))
    return joined(list(dict.fromkeys(color_words(one.new) for one in in_order))[:_MOST_NAMED_COLORS])


def _of_the_deck(difference: Difference) -> str:
    match difference:
        case Difference(Aspect.THEME, detail=""):
            return tr(phrases.THEME_CHANGED)
        case Difference(Aspect.THEME, new=str(font), detail=slot):
            return tr(phrases.THEME_FONT, slot=slot_words(slot), font=font)
        case Difference(Aspect.THEME, new=color, detail=slot):
            return tr(phrases.THEME_COLOR, slot=slot_words(slot), color=color_words(color))
        case Difference(Aspect.PAGE_SIZE, new=Box(width=width, height=height)):
            return tr(phrases.PAGE_SIZE, width=width / _POINTS_PER_INCH, height=height / _POINTS_PER_INCH)
        case Difference(Aspect.SECTIONS, new=tuple(names)) if names:
            quoted = [in_quotes(shorten(str(name), 30)) for name in names]
            return tr(phrases.SECTIONS, names=shorten(comma_separated(quoted), 160))
    return tr(phrases.OF_THE_DECK[difference.aspect])
