"""SCHEMA: each slide's content, from writers that work side by side and know the whole outline."""

import itertools
from collections.abc import Callable

from core.errors import ModelError
from core.model.client import Model
from core.model.messages import Part
from core.model.prompts import quoted
from core.tables import Stage
from core.text import clip_tokens, estimate_tokens
from core.translation import tr
from slides.layout.capacity import describe_room
from slides.layout.tree import SlideTree
from workers.creation.brief import Brief
from workers.creation.material import sources_of
from workers.creation.proofing import Proofer
from workers.creation.reuse import originals
from workers.creation.storyline import Outline
from workers.creation.template import chosen_template
from workers.creation.writer import Desk, Writer
from workers.creation.written import Manuscript, Written
from workers.jobs.context import JobContext
from workers.jobs.steps import Advance, Step
from workers.tools.illustrate import illustration_tools
from workers.tools.shelf import Shelf

_SLIDES_EACH = 3
# Material that is no longer than this goes to every writer whole.
_WHOLE_SHARE, _MOST_WHOLE_TOKENS = 0.15, 4000


def run(context: JobContext) -> Step:
    brief, outline = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.OUTLINE, Outline)
    manuscript = Manuscript(title=outline.title, footer=outline.footer, language=brief.language)
    if not any(entry.assignment for entry in outline.entries):
        manuscript.slides = [entry.finished for entry in outline.entries if entry.finished]
    elif context.model is None:
        raise ModelError(
            tr("This outline needs a model to write its slides, and {reason}.", reason=context.why_no_model)
        )
    else:
        _write(context, context.model, brief, outline, manuscript)
    return Advance(Stage.RENDER, result=manuscript)


def _write(context: JobContext, model: Model, brief: Brief, outline: Outline, manuscript: Manuscript) -> None:
    sources = sources_of(context, model, outline.results)
    shelf = Shelf(context, sources.evidence)
    entries = dict(enumerate(outline.entries, 1))
    assignments = {number: entry.assignment for number, entry in entries.items() if entry.assignment}
    copyable = originals(context, (one.copy_of for one in assignments.values()))
    copies = {number: assignments.pop(number) for number, one in list(assignments.items()) if one.copy_of in copyable}
    room = min(model.share(_WHOLE_SHARE), _MOST_WHOLE_TOKENS)
    is_short = estimate_tokens(sources.evidence.show(4 * room, messages=False)) <= room
    desk = Desk(
        model,
        sources,
        Proofer(brief, chosen_template(context), sources, shelf),
        shared=[*(sources.shown(room, ()) if is_short else ()), *_about_the_deck(context, model, brief, outline)],
        has_all_material=is_short,
        fixed_titles=[one.title for one in assignments.values()] if outline.was_shown else brief.dictated_titles,
        more_tools=illustration_tools(context, shelf),
        on_written=_progress(context, len(assignments)),
    )
    numbers, each = list(assignments), 1 if model.is_small else _SLIDES_EACH
    shares = [numbers[start : start + each] for start in range(0, len(numbers), each)]
    written = {number: Written(preset=entry.finished) for number, entry in entries.items()}
    written |= {number: Written(tree=SlideTree(title=one.title), copy_of=one.copy_of) for number, one in copies.items()}
    for done in context.concurrently(lambda share: Writer(desk, {n: assignments[n] for n in share}).write(), shares):
        written |= done
    manuscript.written, manuscript.results = list(written.values()), sources.results
    manuscript.pictures = shelf.digests


def _about_the_deck(context: JobContext, model: Model, brief: Brief, outline: Outline) -> list[Part]:
    story = clip_tokens(f"{outline.title}\n{outline.for_people()}", model.share(0.06))
    conventions = quoted("conventions", outline.conventions) if outline.conventions else ""
    room = describe_room(chosen_template(context).design)
    return [context.quoted_request, brief.for_prompt(context.today), quoted("outline", story), conventions, room]


def _progress(context: JobContext, total: int) -> Callable[[], None]:
    """Slack allows few updates, so there is one for each writer's worth of slides."""
    done = itertools.count(1)

    def on_written() -> None:
        count = next(done)
        if count < total and count % _SLIDES_EACH == 0:
            context.report_progress(tr("Writing slide {number} of {total}", number=count + 1, total=total))

    return on_written
