"""Check one written slide by building it alone: its fit, figures, links and the limits in force."""

from collections.abc import Iterator

from core.errors import InputError
from slides.deck import Deck
from slides.layout.composer import DoesNotFit, make_deck
from slides.snapshot import Slide
from slides.template import Template
from workers.creation.brief import Brief
from workers.creation.preset_checks import preset_problems
from workers.creation.written import Written
from workers.guard.contract import Contract, Standing
from workers.guard.judge import judge
from workers.guard.sourcing import Figures
from workers.tools.shelf import Shelf
from workers.tools.sources import Sources

NEW_DECK = Contract(slides="all", add=True, move=True, master=True)


class Proofer:
    """Safe to share between threads."""

    def __init__(self, brief: Brief, template: Template, sources: Sources, shelf: Shelf) -> None:
        self._brief, self._template, self._sources, self._shelf = brief, template, sources, shelf

    def problems(self, written: Written, lenient: bool) -> list[str]:
        """With `lenient`, a true figure needs no citation."""
        if unknown := [key for key in written.picture_keys if key not in self._shelf]:
            return [f"There is no picture {unknown[0]}. The keys are: {', '.join(self._shelf) or 'none'}."]
        if written.preset and (malformed := list(preset_problems(written.preset))):
            return malformed
        try:
            deck = Deck(self._built(written))
        except (DoesNotFit, InputError) as error:
            return [str(error)]
        slide = deck.slides[0]
        figures = Figures(self._sources.evidence, {slide.id: written.support}, self._sources.results, cite_all=lenient)
        standing = Standing(addresses=self._sources.addresses)
        faults = judge(Deck(self._template.data), deck, NEW_DECK, standing, figures)
        # Its place in this deck of one would only mislead.
        problems = [fault.message.partition(": ")[2] for fault in faults if fault.is_hard]
        return problems + list(self._against_the_limits(slide))

    def _built(self, written: Written) -> bytes:
        pictures, language = self._shelf.only(written.picture_keys), self._brief.language
        if written.tree:
            try:
                return make_deck([written.tree], self._template, language, "", pictures)
            except DoesNotFit as error:
                raise InputError(str(error).replace("slides[0].", "", 1)) from None
        pages = written.pages(self._template.design, pictures, language, may_continue=False)
        if pages.spilled:
            raise InputError("That is too long for one slide. Use fewer words, and move detail to the notes.")
        return make_deck(pages.trees, self._template, language, "", pictures)

    def _against_the_limits(self, slide: Slide) -> Iterator[str]:
        brief = self._brief
        bullets = [line.text for shape in slide.with_role("body") for line in shape.paragraphs if line.bullet]
        if len(bullets) > (brief.count("max_bullets") or len(bullets)):
            yield f"It has {len(bullets)} bullets, and the most is {brief.count('max_bullets')}."
        most_words = brief.count("max_words")
        if most_words and any(len(bullet.split()) > most_words for bullet in bullets):
            yield f"Keep each bullet to {most_words} words."
        for chart in slide.charts:
            if brief.choice(f"avoid_chart.{chart.kind}"):
                yield f"They want no {chart.kind} charts."
        if brief.value("notes") is not None and brief.value("notes") != bool(slide.notes):
            yield "It needs notes." if brief.value("notes") else "They want no notes."
        if complaint := brief.language_complaint([slide.text]):
            yield complaint
