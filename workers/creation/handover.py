"""Deliver a new deck, with a short reply on what its reader should know."""

from collections.abc import Collection, Iterator, Sequence

from pydantic import BaseModel

from core.tables import Outcome, Stage
from core.text import letters, shorten
from core.translation import tr, tr_count
from core.translation.wording import about_slides, in_quotes, joined
from slides.deck import Deck
from slides.layout_check import layout_faults
from workers.creation.brief import Brief
from workers.creation.storyline import Outline
from workers.guard.figures import GAP
from workers.jobs.context import JobContext
from workers.jobs.steps import Finish, NewRule, Write
from workers.jobs.versions import NewVersion, file_stem
from workers.learning.reconciling import telling
from workers.sources.material import Material

_MOST_FAULTS = 3


class Built(BaseModel):
    """RENDER's result."""

    digest: str = ""
    remarks: list[str] = []
    shortcomings: dict[str, list[int]] = {}  # for each remark, the ids of its slides
    closing_remark: str = ""
    unmet: list[str] = []
    missed_cards: dict[int, str] = {}  # why each was not applied, which only its owner is told
    rules: list[NewRule] = []
    origins: dict[int, int] = {}  # by slide id, the index of the slide as written
    as_written: list[int] = []  # the ids of those that show just their tree

    def remarks_on(self, deck: Deck, redrawn: Collection[int] = ()) -> list[str]:
        """What was wrong with a slide no longer is, once it is `redrawn` or gone."""
        lines = []
        for remark, slides in self.shortcomings.items():
            if standing := [slide for slide in slides if slide in deck.slide_parts and slide not in redrawn]:
                lines.append(about_slides(map(deck.number_of, standing), remark))
        return [*lines, *self.remarks]


def hand_over(
    context: JobContext,
    data: bytes,
    built: Built,
    message: str = "",
    to_check: Sequence[str] = (),
    writes: Sequence[Write] = (),
    redrawn: Collection[int] = (),
) -> Finish:
    """`message` is the model's, and `to_check` the lines on figures that no source bears out."""
    brief, outline = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.OUTLINE, Outline)
    deck = Deck(data)
    count = len(deck.slide_ids)
    # An outline that they approved outranks what they first asked for.
    unmet = [*built.unmet, *(() if outline.was_shown else _departures(brief, deck))]
    remarks = [*context.result(Stage.SEARCH, Material).remarks, *outline.remarks, *built.remarks_on(deck, redrawn)]
    if gaps := [slide.number for slide in deck.slides if GAP in slide.text]:
        remarks.append(about_slides(gaps, tr("I wrote {gap} where I had no source for a number.", gap=GAP)))
    remarks += [tr("Please check {fault}.", fault=fault) for fault in layout_faults(deck)[:_MOST_FAULTS]]
    title = shorten(outline.title, 80)
    lines = [
        tr_count("Here is “{title}”: {count} slide.", "Here is “{title}”: {count} slides.", count, title=title),
        message,
    ]
    lines += [f"⚠️ {line}" for line in unmet]
    lines += [*to_check, *(f"• {remark}" for remark in [*remarks, built.closing_remark] if remark)]
    # Whoever gets a second deck or an edition knows that already.
    if not (message or context.version or context.messages[0].edition):
        lines.append(tr("Reply in this thread to change anything."))
    version = NewVersion(data, file_stem(outline.title), undo_to=context.version.number if context.version else None)
    return Finish(
        Outcome.CREATED,
        "\n".join(filter(None, lines)),
        version,
        rules=tuple(built.rules),
        unmet=tuple(unmet),
        writes=(*writes, telling(brief, built.missed_cards)),
    )


def _departures(brief: Brief, deck: Deck) -> Iterator[str]:
    """Where the deck's length or titles are not as they were asked for."""
    count, length = len(deck.slide_ids), brief.choice("slide_count")
    if length and length.why == "asked" and brief.slide_count != count:
        yield tr_count(
            "You asked for {count} slide, but the material came to {made}.",
            "You asked for {count} slides, but the material came to {made}.",
            brief.slide_count or 0,
            made=count,
        )
    titles = {letters(slide.title) for slide in deck.slides}
    if missing := [in_quotes(shorten(title, 60)) for title in brief.dictated_titles if letters(title) not in titles]:
        yield tr("Missing from the titles that you gave: {titles}.", titles=joined(missing))
    if brief.has_misquoted_titles:
        yield tr("I may have reworded some of your titles, so please compare them with your outline.")
