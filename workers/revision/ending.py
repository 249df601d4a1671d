"""The tools with which the model widens its contract and ends its work, and what it must account for then."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from core.model.client import REPAIRS
from core.model.tools import Arguments, Result, Tool, ToolError
from core.style import Chosen
from slides.diff import Comparison
from slides.operations.set_theme import SetTheme
from workers.guard.faults import Severity
from workers.jobs.versions import file_stem
from workers.learning.briefing import Briefing
from workers.offline.edits.outcomes import Renaming
from workers.revision.leftovers import leftovers
from workers.tools.look import must_exist
from workers.tools.next_steps import NextSteps
from workers.tools.workbench import Workbench, in_words


class Widen(Arguments):
    """Let your edits reach the words of further slides, to keep the deck consistent. The person is told.

    Your contract widens in no other way: offer anything more as a next step.
    """

    slides: list[int] = Field(min_length=1)


class Ask(Arguments):
    """Put one short question to the person, in place of any change."""

    question: str = Field(min_length=1, max_length=1500)


class NewClient(Arguments):
    old: str = Field(min_length=1)
    new: str = Field(min_length=1)
    same_amounts: list[str] = Field(
        [], description="sums of money, as shown, that the request or new material makes right for this client too"
    )


class KeptFigure(Arguments):
    slide_number: int
    shown: str


class Done(Arguments):
    """End your work."""

    message: str = Field(
        "",
        description="the answer to a question; or a sentence or two on a choice you made or something they should "
        "know; or nothing",
        max_length=3500,
    )
    unmet: list[str] = Field([], description="for each thing asked and not done: a sentence on what, and why not")
    untouched: list[int] | Literal["rest"] = Field(
        [],
        description="ids of the slides in your contract that you left, as already right or beyond you. "
        '"rest" will do if the contract is "all"',
    )
    flaws_are_wanted: bool = Field(
        False, description="the faults of look that remain follow from what they asked for, or a picture overrules them"
    )
    from_now_on: list[Chosen] = Field(
        [], description="text styles or a background that they want on slides added later too"
    )
    next_steps: NextSteps = Field([])
    new_client: NewClient | None = Field(None, description="the names, if you redid the deck for another client")
    still_right: list[KeptFigure] = Field(
        [], description="in a refresh: figures that code left or doubts, and that rightly stay, as targets do"
    )
    file_name: str = Field(
        "", description="a new one, only if it names a client or period that your changes have replaced"
    )

    def stem_after(self, stem: str) -> str:
        return file_stem(self.file_name) if self.file_name.strip() else stem


class _ShortClient(NewClient):
    same_amounts: SkipJsonSchema[list[str]] = Field([])


class _ShortDone(Done):
    __doc__ = Done.__doc__

    # A small model fills in whatever it is offered, so it can't rename the file or wave a price through.
    new_client: _ShortClient | None = Field(None, description="the names, if you redid the deck for another client")
    still_right: SkipJsonSchema[list[KeptFigure]] = Field([])
    file_name: SkipJsonSchema[str] = ""


class Ending:
    def __init__(self, bench: Workbench, briefing: Briefing, request: str, is_part: bool = False) -> None:
        """With `is_part`, it ends a helper's share of the work, and the rest of the deck is not its concern."""
        self._is_part = is_part
        self._bench, self._briefing, self._request = bench, briefing, request
        self._refusals = 0
        self._told_of: set[str] = set()
        self.done: Done | None = None
        self.question = ""

    def tools(self, may_widen: bool = False, may_ask: bool = False, is_small: bool = False) -> list[Tool[Any]]:
        tools: list[Tool[Any]] = [Tool("widen", Widen, self._widen)] if may_widen else []
        tools += [Tool("ask", Ask, self._ask)] if may_ask else []
        return [*tools, Tool("finish", _ShortDone if is_small else Done, self._finish, is_final=True)]

    def leftovers(self, client: NewClient | None) -> list[str]:
        """What the person may expect to have changed, but did not."""
        bench = self._bench
        operations = [operation for change in bench.draft.changes for operation in change.operations]
        # The model sees what a new theme doesn't reach, so the general warning is only noise.
        operations = [one for one in operations if bench.standing.locked or not isinstance(one, SetTheme)]
        renaming = Renaming(client.old, client.new) if client else None
        vouched_for = client.same_amounts if client and not isinstance(client, _ShortClient) else None
        return leftovers(bench.before, bench.draft.deck, operations, bench.standing.locked, renaming, vouched_for)

    def unaccounted(self, done: Done) -> list[int]:
        """The slides of the contract that were neither changed nor declared untouched."""
        bench, contract = self._bench, self._bench.contract
        comparison = Comparison(bench.before, bench.draft.deck)
        if comparison.restyles_all or (contract.slides == "all" and done.untouched == "rest"):
            return []
        targets = bench.before.slide_ids if contract.slides == "all" else contract.slides
        declared = [] if done.untouched == "rest" else done.untouched
        settled = {*comparison.edited, *comparison.removed, *comparison.moved, *comparison.overtaken}
        settled |= {*declared, *bench.accounted, *bench.standing.locked}
        return [slide for slide in targets if slide not in settled and slide in bench.before.slide_parts]

    def _widen(self, call: Widen) -> Result:
        contract = self._bench.contract
        must_exist(self._bench.draft.deck, call.slides)
        self._bench.contract = contract.model_copy(update={"text_slides": [*contract.text_slides, *call.slides]})
        return Result("You may change their words.")

    def _ask(self, call: Ask) -> Result:
        if problem := self._briefing.indiscretion(call.question, self._request):
            raise ToolError(problem)
        self.question = call.question
        return Result("Asked.", ends=True)

    def _finish(self, done: Done) -> Result:
        if problem := self._briefing.indiscretion(
            "\n".join([done.message, *done.unmet, *done.next_steps, done.file_name]), self._request
        ):
            raise ToolError(problem)
        problems = list(self._problems(done))
        if problems and self._refusals < REPAIRS:
            self._refusals += 1
            raise ToolError("Not finished. " + "\n".join(problems))
        self.done = done
        return Result("Finished.", ends=True)

    def _problems(self, done: Done) -> Iterator[str]:
        bench = self._bench
        yield from filter(None, (chosen.problem for chosen in done.from_now_on))
        if not bench.is_changed:
            if not (done.message or done.unmet or done.from_now_on or done.untouched) or self._ignores_a_failure(done):
                yield "The deck is unchanged. Make the change, or say in `unmet` why you can't."
            return
        if self._ignores_a_failure(done):
            yield "Your last change was refused. Make it another way, or say in `unmet` what is not done."
        flaws = bench.draft.faults_of(Severity.LOOK)
        if flaws and not done.flaws_are_wanted:
            yield f"Mend these, or the changes that caused them will be dropped:\n{in_words(flaws)}"
        if missed := self.unaccounted(done):
            yield f"Ids {missed} are in your contract and unchanged. Change them, or list them in `untouched`."
        stale = [line for line in self.leftovers(done.new_client) if line not in self._told_of]
        if stale and not self._is_part:
            self._told_of.update(stale)
            yield "Put right what should be, then finish. The person is told of the rest:\n" + "\n".join(stale)

    def _ignores_a_failure(self, done: Done) -> bool:
        return self._bench.last_was_refused and not done.unmet
