"""Say what changed on one slide, layout or master. What merely follows from another change goes unsaid."""

from collections.abc import Iterator, Sequence

from core.text import shorten
from core.translation import tr
from core.translation.wording import comma_separated, in_quotes, joined
from slides.charts.changes import chart_changes, new_type
from slides.diff import Aspect, Comparison, Difference
from slides.diff.pages import items_in_both
from slides.diff.text import line_differences, lines_of
from slides.geometry import area
from slides.nouns import noun
from slides.snapshot import SLIDE_LINK, Box, Chart, Comment, Item, Slide
from workers.revision.report import phrases
from workers.revision.report.consequences import worth_saying
from workers.revision.report.entries import Entry
from workers.revision.report.looks import color_words, look
from workers.revision.report.things import new_things, some_things, the_things, those_things
from workers.revision.report.words import excerpt, words_entry

_RECOMPOSED = 0.15  # the share of the page that new shapes must take up
_SET_BY_A_TEMPLATE = (Aspect.STYLE, Aspect.FILL, Aspect.OUTLINE, Aspect.BACKGROUND)


class PageReport:
    def __init__(self, comparison: Comparison, page: int) -> None:
        self._comparison = comparison
        self._new = comparison.after.slide(page)
        self._old = self._new if page in comparison.added else comparison.before.slide(page)
        self._numbers = [self._new.number]
        self._differences = comparison.of_slide(page)

    def entries(self) -> Iterator[Entry]:
        gone, come = _only_on(self._old, self._new), _only_on(self._new, self._old)
        if self._old.layout != self._new.layout:  # empty placeholders come and go with it
            gone, come = ([one for one in items if not _is_empty(one)] for items in (gone, come))
        is_recomposed = _is_recomposed(gone, come, self._old, self._new)
        is_refitted = self._comparison.is_redesigned and self._new.id in self._comparison.rewritten
        differences = worth_saying(self._differences, self._old, self._new, is_recomposed or is_refitted)
        if is_refitted and self._comparison.has_new_masters:
            differences = [one for one in differences if one.aspect not in _SET_BY_A_TEMPLATE]
        if is_refitted:
            yield self._entry(tr(phrases.REFITTED))
        if self._moved_cuts_to_notes():
            differences = [one for one in differences if one.aspect is not Aspect.NOTES]
            yield self._entry(tr(phrases.CUT_TO_NOTES))
        if self._old.notes.strip() and not self._new.notes.strip():
            differences = [one for one in differences if one.aspect is not Aspect.NOTES]
            yield self._entry(tr(phrases.NOTES_REMOVED))
        if is_recomposed:
            yield from self._recomposition(gone, come)
        moved = [one for one in differences if self._is_only_moved(one)]
        differences = [one for one in differences if one not in moved]
        for line in dict.fromkeys(str(one.old or one.new) for one in moved):
            yield Entry(tr(phrases.LINE_MOVED, line=excerpt(line)), self._numbers, (tr(phrases.LINES_MOVED),))
        alike: dict[tuple[Aspect, str, str], list[Item]] = {}
        for difference in differences:
            item = self._new.item(difference.shape or 0)
            if item and (said := _of_thing(difference)):
                alike.setdefault((difference.aspect, *said), []).append(item)
            else:
                yield from self._entries_for(difference)
        for (aspect, phrase, value), items in alike.items():
            yield self._entry(tr(phrase, thing=the_things(items, self._new), value=value), aspect)
        if not is_recomposed:
            yield from (self._entry(change, Aspect.SHAPE) for change in self._come_and_gone(gone, come))
        yield from self._new_links()

    def _entry(self, change: str, aspect: Aspect | None = None) -> Entry:
        return Entry(change, self._numbers, (tr(phrases.GISTS[aspect]),) if aspect in phrases.GISTS else ())

    def _is_only_moved(self, difference: Difference) -> bool:
        """Whether it adds or removes a line that the slide shows as often as before."""
        if difference.aspect is not Aspect.WORDS or (difference.old and difference.new):
            return False
        was, now = ([line for shape in page.shapes for line in lines_of(shape)] for page in (self._old, self._new))
        line = str(difference.old or difference.new)
        return 0 < was.count(line) == now.count(line)

    def _entries_for(self, difference: Difference) -> Iterator[Entry]:
        shape = self._new.shape(difference.shape or 0)
        role = shape.role if shape else "body"
        match difference:
            case Difference(Aspect.WORDS | Aspect.NOTES):
                yield words_entry(difference, "notes" if difference.aspect is Aspect.NOTES else role, self._numbers)
            case Difference(Aspect.SLIDE, old=number):
                yield self._of_its_place(number)
            case Difference(Aspect.CHART, Chart() as old, Chart() as new):
                # A new type is too large a change to be folded in with the rest.
                for change in chart_changes(old, new):
                    yield self._entry(change, None if change == new_type(old, new) else Aspect.CHART)
            case Difference(Aspect.STYLE, new=tuple(values), detail=attribute):
                phrase = phrases.PARTLY_STYLED if difference.partly else phrases.STYLED
                looks = joined(dict.fromkeys(look(attribute, value) for value in values))
                yield self._entry(tr(phrase, part=_styled_part(role), look=looks), Aspect.STYLE)
            case Difference(Aspect.LINK, old, new):
                phrase = phrases.UNLINKED if new is None else phrases.LINKED if old is None else phrases.RELINKED
                yield self._entry(tr(phrase, value=self._destination(str(new or old))))
            case _:
                yield self._entry(_in_words(difference), difference.aspect)

    def _of_its_place(self, earlier_number: object) -> Entry:
        if isinstance(earlier_number, int) and self._is_swapped_with(earlier_number):
            return Entry(tr(phrases.SWAPPED), sorted([earlier_number, self._new.number]), (tr(phrases.MOVED_SLIDES),))
        title = in_quotes(shorten(self._new.title, 50))
        if earlier_number is None:
            phrase, gist = phrases.NEW_TITLED_SLIDE if self._new.title else phrases.NEW_SLIDE, phrases.NEW_SLIDES
        else:
            phrase, gist = phrases.MOVED_TITLED_SLIDE if self._new.title else phrases.MOVED_SLIDE, phrases.MOVED_SLIDES
        return Entry(tr(phrase, title=title, number=earlier_number), self._numbers, (tr(gist),))

    def _is_swapped_with(self, number: int) -> bool:
        """Of two neighbours that changed places, the files can't tell which one was moved."""
        before, after = self._comparison.before, self._comparison.after
        is_beside = abs(number - self._new.number) == 1 and number <= len(after.slide_ids)
        return is_beside and before.number_of(after.slide_ids[number - 1]) == self._new.number

    def _recomposition(self, gone: list[Item], come: list[Item]) -> Iterator[Entry]:
        """What the slide now is. If it is what it was, the news is in its content."""
        was, now = some_things(_main(gone), self._old), some_things(_main(come), self._new)
        gist = tr(phrases.REWORKED_SLIDES)
        if was != now:
            yield Entry(tr(phrases.RECOMPOSED, old=was, new=now), self._numbers, (gist,))
            return
        headline = tr(phrases.REWORKED, things=those_things(_main(come)))
        yield Entry(headline, self._numbers, (gist,))
        # Where there is no room for these, the headline says enough.
        for change in self._new_content(come):
            yield Entry(change, self._numbers, (headline, gist))

    def _new_content(self, come: list[Item]) -> Iterator[str]:
        old, new = _own_lines(self._old, self._new), _own_lines(self._new, self._old)
        lost, gained = [line for line in old if line not in new], [line for line in new if line not in old]
        for difference in line_differences(lost, gained):
            yield words_entry(difference, "body", self._numbers).change
        if len(self._old.charts) == len(self._new.charts) and any(item.kind == "chart" for item in come):
            for pair in zip(self._old.charts, self._new.charts, strict=True):
                yield from chart_changes(*pair)

    def _come_and_gone(self, gone: list[Item], come: list[Item]) -> Iterator[str]:
        if gone:
            yield tr(phrases.THING_REMOVED, thing=the_things(gone, self._old))
        for thing in new_things(come, self._new):
            yield tr(phrases.THING_ADDED, thing=thing)
        for phrase, slide, other in (
            (phrases.GROUPED, self._new, self._old),
            (phrases.UNGROUPED, self._old, self._new),
        ):
            members = [
                item for item in slide.items if other.item(item.id) and item.group and not other.item(item.group)
            ]
            if members:
                yield tr(phrase, thing=the_things(members, slide))

    def _new_links(self) -> Iterator[Entry]:
        """Those on new shapes and slides, which have no differences of their own."""
        said = [one.new for one in self._differences if one.aspect is Aspect.LINK]
        for address, slide in self._comparison.new_addresses.items():
            if slide == self._new.id and address not in said:
                yield self._entry(tr(phrases.LINKED, value=self._destination(address)))

    def _destination(self, link: str) -> str:
        if not link.startswith(SLIDE_LINK):
            return shorten(link, 200)
        number = self._comparison.after.number_of(int(link.removeprefix(SLIDE_LINK)))
        return tr(phrases.SLIDE, number=number) if number else tr(phrases.GONE_SLIDE)

    def _moved_cuts_to_notes(self) -> bool:
        if not self._new.notes.startswith(self._old.notes):
            return False
        first_added = self._new.notes.removeprefix(self._old.notes).strip().partition("\n")[0]
        if not first_added:
            return False
        removed = [self._comparison.before.slide(slide) for slide in self._comparison.removed]
        return first_added in _lines([self._old, *removed]) - _lines([self._new])


