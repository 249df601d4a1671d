"""The two ways to use a model: ask for a typed answer, or let it work with tools."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from core.model.conversation import Conversation
from core.model.endpoint import Endpoint
from core.model.ledger import Ledger
from core.model.messages import AnswerFormat, Completion, Feedback, Part, Prompt, Request
from core.model.notation import describe
from core.model.parsing import Invalid, Shape, parse
from core.model.schema import compiles, plain_schema, strict_schema
from core.model.tools import CALLS_AS_JSON, Tool, calls_in, calls_schema, manual, run_calls

REPAIRS = 2
_AMPLE_CONTEXT = 24_000
_CUT_OFF = "Your answer was cut off. Be briefer, or do it in smaller steps."
_LAST_TURN = "You have one turn left. Finish now, and say what is not done."


class Model:
    """`branch` names a conversation for the ledger. It must be unique in its stage, and the same on every run."""

    def __init__(self, endpoint: Endpoint, ledger: Ledger) -> None:
        self._endpoint = endpoint
        self._ledger = ledger

    @property
    def sees(self) -> bool:
        return self._endpoint.sees

    @property
    def is_small(self) -> bool:
        """Whether its context is too short for every tool's manual, so that it gets fewer, and no renders."""
        return self._endpoint.context() < _AMPLE_CONTEXT

    @property
    def routes_small(self) -> bool:
        """The same, of the model that answers `quick` questions."""
        return self._endpoint.context(quick=True) < _AMPLE_CONTEXT

    def share(self, fraction: float, quick: bool = False) -> int:
        """This much of the context, in tokens."""
        return int(self._endpoint.context(quick) * fraction)

    def ask(
        self,
        shape: type[Shape],
        instructions: str,
        question: str | Sequence[Part],
        review: Callable[[Shape], str | None] | None = None,
        *,
        shared: Sequence[Part] = (),
        branch: str | None = None,
        quick: bool = False,
    ) -> Shape:
        """An answer of this shape. With no `branch`, the question itself names the conversation.

        `review` names what is wrong with a well-formed answer, and the model tries again. When the tries are used
        up, the last well-formed answer is returned all the same, for the caller to mark or refuse.
        """
        notation = describe({shape.__name__: shape})
        form = f"Answer with one {shape.__name__} as JSON. A field with ? may be left out."
        system = f"{instructions}\n\n{form}\n{notation}"
        prompt = Prompt(system, [question] if isinstance(question, str) else question, shared)
        request = Request(prompt, answer=self._format(shape, quick), quick=quick)
        conversation = Conversation(self._endpoint, self._ledger, branch or _fingerprint(request), request)
        answer = None
        for _ in range(1 + REPAIRS):
            reply = conversation.next_turn().reply
            try:
                answer = parse(_whole(reply).content, shape)
                problem = review(answer) if review else None
            except Invalid as error:
                problem = str(error)
            if problem is None or conversation.is_stuck:
                break
            conversation.answer([Feedback(text=f"{problem}\nAnswer again with the whole corrected JSON.")])
        if answer is None:
            raise conversation.dead_end()
        return answer

    def work(self, branch: str, prompt: Prompt, tools: Sequence[Tool[Any]], turns: int) -> bool:
        """Let the model call tools until one ends the task. Returns False if its turns ran out first.

        Raises CapReached when the job may spend no more, and ModelError if the model refuses or can't call a tool.
        """
        prompt = replace(prompt, instructions=f"{prompt.instructions}\n\n{manual(tools)}")
        as_json = AnswerFormat("Calls", calls_schema(tools) if self.is_small else None, is_strict=False)
        request = Request(prompt, tools=[tool.signature for tool in tools], answer=as_json)
        conversation = Conversation(self._endpoint, self._ledger, branch, request)
        idle_turns = 0
        for turns_left in reversed(range(turns)):
            turn = conversation.next_turn()
            try:
                feedback = run_calls(calls_in(_whole(turn.reply)), tools, turn.feedback)
                idle_turns = 0
            except Invalid as error:
                feedback = _instead_of_results(turn.reply, str(error))
                idle_turns += 1
            if any(one.ends for one in feedback):
                return True
            if conversation.is_stuck or idle_turns > REPAIRS:
                raise conversation.dead_end()
            conversation.answer([*feedback, Feedback(text=_LAST_TURN)] if turns_left == 1 else feedback)
        return False

    def give_up(self, branch: str) -> None:
        """Forget a conversation that led nowhere, so that a retry starts it afresh."""
        self._ledger.discard(branch)

    def _format(self, shape: type[Shape], quick: bool) -> AnswerFormat:
        """A small model may leave fields out. Made to write them all, it makes up values for them."""
        is_small = self.routes_small if quick else self.is_small
        if is_small and (optional := plain_schema(shape)) and compiles(optional):
            return AnswerFormat(shape.__name__, optional, is_strict=False)
        return AnswerFormat(shape.__name__, strict_schema(shape))


def _whole(reply: Completion) -> Completion:
    if reply.ending != "stop":
        raise Invalid(_CUT_OFF)
    return reply


def _instead_of_results(reply: Completion, problem: str) -> list[Feedback]:
    """Providers insist that every call gets a result."""
    if reply.calls:
        return [Feedback(text=problem, call=call) for call in reply.calls]
    if reply.ending == "stop" and "{" not in reply.content:
        problem = "Nobody sees what you write outside a tool call."
    return [Feedback(text=f"{problem} Go on by calling a tool. If you have no other way: {CALLS_AS_JSON}")]


def _fingerprint(request: Request) -> str:
    return hashlib.sha256(request.text.encode()).hexdigest()[:24]
