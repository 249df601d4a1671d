"""REVIEW: the model sees the deck beside the asks, mends it once, and says what is unmet or assumed."""

import json
import logging
from dataclasses import replace
from typing import Any

from pydantic import Field

from core.errors import ModelError
from core.model.client import Model
from core.model.messages import Part, Prompt
from core.model.prompts import instructions, quoted
from core.model.tools import Arguments, Result, Tool, ToolError
from core.tables import Stage
from core.text import shorten
from core.translation import N_, tr
from slides.deck import Deck
from slides.describe.slide import LEGEND, heading, visible_text
from slides.layout.tree import SlideTree
from slides.layout_check import layout_faults
from workers.creation.brief import Brief
from workers.creation.building import checked
from workers.creation.handover import Built, hand_over
from workers.creation.material import sources_of
from workers.creation.storyline import Outline
from workers.creation.template import TemplateChoice, chosen_template
from workers.creation.written import Manuscript, Written
from workers.guard.contract import Contract, Standing
from workers.guard.figures import Verdict
from workers.jobs.context import JobContext
from workers.jobs.steps import Step
from workers.revision.rules import HouseRules
from workers.sources.material import Material, within_budget
from workers.tools.compose import compose_tool
from workers.tools.edit import edit_tool
from workers.tools.inspect import Inspector, as_written
from workers.tools.look import Eyes
from workers.tools.next_steps import NextSteps
from workers.tools.records import Records
from workers.tools.shelf import Shelf
from workers.tools.sourcing import drawn_from_old_decks, figures_to_check, with_source_notes
from workers.tools.workbench import Workbench

logger = logging.getLogger(__name__)

_TURNS = 3
_MOST_PICTURED, _MOST_OVERSTATED = 40, 3
_UNREVIEWED = N_("I couldn't give it my last check against your request, so please look it over.")


class Unmet(Arguments):
    ask: int = Field(description="its number, or 0 for something in the request that isn't listed")
    why: str = Field(description="one sentence that stands alone: what is missing, and the real reason", min_length=1)


class Deliver(Arguments):
    """Send the deck."""

    message: str = Field(
        "",
        description="a few short sentences: what you assumed or proposed, and anything in the material that they "
        "should know of before they present. Don't summarise the deck",
        max_length=1200,
    )
    unmet: list[Unmet] = Field([], description="every ask that the deck, as mended, doesn't fully meet")
    next_steps: NextSteps = Field([])


def run(context: JobContext) -> Step:
    review = _Review(context)
    try:
        if context.model:
            review.look_over(context.model)
    except ModelError as error:
        # The deck is made and checked, and is worth more than a failure.
        logger.warning("review not finished error=%s", type(error).__name__)
    return review.outcome()