def _styled_part(role: str) -> str:
    if role == "table":
        return tr(phrases.TABLE_TEXT)
    return noun("text" if role == "body" else role)


def _only_on(slide: Slide, other: Slide) -> list[Item]:
    """The outermost items that the other version of the slide has nothing of."""
    shared = items_in_both(slide, other)
    for item in reversed(slide.items):
        if item.id in shared and item.group:
            shared.add(item.group)
    return [item for item in slide.items if item.id not in shared and (item.group is None or item.group in shared)]


def _is_recomposed(gone: list[Item], come: list[Item], old: Slide, new: Slide) -> bool:
    taken_up = sum(area(item.box) for item in come if item.box)
    is_much = taken_up >= _RECOMPOSED * area(new.page) or old.layout != new.layout
    return is_much and all(any(item.kind != "shape" for item in items) for items in (gone, come))


def _is_empty(item: Item) -> bool:
    return item.kind == "shape" and item.placeholder is not None


def _main(items: list[Item]) -> list[Item]:
    """Without captions and decoration, where there is more to it than those."""
    items = [item for item in items if item.placeholder not in phrases.FOOTERS] or items
    drawings = [item for item in items if item.kind not in ("text", "shape", "connector")]
    return drawings or [item for item in items if item.kind == "text"]


