"""Ask for a typed object: validate, repair once, and never pay twice for the same question."""

import hashlib
import json
import re
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel, ValidationError

from core.errors import ModelError
from core.model.endpoint import Completion, Endpoint, Turn
from core.model.schema import describe, strict_schema
from core.text import clip_tokens, storable

Shape = TypeVar("Shape", bound=BaseModel)
_ECHO_TOKENS = 1200
_DEAD_ENDS = {
    "refusal": "The model declined this request. Wording it differently may help.",
    "length": "The model's answer was cut off twice. An admin can raise DECKMATE_MODEL_MAX_TOKENS.",
    "stop": "The model's answer wasn't in the form I need, even after I asked again.",
}


class Ledger(Protocol):
    """Where one job's model replies are kept."""

    def find(self, fingerprint: str) -> Completion | None: ...

    def record(self, fingerprint: str, completion: Completion) -> None: ...

    def discard(self, fingerprints: list[str]) -> None:
        """These replies led nowhere. Without this, a retry would replay them and fail the same way."""


class PassingLedger(dict[str, Completion]):
    """For one run of work that is no job. Starting it again asks nothing twice."""

    find, record = dict.get, dict.__setitem__

    def discard(self, fingerprints: list[str]) -> None:
        """They end with the run, which a useless reply ends."""


class Model:
    def __init__(self, endpoint: Endpoint, ledger: Ledger) -> None:
        self._endpoint = endpoint
        self._ledger = ledger

    def ask(
        self, shape: type[Shape], instructions: str, question: str, review: Callable[[Shape], str | None] | None = None
    ) -> Shape:
        """An answer of this shape.

        `review` names what is wrong with a well-formed answer, which earns the one repair try. If the repair
        is no better, the answer is returned all the same, for the caller to mend or refuse.
        """
        system = f"{instructions}\n\nAnswer with one line of JSON in this shape:\n{describe(strict_schema(shape))}"
        turns = [{"role": "system", "content": system}, {"role": "user", "content": question}]
        budget = self._endpoint.max_tokens
        first = self._complete(turns, shape, budget)
        answer, problem = _parse(first, shape)
        if answer is not None and (review is None or (problem := review(answer)) is None):
            return answer

        repair = [
            *turns,
            {"role": "assistant", "content": clip_tokens(first.content, _ECHO_TOKENS) or "(nothing)"},
            {"role": "user", "content": f"{problem}\nAnswer again with the whole corrected JSON."},
        ]
        last = first
        if first.ending != "refusal":
            # A reasoning model may have spent the whole budget on thinking.
            last = self._complete(repair, shape, budget * 2 if first.ending == "length" else budget)
        if usable := _parse(last, shape)[0] or answer:
            return usable
        self._ledger.discard([_fingerprint(turns), _fingerprint(repair)])
        raise ModelError(_DEAD_ENDS[last.ending])

    def _complete(self, turns: list[Turn], shape: type[BaseModel], max_tokens: int) -> Completion:
        completion = self._ledger.find(_fingerprint(turns))
        if completion is None:
            completion = self._endpoint.complete(turns, strict_schema(shape), shape.__name__, max_tokens)
            self._ledger.record(_fingerprint(turns), completion)
        return completion


def _fingerprint(turns: list[Turn]) -> str:
    return hashlib.sha256(json.dumps(turns).encode()).hexdigest()


def _parse(completion: Completion, shape: type[Shape]) -> tuple[Shape | None, str | None]:
    """The answer, or else what to tell the model."""
    found = None if completion.ending == "refusal" else _first_object(completion.content)
    if found is None:
        return None, "Your answer was cut off. Be brief." if completion.ending == "length" else "That was not JSON."
    try:
        return shape.model_validate(_cleaned(found)), None
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors()[:5])
        return None, "That JSON is not valid. " + "; ".join(problems)


def _first_object(content: str) -> Any:
    """The JSON object in a reply, past any reasoning, code fence or chatter."""
    answer = re.sub(r"\A.*</think>", "", content, flags=re.DOTALL)
    fence = re.search(r"```(?:json)?\s*(?=\{)", answer)
    for start in (answer.find("{"), fence.end() if fence else -1):
        try:
            if start >= 0:
                return json.JSONDecoder(strict=False).raw_decode(answer, start)[0]
        except (ValueError, RecursionError):
            continue
    return None


def _cleaned(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _cleaned(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item) for item in value]
    return storable(value).strip() if isinstance(value, str) else value