class _Review:
    def __init__(self, context: JobContext) -> None:
        self._context = context
        self._brief, self._built = context.result(Stage.REQUIREMENT, Brief), context.result(Stage.RENDER, Built)
        manuscript, data = context.result(Stage.SCHEMA, Manuscript), context.load(self._built.digest)
        written: dict[int, Written] = {slide: manuscript.written[i] for slide, i in self._built.origins.items()}
        self._trees = {slide: tree for slide in self._built.as_written if (tree := written[slide].tree)}
        self._cites = {slide: one.support.cites for slide, one in written.items()}
        # The slides are no evidence for their own figures.
        alone = sources_of(context, context.model, manuscript.results)
        deck = Deck(data)
        self._verdicts = checked(deck, chosen_template(context), written, alone)
        self._bench = self._workbench(data, deck, manuscript)
        self._delivered: Deliver | None = None

    def look_over(self, model: Model) -> None:
        bench = self._bench
        house = HouseRules().after(self._built.rules)
        inspector = Inspector(bench, self._trees, model.share(0.1))
        mending = [compose_tool(bench, house.applied_to), edit_tool(bench, frozenset({"text", "chart", "slides"}))]
        tools: list[Tool[Any]] = [] if model.is_small else [*mending, inspector.tool, *bench.sources.tools()]
        tools.append(Tool("deliver", Deliver, self._deliver, is_final=True))
        model.work("review", self._prompt(model), tools, _TURNS)

    def outcome(self) -> Step:
        bench, built, delivered = self._bench, self._built, self._delivered
        verdicts = self._final_verdicts()
        data = bench.draft.data
        if self._brief.value("notes") is not False:
            data = with_source_notes(data, verdicts)
        deck = Deck(data)
        asks = self._brief.all_asks()
        for unmet in delivered.unmet if delivered else ():
            card = asks[unmet.ask - 1].card if unmet.ask else None
            if card:
                built.missed_cards[card] = unmet.why
            else:
                built.unmet.append(unmet.why)
        built.remarks += self._overstatements(deck, verdicts)
        built.remarks += drawn_from_old_decks(deck, verdicts, self._context.result(Stage.SEARCH, Material))
        built.remarks += [] if delivered else [tr(_UNREVIEWED)]
        recording = Records(self._context, None).recording(deck, self._final_trees(), verdicts)
        message = delivered.message if delivered else ""
        to_check = figures_to_check(deck, verdicts)
        finish = hand_over(self._context, data, built, message, to_check, [recording], redrawn=bench.draft.trees)
        return replace(finish, next_steps=tuple(delivered.next_steps if delivered else ()))

    def _workbench(self, data: bytes, deck: Deck, manuscript: Manuscript) -> Workbench:
        context, brief = self._context, self._brief
        sources = sources_of(context, context.model, manuscript.results, deck.slides)
        shelf = Shelf(context, sources.evidence)
        for key, digest in manuscript.pictures.items():
            shelf.add_stored(key, digest)
        choice = context.result(Stage.TEMPLATE, TemplateChoice)
        is_settled = bool(brief.dictated_titles) or context.result(Stage.OUTLINE, Outline).was_shown
        may_resize = not (is_settled or brief.slide_count or brief.count("max_slides"))
        return Workbench(
            data,
            Contract(slides="all", add=may_resize, remove=may_resize, move=not is_settled),
            Standing(brand=choice.name if choice.why == "enforced" else None, addresses=sources.addresses),
            sources,
            shelf,
            {slide: verdict.provenance for slide, verdict in self._verdicts.items()},
            refuses_flaws=True,
        )

    def _prompt(self, model: Model) -> Prompt:
        context, deck = self._context, self._bench.before
        outline = context.result(Stage.OUTLINE, Outline)
        slides = within_budget([self._described(deck, slide) for slide in deck.slide_ids], model.share(0.4))
        pictures = Eyes(context, model).view(self._bench, deck.slide_ids[:_MOST_PICTURED])
        findings = [*layout_faults(deck), *self._built.remarks_on(deck), *self._built.unmet]
        task: list[Part] = [quoted("slides", "\n".join(slides)), *pictures]
        task.append("" if pictures else "You can't see the slides, but code has measured them: their text fits.")
        task.append(quoted("already_reported", "\n".join(findings)) if findings else "")
        task.append(quoted("planner", "\n".join([outline.conventions, *outline.assumptions])))
        task.append(f"What a mend may do: {self._bench.contract.model_dump_json(exclude_defaults=True)}")
        task.append("" if model.is_small else f"You have {_TURNS} turns. To learn a slide's shape ids, inspect it.")
        shared = [context.quoted_request, self._brief.for_prompt(context.today)]
        return Prompt(f"{instructions(__name__, 'review')}\n\n{LEGEND}", task, shared)

    def _described(self, deck: Deck, slide: int) -> str:
        cites = f"\nIt cites: {', '.join(self._cites[slide])}" if self._cites.get(slide) else ""
        if slide in self._trees:
            return f"{heading(deck, slide)}: {json.dumps(as_written(self._trees[slide]), ensure_ascii=False)}{cites}"
        return f"{visible_text(deck, slide)}\nNotes: {deck.slide(slide).notes}{cites}"

    def _deliver(self, call: Deliver) -> Result:
        asks = self._brief.all_asks()
        if unknown := [unmet.ask for unmet in call.unmet if not 0 <= unmet.ask <= len(asks)]:
            raise ToolError(f"There is no ask {unknown[0]}.")
        public = [unmet.why for unmet in call.unmet if not (unmet.ask and asks[unmet.ask - 1].card)]
        if problem := self._brief.indiscretion(
            "\n".join([call.message, *public, *call.next_steps]), self._context.request
        ):
            raise ToolError(problem)
        self._delivered = call
        return Result("Sent.", ends=True)

    def _final_verdicts(self) -> dict[int, Verdict]:
        """A mended slide keeps the doubts about those of its figures that it still shows."""
        deck, verdicts = self._bench.draft.deck, dict(self._verdicts)
        for slide, verdict in self._bench.verdicts().items():
            doubts = self._verdicts[slide].to_check if slide in self._verdicts else []
            still = [one for one in doubts if one.shown in deck.slide(slide).text or one.statement.part == "chart"]
            verdicts[slide] = replace(verdict, to_check=[*still, *verdict.to_check])
        return {slide: verdict for slide, verdict in verdicts.items() if slide in deck.slide_parts}

    def _final_trees(self) -> dict[int, SlideTree]:
        inspector = Inspector(self._bench, self._trees, 0)
        return {slide: tree for slide in self._bench.draft.deck.slide_ids if (tree := inspector.tree_of(slide))}

    def _overstatements(self, deck: Deck, verdicts: dict[int, Verdict]) -> list[str]:
        remarks = [
            tr(
                "Slide {number}: “{line}” is firmer than your source, which says “{hedge}”.",
                number=deck.number_of(slide),
                line=shorten(line, 60),
                hedge=hedge,
            )
            for slide, verdict in verdicts.items()
            for line, hedge in verdict.overstated
        ]
        return remarks[:_MOST_OVERSTATED]
