"""What a model may call, and the running of one turn's calls."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

from core.model.messages import Completion, Feedback, Picture, Schema, ToolCall, ToolSignature
from core.model.notation import describe
from core.model.parsing import Invalid, first_object, parse
from core.model.schema import closed_object, compiles, plain_schema, shallow_schema

Call = TypeVar("Call", bound=BaseModel)
CALLS_AS_JSON = (
    'To call tools, answer with this JSON and nothing else: {"calls": [{"tool": NAME, "arguments": {...}}, ...]}'
)
_MOST_CALLS = 40


class Arguments(BaseModel):
    """A tool's arguments. A subclass's docstring describes its tool to the model."""

    model_config = ConfigDict(extra="forbid")


class ToolError(Exception):
    """The call did nothing. The message tells the model precisely why."""


@dataclass(frozen=True)
class Result:
    text: str
    pictures: Sequence[Picture] = ()
    ends: bool = False  # the task is complete
    needs_reading: bool = False  # it worked, but the model must read this before it may finish


@dataclass(frozen=True)
class Tool(Generic[Call]):
    name: str
    arguments: type[Call]
    run: Callable[[Call], Result]
    # A tool that only reads is not run again when its turn is replayed. The others rebuild the work's state.
    only_reads: bool = False
    is_final: bool = False  # it is held back if an earlier call of the same turn went wrong

    @property
    def signature(self) -> ToolSignature:
        summary = " ".join((self.arguments.__doc__ or "").split("\n\n")[0].split())
        return ToolSignature(self.name, summary, shallow_schema(self.arguments))


def manual(tools: Sequence[Tool[Any]]) -> str:
    """The tools' arguments, for the prompt."""
    notation = describe({tool.name: tool.arguments for tool in tools})
    return f"# Tools\nTheir arguments are JSON of these shapes. A field with ? may be left out.\n{notation}"


def calls_schema(tools: Sequence[Tool[Any]]) -> Schema:
    """Of calls written as JSON, for a server that has no tools but can enforce a schema.

    The objects inside a tool's arguments are left open if they are recursive, or too many to enforce.
    """
    shapes: dict[str, type[BaseModel]] = {tool.name: tool.arguments for tool in tools}
    enforced = _calls_with({name: plain_schema(shape) or shallow_schema(shape) for name, shape in shapes.items()})
    if compiles(enforced):
        return enforced
    return _calls_with({name: shallow_schema(shape) for name, shape in shapes.items()})


def _calls_with(arguments: dict[str, Schema]) -> Schema:
    options = [
        closed_object({"tool": {"type": "string", "enum": [name]}, "arguments": schema})
        for name, schema in arguments.items()
    ]
    call = options[0] if len(options) == 1 else {"anyOf": options}
    return closed_object({"calls": {"type": "array", "items": call}})


def calls_in(reply: Completion) -> list[ToolCall]:
    """Those made through the API, or else written as JSON by a model whose server has no tools. Raises Invalid."""
    if reply.calls:
        return reply.calls
    found = first_object(reply.content)
    written = found.get("calls", [found])
    if not written or not isinstance(written, list) or not all(_is_call(call) for call in written):
        raise Invalid("That called no tool.")
    return [
        ToolCall(id="", name=call["tool"], arguments=json.dumps(call.get("arguments", {}), ensure_ascii=False))
        for call in written
    ]


def run_calls(calls: Sequence[ToolCall], tools: Sequence[Tool[Any]], stored: list[Feedback] | None) -> list[Feedback]:
    """One piece of feedback for each call. `stored` is what they gave before, if the turn is being replayed."""
    by_name = {tool.name: tool for tool in tools}
    feedback: list[Feedback] = []
    is_troubled = False
    for index, call in enumerate(calls):
        tool = by_name.get(call.name)
        try:
            if tool is None:
                raise ToolError(f"There is no such tool. There are: {', '.join(by_name)}.")
            if index >= _MOST_CALLS:
                raise ToolError(f"Not run: a turn can have {_MOST_CALLS} calls.")
            if tool.is_final and is_troubled:
                raise ToolError("Not run. First deal with what the earlier calls of this turn returned.")
            if tool.only_reads and stored is not None:
                result = Result(stored[index].text)
            else:
                result = tool.run(parse(call.arguments, tool.arguments))
        except (ToolError, Invalid) as error:
            result = Result(f"Error: {error}", needs_reading=True)
        is_troubled |= result.needs_reading or (tool is not None and tool.only_reads)
        feedback.append(Feedback(text=result.text, pictures=list(result.pictures), call=call, ends=result.ends))
        if result.ends:
            break
    return feedback


def _is_call(written: Any) -> bool:
    return isinstance(written, dict) and isinstance(written.get("tool"), str)
