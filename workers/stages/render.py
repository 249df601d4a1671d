"""RENDER: build the file, check it, and say what the reader should know about it."""

from core.errors import InputError
from core.tables import Outcome, Stage
from core.text import counted, shorten, slides_named
from slides.check import package_faults
from slides.compose.paginate import paginate
from slides.content import DeckContent, Picture
from slides.deck import Deck
from slides.layout_check import layout_faults
from slides.render import Rendered, render
from workers.context import JobContext
from workers.figures import GAP
from workers.revision.contract import Contract, StyleChange
from workers.revision.guard import Refusal, carry_out
from workers.sources.material import Material
from workers.stages.requirement import Brief
from workers.stages.storyline import Outline
from workers.stages.template import chosen_template
from workers.steps import Finish, Step
from workers.versions import NewVersion, file_stem


def run(context: JobContext) -> Step:
    brief, content = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.SCHEMA, DeckContent)
    rendered = _render(context, content, brief.slide_count)
    data, remarks = _styled(rendered.data, brief)
    deck = Deck(data)
    if faults := package_faults(deck.package):
        raise InputError(f"The file I built is not sound, so I didn't send it: {min(faults)}.")
    count = len(deck.slide_ids)
    remarks += context.result(Stage.SEARCH, Material).remarks + context.result(Stage.OUTLINE, Outline).remarks
    if brief.slide_count not in (None, count):
        remarks.append(f"You asked for {counted(brief.slide_count or 0, 'slide')}, but the material came to {count}.")
    if gaps := [slide.number for slide in deck.slides if GAP in slide.text]:
        remarks.append(f"{slides_named(gaps)}: I wrote {GAP} where I had no source for a number.")
    if rendered.spilled:
        remarks.append(f"{slides_named(rendered.spilled)}: the text that didn't fit is in the speaker notes.")
    remarks += [f"Please check {fault}." for fault in layout_faults(deck)[:3]]
    if not context.model:
        untranslated = f" and not translated into {brief.language_name}" if brief.language_name else ""
        remarks.append(f"No model is set up, so these are your own words, arranged{untranslated}.")
    audience = f", written for {shorten(brief.audience, 60)}" if brief.audience else ""
    opening = f"Here is “{shorten(content.title, 80)}”: {counted(count, 'slide')}{audience}."
    text = "\n".join([opening, *(f"• {remark}" for remark in remarks), "Reply in this thread to change anything."])
    previous = context.version.number if context.version else None
    return Finish(Outcome.CREATED, text, NewVersion(data, file_stem(content.title), undo_to=previous))


def _render(context: JobContext, content: DeckContent, slide_count: int | None) -> Rendered:
    template = chosen_template(context)
    pictures = {slide.picture: context.load(slide.picture) for slide in content.slides if isinstance(slide, Picture)}
    if slide_count and context.model:
        # A table that continues takes the room of the slides that say least.
        excess = len(paginate(content.slides, template, False, pictures)) - slide_count
        spare = [slide for kind in ("closing", "agenda") for slide in content.slides if slide.kind == kind]
        content.slides = [slide for slide in content.slides if slide not in spare[: max(excess, 0)]]
    return render(content, template, may_add_slides=slide_count is None, pictures=pictures)


def _styled(data: bytes, brief: Brief) -> tuple[bytes, list[str]]:
    """A style asked for with the deck is applied as any later edit would be."""
    deck = Deck(data)
    changes = [StyleChange(slides=deck.slide_ids, settings=[setting]) for setting in brief.style]
    try:
        return carry_out(data, Contract.binding(deck, changes), {}).data if changes else data, []
    except Refusal as refusal:
        return data, [f"I didn't apply the text style you asked for. {refusal}"]
