"""Build the file from a manuscript. What the writers left wrong is moved to the notes or marked, and reported."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from core.errors import InputError
from core.translation import N_, tr
from slides.content import DeckContent, Picture
from slides.deck import Deck
from slides.diff import Comparison
from slides.edit import apply
from slides.layout.composer import make_deck
from slides.layout.tree import SlideTree
from slides.render import pages_for, render
from slides.template import Template
from workers.creation.brief import Brief
from workers.creation.marking import unlinking, with_gaps_marked
from workers.creation.material import sources_of
from workers.creation.preset_checks import is_bare
from workers.creation.reuse import originals, with_copies
from workers.creation.written import Manuscript, Written
from workers.guard.figures import Verdict
from workers.guard.links import link_faults
from workers.guard.sourcing import Figures, verdicts
from workers.jobs.context import JobContext
from workers.offline.creation.trimming import trimmed
from workers.tools.sources import Sources

_SPILLED = N_("the text that didn't fit is in the speaker notes.")


@dataclass
class Build:
    data: bytes
    origins: dict[int, int] = field(default_factory=dict)  # by slide id, the index of the slide as written
    as_written: list[int] = field(default_factory=list)  # the ids of those that show just their tree
    shortcomings: dict[str, list[int]] = field(default_factory=dict)  # for each remark, the ids of its slides

    def note(self, remark: str, slides: Sequence[int]) -> None:
        if slides:
            self.shortcomings.setdefault(remark, []).extend(slides)


def arranged(context: JobContext, manuscript: Manuscript, brief: Brief, template: Template) -> Build:
    """From presets, which are held to the limits in force since no model wrote to them."""
    slides, count, limit = manuscript.slides, brief.slide_count, brief.count("max_slides")
    pictures = {slide.picture: context.load(slide.picture) for slide in slides if isinstance(slide, Picture)}
    at_ease = trimmed(slides, brief.limits(), may_add_slides=True)
    if limit and sum(len(pages_for(slide, template.design, True, pictures).trees) for slide in at_ease) > limit:
        count = limit
    slides = trimmed(slides, brief.limits(), may_add_slides=False) if count else at_ease
    content = DeckContent(title=manuscript.title, language=manuscript.language, slides=slides)
    rendered = render(content, template, may_add_slides=count is None, pictures=pictures)
    build, ids = Build(rendered.data), Deck(rendered.data).slide_ids
    build.note(tr(_SPILLED), [ids[number - 1] for number in rendered.spilled])
    return build


def composed(context: JobContext, manuscript: Manuscript, brief: Brief, template: Template) -> Build:
    keys = {key for written in manuscript.written for key in written.picture_keys}
    pictures = {key: context.load(manuscript.pictures[key]) for key in keys if key in manuscript.pictures}
    may_continue = not (brief.slide_count or brief.count("max_slides") or brief.dictated_titles)
    trees: list[SlideTree] = []
    origins, spilled, simplified = [], [], []
    for index, written in enumerate(manuscript.written):
        pages = written.pages(template.design, pictures, manuscript.language, may_continue)
        spilled += [len(trees)] if pages.spilled else []
        simplified += [len(trees)] if pages.simplified else []
        origins += [index] * len(pages.trees)
        trees += pages.trees
    data = make_deck(trees, template, manuscript.language, manuscript.title, pictures, manuscript.footer)
    ids = Deck(data).slide_ids
    build = Build(data, dict(zip(ids, origins, strict=True)))
    build.note(tr(_SPILLED), [ids[place] for place in spilled])
    build.note(tr("a drawing didn't fit, so its content is given as text."), [ids[place] for place in simplified])
    presets = {slide: manuscript.written[index].preset for slide, index in build.origins.items()}
    bare = [slide for slide, preset in presets.items() if preset and is_bare(preset)]
    build.note(tr("the model gave me only a title."), bare)
    _bring_copies(context, manuscript, brief, build)
    build.data = _made_safe(context, manuscript, template, build)
    marked = Comparison(Deck(data), Deck(build.data)).edited
    for slide, tree, index in zip(ids, trees, origins, strict=True):
        if slide in build.origins and tree == manuscript.written[index].tree and slide not in marked:
            build.as_written.append(slide)
    return build


def _bring_copies(context: JobContext, manuscript: Manuscript, brief: Brief, build: Build) -> None:
    wanted = {slide: manuscript.written[index].copy_of for slide, index in build.origins.items()}
    copyable = originals(context, wanted.values())
    copies = {slide: copyable[name] for slide, name in wanted.items() if name in copyable}
    if copies:
        build.data, new_ids = with_copies(build.data, copies, keeps_notes=brief.value("notes") is not False)
        build.origins = {new_ids.get(slide, slide): index for slide, index in build.origins.items()}


def checked(deck: Deck, template: Template, written: Mapping[int, Written], sources: Sources) -> dict[int, Verdict]:
    """The figure check on a whole new deck. `written` is by slide id."""
    supports = {slide: one.support for slide, one in written.items()}
    # A copy's figures are not new.
    copies = [deck.slide(slide) for slide, one in written.items() if one.copy_of]
    figures = Figures(sources.evidence, supports, sources.results, cite_all=True, borrowed=copies)
    return verdicts(Comparison(Deck(template.data), deck), figures)


def _made_safe(context: JobContext, manuscript: Manuscript, template: Template, build: Build) -> bytes:
    """With a gap for each figure that rests on nothing, and no link to an address that nobody gave."""
    sources = sources_of(context, None, manuscript.results)
    written = {slide: manuscript.written[index] for slide, index in build.origins.items()}
    data, deck = build.data, Deck(build.data)
    for slide, verdict in checked(deck, template, written, sources).items():
        if verdict.gaps:
            data = with_gaps_marked(data, slide, verdict.gaps)
        if any(gap.statement.part == "chart" for gap in verdict.gaps):
            build.note(tr("I left values out of the chart, as I had no source for them."), [slide])
    copies = [slide for slide, one in written.items() if one.copy_of]
    while stray := next((slide for slide in _stray_links(data, template, sources) if slide not in copies), None):
        unlinked = apply(data, unlinking(Deck(data).slide(stray)))
        if unlinked == data:
            raise InputError(tr("A slide links to an address that you didn't give me, so I didn't send the deck."))
        data = unlinked
    return data


def _stray_links(data: bytes, template: Template, sources: Sources) -> Iterator[int]:
    faults = link_faults(Comparison(Deck(template.data), Deck(data)), sources.addresses)
    return (fault.slide for fault in faults if fault.slide)
