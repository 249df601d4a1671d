"""Whether two wishes are one. The encoder finds likely pairs, and the model, if there is one, decides."""

import re
from collections.abc import Sequence
from enum import StrEnum, auto

from pydantic import BaseModel, Field

from core.model.client import Model
from core.model.prompts import instructions, quoted
from core.style import color_name
from core.tables import Card, Signal
from core.text import capitalised, clip_tokens, shorten, terms
from memory.encoder import Encoder, vectors_of, wording
from memory.encoders import Vectors
from memory.preference import LONGEST_WORDING, Preference

_PAIRS_ASKED, _NEIGHBOURS = 3, 12
# "Fix the typo" and "update that chart" are about one thing in one deck, however often they are said.
_PARTICULAR = re.compile(r"^\W*(?:(?:can|could|would) you )?\w+ (?:the|this|that|it)\b", re.IGNORECASE)


class Verdict(StrEnum):
    SAME = auto()
    OPPOSITE = auto()
    DIFFERENT = auto()


class Comparison(BaseModel):
    verdict: Verdict


class Habit(BaseModel):
    same: list[int] = Field(description="numbers of the requests that ask for the same thing as request 1")
    rule: str | None = Field(description="null if it makes no sense as a rule for every deck")


class Judge:
    def __init__(self, encoder: Encoder, model: Model | None) -> None:
        self._encoder, self._model = encoder, model

    def against(self, new: Card | Signal, held: Sequence[Card]) -> list[tuple[Card, Verdict]]:
        """The cards that it repeats or contradicts, in other words. Two typed settings need no judge."""
        wish = Preference.of(new)
        held = [
            card for card in held if not (card.setting and new.setting) and bool(card.condition) == bool(new.condition)
        ]
        verdicts = []
        for place, cosine in self._nearest(new, held, _PAIRS_ASKED):
            other = Preference.of(held[place])
            verdict = self._ask(self._model, wish, other) if self._model else self._guess(wish, other, cosine)
            verdicts.append((held[place], verdict))
        return [(card, verdict) for card, verdict in verdicts if verdict is not Verdict.DIFFERENT]

    def habit(self, new: Signal, others: Sequence[Signal], fewest_threads: int) -> tuple[list[Signal], str] | None:
        """The requests that ask for what this one does, and how to word that as a rule."""
        if len({signal.thread_id for signal in (new, *others)}) < fewest_threads:
            return None
        near = {others[place]: cosine for place, cosine in self._nearest(new, others, _NEIGHBOURS)}
        if len({signal.thread_id for signal in (new, *near)}) < fewest_threads:
            return None
        if self._model:
            group = [new, *near]
            lines = "\n".join(f"{number}. {clip_tokens(one.action, 60)}" for number, one in enumerate(group, 1))
            answer = self._model.ask(Habit, instructions(__name__, "habit"), quoted("requests", lines))
            same = [one for number, one in enumerate(group, 1) if number == 1 or number in answer.same]
            rule = capitalised(shorten(answer.rule or "", LONGEST_WORDING)).rstrip(".")
            return (same, rule) if rule else None
        leaning = Preference.of(new).is_negative
        same = [new, *(one for one in near if Preference.of(one).is_negative == leaning)]
        return self._clique([one for one in same if not _PARTICULAR.match(one.action)])

    def _clique(self, signals: list[Signal]) -> tuple[list[Signal], str] | None:
        """With no model: the request that most others are like, and those others."""
        if not signals:
            return None
        vectors = self._vectors(signals)
        alike = vectors @ vectors.T >= self._encoder.alike
        centre = int(alike.sum(axis=1).argmax())
        return [one for one, is_alike in zip(signals, alike[centre], strict=True) if is_alike], signals[centre].action

    def _nearest(self, new: Card | Signal, rows: Sequence[Card | Signal], count: int) -> list[tuple[int, float]]:
        if not rows:
            return []
        vectors = self._vectors([new, *rows])
        cosines: list[float] = (vectors[1:] @ vectors[0]).tolist()
        best = sorted(enumerate(cosines), key=lambda pair: -pair[1])[:count]
        return [(place, cosine) for place, cosine in best if cosine >= self._encoder.related]

    def _vectors(self, rows: Sequence[Card | Signal]) -> Vectors:
        return vectors_of(self._encoder, rows, wording)

    def _ask(self, model: Model, new: Preference, old: Preference) -> Verdict:
        pair = "\n".join(quoted(tag, clip_tokens(str(one), 120)) for tag, one in (("old", old), ("new", new)))
        return model.ask(Comparison, instructions(__name__, "comparison"), pair).verdict

    def _guess(self, new: Preference, old: Preference, cosine: float) -> Verdict:
        typed, untyped = (new, old) if new.setting else (old, new)
        if typed.setting:
            value = {*terms(str(typed.setting.value)), *terms(color_name(str(typed.setting.value)))}
            if not value & set(terms(untyped.action)):
                return Verdict.DIFFERENT
        if cosine < self._encoder.alike or new.scope[1] != old.scope[1]:
            return Verdict.DIFFERENT
        return Verdict.SAME if new.is_negative == old.is_negative else Verdict.OPPOSITE
