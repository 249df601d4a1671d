"""What a person may expect to have changed, but did not. The sentences serve the reply and the model alike."""

from collections.abc import Collection, Iterator, Sequence

from core.text import shorten
from core.translation import N_, tr
from core.translation.wording import about_slides, in_quotes, joined, slides_in_words
from slides.deck import Deck
from slides.diff import Comparison
from slides.diff.comparison import addresses_in
from slides.editing.deck_wide import parts_mentioning
from slides.matching import occurrences
from slides.operations.base import Operation
from slides.operations.replace import Replace
from slides.operations.set_theme import SetTheme
from slides.operations.style_text import StyleText
from slides.snapshot import Slide
from workers.jobs.versions import file_stem
from workers.offline.edits.clients import is_everyday, short_name, spellings
from workers.offline.edits.outcomes import Renaming
from workers.offline.edits.replacing import template_text
from workers.sources.numbers import figures_in

# An agenda comes early, and reading no further keeps an edit to a long deck quick.
_OPENING_SLIDES = 6
_MOST_AMOUNTS = 4
_SHORTEST_NAME = 4
_UNSTYLED = {
    "SmartArt": N_("I left the SmartArt as it is."),
    "embedded object": N_("I left the embedded object as it is."),
}


def leftovers(
    before: Deck,
    after: Deck,
    operations: Sequence[Operation],
    locked: Collection[int] = (),
    client: Renaming | None = None,
    vouched_for: Sequence[str] | None = None,
) -> list[str]:
    """`client` is given when the deck is for someone else now, and stands for all of the replacements.

    `vouched_for` holds the old sums that a model found right for the new client, or is None if no model has checked.
    """
    found = list(_of_the_old_client(before, after, client, locked, vouched_for)) if client else []
    for operation in operations:
        if isinstance(operation, Replace) and operation.shapes is None and client is None:
            found += _not_replaced(after, operation, locked)
        elif isinstance(operation, StyleText) and operation.shapes in ("body", "text"):
            found += _not_styled(_reached(after, operation.slides))
        elif isinstance(operation, SetTheme):
            found.append(tr("Anything that has a colour or font of its own keeps it."))
            found += [tr("The theme is shared, so locked slides follow it too.")] if locked else []
    return list(dict.fromkeys([*found, *stale_agenda(before, after)]))


def in_the_files_name(stem: str, old_client: str) -> list[str]:
    name = short_name(old_client).strip().partition(" ")[0]
    is_named = bool(name) and f"-{file_stem(name)}-" in f"-{stem}-"
    return [tr("The file's name still says {name}, so rename it before you send it.", name=_quoted(name))] * is_named


def stale_agenda(before: Deck, after: Deck) -> Iterator[str]:
    """A list that still has a title which no slide has now."""
    comparison = Comparison(before, after)
    gone = {before.slide(slide).title for slide in (*comparison.removed, *comparison.rewritten)}
    gone -= {"", *(after.slide(slide).title for slide in (*comparison.added, *comparison.rewritten))}
    for slide_id in [slide for slide in after.slide_ids[:_OPENING_SLIDES] if slide in before.slide_parts]:
        if not any(after.mentions(slide_id, title) for title in gone):
            continue
        slide = after.slide(slide_id)
        lines = [line.text.strip() for shape in slide.with_role("body", "table") for line in shape.paragraphs]
        was = before.slide(slide_id)
        titles = [line for line in dict.fromkeys(lines) if line in gone and line != was.title and line in was.text]
        if stale := [title for title in titles if not _is_a_title(after, title)]:
            yield tr("Slide {number} still lists {titles}.", number=slide.number, titles=joined(map(_quoted, stale)))


def _is_a_title(deck: Deck, words: str) -> bool:
    return any(deck.mentions(slide, words) and words in deck.slide(slide).title for slide in deck.slide_ids)


def _reached(deck: Deck, slides: Sequence[int] | str | None) -> list[Slide]:
    if slides is None or slides == "all":
        return deck.slides
    return [deck.slide(slide) for slide in slides if isinstance(slide, int) and slide in deck.slide_parts]


def _not_replaced(after: Deck, replace: Replace, locked: Collection[int]) -> Iterator[str]:
    def holds(text: str) -> bool:
        return bool(occurrences(text, replace.old, replace.new))

    old = _quoted(replace.old)
    slides = _reached(after, replace.slides)
    free = [slide for slide in slides if slide.id not in locked]
    if held := [slide for slide in slides if slide.id in locked and holds(slide.text)]:
        yield tr("{text} is still on {slides}, because of the lock.", text=old, slides=_named(held))
    if fixed := [slide for slide in free if holds(slide.fixed_text)]:
        yield tr(
            "{text} is still inside a chart or diagram on {slides}. I left that as it is.",
            text=old,
            slides=_named(fixed),
        )
    if linking := [slide for slide in free if any(map(holds, addresses_in(after, after.owned_parts(slide.id))))]:
        yield tr("{text} is still in a link's address on {slides}.", text=old, slides=_named(linking))
    if commented := [slide for slide in free if any(holds(comment.text) for comment in slide.comments)]:
        yield tr("{text} is still in a comment on {slides}.", text=old, slides=_named(commented))
    if replace.slides == "all" and holds(template_text(after)):
        yield tr("{text} is still on the slide master, so it shows on the slides.", text=old)


