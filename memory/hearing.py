"""Have the model word the lasting preferences in a message. Code checks that the message really holds them."""

from difflib import SequenceMatcher

from pydantic import BaseModel, Field

from core.languages import is_english
from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.text import clip_tokens, terms
from memory import plain
from memory.preference import Preference

_MESSAGE_TOKENS, _MOST_RULES = 400, 8
_IN_ANY_MESSAGE = set(terms("slide deck presentation"))


class _Limit(BaseModel):
    quote: str
    english: str


class Tastes(BaseModel):
    rules: list[str] = Field(json_schema_extra={"maxItems": _MOST_RULES})
    only_for: _Limit | None = Field(None, description="the kind of deck or audience that the message names, if any")


def stated_in(model: Model, text: str) -> list[Preference]:
    if any(gate(text) for gate in (plain.is_exception, plain.is_confined, plain.only_asks, plain.retracts)):
        return []
    prompt = instructions(__name__, "tastes")
    answer = model.ask(Tastes, prompt, quoted("message", clip_tokens(text, _MESSAGE_TOKENS)))
    condition = _condition(answer.only_for, text) if answer.only_for else ""
    rules = [rule for rule in answer.rules[:_MOST_RULES] if not _is_foreign(rule, prompt, text)]
    if answer.rules and not rules:
        # The model heard a preference and garbled it. Code may still be able to read a setting.
        return [preference for preference in plain.preferences(plain.own_words(text)) if preference.setting]
    return [preference for rule in rules for preference in plain.preferences(rule, condition)]


def _condition(limit: _Limit, text: str) -> str:
    """Only one that the message holds, give or take a slip in copying, and in the person's own words if English."""
    quote, said = limit.quote.casefold(), text.casefold()
    if SequenceMatcher(None, quote, said, autojunk=False).find_longest_match().size <= len(quote) / 2:
        return ""
    return plain.without_markers(limit.quote if quote in said and is_english(text) else limit.english)


def _is_foreign(rule: str, prompt: str, text: str) -> bool:
    """Made up, or taken from words that the message only dictates, or from the prompt's examples."""
    words = set(terms(rule)) - _IN_ANY_MESSAGE
    if words & set(terms(plain.own_words(text))):
        return False
    # A rule for a message in another language shares no word with it.
    return bool(words & set(terms(text)) or is_english(text) or f'"{rule}"' in prompt)
