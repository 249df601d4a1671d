"""Have the model word the lasting preferences in a message. Code checks that the message really holds them."""

import re

from pydantic import BaseModel, Field

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.text import clip_tokens, terms
from memory import plain
from memory.preference import Preference

_MESSAGE_TOKENS, _MOST_RULES = 400, 8
_ENGLISH = re.compile(r"\b(?:the|my|and|you|this|that|with|of)\b", re.IGNORECASE)


class _Limit(BaseModel):
    quote: str
    english: str


class Tastes(BaseModel):
    rules: list[str] = Field(json_schema_extra={"maxItems": _MOST_RULES})
    only_for: _Limit | None = Field(None, description="the kind of deck or audience that the message names, if any")


def stated_in(model: Model, text: str) -> list[Preference]:
    if plain.is_exception(text) or plain.is_confined(text) or plain.only_asks(text):
        return []
    prompt = instructions(__name__, "tastes")
    answer = model.ask(Tastes, prompt, quoted("message", clip_tokens(text, _MESSAGE_TOKENS)))
    limit = answer.only_for
    named = limit is not None and bool(limit.quote) and limit.quote.casefold() in text.casefold()
    condition = plain.without_markers(limit.english) if limit and named else ""
    return [
        preference
        for rule in answer.rules[:_MOST_RULES]
        if not _is_foreign(rule, prompt, text)
        for preference in plain.preferences(rule, condition)
    ]


def _is_foreign(rule: str, prompt: str, text: str) -> bool:
    """Taken from words that the message only dictates, or from the prompt's examples."""
    words = set(terms(rule))
    if words & set(terms(plain.own_words(text))):
        return False
    # A rule for a message in another language shares no word with it, and may well be one of the prompt's forms.
    is_copied = f'"{rule}"' in prompt or (rule in prompt and _ENGLISH.search(text))
    return bool(words & set(terms(text)) or is_copied)