def _not_styled(slides: Sequence[Slide]) -> Iterator[str]:
    for kind, remark in _UNSTYLED.items():
        if holding := [slide.number for slide in slides if kind in slide.objects]:
            yield about_slides(holding, tr(remark))


def _of_the_old_client(
    before: Deck, after: Deck, client: Renaming, locked: Collection[int], vouched_for: Sequence[str] | None
) -> Iterator[str]:
    yield from _old_name(before, after, client, locked)
    yield from _old_amounts(before, after, vouched_for or ())
    old_values = [series.values for slide in before.slides for chart in slide.charts for series in chart.series]
    drawn = [
        slide
        for slide in after.slides
        if "picture" in slide.objects or any(one.values in old_values for c in slide.charts for one in c.series)
    ]
    name = shorten(client.old, 60)
    if drawn:
        yield tr(
            "Check the other facts and figures, and the charts or pictures on {slides}: they may be {name}'s.",
            slides=_named(drawn),
            name=name,
        )
    elif vouched_for is None:
        yield tr("Check the other facts and figures: they may be {name}'s.", name=name)


def _old_name(before: Deck, after: Deck, client: Renaming, locked: Collection[int]) -> Iterator[str]:
    name = _shortest_form(client.old, before)
    in_sight = [slide for slide in after.slides if occurrences(slide.text, name, client.new)]
    sought = client.old if is_everyday(name, before.slides) else name
    parts = set(parts_mentioning(after.package, sought, client.new))
    places = [slide for slide in after.slides if slide in in_sight or parts & after.owned_parts(slide.id)]
    free = [slide for slide in places if slide.id not in locked]
    doubtful = [] if name in spellings(client, before.slides) else [slide for slide in free if slide in in_sight]
    old = _quoted(name)
    if held := [slide for slide in places if slide.id in locked]:
        yield tr("{text} is still on {slides}, because of the lock.", text=old, slides=_named(held))
    if doubtful:
        # Putting the whole new name for a part of the old would leave the rest of that behind it.
        found = client.old if occurrences(doubtful[0].text, client.old) else name
        command = f"replace “{shorten(found, 60)}” with “{shorten(client.new, 60)}” on slide {doubtful[0].number}"
        yield tr(
            "{text} is still on {slides}. Where it means the client, say: {command}",
            text=old,
            slides=_named(doubtful),
            command=command,
        )
    if hidden := [slide for slide in free if slide not in doubtful]:
        yield tr(
            "{text} is still on {slides}: spelt otherwise, or in a link, comment or diagram.",
            text=old,
            slides=_named(hidden),
        )
    if parts and not places:
        yield tr("{text} is still in the file, outside the slides.", text=old)


def _shortest_form(name: str, deck: Deck) -> str:
    """A name of several words is often shortened to its first, which may also be a place's or a person's."""
    short = short_name(name).strip() or name
    first, _, rest = short.partition(" ")
    return short if len(first) < _SHORTEST_NAME or (rest and is_everyday(first, deck.slides)) else first


def _old_amounts(before: Deck, after: Deck, vouched_for: Sequence[str]) -> Iterator[str]:
    """The last client's price is the worst thing to leave, so each sum of money is named."""
    had = {amount for slide in before.slides for amount in _amounts(slide)} - set(vouched_for)
    keeping = [slide for slide in after.slides if had.intersection(_amounts(slide))]
    amounts = list(dict.fromkeys(amount for slide in keeping for amount in _amounts(slide) if amount in had))
    if len(amounts) > _MOST_AMOUNTS:
        amounts[_MOST_AMOUNTS - 1 :] = [tr("other sums")]
    if amounts:
        yield about_slides(
            (slide.number for slide in keeping), tr("the text or notes still say {amounts}.", amounts=joined(amounts))
        )


def _amounts(slide: Slide) -> list[str]:
    return [figure.text for figure in figures_in(slide.text) if figure.unit.currency]


def _named(slides: Sequence[Slide]) -> str:
    return slides_in_words(slide.number for slide in slides)


def _quoted(text: str) -> str:
    return in_quotes(shorten(text, 60))