def _own_lines(slide: Slide, other: Slide) -> list[str]:
    """Those of the shapes that the other version of the slide doesn't have."""
    kept = items_in_both(slide, other)
    return [line for shape in slide.shapes if shape.id not in kept for line in lines_of(shape)]


def _lines(slides: Sequence[Slide]) -> set[str]:
    paragraphs = [paragraph for slide in slides for shape in slide.shapes for paragraph in shape.paragraphs]
    return {" ".join(paragraph.text.split()) for paragraph in paragraphs}


def _of_thing(difference: Difference) -> tuple[str, str] | None:
    """A phrase that names the shape, and the value for it. None for changes that are said without the name."""
    match difference:
        case Difference(Aspect.PLACE, Box() as old, Box() as new):
            is_resized = max(abs(old.width - new.width), abs(old.height - new.height)) > 1
            return phrases.RESIZED if is_resized else phrases.MOVED, ""
        case Difference(Aspect.PLACE, detail="box"):
            return phrases.MOVED, ""
        case Difference(Aspect.FILL, new=None):
            return phrases.UNFILLED, ""
        case Difference(Aspect.FILL, new=color):
            return phrases.CELLS_FILLED if difference.partly else phrases.FILLED, color_words(color)
        case Difference(Aspect.OUTLINE, new=color, detail="color"):
            return (phrases.OUTLINED, color_words(color)) if color else (phrases.NOT_OUTLINED, "")
        case Difference(Aspect.HIDDEN, new=bool(hidden)):
            return phrases.THING_HIDDEN[hidden], ""
    phrase = phrases.OF_THINGS.get((difference.aspect, difference.detail))
    return (phrase, "") if phrase else None


def _in_words(difference: Difference) -> str:
    match difference:
        case Difference(Aspect.TABLE, new=tuple(labels)):
            shown = labels[1:] if difference.detail == "row order" else labels
            return tr(phrases.LINE_ORDER, labels=shorten(comma_separated(shown), 80))
        case Difference(Aspect.TABLE, old, new, detail):
            by_line = phrases.LINE_REMOVED if new is None else phrases.LINE_ADDED
            return tr(by_line[detail], label=excerpt(str(old if new is None else new)))
        case Difference(Aspect.BACKGROUND, new=color, detail=detail):
            return tr(phrases.BACKGROUND_CHANGED) if detail else tr(phrases.BACKGROUND, color=color_words(color))
        case Difference(Aspect.LAYOUT, new=name):
            return tr(phrases.LAYOUT, name=excerpt(str(name)))
        case Difference(Aspect.HIDDEN, new=bool(hidden)):
            return tr(phrases.HIDDEN[hidden])
        case Difference(Aspect.TRANSITION, new=effect, detail="effect"):
            return tr(phrases.TRANSITION, effect=effect) if effect else tr(phrases.NO_TRANSITION)
        case Difference(Aspect.TRANSITION, new=seconds):
            return tr(phrases.WAITS) if seconds is None else tr(phrases.ADVANCES, seconds=seconds)
        case Difference(Aspect.COMMENT, old, new):
            return _of_comment(old, new)
        case Difference(Aspect.READING_ORDER):
            return tr(phrases.READING_ORDER)
        case Difference(Aspect.ANIMATION):
            return tr(phrases.ANIMATION)
    return tr(phrases.OTHER)


def _of_comment(old: object, new: object) -> str:
    match old, new:
        case Comment(resolved=was), Comment(resolved=now, text=text) if was != now:
            phrase = phrases.COMMENT_RESOLVED if now else phrases.COMMENT_REOPENED
        case Comment(), Comment(text=text):
            phrase = phrases.COMMENT_ANSWERED
        case Comment(text=text), _:
            phrase = phrases.COMMENT_REMOVED
        case _, Comment(text=text):
            phrase = phrases.COMMENT_ADDED
    return tr(phrase, text=excerpt(shorten(text, 50)))
