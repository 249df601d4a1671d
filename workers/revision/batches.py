"""One task on many slides, done by several conversations side by side."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pydantic import Field

from core.model.client import Model
from core.model.ledger import CapReached
from core.model.messages import Prompt
from core.model.prompts import quoted
from core.model.tools import Arguments, Result, Tool, ToolError
from core.text import estimate_tokens
from core.translation import tr, tr_count
from core.translation.wording import about_slides
from workers.guard.contract import Contract
from workers.jobs.context import JobContext
from workers.learning.briefing import Briefing
from workers.revision.ending import Done, Ending
from workers.revision.opening import editor_instructions
from workers.tools.compose import Restyle, compose_tool
from workers.tools.edit import edit_tool
from workers.tools.inspect import Inspector
from workers.tools.look import must_exist
from workers.tools.workbench import Workbench

_BATCH_SHARE, _MOST_BATCH_TOKENS, _MOST_IN_A_BATCH = 0.2, 7000, 12
_TURNS = 4


class ForEach(Arguments):
    """Have the same task done to many slides by helpers, side by side: translating, proofreading, notes, retitling.

    Use it for more than about 12 slides, or slides that you weren't shown in full. Helpers see only the request,
    your task and their own few slides, so settle terms and style in the task. They account for their slides.
    """

    slides: list[int] | Literal["all"]
    task: str = Field(min_length=1)
    redraw: bool = Field(False, description="they may use compose too")


class Batches:
    def __init__(
        self, context: JobContext, model: Model, bench: Workbench, briefing: Briefing, follow_rules: Restyle
    ) -> None:
        self._context, self._model, self._bench = context, model, bench
        self._briefing, self._follow_rules = briefing, follow_rules
        self._rounds = 0
        self.unmet: dict[int, list[str]] = {}  # what helpers could not do, under each batch's first slide

    @property
    def tool(self) -> Tool[ForEach]:
        return Tool("for_each", ForEach, self._run)

    def _run(self, call: ForEach) -> Result:
        bench = self._bench
        slides = bench.draft.deck.slide_ids if call.slides == "all" else list(dict.fromkeys(call.slides))
        must_exist(bench.draft.deck, slides)
        slides = [slide for slide in slides if slide not in bench.standing.locked]
        reach = {*bench.contract.text_slides, *(set(slides) - set(bench.before.slide_ids))}
        if outside := [slide for slide in slides if not bench.contract.opens(slide) and slide not in reach]:
            raise ToolError(f"Ids {outside} are not in your contract.")
        self._rounds += 1
        batches = list(self._batched(slides))
        self._context.report_progress(
            tr_count("Working through {count} slide", "Working through {count} slides", len(slides))
        )
        worked = self._context.concurrently(lambda batch: self._work_on(batch, call), batches)
        changes = [change for own, _ in worked for change in own.draft.changes]
        bench.attempts += [attempt for own, _ in worked for attempt in own.attempts]
        result = bench.attempt(*changes) if changes else Result("The helpers changed nothing.", needs_reading=True)
        bench.accounted.update(slides)
        said = []
        for batch, (_, done) in zip(batches, worked, strict=True):
            self.unmet[batch[0]] = done.unmet
            said += [*filter(None, [done.message]), *(f"Not done, as the person is told: {one}" for one in done.unmet)]
        report = quoted("helpers", "\n".join(said)) if said else ""
        return Result(f"{result.text}\n{report}".strip(), needs_reading=result.needs_reading or bool(said))

    def _batched(self, slides: Sequence[int]) -> Iterator[list[int]]:
        inspector = Inspector(self._bench, {}, 0)
        most = min(self._model.share(_BATCH_SHARE), _MOST_BATCH_TOKENS)
        batch: list[int] = []
        tokens = 0
        for slide in slides:
            cost = estimate_tokens(inspector.described(slide))
            if batch and (tokens + cost > most or len(batch) == _MOST_IN_A_BATCH):
                yield batch
                batch, tokens = [], 0
            batch.append(slide)
            tokens += cost
        if batch:
            yield batch

    def _work_on(self, batch: list[int], call: ForEach) -> tuple[Workbench, Done]:
        """On a draft of its own, whose changes are then made again on the real one."""
        contract = self._bench.contract
        in_full = [slide for slide in batch if contract.opens(slide) or slide not in contract.text_slides]
        own_contract = Contract(slides=in_full, text_slides=[slide for slide in batch if slide not in in_full])
        own = replace(self._bench, original=self._bench.draft.data, contract=own_contract)
        ending = Ending(own, self._briefing, self._context.request, is_part=True)
        is_small = self._model.is_small
        tools = [edit_tool(own, frozenset({"text"} if is_small else {"text", "place", "table", "chart"}), is_small)]
        tools += [compose_tool(own, self._follow_rules)] if call.redraw else []
        with suppress(CapReached):
            branch = f"each-{self._bench.key}-{self._rounds}/{batch[0]}"
            self._model.work(branch, self._prompt(own, batch, call), [*tools, *ending.tools(is_small=is_small)], _TURNS)
        own.drop_flawed_changes()
        done = ending.done or Done()
        missed = ending.unaccounted(done) if own.is_changed or ending.done is None else []
        unfinished = [about_slides(map(own.before.number_of, missed), tr("I didn't finish."))] if missed else []
        return own, done.model_copy(update={"unmet": done.unmet + unfinished})

    def _prompt(self, own: Workbench, batch: list[int], call: ForEach) -> Prompt:
        inspector = Inspector(own, {}, 0)
        duty = (
            "You are one of several helpers on this request. Do this task on the slides below, which are your whole "
            "contract. Leave `message` empty unless the request asks to be told something, and list in `unmet` only "
            "what you could not do on these slides."
        )
        shared = [
            self._context.quoted_request,
            self._briefing.quoted_preferences(for_edit=True),
            f"{duty}\n{quoted('task', call.task)}",
        ]
        return Prompt(editor_instructions(), [quoted("slides", "\n\n".join(map(inspector.described, batch)))], shared)
